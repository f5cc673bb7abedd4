//! The solver's error type.

use super::limits::{MAX_COMMANDS, MAX_MEMORY_BYTES, MAX_NODES, MAX_STATES, MAX_SWEEPS};
use super::resources::Resources;

/// Why a duel has no exact solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverError {
    #[error(
        "this duel has too many states to solve exactly (the limit is {} million, and {} MiB at once); use `sim` with a scripted strategy",
        MAX_STATES / 1_000_000,
        MAX_MEMORY_BYTES >> 20
    )]
    TooLarge,
    #[error("a strategy can use at most {} kinds of item, and {} commands", Resources::MAX_ITEM_KINDS, MAX_COMMANDS)]
    TooManyCommands,
    #[error(
        "this enemy has more than {} combinations of stance, sleep and silence; use fewer stances or a lower `after_turns`",
        MAX_NODES
    )]
    TooManyNodes,
    #[error(
        "the exact odds do not converge in {} iterations because the enemy keeps healing; use `sim` with a scripted strategy",
        MAX_SWEEPS
    )]
    NotConverged,
    #[error("the solver was cancelled")]
    Cancelled,
}
