//! `drawsnear formula`

mod chart;
mod command;
mod distribution;
mod parser;

pub use command::{FormulaArgs, run_command};
