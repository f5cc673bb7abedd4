//! Simulates whole runs of an enemy set on the battle engine.

use std::sync::OnceLock;

use super::chunks::{ProgressCallback, simulate_in_chunks};
use super::stats::SimulationStats;
use crate::battle::{Allegiance, Attribute};
use crate::campaign::{Duels, Gauntlet, Run, RunTransition};
use crate::content::party::Strategy as PartyStrategy;
use crate::dice::derive_seed;
use crate::session::{BattleResult, BattleSession, BattleSetup, Bout};
use crate::solver::{ResourceTotals, SolverError};
use crate::strategy::duel::{PlanCache, Strategy};
use crate::strategy::party;

const RUNS_PER_CHUNK: u64 = 16;

/// Simulates runs of a `party` set, or of one of its fights. Auto chooses the rewards.
pub fn simulate_gauntlets(
    initial_run: &Gauntlet,
    strategy: &PartyStrategy,
    run_count: u64,
    seed: u64,
    report_progress: ProgressCallback,
) -> SimulationStats {
    simulate_runs(&Run::Gauntlet(initial_run.clone()), run_count, seed, report_progress, |_, session| {
        session.run(|battle, actor| Some(party::choose_command(strategy, battle.as_party()?, actor)))
    })
}

/// Simulates runs of a `dq1` set, with level-ups between the fights.
pub fn simulate_duel_sets(
    initial_run: &Duels,
    strategy: &Strategy,
    run_count: u64,
    seed: u64,
    report_progress: ProgressCallback,
) -> Result<SimulationStats, SolverError> {
    let plan_cache = PlanCache::new(strategy);
    let first_error = OnceLock::new();
    let stats = simulate_runs(&Run::Duels(initial_run.clone()), run_count, seed, report_progress, |setup, session| {
        let mut plan = None;
        if let BattleSetup::Duel { enemy_id, .. } = *setup
            && let Some(duel) = session.battle.as_duel()
        {
            match plan_cache.get_plan(&duel.rules.matchup, enemy_id) {
                Ok(cached_plan) => plan = Some(cached_plan),
                Err(error) => _ = first_error.set(error),
            }
        }
        session.run(|battle, _| Some(plan.as_ref()?.choose_action(battle.as_duel()?).into()))
    });
    first_error.into_inner().map_or(Ok(stats), Err)
}

/// `play_battle` plays one battle to its end.
fn simulate_runs<'c>(
    initial_run: &Run<'c>,
    run_count: u64,
    seed: u64,
    report_progress: ProgressCallback,
    play_battle: impl Fn(&BattleSetup, &mut BattleSession<'c>) -> BattleResult + Sync,
) -> SimulationStats {
    let fight_count = initial_run.get_fight_count();
    simulate_in_chunks(run_count, RUNS_PER_CHUNK, seed, report_progress, |chunk_seed, chunk_size| {
        let mut stats = SimulationStats::default();
        if fight_count > 1 {
            stats.loss_counts_by_fight = vec![0; fight_count];
        }
        for run_index in 0..chunk_size {
            let run = initial_run.with_seed(derive_seed(chunk_seed, run_index));
            let result = play_run(run, &mut stats, &play_battle);
            stats.outcome_counts[result as usize] += 1;
        }
        stats
    })
}

/// Plays `run` to its end with no retries, and adds its battles to `stats`.
fn play_run<'c>(
    mut run: Run<'c>,
    stats: &mut SimulationStats,
    play_battle: impl Fn(&BattleSetup, &mut BattleSession<'c>) -> BattleResult,
) -> BattleResult {
    loop {
        let setup = run.setup();
        let mut session = BattleSession::without_history(run.content(), &setup);
        let initial_totals = sum_hero_resources(&session.battle);
        let battle_result = play_battle(&setup, &mut session);
        let reward = session.battle.rules.get_reward();
        stats.battle_count += 1;
        stats.turn_count += u64::from(session.turn_count());
        stats.add_spent_resources(initial_totals - sum_hero_resources(&session.battle));
        stats.exp += i128::from(reward.exp);
        stats.milligold += 1000 * i128::from(reward.gold);
        match run.apply_battle_result(&session.battle) {
            RunTransition::Cleared => return run.get_outcome().into(),
            RunTransition::Lost => {
                if let Some(loss_count) = stats.loss_counts_by_fight.get_mut(run.get_fight_index()) {
                    *loss_count += 1;
                }
                return battle_result;
            }
            _ => {
                if let Run::Gauntlet(gauntlet) = &mut run
                    && let Some(reward_id) = gauntlet.choose_auto_reward()
                {
                    gauntlet.claim_reward(reward_id);
                }
            }
        }
    }
}

fn sum_hero_resources(battle: &Bout) -> ResourceTotals {
    let roster = &battle.field.roster;
    let sum_attribute = |attribute| {
        roster.iter_by_allegiance(Allegiance::Player).map(|hero_id| roster[hero_id].get_current_value(&attribute)).sum()
    };
    ResourceTotals {
        hp: sum_attribute(Attribute::Hp),
        mp: sum_attribute(Attribute::Mp),
        item_count: battle.field.inventory.values().sum(),
    }
}
