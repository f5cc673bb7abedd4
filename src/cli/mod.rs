//! The command line. Results go to standard output, and messages to standard error.

mod args;
mod commands;
mod error;
mod output;
mod run;

pub use run::main;
