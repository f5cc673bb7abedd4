//! Analyzes one fight.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::HashSet;

use super::estimator::{BattleSpec, WinRateEstimator};
use super::report::{BasicComparison, BattleCost, DifficultyRating, FightAnalysis};
use crate::analysis::fair_level::WinRate;
use crate::content::{Content, party};
use crate::document::Id;
use crate::solver::SolverError;

/// A fight to analyze.
pub struct FightCase {
    /// The fight draws one of these uniformly. A duplicate is drawn more often.
    pub battles: Vec<BattleSpec>,
    /// `None` to analyze the fight at its fair level.
    pub level: Option<i64>,
}

pub fn iter_monster_ids(fight: &party::Fight) -> impl Iterator<Item = Id<party::Monster>> {
    fight.iter_spawns().map(|spawn| spawn.monster)
}

/// Keeps the first occurrence of each value.
fn remove_duplicates<T: Eq + Hash + Copy>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen_values = HashSet::default();
    values.into_iter().filter(|&value| seen_values.insert(value)).collect()
}

impl FightCase {
    /// Leaves `is_spike` and `win_rate_by_level`, which depend on the other fights, at their defaults.
    pub fn analyze(&self, estimator: &mut WinRateEstimator, max_level: i64) -> Result<FightAnalysis, SolverError> {
        let level = match self.level {
            Some(level) => level.min(max_level),
            None => self.find_fair_level(estimator, max_level)?.unwrap_or(max_level),
        };
        let battle_count = self.battles.len() as f64;
        // This comes first because it refines the cached win rate of a party's fight.
        let cost = self.estimate_cost(estimator, level)?;
        let basic_comparison = match self.battles[0] {
            BattleSpec::Duel { .. } => {
                let basic_estimator = &mut estimator.create_basic_estimator();
                let basic_win_rate = self.estimate_win_rate(basic_estimator, level)?;
                Some(BasicComparison { basic_win_rate, basic_cost: self.estimate_cost(basic_estimator, level)?, cost })
            }
            BattleSpec::Party { .. } => None,
        };
        let optimal_win_rate_sum: Option<f64> =
            self.battles.iter().map(|&battle| estimator.solve_optimal_win_rate(battle, level)).sum();
        let win_rate = self.estimate_win_rate(estimator, level)?;
        let fair_level = self.find_fair_level(estimator, max_level)?;
        let candidate_cases = self.split_by_candidate(level);
        let candidates =
            candidate_cases.iter().map(|case| case.analyze(estimator, max_level)).collect::<Result<_, _>>()?;
        // Against a pattern, a cheap victory has to be earned, so the fight is trivial only if `basic` finds it so.
        let has_pattern = |battle: &BattleSpec| matches!(*battle, BattleSpec::Duel { enemy_id, .. } if estimator.content.dq1.enemies[enemy_id].pattern.is_some());
        let basic_hp_loss_ratio = basic_comparison
            .filter(|_| self.battles.iter().any(has_pattern))
            .map_or(0.0, |comparison| comparison.basic_cost.hp_loss_ratio);
        Ok(FightAnalysis {
            name: self.format_name(estimator.content),
            enemy_ids: self.list_enemy_ids(estimator.content),
            level,
            win_rate,
            optimal_win_rate: optimal_win_rate_sum.map(|sum| sum / battle_count),
            basic_comparison,
            hp_loss_ratio: cost.hp_loss_ratio,
            rating: DifficultyRating::from_win_rate(win_rate, cost.hp_loss_ratio.max(basic_hp_loss_ratio)),
            is_spike: false,
            fair_level,
            win_rate_by_level: BTreeMap::new(),
            candidates,
        })
    }

    /// Fills `win_rate_by_level` in `analysis` and in its candidates.
    pub fn fill_level_win_rates(
        &self,
        estimator: &mut WinRateEstimator,
        analysis: &mut FightAnalysis,
        levels: &[i64],
    ) -> Result<(), SolverError> {
        for &level in levels {
            analysis.win_rate_by_level.insert(level, self.estimate_win_rate(estimator, level)?);
        }
        for (case, candidate) in self.split_by_candidate(analysis.level).iter().zip(&mut analysis.candidates) {
            case.fill_level_win_rates(estimator, candidate, levels)?;
        }
        Ok(())
    }

    fn estimate_cost(&self, estimator: &mut WinRateEstimator, level: i64) -> Result<BattleCost, SolverError> {
        let costs = self.battles.iter().map(|&battle| estimator.estimate_cost(battle, level));
        let costs = costs.collect::<Result<Vec<_>, _>>()?;
        let compute_mean =
            |get_field: fn(&BattleCost) -> f64| costs.iter().map(get_field).sum::<f64>() / costs.len() as f64;
        Ok(BattleCost {
            hp_loss_ratio: compute_mean(|cost| cost.hp_loss_ratio),
            turn_count: compute_mean(|cost| cost.turn_count),
        })
    }

    fn estimate_win_rate(&self, estimator: &mut WinRateEstimator, level: i64) -> Result<WinRate, SolverError> {
        let win_rates = self.battles.iter().map(|&battle| estimator.estimate_win_rate(battle, level));
        Ok(WinRate::compute_mean(&win_rates.collect::<Result<Vec<_>, _>>()?))
    }

    fn find_fair_level(&self, estimator: &mut WinRateEstimator, max_level: i64) -> Result<Option<i64>, SolverError> {
        // A level's default gear can be worse than the previous level's, so a binary search would be wrong.
        for level in 1..=max_level {
            if self.estimate_win_rate(estimator, level)?.is_fair() {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }

    fn list_distinct_battles(&self) -> Vec<BattleSpec> {
        remove_duplicates(self.battles.iter().copied())
    }

    /// A case for each enemy that a `one_of` can draw. Empty if there is only one.
    fn split_by_candidate(&self, level: i64) -> Vec<Self> {
        let battles = self.list_distinct_battles();
        if battles.len() <= 1 {
            return Vec::new();
        }
        battles.into_iter().map(|battle| Self { battles: vec![battle], level: Some(level) }).collect()
    }

    fn format_name(&self, content: &Content) -> String {
        let battles = self.list_distinct_battles();
        match battles[..] {
            [BattleSpec::Duel { enemy_id, .. }] => {
                let name = &content.dq1.enemies[enemy_id].name;
                let form_count = content.dq1.iter_form_ids(enemy_id).count();
                if form_count > 1 { format!("{name} ({form_count} forms)") } else { name.to_string() }
            }
            [BattleSpec::Party { set_id, fight_index }] => {
                content.party.sets[set_id].fights[fight_index].get_label(&content.party).to_owned()
            }
            _ => format!("one of {}", battles.len()),
        }
    }

    fn list_enemy_ids(&self, content: &Content) -> Vec<String> {
        let mut enemy_ids = Vec::new();
        for battle in self.list_distinct_battles() {
            match battle {
                BattleSpec::Duel { enemy_id, .. } => {
                    let form_ids = content.dq1.iter_form_ids(enemy_id);
                    enemy_ids.extend(form_ids.map(|id| content.names.get_id_str(id).to_owned()));
                }
                BattleSpec::Party { set_id, fight_index } => {
                    let monster_ids =
                        remove_duplicates(iter_monster_ids(&content.party.sets[set_id].fights[fight_index]));
                    enemy_ids.extend(monster_ids.into_iter().map(|id| content.names.get_id_str(id).to_owned()));
                }
            }
        }
        enemy_ids
    }
}
