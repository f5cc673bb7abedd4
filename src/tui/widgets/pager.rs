//! A scrollable text window over the screen, for the help, the log history and the battler details.

use std::iter;

use super::prompt::Prompt;
use crate::content::art::Rgb;
use crate::content::{TextCatalog, TextKey};
use crate::storage::Settings;
use crate::tui::geometry::Area;
use crate::tui::input::keys::{Key, expand_key_placeholders};
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{GOLD, GRAY};
use crate::tui::render::text_layout::wrap_text;
use crate::tui::render::viewport::Viewport;

const PAGER_WIDTH: i32 = 76;
/// The number of lines by which Left and Right scroll.
const PAGE_SCROLL_LINES: i32 = 16;

struct PagerLine {
    text: String,
    /// `None` selects the canvas's foreground.
    color: Option<Rgb>,
}

pub struct Pager {
    title: String,
    /// The unwrapped text, for `--plain`.
    paragraphs: Vec<String>,
    lines: Vec<PagerLine>,
    /// The index of the first visible line. It is never above `max_scroll_offset`.
    scroll_offset: usize,
    /// It is `lines.len()` until the first call to [`Self::resize`], which `--plain` never makes.
    max_scroll_offset: usize,
}

impl Pager {
    /// Opens at the paragraph at `first_paragraph_index`, or as near to it as the window's height allows.
    pub fn new(title: &str, colored_paragraphs: Vec<(String, Option<Rgb>)>, first_paragraph_index: usize) -> Self {
        let mut paragraphs = Vec::new();
        let mut lines = Vec::new();
        let mut scroll_offset = 0;
        for (index, (paragraph, color)) in colored_paragraphs.into_iter().enumerate() {
            lines.extend(wrap_text(&paragraph, PAGER_WIDTH - 4).into_iter().map(|text| PagerLine { text, color }));
            paragraphs.push(paragraph);
            if index < first_paragraph_index {
                scroll_offset = lines.len();
            }
        }
        Self { title: title.to_owned(), paragraphs, max_scroll_offset: lines.len(), lines, scroll_offset }
    }

    /// Each of `section_keys` is the key of a section's first line, which is its heading.
    pub fn from_help_sections(text: &TextCatalog, section_keys: &[TextKey], settings: &Settings) -> Self {
        let mut paragraphs = Vec::new();
        for (section_index, &section_key) in section_keys.iter().enumerate() {
            if section_index > 0 {
                paragraphs.push((String::new(), Some(GRAY)));
            }
            for (line_index, line) in text.iter_numbered_lines(section_key).enumerate() {
                paragraphs.push((expand_key_placeholders(line, settings), (line_index == 0).then_some(GOLD)));
            }
        }
        Self::new(text.get(TextKey::HelpTitle), paragraphs, 0)
    }

    /// The height of the window's interior on a screen of `screen_area`.
    fn count_visible_rows(&self, screen_area: Area) -> i32 {
        (self.lines.len() as i32).clamp(1, screen_area.height - 2)
    }

    /// Limits scrolling to what `viewport` needs. It must be called before [`Self::draw`].
    pub fn resize(&mut self, viewport: Viewport) {
        self.max_scroll_offset = self.lines.len().saturating_sub(self.count_visible_rows(viewport.area) as usize);
        self.scroll_offset = self.scroll_offset.min(self.max_scroll_offset);
    }

    /// Returns whether the pager stays open: any key that does not scroll closes it.
    pub fn handle_key(&mut self, key: Key) -> bool {
        let line_delta = match key {
            Key::Up => -1,
            Key::Down => 1,
            Key::Left => -PAGE_SCROLL_LINES,
            Key::ReadLog if self.scroll_offset > 0 => -PAGE_SCROLL_LINES,
            Key::Right => PAGE_SCROLL_LINES,
            _ => return false,
        };
        self.scroll_offset = self.scroll_offset.saturating_add_signed(line_delta as isize).min(self.max_scroll_offset);
        true
    }

    pub fn build_prompt(&self) -> Prompt {
        Prompt::from_lines(iter::once(&self.title).chain(&self.paragraphs).cloned())
    }

    pub fn draw(&self, canvas: &mut Canvas, text: &TextCatalog) {
        let screen_area = canvas.get_area();
        let row_count = self.count_visible_rows(screen_area);
        let window = screen_area.center_subarea(PAGER_WIDTH, row_count + 2);
        let text_area = canvas.draw_window(window, &self.title).inset(1, 0);
        for (y, line) in (0..row_count).zip(&self.lines[self.scroll_offset..]) {
            canvas.draw_text(text_area.get_row(y), &line.text, line.color.unwrap_or(canvas.foreground));
        }

        let can_scroll_up = self.scroll_offset > 0;
        let can_scroll_down = self.scroll_offset < self.max_scroll_offset;
        if can_scroll_up {
            canvas.draw_text(text_area.get_subarea(text_area.width + 1, 0, 1, 1), "↑", GOLD);
        }
        if can_scroll_down {
            canvas.draw_text(text_area.get_subarea(text_area.width + 1, row_count - 1, 1, 1), "↓", GOLD);
        }
        let hint_key = if self.max_scroll_offset > 0 { TextKey::KeysScroll } else { TextKey::KeysClose };
        canvas.draw_footer(window, text.get(hint_key));

        canvas.add_click_region(screen_area, vec![Key::Back]);
        canvas.hit_regions.can_scroll_up = can_scroll_up;
        canvas.hit_regions.can_scroll_down = can_scroll_down;
        canvas.focus_position = Some((text_area.x, text_area.y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::render::colors::Shades;

    fn create_pager(line_count: usize, first_paragraph_index: usize) -> Pager {
        Pager::new("Title", vec![("line".to_owned(), None); line_count], first_paragraph_index)
    }

    fn create_viewport(height: i32) -> Viewport {
        Viewport { area: Area::new(0, 0, 80, height), color_depth: Shades::Many }
    }

    #[test]
    fn resize_clamps_the_scroll_offset() {
        let mut pager = create_pager(50, 45);
        pager.resize(create_viewport(24));
        assert_eq!(pager.scroll_offset, 28);
        pager.resize(create_viewport(60));
        assert_eq!(pager.scroll_offset, 0);
    }

    #[test]
    fn scrolling_stops_at_the_last_line() {
        let mut pager = create_pager(30, 0);
        pager.resize(create_viewport(24));
        assert!(pager.handle_key(Key::Right));
        assert!(pager.handle_key(Key::Up));
        assert_eq!(pager.scroll_offset, 7);
    }

    #[test]
    fn keys_scroll_before_the_first_resize() {
        let mut pager = create_pager(50, 45);
        assert!(pager.handle_key(Key::ReadLog));
        assert_eq!(pager.scroll_offset, 29);
    }
}
