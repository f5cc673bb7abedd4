//! `drawsnear sim`

use indicatif::ProgressBar;
use serde::Serialize;

use crate::analysis::fair_level::resolve_set_level;
use crate::analysis::simulation::{self, MAX_BATTLES, ProgressCallback};
use crate::campaign::Duels;
use crate::cli::args::{
    DEFAULT_STRATEGY, Opponent, SweepArgs, create_gauntlet, load_duel_strategy, load_party_strategy, select_duel_fights,
};
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{
    LevelSource, MEAN_COLUMNS, SweepReport, SweepRow, create_progress_bar, format_count, format_enemy_summary,
    format_hero_summary, format_outcome_label, format_percent, format_table, list_possible_results, print_line,
    print_sweep,
};
use crate::content::{Content, dq1, party};
use crate::document::Id;
use crate::lab::report::{HeroReport, SimulationReport};
use crate::lab::spec::list_later_forms;
use crate::session::BattleResult;
use crate::strategy::duel::{Plan, Strategy};

const DEFAULT_BATTLE_COUNT: u64 = 100_000;
const DEFAULT_RUN_COUNT: u64 = 1000;

#[derive(clap::Args)]
pub struct SimArgs {
    /// A name or a TOML file
    #[arg(long, short, default_value = DEFAULT_STRATEGY)]
    strategy: String,
    /// Battles, or runs through a set [default: 100000; for a set, 1000]
    #[arg(long = "battles", short = 'n', id = "battles", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_BATTLES as u64))]
    sample_count: Option<u64>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Only this fight of a set, counting from 1
    #[arg(long = "fight", id = "fight", value_name = "N")]
    fight_number: Option<usize>,
    #[command(flatten)]
    sweep: SweepArgs,
}

impl SimArgs {
    fn get_sample_count(&self, opponent: Opponent) -> u64 {
        self.sample_count.unwrap_or(match opponent {
            Opponent::Enemy(_) => DEFAULT_BATTLE_COUNT,
            Opponent::DuelSet(_) | Opponent::PartySet(_) => DEFAULT_RUN_COUNT,
        })
    }
}

pub fn run_command(content: &Content, args: SimArgs) -> CliResult {
    let opponents = Opponent::find_all(content, &args.sweep.opponent_names)?;
    let level_count = args.sweep.list_levels().len() as u64;
    let sample_counts = opponents.iter().map(|&opponent| args.get_sample_count(opponent).saturating_mul(level_count));
    let progress_bar = create_progress_bar(sample_counts.fold(0, u64::saturating_add));
    let reports = simulate_sweep(content, &args, &opponents, &progress_bar);
    progress_bar.finish_and_clear();
    print_sweep(&reports?, args.sweep.get_format())
}

fn simulate_sweep<'a>(
    content: &'a Content,
    args: &'a SimArgs,
    opponents: &[Opponent],
    progress_bar: &ProgressBar,
) -> CliResult<Vec<SimReport<'a>>> {
    let mut reports = Vec::new();
    for &opponent in opponents {
        for level in args.sweep.list_levels() {
            let case = SimCase { content, args, level, sample_count: args.get_sample_count(opponent) };
            reports.push(case.simulate(opponent, &|completed_count| progress_bar.inc(completed_count))?);
        }
    }
    Ok(reports)
}

/// The parameters of one simulation in a sweep.
struct SimCase<'a> {
    content: &'a Content,
    args: &'a SimArgs,
    /// `None` selects the opponent's default level.
    level: Option<i64>,
    sample_count: u64,
}

impl<'a> SimCase<'a> {
    fn simulate(&self, opponent: Opponent, on_progress: ProgressCallback) -> CliResult<SimReport<'a>> {
        match opponent {
            Opponent::Enemy(_) if self.args.fight_number.is_some() => {
                Err(CliError::new("--fight picks a fight of a set"))
            }
            Opponent::Enemy(enemy_id) => self.simulate_enemy(enemy_id, on_progress),
            _ if !self.args.sweep.enemy_overrides.is_empty() => {
                Err(CliError::new("--with changes one enemy; to change a set, override it with --pack"))
            }
            Opponent::DuelSet(set_id) => self.simulate_duel_set(set_id, on_progress),
            Opponent::PartySet(set_id) => self.simulate_party_set(set_id, on_progress),
        }
    }

    fn simulate_enemy(&self, enemy_id: Id<dq1::Enemy>, on_progress: ProgressCallback) -> CliResult<SimReport<'a>> {
        let Self { content, args, level, sample_count } = *self;
        let matchup = args.sweep.build_matchup(content, enemy_id, level)?;
        let plan = Plan::new(&matchup, &load_duel_strategy(content, &args.strategy)?)?;
        let stats = simulation::simulate_duels(&plan, sample_count, args.seed, on_progress);
        let opponent_id = content.names.get_id_str(enemy_id);
        let level_source = LevelSource::from_enemy(level, &matchup.enemy);
        Ok(SimReport {
            opponent_id,
            level: matchup.hero.level,
            strategy_name: &args.strategy,
            form_ids: std::iter::once(opponent_id).chain(list_later_forms(content, &matchup.enemy)).collect(),
            party_hero_ids: None,
            seed: args.seed,
            simulation: SimulationReport::new(&stats),
            hero: Some(HeroReport::new(content, &matchup.hero)),
            level_source: Some(level_source),
            hero_summary: format_hero_summary(content, &matchup.hero, level_source),
            opponent_summary: format_enemy_summary(content, opponent_id, &matchup.enemy),
        })
    }

    fn simulate_duel_set(&self, set_id: Id<dq1::EnemySet>, on_progress: ProgressCallback) -> CliResult<SimReport<'a>> {
        let Self { content, args, level, sample_count } = *self;
        let strategy = load_duel_strategy(content, &args.strategy)?;
        if matches!(strategy, Strategy::Optimal) {
            return Err(CliError::new("optimal play is for one duel; give a set another strategy, such as auto"));
        }
        let set = &content.dq1.sets[set_id];
        let hero = args.sweep.hero.build_hero(content, level.unwrap_or_else(|| resolve_set_level(content, set)))?;
        let fights = select_duel_fights(&set.fights, args.fight_number)?;
        let duels = Duels::new(content, fights, None, hero.clone(), level.is_none(), 0);
        let stats = simulation::simulate_duel_sets(&duels, &strategy, sample_count, args.seed, on_progress)?;
        let opponent_id = content.names.get_id_str(set_id);
        let level_source = LevelSource::from_set(level, set);
        Ok(SimReport {
            opponent_id,
            level: hero.level,
            strategy_name: &args.strategy,
            form_ids: Vec::new(),
            party_hero_ids: None,
            seed: args.seed,
            simulation: SimulationReport::new(&stats),
            hero: Some(HeroReport::new(content, &hero)),
            level_source: Some(level_source),
            hero_summary: format_hero_summary(content, &hero, level_source),
            opponent_summary: format!("Set: {} ({opponent_id}), {}", set.name, format_fight_count(fights.len())),
        })
    }

    fn simulate_party_set(
        &self,
        set_id: Id<party::EnemySet>,
        on_progress: ProgressCallback,
    ) -> CliResult<SimReport<'a>> {
        let Self { content, args, level, sample_count } = *self;
        args.sweep.hero.reject_for_party()?;
        let gauntlet = create_gauntlet(content, set_id, args.fight_number, level, 0)?;
        let strategy = load_party_strategy(content, &args.strategy)?;
        let stats = simulation::simulate_gauntlets(&gauntlet, &strategy, sample_count, args.seed, on_progress);
        let opponent_id = content.names.get_id_str(set_id);
        let hero_ids = Vec::from_iter(gauntlet.members.iter().map(|member| content.names.get_id_str(member.hero_id)));
        let party_level = gauntlet.members.iter().map(|member| member.compute_level(&content.party)).max().unwrap_or(1);
        let fight_summary = match args.fight_number {
            Some(fight_number) => format!("fight {fight_number}"),
            None => format_fight_count(gauntlet.fight_range.len()),
        };
        Ok(SimReport {
            opponent_id,
            level: party_level,
            strategy_name: &args.strategy,
            form_ids: Vec::new(),
            seed: args.seed,
            simulation: SimulationReport::new(&stats),
            hero: None,
            level_source: None,
            hero_summary: format!("Party: {}, at level {party_level}", hero_ids.join(", ")),
            party_hero_ids: Some(hero_ids),
            opponent_summary: format!("Set: {} ({opponent_id}), {fight_summary}", content.party.sets[set_id].name),
        })
    }
}

fn format_fight_count(fight_count: usize) -> String {
    format!("{}, with no second tries", format_count(fight_count, "fight"))
}

#[derive(Serialize)]
struct SimReport<'a> {
    #[serde(rename = "against")]
    opponent_id: &'a str,
    level: i64,
    #[serde(rename = "strategy")]
    strategy_name: &'a str,
    /// Empty for an enemy set.
    #[serde(rename = "forms", skip_serializing_if = "Vec::is_empty")]
    form_ids: Vec<&'a str>,
    #[serde(rename = "heroes", skip_serializing_if = "Option::is_none")]
    party_hero_ids: Option<Vec<&'a str>>,
    seed: u64,
    #[serde(flatten)]
    simulation: SimulationReport,
    /// `None` for a party, as is `level_source`.
    #[serde(skip_serializing_if = "Option::is_none")]
    hero: Option<HeroReport<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level_source: Option<LevelSource>,
    #[serde(skip)]
    hero_summary: String,
    #[serde(skip)]
    opponent_summary: String,
}

impl SimReport<'_> {
    /// Whether a sample is a run through several fights, as opposed to one battle.
    fn has_several_fights(&self) -> bool {
        !self.simulation.loss_rates_by_fight.is_empty()
    }

    fn format_outcome_table(&self) -> String {
        let outcome_rates = self.simulation.outcome_rates;
        let rows = list_possible_results(&[outcome_rates]).into_iter().map(|result| {
            let label = match result {
                BattleResult::Victory if self.has_several_fights() => "cleared".to_owned(),
                BattleResult::EnemyFled if self.has_several_fights() => "cleared, but a foe fled".to_owned(),
                _ => format_outcome_label(Some(result)),
            };
            let [lower_bound, upper_bound] = self.simulation.confidence_intervals.get(result).map(format_percent);
            vec![label, format_percent(outcome_rates.get(result)), format!("{lower_bound} to {upper_bound}")]
        });
        format_table(&["outcome", "share", "95% interval"], rows, 1)
    }

    fn format_mean_table(&self) -> String {
        let header = Vec::from_iter(MEAN_COLUMNS.iter().map(|column| column.title));
        let cells = MEAN_COLUMNS.iter().map(|column| format!("{:.2}", (column.get_value)(&self.simulation)));
        format_table(&header, [cells.collect()], 0)
    }

    fn build_loss_rows(&self) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        for (fight_index, &loss_rate) in self.simulation.loss_rates_by_fight.iter().enumerate() {
            if loss_rate != 0.0 {
                rows.push(vec![format!("fight {}", fight_index + 1), format_percent(loss_rate)]);
            }
        }
        rows
    }
}

impl SweepReport for SimReport<'_> {
    fn to_row(&self) -> SweepRow<'_> {
        SweepRow {
            opponent_id: self.opponent_id,
            level: self.level,
            strategy_name: self.strategy_name,
            outcome_rates: self.simulation.outcome_rates,
            simulation: Some(&self.simulation),
            form_ids: &self.form_ids,
            hero_summary: &self.hero_summary,
        }
    }

    fn print_details(&self) -> CliResult {
        let Self { hero_summary, opponent_summary, strategy_name, seed, .. } = self;
        let sample_count = self.simulation.sample_count;
        let sample_unit = if self.has_several_fights() { "runs" } else { "battles" };
        print_line(format!("{hero_summary}\n{opponent_summary}"))?;
        print_line(format!("Play: {strategy_name}, {sample_count} {sample_unit}, seed {seed}\n"))?;
        print_line(self.format_outcome_table())?;
        print_line(format!("\nOn average:\n{}", self.format_mean_table()))?;
        let loss_rows = self.build_loss_rows();
        if !loss_rows.is_empty() {
            print_line(format!("\nWhere runs ended:\n{}", format_table(&[], loss_rows, 1)))?;
        }
        Ok(())
    }
}
