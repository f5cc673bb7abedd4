//! Techniques and elements: the hero's answers to a pattern.

use schemars::JsonSchema;
use serde::Deserialize;

use super::values::LevelNumber;
use crate::content::model::art::Rgb;
use crate::document::{BoundedInt, DisplayName, DisplayText, Id};

/// A way to use the weapon against an enemy that has a pattern. It is never dodged, and silence does not stop it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Technique {
    /// What it is called.
    pub name: DisplayName,
    /// The menu's description.
    pub about: DisplayText,
    /// The level that teaches it.
    #[serde(default)]
    pub level: LevelNumber,
    /// What it costs.
    #[serde(default)]
    pub mp: BoundedInt<0, 999>,
    /// Its damage, in percent of a normal attack's.
    #[serde(default = "BoundedInt::<0, 1000>::from_const::<100>")]
    pub power: BoundedInt<0, 1000>,
    /// What else it does.
    pub effect: Option<StrikeEffect>,
    /// Its element, in place of the weapon's.
    pub element: Option<Id<Element>>,
    /// What the log says when it is used. It may use `{Actor}` and `{name}`.
    pub line: Option<DisplayText>,
}

/// What a technique or a weapon does besides damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StrikeEffect {
    /// Triggers the `interrupt` transitions of a stance.
    Interrupt,
    /// Ignores `shielded`.
    Pierce,
    /// Ignores `airborne`.
    Reach,
    /// Triples the damage of the hero's next strike, unless the hero is hurt first.
    Focus,
    /// Doubles the damage of the enemy's next move.
    Reckless,
}

/// A kind of damage that an enemy can be weak to, or resist.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Element {
    /// What it is called.
    pub name: DisplayName,
    /// The colour of its animation.
    pub colour: Rgb,
    /// The shape of its animation, and the id of its sound.
    #[serde(default)]
    pub animation: ElementAnimation,
}

/// How an element's damage is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ElementAnimation {
    #[default]
    Burst,
    Flames,
    Shards,
    Bolt,
}
