//! The hero's stats and default gear at each level.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::abilities::{Item, Spell};
use super::gear::{Armor, Shield, Weapon};
use super::values::{ExpOrGold, LevelNumber, StatValue};
use crate::document::{BoundedInt, Id};

pub(crate) const LEVELS_TAG: &str = "dq1.levels";

/// One row of the hero's growth.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Level {
    /// The experience that reaches it: 0 at first, then rising.
    pub exp: ExpOrGold,
    /// The hero's strength.
    pub strength: StatValue,
    /// The hero's agility.
    pub agility: StatValue,
    /// The hero's HP when full.
    pub max_hp: BoundedInt<1, 9999>,
    /// The hero's MP when full.
    pub max_mp: StatValue,
    /// The spell that is learnt.
    pub spell: Option<Id<Spell>>,
}

/// What a hero who is given by level alone carries.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Kit {
    /// The first level that has it.
    pub level: LevelNumber,
    /// The weapon in hand.
    pub weapon: Option<Id<Weapon>>,
    /// The armor worn.
    pub armor: Option<Id<Armor>>,
    /// The shield held.
    pub shield: Option<Id<Shield>>,
    /// The items that are worn.
    #[serde(default)]
    pub worn: Vec<Id<Item>>,
    /// How many of each item.
    #[serde(default)]
    pub items: BTreeMap<Id<Item>, BoundedInt<0, 99>>,
}
