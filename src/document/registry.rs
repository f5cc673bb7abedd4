//! Maps id strings and display names to typed ids, and back.

use std::sync::OnceLock;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::diagnostic::Diagnostic;
use super::id::{EntryKind, Id, get_kind_name};
use super::span::SourceSpan;
use super::suggestion::format_suggestion;

const MAX_LISTED_IDS: usize = 24;

/// The ids and display names of every kind, for resolving user input to an [`Id`].
#[derive(Clone, Debug, Default)]
pub struct IdRegistry {
    kinds: Vec<KindRegistry>,
}

#[derive(Clone, Debug, Default)]
struct KindRegistry {
    tag: &'static str,
    entries: Vec<RegistryEntry>,
    index_by_id: HashMap<String, u32>,
    /// The keys are normalized translated names.
    index_by_alias: HashMap<String, u32>,
    /// Built on first use, since most queries are exact ids.
    indexes_by_normalized_name: OnceLock<HashMap<String, Vec<u32>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct RegistryEntry {
    pub id: String,
    /// The untranslated display name. It may be empty.
    pub name: String,
}

/// Converts `name` to lowercase NFKC, trims it, and replaces spaces and underscores with hyphens.
pub fn normalize_name(name: &str) -> String {
    let lowercase = if name.is_ascii() { name.to_lowercase() } else { String::from_iter(name.nfkc()).to_lowercase() };
    lowercase.trim().replace([' ', '_'], "-")
}

impl KindRegistry {
    /// The entry whose id is exactly `query`, or else those whose id, name or alias matches after normalization.
    fn find_matches(&self, query: &str) -> &[u32] {
        if let Some(index) = self.index_by_id.get(query) {
            return std::slice::from_ref(index);
        }
        let query = normalize_name(query);
        match self.indexes_by_normalized_name.get_or_init(|| self.build_name_index()).get(&query) {
            Some(indexes) => indexes,
            None => self.index_by_alias.get(&query).map_or(&[], std::slice::from_ref),
        }
    }

    fn build_name_index(&self) -> HashMap<String, Vec<u32>> {
        let mut indexes_by_name = HashMap::<String, Vec<u32>>::default();
        for (index, entry) in (0..).zip(&self.entries) {
            for name in [&entry.id, &entry.name].into_iter().filter(|name| !name.is_empty()) {
                let indexes = indexes_by_name.entry(normalize_name(name)).or_default();
                if indexes.last() != Some(&index) {
                    indexes.push(index);
                }
            }
        }
        indexes_by_name
    }
}

impl IdRegistry {
    /// Adds `id`, or sets its `name` if it exists, and returns its index.
    pub(crate) fn declare_id(&mut self, tag: &'static str, id: &str, name: &str) -> u32 {
        let kind_index = self.kinds.iter().position(|kind| kind.tag == tag).unwrap_or_else(|| {
            self.kinds.push(KindRegistry { tag, ..KindRegistry::default() });
            self.kinds.len() - 1
        });
        let kind = &mut self.kinds[kind_index];
        let index = *kind.index_by_id.entry(id.to_owned()).or_insert(kind.entries.len() as u32);
        match kind.entries.get_mut(index as usize) {
            Some(entry) => entry.name = name.to_owned(),
            None => kind.entries.push(RegistryEntry { id: id.to_owned(), name: name.to_owned() }),
        }
        kind.indexes_by_normalized_name.take();
        index
    }

    /// Makes `alias` resolve to the entry at `index`, unless it is already an alias.
    pub(crate) fn add_alias(&mut self, tag: &str, index: u32, alias: &str) {
        if let Some(kind) = self.kinds.iter_mut().find(|kind| kind.tag == tag) {
            kind.index_by_alias.entry(normalize_name(alias)).or_insert(index);
        }
    }

    fn get_kind(&self, tag: &str) -> Option<&KindRegistry> {
        self.kinds.iter().find(|kind| kind.tag == tag)
    }

    pub(crate) fn get_entries(&self, tag: &str) -> &[RegistryEntry] {
        self.get_kind(tag).map_or(&[], |kind| &kind.entries)
    }

    /// Every id of the kind whose [`EntryKind::TAG`] is `tag`.
    pub fn iter_ids<'a>(&'a self, tag: &str) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.get_entries(tag).iter().map(|entry| entry.id.as_str())
    }

    /// The id string of `id`.
    pub fn get_id_str<T: EntryKind>(&self, id: Id<T>) -> &str {
        self.get_id_str_at(T::TAG, id.index() as usize)
    }

    pub(crate) fn get_id_str_at(&self, tag: &str, index: usize) -> &str {
        self.get_entries(tag).get(index).map_or("", |entry| &entry.id)
    }

    fn find_matches(&self, tag: &str, query: &str) -> &[u32] {
        self.get_kind(tag).map_or(&[], |kind| kind.find_matches(query))
    }

    /// The index of the one entry that matches `query`. `should_suggest` enables a linear search for a similar id.
    pub(crate) fn resolve_index(&self, tag: &str, query: &str, should_suggest: bool) -> Result<u32, Diagnostic> {
        match self.find_matches(tag, query) {
            [] => Err(self.build_unknown_id_error(tag, query, should_suggest)),
            [index] => Ok(*index),
            indexes => Err(self.build_ambiguous_name_error(tag, query, indexes)),
        }
    }

    fn build_unknown_id_error(&self, tag: &str, query: &str, should_suggest: bool) -> Diagnostic {
        let kind_name = get_kind_name(tag);
        let normalized_query = normalize_name(query);
        let help = if normalized_query.ends_with(".png") {
            Some(format!("define a [[{kind_name}]] with an `id` and this `png`, and write its id here"))
        } else if should_suggest {
            format_suggestion(&normalized_query, self.iter_ids(tag))
        } else {
            None
        };
        let diagnostic = Diagnostic::new(SourceSpan::default(), format!("there is no {kind_name} called `{query}`"));
        Diagnostic { unknown_id: Some(normalized_query), ..diagnostic.with_help(help) }
    }

    fn build_ambiguous_name_error(&self, tag: &str, query: &str, indexes: &[u32]) -> Diagnostic {
        let ids = indexes.iter().take(MAX_LISTED_IDS).map(|&index| self.get_id_str_at(tag, index as usize));
        let help = format!("use one of these ids: {}", Vec::from_iter(ids).join(", "));
        let message = format!("more than one {} is called `{query}`", get_kind_name(tag));
        Diagnostic::new(SourceSpan::default(), message).with_help(help)
    }

    /// The entry whose id is `query`, or whose name is `query` in any letter case.
    pub fn find<T: EntryKind>(&self, query: &str) -> Result<Id<T>, Diagnostic> {
        self.resolve_index(T::TAG, query, true).map(Id::new)
    }

    /// Whether at least one entry matches `query`, by the rules of [`IdRegistry::find`].
    pub fn has_match<T: EntryKind>(&self, query: &str) -> bool {
        !self.find_matches(T::TAG, query).is_empty()
    }

    /// The entry whose id is exactly `id`.
    pub fn get_by_id<T: EntryKind>(&self, id: &str) -> Option<Id<T>> {
        self.get_index(T::TAG, id).map(Id::new)
    }

    pub(crate) fn get_index(&self, tag: &str, id: &str) -> Option<u32> {
        self.get_kind(tag)?.index_by_id.get(id).copied()
    }

    /// Whether every [`Id`] refers to the same entry in `self` and `other`.
    pub(crate) fn has_same_ids(&self, other: &Self) -> bool {
        self.kinds.iter().all(|kind| self.iter_ids(kind.tag).eq(other.iter_ids(kind.tag)))
    }

    pub(super) fn has_id_of_any_kind(&self, id: &str) -> bool {
        self.kinds.iter().any(|kind| kind.index_by_id.contains_key(id))
    }
}
