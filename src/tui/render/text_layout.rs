//! Measures and wraps text, in terminal columns.

use textwrap::WordSeparator;
use textwrap::core::Fragment;
use textwrap::wrap_algorithms::wrap_first_fit;
use unicode_segmentation::UnicodeSegmentation;

use crate::document::measure_text;

/// The width of the widest grapheme, and so of the narrowest line.
const MIN_LINE_WIDTH: i32 = 2;

/// Splits a line where Unicode allows a break, except after a hyphen. textwrap's own version of this needs ICU, which
/// is slow to build.
pub const WORD_SEPARATOR: WordSeparator = WordSeparator::Custom(|line| {
    let break_offsets = unicode_linebreak::linebreaks(line).map(|(offset, _)| offset);
    let word_ends = break_offsets.filter(|&end| end == line.len() || !line[..end].ends_with(['-', '\u{ad}']));
    Box::new(
        word_ends.scan(0, |start, end| Some(textwrap::core::Word::from(&line[std::mem::replace(start, end)..end]))),
    )
});

pub fn measure_width(text: &str) -> i32 {
    measure_text(text) as i32
}

/// A word and its trailing spaces. textwrap's own `Word` measures width differently from the canvas.
#[derive(Debug)]
struct Word<'t> {
    text: &'t str,
    whitespace: &'t str,
}

impl Fragment for Word<'_> {
    fn width(&self) -> f64 {
        measure_width(self.text).into()
    }

    fn whitespace_width(&self) -> f64 {
        self.whitespace.len() as f64
    }

    fn penalty_width(&self) -> f64 {
        0.0
    }
}

/// A word that is wider than `max_width` is split into graphemes.
fn split_words(paragraph: &str, max_width: i32) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    for word in WORD_SEPARATOR.find_words(paragraph) {
        if measure_width(word.word) > max_width {
            words.extend(word.word.graphemes(true).map(|text| Word { text, whitespace: "" }));
            words.push(Word { text: "", whitespace: word.whitespace });
        } else {
            words.push(Word { text: word.word, whitespace: word.whitespace });
        }
    }
    words
}

/// Splits `text` into lines of at most `max_width` columns. Each `\n` starts a new line.
pub fn wrap_text(text: &str, max_width: i32) -> Vec<String> {
    let max_width = max_width.max(MIN_LINE_WIDTH);
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let words = split_words(paragraph, max_width);
        for line_words in wrap_first_fit(&words, &[max_width.into()]) {
            let line: String = line_words.iter().flat_map(|word| [word.text, word.whitespace]).collect();
            lines.push(line.trim_end_matches(' ').to_owned());
        }
    }
    lines
}
