//! `drawsnear autoplay`

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::time::Duration;

use foldhash::HashMap;
use serde::Serialize;
use serde_json::json;

use crate::campaign::journey::{Journey, Pace};
use crate::cli::args::load_duel_strategy;
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{create_progress_bar, format_table, print_json, print_line};
use crate::content::{Content, TextKey};
use crate::lab::autoplay::{self, AutoplayReport, GoalSnapshot};
use crate::rules::dq1::HeroName;
use crate::strategy::duel::Strategy;
use crate::tui::compute_playback_duration;

/// The time that a player is assumed to take for one command.
const COMMAND_DURATION: Duration = Duration::from_secs(1);
/// The time that a player is assumed to take for one step on the map.
const STEP_DURATION: Duration = Duration::from_millis(150);

#[derive(clap::Args)]
pub struct AutoplayArgs {
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play this many seeds, from --seed on, and print the medians
    #[arg(long = "runs", short = 'n', id = "runs", value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    run_count: u32,
    #[arg(long, value_enum, default_value_t)]
    pace: Pace,
    /// A name or a TOML file, for every battle [default: auto, or a pack's strategy where that does better]
    #[arg(long, short)]
    strategy: Option<String>,
    /// Print JSON, a line for each run
    #[arg(long = "json", id = "json")]
    is_json: bool,
}

#[derive(Serialize)]
struct RunReport {
    seed: u64,
    /// The estimated playing time, rounded to 0.1.
    #[serde(rename = "minutes")]
    duration_minutes: f64,
    #[serde(flatten)]
    stats: AutoplayReport,
}

pub fn run_command(content: &Content, args: AutoplayArgs) -> CliResult {
    let progress_bar = create_progress_bar(args.run_count.into());
    let mut reports = Vec::new();
    let result = play_journeys(content, &args, |report| {
        if args.is_json {
            progress_bar.suspend(|| print_json(&report))?;
        }
        progress_bar.inc(1);
        reports.push(report);
        Ok(())
    });
    progress_bar.finish_and_clear();
    result?;
    if !args.is_json {
        print_summary(&reports)?;
    }
    check_all_finished(&reports)
}

/// `None` if `content` has no journey.
fn play_journey(content: &Content, pace: Pace, strategy: Option<Strategy>, seed: u64) -> Option<RunReport> {
    let hero_name = HeroName::try_from(content.text.get(TextKey::Hero).to_owned()).ok();
    let mut duration = Duration::ZERO;
    let stats =
        autoplay::play_journey(Journey::new(content, hero_name, pace, seed)?, strategy, &mut |battle, journey| {
            duration += compute_playback_duration(content, battle, journey.hero_after_reward.as_ref());
        });
    duration += COMMAND_DURATION * stats.command_counts.values().sum::<u32>() + STEP_DURATION * stats.step_count;
    Some(RunReport { seed, duration_minutes: (duration.as_secs_f64() / 6.0).round() / 10.0, stats })
}

/// Plays the runs in parallel, and calls `on_report` in seed order as soon as each report is available.
fn play_journeys(
    content: &Content,
    args: &AutoplayArgs,
    mut on_report: impl FnMut(RunReport) -> CliResult,
) -> CliResult {
    let strategy = &args.strategy.as_deref().map(|name| load_duel_strategy(content, name)).transpose()?;
    let next_run_index = &AtomicU32::new(0);
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, rayon::current_num_threads()) {
            scope.spawn(move || {
                loop {
                    let run_index = next_run_index.fetch_add(1, Ordering::Relaxed);
                    if run_index >= args.run_count {
                        break;
                    }
                    let report =
                        play_journey(content, args.pace, strategy.clone(), args.seed.wrapping_add(run_index.into()));
                    // The receiver is dropped after an error.
                    if sender.send((run_index, report)).is_err() {
                        break;
                    }
                }
            });
        }
        let mut pending_reports = HashMap::default();
        let mut reported_count = 0;
        for (run_index, report) in receiver {
            pending_reports.insert(run_index, report.ok_or_else(|| CliError::new("the content has no journey"))?);
            while let Some(report) = pending_reports.remove(&reported_count) {
                on_report(report)?;
                reported_count += 1;
            }
        }
        Ok(())
    })
}

fn check_all_finished(reports: &[RunReport]) -> CliResult {
    let unfinished_reports = Vec::from_iter(reports.iter().filter(|report| !report.stats.is_finished));
    let Some(RunReport { seed, stats, .. }) = unfinished_reports.first() else { return Ok(()) };
    Err(CliError::new(format!(
        "{} of the runs did not finish; seed {seed} gave up before the goal {}, \
         with {} stalemates and these defeats: {}",
        unfinished_reports.len(),
        json!(stats.unreached_goal_id),
        stats.stalemate_count,
        json!(stats.defeat_counts)
    )))
}

fn print_summary(reports: &[RunReport]) -> CliResult {
    let finished_count = reports.iter().filter(|report| report.stats.is_finished).count();
    let median_note = if reports.len() > 1 { "; the figures are medians" } else { "" };
    print_line(format!("{finished_count} of {} finished{median_note}\n", reports.len()))?;
    print_line(format_totals_table(reports))?;
    print_line(format!("\n{}", format_goal_table(reports)))?;
    print_line(format!("\nCommands in a run, on average:\n{}", format_command_table(reports)))
}

/// The upper median of `get_value` over `samples`.
fn format_median<T>(samples: &[T], get_value: impl Fn(&T) -> f64) -> String {
    let mut values = Vec::from_iter(samples.iter().map(get_value));
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map_or_default(f64::to_string)
}

fn format_totals_table(reports: &[RunReport]) -> String {
    let cells = vec![
        format_median(reports, |report| report.duration_minutes),
        format_median(reports, |report| report.stats.battle_count.into()),
        format_median(reports, |report| report.stats.basic_battle_count.into()),
        format_median(reports, |report| report.stats.death_count.into()),
        format_median(reports, |report| report.stats.level as f64),
        format_median(reports, |report| report.stats.step_count.into()),
        format_median(reports, |report| report.stats.max_battles_without_progress.into()),
    ];
    format_table(&["minutes", "battles", "basic_battles", "deaths", "level", "steps", "longest_drought"], [cells], 0)
}

/// A row for each goal of the first run, with the medians of the runs that reached it.
fn format_goal_table(reports: &[RunReport]) -> String {
    let header = ["goal", "level", "gold", "attack", "defense", "battles", "deaths", "steps", "drought"];
    let rows = reports[0].stats.goal_snapshots.iter().map(|GoalSnapshot { spot_id, .. }| {
        let snapshots: Vec<_> = reports
            .iter()
            .filter_map(|report| report.stats.goal_snapshots.iter().find(|snapshot| snapshot.spot_id == *spot_id))
            .collect();
        vec![
            spot_id.clone(),
            format_median(&snapshots, |snapshot| snapshot.level as f64),
            format_median(&snapshots, |snapshot| snapshot.gold as f64),
            format_median(&snapshots, |snapshot| snapshot.attack as f64),
            format_median(&snapshots, |snapshot| snapshot.defense as f64),
            format_median(&snapshots, |snapshot| snapshot.battle_count.into()),
            format_median(&snapshots, |snapshot| snapshot.death_count.into()),
            format_median(&snapshots, |snapshot| snapshot.step_count.into()),
            format_median(&snapshots, |snapshot| snapshot.max_battles_without_progress.into()),
        ]
    });
    format_table(&header, rows, 1)
}

/// A row for each command, with its mean number of uses per run.
fn format_command_table(reports: &[RunReport]) -> String {
    let mut total_counts = BTreeMap::<&str, f64>::new();
    for (command_id, &use_count) in reports.iter().flat_map(|report| &report.stats.command_counts) {
        *total_counts.entry(command_id).or_default() += f64::from(use_count);
    }
    let rows = total_counts.into_iter().map(|(command_id, total_count)| {
        vec![command_id.to_owned(), format!("{:.1}", total_count / reports.len() as f64)]
    });
    format_table(&[], rows, 1)
}
