//! Determines the valid targets of an action, and the battlers that it affects.

use super::{ActionDefinition, BattlerRole, PartyRules};
use crate::battle::{BattleState, BattlerId, Notice};
use crate::content::party::{AreaOfEffect, Restriction, TargetScope};

impl<'c> PartyRules<'c> {
    /// Whether `target` is in `scope` for `user`, regardless of position.
    #[inline]
    pub fn is_in_scope(&self, battle: &BattleState, user: BattlerId, scope: TargetScope, target: BattlerId) -> bool {
        let roster = &battle.roster;
        match scope {
            TargetScope::None => false,
            TargetScope::User => target == user,
            TargetScope::Foe | TargetScope::AllFoes => roster.are_enemies(user, target) && roster[target].is_active(),
            TargetScope::Ally | TargetScope::AllAllies => roster.are_allies(user, target) && roster[target].is_active(),
            TargetScope::FallenAlly | TargetScope::AllFallen => {
                roster.are_allies(user, target) && roster[target].is_knocked_out && !roster[target].is_hidden
            }
        }
    }

    /// Whether `target` is out of reach of a melee action because it is behind one of its allies.
    #[inline]
    pub fn is_target_blocked(
        &self,
        battle: &BattleState,
        user: BattlerId,
        definition: ActionDefinition,
        target: BattlerId,
    ) -> bool {
        definition.get_scope() == TargetScope::Foe
            && self.get_damage_kind(user, definition) == "melee"
            && battle.roster.is_behind_ally(target)
    }

    /// The battlers that are in the action's scope and not blocked, in battler order.
    pub fn iter_valid_targets(
        &self,
        battle: &BattleState,
        user: BattlerId,
        definition: ActionDefinition<'c>,
    ) -> impl Iterator<Item = BattlerId> + Clone {
        battle.roster.iter_ids().filter(move |&target| {
            self.is_in_scope(battle, user, definition.get_scope(), target)
                && !self.is_target_blocked(battle, user, definition, target)
        })
    }

    /// Whether this is a normal attack on an idol, which is legal for any battler.
    pub fn is_attack_on_idol(&self, battle: &BattleState, definition: ActionDefinition, target: BattlerId) -> bool {
        matches!(definition, ActionDefinition::Attack)
            && matches!(self.get_stats(target).role, BattlerRole::Idol(_))
            && battle.roster[target].is_active()
    }

    pub(super) fn choose_random_target(
        &self,
        battle: &mut BattleState,
        user: BattlerId,
        definition: ActionDefinition<'c>,
    ) -> Option<BattlerId> {
        let candidates = self.iter_valid_targets(battle, user, definition).collect();
        choose_weighted_target(battle, candidates)
    }

    /// The battlers that an action affects if it is aimed at `chosen_target`, in battler order.
    pub fn list_affected_targets(
        &self,
        battle: &BattleState,
        user: BattlerId,
        definition: ActionDefinition<'c>,
        chosen_target: Option<BattlerId>,
    ) -> Vec<BattlerId> {
        let roster = &battle.roster;
        let Some(chosen_target) = chosen_target.filter(|_| definition.get_scope().is_single_target()) else {
            return self.iter_valid_targets(battle, user, definition).collect();
        };
        let Some(area) = definition.get_area() else { return vec![chosen_target] };
        let is_in_area = |candidate: BattlerId| {
            let Some(target_cell) = roster[chosen_target].cell else { return false };
            let Some(candidate_cell) = roster[candidate].cell else { return false };
            match area {
                AreaOfEffect::Lane => target_cell.lane == candidate_cell.lane,
                AreaOfEffect::Column => target_cell.column == candidate_cell.column,
            }
        };
        let is_secondary_target = |candidate: BattlerId| {
            roster.are_allies(candidate, chosen_target) && roster[candidate].is_active() && is_in_area(candidate)
        };
        roster.iter_ids().filter(|&candidate| candidate == chosen_target || is_secondary_target(candidate)).collect()
    }

    /// Determines an action's targets as it starts. `None` if it has no valid target, and so fails.
    pub(super) fn resolve_targets(
        &self,
        battle: &mut BattleState,
        user: BattlerId,
        definition: ActionDefinition<'c>,
        chosen_target: Option<BattlerId>,
        is_forced: bool,
    ) -> Option<Vec<BattlerId>> {
        if !definition.get_scope().is_single_target() {
            let targets = self.list_affected_targets(battle, user, definition, None);
            return (definition.get_scope() == TargetScope::None || !targets.is_empty()).then_some(targets);
        }
        let is_aimed_at_allies = match self.get_stats(user).restriction {
            _ if is_forced => false,
            Restriction::AttackAllies => true,
            Restriction::AttackAnyone => battle.dice.roll_below("foes or allies", 2) == 1,
            _ => false,
        };
        let target = match chosen_target {
            _ if is_aimed_at_allies => {
                let allies = battle
                    .roster
                    .iter_ids()
                    .filter(|&candidate| self.is_in_scope(battle, user, TargetScope::Ally, candidate))
                    .collect();
                choose_weighted_target(battle, allies)
            }
            None => self.choose_random_target(battle, user, definition),
            Some(idol_id) if self.is_attack_on_idol(battle, definition, idol_id) => Some(idol_id),
            Some(chosen_target) => {
                // Prefer `chosen_target`, then the first valid target of its faction, then the first of any faction.
                self.iter_valid_targets(battle, user, definition).min_by_key(|&candidate| {
                    (candidate != chosen_target, !battle.roster.are_allies(candidate, chosen_target))
                })
            }
        };
        Some(self.list_affected_targets(battle, user, definition, Some(target?)))
    }

    /// Resolves an action on `target`, unless a counterattack, a reflection or a cover redirects it. These never chain.
    pub(super) fn apply_action_to_target(
        &mut self,
        battle: &mut BattleState,
        user: BattlerId,
        target: BattlerId,
        definition: ActionDefinition<'c>,
    ) {
        if self.is_attack_on_idol(battle, definition, target) {
            return self.execute_idol_action(battle, target);
        }
        let can_redirect = battle.roster.are_enemies(user, target) && battle.roster[target].is_active();
        if can_redirect && definition.is_physical() && self.roll_counterattack(battle, target) {
            battle.emit_notice(target, Notice::Counterattack);
            self.resolve_action(battle, target, user, ActionDefinition::Attack);
        } else if can_redirect && definition.is_magic() && self.roll_reflection(battle, target) {
            battle.emit_notice(target, Notice::Reflected);
            self.resolve_action(battle, user, user, definition);
        } else if can_redirect && let Some(covering_ally) = self.find_covering_ally(battle, target) {
            battle.emit_notice(covering_ally, Notice::CoveredAlly(target));
            self.resolve_action(battle, user, covering_ally, definition);
        } else {
            self.resolve_action(battle, user, target, definition);
        }
    }

    fn roll_counterattack(&self, battle: &mut BattleState, target: BattlerId) -> bool {
        let counter_chance = self.sum_traits(battle, target, |traits| *traits.counter);
        self.can_act(battle, target) && counter_chance > 0 && battle.dice.roll_chance("counter", counter_chance)
    }

    fn roll_reflection(&self, battle: &mut BattleState, target: BattlerId) -> bool {
        let reflect_chance = self.sum_traits(battle, target, |traits| *traits.reflect);
        reflect_chance > 0 && battle.dice.roll_chance("reflect", reflect_chance)
    }

    /// The first ally that can cover `target`, if `target` has less than a quarter of its maximum HP.
    fn find_covering_ally(&self, battle: &BattleState, target: BattlerId) -> Option<BattlerId> {
        let hp = battle.roster[target].hp();
        if 4 * hp.current >= hp.max {
            return None;
        }
        battle.roster.iter_ids().find(|&candidate| {
            candidate != target
                && battle.roster.are_allies(candidate, target)
                && self.can_act(battle, candidate)
                && self.iter_traits(battle, candidate).any(|traits| traits.cover)
        })
    }
}

/// Selects one of `candidates` by one draw, weighted by column.
fn choose_weighted_target(battle: &mut BattleState, candidates: Vec<BattlerId>) -> Option<BattlerId> {
    let roster = &battle.roster;
    battle
        .dice
        .choose_weighted("target", candidates.iter().map(|&candidate| (candidate, roster.get_target_weight(candidate))))
}
