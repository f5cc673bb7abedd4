//! Drawing that is clipped to the screen, so that any size and any offset is safe.

use ratatui::buffer::{Buffer, Cell};
use unicode_segmentation::UnicodeSegmentation;

use super::colors::{BLACK, DARK_GRAY, GRAY, Shades, WHITE, to_terminal_color};
use super::pixels::PixelBuffer;
use super::text_layout::{measure_width, wrap_text};
use crate::content::art::Rgb;
use crate::document::measure_grapheme;
use crate::storage::Settings;
use crate::tui::geometry::Area;
use crate::tui::input::keys::{Key, expand_key_placeholders};
use crate::tui::input::mouse::HitRegions;

/// The minimum size of the screen, which every layout fills.
pub const MIN_WIDTH: i32 = 80;
pub const MIN_HEIGHT: i32 = 24;

const BLANK_CELL: Cell = Cell::new(" ");
const HALF_BLOCK_CELL: Cell = Cell::new("▀");

fn count_columns(symbol: &str) -> i32 {
    measure_grapheme(symbol).max(1) as i32
}

fn colorize_cell(mut cell: Cell, foreground: Rgb, background: Rgb) -> Cell {
    cell.fg = to_terminal_color(foreground);
    cell.bg = to_terminal_color(background);
    cell
}

pub struct Canvas<'b> {
    buffer: &'b mut Buffer,
    /// Provides the key bindings that footers name.
    settings: &'b Settings,
    /// Added to every position, to shake the screen.
    pub offset: (i32, i32),
    /// The color of borders and plain text.
    pub foreground: Rgb,
    /// Whether blinking elements are visible in this frame.
    pub is_blink_on: bool,
    /// How many times the blink has toggled. Idle animations advance with it, so they cause no redraw of their own.
    pub beat_index: usize,
    /// Whether a notice takes the place of the key hints.
    pub is_footer_hidden: bool,
    /// Whether another window covers what is being drawn, and has the focus.
    pub is_covered: bool,
    pub color_depth: Shades,
    /// Where the terminal's cursor goes, for screen readers.
    pub focus_position: Option<(i32, i32)>,
    pub hit_regions: HitRegions,
}

impl<'b> Canvas<'b> {
    pub fn new(buffer: &'b mut Buffer, settings: &'b Settings) -> Self {
        Self {
            buffer,
            settings,
            offset: (0, 0),
            foreground: WHITE,
            is_blink_on: true,
            beat_index: 0,
            is_footer_hidden: false,
            is_covered: false,
            color_depth: Shades::Many,
            focus_position: None,
            hit_regions: HitRegions::default(),
        }
    }

    /// In monochrome, callers omit scenery, because it would obscure the monsters.
    pub fn is_monochrome(&self) -> bool {
        self.color_depth == Shades::Monochrome
    }

    pub fn get_area(&self) -> Area {
        Area::new(0, 0, self.buffer.area.width.into(), self.buffer.area.height.into())
    }

    /// The largest integer factor by which the minimum screen size fits in this canvas, and at least 1.
    pub fn compute_scale(&self) -> i32 {
        let screen_area = self.get_area();
        (screen_area.width / MIN_WIDTH).min(screen_area.height / MIN_HEIGHT).max(1)
    }

    fn apply_offset(&self, x: i32, y: i32) -> (i32, i32) {
        let (offset_x, offset_y) = self.offset;
        (x + offset_x, y + offset_y)
    }

    /// Draws one grapheme, unless any of its columns is off the screen.
    pub fn put_symbol(&mut self, x: i32, y: i32, symbol: &str, foreground: Rgb, background: Rgb) {
        let (x, y) = self.apply_offset(x, y);
        let screen_area = self.get_area();
        let column_count = count_columns(symbol);
        if x < 0 || y < 0 || x + column_count > screen_area.width || y >= screen_area.height {
            return;
        }
        self.erase_wide_character(x as u16, y as u16);
        for column_index in 0..column_count {
            self.buffer[((x + column_index) as u16, y as u16)]
                .set_symbol(if column_index == 0 { symbol } else { " " })
                .set_fg(to_terminal_color(foreground))
                .set_bg(to_terminal_color(background));
        }
    }

    pub fn clear_area(&mut self, area: Area) {
        self.fill_with_symbol(area, " ", WHITE);
    }

    /// `symbol` must be one column wide.
    fn fill_with_symbol(&mut self, area: Area, symbol: &'static str, color: Rgb) {
        let cell = &colorize_cell(Cell::new(symbol), color, BLACK);
        self.set_cells(area, |_| |_| cell.clone());
    }

    /// Sets each cell of `area` to `prepare_row(y)(x)`, in coordinates relative to `area`. This is the hot loop of a
    /// frame, so it clips once per row.
    fn set_cells<CreateCell: Fn(usize) -> Cell>(&mut self, area: Area, prepare_row: impl Fn(i32) -> CreateCell) {
        let (left, top) = self.apply_offset(area.x, area.y);
        let screen_area = self.get_area();
        let x_range = left.max(0)..(left + area.width).min(screen_area.width);
        if x_range.is_empty() {
            return;
        }
        for y in top.max(0)..(top + area.height).min(screen_area.height) {
            self.erase_wide_character(x_range.start as u16, y as u16);
            let create_cell = prepare_row(y - top);
            let start_index = (y * screen_area.width + x_range.start) as usize;
            for (x, cell) in x_range.clone().zip(&mut self.buffer.content[start_index..]) {
                *cell = create_cell((x - left) as usize);
            }
        }
    }

    /// Erases a wide character whose right half is at (`x`, `y`), because a terminal cannot show only its left half.
    fn erase_wide_character(&mut self, x: u16, y: u16) {
        if x > 0 && count_columns(self.buffer[(x - 1, y)].symbol()) > 1 {
            self.buffer[(x - 1, y)].set_symbol(" ");
        }
    }

    /// Draws one left-aligned line, truncated with `…` if it is wider than `area`. Returns the width drawn.
    pub fn draw_text(&mut self, area: Area, text: &str, color: Rgb) -> i32 {
        let is_truncated = measure_width(text) > area.width;
        let mut drawn_width = 0;
        for grapheme in text.graphemes(true) {
            let grapheme_width = measure_width(grapheme);
            if grapheme_width == 0 {
                continue;
            }
            if is_truncated && drawn_width + grapheme_width >= area.width {
                if drawn_width < area.width {
                    self.put_symbol(area.x + drawn_width, area.y, "…", color, BLACK);
                }
                return area.width;
            }
            self.put_symbol(area.x + drawn_width, area.y, grapheme, color, BLACK);
            drawn_width += grapheme_width;
        }
        drawn_width
    }

    /// Returns the width drawn.
    pub fn draw_right_aligned(&mut self, area: Area, text: &str, color: Rgb) -> i32 {
        let padding = (area.width - measure_width(text)).max(0);
        self.draw_text(area.skip_columns(padding), text, color)
    }

    pub fn draw_centered(&mut self, area: Area, text: &str, color: Rgb) {
        let padding = (area.width - measure_width(text)).max(0) / 2;
        self.draw_text(area.skip_columns(padding), text, color);
    }

    /// Draws `text` centered in `area`, in black on `color`.
    pub fn draw_highlighted(&mut self, area: Area, text: &str, color: Rgb) {
        let label = format!(" {text} ");
        let label_area = area.center_subarea(measure_width(&label).min(area.width), 1);
        self.draw_text(label_area, &label, color);
        if self.is_monochrome() {
            return;
        }
        for x in label_area.x..label_area.x + label_area.width {
            let (x, y) = self.apply_offset(x, label_area.y);
            if let Some(cell) = self.buffer.cell_mut((x as u16, y as u16)) {
                std::mem::swap(&mut cell.fg, &mut cell.bg);
            }
        }
    }

    /// Wraps `text` into `area`, and returns the number of rows drawn.
    pub fn draw_paragraph(&mut self, area: Area, text: &str, color: Rgb) -> i32 {
        let lines = wrap_text(text, area.width);
        let row_count = (lines.len() as i32).min(area.height.max(0));
        for (y, line) in (0..row_count).zip(&lines) {
            self.draw_text(area.get_row(y), line, color);
        }
        row_count
    }

    /// Draws an empty window, and returns the area inside its border.
    pub fn draw_window(&mut self, area: Area, title: &str) -> Area {
        self.clear_area(area);
        let right = area.width - 1;
        let bottom = area.height - 1;
        let color = self.foreground;
        for (x, y) in [(0, 0), (right, bottom)] {
            self.fill_with_symbol(area.get_subarea(1, y, right - 1, 1), "─", color);
            self.fill_with_symbol(area.get_subarea(x, 1, 1, bottom - 1), "│", color);
        }
        for (x, y, symbol) in [(0, 0, "╭"), (right, 0, "╮"), (0, bottom, "╰"), (right, bottom, "╯")] {
            self.put_symbol(area.x + x, area.y + y, symbol, color, BLACK);
        }
        if !title.is_empty() {
            self.draw_centered(area.inset(1, 0), &format!(" {title} "), color);
        }
        area.inset(1, 1)
    }

    /// Draws `hint`, with its key placeholders expanded, at the right of the bottom border of `window`.
    pub fn draw_footer(&mut self, window: Area, hint: &str) {
        if self.is_footer_hidden {
            return;
        }
        let label = format!(" {} ", expand_key_placeholders(hint, self.settings));
        self.draw_right_aligned(window.inset(2, 0).get_row(window.height - 1), &label, GRAY);
    }

    /// Draws a gauge that is empty only if `value` is 0, and full only if it is `max_value`.
    pub fn draw_gauge(&mut self, area: Area, value: i64, max_value: i64, color: Rgb) {
        let filled_width =
            if value <= 0 { 0 } else { (value * i64::from(area.width) / max_value.max(1)).max(1) as i32 };
        for x in 0..area.width {
            let is_filled = x < filled_width;
            let symbol = if !is_filled && self.is_monochrome() { "·" } else { "━" };
            self.put_symbol(area.x + x, area.y, symbol, if is_filled { color } else { DARK_GRAY }, BLACK);
        }
    }

    /// Draws a menu's arrow, which blinks if `is_active` and the menu is not covered. A dot marks the row in between.
    pub fn draw_focus_arrow(&mut self, x: i32, y: i32, symbol: &str, is_active: bool) {
        let has_focus = is_active && !self.is_covered;
        if has_focus {
            self.focus_position = Some(self.apply_offset(x, y));
        }
        if self.is_blink_on || !has_focus {
            self.put_symbol(x, y, symbol, if has_focus { self.foreground } else { GRAY }, BLACK);
        } else if symbol == "▶" {
            self.put_symbol(x, y, "·", self.foreground, BLACK);
        }
    }

    /// Makes a click in `area` send `keys`.
    pub fn add_click_region(&mut self, area: Area, keys: Vec<Key>) {
        if !self.is_covered {
            let (x, y) = self.apply_offset(area.x, area.y);
            self.hit_regions.add_region(Area { x, y, ..area }, keys);
        }
    }

    /// Fills `area` with `pixels`, each of which is `scale` columns wide and `scale` half rows high.
    pub fn draw_pixels(&mut self, area: Area, pixels: &PixelBuffer, scale: i32) {
        self.set_cells(area, |y| {
            let pixel_rows = [0, 1].map(|half_index| pixels.get_row((2 * y + half_index) / scale));
            move |x| {
                let pixel_x = x / scale as usize;
                let [top_color, bottom_color] = pixel_rows.map(|row| row.get(pixel_x).copied().unwrap_or(BLACK));
                if top_color == bottom_color {
                    colorize_cell(BLANK_CELL, WHITE, bottom_color)
                } else {
                    colorize_cell(HALF_BLOCK_CELL, top_color, bottom_color)
                }
            }
        });
    }
}
