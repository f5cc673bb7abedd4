//! Measures the width of text in terminal columns.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The width of `grapheme` in columns.
#[inline(always)]
pub fn measure_grapheme(grapheme: &str) -> usize {
    match grapheme.as_bytes() {
        // Fast path: ASCII, box-drawing and block characters are most of a frame.
        [b' '..=b'~'] | [0xe2, 0x94..=0x96, _] => 1,
        // ratatui's own width gives the voicing mark of `ｶﾞ` two columns, but terminals give it one.
        _ => grapheme.width(),
    }
}

/// The width of the single line `text` in columns.
pub fn measure_text(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).map(measure_grapheme).sum() }
}
