//! Implements [`Rules`]: what the rule set does at each point of the engine's lifecycle.

use super::{ActionDefinition, BattleRewards, BattlerRole, PartyRules};
use crate::battle::{
    Action, Allegiance, Attribute, BattleState, BattlerId, Command, CommandError, Controller, Event, Mutation, Outcome,
    Rules,
};
use crate::content::party::Stat;

impl PartyRules<'_> {
    /// Rolls a speed for each of `speed_bonuses`, and returns the lowest. 0 if there are none.
    pub fn roll_speed(&self, battle: &mut BattleState, actor: BattlerId, speed_bonuses: &[i64]) -> i64 {
        let agility = self.get_stats(actor).get_stat(Stat::Agi);
        let speeds =
            speed_bonuses.iter().map(|bonus| agility + battle.dice.roll_below("speed", 10 + agility / 4) + bonus);
        speeds.min().unwrap_or(0)
    }

    /// Rolls a battler's initial TP, and applies its initial guard, states and buffs.
    fn initialize_battler(&mut self, battle: &mut BattleState, battler_id: BattlerId, has_initial_guard: bool) {
        if !self.iter_traits(battle, battler_id).any(|traits| traits.keep_tp) {
            let initial_tp = battle.dice.roll_below("opening TP", 25);
            let current_tp = battle.roster[battler_id].get_current_value(&Attribute::Tp);
            self.add_tp(battle, battler_id, initial_tp - current_tp);
        }
        self.get_stats_mut(battler_id).is_guarding = has_initial_guard;
        for gear in self.get_stats(battler_id).gear.clone() {
            for &state_id in &gear.states {
                self.add_state(battle, None, battler_id, state_id, true);
            }
        }
        let Some(spawn) = self.get_stats(battler_id).spawn else { return };
        for &state_id in &spawn.states {
            self.add_state(battle, None, battler_id, state_id, false);
        }
        for &stat in &spawn.buffs {
            self.change_buff_level(battle, None, battler_id, stat, 1, *spawn.buff_turns);
        }
        for &stat in &spawn.debuffs {
            self.change_buff_level(battle, None, battler_id, stat, -1, *spawn.buff_turns);
        }
    }

    /// Replaces each knocked-out monster that has a next form with that form, in the same cell.
    fn spawn_next_forms(&mut self, battle: &mut BattleState) {
        for battler_id in battle.roster.iter_ids() {
            if battle.roster[battler_id].is_knocked_out
                && let Some(next_form_id) = self.get_stats_mut(battler_id).next_form_id.take()
            {
                battle.roster[battler_id].is_hidden = true;
                battle.roster[next_form_id].cell = battle.roster[battler_id].cell;
                battle.apply_if_valid(Mutation::Appear(next_form_id));
            }
        }
    }

    fn roll_rewards(&self, battle: &mut BattleState) -> BattleRewards {
        let mut rewards = BattleRewards::default();
        let enemy_ids = battle.roster.iter_by_allegiance(Allegiance::Hostile);
        for enemy_id in enemy_ids.filter(|&enemy_id| battle.roster[enemy_id].is_knocked_out) {
            let BattlerRole::Monster(monster_id) = self.get_stats(enemy_id).role else { continue };
            let monster = &self.data.monsters[monster_id];
            rewards.exp += *monster.exp;
            rewards.gold += *monster.gold;
            if let Some(item_id) = monster.drop
                && battle.dice.roll_chance("drop", *monster.drop_chance)
            {
                rewards.items.push(item_id);
            }
        }
        rewards
    }

    /// Whether a hero receives the experience of a victory.
    pub fn can_earn_exp(&self, battle: &BattleState, battler_id: BattlerId) -> bool {
        battle.roster[battler_id].is_active() && !self.iter_states(battle, battler_id).any(|state| state.no_exp)
    }
}

impl Rules for PartyRules<'_> {
    fn on_battle_start(&mut self, battle: &mut BattleState, has_initial_guard: bool) -> Option<BattlerId> {
        for battler_id in battle.roster.iter_ids() {
            self.refresh_stats(battle, battler_id);
            if self.get_idol(battler_id).is_none() {
                self.initialize_battler(battle, battler_id, has_initial_guard);
            }
        }
        self.spawn_next_forms(battle);
        None
    }

    fn on_round_start(&mut self, battle: &mut BattleState) {
        self.has_flee_failed_this_round = false;
        for battler_id in battle.roster.iter_ids() {
            if let Some(spawn) = self.get_stats(battler_id).spawn
                && let Some(appearance_round) = spawn.hidden
                && *appearance_round == i64::from(battle.round_number())
            {
                battle.apply_if_valid(Mutation::Appear(battler_id));
            }
        }
    }

    fn on_round_end(&mut self, battle: &mut BattleState) {
        for battler_id in battle.roster.iter_ids() {
            if !battle.roster[battler_id].is_hidden {
                self.process_round_end(battle, battler_id);
            }
        }
        self.spawn_next_forms(battle);
    }

    fn on_turn_start(&mut self, battle: &mut BattleState, actor: BattlerId) {
        self.process_turn_start(battle, actor);
        self.spawn_next_forms(battle);
    }

    fn on_turn_end(&mut self, battle: &mut BattleState, actor: BattlerId) {
        self.process_turn_end(battle, actor);
    }

    fn plan_action_count(&mut self, battle: &mut BattleState, actor: BattlerId) -> usize {
        let stats = self.get_stats_mut(actor);
        stats.is_guarding = false;
        stats.has_stepped = false;
        let is_hero = matches!(stats.role, BattlerRole::Hero(_));
        if is_hero && self.has_flee_failed_this_round || !self.can_act(battle, actor) {
            return 0;
        }
        let extra_action_chances: Vec<_> =
            self.iter_traits(battle, actor).flat_map(|traits| &traits.extra_actions).collect();
        let mut action_count = 1;
        for &chance in extra_action_chances {
            if battle.dice.roll_chance("extra action", *chance) {
                action_count += 1;
            }
        }
        action_count
    }

    fn choose_command(&mut self, battle: &mut BattleState, actor: BattlerId) -> Option<Command> {
        match self.get_stats(actor).role {
            _ if self.get_stats(actor).restriction.is_uncontrollable() => Some(Action::Attack.into()),
            _ if battle.roster[actor].controller != Controller::Ai => None,
            BattlerRole::Monster(monster_id) => {
                Some(self.choose_monster_command(battle, actor, &self.data.monsters[monster_id]))
            }
            _ => Some(Action::Attack.into()),
        }
    }

    fn check_command(&self, battle: &BattleState, actor: BattlerId, command: Command) -> Result<(), CommandError> {
        self.validate_command(battle, actor, command)
    }

    fn on_command_queued(&mut self, _: &mut BattleState, actor: BattlerId, command: Command) {
        self.get_stats_mut(actor).is_guarding |= command.action == Action::Guard;
    }

    fn compute_speed(&mut self, battle: &mut BattleState, actor: BattlerId) -> i64 {
        let speed_bonuses: Vec<_> = battle
            .iter_queued_commands(actor)
            .map(|command| self.get_action_definition(command.action).map_or(0, ActionDefinition::get_speed_bonus))
            .collect();
        self.roll_speed(battle, actor, &speed_bonuses)
    }

    fn execute_command(&mut self, battle: &mut BattleState, actor: BattlerId, command: Command, is_forced: bool) {
        self.dispatch_command(battle, actor, command, is_forced);
        self.get_stats_mut(actor).has_stepped = true;
        self.spawn_next_forms(battle);
    }

    fn sync_state(&mut self, battle: &mut BattleState) {
        for battler_id in battle.roster.iter_ids() {
            self.sync_knockout_state(battle, battler_id);
            self.sort_states(battle, battler_id);
            self.refresh_stats(battle, battler_id);
        }
        self.spawn_next_forms(battle);
    }

    fn get_forced_outcome(&self, battle: &BattleState) -> Option<Outcome> {
        self.is_party_incapacitated(battle).then_some(Outcome::Defeat)
    }

    fn on_battle_end(&mut self, battle: &mut BattleState, outcome: Outcome) {
        for battler_id in battle.roster.iter_ids() {
            self.process_battle_end(battle, battler_id);
            if matches!(self.get_stats(battler_id).role, BattlerRole::Hero(_)) && battle.roster[battler_id].has_escaped
            {
                battle.apply_if_valid(Mutation::Appear(battler_id));
            }
        }
        if outcome == Outcome::Victory {
            self.rewards = self.roll_rewards(battle);
            let BattleRewards { exp, gold, ref items } = self.rewards;
            battle.emit_event(Event::Rewarded {
                exp,
                gold,
                item_ids: items.iter().map(|&item_id| item_id.into()).collect(),
            });
        }
    }
}
