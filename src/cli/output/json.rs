//! JSON, which is UTF-8 in every locale.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::error::CliResult;

/// Prints `report` on one line.
pub fn print_json(report: &(impl Serialize + ?Sized)) -> CliResult {
    let json = serde_json::to_string(report).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{json}")?)
}

/// Prints `report` with indentation.
pub fn print_pretty_json(report: &impl Serialize) -> CliResult {
    let json = serde_json::to_string_pretty(report).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{json}")?)
}
