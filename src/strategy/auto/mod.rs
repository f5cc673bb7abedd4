//! Auto: chooses a party's commands by scoring the expected result of each.
//!
//! It looks one round ahead, and has no knowledge of any particular pack. One point of score equals about one HP of
//! damage to an enemy.

mod command_score;
mod evaluator;
mod formation;
mod rewards;
mod selection;
mod state_score;

pub use rewards::choose_reward;
pub use selection::choose;
