//! `drawsnear` with no subcommand.

use std::sync::Arc;

use crate::cli::args::PlayArgs;
use crate::cli::error::CliResult;
use crate::cli::output::run_game;
use crate::content::Content;
use crate::tui::App;

pub fn run_command(content: Content, args: &PlayArgs) -> CliResult {
    run_game(App::new(Arc::new(content), args.build_options()?))
}
