//! The game without a screen: formulas, scenarios, simulation and reports.

pub mod autoplay;
pub mod balance;
pub mod batch;
pub mod check;
pub mod grind;
pub mod ops;
pub mod pack_index;
pub mod report;
pub mod scenario;
pub mod spec;
