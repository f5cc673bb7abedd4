//! The probability of victory, from exact odds or from a simulation.

use crate::analysis::simulation::SimulationStats;
use crate::session::BattleResult;
use crate::solver::Odds;

/// A fight is fair if the hero wins, or the enemy flees, with at least this probability.
pub const MIN_FAIR_SUCCESS_RATE: f64 = 0.9;

/// The probability of victory, with its uncertainty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WinRate {
    pub win_probability: f64,
    /// The bounds of the 95% confidence interval. They are equal if the result is exact.
    pub lower_bound: f64,
    pub upper_bound: f64,
    /// The number of simulated battles, or 0 if the result is exact.
    pub sample_count: u64,
    pub stalemate_probability: f64,
    pub enemy_fled_probability: f64,
}

impl WinRate {
    pub fn from_odds(odds: &Odds) -> Self {
        let win_probability = odds.victory.min(1.0);
        Self {
            win_probability,
            lower_bound: win_probability,
            upper_bound: win_probability,
            sample_count: 0,
            stalemate_probability: odds.stalemate,
            enemy_fled_probability: odds.enemy_fled.min(1.0),
        }
    }

    pub fn from_stats(stats: &SimulationStats) -> Self {
        let [lower_bound, upper_bound] = stats.compute_confidence_interval(BattleResult::Victory);
        Self {
            win_probability: stats.get_outcome_rate(BattleResult::Victory),
            lower_bound,
            upper_bound,
            sample_count: stats.get_sample_count(),
            stalemate_probability: stats.get_outcome_rate(BattleResult::Stalemate),
            enemy_fled_probability: stats.get_outcome_rate(BattleResult::EnemyFled),
        }
    }

    /// Returns the win rate of a fight that is drawn uniformly from those of `rates`.
    pub fn compute_mean(rates: &[Self]) -> Self {
        let average_field = |get_field: fn(&Self) -> f64| rates.iter().map(get_field).sum::<f64>() / rates.len() as f64;
        Self {
            win_probability: average_field(|rate| rate.win_probability),
            lower_bound: average_field(|rate| rate.lower_bound),
            upper_bound: average_field(|rate| rate.upper_bound),
            sample_count: rates.iter().map(|rate| rate.sample_count).sum(),
            stalemate_probability: average_field(|rate| rate.stalemate_probability),
            enemy_fled_probability: average_field(|rate| rate.enemy_fled_probability),
        }
    }

    /// Returns the larger distance from the estimate to a bound of its confidence interval.
    pub fn get_margin_of_error(self) -> f64 {
        (self.win_probability - self.lower_bound).max(self.upper_bound - self.win_probability)
    }

    /// Returns the probability that the hero wins or the enemy flees. Weak enemies flee, so by victories alone they
    /// would appear to get harder as the hero's level rises.
    pub fn get_success_rate(self) -> f64 {
        self.win_probability + self.enemy_fled_probability
    }

    pub fn is_fair(self) -> bool {
        self.get_success_rate() >= MIN_FAIR_SUCCESS_RATE
    }
}
