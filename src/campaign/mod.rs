//! State that persists between battles: the heroes, and their progress through an enemy set or the journey.

mod duels;
mod gauntlet;
pub mod journey;
mod run;
mod transition;

pub(crate) use duels::RetryCheckpoint;
pub use duels::{Duels, PlayedBattle};
pub use gauntlet::Gauntlet;
pub use run::{Run, SetId};
pub use transition::{FleeFlags, RunTransition};

pub use crate::session::Bout;
