//! The battle screen, for both rule sets. It plays events as a timeline of cues, on its own copy of the roster.

mod advisor;
mod animation;
mod board;
mod command_input;
mod command_menus;
mod common_windows;
mod cue;
mod debug_overlay;
mod draw;
mod duel_layout;
mod effects;
mod event_cues;
mod inspect;
mod layout;
mod level_up;
mod party_layout;
mod party_status;
mod party_summary;
mod playback_duration;
mod prompt;
mod scene;
mod screen;
mod timeline;
mod update;

pub use cue::Cue;
pub use level_up::{build_hero_level_up_cues, build_level_up_cues};
pub use party_summary::format_party_summary;
pub use playback_duration::compute_playback_duration;
pub use screen::BattleScreen;
