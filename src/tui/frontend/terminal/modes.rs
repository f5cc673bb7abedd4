//! Switches the terminal to the game's modes, and back.

use std::io;

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};

use super::platform;
use crate::tui::input::mouse;

/// Sets every mode unconditionally, because a shell resets them while the process is stopped.
pub fn enter_raw_mode() -> io::Result<()> {
    // crossterm does nothing if its own state says that raw mode is already enabled.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    // crossterm reads no paste events on Windows.
    if cfg!(unix) {
        execute!(io::stdout(), EnableBracketedPaste)?;
    }
    mouse::set_capture(true)
}

/// A terminal that has closed cannot be restored, so errors are ignored.
pub fn restore_terminal() {
    mouse::set_capture(false).ok();
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), EndSynchronizedUpdate, style::ResetColor, LeaveAlternateScreen, cursor::Show).ok();
    // From the background this would stop the process, and undo the shell's own modes.
    if platform::is_in_foreground() {
        terminal::disable_raw_mode().ok();
    }
}
