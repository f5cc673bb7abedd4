//! The result of solving a duel exactly.

use crate::battle::Outcome;

/// The exact probability of each result of a duel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    pub victory: f64,
    pub defeat: f64,
    pub fled: f64,
    pub enemy_fled: f64,
    pub stalemate: f64,
    /// The expected number of uses, indexed by form, then command, then hero HP.
    pub expected_uses: Vec<Vec<Vec<f64>>>,
    /// For each form, the probability of defeating it.
    pub victory_by_form: Vec<f64>,
}

impl Odds {
    pub(super) fn add_outcome(&mut self, outcome: Outcome, probability: f64) {
        match outcome {
            Outcome::Victory => self.victory += probability,
            Outcome::Defeat => self.defeat += probability,
            Outcome::Fled => self.fled += probability,
            Outcome::EnemyFled => self.enemy_fled += probability,
        }
    }
}
