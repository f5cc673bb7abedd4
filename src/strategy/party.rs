//! Chooses a party's commands from a list of rules.

use super::auto;
use crate::battle::{Action, Attribute, Battle, BattlerId, Command};
use crate::content::party::{self, Percent, Rule, Strategy, TargetScope, TargetSelector};
use crate::rules::party::{ActionDefinition, BattlerRole, PartyRules, to_action};

/// Returns a legal command for `actor`, the hero that `battle` is waiting for. If no rule applies, the hero attacks
/// the enemy with the lowest HP.
pub fn choose_command(strategy: &Strategy, battle: &Battle<PartyRules>, actor: BattlerId) -> Command {
    if let Some(command) = strategy.rules.iter().find_map(|rule| evaluate_rule(rule, battle, actor)) {
        return command;
    }
    let targets = battle.rules.iter_valid_targets(&battle.field, actor, ActionDefinition::Attack);
    match targets.min_by_key(|&target| battle.field.roster[target].hp().current) {
        Some(target) => Action::Attack.with_target(target),
        None => Action::Wait.into(),
    }
}

/// Returns the command of `rule`, if its conditions are met and the command is legal.
fn evaluate_rule(rule: &Rule, battle: &Battle<PartyRules>, actor: BattlerId) -> Option<Command> {
    if !is_actor_matched(rule, battle, actor) {
        return None;
    }
    let rule_command = battle.rules.data.commands[rule.command];
    let Some(action) = to_action(rule_command) else {
        return Some(auto::choose(battle, actor, rule_command == party::Command::Auto));
    };
    let mut command = Command::from(action);
    if let Some(definition) = battle.rules.get_action_definition(action)
        && definition.get_scope() != TargetScope::None
    {
        let target = select_target(rule, battle, actor, definition)?;
        command.target = definition.get_scope().is_single_target().then_some(target);
    }
    battle.check(command).is_ok().then_some(command)
}

/// Checks the conditions of `rule` that do not depend on the target.
fn is_actor_matched(rule: &Rule, battle: &Battle<PartyRules>, actor: BattlerId) -> bool {
    let roster = &battle.field.roster;
    let count_enemies = || roster.active().filter(|&other_id| roster.are_enemies(actor, other_id)).count() as i64;
    rule.hero.is_none_or(|hero_id| battle.rules.get_stats(actor).role == BattlerRole::Hero(hero_id))
        && rule.hp_at_most.is_none_or(|max_hp| roster[actor].hp().current <= *max_hp)
        && is_hp_within_limit(battle, actor, rule.hp_percent_at_most)
        && rule.mp_at_least.is_none_or(|min_mp| roster[actor].get_current_value(&Attribute::Mp) >= *min_mp)
        && rule.foes_at_least.is_none_or(|min_count| count_enemies() >= *min_count)
}

fn is_hp_within_limit(battle: &Battle<PartyRules>, battler_id: BattlerId, max_percent: Option<Percent>) -> bool {
    max_percent.is_none_or(|percent| {
        let hp = battle.field.roster[battler_id].hp();
        100 * hp.current <= *percent * hp.max
    })
}

fn select_target(
    rule: &Rule,
    battle: &Battle<PartyRules>,
    actor: BattlerId,
    definition: ActionDefinition,
) -> Option<BattlerId> {
    let roster = &battle.field.roster;
    let is_matched = |&target: &BattlerId| {
        is_hp_within_limit(battle, target, rule.target_hp_percent_at_most)
            && rule.target_has.is_none_or(|state_id| roster[target].find_state(state_id).is_some())
            && rule.target_lacks.is_none_or(|state_id| roster[target].find_state(state_id).is_none())
    };
    // Enemies are compared by absolute HP, and allies by their fraction of maximum HP.
    let compute_health = |target: BattlerId| {
        let hp = roster[target].hp();
        let divisor = if definition.get_scope().is_for_enemies() { 1 } else { hp.max.max(1) };
        hp.current * 1000 / divisor
    };
    let targets = battle.rules.iter_valid_targets(&battle.field, actor, definition).filter(is_matched);
    targets.min_by_key(|&target| match rule.target {
        TargetSelector::Weakest => compute_health(target),
        TargetSelector::Strongest => -compute_health(target),
        TargetSelector::First => 0,
    })
}
