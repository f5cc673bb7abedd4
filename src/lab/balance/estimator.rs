//! Measures one battle at one level: exactly if the solver's budget allows, and otherwise by simulation.

use foldhash::HashMap;

use super::report::BattleCost;
use crate::analysis::fair_level::{self, EXACT_SOLVER_BUDGET, WinRate};
use crate::analysis::simulation::{self, SimulationStats};
use crate::campaign::{Duels, Gauntlet};
use crate::content::{Content, dq1, party};
use crate::dice::derive_seed;
use crate::document::Id;
use crate::rules::dq1::{Hero, Matchup};
use crate::solver::{Budget, SolverError, compute_optimal_win_rate};
use crate::strategy::duel::{Plan, Strategy, build_full_tables};

/// Duels are sampled from a transition table, which is much faster than running the engine.
const DUEL_SAMPLE_COUNT: u64 = 4000;
/// The size of a duel's first sample, which is its only one if it exceeds [`MAX_MEAN_TURNS`].
const INITIAL_DUEL_SAMPLE_COUNT: u64 = 256;
const ENGINE_SAMPLE_COUNT: u64 = 400;
/// The size of a gauntlet's first sample, which is its only one if it exceeds [`MAX_MEAN_TURNS`].
const INITIAL_GAUNTLET_SAMPLE_COUNT: u64 = 16;
/// A coarse estimate stops at this size if every sample has the same outcome.
const UNANIMOUS_SAMPLE_COUNT: u64 = 48;
/// The maximum number of solver operations for optimal play of one fight.
const OPTIMAL_SOLVER_BUDGET: u64 = 4_000_000_000;
/// Battles that average more commands are effectively stalemates, and a full sample would take minutes.
const MAX_MEAN_TURNS: u64 = 1000;
/// Optimal play cannot measurably improve on a win rate above this.
const CERTAIN_WIN_RATE: f64 = 1.0 - 1e-9;

/// One battle, through every form, that the heroes enter fully rested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BattleSpec {
    Duel { enemy_id: Id<dq1::Enemy>, can_run: bool },
    Party { set_id: Id<party::EnemySet>, fight_index: usize },
}

/// The parameters of a balance analysis.
#[derive(Clone, Copy)]
pub struct EstimatorOptions<'a> {
    pub duel_strategy: &'a Strategy,
    pub party_strategy: &'a party::Strategy,
    /// The levels to report. `None` selects those around the fights' own and fair levels.
    pub levels: Option<&'a [i64]>,
    /// The size of every sample. `None` adapts the size to each battle.
    pub sample_count: Option<u64>,
    pub seed: u64,
    /// Called once for each measurement.
    pub on_progress: &'a dyn Fn(),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    /// Sampling may stop at [`UNANIMOUS_SAMPLE_COUNT`].
    Coarse,
    Full,
}

fn exceeds_max_mean_turns(stats: &SimulationStats) -> bool {
    stats.turn_count > MAX_MEAN_TURNS * stats.battle_count
}

/// Caches its results by battle and level.
pub struct WinRateEstimator<'a> {
    pub content: &'a Content,
    options: EstimatorOptions<'a>,
    win_rate_cache: HashMap<(BattleSpec, i64), WinRate>,
    optimal_win_rate_cache: HashMap<(BattleSpec, i64), Option<f64>>,
}

impl<'a> WinRateEstimator<'a> {
    pub fn new(content: &'a Content, options: EstimatorOptions<'a>) -> Self {
        Self { content, options, win_rate_cache: HashMap::default(), optimal_win_rate_cache: HashMap::default() }
    }

    pub fn estimate_win_rate(&mut self, battle: BattleSpec, level: i64) -> Result<WinRate, SolverError> {
        if let Some(&win_rate) = self.win_rate_cache.get(&(battle, level)) {
            return Ok(win_rate);
        }
        let win_rate = match battle {
            BattleSpec::Duel { enemy_id, can_run } => {
                let plan = self.create_plan(enemy_id, can_run, level)?;
                // The odds of an optimal plan cost less than building the plan did, so they need no limit.
                let budget =
                    if self.is_strategy_optimal() { Budget::unlimited() } else { Budget::new(EXACT_SOLVER_BUDGET) };
                match plan.solve_odds(&budget) {
                    Ok(odds) => WinRate::from_odds(&odds),
                    Err(_) => WinRate::from_stats(&self.simulate_duels(&plan)),
                }
            }
            BattleSpec::Party { set_id, fight_index } => {
                let gauntlet = Gauntlet::new(self.content, set_id, Some(fight_index), Some(level), 0);
                WinRate::from_stats(&self.simulate_gauntlets(&gauntlet, Precision::Coarse))
            }
        };
        self.win_rate_cache.insert((battle, level), win_rate);
        (self.options.on_progress)();
        Ok(win_rate)
    }

    /// The win rate of optimal play. `None` for a party's fight, or a duel that is too large to solve.
    pub fn solve_optimal_win_rate(&mut self, battle: BattleSpec, level: i64) -> Option<f64> {
        let BattleSpec::Duel { enemy_id, can_run } = battle else { return None };
        if let Ok(win_rate) = self.estimate_win_rate(battle, level)
            && win_rate.sample_count == 0
            && (win_rate.win_probability > CERTAIN_WIN_RATE || self.is_strategy_optimal())
        {
            return Some(win_rate.win_probability);
        }
        let matchup = self.create_matchup(enemy_id, can_run, level);
        (self.options.on_progress)();
        *self.optimal_win_rate_cache.entry((battle, level)).or_insert_with(|| {
            let Plan { tables, initial_hp, initial_resources, .. } =
                Plan::from_rules(&matchup, build_full_tables(&matchup).ok()?, &[]);
            let win_rate =
                compute_optimal_win_rate(&tables, initial_hp, initial_resources, &Budget::new(OPTIMAL_SOLVER_BUDGET));
            Some(win_rate.ok()?.min(1.0))
        })
    }

    /// An estimator with the same options, but for the `basic` strategy.
    pub fn create_basic_estimator(&self) -> Self {
        Self::new(self.content, EstimatorOptions { duel_strategy: &Strategy::Basic, ..self.options })
    }

    /// The mean cost of the battle. For a party, it also refines the cached win rate.
    pub fn estimate_cost(&mut self, battle: BattleSpec, level: i64) -> Result<BattleCost, SolverError> {
        let (stats, initial_hp) = match battle {
            BattleSpec::Duel { enemy_id, can_run } => {
                let plan = self.create_plan(enemy_id, can_run, level)?;
                (self.simulate_duels(&plan), plan.initial_hp)
            }
            BattleSpec::Party { set_id, fight_index } => {
                let gauntlet = Gauntlet::new(self.content, set_id, Some(fight_index), Some(level), 0);
                let stats = self.simulate_gauntlets(&gauntlet, Precision::Full);
                self.win_rate_cache.insert((battle, level), WinRate::from_stats(&stats));
                (stats, gauntlet.members.iter().map(|member| member.hp).sum())
            }
        };
        (self.options.on_progress)();
        let sample_count = stats.get_sample_count() as f64;
        let hp_loss_ratio = (stats.hp_lost as f64 / sample_count / initial_hp.max(1) as f64).clamp(0.0, 1.0);
        Ok(BattleCost { hp_loss_ratio, turn_count: stats.turn_count as f64 / sample_count })
    }

    /// The probability of clearing `set` without a retry. `None` for optimal play, which covers only one duel.
    pub fn estimate_duel_clear_rate(&self, set: &dq1::EnemySet) -> Result<Option<WinRate>, SolverError> {
        if self.is_strategy_optimal() {
            return Ok(None);
        }
        let EstimatorOptions { duel_strategy, sample_count, seed, .. } = self.options;
        let hero = Hero::at_level(&self.content.dq1, fair_level::resolve_set_level(self.content, set), None);
        let duels = Duels::new(self.content, &set.fights, None, hero, true, 0);
        let run_count = sample_count.unwrap_or(ENGINE_SAMPLE_COUNT);
        let stats = simulation::simulate_duel_sets(&duels, duel_strategy, run_count, seed, &|_| ())?;
        Ok(Some(WinRate::from_stats(&stats)))
    }

    /// The probability of clearing the set without a retry.
    pub fn estimate_party_clear_rate(&self, set_id: Id<party::EnemySet>) -> WinRate {
        let gauntlet = Gauntlet::new(self.content, set_id, None, None, 0);
        WinRate::from_stats(&self.simulate_gauntlets(&gauntlet, Precision::Full))
    }

    fn is_strategy_optimal(&self) -> bool {
        matches!(self.options.duel_strategy, Strategy::Optimal)
    }

    fn create_matchup(&self, enemy_id: Id<dq1::Enemy>, can_run: bool, level: i64) -> Matchup<'a> {
        let data = &self.content.dq1;
        let hero = Hero::at_level(data, level, None);
        Matchup { can_run, ..Matchup::new(data, hero, data.enemies[enemy_id].clone()) }
    }

    fn create_plan(&self, enemy_id: Id<dq1::Enemy>, can_run: bool, level: i64) -> Result<Plan, SolverError> {
        Plan::new(&self.create_matchup(enemy_id, can_run, level), self.options.duel_strategy)
    }

    fn simulate_duels(&self, plan: &Plan) -> SimulationStats {
        let run_samples = |sample_count| simulation::simulate_duels(plan, sample_count, self.options.seed, &|_| ());
        if let Some(sample_count) = self.options.sample_count {
            return run_samples(sample_count);
        }
        let initial_stats = run_samples(INITIAL_DUEL_SAMPLE_COUNT);
        if exceeds_max_mean_turns(&initial_stats) { initial_stats } else { run_samples(DUEL_SAMPLE_COUNT) }
    }

    fn simulate_gauntlets(&self, gauntlet: &Gauntlet, precision: Precision) -> SimulationStats {
        let run_samples = |sample_count, seed| {
            simulation::simulate_gauntlets(gauntlet, self.options.party_strategy, sample_count, seed, &|_| ())
        };
        if let Some(sample_count) = self.options.sample_count {
            return run_samples(sample_count, self.options.seed);
        }
        let mut stats = SimulationStats::default();
        for total_count in [INITIAL_GAUNTLET_SAMPLE_COUNT, UNANIMOUS_SAMPLE_COUNT, ENGINE_SAMPLE_COUNT] {
            let additional_count = total_count - stats.get_sample_count();
            stats = stats.merge(run_samples(additional_count, derive_seed(self.options.seed, total_count)));
            let is_unanimous = total_count == UNANIMOUS_SAMPLE_COUNT && stats.outcome_counts.contains(&total_count);
            if exceeds_max_mean_turns(&stats) || (is_unanimous && precision == Precision::Coarse) {
                break;
            }
        }
        stats
    }
}
