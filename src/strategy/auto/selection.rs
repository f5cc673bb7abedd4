//! Selects the legal command with the highest score.

use super::evaluator::BattleEvaluator;
use crate::battle::{Action, Battle, BattlerId, Command};
use crate::rules::party::PartyRules;

/// Returns a legal command for `actor`, the hero that `battle` is waiting for. It makes no random draw.
/// If `can_step` is false, the command is never a step.
pub fn choose(battle: &Battle<PartyRules>, actor: BattlerId, can_step: bool) -> Command {
    let evaluator = BattleEvaluator::new(&battle.rules, &battle.field);
    let is_legal = |command: Command| battle.check(command).is_ok();
    if can_step && let Some(cell) = evaluator.find_best_step(actor) {
        let step_command = Action::Step(cell).into();
        if is_legal(step_command) {
            return step_command;
        }
    }
    let mut best_command = Action::Wait.into();
    let mut best_score = None;
    for command in list_candidate_commands(battle, actor) {
        let score = Some(evaluator.score_command(actor, command));
        // Legality is checked last, because nearly every candidate is legal.
        if score > best_score && is_legal(command) {
            best_command = command;
            best_score = score;
        }
    }
    best_command
}

/// Lists the commands to score. Attacks come first so that they win ties, which keeps a battle from stalling.
fn list_candidate_commands(battle: &Battle<PartyRules>, actor: BattlerId) -> Vec<Command> {
    let rules = &battle.rules;
    let state = &battle.field;
    let skill_actions = rules.get_stats(actor).skills.iter().map(|&skill_id| Action::Skill(skill_id));
    let item_actions = state.inventory.keys().map(|&item_id| Action::Item(item_id));
    let actions = [Action::Attack, Action::Guard].into_iter().chain(skill_actions).chain(item_actions);
    let mut commands = Vec::new();
    for action in actions.filter(|&action| rules.check_action(state, actor, action).is_ok()) {
        match rules.get_action_definition(action) {
            Some(definition) if definition.get_scope().is_single_target() => {
                let targets = rules.iter_valid_targets(state, actor, definition);
                commands.extend(targets.map(|target| action.with_target(target)));
            }
            _ => commands.push(action.into()),
        }
    }
    let idol_ids = state.roster.active().filter(|&battler_id| rules.get_idol(battler_id).is_some());
    commands.extend(idol_ids.map(|idol_id| Action::Attack.with_target(idol_id)));
    commands
}
