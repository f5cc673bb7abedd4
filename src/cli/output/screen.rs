//! The interactive game.

use crate::cli::error::{CliError, CliResult};
use crate::tui::{self, App};

/// Runs `app` until it quits. If its final save fails, the screen is already closed, so the error is returned.
pub fn run_game(mut app: App) -> CliResult {
    tui::run_app(&mut app)?;
    match app.save_error() {
        Some(error) => Err(CliError::new(error)),
        None => Ok(()),
    }
}
