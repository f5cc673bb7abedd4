//! Mutations: every change of state that emits an event.

use serde::Serialize;

use super::{Attribute, BattlerId, ItemId, StancePosition, StateId};
use crate::content::Cell;
use crate::content::party::{Element, Stat};
use crate::document::Id;

/// Pending damage, which a before-hook may change or cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hit {
    pub source: Option<BattlerId>,
    pub target: BattlerId,
    pub amount: i64,
    /// The rule set's name for the type of damage, such as `melee`.
    pub kind: &'static str,
    #[serde(rename = "element")]
    pub element_id: Option<Id<Element>>,
    #[serde(rename = "critical")]
    pub is_critical: bool,
}

impl Hit {
    /// A non-critical hit with no element. Hooks can distinguish hits by `kind`.
    pub fn new(source: impl Into<Option<BattlerId>>, target: BattlerId, amount: i64, kind: &'static str) -> Self {
        Self { source: source.into(), target, amount, kind, element_id: None, is_critical: false }
    }
}

/// The resource that a command consumes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cost {
    Attribute(Attribute),
    Item(ItemId),
}

/// One change to a [`BattleState`](super::BattleState). Applying it emits its events.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mutation {
    Damage(Hit),
    Heal {
        source: Option<BattlerId>,
        target: BattlerId,
        amount: i64,
    },
    /// Knocks `target` out, regardless of its HP.
    Kill {
        target: BattlerId,
        killer: Option<BattlerId>,
    },
    Revive {
        target: BattlerId,
        hp: i64,
    },
    ApplyState {
        source: Option<BattlerId>,
        target: BattlerId,
        #[serde(rename = "state")]
        state_id: StateId,
        #[serde(rename = "turns")]
        duration_turns: Option<i64>,
    },
    RemoveState {
        target: BattlerId,
        #[serde(rename = "state")]
        state_id: StateId,
    },
    ApplyBuff {
        source: Option<BattlerId>,
        target: BattlerId,
        #[serde(rename = "buff")]
        buff_id: Stat,
        amount: i64,
        #[serde(rename = "turns")]
        duration_turns: Option<i64>,
    },
    RemoveBuff {
        target: BattlerId,
        #[serde(rename = "buff")]
        buff_id: Stat,
    },
    /// Does nothing to a target that lacks the attribute.
    #[serde(rename = "gain")]
    ChangeAttribute {
        source: Option<BattlerId>,
        target: BattlerId,
        attribute: Attribute,
        amount: i64,
    },
    /// Swaps `target` with the occupant of `cell`, if there is one.
    Move {
        target: BattlerId,
        cell: Cell,
    },
    SetStance {
        target: BattlerId,
        stance: StancePosition,
    },
    #[serde(rename = "spend")]
    PayCost {
        #[serde(rename = "who")]
        actor: BattlerId,
        cost: Cost,
        amount: i64,
    },
    Appear(BattlerId),
    Escape(BattlerId),
    /// Ends the battle. The rule set has already rolled for success.
    Flee(BattlerId),
}

impl Mutation {
    pub(super) fn get_source_and_target(&self) -> (Option<BattlerId>, BattlerId) {
        match *self {
            Self::Damage(Hit { source, target, .. })
            | Self::Heal { source, target, .. }
            | Self::Kill { target, killer: source }
            | Self::ApplyState { source, target, .. }
            | Self::ApplyBuff { source, target, .. }
            | Self::ChangeAttribute { source, target, .. } => (source, target),
            Self::Revive { target, .. }
            | Self::RemoveState { target, .. }
            | Self::RemoveBuff { target, .. }
            | Self::Move { target, .. }
            | Self::SetStance { target, .. }
            | Self::PayCost { actor: target, .. }
            | Self::Appear(target)
            | Self::Escape(target)
            | Self::Flee(target) => (None, target),
        }
    }
}
