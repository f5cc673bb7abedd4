//! Human-readable text.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::cli::error::CliResult;
use crate::tui::{WORD_SEPARATOR, environment, transliterate_to_ascii};

const MAX_PARAGRAPH_WIDTH: usize = 100;

fn replace_block_character(character: char) -> char {
    match character {
        '█' => '#',
        '▓' => '*',
        '▒' => '+',
        '░' => ':',
        '·' => '.',
        '▉'..='▏' => '|',
        _ => character,
    }
}

/// Transliterates `text` to ASCII unless the locale's encoding is UTF-8.
fn encode_text(text: impl Display) -> String {
    let text = text.to_string();
    if !environment::has_legacy_encoding() {
        return text;
    }
    let text: String = text.chars().map(replace_block_character).collect();
    // Transliteration would drop the ESC of a heat map's color codes.
    Vec::from_iter(text.split('\x1b').map(transliterate_to_ascii)).join("\x1b")
}

/// Prints to standard output, in the locale's encoding.
pub fn print_line(text: impl Display) -> CliResult {
    Ok(writeln!(io::stdout(), "{}", encode_text(text))?)
}

/// Prints to standard error. A write error is ignored, so that it cannot change the exit status.
pub fn print_stderr(text: impl Display) {
    writeln!(io::stderr(), "{}", encode_text(text)).ok();
}

/// `None` unless standard output is a terminal. `COLUMNS` overrides the reported width.
pub fn get_terminal_width() -> Option<usize> {
    if !io::stdout().is_terminal() {
        return None;
    }
    let (reported_width, _) = crossterm::terminal::size().ok()?;
    let override_width = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let width = override_width.unwrap_or(usize::from(reported_width));
    (width > 0).then_some(width)
}

/// Prints `text`, wrapped if standard output is a terminal.
pub fn print_paragraph(text: &str) -> CliResult {
    match get_terminal_width() {
        Some(width) => print_line(textwrap::fill(
            text,
            textwrap::Options::new(width.min(MAX_PARAGRAPH_WIDTH)).word_separator(WORD_SEPARATOR),
        )),
        None => print_line(text),
    }
}

/// "1 fight", "2 fights".
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Never rounds an uncertain `probability` to 0% or 100%.
pub fn format_percent(probability: f64) -> String {
    match 100.0 * probability {
        ..=0.0 => "0%".into(),
        99.999_999_999.. => "100%".into(),
        ..0.005 => "<0.01%".into(),
        99.995.. => ">99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}
