//! Converts frames to text, and locates text and menu rows in them.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::Color;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const SCREEN_WIDTH: u16 = 80;
pub const SCREEN_HEIGHT: u16 = 24;
/// The number of rows that `select` visits before it fails.
pub const MAX_MENU_ROWS: usize = 100;
/// The number of columns from a menu's focus arrow to its label.
const LABEL_OFFSET: usize = 2;

/// The start of the first occurrence of `text`. Each preceding character in its row must be one column wide.
pub fn find_text_position(screen: &str, text: &str) -> Option<Position> {
    screen.lines().enumerate().find_map(|(y, row)| {
        let x = row[..row.find(text)?].chars().count();
        Some(Position::new(x as u16, y as u16))
    })
}

/// The label of the menu row whose focus arrow is at `arrow_position`, without its right-aligned annotation.
pub fn read_menu_label(screen: &str, arrow_position: Position) -> String {
    let row = screen.lines().nth(arrow_position.y.into()).unwrap_or_default();
    let mut characters = row.chars();
    let mut column = 0;
    while column < usize::from(arrow_position.x) + LABEL_OFFSET
        && let Some(character) = characters.next()
    {
        column += character.width().unwrap_or(0);
    }
    let text_before_border = characters.as_str().split(['│', '|']).next().unwrap();
    text_before_border.split("  ").next().unwrap().trim_end().to_owned()
}

/// Whether `label` starts with the whole words of `prefix`: `Slot 1` matches `Slot 1: Empty`, but `Heal` does not
/// match `Healmore`.
pub fn has_word_prefix(label: &str, prefix: &str) -> bool {
    label.strip_prefix(prefix).is_some_and(|suffix| !suffix.starts_with(char::is_alphanumeric))
}

/// The cells that a terminal displays, in reading order. A wide symbol hides the next cell.
pub fn list_visible_cells(buffer: &Buffer) -> Vec<(Position, &Cell)> {
    let mut cells = Vec::new();
    for y in 0..buffer.area.height {
        let mut x = 0;
        while x < buffer.area.width {
            let cell = &buffer[(x, y)];
            cells.push((Position::new(x, y), cell));
            x += cell.symbol().width().max(1) as u16;
        }
    }
    cells
}

fn format_cells(buffer: &Buffer, get_symbol: impl Fn(&Cell) -> &str) -> String {
    let mut text = String::new();
    for (position, cell) in list_visible_cells(buffer) {
        if position.x == 0 && position.y > 0 {
            text.push('\n');
        }
        text.push_str(get_symbol(cell));
    }
    text
}

pub fn format_buffer(buffer: &Buffer) -> String {
    format_cells(buffer, Cell::symbol)
}

/// Like `format_buffer`, but with pixel cells as shade characters and without trailing spaces.
pub fn format_snapshot(buffer: &Buffer) -> String {
    let text = format_cells(buffer, get_snapshot_symbol);
    Vec::from_iter(text.lines().map(str::trim_end)).join("\n")
}

/// A pixel cell is either a space in its background color, or an upper half block in both of its colors.
fn get_snapshot_symbol(cell: &Cell) -> &str {
    let luma = match cell.symbol() {
        " " => compute_luma(cell.bg),
        "▀" => compute_luma(cell.fg).midpoint(compute_luma(cell.bg)),
        symbol => return symbol,
    };
    match luma {
        0..40 => " ",
        40..100 => "░",
        100..170 => "▒",
        _ => "▓",
    }
}

/// The Rec. 601 luma, from 0 to 255.
fn compute_luma(color: Color) -> u32 {
    match color {
        Color::Rgb(red, green, blue) => (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000,
        _ => 0,
    }
}
