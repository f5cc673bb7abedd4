//! The spells and items of the hero, and the moves of enemies.

use schemars::JsonSchema;
use serde::Deserialize;

use super::techniques::Element;
use super::values::{ExpOrGold, LevelNumber, StatValue};
use crate::document::{BoundedInt, BoundedRange, BoundedString, DisplayName, DisplayText, Id};

/// What a spell or an item does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Heal,
    Damage,
    Sleep,
    Silence,
    /// Puts an enemy with `flute_sleeps` to sleep.
    Lull,
    Wear,
    /// Calls up a monster; in battle it only takes the turn.
    Lure,
    Light,
    Outside,
    Return,
    Repel,
}

impl Effect {
    /// Whether it can be used in a duel.
    pub fn is_usable_in_battle(self) -> bool {
        match self {
            Self::Heal | Self::Damage | Self::Sleep | Self::Silence | Self::Lull | Self::Wear | Self::Lure => true,
            Self::Light | Self::Outside | Self::Return | Self::Repel => false,
        }
    }

    /// Whether it can be used on the journey's map.
    pub fn is_usable_on_map(self) -> bool {
        match self {
            Self::Heal | Self::Wear | Self::Lure | Self::Light | Self::Outside | Self::Return | Self::Repel => true,
            Self::Damage | Self::Sleep | Self::Silence | Self::Lull => false,
        }
    }

    /// Whether an item with this effect is kept after use.
    pub fn is_reusable(self) -> bool {
        matches!(self, Self::Lull | Self::Wear | Self::Lure)
    }
}

/// What spells and items have in common.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct AbilityProperties {
    /// What it is called.
    pub name: DisplayName,
    /// The menu's description.
    pub about: Option<DisplayText>,
    /// What it does.
    pub effect: Effect,
    /// The HP healed or taken; for `light` the reach in squares, and for `repel` the steps.
    pub amount: Option<BoundedRange<9999>>,
    /// The element of its damage.
    pub element: Option<Id<Element>>,
    /// What the log says when it is used. It may use `{Actor}` and `{name}`.
    pub line: Option<DisplayText>,
}

impl AbilityProperties {
    pub fn get_mean_amount(&self) -> f64 {
        self.amount.map_or(0.0, |amount| (amount.min + amount.max) as f64 / 2.0)
    }
}

/// A spell of the hero's.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Spell {
    #[serde(rename = "+power")]
    pub ability: AbilityProperties,
    /// What it costs.
    pub mp: BoundedInt<1, 999>,
    /// The level that teaches it, besides any row of `levels` that does.
    pub level: Option<LevelNumber>,
}

/// Something that the hero carries.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Item {
    #[serde(rename = "+power")]
    pub ability: AbilityProperties,
    /// What it costs in a shop.
    pub price: Option<ExpOrGold>,
    /// What scripts and strategies call it, if not by its id.
    pub command: Option<BoundedString<64>>,
    /// The defense that it adds while worn.
    #[serde(default)]
    pub bonus: StatValue,
    /// How many the hero can carry.
    #[serde(default = "BoundedInt::<1, 99>::from_const::<6>")]
    pub most: BoundedInt<1, 99>,
    /// Whether a hero who dies wearing it returns with 1 HP.
    #[serde(default)]
    pub cursed: bool,
}

/// What an enemy's move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MoveEffect {
    Heal,
    Damage,
    Sleep,
    Silence,
    /// Ends the battle.
    Flee,
}

/// An enemy's spell, breath or blow.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Move {
    /// What it is called.
    pub name: DisplayName,
    /// What it does.
    pub effect: MoveEffect,
    /// The HP healed or taken.
    pub amount: Option<BoundedRange<9999>>,
    /// In place of `amount`: the damage, in percent of the enemy's normal attack.
    pub power: Option<BoundedInt<1, 1000>>,
    /// The element of its damage.
    pub element: Option<Id<Element>>,
    /// Breath is no spell, so silence does not stop it.
    #[serde(default)]
    pub breath: bool,
    /// Whether it is neither a spell nor breath, so that neither silence nor armor's resistances affect it.
    #[serde(default)]
    pub physical: bool,
    /// For `flee`: the share of the hero's gold that it takes, in percent.
    #[serde(default)]
    pub steals: BoundedInt<0, 100>,
    /// What the log says when it is made. It may use `{Actor}` and `{name}`.
    pub line: Option<DisplayText>,
}

impl Move {
    /// Whether silence stops it.
    pub fn is_spell(&self) -> bool {
        !self.breath && !self.physical && self.effect != MoveEffect::Flee
    }
}
