//! Selects a strategy's commands, and builds a transition table for each form of the enemy.

use crate::battle::Action;
use crate::content::dq1::{Effect, Rule};
use crate::rules::dq1::Matchup;
use crate::solver::{SolverError, TransitionTable};

/// Builds one table per form, from the matchup's enemy to its last form.
pub(super) fn build_tables(
    matchup: &Matchup,
    commands: &[Action],
    should_track_silence: bool,
) -> Result<Vec<TransitionTable>, SolverError> {
    let tables = matchup.data.iter_forms(&matchup.enemy).map(|form| {
        let form_matchup = Matchup { enemy: form.clone(), ..matchup.clone() };
        TransitionTable::new(&form_matchup, commands, should_track_silence)
    });
    tables.collect()
}

/// Builds tables with all of the hero's commands: the attack first, then by ascending cost.
pub fn build_full_tables(matchup: &Matchup) -> Result<Vec<TransitionTable>, SolverError> {
    let mut commands = matchup.list_legal_actions();
    commands.retain(|&action| is_playable(matchup, action));
    commands.sort_by_key(|&action| (matchup.get_consumed_item(action).is_some(), matchup.get_mp_cost(action)));
    build_tables(matchup, &commands, false)
}

/// Lists the attack, then each command of `rules` that the hero has.
pub(super) fn list_rule_commands(matchup: &Matchup, rules: &[Rule]) -> Vec<Action> {
    let mut commands = vec![Action::Attack];
    for rule in rules {
        let action = matchup.data.commands[rule.command].into();
        let is_available =
            matchup.check_action(action, i64::MAX, |item_id| matchup.hero.get_item_count(item_id)).is_ok();
        if is_available && is_playable(matchup, action) && !commands.contains(&action) {
            commands.push(action);
        }
    }
    commands
}

/// Equipping an item changes the matchup itself, so no strategy does it.
fn is_playable(matchup: &Matchup, action: Action) -> bool {
    matchup.get_ability(action).is_none_or(|ability| ability.effect != Effect::Wear)
}
