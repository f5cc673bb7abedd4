//! Analyzes the targets, prints the reports and checks the thresholds.

use std::path::PathBuf;

use super::records::{SetRecord, build_csv_rows};
use super::targets::load_targets;
use super::text::print_reports;
use super::thresholds::Thresholds;
use crate::analysis::simulation::MAX_BATTLES;
use crate::cli::args::{DEFAULT_STRATEGY, LevelList, PackArgs, load_duel_strategy, load_party_strategy};
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{create_spinner, print_csv, print_json};
use crate::content::Content;
use crate::lab::balance::{BalanceReport, BalanceTarget, EstimatorOptions};
use crate::pack::RuleSet;
use crate::strategy::duel::Strategy;

#[derive(clap::Args)]
pub struct BalanceArgs {
    /// A pack's file or directory, an enemy set or an enemy by id or name, or `journey` [default: the --pack, or the current directory]
    #[arg(id = "what", value_name = "PATH or SET")]
    path_or_name: Option<PathBuf>,
    /// The levels to show: 8, 15..20 or 5,10,15 [default: those around where the fights turn fair]
    #[arg(long = "level", short = 'l', id = "level", value_name = "LEVEL")]
    level_list: Option<LevelList>,
    /// A name or a TOML file
    #[arg(long, short, default_value = DEFAULT_STRATEGY)]
    strategy: String,
    /// Battles for each chance that has to be simulated [default: up to 400; for a duel, 4000]
    #[arg(long = "battles", short = 'n', id = "battles", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_BATTLES as u64))]
    sample_count: Option<u64>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print JSON: a list, with an object for each set
    #[arg(long = "json", id = "json")]
    is_json: bool,
    /// Print CSV: a row for each fight and level
    #[arg(long = "csv", id = "csv", conflicts_with = "json")]
    is_csv: bool,
    #[command(flatten)]
    thresholds: Thresholds,
}

pub fn run_command(packs: PackArgs, args: BalanceArgs) -> CliResult {
    let (content, targets) = load_targets(packs, args.path_or_name.as_deref())?;
    let reports = analyze_targets(&content, &targets, &args)?;
    let print_result = if args.is_json {
        print_json(&Vec::from_iter(reports.iter().map(|report| SetRecord::new(report, &args.strategy))))
    } else if args.is_csv {
        print_csv(&Vec::from_iter(reports.iter().flat_map(build_csv_rows)))
    } else {
        print_reports(&reports, &args.strategy)
    };
    // A broken pipe exits with status 0, so a violation takes precedence over it.
    let violations = Vec::from_iter(reports.iter().flat_map(|report| args.thresholds.list_violations(report)));
    if violations.is_empty() { print_result } else { Err(CliError::new(violations.join("\nerror: "))) }
}

fn analyze_targets(content: &Content, targets: &[BalanceTarget], args: &BalanceArgs) -> CliResult<Vec<BalanceReport>> {
    // `--strategy` has to be valid only for the rule sets that `targets` use.
    let get_strategy_name = |rule_set| {
        let is_used = targets.iter().any(|target| target.get_rule_set() == rule_set);
        if is_used { args.strategy.as_str() } else { DEFAULT_STRATEGY }
    };
    let duel_strategy = load_duel_strategy(content, get_strategy_name(RuleSet::Dq1))?;
    let party_strategy = load_party_strategy(content, get_strategy_name(RuleSet::Party))?;
    if args.thresholds.min_clear_percent.is_some() && matches!(duel_strategy, Strategy::Optimal) {
        return Err(CliError::new("optimal play is for one duel; --min-clear needs another strategy, such as auto"));
    }
    let levels = args.level_list.as_ref().map(|level_list| level_list.levels.as_slice());
    let max_level = targets.iter().map(|target| target.get_max_level(content)).fold(1, i64::max);
    if levels.is_some_and(|levels| levels.iter().all(|&level| level > max_level)) {
        return Err(CliError::new(format!("--level: the highest level is {max_level}")));
    }

    let spinner = create_spinner("weighing the fights");
    let options = EstimatorOptions {
        duel_strategy: &duel_strategy,
        party_strategy: &party_strategy,
        levels,
        sample_count: args.sample_count,
        seed: args.seed,
        on_progress: &|| spinner.inc(1),
    };
    let reports: Result<Vec<_>, _> = targets.iter().map(|target| target.analyze(content, options)).collect();
    spinner.finish_and_clear();
    Ok(reports?)
}
