//! An index of the entries that a pack defines itself, excluding the content that it overrides or extends.

use std::path::Path;

use foldhash::HashSet;
use serde::Deserialize;
use serde_json::json;

use crate::content::{Content, party};
use crate::document::{EntryKind, Id, IdRegistry, LoadError, Node, SourceFile, deserialize_node};
use crate::pack::RuleSet;

#[derive(Clone, Debug)]
struct IndexEntry {
    rule_set: RuleSet,
    /// The TOML key, such as `enemy`. A file with fights is a `set`.
    kind: String,
    id: String,
}

/// The entries of one or more packs, in source order.
#[derive(Clone, Debug, Default)]
pub struct PackIndex {
    entries: Vec<IndexEntry>,
}

impl PackIndex {
    pub fn open(pack_paths: &[impl AsRef<Path>]) -> Result<Self, LoadError> {
        Ok(Self::from_sources(&SourceFile::open_packs(pack_paths)?.concat()))
    }

    /// Ignores errors in `sources`, since loading the pack reports them.
    pub fn from_sources(sources: &[SourceFile]) -> Self {
        let mut entries = Vec::new();
        for source in sources {
            let Some(root) = Node::from_toml(&source.text, 0, &mut Vec::new()) else { continue };
            let rule_set = root
                .get("rules")
                .and_then(|node| deserialize_node(node, &IdRegistry::default()).ok())
                .unwrap_or_default();
            let mut add_entry = |kind: &str, id: &str| {
                entries.push(IndexEntry { rule_set, kind: kind.to_owned(), id: id.to_owned() });
            };
            for section in root.as_table() {
                if section.key == "fight" {
                    add_entry("set", &source.get_file_stem());
                    continue;
                }
                for id in section.node.as_list().iter().filter_map(|entry| entry.get("id")?.to_id()) {
                    add_entry(&section.key, &id);
                }
            }
        }
        Self { entries }
    }

    /// Whether any entry has the TOML key `kind`, in either rule set. A file with fights is a `set`.
    pub fn has_kind(&self, kind: &str) -> bool {
        self.entries.iter().any(|entry| entry.kind == kind)
    }

    /// The ids of the entries of kind `T`, without duplicates.
    pub fn list_ids<T: EntryKind>(&self, content: &Content) -> Vec<Id<T>> {
        let (rule_set_name, kind) = T::TAG.split_once('.').unwrap_or_default();
        let is_match = |entry: &&IndexEntry| {
            entry.kind == kind && (rule_set_name.is_empty() || rule_set_name == entry.rule_set.as_str())
        };
        let mut seen_ids = HashSet::default();
        let ids = self.entries.iter().filter(is_match).filter_map(|entry| content.names.find(&entry.id).ok());
        ids.filter(|&id| seen_ids.insert(id)).collect()
    }

    /// Adds an anonymous set to `content` with one fight for each of `monster_ids`, since a party can fight monsters
    /// only in a set. Its heroes and inventory are those of the pack's first set, if there is one.
    pub fn add_single_monster_set(
        &self,
        content: &mut Content,
        monster_ids: &[Id<party::Monster>],
    ) -> Result<Id<party::EnemySet>, LoadError> {
        // Deserializing a definition gives every other field its TOML default.
        let fights = monster_ids.iter().map(|&id| json!({ "foes": [{ "monster": content.names.get_id_str(id) }] }));
        let definition = json!({ "name": "-", "fight": Vec::from_iter(fights) });
        let definition_node = Node::deserialize(&definition).map_err(LoadError::new)?;
        let mut new_set: party::EnemySet = deserialize_node(&definition_node, &content.names)?;
        if let Some(&first_set_id) = self.list_ids::<party::EnemySet>(content).first() {
            new_set = party::EnemySet { fights: new_set.fights, ..content.party.sets[first_set_id].clone() };
        }
        let new_set_id = Id::new(content.party.sets.iter().count() as u32);
        content.party.sets = content.party.sets.iter().map(|(_, set)| set.clone()).chain([new_set]).collect();
        Ok(new_set_id)
    }
}
