//! One hero against one enemy, by the rules of the first Dragon Quest on the NES, exact to the byte.

mod delta;
mod duel;
pub mod formulas;
mod hero;
mod info;
mod matchup;
mod pattern;
mod tactics;

pub use delta::{ActionDelta, HeroStance, HpPair, NextTurn, StatusFlags};
pub use duel::{Duel, ENEMY_ID, HERO_ID};
pub use hero::{Hero, HeroName, get_level_for_exp};
pub use info::MAX_DUEL_TURNS;
pub use matchup::Matchup;
