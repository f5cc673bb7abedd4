//! Writes only the changed cells of each frame, and limits the output rate for slow connections.

use std::io::{self, Write};
use std::mem;
use std::time::{Duration, Instant};

use crossterm::cursor::{MoveRight, MoveTo};
use crossterm::queue;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::cell_encoder::CellEncoder;
use crate::document::measure_grapheme;
use crate::tui::render::canvas::{MIN_HEIGHT, MIN_WIDTH};

/// The output rate limit, which is 192 KB per second at 80×24.
const BYTES_PER_CELL_PER_SECOND: u32 = 100;
/// A smaller screen has the rate limit of this many cells.
const MIN_CELL_COUNT: u32 = (MIN_WIDTH * MIN_HEIGHT) as u32;
/// How far the output may run ahead of the rate limit, so that one large frame causes no delay.
const BURST_ALLOWANCE: Duration = Duration::from_millis(150);
const EMOJI_VARIATION_SELECTOR: char = '\u{fe0f}';

struct CellChange<'b> {
    x: u16,
    y: u16,
    cell: &'b Cell,
}

/// The cells of `new_frame` that must be written over `old_frame`.
///
/// Overwriting half of a wide character erases its other half, so that cell is included even if it is unchanged.
fn list_changed_cells<'b>(old_frame: &Buffer, new_frame: &'b Buffer) -> Vec<CellChange<'b>> {
    let mut changes = Vec::new();
    let row_length = usize::from(new_frame.area.width).max(1);
    let row_pairs = old_frame.content.chunks(row_length).zip(new_frame.content.chunks(row_length));
    for (y, (old_row, new_row)) in (0..).zip(row_pairs) {
        let mut x = 0;
        let mut erased_end_x = 0;
        while let Some(cell) = new_row.get(x) {
            let end_x = (x + measure_grapheme(cell.symbol()).max(1)).min(row_length);
            if x < erased_end_x || *cell != old_row[x] {
                changes.push(CellChange { x: x as u16, y, cell });
                erased_end_x = (x..end_x)
                    .map(|old_x| old_x + measure_grapheme(old_row[old_x].symbol()))
                    .fold(erased_end_x, usize::max);
            }
            x = end_x;
        }
    }
    changes
}

/// Whether all terminals agree on the width of `symbol`: it is ASCII, a box-drawing character or a block element.
fn has_reliable_width(symbol: &str) -> bool {
    symbol.chars().all(|character| character.is_ascii() || ('─'..='▟').contains(&character))
}

pub struct FrameWriter {
    /// What the terminal shows.
    front_buffer: Buffer,
    back_buffer: Buffer,
    encoder: CellEncoder,
    focus_position: Option<(u16, u16)>,
    /// When all bytes written so far would have been sent at the rate limit.
    budget_refill_time: Instant,
}

impl FrameWriter {
    pub fn new() -> Self {
        Self {
            front_buffer: Buffer::default(),
            back_buffer: Buffer::default(),
            encoder: CellEncoder::default(),
            focus_position: None,
            budget_refill_time: Instant::now(),
        }
    }

    /// The time until the rate limit allows another frame. The caller drops any frames in between.
    pub fn get_frame_delay(&self) -> Duration {
        self.budget_refill_time.saturating_duration_since(Instant::now() + BURST_ALLOWANCE)
    }

    /// Writes what `draw_frame` has changed since the last frame, and moves the cursor to the position that it returns.
    pub fn write_frame(
        &mut self,
        terminal: &mut impl Write,
        (width, height): (u16, u16),
        draw_frame: impl FnOnce(&mut Buffer) -> Option<(u16, u16)>,
    ) -> io::Result<()> {
        let area = Rect::new(0, 0, width, height);
        let mut output = Vec::new();
        queue!(output, BeginSynchronizedUpdate)?;
        let header_length = output.len();
        if area != self.front_buffer.area {
            self.clear_screen(&mut output, area)?;
        }
        self.back_buffer.reset();
        let focus_position = draw_frame(&mut self.back_buffer);
        self.encode_changes(&mut output)?;
        mem::swap(&mut self.front_buffer, &mut self.back_buffer);
        if output.len() == header_length && focus_position == self.focus_position {
            return Ok(());
        }

        self.focus_position = focus_position;
        if let Some((x, y)) = focus_position {
            queue!(output, MoveTo(x, y))?;
        }
        queue!(output, EndSynchronizedUpdate)?;
        self.consume_budget(output.len(), area);
        terminal.write_all(&output)?;
        terminal.flush()
    }

    fn clear_screen(&mut self, output: &mut Vec<u8>, area: Rect) -> io::Result<()> {
        self.front_buffer = Buffer::empty(area);
        self.back_buffer = Buffer::empty(area);
        self.encoder = CellEncoder::default();
        queue!(output, SetAttribute(Attribute::Reset), Clear(ClearType::All))
    }

    fn encode_changes(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        // `None` while the cursor's position is unknown.
        let mut cursor_position = None;
        for CellChange { x, y, cell } in list_changed_cells(&self.front_buffer, &self.back_buffer) {
            match cursor_position {
                Some(position) if position == (x, y) => {}
                Some((cursor_x, cursor_y)) if cursor_y == y && cursor_x < x => queue!(output, MoveRight(x - cursor_x))?,
                _ => queue!(output, MoveTo(x, y))?,
            }
            // Some terminals draw such an emoji in one column, and would leave old content in the second.
            if cell.symbol().ends_with(EMOJI_VARIATION_SELECTOR) {
                let mut blank_cell = cell.clone();
                self.encoder.write_cell(output, blank_cell.set_symbol("  "))?;
                queue!(output, MoveTo(x, y))?;
            }
            self.encoder.write_cell(output, cell)?;
            cursor_position = has_reliable_width(cell.symbol()).then_some((x + 1, y));
        }
        Ok(())
    }

    fn consume_budget(&mut self, byte_count: usize, area: Rect) {
        let bytes_per_second = BYTES_PER_CELL_PER_SECOND * area.area().max(MIN_CELL_COUNT);
        let transfer_time = Duration::from_secs_f64(byte_count as f64 / f64::from(bytes_per_second));
        self.budget_refill_time = self.budget_refill_time.max(Instant::now()) + transfer_time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overwriting_half_of_a_wide_character_rewrites_its_other_cell() {
        let old_frame = Buffer::with_lines([" 勇 a"]);
        let new_frame = Buffer::with_lines(["者  a"]);
        let changes = list_changed_cells(&old_frame, &new_frame);
        let written_symbols: Vec<_> = changes.iter().map(|change| (change.x, change.cell.symbol())).collect();
        assert_eq!(written_symbols, [(0, "者"), (2, " ")]);
    }
}
