//! The arguments of the commands that open the game's screen.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rand::TryRng;
use rand::rngs::SysRng;

use crate::cli::error::{CliError, CliResult};
use crate::storage::{Settings, StoragePaths};
use crate::tui::{Options, Speed, environment};

/// The arguments for both playing and watching a replay.
#[derive(clap::Args, Default)]
#[group(skip)]
pub struct DisplayArgs {
    /// How fast the log streams; `t` changes it in the game
    #[arg(long, value_enum)]
    speed: Option<Speed>,
    /// No shake and no flashes
    #[arg(long = "calm", id = "calm")]
    is_motion_reduced: bool,
    /// Lines of text and numbered choices, for screen readers and pipes
    #[arg(long = "plain", id = "plain", conflicts_with_all = ["speed", "debug"])]
    is_plain: bool,
    /// Write nothing but ASCII, for a terminal or a font that lacks the rest
    #[arg(long = "ascii", id = "ascii")]
    is_ascii_only: bool,
    /// Show the engine's state; keys 1 to 5 switch its layers
    #[arg(long = "debug", id = "debug")]
    pub is_debug: bool,
}

impl DisplayArgs {
    /// Combines the arguments with the environment and the player's settings file.
    pub fn build_options(&self) -> CliResult<Options> {
        let storage_paths = StoragePaths::from_platform_defaults();
        let settings = match &storage_paths {
            Some(paths) => Settings::open(&paths.settings_file)?,
            None => Settings::default(),
        };
        let is_plain = self.is_plain || environment::is_terminal_dumb();
        Ok(Options {
            speed: if is_plain { Speed::Instant } else { self.speed.unwrap_or(settings.speed) },
            is_motion_reduced: self.is_motion_reduced,
            is_plain,
            is_ascii_only: self.is_ascii_only || environment::has_legacy_encoding(),
            is_debug: self.is_debug,
            settings,
            storage_paths,
            should_save_after_every_key: cfg!(windows),
            ..Options::default()
        })
    }
}

/// The player's key bindings and colors, with sound and saving disabled.
pub fn build_read_only_options(is_ascii_only: bool) -> CliResult<Options> {
    let mut options = DisplayArgs { is_ascii_only, ..DisplayArgs::default() }.build_options()?;
    options.storage_paths = None;
    options.settings.is_sound_enabled = false;
    Ok(options)
}

/// The arguments for playing.
#[derive(clap::Args)]
#[group(skip)]
pub struct PlayArgs {
    /// The same seed and commands give the same battles [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    display: DisplayArgs,
    /// Save a replay of every battle in this directory
    #[arg(long = "record", id = "record", value_name = "DIR")]
    record_directory: Option<PathBuf>,
}

impl PlayArgs {
    pub fn build_options(&self) -> CliResult<Options> {
        let seed = match self.seed {
            Some(seed) => seed,
            None => SysRng.try_next_u64().map_err(CliError::new)?,
        };
        Ok(Options {
            seed,
            is_scripted: self.seed.is_some() && !io::stdin().is_terminal(),
            record_directory: self.record_directory.clone(),
            ..self.display.build_options()?
        })
    }
}
