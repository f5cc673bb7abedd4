//! How the outcome of a battle affects a run.

use serde::{Deserialize, Serialize};

use crate::battle::Outcome;

/// What follows a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunTransition {
    /// The same fight continues against the enemy's next form.
    NextForm,
    NextFight,
    /// The last fight is over. [`Run::get_outcome`](crate::campaign::Run::get_outcome) returns whether every
    /// fight was won.
    Cleared,
    /// A defeat or a stalemate. The fight can be retried.
    Lost,
}

/// Which sides have fled from any fight of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct FleeFlags {
    #[serde(rename = "hero")]
    pub has_hero_fled: bool,
    #[serde(rename = "enemy")]
    pub has_enemy_fled: bool,
}

impl FleeFlags {
    pub(super) fn record_outcome(&mut self, outcome: Outcome) {
        self.has_hero_fled |= outcome == Outcome::Fled;
        self.has_enemy_fled |= outcome == Outcome::EnemyFled;
    }
}
