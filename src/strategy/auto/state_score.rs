//! Scores states and buffs from their definitions and from the battler that they affect.

use super::evaluator::{BattleEvaluator, MAX_AMOUNT};
use crate::battle::BattlerId;
use crate::content::party::{KO_STATE_ID, ReleaseTiming, Restriction, Stat, State};
use crate::document::Id;

/// The maximum number of rounds for which a state or buff is scored.
const MAX_EFFECT_ROUNDS: i64 = 5;

impl BattleEvaluator<'_, '_> {
    pub fn score_inflicted_states(&self, target: BattlerId, state_ids: &[Id<State>]) -> i64 {
        let rules = self.rules;
        let mut score = 0;
        for &state_id in state_ids {
            let status_effect = &rules.data.states[state_id];
            let restriction = status_effect.restriction;
            let has_no_effect = self.state.roster[target].find_state(state_id).is_some()
                || self.pending_state_changes.contains(&(target, state_id))
                || rules.is_immune_to_state(self.state, target, state_id)
                || (restriction.is_uncontrollable() && rules.get_stats(target).restriction >= restriction);
            if has_no_effect {
                continue;
            }
            let inflict_percent =
                if status_effect.irresistible { 100 } else { rules.get_inflict_percent(target, state_id) };
            score += self.score_state(target, status_effect, status_effect.turns.min) * inflict_percent / 100;
        }
        score
    }

    pub fn score_cured_states(&self, target: BattlerId, state_ids: &[Id<State>]) -> i64 {
        let mut score = 0;
        for &state_id in state_ids {
            if state_id != KO_STATE_ID
                && !self.pending_state_changes.contains(&(target, state_id))
                && let Some(active_state) = self.state.roster[target].find_state(state_id)
                && let Some(turn_count) = active_state.remaining_turns
            {
                score -= self.score_state(target, &self.rules.data.states[state_id], turn_count);
            }
        }
        score
    }

    fn score_state(&self, target: BattlerId, status_effect: &State, turn_count: i64) -> i64 {
        let turn_count =
            if status_effect.release == ReleaseTiming::Never { MAX_EFFECT_ROUNDS } else { turn_count.max(1) };
        let full_score = self.score_state_per_round(target, status_effect) * self.estimate_duration(target, turn_count);
        self.to_party_score(target, full_score * (200 - *status_effect.shock_chance) / 200)
    }

    /// Estimates the number of rounds for which an effect of `turn_count` turns on `target` matters. One of several
    /// enemies is usually defeated before the battle ends.
    fn estimate_duration(&self, target: BattlerId, turn_count: i64) -> i64 {
        let is_in_enemy_group = !self.is_hero(target) && self.iter_enemies().count() > 1;
        let survival_rounds = if is_in_enemy_group {
            1 + self.projected_hp[target.0] / (2 * self.base_turn_score)
        } else {
            MAX_EFFECT_ROUNDS
        };
        turn_count.min(MAX_EFFECT_ROUNDS).min(self.remaining_rounds).min(survival_rounds)
    }

    /// Estimates the damage that `target` takes per round.
    fn estimate_damage_taken(&self, target: BattlerId) -> i64 {
        if self.is_hero(target) { self.incoming_damage[target.0].expected } else { 3 * self.base_turn_score }
    }

    /// Scores one round of `status_effect`, from the perspective of `target`.
    fn score_state_per_round(&self, target: BattlerId, status_effect: &State) -> i64 {
        let output = self.turn_outputs[target.0];
        let traits = &status_effect.traits;
        let damage_taken = self.estimate_damage_taken(target);
        let max_hp = self.state.roster[target].hp().max;
        let lost_output = match status_effect.restriction {
            Restriction::None => 0,
            Restriction::NoMagic => output.spell,
            Restriction::AttackFoes => (output.get_total() - output.attack).max(0),
            Restriction::AttackAnyone | Restriction::NoAction => output.get_total(),
            Restriction::AttackAllies => output.get_total() + output.attack,
        };
        let stat_score: i64 =
            status_effect.rates.iter().map(|(&stat, rate)| self.score_stat_per_round(target, stat, **rate - 100)).sum();
        let extra_action_percent = traits.extra_actions.iter().map(|chance| **chance).sum::<i64>().min(400);
        let retaliation_percent = (*traits.counter).clamp(0, 100) * 3 / 2 + (*traits.reflect).clamp(0, 100);
        let regen_hundredths = (max_hp * *traits.hp_regen).min(100 * damage_taken);
        let trait_score =
            (output.get_total() * extra_action_percent + regen_hundredths + damage_taken * retaliation_percent) / 100;
        let slip_damage = if status_effect.slip { max_hp / 10 } else { 0 };
        let score = (stat_score + trait_score - lost_output - slip_damage).clamp(-MAX_AMOUNT, MAX_AMOUNT);
        // The pack's `helpful` flag covers the effects that are not scored above.
        if score == 0 && status_effect.helpful { self.base_turn_score / 4 } else { score }
    }

    /// Scores one round of `stat` being changed by `delta_percent`, from the perspective of `target`.
    fn score_stat_per_round(&self, target: BattlerId, stat: Stat, delta_percent: i64) -> i64 {
        let output = self.turn_outputs[target.0];
        let affected_amount = match stat {
            Stat::Atk | Stat::Hit => output.weapon,
            Stat::Str => output.weapon * 2 / 3,
            Stat::Int => output.spell * 2 / 3,
            Stat::Pdef | Stat::Mdef | Stat::MaxHp => self.estimate_damage_taken(target) / 3,
            Stat::Dex | Stat::Agi => output.get_total() / 8,
            Stat::MaxMp | Stat::TpRate | Stat::Eva => 0,
        };
        affected_amount * delta_percent / 100
    }

    /// `level_delta` is 1 for a buff and -1 for a debuff.
    pub fn score_buff(&self, target: BattlerId, stat: Stat, level_delta: i64, turn_count: i64) -> i64 {
        let old_level = self.state.roster[target].find_buff(stat).map_or(0, |buff| buff.amount);
        let new_level = (old_level + level_delta).clamp(-2, 2);
        self.score_buff_levels(target, stat, new_level - old_level, turn_count)
    }

    pub fn score_buff_removal(&self, target: BattlerId, stat: Stat) -> i64 {
        let Some(buff) = self.state.roster[target].find_buff(stat) else { return 0 };
        self.score_buff_levels(target, stat, -buff.amount, buff.remaining_turns.unwrap_or(MAX_EFFECT_ROUNDS))
    }

    fn score_buff_levels(&self, target: BattlerId, stat: Stat, level_delta: i64, turn_count: i64) -> i64 {
        let round_score = self.score_stat_per_round(target, stat, 25 * level_delta.clamp(-4, 4));
        self.to_party_score(target, round_score * self.estimate_duration(target, turn_count))
    }
}
