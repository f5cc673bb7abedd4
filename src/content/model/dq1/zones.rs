//! Encounter zones, terrain, and the timings that `grind` assumes.

use schemars::JsonSchema;
use serde::Deserialize;

use super::enemies::Enemy;
use super::values::{ExpOrGold, StatValue};
use crate::document::{BoundedInt, Id};

/// A hunting ground, which `grind` ranks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Zone {
    /// Exactly five, each as likely as the others.
    pub enemies: [Id<Enemy>; 5],
    /// Whether a second draw thins out its encounters.
    #[serde(default)]
    pub sparse: bool,
    /// The ground that `grind` walks on.
    pub terrain: Id<Terrain>,
    /// How far off the nearest inn is.
    pub steps_to_inn: BoundedInt<0, 9999>,
    /// What that inn costs.
    pub inn_price: ExpOrGold,
}

/// What it is like to walk on some ground.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Terrain {
    /// One step in this many meets a monster.
    pub one_in: BoundedInt<1, 256>,
    /// The same on a tile whose x + y is even, if it differs.
    pub even_one_in: Option<BoundedInt<1, 256>>,
    /// The odds of a sparse zone's second draw.
    #[serde(default = "BoundedInt::<1, 256>::from_const::<2>")]
    pub sparse_one_in: BoundedInt<1, 256>,
    /// The HP that a step costs.
    #[serde(default)]
    pub damage: StatValue,
}

/// How long things take a player, in milliseconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct GrindConfig {
    /// A step.
    pub step_ms: BoundedInt<1, 600_000>,
    /// Each fight, apart from its commands.
    pub battle_ms: BoundedInt<0, 600_000>,
    /// Each command of a fight.
    pub turn_ms: BoundedInt<0, 600_000>,
    /// A spell between fights.
    pub heal_ms: BoundedInt<0, 600_000>,
    /// A stay at the inn.
    pub inn_ms: BoundedInt<0, 600_000>,
    /// A death.
    pub death_ms: BoundedInt<0, 6_000_000>,
    /// Between fights the hero heals, or else walks to the inn, at this percentage of HP or less.
    pub heal_at_percent: BoundedInt<0, 99>,
}
