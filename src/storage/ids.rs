//! The stored forms of ids, seeds and fight numbers.

use std::collections::BTreeMap;
use std::num::ParseIntError;

use serde::{Deserialize, Serialize};

use super::error::{MissingContentError, OpenError};
use crate::document::{BoundedInt, BoundedString, EntryKind, Id, IdRegistry, get_kind_name};

/// An id as its pack writes it. It is matched exactly, never as a display name, a translation or a keyword.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(super) struct StoredId(BoundedString<64>);

impl StoredId {
    pub fn new<T: EntryKind>(registry: &IdRegistry, id: Id<T>) -> Self {
        // The conversion cannot fail: the loader enforces the same length limit.
        Self(registry.get_id_str(id).to_owned().try_into().unwrap_or_default())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn resolve<T: EntryKind>(&self, registry: &IdRegistry) -> Result<Id<T>, MissingContentError> {
        let id = self.as_str();
        registry.get_by_id(id).ok_or_else(|| MissingContentError { kind: get_kind_name(T::TAG), id: id.to_owned() })
    }
}

pub(super) fn store_ids<'a, T: EntryKind + 'a>(
    registry: &IdRegistry,
    ids: impl IntoIterator<Item = &'a Id<T>>,
) -> Vec<StoredId> {
    ids.into_iter().map(|&id| StoredId::new(registry, id)).collect()
}

pub(super) fn resolve_ids<T: EntryKind>(
    registry: &IdRegistry,
    ids: &[StoredId],
) -> Result<Vec<Id<T>>, MissingContentError> {
    ids.iter().map(|id| id.resolve(registry)).collect()
}

pub(super) fn resolve_optional_id<T: EntryKind>(
    registry: &IdRegistry,
    id: &Option<StoredId>,
) -> Result<Option<Id<T>>, MissingContentError> {
    id.as_ref().map(|id| id.resolve(registry)).transpose()
}

/// The count of each item.
pub(super) type StoredCounts = BTreeMap<StoredId, BoundedInt<0, 99>>;

pub(super) fn store_counts<T: EntryKind>(registry: &IdRegistry, counts: &BTreeMap<Id<T>, i64>) -> StoredCounts {
    counts.iter().map(|(&id, &count)| (StoredId::new(registry, id), BoundedInt::new_clamped(count))).collect()
}

pub(super) fn resolve_counts<T: EntryKind>(
    registry: &IdRegistry,
    counts: &StoredCounts,
) -> Result<BTreeMap<Id<T>, i64>, MissingContentError> {
    counts.iter().map(|(id, count)| Ok((id.resolve(registry)?, **count))).collect()
}

/// A seed is stored as a string, because many JSON parsers round large numbers.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct StoredSeed(pub u64);

impl TryFrom<String> for StoredSeed {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

impl From<StoredSeed> for String {
    fn from(StoredSeed(seed): StoredSeed) -> Self {
        seed.to_string()
    }
}

impl From<StoredSeed> for u64 {
    fn from(StoredSeed(seed): StoredSeed) -> Self {
        seed
    }
}

/// A fight's number in its set, starting at 1.
pub(super) type FightNumber = BoundedInt<1, 9_999_999>;

pub(super) fn store_fight_index(fight_index: usize) -> FightNumber {
    BoundedInt::new_clamped(fight_index as i64 + 1)
}

/// Converts `fight_number` to an index into the set `set_id`, which has `fight_count` fights.
pub(super) fn resolve_fight_index(
    set_id: &StoredId,
    fight_number: FightNumber,
    fight_count: usize,
) -> Result<usize, OpenError> {
    let fight_number = *fight_number as usize;
    if fight_number > fight_count {
        return Err(OpenError::MissingFight { set_id: set_id.as_str().to_owned(), fight_number, fight_count });
    }
    Ok(fight_number - 1)
}
