//! Advice for a duel: a summary of a whole strategy, and the value of each command at one prompt.

mod prompt;
mod usage;

pub use prompt::{Advice, compute_advice, estimate_advice};
pub use usage::{CommandUsage, HpThreshold, summarize_usage};
