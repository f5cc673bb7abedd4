//! Prints the distribution of a formula's result.

use serde::Serialize;
use serde_json::Value;

use super::chart::{ChartRow, print_chart};
use crate::cli::args::convert_to_node;
use crate::cli::error::CliResult;
use crate::cli::output::{print_json, print_line};
use crate::content::Content;
use crate::lab::ops::{DistributionEntry, Op, compute_distribution};

/// A distribution with more integer values than this is grouped into bins.
const MAX_CHART_ROWS: i64 = 32;
const RUN_GROUP_COUNT: usize = 4;

#[derive(Serialize)]
struct DistributionReport<'a> {
    #[serde(rename = "formula")]
    op_name: &'static str,
    #[serde(rename = "key")]
    result_key: &'static str,
    /// `None` unless every value is an integer.
    #[serde(flatten)]
    summary: Option<IntegerSummary>,
    #[serde(rename = "distribution")]
    entries: &'a [DistributionEntry],
}

#[derive(Serialize)]
struct EscapeReport {
    #[serde(rename = "formula")]
    op_name: &'static str,
    #[serde(rename = "escaped_by_group")]
    probabilities_by_group: Vec<f64>,
}

struct IntegerEntry {
    value: i64,
    probability: f64,
}

#[derive(Clone, Copy, Serialize)]
struct IntegerSummary {
    #[serde(rename = "least")]
    min: i64,
    #[serde(rename = "greatest")]
    max: i64,
    mean: f64,
}

impl IntegerSummary {
    /// `entries` must be in ascending order. Returns `None` if it is empty.
    fn from_entries(entries: &[IntegerEntry]) -> Option<Self> {
        Some(Self {
            min: entries.first()?.value,
            max: entries.last()?.value,
            mean: entries.iter().map(|entry| entry.value as f64 * entry.probability).sum(),
        })
    }
}

pub fn format_value(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "none".to_owned(),
        Value::Array(items) if !items.is_empty() => Vec::from_iter(items.iter().map(format_value)).join(", "),
        _ => value.to_string(),
    }
}

/// Empty unless every value is an integer.
fn convert_to_integers(entries: &[DistributionEntry]) -> Vec<IntegerEntry> {
    let integer_entries =
        entries.iter().map(|entry| Some(IntegerEntry { value: entry.value.as_i64()?, probability: entry.probability }));
    integer_entries.collect::<Option<_>>().unwrap_or_default()
}

fn group_into_bins(entries: &[IntegerEntry], summary: IntegerSummary) -> Vec<ChartRow> {
    let bin_width = (summary.max - summary.min) / MAX_CHART_ROWS + 1;
    let get_bin_index = |entry: &IntegerEntry| (entry.value - summary.min) / bin_width;
    let mut rows = Vec::new();
    for bin in entries.chunk_by(|left, right| get_bin_index(left) == get_bin_index(right)) {
        let label = match bin {
            [first_entry, .., last_entry] => format!("{} to {}", first_entry.value, last_entry.value),
            _ => bin[0].value.to_string(),
        };
        rows.push(ChartRow { label, probability: bin.iter().map(|entry| entry.probability).sum() });
    }
    rows
}

pub fn print_distribution(content: &Content, op: &Op, op_args: &Value, is_json: bool) -> CliResult {
    let entries = compute_distribution(content, op, convert_to_node(op_args)?)?;
    let integer_entries = convert_to_integers(&entries);
    let summary = IntegerSummary::from_entries(&integer_entries);
    let result_key = op.result_key;
    if is_json {
        return print_json(&DistributionReport { op_name: op.name, result_key, summary, entries: &entries });
    }
    match summary {
        Some(IntegerSummary { min, max, mean }) => {
            print_line(format!("{result_key}: least {min}, greatest {max}, mean {mean:.3}"))?;
        }
        None => print_line(format!("{result_key}:"))?,
    }
    let rows = match summary {
        Some(summary) if entries.len() as i64 > MAX_CHART_ROWS => group_into_bins(&integer_entries, summary),
        _ => entries
            .iter()
            .map(|entry| ChartRow { label: format_value(&entry.value), probability: entry.probability })
            .collect(),
    };
    print_chart(&rows, rows.iter().map(|row| row.probability).fold(0.0, f64::max))
}

/// Prints the probability that `dq1.run` succeeds, for each `run_group`.
pub fn print_escape_rates(content: &Content, op: &Op, mut op_args: Value, is_json: bool) -> CliResult {
    let mut rows = Vec::new();
    for run_group in 1..=RUN_GROUP_COUNT {
        op_args["run_group"] = run_group.into();
        let entries = compute_distribution(content, op, convert_to_node(&op_args)?)?;
        let probability = entries.iter().find(|entry| entry.value == true).map_or(0.0, |entry| entry.probability);
        rows.push(ChartRow { label: format!("group {run_group}"), probability });
    }
    if is_json {
        let probabilities_by_group = rows.iter().map(|row| row.probability).collect();
        return print_json(&EscapeReport { op_name: op.name, probabilities_by_group });
    }
    print_line("The chance of getting away:")?;
    print_chart(&rows, 1.0)
}
