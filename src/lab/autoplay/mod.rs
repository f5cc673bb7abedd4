//! Plays the whole journey using only a player's actions: walking, buying, resting and fighting.

mod combat;
mod navigation;
mod planner;
mod player;
mod report;
mod runner;
mod town;

pub use report::{AutoplayReport, GoalSnapshot};
pub use runner::{play_journey, play_with_action_limit};
