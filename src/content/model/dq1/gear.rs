//! Weapons, armor and shields.

use schemars::JsonSchema;
use serde::Deserialize;

use super::techniques::{Element, StrikeEffect};
use super::values::{ExpOrGold, StatValue};
use crate::document::{BoundedInt, DisplayName, Id};

/// What weapons, armor and shields have in common.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Gear {
    /// What it is called.
    pub name: DisplayName,
    /// What a weapon adds to attack, or other gear to defense.
    pub bonus: StatValue,
    /// What it costs in a shop.
    pub price: Option<ExpOrGold>,
}

/// A weapon of the hero's.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Weapon {
    #[serde(rename = "+gear")]
    pub gear: Gear,
    /// Against an enemy with a pattern: the element of its strikes.
    pub element: Option<Id<Element>>,
    /// Against an enemy with a pattern: the effect of its normal attack.
    pub effect: Option<StrikeEffect>,
}

/// A shield of the hero's.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Shield {
    #[serde(rename = "+gear")]
    pub gear: Gear,
    /// Whether Defend also works against spells.
    #[serde(default)]
    pub blocks_spells: bool,
    /// The share of a blocked move's damage that the enemy takes, in percent.
    #[serde(default)]
    pub reflects: BoundedInt<0, 1000>,
}

/// A suit of armor of the hero's.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Armor {
    #[serde(rename = "+gear")]
    pub gear: Gear,
    /// Whether it takes a third off the damage of spells.
    #[serde(default)]
    pub resists_spells: bool,
    /// Whether it takes a third off the damage of breath.
    #[serde(default)]
    pub resists_breath: bool,
    /// Against an enemy with a pattern: the elements whose damage it halves.
    #[serde(default)]
    pub resists: Vec<Id<Element>>,
    /// Whether its wearer cannot be silenced.
    #[serde(default)]
    pub blocks_silence: bool,
    /// It restores 1 HP once in this many steps.
    pub heals_every: Option<BoundedInt<1, 999>>,
    /// Whether it keeps off the harm of swamp and barrier.
    #[serde(default)]
    pub guards_steps: bool,
}
