//! Builds the preview's list from the entries of a pack.

use super::item::PreviewItem;
use crate::content::{Content, TextKey, dq1, party};
use crate::document::{EntryKind, Id, LoadError, normalize_name};
use crate::lab::pack_index::PackIndex;
use crate::tui::widgets::menu::MenuRow;

pub type PreviewRow = MenuRow<PreviewEntry>;

#[derive(Clone, Debug)]
pub struct PreviewEntry {
    pub item: PreviewItem,
    /// Identifies the entry across reloads, such as `enemy:wolf` or `fight:cave-2`.
    pub key: String,
    /// `key` without its prefix.
    pub id: String,
    /// The other names by which the entry can be selected.
    aliases: Vec<String>,
}

impl PreviewEntry {
    fn new(item: PreviewItem, key_prefix: &str, id: &str, name: &str) -> Self {
        Self { item, key: format!("{key_prefix}:{id}"), id: id.to_owned(), aliases: vec![name.to_owned()] }
    }

    /// Whether `query` equals the key, the id or an alias, after normalization.
    pub fn has_name(&self, query: &str) -> bool {
        let normalized_query = normalize_name(query);
        [&self.key, &self.id].into_iter().chain(&self.aliases).any(|name| normalize_name(name) == normalized_query)
    }
}

/// The kind of a row that is not a fight.
#[derive(Clone, Copy)]
struct RowKind {
    key_prefix: &'static str,
    annotation_key: TextKey,
}

impl RowKind {
    const ENEMY: Self = Self { key_prefix: "enemy", annotation_key: TextKey::PreviewEnemy };
    const MONSTER: Self = Self { key_prefix: "monster", annotation_key: TextKey::PreviewMonster };
    const IDOL: Self = Self { key_prefix: "idol", annotation_key: TextKey::PreviewIdol };
    const MAP: Self = Self { key_prefix: "map", annotation_key: TextKey::PreviewMap };
    const SPRITE: Self = Self { key_prefix: "sprite", annotation_key: TextKey::PreviewSprite };
    const SCENERY: Self = Self { key_prefix: "scenery", annotation_key: TextKey::PreviewScenery };
    const BACKDROP: Self = Self { key_prefix: "backdrop", annotation_key: TextKey::PreviewBackdrop };
    const TILE: Self = Self { key_prefix: "tile", annotation_key: TextKey::PreviewTile };
}

/// A row for each entry of `pack_index`. It adds to `content` an enemy set with one fight for each listed monster.
pub fn build_rows(content: &mut Content, pack_index: &PackIndex) -> Result<Vec<PreviewRow>, LoadError> {
    let monster_ids = pack_index.list_ids::<party::Monster>(content);
    let monster_set_id = pack_index.add_single_monster_set(content, &monster_ids)?;
    let mut builder = RowBuilder { content, pack_index, rows: Vec::new() };
    builder.add_enemies();
    builder.add_monsters(&monster_ids, monster_set_id);
    builder.add_idols();
    builder.add_duels();
    builder.add_party_fights();
    builder.add_maps();
    builder.add_art(RowKind::SPRITE, PreviewItem::Sprite);
    builder.add_art(RowKind::SCENERY, PreviewItem::Scenery);
    builder.add_art(RowKind::BACKDROP, PreviewItem::Backdrop);
    builder.add_art(RowKind::TILE, PreviewItem::Tile);
    Ok(builder.rows)
}

struct RowBuilder<'a> {
    content: &'a Content,
    pack_index: &'a PackIndex,
    rows: Vec<PreviewRow>,
}

impl RowBuilder<'_> {
    fn list_ids<T: EntryKind>(&self) -> Vec<Id<T>> {
        self.pack_index.list_ids(self.content)
    }

    fn add_row<T: EntryKind>(&mut self, kind: RowKind, item: PreviewItem, entry_id: Id<T>, label: &str) {
        let entry = PreviewEntry::new(item, kind.key_prefix, self.content.names.get_id_str(entry_id), label);
        self.rows.push(MenuRow::new(entry, label).with_annotation(self.content.text.get(kind.annotation_key)));
    }

    /// `set_id` and `set_name` become aliases of every fight of the set, so they select its first fight.
    fn add_fight_row(&mut self, item: PreviewItem, set_id: &str, set_name: &str, fight_index: usize, label: &str) {
        let fight_number = fight_index + 1;
        let mut entry = PreviewEntry::new(item, "fight", &format!("{set_id}-{fight_number}"), label);
        entry.aliases.extend([set_id.to_owned(), set_name.to_owned()]);
        let annotation = self.content.text.format_message(TextKey::PreviewFight, &[("number", &fight_number)]);
        self.rows.push(MenuRow::new(entry, label).with_annotation(annotation));
    }

    fn add_enemies(&mut self) {
        for enemy_id in self.list_ids() {
            let name = &self.content.dq1.enemies[enemy_id].name;
            self.add_row(RowKind::ENEMY, PreviewItem::Enemy(enemy_id), enemy_id, name);
        }
    }

    fn add_monsters(&mut self, monster_ids: &[Id<party::Monster>], set_id: Id<party::EnemySet>) {
        for (fight_index, &monster_id) in monster_ids.iter().enumerate() {
            let item = PreviewItem::Monster(monster_id, set_id, fight_index);
            self.add_row(RowKind::MONSTER, item, monster_id, &self.content.party.monsters[monster_id].name);
        }
    }

    fn add_idols(&mut self) {
        for idol_id in self.list_ids::<party::Idol>() {
            let idol = &self.content.party.idols[idol_id];
            self.add_row(RowKind::IDOL, PreviewItem::Sprite(idol.sprite), idol_id, &idol.name);
        }
    }

    fn add_duels(&mut self) {
        let Content { dq1, names, text, .. } = self.content;
        for set_id in self.list_ids::<dq1::EnemySet>() {
            let enemy_set = &dq1.sets[set_id];
            for (fight_index, fight) in enemy_set.fights.iter().enumerate() {
                let enemy_names = fight.get_possible_enemies().iter().map(|&enemy_id| &*dq1.enemies[enemy_id].name);
                let label = Vec::from_iter(enemy_names).join(text.get(TextKey::Comma));
                let item = PreviewItem::Duel(set_id, fight_index);
                self.add_fight_row(item, names.get_id_str(set_id), &enemy_set.name, fight_index, &label);
            }
        }
    }

    fn add_party_fights(&mut self) {
        let Content { party, names, .. } = self.content;
        for set_id in self.list_ids::<party::EnemySet>() {
            let enemy_set = &party.sets[set_id];
            for (fight_index, fight) in enemy_set.fights.iter().enumerate() {
                let item = PreviewItem::Party(set_id, fight_index);
                self.add_fight_row(
                    item,
                    names.get_id_str(set_id),
                    &enemy_set.name,
                    fight_index,
                    fight.get_label(party),
                );
            }
        }
    }

    fn add_maps(&mut self) {
        for map_id in self.list_ids() {
            self.add_row(RowKind::MAP, PreviewItem::Map(map_id), map_id, &self.content.world.maps[map_id].name);
        }
    }

    /// Art has no display name, so its id is its label.
    fn add_art<T: EntryKind>(&mut self, kind: RowKind, create_item: fn(Id<T>) -> PreviewItem) {
        for art_id in self.list_ids() {
            self.add_row(kind, create_item(art_id), art_id, self.content.names.get_id_str(art_id));
        }
    }
}
