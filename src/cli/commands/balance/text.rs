//! The text format of a balance report: a heat map, a table and a summary.

use crate::analysis::fair_level::{MIN_FAIR_SUCCESS_RATE, WinRate};
use crate::cli::error::CliResult;
use crate::cli::output::{HeatMapRow, format_percent, format_table, print_heat_map, print_line, print_paragraph};
use crate::lab::balance::{BalanceReport, DifficultyRating, FightAnalysis};
use crate::pack::RuleSet;

/// The minimum `enemy_fled` probability that is shown.
const MIN_VISIBLE_ENEMY_FLED_RATE: f64 = 0.0005;

/// A row of the heat map and the table.
struct FightRow<'a> {
    label: String,
    fight: &'a FightAnalysis,
}

/// Includes the margin of error if `win_rate` was simulated.
pub fn format_win_rate(win_rate: WinRate) -> String {
    match win_rate.sample_count {
        0 => format_percent(win_rate.win_probability),
        _ => format!("{:.1}% ±{:.1}", 100.0 * win_rate.win_probability, 100.0 * win_rate.get_margin_of_error()),
    }
}

fn is_enemy_fled_visible(win_rate: WinRate) -> bool {
    win_rate.enemy_fled_probability >= MIN_VISIBLE_ENEMY_FLED_RATE
}

/// A suffix for a sentence about `win_rate`. Empty if the enemy almost never flees.
pub fn format_enemy_fled(win_rate: WinRate) -> String {
    if is_enemy_fled_visible(win_rate) {
        format!(" (in another {:.1}%, a foe flees)", 100.0 * win_rate.enemy_fled_probability)
    } else {
        String::new()
    }
}

/// The fight as the subject of a sentence.
pub fn format_fight_label(report: &BalanceReport, fight_index: usize) -> String {
    let name = &report.fights[fight_index].name;
    if report.set.is_some() { format!("Fight {}, {name},", fight_index + 1) } else { name.clone() }
}

pub fn print_reports(reports: &[BalanceReport], strategy_name: &str) -> CliResult {
    // The name may be a path, which can contain control characters.
    let strategy_name = strategy_name.replace(char::is_control, "?");
    for report in reports {
        print_report(report, &strategy_name)?;
    }
    print_paragraph(&format_legend(reports))
}

fn print_report(report: &BalanceReport, strategy_name: &str) -> CliResult {
    print_line(format!("{}\nPlay: {strategy_name}\n", report.title))?;
    let rows = build_fight_rows(report);
    let heat_map_rows = rows.iter().map(|FightRow { label, fight }| HeatMapRow {
        label: label.clone(),
        win_rate_by_level: fight
            .win_rate_by_level
            .iter()
            .map(|(&level, win_rate)| (level, win_rate.win_probability))
            .collect(),
        highlighted_level: report.set.is_some().then_some(fight.level),
    });
    print_heat_map(&Vec::from_iter(heat_map_rows))?;
    print_line(format!("\n{}\n", format_fight_table(&rows, report.rule_set)))?;
    let summary_lines = build_summary_lines(report);
    if !summary_lines.is_empty() {
        print_paragraph(&(summary_lines.join("\n") + "\n"))?;
    }
    Ok(())
}

/// Each fight, followed by an indented row for each of its candidates.
fn build_fight_rows(report: &BalanceReport) -> Vec<FightRow<'_>> {
    let digit_count = report.fights.len().to_string().len();
    let mut rows = Vec::new();
    for (fight_index, fight) in report.fights.iter().enumerate() {
        let label = match report.set {
            Some(_) => format!("{:>digit_count$} {}", fight_index + 1, fight.name),
            None => fight.name.clone(),
        };
        rows.push(FightRow { label, fight });
        for candidate in &fight.candidates {
            rows.push(FightRow { label: format!("{:digit_count$}   {}", "", candidate.name), fight: candidate });
        }
    }
    rows
}

fn format_fight_table(rows: &[FightRow], rule_set: RuleSet) -> String {
    let has_optimal_column = rule_set == RuleSet::Dq1;
    let has_enemy_fled_column = rows.iter().any(|row| is_enemy_fled_visible(row.fight.win_rate));

    let mut header = vec!["fight", "verdict", "level", "wins"];
    if has_optimal_column {
        header.extend(["optimal", "basic", "saves"]);
    }
    if has_enemy_fled_column {
        header.push("foe flees");
    }
    header.extend(["HP lost", "fair at"]);

    let format_cells = |FightRow { label, fight }: &FightRow| {
        let rating = format!("{}{}", fight.rating.as_str(), if fight.is_spike { ", spike" } else { "" });
        let mut cells = vec![label.clone(), rating, fight.level.to_string(), format_win_rate(fight.win_rate)];
        if has_optimal_column {
            cells.push(fight.optimal_win_rate.map_or("too large".into(), format_percent));
        }
        if let Some(comparison) = fight.basic_comparison {
            cells.push(format_win_rate(comparison.basic_win_rate));
            cells.push(format!("{:.0}%", 100.0 * comparison.compute_saving()));
        }
        if has_enemy_fled_column {
            cells.push(format_percent(fight.win_rate.enemy_fled_probability));
        }
        cells.push(format!("{:.0}%", 100.0 * fight.hp_loss_ratio));
        cells.push(fight.fair_level.map_or("never".into(), |level| level.to_string()));
        cells
    };
    format_table(&header, rows.iter().map(format_cells), 2)
}

fn build_summary_lines(report: &BalanceReport) -> Vec<String> {
    let mut lines = Vec::new();
    for (fight_index, fight) in report.fights.iter().enumerate() {
        let fight_label = format_fight_label(report, fight_index);
        if let Some(issue) = describe_issue(fight, report.max_level) {
            lines.push(format!("{fight_label} {issue}"));
        }
        if fight.is_spike {
            let previous_percent = 100.0 * report.fights[fight_index - 1].win_rate.get_success_rate();
            let current_percent = 100.0 * fight.win_rate.get_success_rate();
            lines.push(format!(
                "{fight_label} is a sudden spike: \
                 the chance falls from {previous_percent:.0}% to {current_percent:.0}%."
            ));
        }
        // The mean over the candidates can be fair although one of them is not.
        for candidate in fight.candidates.iter().filter(|candidate| !candidate.win_rate.is_fair()) {
            let issue = describe_issue(candidate, report.max_level).unwrap_or_default();
            lines.push(format!("Fight {} may draw {}, which {issue}", fight_index + 1, candidate.name));
        }
    }
    if lines.is_empty() && report.set.is_some() {
        lines.push("Every fight is fair at its level.".into());
    }
    let fights = build_fight_rows(report).into_iter().map(|row| row.fight);
    let routine_fights = fights.filter(|fight| fight.candidates.is_empty() && fight.has_decisions() == Some(false));
    let mut routine_names = Vec::new();
    for fight in routine_fights {
        if !routine_names.contains(&fight.name.as_str()) {
            routine_names.push(&fight.name);
        }
    }
    if !routine_names.is_empty() {
        lines.push(format!("No decision matters against: {}.", routine_names.join(", ")));
    }
    if let Some(clear_rate) = report.clear_rate {
        lines.push(format!(
            "Played through with no second tries, the set is cleared {} of the time{}.",
            format_win_rate(clear_rate),
            format_enemy_fled(clear_rate)
        ));
    }
    lines
}

/// The predicate of a sentence about `fight`. `None` if it is fair.
fn describe_issue(fight: &FightAnalysis, max_level: i64) -> Option<String> {
    let win_rate = fight.win_rate;
    let explanation = match fight.rating {
        DifficultyRating::Fair => return None,
        DifficultyRating::Trivial => {
            let fled_suffix = if is_enemy_fled_visible(win_rate) { ", unless the foe flees first" } else { "" };
            format!("it is won with hardly a scratch{fled_suffix}")
        }
        DifficultyRating::Elusive => format!(
            "the foe flees {:.0}% of the time, and is beaten {:.0}%",
            100.0 * win_rate.enemy_fled_probability,
            100.0 * win_rate.win_probability
        ),
        DifficultyRating::Hard | DifficultyRating::Hopeless => match fight.fair_level {
            _ if win_rate.stalemate_probability > 1.0 - MIN_FAIR_SUCCESS_RATE => {
                format!("{:.0}% of its battles never end", 100.0 * win_rate.stalemate_probability)
            }
            Some(fair_level) => format!("it is fair at level {fair_level}"),
            None => format!("no level up to {max_level} makes it fair"),
        },
    };
    Some(format!("is {} at level {}: {explanation}.", fight.rating.as_str(), fight.level))
}

/// Explains the heat maps and their accuracy.
fn format_legend(reports: &[BalanceReport]) -> String {
    let cells = reports.iter().flat_map(build_fight_rows).flat_map(|row| row.fight.win_rate_by_level.values());
    let (simulated_cells, exact_cells): (Vec<&WinRate>, Vec<_>) = cells.partition(|cell| cell.sample_count > 0);
    let max_error = simulated_cells.iter().map(|cell| cell.get_margin_of_error()).fold(0.0, f64::max);
    let error_percent = (100.0 * max_error).ceil();
    let accuracy_note = if simulated_cells.is_empty() {
        "The cells are exact.".to_owned()
    } else if exact_cells.is_empty() {
        format!("The cells are simulated, to within {error_percent} points (95%).")
    } else {
        format!(
            "{} cells are simulated, to within {error_percent} points (95%), and the rest exact.",
            simulated_cells.len()
        )
    };
    let has_set = reports.iter().any(|report| report.set.is_some());
    let bracket_note = if has_set { "; [ ] marks a fight's own level" } else { "" };
    let basic_note = match reports.iter().any(|report| report.rule_set == RuleSet::Dq1) {
        true => " `basic` only attacks and heals; `saves` is the share of its HP or turns that this play saves.",
        false => "",
    };
    format!(
        "A cell is the percent chance that rested heroes win{bracket_note}. A fight is fair if it is won, or its foe \
         flees, {}% of the time. {accuracy_note}{basic_note}",
        100.0 * MIN_FAIR_SUCCESS_RATE
    )
}
