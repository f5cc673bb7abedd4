//! The two rule sets: their formulas, and what each command does.

pub mod dq1;
mod info;
pub mod party;
mod reward;

pub use info::{ActionCategory, ActionDescription, ActionInfo, BattleInfo, BattlerInfo, MenuCommand, TargetOptions};
pub use reward::ExpAndGold;
