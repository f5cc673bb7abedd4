//! Selects a monster's command from its action rules.

use super::PartyRules;
use crate::battle::{Action, BattleState, BattlerId, Command};
use crate::content::party::{Monster, MonsterActionRule};

/// The weight of the action with the highest rating. Each point of rating below that subtracts 1.
const MAX_ACTION_WEIGHT: i64 = 3;

impl PartyRules<'_> {
    fn is_action_rule_met(&self, battle: &BattleState, actor: BattlerId, rule: &MonsterActionRule) -> bool {
        let round_number = i64::from(battle.round_number());
        let hp = battle.roster[actor].hp();
        rule.round.is_none_or(|(first_round, interval)| is_scheduled_round(round_number, *first_round, *interval))
            && rule.hp_percent.is_none_or(|max_hp_percent| 100 * hp.current <= *max_hp_percent * hp.max)
            && rule.level.is_none_or(|min_level| self.battler_stats.iter().any(|stats| stats.level >= *min_level))
            && rule.flag.as_ref().is_none_or(|flag| self.flags.contains(&flag))
    }

    /// The actions that are available to a monster now, each with its weight: 3, 2 and 1 for those within two points
    /// of the highest rating, and otherwise 0.
    pub fn list_monster_actions(
        &self,
        battle: &BattleState,
        actor: BattlerId,
        monster: &Monster,
    ) -> Vec<(Action, i64)> {
        let is_available = |rule: &&MonsterActionRule| {
            self.is_action_rule_met(battle, actor, rule) && self.check_action(battle, actor, rule.action.into()).is_ok()
        };
        let available_rules: Vec<_> = monster.actions.iter().filter(is_available).collect();
        let max_rating = available_rules.iter().map(|rule| *rule.rating).max().unwrap_or(0);
        let compute_weight = |rule: &MonsterActionRule| (*rule.rating - max_rating + MAX_ACTION_WEIGHT).max(0);
        available_rules.iter().map(|rule| (Action::from(rule.action), compute_weight(rule))).collect()
    }

    pub(super) fn choose_monster_command(
        &self,
        battle: &mut BattleState,
        actor: BattlerId,
        monster: &Monster,
    ) -> Command {
        let weighted_actions = self.list_monster_actions(battle, actor, monster).into_iter();
        let action = battle.dice.choose_weighted("monster's action", weighted_actions).unwrap_or(Action::Wait);
        let target = match self.get_action_definition(action) {
            Some(definition) if definition.get_scope().is_single_target() => {
                self.choose_random_target(battle, actor, definition)
            }
            _ => None,
        };
        Command { action, target }
    }
}

/// Whether `round_number` is `first_round`, or follows it by a multiple of a positive `interval`.
fn is_scheduled_round(round_number: i64, first_round: i64, interval: i64) -> bool {
    let elapsed_round_count = round_number - first_round;
    elapsed_round_count == 0 || interval > 0 && elapsed_round_count > 0 && elapsed_round_count % interval == 0
}
