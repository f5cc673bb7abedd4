//! `drawsnear replay`

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use crate::cli::args::DisplayArgs;
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{format_outcome_label, print_json, print_line};
use crate::content::Content;
use crate::document::SourceFile;
use crate::lab::report::get_outcome_key;
use crate::narration::{DebugLayer, Narrator, build_debug_view};
use crate::storage::{Divergence, Replay};
use crate::tui::{self, App};

#[derive(clap::Args)]
pub struct ReplayArgs {
    #[arg(id = "file", value_name = "FILE")]
    replay_path: PathBuf,
    /// Check that it still plays the same, with no screen
    #[arg(long = "verify", id = "verify")]
    is_verify_only: bool,
    /// Verify, and print the result and the log as JSON; with --debug, the engine's state at the end too
    #[arg(long = "json", id = "json")]
    is_json: bool,
    #[command(flatten)]
    display: DisplayArgs,
}

#[derive(Serialize)]
struct ReplayReport<'a> {
    #[serde(rename = "matches")]
    is_match: bool,
    #[serde(rename = "parts")]
    divergence: Option<&'a Divergence>,
    outcome: &'static str,
    #[serde(rename = "commands")]
    command_count: usize,
    log: Vec<String>,
    #[serde(rename = "debug", skip_serializing_if = "Option::is_none")]
    debug_view: Option<Value>,
}

pub fn run_command(content: Content, args: ReplayArgs) -> CliResult {
    let content = Arc::new(content);
    let replay = Replay::open(&SourceFile::open(&args.replay_path)?, &content)?;
    let (session, divergence) = replay.play(&content);
    let command_count = session.commands().len();
    if args.is_json {
        let narrator = Narrator { content: &content, bout: &session.battle };
        print_json(&ReplayReport {
            is_match: divergence.is_none(),
            divergence: divergence.as_ref(),
            outcome: get_outcome_key(session.get_result()),
            command_count,
            log: narrator.log(),
            debug_view: args.display.is_debug.then(|| build_debug_view(narrator, &DebugLayer::ALL)),
        })?;
    } else if !args.is_verify_only {
        let mut app = App::new(Arc::clone(&content), args.display.build_options()?);
        app.play_replay(&replay);
        tui::run_app(&mut app)?;
    } else if divergence.is_none() {
        let round_count = session.battle.field.round_number();
        let outcome = format_outcome_label(session.get_result());
        print_line(format!("The replay matches: {command_count} commands, {round_count} rounds, {outcome}."))?;
    }
    match divergence {
        Some(divergence) => Err(CliError::new(divergence)),
        None => Ok(()),
    }
}
