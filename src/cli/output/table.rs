//! Borderless text tables.

use comfy_table::{CellAlignment, Table, presets};

/// The first `text_column_count` columns are left-aligned, and the rest right-aligned. `header` may be empty.
pub fn format_table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, text_column_count: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    if !header.is_empty() {
        table.set_header(header);
    }
    for column in table.column_iter_mut().skip(text_column_count) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}
