//! Prints a sweep: one report for each opponent and level.

use serde::Serialize;

use super::csv::print_csv;
use super::heat_map::{HeatMapRow, print_heat_map};
use super::json::print_json;
use super::table::format_table;
use super::text::{format_percent, print_line};
use crate::cli::error::CliResult;
use crate::lab::report::{BATTLE_RESULTS, PerOutcome, SimulationReport, get_outcome_key};
use crate::session::BattleResult;

#[derive(Clone, Copy)]
pub enum SweepFormat {
    Text,
    Json,
    Csv,
    HeatMap,
}

/// The report for one opponent at one level.
pub trait SweepReport: Serialize {
    fn to_row(&self) -> SweepRow<'_>;

    /// Prints the text format of a sweep that has only this report.
    fn print_details(&self) -> CliResult;
}

/// The part of a report that the table and the heat map show.
pub struct SweepRow<'a> {
    pub opponent_id: &'a str,
    pub level: i64,
    pub strategy_name: &'a str,
    pub outcome_rates: PerOutcome<f64>,
    /// `None` if `outcome_rates` are exact.
    pub simulation: Option<&'a SimulationReport>,
    /// Empty for an enemy set.
    pub form_ids: &'a [&'a str],
    pub hero_summary: &'a str,
}

/// A table column for one of a simulation's means.
pub struct MeanColumn {
    pub title: &'static str,
    pub get_value: fn(&SimulationReport) -> f64,
}

pub static MEAN_COLUMNS: [MeanColumn; 6] = [
    MeanColumn { title: "turns", get_value: |simulation| simulation.mean_turn_count },
    MeanColumn { title: "HP lost", get_value: |simulation| simulation.mean_hp_lost },
    MeanColumn { title: "MP spent", get_value: |simulation| simulation.mean_mp_spent },
    MeanColumn { title: "items", get_value: |simulation| simulation.mean_items_spent },
    MeanColumn { title: "exp", get_value: |simulation| simulation.mean_exp },
    MeanColumn { title: "gold", get_value: |simulation| simulation.mean_gold },
];
/// A sweep's table shows this many of [`MEAN_COLUMNS`], which omits the rewards.
const SWEEP_MEAN_COUNT: usize = 4;

/// Victory, and each other result whose rate is nonzero in any of `outcome_rates`.
pub fn list_possible_results(outcome_rates: &[PerOutcome<f64>]) -> Vec<BattleResult> {
    let is_possible = |&result: &BattleResult| {
        result == BattleResult::Victory || outcome_rates.iter().any(|rates| rates.get(result) != 0.0)
    };
    BATTLE_RESULTS.into_iter().filter(is_possible).collect()
}

pub fn format_outcome_label(result: Option<BattleResult>) -> String {
    get_outcome_key(result).replace('_', " ")
}

pub fn print_sweep(reports: &[impl SweepReport], format: SweepFormat) -> CliResult {
    let rows = Vec::from_iter(reports.iter().map(SweepReport::to_row));
    match (format, reports) {
        (SweepFormat::Text, [report]) => report.print_details(),
        (SweepFormat::Text, _) => {
            print_line(format_sweep_table(&rows))?;
            print_footer(&rows)
        }
        (SweepFormat::Json, [report]) => print_json(report),
        (SweepFormat::Json, _) => print_json(reports),
        (SweepFormat::Csv, _) => print_csv(reports),
        (SweepFormat::HeatMap, _) => print_sweep_heat_map(&rows),
    }
}

fn format_sweep_table(rows: &[SweepRow]) -> String {
    let results = list_possible_results(&Vec::from_iter(rows.iter().map(|row| row.outcome_rates)));
    let other_results = &results[1..];
    let is_simulated = rows.iter().any(|row| row.simulation.is_some());
    let mean_columns = &MEAN_COLUMNS[..SWEEP_MEAN_COUNT];

    let mut header = vec!["against", "level", "victory"];
    if is_simulated {
        header.push("±95%");
    }
    header.extend(other_results.iter().map(|&result| get_outcome_key(Some(result))));
    if is_simulated {
        header.extend(mean_columns.iter().map(|column| column.title));
    }

    let format_cells = |row: &SweepRow| {
        let mut cells =
            vec![row.opponent_id.to_owned(), row.level.to_string(), format_percent(row.outcome_rates.victory)];
        if let Some(simulation) = row.simulation {
            let [lower_bound, upper_bound] = simulation.confidence_intervals.victory;
            let margin_of_error = (upper_bound - lower_bound) / 2.0;
            cells.push(format!("{:.2}", 100.0 * margin_of_error));
        }
        cells.extend(other_results.iter().map(|&result| format_percent(row.outcome_rates.get(result))));
        if let Some(simulation) = row.simulation {
            cells.extend(mean_columns.iter().map(|column| format!("{:.1}", (column.get_value)(simulation))));
        }
        cells
    };
    format_table(&header, rows.iter().map(format_cells), 1)
}

/// Prints the strategy, each enemy that has several forms, and each hero, without duplicates.
fn print_footer(rows: &[SweepRow]) -> CliResult {
    let mut lines = Vec::from_iter(rows.first().map(|row| format!("\nPlay: {}", row.strategy_name)));
    for row in rows.iter().filter(|row| row.form_ids.len() > 1) {
        lines.push(format!("Fought through every form: {}", row.form_ids.join(", then ")));
    }
    lines.extend(rows.iter().map(|row| row.hero_summary.to_owned()));
    for (index, line) in lines.iter().enumerate() {
        if !lines[..index].contains(line) {
            print_line(line)?;
        }
    }
    Ok(())
}

/// Prints a row for each opponent, and a column for each level.
fn print_sweep_heat_map(rows: &[SweepRow]) -> CliResult {
    let rows_by_opponent = rows.chunk_by(|left, right| left.opponent_id == right.opponent_id);
    let heat_map_rows = rows_by_opponent.map(|opponent_rows| HeatMapRow {
        label: opponent_rows[0].opponent_id.to_owned(),
        win_rate_by_level: opponent_rows.iter().map(|row| (row.level, row.outcome_rates.victory)).collect(),
        highlighted_level: None,
    });
    print_heat_map(&Vec::from_iter(heat_map_rows))?;
    print_line("\nThe percent chance of victory. The heroes are those of each level's kit, unless stats were given.")
}
