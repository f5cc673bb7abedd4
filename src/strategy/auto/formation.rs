//! Scores the party's formation, and finds the step that improves it most.

use super::evaluator::{BattleEvaluator, IncomingDamage};
use crate::battle::{AlternatingTurns, Battle, BattleState, BattlerId, Roster};
use crate::content::Cell;
use crate::dice::Dice;
use crate::rules::party::{ActionDefinition, PartyRules};

/// A step must gain more than `base_turn_score` divided by this, so that heroes do not step for negligible gains.
const MIN_STEP_GAIN_DIVISOR: i64 = 5;

impl BattleEvaluator<'_, '_> {
    /// Returns the cell to which a step by `actor` most improves the formation's score, if the gain is large enough.
    pub fn find_best_step(&self, actor: BattlerId) -> Option<Cell> {
        let mut step_cells = self.rules.iter_step_cells(self.state, actor).peekable();
        step_cells.peek()?;
        let original_cell = self.state.roster[actor].cell?;
        let current_score = self.score_formation(self.state, &self.incoming_damage);
        let mut scratch_state = self.clone_state();
        let scored_cells = step_cells.map(|cell| {
            swap_cells(&mut scratch_state.roster, actor, cell);
            let score = self.score_formation(&scratch_state, &self.estimate_incoming_damage(&scratch_state));
            swap_cells(&mut scratch_state.roster, actor, original_cell);
            (score, cell)
        });
        let (best_score, best_cell) = scored_cells.max()?;
        (best_score > current_score + self.base_turn_score / MIN_STEP_GAIN_DIVISOR).then_some(best_cell)
    }

    /// Returns a new state with a copy of the roster, on which steps can be evaluated.
    fn clone_state(&self) -> BattleState {
        let rules = PartyRules::new(self.rules.data, Vec::new());
        Battle::new(rules, self.state.roster.clone(), Box::new(AlternatingTurns::default()), Dice::seeded(0)).field
    }

    fn score_formation(&self, state: &BattleState, incoming_damage: &[IncomingDamage]) -> i64 {
        let mut score = 0;
        for &hero_id in &self.active_heroes {
            let damage_taken = incoming_damage[hero_id.0];
            let weapon_output = self.turn_outputs[hero_id.0].weapon;
            let max_damage_dealt = self
                .iter_enemies()
                .map(|enemy_id| {
                    self.scale_by_distance(state, hero_id, enemy_id, ActionDefinition::Attack, weapon_output)
                })
                .max()
                .unwrap_or(0);
            let risk_penalty = self.compute_risk_penalty(hero_id, self.projected_hp[hero_id.0], damage_taken);
            score += max_damage_dealt - damage_taken.expected / 2 - risk_penalty;
        }
        for battler_id in state.roster.active() {
            let Some(idol) = self.rules.get_idol(battler_id) else { continue };
            for target in self.rules.list_idol_targets(&state.roster, battler_id) {
                if self.is_hero(target) {
                    score += self.score_idol_effects(battler_id, idol, target);
                }
            }
        }
        score
    }
}

/// Moves `actor` to `cell`. The occupant of `cell`, if any, takes the actor's previous cell.
fn swap_cells(roster: &mut Roster, actor: BattlerId, cell: Cell) {
    if let Some(occupant_id) = roster.find_occupant(roster[actor].faction, cell) {
        roster[occupant_id].cell = roster[actor].cell;
    }
    roster[actor].cell = Some(cell);
}
