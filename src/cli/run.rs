//! Parses the command line, dispatches to a command and sets the exit status.

use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::args::{PackArgs, PlayArgs};
use super::commands::{
    autoplay, balance, batch, battle, check, completions, formula, grind, man, new, odds, preview, replay, schema, sim,
    test, title,
};
use super::error::{CliError, CliResult};
use super::output::print_stderr;

const EXAMPLES: &str = "Examples:
  drawsnear                                  the title screen
  drawsnear battle wolf --level 8            straight into a fight
  drawsnear new cellar                       write an enemy set of your own
  drawsnear battle --pack cellar             and play it
  drawsnear --plain                          lines of text, for a screen reader
  drawsnear odds dragonlord-2 --level 18     the exact chance of winning, and how
  drawsnear sim wolf golem --level 5..12     a sweep of simulated battles";

/// The arguments that may precede a subcommand.
const GLOBAL_ARG_IDS: [&str; 2] = ["pack", "lang"];

/// A turn-based battle game for the terminal, with a lab for exact odds
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    packs: PackArgs,
    #[command(flatten)]
    play_args: PlayArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a fight, or an enemy set
    Battle(battle::BattleArgs),
    /// One formula for given rolls, or its whole distribution; with no name, the list
    #[command(disable_help_flag = true)]
    Formula(formula::FormulaArgs),
    /// Run scenarios written in TOML
    Test(test::TestArgs),
    /// Answer JSON Lines requests, one line each
    Batch(batch::BatchArgs),
    /// Simulate many battles, or runs through a set
    Sim(sim::SimArgs),
    /// The exact odds of a duel, and how to play it
    Odds(odds::OddsArgs),
    /// Rank the zones by experience and gold a minute
    Grind(grind::GrindArgs),
    /// Play the whole journey with no screen, and report its pace
    Autoplay(autoplay::AutoplayArgs),
    /// Watch or verify a recorded battle
    Replay(replay::ReplayArgs),
    /// Print a shell's completions
    Completions(completions::CompletionsArgs),
    /// Print the man page, or write one for each command
    Man(man::ManArgs),
    /// Report every mistake in a pack
    Check(check::CheckArgs),
    /// Print JSON Schema, so that an editor completes and checks your files
    Schema(schema::SchemaArgs),
    /// Write a small pack that plays as it is, or a copy of a built-in one
    New(new::NewArgs),
    /// Show a pack's monsters, fights, maps and pictures, and again each time a file is saved
    Preview(preview::PreviewArgs),
    /// The chance of winning each fight by level, and what is trivial, hopeless or a spike
    Balance(balance::BalanceArgs),
}

fn dispatch_command(Cli { command, packs, play_args }: Cli) -> CliResult {
    let Some(command) = command else { return title::run_command(packs.load_content()?, &play_args) };
    match command {
        Command::Battle(args) => battle::run_command(&packs, args),
        Command::Formula(args) => formula::run_command(packs, args),
        Command::Test(args) => test::run_command(&packs.load_content()?, args),
        Command::Batch(args) => batch::run_command(&packs.load_content()?, args),
        Command::Sim(args) => sim::run_command(&packs.load_content()?, args),
        Command::Odds(args) => odds::run_command(&packs.load_content()?, args),
        Command::Grind(args) => grind::run_command(&packs.load_content()?, args),
        Command::Autoplay(args) => autoplay::run_command(&packs.load_content()?, args),
        Command::Replay(args) => replay::run_command(packs.load_content()?, args),
        Command::Completions(args) => completions::run_command(Cli::command(), args),
        Command::Man(args) => man::run_command(Cli::command(), args),
        Command::Check(args) => check::run_command(packs.paths, args),
        Command::Schema(args) => schema::run_command(args),
        Command::New(args) => new::run_command(args),
        Command::Preview(args) => preview::run_command(packs, args),
        Command::Balance(args) => balance::run_command(packs, args),
    }
}

/// The id of a title-screen argument that precedes a subcommand, which would ignore it.
fn find_misplaced_arg(matches: &ArgMatches) -> Option<&str> {
    matches.subcommand()?;
    let mut arg_ids = matches.ids().map(clap::Id::as_str);
    arg_ids.find(|id| !GLOBAL_ARG_IDS.contains(id) && matches.value_source(id) == Some(ValueSource::CommandLine))
}

/// Exits the process on a usage error, `--help` or `--version`.
fn parse_args() -> Cli {
    let mut parser = Cli::command();
    let matches = parser.get_matches_mut();
    if let Some(arg_id) = find_misplaced_arg(&matches) {
        parser.error(ErrorKind::ArgumentConflict, format!("--{arg_id} goes after the command's name")).exit();
    }
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Runs the program. The exit status is 0 on success, 1 for invalid input or a failed check, and 2 for a usage error.
pub fn main() -> ExitCode {
    // With a handler, a write that exceeds `ulimit -f` returns an error instead of killing the process.
    #[cfg(unix)]
    signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    )
    .ok();
    match dispatch_command(parse_args()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(CliError::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(CliError::Usage(error)) => error.exit(),
        Err(CliError::AlreadyReported) => ExitCode::FAILURE,
        Err(error) => {
            print_stderr(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
