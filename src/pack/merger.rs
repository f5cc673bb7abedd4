//! Merges the entries of one kind, layer by layer: declares their ids, translates them, and resolves `like`.

use foldhash::HashSet;

use super::file::LayeredNode;
use super::inheritance::{InheritanceResolver, ParentReference, PendingInheritance, check_key_count};
use super::loader::Loader;
use super::translation::translate_entries;
use crate::document::{BoundedString, Node, SourceSpan, format_suggestion, get_kind_name};

impl<'a> Loader<'a> {
    /// Merges `definitions`, which are sorted by layer, into the entries of the kind `tag`.
    pub(super) fn merge_layers(&mut self, tag: &'static str, definitions: Vec<LayeredNode<'a>>) {
        let mut entries = Vec::new();
        let mut definitions = definitions.into_iter().peekable();
        while let Some(layer) = definitions.peek().map(|definition| definition.layer) {
            let layer_definitions = std::iter::from_fn(|| definitions.next_if(|definition| definition.layer == layer));
            let pending_entries = self.insert_layer(tag, &mut entries, layer_definitions);
            // Translations come before `like`, so that children inherit them, and before the next layer overrides.
            let next_layer = definitions.peek().map(|definition| definition.layer);
            for translation in self.take_translations(tag, next_layer) {
                translate_entries(tag, &mut entries, translation.node, &mut self.context);
            }
            let mut resolver = InheritanceResolver {
                tag,
                entries: &mut entries,
                context: &mut self.context,
                inherited_bytes: &mut self.inherited_bytes,
            };
            resolver.resolve_all(pending_entries);
        }
        self.entries.insert(tag, entries);
    }

    /// Adds the `definitions` of one layer to `entries`, and returns those that have a `like`.
    fn insert_layer(
        &mut self,
        tag: &'static str,
        entries: &mut Vec<Node<'a>>,
        definitions: impl Iterator<Item = LayeredNode<'a>>,
    ) -> Vec<PendingInheritance<'a>> {
        let mut pending_entries = Vec::new();
        let mut defined_indexes = HashSet::default();
        for LayeredNode { node: mut entry, .. } in definitions {
            let Some(id) = self.take_id(&mut entry) else { continue };
            let entry_index = self.declare_entry(tag, &id, &entry);
            if !defined_indexes.insert(entry_index) {
                self.report_duplicate_id(tag, &id, entry.span, entries[entry_index].span);
                continue;
            }
            // An enemy set is a whole file and has an empty span, so a skipped first section does not discard it.
            if self.syntax_recovery.is_skipped(entry.span) && !entry.span.to_range().is_empty() {
                entry = Node::default();
            }
            let parent = self.take_parent_reference(&mut entry);
            if entry_index >= entries.len() {
                entries.resize_with(entry_index + 1, Node::default);
            }
            let overridden_entry = std::mem::replace(&mut entries[entry_index], entry);
            if let Some(parent) = parent {
                pending_entries.push(PendingInheritance { entry_index, parent, overridden_entry });
            }
        }
        pending_entries
    }

    /// Removes the `id` from `entry`, and makes its span the span of `entry`.
    fn take_id(&mut self, entry: &mut Node) -> Option<BoundedString<64>> {
        if !check_key_count(entry, &mut self.context) {
            return None;
        }
        let Some(id) = entry.take("id") else {
            self.context.report_error(entry.span, "this entry needs an `id`", None);
            return None;
        };
        entry.span = id.span;
        self.context.deserialize_node(&id)
    }

    /// Registers `id`, and returns its index. An `entry` without a `name` keeps that of the entry that it overrides.
    fn declare_entry(&mut self, tag: &'static str, id: &str, entry: &Node) -> usize {
        let registry = &mut self.context.registry;
        let index = match entry.get("name").and_then(Node::as_str) {
            Some(name) => registry.declare_id(tag, id, name),
            None => registry.get_index(tag, id).unwrap_or_else(|| registry.declare_id(tag, id, "")),
        };
        index as usize
    }

    fn report_duplicate_id(&mut self, tag: &str, id: &str, span: SourceSpan, first_span: SourceSpan) {
        let mut help = "give one of the two another id".to_owned();
        if first_span.file_index() != span.file_index()
            && let Some(first_file) = self.files.iter().find(|file| file.file_index == first_span.file_index())
        {
            help = format!("the other is in {}.toml; {help}", first_file.file_stem);
        }
        self.context.report_error(span, format!("this pack already has the {} `{id}`", get_kind_name(tag)), help);
    }

    /// Removes `like` from `entry`. A misspelled `like` is reported and still applies, since every inherited key
    /// would otherwise be reported as missing.
    fn take_parent_reference(&mut self, entry: &mut Node) -> Option<ParentReference> {
        let parent = ParentReference::take_from(entry, "like");
        if parent.is_some() || self.is_precompiled {
            return parent;
        }
        let misspelled = entry.as_table().iter().find(|candidate| is_misspelled_like(&candidate.key))?;
        let key = misspelled.key.to_string();
        let help = format_suggestion("like", ["like"]);
        self.context.report_error(misspelled.key_span, format!("unknown key `{key}`"), help);
        ParentReference::take_from(entry, &key)
    }
}

fn is_misspelled_like(key: &str) -> bool {
    key.len() < 6 && key != "line" && strsim::osa_distance(&key.to_lowercase(), "like") <= 1
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use crate::document::{EntryKind, SourceFile};
    use crate::pack::{Loader, PackSources};

    #[derive(Clone, Debug, PartialEq, Deserialize)]
    struct Creature {
        name: String,
        hp: u32,
        command: Option<String>,
    }

    impl EntryKind for Creature {
        const TAG: &'static str = ".creature";
    }

    const RAT: &str = "creature = [{ id = 'rat', name = 'Rat', hp = 3, command = 'bite' }]";
    const FRENCH: &str = "language = 'fr'\ntranslation.creature.rat.name = 'Souris'";

    fn create_creature(name: &str, hp: u32, command: Option<&str>) -> Creature {
        Creature { name: name.to_owned(), hp, command: command.map(str::to_owned) }
    }

    /// Each item of `packs` lists the texts of one pack's files. The error lists the messages of the diagnostics.
    fn merge_packs(packs: &[&[&'static str]], language: &str) -> Result<Vec<Creature>, Vec<String>> {
        let create_files =
            |texts: &[&'static str]| texts.iter().map(|&text| SourceFile::new("test.toml", text)).collect();
        let sources = PackSources::new(packs.iter().copied().map(create_files));
        let mut loader = Loader::from_sources(&sources, language);
        loader.declare_list(Creature::TAG);
        let table = loader.load_table::<Creature>();
        let messages = Vec::from_iter(loader.take_diagnostics().into_iter().map(|diagnostic| diagnostic.message));
        if messages.is_empty() { Ok(table.iter().map(|(_, entry)| entry.clone()).collect()) } else { Err(messages) }
    }

    #[test]
    fn later_pack_replaces_an_entry_and_keeps_its_index() {
        let user_file = "creature = [{ id = 'bat', name = 'Bat', hp = 5 }, { id = 'rat', name = 'Big Rat', hp = 9 }]";
        let expected = [create_creature("Big Rat", 9, None), create_creature("Bat", 5, None)];
        assert_eq!(merge_packs(&[&[RAT], &[user_file]], "en").unwrap(), expected);
    }

    #[test]
    fn duplicate_id_in_one_pack_is_an_error() {
        assert_eq!(merge_packs(&[&[RAT, RAT]], "en").unwrap_err(), ["this pack already has the creature `rat`"]);
    }

    #[test]
    fn like_inherits_through_forward_references_except_non_inherited_keys() {
        let user_file =
            "creature = [{ id = 'king', like = 'giant', name = 'King' }, { id = 'giant', like = 'rat', hp = 30 }]";
        let creatures = merge_packs(&[&[RAT], &[user_file]], "en").unwrap();
        assert_eq!(creatures[1..], [create_creature("King", 30, None), create_creature("Rat", 30, None)]);
    }

    #[test]
    fn like_with_own_id_inherits_every_key_of_the_overridden_entry() {
        let creatures = merge_packs(&[&[RAT], &["creature = [{ id = 'rat', like = 'rat', hp = 4 }]"]], "en");
        assert_eq!(creatures.unwrap(), [create_creature("Rat", 4, Some("bite"))]);
    }

    #[test]
    fn like_cycle_is_reported_once_with_its_ids() {
        let file = "creature = [{ id = 'c', like = 'a' }, { id = 'a', like = 'b' }, { id = 'b', like = 'a' }]";
        assert_eq!(merge_packs(&[&[file]], "en").unwrap_err(), ["`like` forms a cycle: a → b → a"]);
        let file = "creature = [{ id = 'a', like = 'a' }]";
        assert_eq!(merge_packs(&[&[file]], "en").unwrap_err(), ["`like` forms a cycle: a → a"]);
    }

    #[test]
    fn misspelled_like_causes_no_missing_key_errors() {
        let errors = merge_packs(&[&[RAT], &["creature = [{ id = 'bat', liek = 'rat' }]"]], "en");
        assert_eq!(errors.unwrap_err(), ["unknown key `liek`"]);
    }

    #[test]
    fn translation_applies_only_in_its_language_and_is_inherited() {
        let packs: [&[&str]; 2] = [&[RAT, FRENCH], &["creature = [{ id = 'giant', like = 'rat' }]"]];
        for (language, expected_name) in [("en", "Rat"), ("fr", "Souris")] {
            let creatures = merge_packs(&packs, language).unwrap();
            assert_eq!([&creatures[0].name, &creatures[1].name], [expected_name; 2]);
        }
    }

    #[test]
    fn later_pack_overrides_an_earlier_translation() {
        let creatures = merge_packs(&[&[RAT, FRENCH], &[RAT]], "fr").unwrap();
        assert_eq!(creatures[0].name, "Rat");
    }

    #[test]
    fn translation_cannot_change_a_number() {
        let errors = merge_packs(&[&[RAT, "language = 'fr'\ntranslation.creature.rat.hp = 99"]], "fr").unwrap_err();
        assert_eq!(errors, ["`hp` cannot be translated: it is not a text key of this entry"]);
    }
}
