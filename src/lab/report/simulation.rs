//! The result of a simulation in a report.

use serde::Serialize;

use super::outcomes::PerOutcome;
use crate::analysis::simulation::SimulationStats;

/// Rates and means per sample. A sample is one battle, or one run through an enemy set.
#[derive(Clone, Debug, Serialize)]
pub struct SimulationReport {
    #[serde(flatten)]
    pub outcome_rates: PerOutcome<f64>,
    /// The lower and upper bound of each rate's 95% confidence interval.
    #[serde(rename = "intervals")]
    pub confidence_intervals: PerOutcome<[f64; 2]>,
    #[serde(rename = "battles")]
    pub sample_count: u64,
    #[serde(rename = "turns")]
    pub mean_turn_count: f64,
    #[serde(rename = "hp_lost")]
    pub mean_hp_lost: f64,
    #[serde(rename = "mp_spent")]
    pub mean_mp_spent: f64,
    #[serde(rename = "items_spent")]
    pub mean_items_spent: f64,
    #[serde(rename = "exp")]
    pub mean_exp: f64,
    #[serde(rename = "gold")]
    pub mean_gold: f64,
    /// The fraction of runs that ended at each fight. Empty for a single fight.
    #[serde(rename = "lost_at", skip_serializing_if = "Vec::is_empty")]
    pub loss_rates_by_fight: Vec<f64>,
}

impl SimulationReport {
    pub fn new(stats: &SimulationStats) -> Self {
        let sample_count = stats.get_sample_count();
        let compute_mean = |total: f64| total / sample_count as f64;
        Self {
            outcome_rates: PerOutcome::from_fn(|result| stats.get_outcome_rate(result)),
            confidence_intervals: PerOutcome::from_fn(|result| stats.compute_confidence_interval(result)),
            sample_count,
            mean_turn_count: compute_mean(stats.turn_count as f64),
            mean_hp_lost: compute_mean(stats.hp_lost as f64),
            mean_mp_spent: compute_mean(stats.mp_spent as f64),
            mean_items_spent: compute_mean(stats.items_spent as f64),
            mean_exp: compute_mean(stats.exp as f64),
            mean_gold: compute_mean(stats.milligold as f64 / 1000.0),
            loss_rates_by_fight: stats.loss_counts_by_fight.iter().map(|&count| compute_mean(count as f64)).collect(),
        }
    }
}
