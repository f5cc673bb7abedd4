//! Formats the time that a journey has been played.

use std::time::Duration;

/// Hours and minutes, such as `1:05`.
pub fn format_play_time(play_time: Duration) -> String {
    let minute_count = play_time.as_secs() / 60;
    format!("{}:{:02}", minute_count / 60, minute_count % 60)
}
