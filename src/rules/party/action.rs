//! The definition of an action, and its result on one target.

use serde::Serialize;

use crate::content::party::{AreaOfEffect, Effect, Item, Skill, TargetScope};

const ATTACK_TP_GAIN: i64 = 5;

/// The definition of an action that can have a target.
#[derive(Clone, Copy, Debug)]
pub enum ActionDefinition<'c> {
    Attack,
    Skill(&'c Skill),
    Item(&'c Item),
}

impl<'c> ActionDefinition<'c> {
    /// The battlers that the action can target.
    pub fn get_scope(self) -> TargetScope {
        match self {
            Self::Attack => TargetScope::Foe,
            Self::Skill(skill) => skill.scope,
            Self::Item(item) => item.scope,
        }
    }

    /// The area around the target that the action affects on a grid.
    pub fn get_area(self) -> Option<AreaOfEffect> {
        if let Self::Skill(skill) = self { skill.area } else { None }
    }

    /// Whether the action is physical, for evasion and counterattacks.
    pub fn is_physical(self) -> bool {
        matches!(self, Self::Attack) || matches!(self, Self::Skill(skill) if skill.is_physical())
    }

    /// Whether the action is magic, for silence and reflection.
    pub fn is_magic(self) -> bool {
        matches!(self, Self::Skill(skill) if !skill.is_physical())
    }

    /// The action's effects other than damage and states.
    pub fn get_effects(self) -> &'c [Effect] {
        match self {
            Self::Attack => &[],
            Self::Skill(skill) => &skill.properties.effects,
            Self::Item(item) => &item.properties.effects,
        }
    }

    pub(super) fn get_tp_gain(self) -> i64 {
        match self {
            Self::Attack => ATTACK_TP_GAIN,
            Self::Skill(skill) => *skill.tp_gain,
            Self::Item(_) => 0,
        }
    }

    pub(super) fn get_speed_bonus(self) -> i64 {
        match self {
            Self::Attack => 0,
            Self::Skill(skill) => *skill.properties.speed,
            Self::Item(item) => *item.properties.speed,
        }
    }
}

/// Whether an action reached its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HitResult {
    #[default]
    Skipped,
    Miss,
    Evaded,
    Hit,
}

/// The result of one action on one target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActionResult {
    pub hit_result: HitResult,
    /// The damage before hooks, and before it is capped by HP. A negative value heals.
    pub damage: i64,
    pub is_critical: bool,
    /// Outside battle, a use that is not effective costs nothing.
    pub is_effective: bool,
}
