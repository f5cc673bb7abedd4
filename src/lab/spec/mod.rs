//! Reads a duel's hero, enemy and strategy from a request, a scenario or the command line.

mod diagnostics;
mod enemy;
mod hero;
mod nullable;
mod strategy;

pub use diagnostics::{Diagnostics, create_diagnostics, prefix_error_paths};
pub use enemy::{list_later_forms, patch_enemy, read_enemy};
pub use hero::{find_item, read_hero};
pub use strategy::read_strategy;
