//! The entries of the `party` rule set.

mod actions;
mod battlers;
mod fights;
mod states;
mod strategies;

pub use actions::*;
pub use battlers::*;
pub use fights::*;
pub use states::*;
pub use strategies::*;
