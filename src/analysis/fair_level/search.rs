//! Finds the lowest level at which a duel is fair.

use super::win_rate::{MIN_FAIR_SUCCESS_RATE, WinRate};
use crate::analysis::simulation::run_quick_sample;
use crate::content::Content;
use crate::content::dq1::{Enemy, EnemySet};
use crate::document::Id;
use crate::rules::dq1::{Hero, Matchup};
use crate::solver::Budget;
use crate::strategy::duel::Plan;

/// The solver's operation budget for one exact win rate. Above this, simulation is faster.
pub const EXACT_SOLVER_BUDGET: u64 = 200_000_000;
const SAMPLE_BATTLE_COUNT: u64 = 500;
/// A sampled success rate this close to [`MIN_FAIR_SUCCESS_RATE`] is inconclusive.
const SAMPLING_MARGIN: f64 = 0.05;

/// Solves the exact odds only if a small sample, which is faster, is inconclusive.
fn is_fair(plan: &Plan) -> bool {
    let sampled_rate = WinRate::from_stats(&run_quick_sample(plan, SAMPLE_BATTLE_COUNT));
    let is_inconclusive = (sampled_rate.get_success_rate() - MIN_FAIR_SUCCESS_RATE).abs() < SAMPLING_MARGIN;
    if is_inconclusive && let Ok(odds) = plan.solve_odds(&Budget::new(EXACT_SOLVER_BUDGET)) {
        return WinRate::from_odds(&odds).is_fair();
    }
    sampled_rate.is_fair()
}

/// Returns the lowest level at which a hero with that level's kit has a fair duel against `enemy`, or the maximum
/// level if there is none.
pub fn find_fair_level(content: &Content, enemy: &Enemy) -> i64 {
    let data = &content.dq1;
    let max_level = data.levels.len() as i64;
    let is_unfair = |&level: &i64| {
        let matchup = Matchup::new(data, Hero::at_level(data, level, None), enemy.clone());
        Plan::build_for_screening(&matchup).is_ok_and(|plan| !is_fair(&plan))
    };
    // Testing level 1 before the binary search takes one probe instead of five for the weakest enemies, which most
    // players meet first.
    if !is_unfair(&1) {
        return max_level.min(1);
    }
    let levels: Vec<_> = (2..max_level).collect();
    max_level.min(2 + levels.partition_point(is_unfair) as i64)
}

/// Returns the level that `enemy` is meant for, or else its fair level.
pub fn resolve_enemy_level(content: &Content, enemy: &Enemy) -> i64 {
    enemy.level.map_or_else(|| find_fair_level(content, enemy), |level| (*level).min(content.dq1.levels.len() as i64))
}

/// Returns the level of `set`, or else that of its first fight, or else the level of its hardest enemy.
pub fn resolve_set_level(content: &Content, set: &EnemySet) -> i64 {
    if let Some(level) = set.level.or(set.fights[0].level) {
        return *level;
    }
    let mut enemy_ids: Vec<Id<Enemy>> =
        set.fights.iter().flat_map(|fight| fight.get_possible_enemies()).copied().collect();
    enemy_ids.sort_unstable();
    enemy_ids.dedup();
    enemy_ids
        .into_iter()
        .map(|enemy_id| resolve_enemy_level(content, &content.dq1.enemies[enemy_id]))
        .max()
        .unwrap_or(1)
}
