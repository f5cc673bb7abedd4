//! Battle outcomes in a report.

use serde::Serialize;

use crate::session::BattleResult;
use crate::solver::Odds;

/// Every result, in report order.
pub const BATTLE_RESULTS: [BattleResult; 5] =
    [BattleResult::Victory, BattleResult::Defeat, BattleResult::Fled, BattleResult::EnemyFled, BattleResult::Stalemate];

/// The JSON spelling of `result`, which is `None` while the battle awaits a command.
pub fn get_outcome_key(result: Option<BattleResult>) -> &'static str {
    match result {
        Some(BattleResult::Victory) => "victory",
        Some(BattleResult::Defeat) => "defeat",
        Some(BattleResult::Fled) => "fled",
        Some(BattleResult::EnemyFled) => "enemy_fled",
        Some(BattleResult::Stalemate) => "stalemate",
        None => "unfinished",
    }
}

/// One value for each [`BattleResult`].
#[derive(Clone, Copy, Debug, Serialize)]
pub struct PerOutcome<T> {
    pub victory: T,
    pub defeat: T,
    pub fled: T,
    pub enemy_fled: T,
    pub stalemate: T,
}

impl<T: Copy> PerOutcome<T> {
    pub fn from_fn(compute_value: impl Fn(BattleResult) -> T) -> Self {
        Self {
            victory: compute_value(BattleResult::Victory),
            defeat: compute_value(BattleResult::Defeat),
            fled: compute_value(BattleResult::Fled),
            enemy_fled: compute_value(BattleResult::EnemyFled),
            stalemate: compute_value(BattleResult::Stalemate),
        }
    }

    pub fn get(&self, result: BattleResult) -> T {
        match result {
            BattleResult::Victory => self.victory,
            BattleResult::Defeat => self.defeat,
            BattleResult::Fled => self.fled,
            BattleResult::EnemyFled => self.enemy_fled,
            BattleResult::Stalemate => self.stalemate,
        }
    }
}

impl PerOutcome<f64> {
    /// Caps each probability at 1, which rounding errors can exceed.
    pub fn from_odds(odds: &Odds) -> Self {
        Self {
            victory: odds.victory.min(1.0),
            defeat: odds.defeat.min(1.0),
            fled: odds.fled.min(1.0),
            enemy_fled: odds.enemy_fled.min(1.0),
            stalemate: odds.stalemate.min(1.0),
        }
    }
}
