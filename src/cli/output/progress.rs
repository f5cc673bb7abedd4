//! Progress indicators on standard error, which are drawn only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

use crate::tui::environment;

pub fn create_progress_bar(total_count: u64) -> ProgressBar {
    let mut style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    if environment::has_legacy_encoding() {
        style = style.progress_chars("#.");
    }
    ProgressBar::new(total_count).with_style(style)
}

pub fn create_spinner(message: &'static str) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_message(message);
    if environment::has_legacy_encoding() {
        spinner.set_style(ProgressStyle::default_spinner().tick_chars("|/-\\ "));
    }
    spinner
}
