//! Grids of ASCII symbols, in which pictures and maps are written.

use schemars::{JsonSchema, json_schema};
use serde::Deserialize;

use crate::document::schema::implement_json_schema;
use crate::document::split_rows;

/// The maximum width and height of a picture or a map.
pub(crate) const MAX_SIDE_LENGTH: usize = 512;

/// One character of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Symbol(pub u8);

impl Symbol {
    /// In a picture, the symbol of a transparent pixel.
    pub(crate) const TRANSPARENT: Self = Self(b'.');

    /// In a frame's patch, the symbol that erases a pixel, unless the palette defines it.
    pub(crate) const ERASER: Self = Self(b'_');

    /// The index of the symbol in an array of 256.
    pub(crate) fn to_index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn to_char(self) -> char {
        self.0.into()
    }
}

impl TryFrom<String> for Symbol {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match *text.as_bytes() {
            [byte] if byte.is_ascii_graphic() => Ok(Self(byte)),
            _ => Err("this must be one ASCII letter, digit or punctuation mark"),
        }
    }
}

implement_json_schema! {
    impl[] Symbol = json_schema!({ "type": "string", "pattern": "^[!-~]$" });
}

/// Rows of symbols, all of one length.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub struct SymbolGrid {
    pub width: usize,
    pub height: usize,
    /// The rows, concatenated.
    pub(crate) symbols: Vec<Symbol>,
    /// The length in bytes of each row as written, which validation compares with `width`.
    pub(crate) row_lengths: Vec<u16>,
}

impl TryFrom<String> for SymbolGrid {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let rows = Vec::from_iter(split_rows(&text));
        let max_width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let height = rows.len();
        if height == 0 || max_width.max(height) > MAX_SIDE_LENGTH {
            return Err(format!("this is {max_width} by {height}; each side must be 1 to {MAX_SIDE_LENGTH}"));
        }
        let row_lengths = Vec::from_iter(rows.iter().map(|row| row.len() as u16));
        let symbols = rows.concat().into_bytes().into_iter().map(Symbol).collect();
        // Taking the most common length reports the outlier, even if it is the first row.
        Ok(Self { width: find_most_common_length(&row_lengths), height, symbols, row_lengths })
    }
}

/// A tie is resolved in favor of the first of `lengths`, and then of the greater length.
fn find_most_common_length(lengths: &[u16]) -> usize {
    let mut sorted_lengths = lengths.to_vec();
    sorted_lengths.sort_by_key(|&length| (length == lengths[0], length));
    sorted_lengths.chunk_by(u16::eq).max_by_key(|group| group.len()).map_or(0, |group| group[0].into())
}

impl SymbolGrid {
    /// The symbol at (`x`, `y`). The grid wraps around in both directions.
    pub fn get_symbol(&self, x: i32, y: i32) -> Symbol {
        let column = x.rem_euclid(self.width as i32) as usize;
        let row = y.rem_euclid(self.height as i32) as usize;
        self.symbols[row * self.width + column]
    }

    /// The (x, y) of every occurrence of `symbol`.
    pub fn find_positions(&self, symbol: Symbol) -> impl Iterator<Item = (i32, i32)> {
        let indexes = (0..self.symbols.len()).filter(move |&index| self.symbols[index] == symbol);
        indexes.map(|index| self.convert_index_to_position(index))
    }

    /// The (x, y) of the last occurrence of each symbol, or (0, 0) for a symbol that does not occur.
    pub(crate) fn locate_symbols(&self) -> [(i32, i32); 256] {
        let mut last_indexes = [0; 256];
        for (index, symbol) in self.symbols.iter().enumerate() {
            last_indexes[symbol.to_index()] = index;
        }
        last_indexes.map(|index| self.convert_index_to_position(index))
    }

    /// The number of occurrences of each symbol.
    pub(crate) fn count_symbols(&self) -> [u32; 256] {
        let mut counts = [0; 256];
        for symbol in &self.symbols {
            counts[symbol.to_index()] += 1;
        }
        counts
    }

    fn convert_index_to_position(&self, index: usize) -> (i32, i32) {
        ((index % self.width) as i32, (index / self.width) as i32)
    }
}
