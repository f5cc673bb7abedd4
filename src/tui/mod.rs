//! The game on a terminal. [`App`] is a state machine fed with keys and elapsed time, so tests need no real clock.

mod app;
mod frontend;
mod geometry;
mod input;
mod options;
mod render;
mod screens;
mod views;
mod widgets;

pub use app::App;
pub use frontend::{environment, run_app};
pub use input::keys::Key;
pub use options::Options;
pub use render::ascii::transliterate as transliterate_to_ascii;
pub use render::colors::Shades;
pub use render::text_layout::WORD_SEPARATOR;
pub use screens::battle::compute_playback_duration;
pub use screens::preview;

pub use crate::storage::Speed;
