//! Runs the binary.

use std::process::Command;

pub fn create_command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_drawsnear"))
}
