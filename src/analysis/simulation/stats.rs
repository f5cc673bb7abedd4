//! The totals of a simulation, and the statistics derived from them.

use crate::session::BattleResult;
use crate::solver::ResourceTotals;

/// The JSON key of each [`BattleResult`], in declaration order.
pub const OUTCOME_KEYS: [&str; 5] = ["victory", "defeat", "fled", "enemy_fled", "stalemate"];
const Z_SCORE_95: f64 = 1.959_963_984_540_054;

/// Totals over battles, or over runs of a set. A run is a victory if each of its fights is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SimulationStats {
    /// In the order of [`OUTCOME_KEYS`].
    pub outcome_counts: [u64; 5],
    /// Each form and each fight counts as one battle.
    pub battle_count: u64,
    /// The number of the heroes' commands.
    pub turn_count: u64,
    pub hp_lost: i64,
    pub mp_spent: i64,
    pub items_spent: i64,
    pub exp: i128,
    /// Gold in thousandths, because a sampled duel adds the mean gold of each victory.
    pub milligold: i128,
    /// For a set: the number of runs that were lost at each fight.
    pub loss_counts_by_fight: Vec<u64>,
}

impl SimulationStats {
    pub fn merge(mut self, other: Self) -> Self {
        add_counts(&mut self.outcome_counts, &other.outcome_counts);
        self.battle_count += other.battle_count;
        self.turn_count += other.turn_count;
        self.hp_lost += other.hp_lost;
        self.mp_spent += other.mp_spent;
        self.items_spent += other.items_spent;
        self.exp += other.exp;
        self.milligold += other.milligold;
        let fight_count = self.loss_counts_by_fight.len().max(other.loss_counts_by_fight.len());
        self.loss_counts_by_fight.resize(fight_count, 0);
        add_counts(&mut self.loss_counts_by_fight, &other.loss_counts_by_fight);
        self
    }

    pub(super) fn add_spent_resources(&mut self, spent_totals: ResourceTotals) {
        self.hp_lost += spent_totals.hp;
        self.mp_spent += spent_totals.mp;
        self.items_spent += spent_totals.item_count;
    }

    pub fn get_sample_count(&self) -> u64 {
        self.outcome_counts.iter().sum()
    }

    /// Returns the fraction of samples with `result`.
    pub fn get_outcome_rate(&self, result: BattleResult) -> f64 {
        self.outcome_counts[result as usize] as f64 / self.get_sample_count() as f64
    }

    /// Returns the lower and upper bounds of the 95% Wilson score interval of an outcome's probability.
    pub fn compute_confidence_interval(&self, result: BattleResult) -> [f64; 2] {
        let sample_count = self.get_sample_count() as f64;
        let rate = self.get_outcome_rate(result);
        let z_squared = Z_SCORE_95 * Z_SCORE_95;
        let center = rate + z_squared / (2.0 * sample_count);
        let variance = rate * (1.0 - rate) / sample_count + z_squared / (4.0 * sample_count * sample_count);
        let half_width = Z_SCORE_95 * variance.sqrt();
        let denominator = 1.0 + z_squared / sample_count;
        let lower_bound = (center - half_width) / denominator;
        let upper_bound = (center + half_width) / denominator;
        [lower_bound.clamp(0.0, rate), upper_bound.clamp(rate, 1.0)]
    }
}

/// `totals[i] += counts[i]`
pub(super) fn add_counts(totals: &mut [u64], counts: &[u64]) {
    for (total, count) in totals.iter_mut().zip(counts) {
        *total += count;
    }
}
