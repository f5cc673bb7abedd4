//! Validates a grid of symbols against its legend.

use crate::content::model::art::{Symbol, SymbolGrid};
use crate::document::GridPosition;
use crate::pack::Validator;

const MAX_ERRORS_PER_GRID: usize = 10;

/// Checks the `grid` at `key`: its row lengths, and that it uses only the `defined_symbols` of `legend_name`.
pub(super) fn validate_grid(
    grid: &SymbolGrid,
    key: &str,
    defined_symbols: &mut dyn Iterator<Item = &Symbol>,
    legend_name: &str,
    validator: &mut Validator,
) {
    let mut error_count = 0;
    let mut report_error = |row_index: usize, column_index: Option<usize>, message: String| {
        error_count += 1;
        if error_count <= MAX_ERRORS_PER_GRID {
            let column_index = column_index.map(|index| index as u16);
            validator.report_grid_error(key, GridPosition { row_index: row_index as u16, column_index }, &message);
        }
    };
    // An undefined symbol is added after its first error, so that it is reported once.
    let mut is_accepted = [false; 256];
    for symbol in defined_symbols {
        is_accepted[symbol.to_index()] = true;
    }
    let mut row_start = 0;
    for (y, &row_length) in grid.row_lengths.iter().enumerate() {
        let row = &grid.symbols[row_start..][..row_length.into()];
        row_start += row.len();
        let row_number = y + 1;
        if let Some(x) = row.iter().position(|symbol| !symbol.to_char().is_ascii_graphic()) {
            let message =
                format!("row {row_number} may contain only ASCII letters, digits and punctuation, with no spaces");
            report_error(y, Some(x), message);
            continue;
        }
        if row.len() != grid.width {
            report_error(y, None, format!("row {row_number} is {} wide, but the others are {}", row.len(), grid.width));
        }
        for (x, symbol) in row.iter().enumerate() {
            if !is_accepted[symbol.to_index()] {
                is_accepted[symbol.to_index()] = true;
                let position = format!("row {row_number}, column {}", x + 1);
                report_error(y, Some(x), format!("`{}` ({position}) is not in the {legend_name}", symbol.to_char()));
            }
        }
    }
}
