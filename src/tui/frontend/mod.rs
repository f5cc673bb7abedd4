//! The two ways to run an `App`: on a terminal, or as plain lines of text.

mod cell_encoder;
pub mod environment;
mod frame_writer;
mod plain;
mod run;
mod terminal;

pub use run::run_app;
