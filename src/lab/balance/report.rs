//! The result of a balance analysis.

use std::collections::BTreeMap;

use crate::analysis::fair_level::{MIN_FAIR_SUCCESS_RATE, WinRate};
use crate::pack::RuleSet;

/// A fight is trivial if its success rate is at least this, and it costs less than [`MAX_TRIVIAL_HP_LOSS_RATIO`].
const MIN_TRIVIAL_SUCCESS_RATE: f64 = 0.99;
const MAX_TRIVIAL_HP_LOSS_RATIO: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DifficultyRating {
    Trivial,
    Fair,
    Hard,
    Hopeless,
    /// Fair, but the enemy flees more often than it is defeated.
    Elusive,
}

impl DifficultyRating {
    pub(super) fn from_win_rate(win_rate: WinRate, hp_loss_ratio: f64) -> Self {
        let success_rate = win_rate.get_success_rate();
        if win_rate.is_fair() && win_rate.enemy_fled_probability > win_rate.win_probability {
            Self::Elusive
        } else if success_rate >= MIN_TRIVIAL_SUCCESS_RATE && hp_loss_ratio < MAX_TRIVIAL_HP_LOSS_RATIO {
            Self::Trivial
        } else if win_rate.is_fair() {
            Self::Fair
        } else if success_rate + MIN_FAIR_SUCCESS_RATE >= 1.0 {
            Self::Hard
        } else {
            Self::Hopeless
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Trivial => "trivial",
            Self::Fair => "fair",
            Self::Hard => "hard",
            Self::Hopeless => "hopeless",
            Self::Elusive => "elusive",
        }
    }
}

/// Below both of these, playing well makes no difference that a player would notice.
const MIN_DECISIVE_WIN_RATE_GAIN: f64 = 0.02;
const MIN_DECISIVE_SAVING: f64 = 0.1;

/// What a battle costs, on average.
#[derive(Clone, Copy, Debug, Default)]
pub struct BattleCost {
    /// The fraction of the hero's HP.
    pub hp_loss_ratio: f64,
    pub turn_count: f64,
}

/// How the `basic` strategy does in a duel, beside the strategy of the report.
#[derive(Clone, Copy, Debug)]
pub struct BasicComparison {
    pub basic_win_rate: WinRate,
    pub basic_cost: BattleCost,
    pub cost: BattleCost,
}

impl BasicComparison {
    /// The fraction of the HP or of the turns that `basic` spends which the report's strategy saves, whichever is more.
    pub fn compute_saving(&self) -> f64 {
        // A fraction of an amount that is next to nothing would be noise.
        let compute_fraction = |cost: f64, basic_cost: f64| (basic_cost - cost) / basic_cost.max(0.02);
        let hp_saving = compute_fraction(self.cost.hp_loss_ratio, self.basic_cost.hp_loss_ratio);
        hp_saving.max(compute_fraction(self.cost.turn_count, self.basic_cost.turn_count)).max(0.0)
    }
}

impl FightAnalysis {
    /// Whether any play does noticeably better than `basic`. `None` for a party's fight.
    pub fn has_decisions(&self) -> Option<bool> {
        let comparison = self.basic_comparison?;
        let best_win_rate = self.optimal_win_rate.unwrap_or(0.0).max(self.win_rate.win_probability);
        let win_rate_gain = best_win_rate - comparison.basic_win_rate.win_probability;
        Some(win_rate_gain >= MIN_DECISIVE_WIN_RATE_GAIN || comparison.compute_saving() >= MIN_DECISIVE_SAVING)
    }
}

/// The difficulty of one fight.
#[derive(Clone, Debug)]
pub struct FightAnalysis {
    pub name: String,
    /// Every enemy that can appear in the fight.
    pub enemy_ids: Vec<String>,
    /// The heroes' level, to which `win_rate`, `optimal_win_rate`, `hp_loss_ratio` and `rating` apply.
    pub level: i64,
    pub win_rate: WinRate,
    /// `None` for a party's fight, or a duel that is too large to solve.
    pub optimal_win_rate: Option<f64>,
    /// `None` for a party's fight.
    pub basic_comparison: Option<BasicComparison>,
    /// The mean fraction of the heroes' HP that the fight costs.
    pub hp_loss_ratio: f64,
    pub rating: DifficultyRating,
    /// Whether the success rate is far below that of the previous fight.
    pub is_spike: bool,
    /// The lowest level at which the fight is fair, even if `win_rate_by_level` omits it.
    pub fair_level: Option<i64>,
    pub win_rate_by_level: BTreeMap<i64, WinRate>,
    /// A separate analysis for each enemy of a `one_of`.
    pub candidates: Vec<FightAnalysis>,
}

/// Identifies an enemy set in a report.
#[derive(Clone, Debug)]
pub struct SetLabel {
    pub id: String,
    pub name: String,
}

/// The difficulty of one enemy set, or of the enemies that are in no set.
#[derive(Clone, Debug)]
pub struct BalanceReport {
    pub rule_set: RuleSet,
    /// `None` for enemies that are in no set.
    pub set: Option<SetLabel>,
    pub title: String,
    /// The highest level that the heroes can reach.
    pub max_level: i64,
    pub fights: Vec<FightAnalysis>,
    /// The probability of clearing all fights in sequence, with resources carried over. `None` for a single fight.
    pub clear_rate: Option<WinRate>,
}
