//! Resolves `like`: an entry inherits every key that it omits from another entry.

use foldhash::HashMap;

use super::context::LoadContext;
use crate::document::{Node, SourceSpan};

/// Inheritance is quadratic in the key count of a table, so that count is limited.
const MAX_KEYS_PER_TABLE: usize = 200;
/// The limit on all bytes that `like` copies, without which a small file could exhaust memory.
const MAX_INHERITED_BYTES: usize = 128 << 20;
/// The keys that an entry does not inherit from a parent with another id.
const NON_INHERITED_KEYS: &[&str] = &["id", "next_form", "command"];

/// Frames are drawn for one picture, so a sprite that has one of these keys does not inherit them.
const PICTURE_KEYS: [&str; 4] = ["pixels", "png", "rect", "details"];
const FRAMES_KEY: &str = "frames";

/// The value of an entry's `like` key.
pub(super) struct ParentReference {
    /// The parent's id or name. Empty if the value has the wrong type.
    pub query: String,
    pub span: SourceSpan,
}

impl ParentReference {
    /// Removes the reference from `entry`. `key` is `like` or a misspelling of it.
    pub fn take_from(entry: &mut Node, key: &str) -> Option<Self> {
        let node = entry.take(key)?;
        Some(Self { query: node.to_id().unwrap_or_default().into_owned(), span: node.span })
    }
}

/// Copies the keys that `entry` omits from `parent`, except `excluded_keys`.
fn inherit_keys_except<'a>(entry: &mut Node<'a>, parent: &Node<'a>, excluded_keys: &[&str]) {
    let is_redrawn = PICTURE_KEYS.iter().any(|key| entry.get(key).is_some());
    entry.inherit_keys(parent, &[excluded_keys, if is_redrawn { &[FRAMES_KEY] } else { &[] }].concat());
}

/// Copies the inheritable keys that `entry` omits from `parent`, which has another id.
pub(super) fn inherit_from_parent<'a>(entry: &mut Node<'a>, parent: &Node<'a>) {
    inherit_keys_except(entry, parent, NON_INHERITED_KEYS);
}

/// Copies every key that `entry` omits from `overridden_entry`, which has the same id in a lower layer.
fn inherit_from_overridden<'a>(entry: &mut Node<'a>, overridden_entry: &Node<'a>) {
    inherit_keys_except(entry, overridden_entry, &[]);
}

/// Returns whether every table in `entry` is within `MAX_KEYS_PER_TABLE`, and reports an error if not.
pub(super) fn check_key_count(entry: &Node, context: &mut LoadContext) -> bool {
    let is_within_limit = entry.compute_max_key_count() <= MAX_KEYS_PER_TABLE;
    if !is_within_limit {
        let message = format!("too many keys: the maximum in one table is {MAX_KEYS_PER_TABLE}");
        context.report_error(entry.span, message, None);
    }
    is_within_limit
}

/// An entry whose `like` has not been resolved yet.
pub(super) struct PendingInheritance<'a> {
    pub entry_index: usize,
    pub parent: ParentReference,
    /// The entry with the same id in a lower layer. Null if there is none.
    pub overridden_entry: Node<'a>,
}

struct ParentLink {
    child_index: usize,
    parent_index: usize,
    span: SourceSpan,
}

/// Resolves the `like` keys of one kind in one layer. An entry that cannot be resolved becomes null.
pub(super) struct InheritanceResolver<'r, 'a> {
    pub tag: &'static str,
    pub entries: &'r mut [Node<'a>],
    pub context: &'r mut LoadContext,
    /// The bytes that `like` has copied, in all kinds and layers.
    pub inherited_bytes: &'r mut usize,
}

impl<'a> InheritanceResolver<'_, 'a> {
    pub fn resolve_all(&mut self, pending_entries: Vec<PendingInheritance<'a>>) {
        let mut links_by_child = HashMap::default();
        let mut child_indexes = Vec::new();
        for PendingInheritance { entry_index, parent, overridden_entry } in pending_entries {
            match self.context.resolve_index(self.tag, &parent.query, parent.span) {
                // An entry that is like its own id modifies the entry that it overrides.
                Some(parent_index) if parent_index == entry_index && !overridden_entry.as_table().is_empty() => {
                    self.inherit_within_limits(entry_index, &overridden_entry, inherit_from_overridden);
                }
                Some(parent_index) => {
                    let link = ParentLink { child_index: entry_index, parent_index, span: parent.span };
                    links_by_child.insert(entry_index, link);
                    child_indexes.push(entry_index);
                }
                None => self.entries[entry_index] = Node::default(),
            }
        }
        for child_index in child_indexes {
            self.resolve_chain(child_index, &mut links_by_child);
        }
    }

    /// Resolves the entry at `start_index` and its unresolved ancestors, and removes their links.
    fn resolve_chain(&mut self, start_index: usize, links_by_child: &mut HashMap<usize, ParentLink>) {
        let mut chain = Vec::new();
        let mut ancestor_index = start_index;
        while let Some(link) = links_by_child.remove(&ancestor_index) {
            ancestor_index = link.parent_index;
            chain.push(link);
        }
        if let Some(cycle_start) = chain.iter().position(|link| link.child_index == ancestor_index) {
            self.report_cycle(&chain[cycle_start..]);
            self.entries[ancestor_index] = Node::default();
        }
        for link in chain.iter().rev() {
            let parent = std::mem::take(&mut self.entries[link.parent_index]);
            self.inherit_within_limits(link.child_index, &parent, inherit_from_parent);
            self.entries[link.parent_index] = parent;
        }
    }

    fn report_cycle(&mut self, cycle: &[ParentLink]) {
        let indexes = cycle.iter().map(|link| link.child_index).chain([cycle[0].child_index]);
        let ids = Vec::from_iter(indexes.map(|index| self.context.registry.get_id_str_at(self.tag, index)));
        let message = format!("`like` forms a cycle: {}", ids.join(" → "));
        self.context.report_error(cycle[0].span, message, None);
    }

    /// Applies `inherit_keys` to the entry at `entry_index`, which becomes null on a null `parent` or over a limit.
    fn inherit_within_limits(
        &mut self,
        entry_index: usize,
        parent: &Node<'a>,
        inherit_keys: fn(&mut Node<'a>, &Node<'a>),
    ) {
        let mut entry = std::mem::take(&mut self.entries[entry_index]);
        if *self.inherited_bytes > MAX_INHERITED_BYTES || parent.is_null() {
            return;
        }
        inherit_keys(&mut entry, parent);
        *self.inherited_bytes += parent.estimate_size_bytes();
        if *self.inherited_bytes > MAX_INHERITED_BYTES {
            let message = format!("`like` has copied too much data: the maximum is {} MiB", MAX_INHERITED_BYTES >> 20);
            self.context.report_error(entry.span, message, None);
        }
        if check_key_count(&entry, self.context) {
            self.entries[entry_index] = entry;
        }
    }
}
