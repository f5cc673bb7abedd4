//! Mouse input. Drawing records the keys that each region of the screen stands for, and a click sends those keys.

use std::io;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture, MouseButton, MouseEvent, MouseEventKind};
use crossterm::execute;
use crossterm::style::Print;

use super::keys::Key;
use crate::tui::geometry::Area;

/// Enables or disables the terminal's reports of clicks and of the wheel.
pub fn set_capture(is_enabled: bool) -> io::Result<()> {
    // crossterm's command also enables motion reports, each of which would wake the event loop. It is used only for
    // the Windows console, which cannot report clicks alone.
    match (is_enabled, cfg!(windows)) {
        (true, true) => execute!(io::stdout(), EnableMouseCapture),
        (false, true) => execute!(io::stdout(), DisableMouseCapture),
        (true, false) => execute!(io::stdout(), Print("\x1b[?1000h\x1b[?1006h")),
        (false, false) => execute!(io::stdout(), Print("\x1b[?1006l\x1b[?1000l")),
    }
}

/// The game ignores all other events, such as releases and motion.
pub fn is_click_or_scroll(event: MouseEvent) -> bool {
    use MouseEventKind::{Down, ScrollDown, ScrollUp};
    matches!(event.kind, Down(MouseButton::Left | MouseButton::Right) | ScrollUp | ScrollDown)
}

struct ClickRegion {
    area: Area,
    keys: Vec<Key>,
}

/// How one frame responds to the mouse.
#[derive(Default)]
pub struct HitRegions {
    /// Later regions cover earlier ones.
    click_regions: Vec<ClickRegion>,
    pub can_scroll_up: bool,
    pub can_scroll_down: bool,
}

impl HitRegions {
    pub fn add_region(&mut self, area: Area, keys: Vec<Key>) {
        self.click_regions.push(ClickRegion { area, keys });
    }

    pub fn into_keys(self, event: MouseEvent) -> Vec<Key> {
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                let is_hit = |region: &ClickRegion| region.area.contains_point(event.column.into(), event.row.into());
                // `Key::Other` skips text and closes a pager, but never selects a row.
                self.click_regions.into_iter().rfind(is_hit).map_or(vec![Key::Other], |region| region.keys)
            }
            MouseEventKind::Down(MouseButton::Right) => vec![Key::Back],
            MouseEventKind::ScrollUp if self.can_scroll_up => vec![Key::Up],
            MouseEventKind::ScrollDown if self.can_scroll_down => vec![Key::Down],
            _ => Vec::new(),
        }
    }
}
