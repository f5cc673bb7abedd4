//! Selects the front end.

use super::{plain, terminal};
use crate::tui::app::App;

/// Runs `app` until the player quits: on the terminal or, with `Options::is_plain`, on standard input and output.
pub fn run_app(app: &mut App) -> std::io::Result<()> {
    if app.options().is_plain { plain::run_plain_mode(app) } else { terminal::run_terminal_mode(app) }
}
