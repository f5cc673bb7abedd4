//! Executes a command: its cost, its targets and its events.

use super::{ActionDefinition, BattlerRole, PartyRules};
use crate::battle::{Action, Allegiance, Attribute, BattleState, BattlerId, Command, Cost, Event, Mutation, Notice};
use crate::content::party::{Stat, TargetScope};

impl<'c> PartyRules<'c> {
    pub(super) fn dispatch_command(
        &mut self,
        battle: &mut BattleState,
        actor: BattlerId,
        command: Command,
        is_forced: bool,
    ) {
        let action = command.action;
        if self.get_idol(actor).is_some() {
            self.execute_idol_action(battle, actor);
            self.move_idol(battle, actor);
        } else if let Action::Step(cell) = action {
            battle.apply_if_valid(Mutation::Move { target: actor, cell });
        } else if !is_forced && self.check_action(battle, actor, action).is_err() {
            battle.emit_notice(actor, Notice::ActionFailed);
        } else if let Some(definition) = self.get_action_definition(action) {
            self.execute_action(battle, actor, command, definition, is_forced);
        } else {
            self.execute_basic_action(battle, actor, action);
        }
    }

    /// Executes an action that has no [`ActionDefinition`], and so no target.
    fn execute_basic_action(&mut self, battle: &mut BattleState, actor: BattlerId, action: Action) {
        battle.emit_event(Event::ActionStarted { actor, action, targets: Vec::new() });
        match action {
            Action::Flee => self.attempt_flee(battle, actor),
            Action::Escape => self.apply_escape(battle, actor),
            _ => {}
        }
        battle.emit_event(Event::ActionEnded { actor });
    }

    fn execute_action(
        &mut self,
        battle: &mut BattleState,
        actor: BattlerId,
        command: Command,
        definition: ActionDefinition<'c>,
        is_forced: bool,
    ) {
        let Some(targets) = self.resolve_targets(battle, actor, definition, command.target, is_forced) else {
            return battle.emit_notice(actor, Notice::ActionFailed);
        };
        if battle.has_listeners() {
            battle.emit_event(Event::ActionStarted { actor, action: command.action, targets: targets.clone() });
        }
        self.pay_action_cost(battle, actor, command.action, definition);
        if definition.get_scope() == TargetScope::None {
            self.apply_effects(battle, actor, actor, definition.get_effects());
        }
        for &target in &targets {
            self.apply_action_to_target(battle, actor, target, definition);
            // A counterattack or a reflection can knock `actor` out, which ends its action.
            if battle.roster[actor].is_knocked_out && battle.roster.are_enemies(actor, target) {
                break;
            }
        }
        if let Some(&last_target) = targets.last() {
            self.get_stats_mut(actor).last_target = Some(last_target);
        }
        battle.emit_event(Event::ActionEnded { actor });
    }

    /// If a forced action costs more than `actor` has, `actor` pays all that it has.
    fn pay_action_cost(
        &self,
        battle: &mut BattleState,
        actor: BattlerId,
        action: Action,
        definition: ActionDefinition,
    ) {
        match (action, definition) {
            (_, ActionDefinition::Skill(skill)) => {
                for (attribute, cost) in [(Attribute::Mp, *skill.mp_cost), (Attribute::Tp, *skill.tp_cost)] {
                    let amount = cost.min(battle.roster[actor].get_current_value(&attribute));
                    if amount > 0 {
                        battle.apply_if_valid(Mutation::PayCost { actor, cost: Cost::Attribute(attribute), amount });
                    }
                }
            }
            (Action::Item(item_id), ActionDefinition::Item(item)) if item.consumable => {
                battle.apply_if_valid(Mutation::PayCost { actor, cost: Cost::Item(item_id), amount: 1 });
            }
            _ => {}
        }
    }

    fn attempt_flee(&mut self, battle: &mut BattleState, actor: BattlerId) {
        let flee_percent = self.compute_flee_percent(battle);
        if battle.dice.roll_chance("flee", flee_percent) {
            battle.apply_if_valid(Mutation::Flee(actor));
        } else {
            self.flee_failure_count += 1;
            self.has_flee_failed_this_round = true;
            battle.emit_notice(actor, Notice::FleeFailed);
            battle.drop_entries(|entry| matches!(self.get_stats(entry.actor).role, BattlerRole::Hero(_)));
        }
    }

    /// The probability, in percent, that the party flees successfully.
    pub fn compute_flee_percent(&self, battle: &BattleState) -> i64 {
        let party_agility = self.compute_mean_agility(battle, Allegiance::Player);
        let enemy_agility = self.compute_mean_agility(battle, Allegiance::Hostile);
        50 * party_agility / enemy_agility + 10 * self.flee_failure_count
    }

    /// The mean over the active battlers with `allegiance`, and at least 1.
    fn compute_mean_agility(&self, battle: &BattleState, allegiance: Allegiance) -> i64 {
        let active_ids =
            battle.roster.iter_by_allegiance(allegiance).filter(|&battler_id| battle.roster[battler_id].is_active());
        let total_agility: i64 =
            active_ids.clone().map(|battler_id| self.get_stats(battler_id).get_stat(Stat::Agi)).sum();
        let active_count = active_ids.count().max(1) as i64;
        (total_agility / active_count).max(1)
    }
}
