//! Converts merged nodes to typed values. These functions are instantiated for every kind, so they are kept short.

use serde::de::DeserializeOwned;

use super::loader::Loader;
use super::precompiled;
use crate::document::{EntryKind, Node, Table, get_kind_name};

const SHADOWED_ID_PREFIX: &str = "tech-";

/// A kind whose entries are a few keywords and the entries of other kinds, in one namespace.
pub trait UnionKind: EntryKind + Copy + 'static {
    /// The fixed entries with their ids. They come first.
    const KEYWORDS: &'static [(&'static str, Self)];
    /// The kinds whose entries follow.
    const MEMBERS: &'static [UnionMember<Self>];
    /// These two come last. If an id of theirs is taken, it gets the prefix `tech-` instead of an error.
    const SHADOWABLE_KEYWORDS: &'static [(&'static str, Self)] = &[];
    const SHADOWABLE_MEMBERS: &'static [UnionMember<Self>] = &[];
    /// The key with which a member's entry may choose another id in the union.
    const ALIAS_KEY: Option<&'static str>;
}

/// One of the kinds in the union `T`.
pub struct UnionMember<T> {
    pub tag: &'static str,
    /// Converts the index of one of the member's entries.
    pub convert_index: fn(u32) -> T,
}

impl Loader<'_> {
    /// Deserializes the entries of a declared list or set kind. An entry with errors is missing from the table.
    pub fn load_table<T: EntryKind + DeserializeOwned>(&mut self) -> Table<T> {
        let entries = &self.entries[T::TAG];
        if self.is_precompiled
            && let Some(body_offsets) = precompiled::collect_body_offsets(entries)
        {
            return Table::new_lazy(body_offsets, precompiled::load_entry);
        }
        let mut table = Table::with_capacity(entries.len());
        for entry in entries {
            table.push(if entry.is_null() { None } else { self.context.deserialize_node(entry) });
        }
        table
    }

    /// Deserializes a declared singleton. Returns the default if it is absent or has errors.
    pub fn load_singleton<T: DeserializeOwned + Default>(&mut self, tag: &str) -> T {
        let Some(node) = self.singletons.get(tag) else { return T::default() };
        let Some(value) = self.context.deserialize_node(node) else {
            // Without its node the singleton is not validated, so the default causes no further errors.
            self.singletons.remove(tag);
            return T::default();
        };
        value
    }

    /// Declares the ids of the union `T` and builds its table. Call it after declaring its members, and before loading
    /// any kind that refers to it.
    pub fn load_union<T: UnionKind>(&mut self) -> Table<T> {
        let mut table = Table::default();
        for &(id, entry) in T::KEYWORDS {
            self.context.registry.declare_id(T::TAG, id, "");
            table.push(Some(entry));
        }
        for member in T::MEMBERS {
            for index in self.declare_union_member(T::TAG, member.tag, T::ALIAS_KEY) {
                table.push(Some((member.convert_index)(index)));
            }
        }
        for &(id, entry) in T::SHADOWABLE_KEYWORDS {
            self.declare_shadowable_id(T::TAG, id.to_owned(), "");
            table.push(Some(entry));
        }
        for member in T::SHADOWABLE_MEMBERS {
            for (index, entry) in (0..).zip(self.context.registry.get_entries(member.tag).to_vec()) {
                self.declare_shadowable_id(T::TAG, entry.id, &entry.name);
                table.push(Some((member.convert_index)(index)));
            }
        }
        table
    }

    fn declare_shadowable_id(&mut self, union_tag: &'static str, mut id: String, mut name: &str) {
        while self.context.registry.get_index(union_tag, &id).is_some() {
            id.insert_str(0, SHADOWED_ID_PREFIX);
            name = "";
        }
        self.context.registry.declare_id(union_tag, &id, name);
    }

    /// Declares each entry of `member_tag` in `union_tag`, and returns the indexes of those whose id was free.
    fn declare_union_member(&mut self, union_tag: &'static str, member_tag: &str, alias_key: Option<&str>) -> Vec<u32> {
        let mut declared_indexes = Vec::new();
        let registry_entries = self.context.registry.get_entries(member_tag).to_vec();
        for (index, (registry_entry, node)) in registry_entries.iter().zip(&self.entries[member_tag]).enumerate() {
            let alias = alias_key.and_then(|key| node.get(key)).and_then(Node::as_str);
            let id = alias.unwrap_or(&registry_entry.id);
            let next_index = self.context.registry.get_entries(union_tag).len();
            if self.context.registry.declare_id(union_tag, id, &registry_entry.name) as usize == next_index {
                declared_indexes.push(index as u32);
            } else {
                let message = format!("`{id}` already names another {}; choose another id", get_kind_name(union_tag));
                self.context.report_error(node.span, message, None);
            }
        }
        declared_indexes
    }
}
