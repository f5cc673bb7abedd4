//! A horizontal bar chart of probabilities.

use crate::cli::error::CliResult;
use crate::cli::output::{format_percent, print_line};

const MAX_BAR_WIDTH: f64 = 40.0;
/// Indexed by width in eighths of a cell.
const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub struct ChartRow {
    pub label: String,
    pub probability: f64,
}

/// A nonzero `probability` always has a visible bar.
fn format_bar(probability: f64, max_probability: f64) -> String {
    let min_width_eighths = usize::from(probability > 0.0);
    let width_eighths = ((8.0 * MAX_BAR_WIDTH * probability / max_probability).round() as usize).max(min_width_eighths);
    "█".repeat(width_eighths / 8) + PARTIAL_BLOCKS[width_eighths % 8]
}

/// The bar for `max_probability` has the full width.
pub fn print_chart(rows: &[ChartRow], max_probability: f64) -> CliResult {
    let label_width = rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
    for row in rows {
        let percent = format_percent(row.probability);
        let bar = format_bar(row.probability, max_probability);
        print_line(format!("{:>label_width$} {percent:>8} {bar}", row.label).trim_end())?;
    }
    Ok(())
}
