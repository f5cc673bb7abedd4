//! Positions in source files.

use std::ops::Range;

/// A byte range in one source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceSpan {
    file_index: u32,
    start: u32,
    end: u32,
}

/// A row, or one character of a row, in a multi-line string that holds a grid. Both indexes start at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GridPosition {
    pub row_index: u16,
    /// `None` selects the whole row.
    pub column_index: Option<u16>,
}

impl SourceSpan {
    /// The span of `byte_range` in the source file at `file_index`.
    pub fn new(file_index: usize, byte_range: Range<usize>) -> Self {
        Self { file_index: file_index as u32, start: byte_range.start as u32, end: byte_range.end as u32 }
    }

    pub(crate) fn file_index(self) -> usize {
        self.file_index as usize
    }

    pub(crate) fn to_range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn add_offset(self, byte_offset: usize) -> Self {
        let range = self.to_range();
        Self::new(self.file_index(), range.start + byte_offset..range.end + byte_offset)
    }

    /// Narrows the span of a string literal in `text` to `position`. `None` if escapes make the offsets unreliable.
    pub(super) fn find_grid_span(self, text: &str, position: GridPosition) -> Option<Self> {
        let literal = text.get(self.to_range())?;
        if !literal.starts_with('\'') && literal.contains('\\') {
            return None;
        }
        let quotes = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quotes| literal.starts_with(quotes))?;
        let row = split_rows(literal.strip_circumfix(quotes, quotes)?).nth(position.row_index.into())?;
        let range_in_row = match position.column_index.map(usize::from) {
            Some(start) => start..start + row.get(start..)?.chars().next()?.len_utf8(),
            None => 0..row.len(),
        };
        Some(Self::new(self.file_index(), range_in_row).add_offset(text.substr_range(row)?.start))
    }
}

/// The rows of a grid's `text`, without indentation and blank lines.
pub(crate) fn split_rows(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|row| !row.is_empty())
}

/// The byte range of the line that contains `byte_offset`, without its line break.
pub(super) fn find_line_range(text: &str, byte_offset: usize) -> Range<usize> {
    let byte_offset = text.floor_char_boundary(byte_offset);
    let start = text[..byte_offset].rfind('\n').map_or(0, |index| index + 1);
    let end = text[byte_offset..].find('\n').map_or(text.len(), |index| byte_offset + index);
    start..end
}
