//! `drawsnear odds`

use serde::Serialize;

use crate::analysis::advice::{CommandUsage, summarize_usage};
use crate::battle::Action;
use crate::cli::args::{Opponent, SweepArgs, load_duel_strategy};
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{
    LevelSource, SweepReport, SweepRow, create_progress_bar, format_enemy_summary, format_hero_summary,
    format_outcome_label, format_percent, format_table, list_possible_results, print_line, print_sweep,
};
use crate::content::{Content, dq1};
use crate::document::Id;
use crate::lab::report::{HeroReport, OrderedMap, PerOutcome};
use crate::lab::spec::list_later_forms;
use crate::strategy::duel::{Plan, Strategy};

/// Commands with fewer uses per battle than this share one line of advice.
const RARE_USE_THRESHOLD: f64 = 0.02;

#[derive(clap::Args)]
pub struct OddsArgs {
    /// optimal, auto, careful, caster, attack, run, another from a pack, or a TOML file
    #[arg(long, short, default_value = "optimal")]
    strategy: String,
    #[command(flatten)]
    sweep: SweepArgs,
}

pub fn run_command(content: &Content, args: OddsArgs) -> CliResult {
    let strategy = load_duel_strategy(content, &args.strategy)?;
    let opponents = Opponent::find_all(content, &args.sweep.opponent_names)?;
    let levels = args.sweep.list_levels();
    let progress_bar = create_progress_bar((opponents.len() * levels.len()) as u64);
    let mut reports = Vec::new();
    for opponent in opponents {
        let Opponent::Enemy(enemy_id) = opponent else {
            return Err(CliError::new(format!(
                "`{}` is an enemy set, and exact odds are for one duel; use `sim`, or name its enemies",
                opponent.get_id(content)
            )));
        };
        for &level in &levels {
            reports.push(solve_duel(content, &args, &strategy, enemy_id, level)?);
            progress_bar.inc(1);
        }
    }
    progress_bar.finish_and_clear();
    print_sweep(&reports, args.sweep.get_format())
}

fn solve_duel<'a>(
    content: &'a Content,
    args: &'a OddsArgs,
    strategy: &Strategy,
    enemy_id: Id<dq1::Enemy>,
    level: Option<i64>,
) -> CliResult<OddsReport<'a>> {
    let matchup = args.sweep.build_matchup(content, enemy_id, level)?;
    let plan = Plan::new(&matchup, strategy)?;
    let odds = plan.odds()?;
    let opponent_id = content.names.get_id_str(enemy_id);
    let form_ids = Vec::from_iter(std::iter::once(opponent_id).chain(list_later_forms(content, &matchup.enemy)));
    let mut advice_by_form = OrderedMap::default();
    for ((form_id, table), expected_uses) in form_ids.iter().zip(&plan.tables).zip(&odds.expected_uses) {
        advice_by_form.insert(form_id, format_advice(content, &summarize_usage(&matchup, table, expected_uses)));
    }
    let level_source = LevelSource::from_enemy(level, &matchup.enemy);
    Ok(OddsReport {
        opponent_id,
        level: matchup.hero.level,
        strategy_name: &args.strategy,
        probabilities: PerOutcome::from_odds(&odds),
        form_ids,
        advice_by_form,
        hero: HeroReport::new(content, &matchup.hero),
        level_source,
        is_optimal: matches!(strategy, Strategy::Optimal),
        hero_summary: format_hero_summary(content, &matchup.hero, level_source),
        enemy_summary: format_enemy_summary(content, opponent_id, &matchup.enemy),
    })
}

#[derive(Serialize)]
struct OddsReport<'a> {
    #[serde(rename = "against")]
    opponent_id: &'a str,
    level: i64,
    #[serde(rename = "strategy")]
    strategy_name: &'a str,
    #[serde(flatten)]
    probabilities: PerOutcome<f64>,
    #[serde(rename = "forms")]
    form_ids: Vec<&'a str>,
    #[serde(rename = "advice", skip_serializing_if = "OrderedMap::is_empty")]
    advice_by_form: OrderedMap<Vec<String>>,
    hero: HeroReport<'a>,
    level_source: LevelSource,
    #[serde(skip)]
    is_optimal: bool,
    #[serde(skip)]
    hero_summary: String,
    #[serde(skip)]
    enemy_summary: String,
}

impl SweepReport for OddsReport<'_> {
    fn to_row(&self) -> SweepRow<'_> {
        SweepRow {
            opponent_id: self.opponent_id,
            level: self.level,
            strategy_name: self.strategy_name,
            outcome_rates: self.probabilities,
            simulation: None,
            form_ids: &self.form_ids,
            hero_summary: &self.hero_summary,
        }
    }

    fn print_details(&self) -> CliResult {
        print_line(format!("{}\n{}\nPlay: {}\n", self.hero_summary, self.enemy_summary, self.strategy_name))?;
        let rows = list_possible_results(&[self.probabilities])
            .into_iter()
            .map(|result| vec![format_outcome_label(Some(result)), format_percent(self.probabilities.get(result))]);
        print_line(format_table(&[], rows, 1))?;
        for (form_id, advice_lines) in self.advice_by_form.iter() {
            if !advice_lines.is_empty() {
                print_line(format!("\nAgainst {form_id}:\n {}", advice_lines.join("\n ")))?;
            }
        }
        if self.is_optimal {
            print_line("\nThis is a summary. Optimal play also goes by the enemy's HP, which a player cannot see.")?;
        }
        Ok(())
    }
}

/// A line for each common command, and one line for all rare commands before the attack's.
fn format_advice(content: &Content, usages: &[CommandUsage]) -> Vec<String> {
    let is_rare = |usage: &&CommandUsage| usage.uses_per_battle < RARE_USE_THRESHOLD && usage.action != Action::Attack;
    let (rare_usages, common_usages): (Vec<_>, Vec<_>) = usages.iter().partition(is_rare);
    let mut lines = Vec::new();
    for usage in &common_usages {
        let command_id = get_command_id(content, usage.action);
        let condition = format_condition(usage, usages.len() > 1);
        lines.push(format!("{command_id}{condition} ({})", format_use_count(usage.uses_per_battle)));
    }
    if !rare_usages.is_empty() {
        let command_ids = Vec::from_iter(rare_usages.iter().map(|usage| get_command_id(content, usage.action)));
        let use_count = format_use_count(rare_usages.iter().map(|usage| usage.uses_per_battle).sum());
        let line_index = common_usages.iter().filter(|usage| usage.action != Action::Attack).count();
        lines.insert(line_index, format!("rarely {} ({use_count})", command_ids.join(", ")));
    }
    lines
}

fn get_command_id(content: &Content, action: Action) -> &str {
    let entry = content.dq1.commands.iter().find(|&(_, &command)| Action::from(command) == action);
    entry.map_or("", |(command_id, _)| content.names.get_id_str(command_id))
}

/// When the command is used, as a suffix for its id.
fn format_condition(usage: &CommandUsage, has_other_commands: bool) -> String {
    if let Some(threshold) = usage.typical_threshold {
        let max_suffix =
            usage.max_threshold.map_or_default(|max_threshold| format!("; never above {} HP", max_threshold.hp));
        format!(" mostly at {} HP or less{}{max_suffix}", threshold.hp, format_usage_rate(threshold.usage_rate))
    } else if let Some(threshold) = usage.max_threshold {
        format!(" at {} HP or less{}", threshold.hp, format_usage_rate(threshold.usage_rate))
    } else if usage.action == Action::Attack && has_other_commands {
        " otherwise".to_owned()
    } else {
        String::new()
    }
}

fn format_use_count(uses_per_battle: f64) -> String {
    if uses_per_battle < 0.005 {
        "under 0.01 times a battle".to_owned()
    } else {
        format!("{uses_per_battle:.2} times a battle")
    }
}

/// Empty if `usage_rate` is 1.
fn format_usage_rate(usage_rate: f64) -> String {
    match 100.0 * usage_rate {
        99.999_999.. => String::new(),
        99.5.. => ", on over 99% of such turns".to_owned(),
        ..0.5 => ", on under 1% of such turns".to_owned(),
        percent => format!(", on {percent:.0}% of such turns"),
    }
}
