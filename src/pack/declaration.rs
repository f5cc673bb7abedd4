//! Assigns the top-level keys of the files to kinds, and reports the keys that remain.

use std::collections::BTreeMap;

use super::file::{LayeredNode, PackFile};
use super::loader::Loader;
use super::rule_set::RuleSet;
use super::translation::apply_translation;
use crate::document::{MAX_DISPLAYED_DIAGNOSTICS, Node, Value, format_suggestion, get_kind_name};

/// A file with this top-level key is an enemy set.
pub const FIGHT_KEY: &str = "fight";
/// Counts the entries of all user packs together.
const MAX_ENTRIES_PER_KIND: usize = 50_000;

/// The number of entries that a pack has under each header, such as `[[enemy]]` or `[journey]`.
pub type EntryCounts = BTreeMap<String, usize>;

impl<'a> Loader<'a> {
    /// Counts the top-level `keys` and the `[translation]` tables of one pack. Call it before declaring any kind.
    pub fn count_entries(&self, pack_index: usize, keys: &[&str]) -> EntryCounts {
        let mut counts = EntryCounts::new();
        for file in self.files.iter().filter(|file| file.layer.pack_index == pack_index) {
            let counted_entries = file.root.as_table().iter().filter(|entry| keys.contains(&&*entry.key));
            let values = counted_entries.map(|entry| (&*entry.key, &entry.node));
            for (key, node) in values.chain([("translation", &file.translation)]) {
                match &node.value {
                    Value::List(items) => *counts.entry(format!("[[{key}]]")).or_default() += items.len(),
                    Value::Table(_) => *counts.entry(format!("[{key}]")).or_default() += 1,
                    _ => {}
                }
            }
        }
        counts
    }

    /// The rule set and stem of each user file that has the top-level `key`. Call it before declaring that key.
    pub fn list_user_files_with_key(&self, key: &str) -> Vec<(RuleSet, String)> {
        let files = self.files.iter().filter(|file| file.layer.is_in_user_pack() && file.root.get(key).is_some());
        files.map(|file| (file.rule_set, file.file_stem.clone())).collect()
    }

    /// Declares every `[[key]]` entry of the kind `tag`.
    pub fn declare_list(&mut self, tag: &'static str) {
        let key = get_kind_name(tag);
        let mut definitions = Vec::new();
        let mut user_entry_count = 0;
        for LayeredNode { layer, node: list } in self.take_values(tag) {
            let Value::List(entries) = list.value else {
                let help = format!("start each entry with a line in double brackets: [[{key}]]");
                self.context.report_error(list.span, format!("`{key}` must be a list of entries"), help);
                continue;
            };
            if layer.is_in_user_pack() {
                user_entry_count += entries.len();
            }
            if user_entry_count > MAX_ENTRIES_PER_KIND {
                let message = format!("too many entries: the maximum for one kind is {MAX_ENTRIES_PER_KIND}");
                self.context.report_error(list.span, message, None);
                continue;
            }
            definitions.extend(entries.into_iter().map(|node| LayeredNode { layer, node }));
        }
        self.merge_layers(tag, definitions);
    }

    /// Declares the key of `tag`, whose value a later layer replaces as a whole.
    pub fn declare_singleton(&mut self, tag: &'static str) {
        let mut defining_layer = None;
        for LayeredNode { layer, node } in self.take_values(tag) {
            if defining_layer == Some(layer) {
                self.context.report_error(node.span, format!("this pack already has `{}`", get_kind_name(tag)), None);
            }
            defining_layer = Some(layer);
            self.singletons.insert(tag, node);
        }
        for translation in self.take_translations(tag, None) {
            // A translation in a lower layer is for a value that has been replaced.
            if Some(translation.layer) >= defining_layer
                && let Some(singleton) = self.singletons.get_mut(tag)
            {
                apply_translation(singleton, translation.node, &mut self.context);
            }
        }
    }

    /// Declares the remaining keys of each file with fights as an enemy set. Call it after the lists and singletons.
    pub fn declare_sets(&mut self, tag: &'static str) {
        let mut definitions = Vec::new();
        for file in &mut self.files {
            if !file.rule_set.can_define(tag) || file.root.get(FIGHT_KEY).is_none() {
                continue;
            }
            if let Some(id) = file.root.get("id") {
                self.context.report_error(id.span, "an enemy set has no `id`: its id is the name of its file", None);
            }
            definitions.push(LayeredNode { layer: file.layer, node: take_set_entry(file) });
        }
        self.merge_layers(tag, definitions);
    }

    /// Reports the top-level keys that no kind has taken.
    pub fn report_unknown_keys(&mut self) {
        // Suggestions list the shared kinds first.
        self.known_tags.sort_by_key(|tag| !RuleSet::is_shared_tag(tag));
        for file in &self.files {
            let allowed_tags = self.known_tags.iter().filter(|tag| file.rule_set.can_define(tag));
            let allowed_keys =
                allowed_tags.map(|tag| get_kind_name(tag)).chain([FIGHT_KEY, "rules", "language", "translation"]);
            let unknown_entries = file.root.as_table().iter().filter(|entry| !["name", "about"].contains(&&*entry.key));
            let mut has_reported_rule_set = false;
            for entry in unknown_entries.chain(file.translation.as_table()).take(MAX_DISPLAYED_DIAGNOSTICS) {
                let message = format!("unknown key `{}`", entry.key);
                let Some(rule_set_name) = find_rule_set_name(&self.known_tags, &entry.key) else {
                    let help = format_suggestion(&entry.key, allowed_keys.clone());
                    self.context.report_error(entry.key_span, message, help);
                    continue;
                };
                for id in entry.node.as_list().iter().filter_map(|item| item.get("id")?.as_str()) {
                    self.syntax_recovery.skip_id(id);
                }
                if !has_reported_rule_set {
                    has_reported_rule_set = true;
                    let help = format!(
                        "it belongs to another rule set: put `rules = \"{rule_set_name}\"` at the top of the file"
                    );
                    self.context.report_error(entry.key_span, message, help);
                }
            }
        }
    }
}

/// Takes the top-level table of `file` as an entry whose `id`, and default `name`, is the file stem.
fn take_set_entry<'a>(file: &mut PackFile<'a>) -> Node<'a> {
    let mut entry = std::mem::take(&mut file.root);
    let file_stem = Node { value: Value::Text(file.file_stem.clone().into()), span: entry.span };
    let is_like_own_id = entry.get("like").and_then(Node::to_id).is_some_and(|parent_id| parent_id == file.file_stem);
    if entry.get("name").is_none() && !is_like_own_id {
        entry.set("name", file_stem.clone());
    }
    entry.set("id", file_stem);
    entry
}

/// The prefix of the first of `tags` whose key is `key`.
fn find_rule_set_name(tags: &[&'static str], key: &str) -> Option<&'static str> {
    tags.iter().find(|tag| get_kind_name(tag) == key)?.split('.').next()
}
