//! The events that the actions of a journey report.

use crate::content::world::{ShopItem, Spot};
use crate::document::Id;

/// A result of an action, for the front end to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JourneyEvent {
    Blocked,
    Locked(Id<Spot>),
    /// See [`Journey::build_setup`](crate::campaign::journey::Journey::build_setup) for the battle.
    EncounterStarted,
    TerrainDamage(i64),
    RepelExpired,
    /// The hero has entered this spot for the first time.
    SpotReached(Id<Spot>),
    GoldFound(i64),
    ItemFound(Id<ShopItem>),
    /// The item was no upgrade, or the inventory was full, so it was converted to this amount of gold.
    ItemTraded(Id<ShopItem>, i64),
    FullyRestored,
    PassageEntered,
    TownEntered(Id<Spot>),
    Died {
        gold_lost: i64,
    },
}
