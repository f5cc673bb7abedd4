//! The text that describes a previewed item.

use super::item::PreviewItem;
use crate::content::party::Stat;
use crate::content::{Content, TextCatalog, TextKey, dq1, party};
use crate::tui::views::gallery::{describe_enemy_traits, format_enemy_stats};

/// The stats or the size of `item`, then any details. No line is empty.
pub fn build_caption(content: &Content, item: PreviewItem) -> Vec<String> {
    let text = &content.text;
    let mut lines = match item {
        PreviewItem::Enemy(enemy_id) => describe_enemy(content, &content.dq1.enemies[enemy_id]),
        PreviewItem::Monster(monster_id, ..) => describe_monster(text, &content.party.monsters[monster_id]),
        PreviewItem::Duel(set_id, fight_index) => describe_duel(text, &content.dq1.sets[set_id], fight_index),
        PreviewItem::Party(set_id, fight_index) => describe_party_fight(text, &content.party.sets[set_id], fight_index),
        PreviewItem::Map(map_id) => {
            let grid = &content.world.maps[map_id].squares;
            vec![format_size(text, TextKey::PreviewSquares, grid.width, grid.height)]
        }
        _ if let Some(picture) = item.build_picture(content) => {
            vec![format_size(text, TextKey::PreviewPixels, picture.width as usize, picture.height as usize)]
        }
        _ => Vec::new(),
    };
    lines.retain(|line| !line.is_empty());
    lines
}

fn describe_enemy(content: &Content, enemy: &dq1::Enemy) -> Vec<String> {
    vec![
        format_enemy_stats(&content.text, enemy),
        format_reward(&content.text, *enemy.exp, *enemy.gold),
        describe_enemy_traits(content, enemy, &enemy.weak_to),
    ]
}

fn describe_monster(text: &TextCatalog, monster: &party::Monster) -> Vec<String> {
    let stats = monster.stats.to_array();
    let [hp, attack, agility] = [Stat::MaxHp, Stat::Atk, Stat::Agi].map(|stat| stats[stat as usize]);
    vec![
        text.format_message(TextKey::PreviewFigures, &[("hp", &hp), ("attack", &attack), ("agility", &agility)]),
        format_reward(text, *monster.exp, *monster.gold),
        monster.about.as_deref().unwrap_or_default().to_owned(),
    ]
}

fn describe_duel(text: &TextCatalog, enemy_set: &dq1::EnemySet, fight_index: usize) -> Vec<String> {
    let fight = &enemy_set.fights[fight_index];
    let mut lines = vec![format_fight_position(text, &enemy_set.name, fight_index, enemy_set.fights.len())];
    lines.extend(fight.hint.as_ref().map(ToString::to_string));
    if fight.rest {
        lines.push(text.format_message(TextKey::PreviewRest, &[]));
    }
    if !fight.can_run {
        lines.push(text.format_message(TextKey::UnusableCannotRun, &[]));
    }
    lines
}

fn describe_party_fight(text: &TextCatalog, enemy_set: &party::EnemySet, fight_index: usize) -> Vec<String> {
    let hint = enemy_set.fights[fight_index].hint.as_deref().unwrap_or_default();
    vec![format_fight_position(text, &enemy_set.name, fight_index, enemy_set.fights.len()), hint.to_owned()]
}

fn format_size(text: &TextCatalog, message_key: TextKey, width: usize, height: usize) -> String {
    text.format_message(message_key, &[("width", &width), ("height", &height)])
}

fn format_reward(text: &TextCatalog, exp: i64, gold: i64) -> String {
    text.format_message(TextKey::PreviewReward, &[("exp", &exp), ("gold", &gold)])
}

fn format_fight_position(text: &TextCatalog, set_name: &str, fight_index: usize, fight_count: usize) -> String {
    let fight_number = fight_index + 1;
    text.format_message(TextKey::SaveParty, &[("name", &set_name), ("number", &fight_number), ("count", &fight_count)])
}
