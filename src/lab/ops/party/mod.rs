//! The `party` formulas as ops. Each sets up a battle of two battlers, and executes one step of the rules in it.

mod context;
mod formulas;
mod inline_content;
mod state_steps;

pub use formulas::OPS;
