//! Automatic players.

pub mod auto;
mod auto_player;
pub mod duel;
pub mod party;

pub use auto_player::AutoPlayer;

#[doc(inline)]
pub use crate::solver::Odds;
#[doc(inline)]
pub use crate::solver::SolverError;
