//! `drawsnear balance`

mod command;
mod records;
mod targets;
mod text;
mod thresholds;

pub use command::{BalanceArgs, run_command};
