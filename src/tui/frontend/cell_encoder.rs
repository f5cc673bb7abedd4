//! Encodes a cell with as few escape sequences as possible.

use std::io::{self, Write};
use std::mem;

use crossterm::queue;
use crossterm::style::{self, Attribute, Colors, SetAttribute, SetColors};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use crate::tui::render::color_reducer::ANSI16_COLORS;

/// The SGR codes of black. The other seven ANSI colors follow each.
const FOREGROUND_BASE_CODE: usize = 30;
const BACKGROUND_BASE_CODE: usize = 40;
/// Added to a color's SGR code for its bright variant.
const BRIGHT_CODE_OFFSET: usize = 60;
const MODIFIER_ATTRIBUTES: [(Modifier, Attribute); 3] =
    [(Modifier::DIM, Attribute::Dim), (Modifier::BOLD, Attribute::Bold), (Modifier::REVERSED, Attribute::Reverse)];

/// A symbol and colors that look the same as a cell.
struct CellEncoding<'c> {
    symbol: &'c str,
    foreground: Color,
    background: Color,
}

/// Tracks the terminal's current style, so that only changes are written.
#[derive(Default)]
pub struct CellEncoder {
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

impl CellEncoder {
    pub fn write_cell(&mut self, output: &mut Vec<u8>, cell: &Cell) -> io::Result<()> {
        if cell.modifier != self.modifier {
            self.write_modifier(output, cell.modifier)?;
        }
        let encoding = self.choose_encoding(cell);
        let foreground = update_color(output, &mut self.foreground, encoding.foreground, FOREGROUND_BASE_CODE)?;
        let background = update_color(output, &mut self.background, encoding.background, BACKGROUND_BASE_CODE)?;
        queue!(output, SetColors(Colors { foreground, background }))?;
        output.write_all(encoding.symbol.as_bytes())
    }

    /// This also resets both colors.
    fn write_modifier(&mut self, output: &mut Vec<u8>, modifier: Modifier) -> io::Result<()> {
        *self = Self { modifier, ..Self::default() };
        queue!(output, SetAttribute(Attribute::Reset))?;
        for (flag, attribute) in MODIFIER_ATTRIBUTES {
            if modifier.contains(flag) {
                queue!(output, SetAttribute(attribute))?;
            }
        }
        Ok(())
    }

    /// Reuses the current colors where it can: a space needs no foreground, and a half block can be inverted.
    fn choose_encoding<'c>(&self, cell: &'c Cell) -> CellEncoding<'c> {
        let mut encoding = match cell.symbol() {
            " " if cell.modifier.is_empty() => {
                CellEncoding { symbol: " ", foreground: self.foreground, background: cell.bg }
            }
            "▀" if cell.fg == self.background || cell.bg == self.foreground => {
                CellEncoding { symbol: "▄", foreground: cell.bg, background: cell.fg }
            }
            symbol => CellEncoding { symbol, foreground: cell.fg, background: cell.bg },
        };
        // A cell sets both colors or neither, so that it never combines an explicit color with the terminal's theme.
        if (encoding.foreground == Color::Reset) != (encoding.background == Color::Reset) {
            encoding.foreground = cell.fg;
        }
        encoding
    }
}

/// Sets `current_color` to `new_color`, and returns the color that the caller must still send through crossterm.
///
/// One of the 16 ANSI colors is written here instead, because crossterm would encode it as a 256-color index.
fn update_color(
    output: &mut Vec<u8>,
    current_color: &mut Color,
    new_color: Color,
    base_code: usize,
) -> io::Result<Option<style::Color>> {
    if mem::replace(current_color, new_color) == new_color {
        return Ok(None);
    }
    let Some(color_index) = ANSI16_COLORS.iter().position(|&color| color == new_color) else {
        return Ok(Some(new_color.into_crossterm()));
    };
    write!(output, "\x1b[{}m", base_code + color_index % 8 + color_index / 8 * BRIGHT_CODE_OFFSET)?;
    Ok(None)
}
