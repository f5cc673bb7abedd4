//! CSV. Nested fields become columns with dotted names, such as `intervals.victory.1`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::cli::error::CliResult;

/// The key of a report's prose, which CSV omits.
const OMITTED_KEY: &str = "advice";
/// A spreadsheet evaluates a cell that starts with one of these.
const FORMULA_PREFIXES: [char; 4] = ['=', '+', '-', '@'];

struct CsvCell {
    column_name: String,
    text: String,
}

fn escape_formula(text: &str) -> String {
    if text.trim_start().starts_with(FORMULA_PREFIXES) { format!("'{text}") } else { text.to_owned() }
}

/// Appends a cell for each scalar in `value`. A list of strings is one space-separated cell.
fn flatten_value(key_path: &str, value: &Value, cells: &mut Vec<CsvCell>) {
    let join_key = |key: &str| if key_path.is_empty() { key.to_owned() } else { format!("{key_path}.{key}") };
    let text = match value {
        _ if key_path == OMITTED_KEY => return,
        Value::Object(fields) => {
            for (key, field) in fields {
                flatten_value(&join_key(key), field, cells);
            }
            return;
        }
        Value::Array(items) if items.iter().all(Value::is_string) => {
            escape_formula(&Vec::from_iter(items.iter().filter_map(Value::as_str)).join(" "))
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                flatten_value(&join_key(&(index + 1).to_string()), item, cells);
            }
            return;
        }
        Value::String(text) => escape_formula(text),
        Value::Null => String::new(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
    };
    cells.push(CsvCell { column_name: key_path.to_owned(), text });
}

/// Prints a row for each report. The header has every column of any report, in order of first occurrence.
pub fn print_csv(reports: &[impl Serialize]) -> CliResult {
    let mut header = Vec::new();
    let mut rows = Vec::new();
    for report in reports {
        let mut cells = Vec::new();
        flatten_value("", &serde_json::to_value(report).map_err(io::Error::from)?, &mut cells);
        for cell in &cells {
            if !header.contains(&cell.column_name) {
                header.push(cell.column_name.clone());
            }
        }
        rows.push(cells);
    }
    // Converting a `csv::Error` loses the kind of an I/O error, such as a broken pipe, so this writes to a buffer.
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(&header).map_err(io::Error::from)?;
    for cells in &rows {
        let get_cell_text = |column_name: &String| {
            cells.iter().find(|cell| cell.column_name == *column_name).map_or("", |cell| &cell.text)
        };
        writer.write_record(header.iter().map(get_cell_text)).map_err(io::Error::from)?;
    }
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    Ok(io::stdout().write_all(&bytes)?)
}
