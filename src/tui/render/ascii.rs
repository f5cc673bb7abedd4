//! Transliteration for terminals and fonts that support only ASCII.

use std::iter;

use ratatui::buffer::Buffer;

use crate::document::measure_grapheme;

/// Replacements for the game's own symbols, whose standard transliteration would be too wide or misleading.
fn get_ascii_symbol(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "╭" | "╮" | "╰" | "╯" | "✓" => "+",
        "─" | "–" => "-",
        "│" => "|",
        "━" | "•" => "=",
        "┊" => ":",
        "·" | "…" => ".",
        "▶" | "→" => ">",
        "←" => "<",
        "↑" => "^",
        "▼" | "↓" => "v",
        "↗" => "^>",
        "↘" => "v>",
        "↙" => "<v",
        "↖" => "<^",
        "■" => "#",
        "○" => "o",
        "≈" => "~",
        _ => return None,
    })
}

/// Converts `line` to ASCII. The result may be wider than `line`.
pub fn transliterate(line: &str) -> String {
    deunicode::deunicode_with_tofu(&line.replace('→', "->"), "?")
}

/// Converts a frame to ASCII. Each replacement is cut or padded to the original's width, so borders stay aligned.
pub fn convert_to_ascii(buffer: &mut Buffer) {
    let cells = &mut buffer.content;
    for index in 0..cells.len() {
        if cells[index].symbol().is_ascii() {
            continue;
        }
        let original_cell = cells[index].clone();
        let symbol = original_cell.symbol();
        let ascii_symbol = get_ascii_symbol(symbol);
        // A diagonal arrow needs two characters, so it also takes the space before it.
        let is_diagonal = ascii_symbol.is_some_and(|ascii_symbol| ascii_symbol.len() > 1);
        let has_space_before = index > 0 && cells[index - 1].symbol() == " ";
        let start_index = if is_diagonal && has_space_before { index - 1 } else { index };
        let end_index = (index + measure_grapheme(symbol).max(1)).min(cells.len());
        let replacement = ascii_symbol.map_or_else(|| transliterate_symbol(symbol), str::to_owned);
        let characters = replacement.chars().chain(iter::repeat(' '));
        for (cell, character) in cells[start_index..end_index].iter_mut().zip(characters) {
            cell.clone_from(&original_cell);
            cell.set_char(character);
        }
    }
}

/// `?` if `symbol` has no printable transliteration.
fn transliterate_symbol(symbol: &str) -> String {
    let replacement = transliterate(symbol).trim().replace(char::is_control, "");
    if replacement.is_empty() { "?".to_owned() } else { replacement }
}
