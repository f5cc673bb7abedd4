//! Rolls and applies an attack, a skill or an item on one target.

use super::arithmetic::apply_variance;
use super::{ActionDefinition, ActionResult, HitResult, PartyRules};
use crate::battle::{Action, Attribute, BattleState, BattlerId, Hit, Mutation, Notice};
use crate::content::party::Stat;

const ATTACK_VARIANCE_PERCENT: i64 = 15;

impl<'c> PartyRules<'c> {
    /// `None` for an action that is not an attack, a skill or an item.
    pub fn get_action_definition(&self, action: Action) -> Option<ActionDefinition<'c>> {
        match action {
            Action::Attack => Some(ActionDefinition::Attack),
            Action::Skill(skill_id) => self.data.skills.get(skill_id).map(ActionDefinition::Skill),
            Action::Item(item_id) => self.data.items.get(item_id.as_party()?).map(ActionDefinition::Item),
            _ => None,
        }
    }

    /// Rolls whether the action hits `target`, and its damage.
    pub fn roll_action_result(
        &self,
        battle: &mut BattleState,
        user: BattlerId,
        target: BattlerId,
        definition: ActionDefinition<'c>,
    ) -> ActionResult {
        let mut result = ActionResult::default();
        if battle.roster[target].is_knocked_out != definition.get_scope().is_for_knocked_out() {
            return result;
        }
        let mut damage = self.compute_base_damage(battle, user, target, definition);
        let variance_percent = match definition {
            ActionDefinition::Item(_) => return ActionResult { hit_result: HitResult::Hit, damage, ..result },
            ActionDefinition::Skill(skill) => *skill.variance,
            ActionDefinition::Attack => ATTACK_VARIANCE_PERCENT,
        };
        let hit_percent = self.compute_hit_percent(user, definition);
        result.is_effective = hit_percent < 100;
        if !battle.dice.roll_chance("hit", hit_percent) {
            return ActionResult { hit_result: HitResult::Miss, ..result };
        }
        let critical_percent =
            4 * self.get_stats(user).get_stat(Stat::Dex) / self.get_stats(target).get_stat(Stat::Agi);
        let is_critical = damage > 0
            && matches!(definition, ActionDefinition::Attack)
            && battle.dice.roll_chance("critical", critical_percent);
        if is_critical {
            damage *= 2;
        }
        if damage > 0 && self.get_stats(target).is_guarding {
            damage /= 2;
        }
        let damage = apply_variance(damage, variance_percent, &mut battle.dice);
        let no_evade_percent =
            if damage < 0 { 100 } else { self.compute_no_evade_percent(battle, user, target, definition) };
        result.is_effective |= no_evade_percent < 100;
        if !battle.dice.roll_chance("lands", no_evade_percent) {
            return ActionResult { hit_result: HitResult::Evaded, ..result };
        }
        ActionResult {
            hit_result: HitResult::Hit,
            damage,
            is_critical,
            is_effective: result.is_effective || definition.is_physical(),
        }
    }

    /// Rolls the result of one action on `target`, and applies it.
    pub fn resolve_action(
        &mut self,
        battle: &mut BattleState,
        user: BattlerId,
        target: BattlerId,
        definition: ActionDefinition<'c>,
    ) -> ActionResult {
        let mut result = self.roll_action_result(battle, user, target, definition);
        match result.hit_result {
            HitResult::Skipped => {}
            HitResult::Miss => battle.emit_notice(target, Notice::Missed),
            HitResult::Evaded => battle.emit_notice(target, Notice::Evaded),
            HitResult::Hit => result.is_effective |= self.apply_hit(battle, user, target, definition, result),
        }
        result
    }

    /// Applies an action that has hit, and returns whether it was effective.
    fn apply_hit(
        &mut self,
        battle: &mut BattleState,
        user: BattlerId,
        target: BattlerId,
        definition: ActionDefinition<'c>,
        result: ActionResult,
    ) -> bool {
        let hit_properties = self.get_hit_properties(user, definition);
        let (element_id, element_rate) = self.find_best_element_rate(battle, target, &hit_properties.elements);
        // Computed first, because the damage can remove a state that changes maximum MP.
        let mp_gain = self.compute_mp_gain(target, definition);
        self.emit_damage_notices(battle, target, definition, result.damage, element_rate);
        if definition.is_physical() {
            self.roll_state_removal_on_hit(battle, target, true);
        }
        let hit = Hit {
            element_id,
            is_critical: result.is_critical,
            ..Hit::new(user, target, result.damage, self.get_damage_kind(user, definition))
        };
        let mut is_effective = self.take_damage(battle, hit, definition.is_physical());
        if mp_gain != 0 {
            is_effective |= apply_mp_gain(battle, user, target, mp_gain);
        }
        let infliction = self.inflict_states(battle, Some(user), target, &hit_properties.inflicts);
        let cure = self.cure_states(battle, target, &hit_properties.cures);
        if let ActionDefinition::Item(item) = definition
            && item.grow.values().any(|bonus| **bonus != 0)
        {
            self.get_stats_mut(target).add_stat_bonuses(&item.grow);
            self.refresh_stats(battle, target);
            is_effective = true;
        }
        let has_applied_effect = self.apply_effects(battle, user, target, definition.get_effects());
        let has_changed_states = infliction.has_changed || cure.has_changed;
        if !(is_effective || result.damage != 0 || has_changed_states || has_applied_effect) {
            battle.emit_notice(target, if infliction.was_applicable { Notice::Resisted } else { Notice::NoEffect });
        }
        self.add_tp(battle, user, definition.get_tp_gain() * self.get_stats(user).get_stat(Stat::TpRate) / 100);
        is_effective || infliction.was_applicable || cure.was_applicable || !definition.get_effects().is_empty()
    }

    /// Emits the notices that explain why `damage` is higher or lower than normal.
    fn emit_damage_notices(
        &self,
        battle: &mut BattleState,
        target: BattlerId,
        definition: ActionDefinition,
        damage: i64,
        element_rate: i64,
    ) {
        match element_rate {
            ..0 if damage < 0 => battle.emit_notice(target, Notice::ElementAbsorbed),
            0..=99 if damage > 0 => battle.emit_notice(target, Notice::ElementResistance),
            101.. if damage > 0 => battle.emit_notice(target, Notice::ElementWeakness),
            _ => {}
        }
        if damage > 0 && self.get_stats(target).is_guarding && !matches!(definition, ActionDefinition::Item(_)) {
            battle.emit_notice(target, Notice::Guarded);
        }
    }
}

/// Adds `amount` to the MP of `target`, and returns whether that changed it.
fn apply_mp_gain(battle: &mut BattleState, user: BattlerId, target: BattlerId, amount: i64) -> bool {
    let previous_mp = battle.roster[target].get_current_value(&Attribute::Mp);
    battle.apply_if_valid(Mutation::ChangeAttribute { source: Some(user), target, attribute: Attribute::Mp, amount });
    battle.roster[target].get_current_value(&Attribute::Mp) != previous_mp
}
