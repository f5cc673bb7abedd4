//! How an enemy moves through the stances of its pattern, and through its phases.

use super::{ActionDelta, HeroStance, Matchup, NextTurn, StatusFlags};
use crate::battle::{Action, StancePosition};
use crate::content::dq1::{Pattern, Stance, StanceTransition, StrikeEffect, Trigger};
use crate::dice::Dice;

impl<'c> Matchup<'c> {
    /// The pattern of a phase. Phase 0 is the enemy's own `pattern`.
    pub fn get_pattern(&self, phase_index: u8) -> Option<&'c Pattern> {
        let pattern_id = self.enemy.iter_pattern_ids().nth(phase_index.into())?;
        Some(&self.data.patterns[pattern_id])
    }

    pub fn get_stance(&self, position: StancePosition) -> Option<&'c Stance> {
        self.data.get_stance(&self.enemy, position.phase_index, position.stance_index)
    }

    /// The enemy's stance, unless it is asleep: sleep suspends a stance.
    pub fn get_active_stance(&self, flags: StatusFlags) -> Option<&'c Stance> {
        self.get_stance(flags.enemy_stance.filter(|_| !flags.is_enemy_asleep)?)
    }

    /// `percent` of the enemy's maximum HP.
    pub fn scale_enemy_hp(&self, percent: i64) -> i64 {
        *self.enemy.max_hp * percent / 100
    }

    /// The first stance of a phase. `None`, with no draw, if the enemy has no pattern.
    pub fn roll_opening_stance(&self, phase_index: u8, dice: &mut Dice) -> Option<StancePosition> {
        let pattern = self.get_pattern(phase_index)?;
        let opening_index = dice.roll_between("opening stance", 0, pattern.opening.len().max(1) as i64 - 1);
        let stance_id = pattern.opening.get(opening_index as usize);
        let stance_index = stance_id.and_then(|stance_id| pattern.find_stance_index(stance_id)).unwrap_or(0);
        Some(StancePosition { phase_index, stance_index: stance_index as u8, turn_count: 0 })
    }

    /// The first transition of the stance at `position` that satisfies `is_applicable` and its own `chance`, and the
    /// position that it leads to.
    fn roll_transition(
        &self,
        position: StancePosition,
        dice: &mut Dice,
        is_applicable: impl Fn(&StanceTransition) -> bool,
    ) -> Option<(&'c StanceTransition, StancePosition)> {
        let transition = self.get_stance(position)?.transitions.iter().find(|transition| {
            is_applicable(transition) && transition.chance.is_none_or(|chance| dice.roll_chance("stance", *chance))
        })?;
        let stance_index = self.get_pattern(position.phase_index)?.find_stance_index(&transition.to)? as u8;
        Some((transition, StancePosition { stance_index, turn_count: 0, ..position }))
    }

    /// Adds the enemy's reaction to `delta`, which is the effect of the hero's `action` under `flags`.
    pub(super) fn apply_reaction(
        &self,
        flags: StatusFlags,
        action: Action,
        mut delta: ActionDelta,
        dice: &mut Dice,
    ) -> ActionDelta {
        let Some(position) = flags.enemy_stance.filter(|_| !flags.is_enemy_asleep) else { return delta };
        let has_damage = delta.enemy_hp_delta < 0;
        let landed_strike = self.get_strike(action).filter(|_| has_damage);
        let has_effect = |effect| landed_strike.is_some_and(|strike| strike.effect == Some(effect));
        let is_triggered = |transition: &StanceTransition| match transition.trigger {
            Some(Trigger::Hit) => landed_strike.is_some(),
            Some(Trigger::Interrupt) => has_effect(StrikeEffect::Interrupt),
            Some(Trigger::Pierce) => has_effect(StrikeEffect::Pierce),
            Some(Trigger::Reach) => has_effect(StrikeEffect::Reach),
            Some(Trigger::Weakness) => has_damage && self.is_weakness(flags, self.get_element(action)),
            Some(Trigger::Spell) => matches!(action, Action::Spell(_)),
            Some(Trigger::Item) => matches!(action, Action::Item(_)),
            Some(Trigger::Sleep) => delta.flags.is_enemy_asleep,
            Some(Trigger::Silence) => delta.flags.is_enemy_silenced && !flags.is_enemy_silenced,
            Some(Trigger::Block) | None => false,
        };
        if let Some((transition, new_position)) = self.roll_transition(position, dice, is_triggered) {
            delta.flags.enemy_stance = Some(new_position);
            if !transition.at_once {
                delta.flags = delta.flags.end_round();
                delta.next_turn = NextTurn::Hero;
            }
        }
        delta
    }

    /// The enemy's stance after its move under `flags`, which it made with `enemy_hp`.
    pub(super) fn roll_next_stance(
        &self,
        flags: StatusFlags,
        enemy_hp: i64,
        dice: &mut Dice,
    ) -> Option<StancePosition> {
        // An enemy that moves first has no stance until it has done so, because the player has seen none.
        let Some(position) = flags.enemy_stance else { return self.roll_opening_stance(0, dice) };
        let is_hp_at_most = |percent: i64| enemy_hp <= self.scale_enemy_hp(percent);
        let phase_index = self.enemy.phases.partition_point(|phase| is_hp_at_most(*phase.hp_percent_at_most)) as u8;
        if phase_index > position.phase_index {
            return self.roll_opening_stance(phase_index, dice);
        }
        let turn_count = i64::from(position.turn_count) + 1;
        let is_due = |transition: &StanceTransition| {
            !transition.is_reaction()
                && (transition.trigger.is_none() || flags.hero_stance == HeroStance::Defending)
                && transition.after_turns.is_none_or(|min_count| turn_count >= *min_count)
                && transition.hp_percent_at_most.is_none_or(|percent| is_hp_at_most(*percent))
        };
        if let Some((_, new_position)) = self.roll_transition(position, dice, is_due) {
            return Some(new_position);
        }
        // Counting beyond the largest `after_turns` would only add states to the solver.
        let transitions = self.get_stance(position)?.transitions.iter();
        let max_count = transitions.filter_map(|transition| transition.after_turns).max().map_or(0, |count| *count - 1);
        Some(StancePosition { turn_count: turn_count.min(max_count) as u8, ..position })
    }
}
