//! The bounded integers of the `dq1` kinds.

use crate::document::BoundedInt;

/// Strength, agility, HP, MP and the like.
pub type StatValue = BoundedInt<0, 9999>;
/// Experience and gold.
pub type ExpOrGold = BoundedInt<0, 65535>;
/// A hero's level.
pub type LevelNumber = BoundedInt<1, 99>;
