//! Ids of items and states, which each rule set stores in its own tables.

use serde::Serialize;

use crate::content::{dq1, party};
use crate::document::Id;

/// An item of either rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum ItemId {
    Dq1(Id<dq1::Item>),
    Party(Id<party::Item>),
}

impl ItemId {
    /// `None` for an item of another rule set.
    pub fn as_dq1(self) -> Option<Id<dq1::Item>> {
        if let Self::Dq1(item_id) = self { Some(item_id) } else { None }
    }

    /// `None` for an item of another rule set.
    pub fn as_party(self) -> Option<Id<party::Item>> {
        if let Self::Party(item_id) = self { Some(item_id) } else { None }
    }
}

impl From<Id<dq1::Item>> for ItemId {
    fn from(item_id: Id<dq1::Item>) -> Self {
        Self::Dq1(item_id)
    }
}

impl From<Id<party::Item>> for ItemId {
    fn from(item_id: Id<party::Item>) -> Self {
        Self::Party(item_id)
    }
}

/// Where a `dq1` enemy is in its pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct StancePosition {
    /// 0 for the enemy's own pattern, and then the number of phases that have begun.
    #[serde(rename = "phase")]
    pub phase_index: u8,
    #[serde(rename = "stance")]
    pub stance_index: u8,
    /// The moves made in the stance, as far as a transition depends on them.
    #[serde(rename = "turns")]
    pub turn_count: u8,
}

/// A status effect: one that `dq1` builds in, or one that a `party` pack defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StateId {
    Asleep,
    Silenced,
    Defending,
    Focused,
    Reckless,
    #[serde(untagged)]
    Party(Id<party::State>),
}

impl StateId {
    /// `None` for a state of another rule set.
    pub fn as_party(self) -> Option<Id<party::State>> {
        if let Self::Party(state_id) = self { Some(state_id) } else { None }
    }
}

impl From<Id<party::State>> for StateId {
    fn from(state_id: Id<party::State>) -> Self {
        Self::Party(state_id)
    }
}
