//! The difficulty of each fight in a pack, by level.

mod estimator;
mod fight_case;
mod report;
mod target;

pub use estimator::EstimatorOptions;
pub use report::{BalanceReport, DifficultyRating, FightAnalysis, SetLabel};
pub use target::BalanceTarget;
