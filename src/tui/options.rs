//! The settings, and their command-line overrides.

use std::path::PathBuf;

use crate::content::party;
use crate::rules::dq1::HeroName;
use crate::storage::{Settings, Speed, StoragePaths};
use crate::strategy::duel::Strategy;

/// The configuration of an `App`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub settings: Settings,
    /// With `None`, nothing is saved.
    pub storage_paths: Option<StoragePaths>,
    /// The effective text speed. A flag can make it differ from the one in `settings`.
    pub speed: Speed,
    /// Disables shake and flashes, regardless of `settings`.
    pub is_motion_reduced: bool,
    pub is_debug: bool,
    /// Prints lines of text and numbered choices instead of drawing frames.
    pub is_plain: bool,
    /// Restricts the output to ASCII.
    pub is_ascii_only: bool,
    pub seed: u64,
    pub hero_name: Option<HeroName>,
    /// The strategies of auto-battle. `None` selects the default.
    pub duel_strategy: Option<Strategy>,
    pub party_strategy: Option<party::Strategy>,
    /// The directory to which a replay of every battle is written.
    pub record_directory: Option<PathBuf>,
    /// Whether a script is playing with a fixed seed. If so, no prompt depends on what earlier processes saved.
    pub is_scripted: bool,
    /// For a platform that kills the process without a signal when its window is closed.
    pub should_save_after_every_key: bool,
}

impl Options {
    pub(super) fn is_shake_enabled(&self) -> bool {
        self.settings.is_shake_enabled && !self.is_motion_reduced
    }

    pub(super) fn is_flash_enabled(&self) -> bool {
        self.settings.is_flash_enabled && !self.is_motion_reduced
    }
}
