//! One module for each subcommand, with its arguments and its `run_command`. No command imports another.

pub mod autoplay;
pub mod balance;
pub mod batch;
pub mod battle;
pub mod check;
pub mod completions;
pub mod formula;
pub mod grind;
pub mod man;
pub mod new;
pub mod odds;
pub mod preview;
pub mod replay;
pub mod schema;
pub mod sim;
pub mod test;
pub mod title;
