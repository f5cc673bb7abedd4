//! Typed references to entries.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use serde::de::{Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

/// A kind of entry that has ids, such as an enemy or a sprite.
pub trait EntryKind {
    /// A namespace (empty for a shared kind), a dot, and the kind's key in a file: `dq1.enemy`, `.sprite`.
    const TAG: &'static str;
}

/// The part of `tag` after the dot: the kind's key in a file, and its name in messages.
pub fn get_kind_name(tag: &str) -> &str {
    tag.split_once('.').map_or(tag, |(_, name)| name)
}

/// A reference to an entry that is known to exist.
pub struct Id<T> {
    index: u32,
    kind: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    pub(crate) const fn new(index: u32) -> Self {
        Self { index, kind: PhantomData }
    }

    /// The entry's index in definition order.
    pub const fn index(self) -> u32 {
        self.index
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index.cmp(&other.index)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.index().hash(hasher);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{}", self.index)
    }
}

#[derive(Serialize)]
struct TaggedIndex {
    kind: &'static str,
    index: u32,
}

/// Serializes as `{ "kind": TAG, "index": N }`, which the registry can map back to the id string.
impl<T: EntryKind> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        TaggedIndex { kind: T::TAG, index: self.index }.serialize(serializer)
    }
}

/// Passes the kind's tag as the name of a newtype struct. The node deserializer responds with the entry's index.
impl<'de, T: EntryKind> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(deserializer.deserialize_newtype_struct(T::TAG, IndexVisitor)?))
    }
}

struct IndexVisitor;

impl Visitor<'_> for IndexVisitor {
    type Value = u32;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an id")
    }

    fn visit_u32<E>(self, index: u32) -> Result<u32, E> {
        Ok(index)
    }
}
