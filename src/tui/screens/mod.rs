//! The screens. `battle` and `map` are parts that `run`, `journey` and `replay` combine.

pub mod battle;
mod battle_keys;
mod handler;
pub mod journey;
pub mod map;
pub mod preview;
pub mod replay;
pub mod run;
mod run_review;
mod screen;
pub mod title;

pub use handler::{RunSeeds, ScreenContext, Transition};
pub use screen::Screen;
