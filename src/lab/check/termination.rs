//! Finds fights that can be neither won nor lost.
//!
//! The fights are played on the engine, so no game rule is duplicated here. The heroes never flee. Most fights end in
//! the first attempt, which uses only attacks; a fight is reported if every attempt is a stalemate.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::battle::{Action, Command};
use crate::campaign::Gauntlet;
use crate::content::dq1::{Dq1Data, Enemy, EnemySet, Fight};
use crate::content::{Content, Inspector, party};
use crate::dice::derive_seed;
use crate::document::Id;
use crate::rules::ExpAndGold;
use crate::rules::dq1::{Hero, MAX_DUEL_TURNS};
use crate::rules::party::MAX_PARTY_TURNS;
use crate::session::{BattleResult, BattleSession, BattleSetup, Bout};
use crate::strategy::auto;

/// Each diagnostic costs many attempts that run to the turn limit.
const MAX_DIAGNOSTICS: usize = 10;
/// The maximum number of spells, skills and items that get an attempt of their own.
const MAX_TESTED_ACTIONS: usize = 64;
/// At or above the last row of every level table.
const MAX_LEVEL: i64 = 99;

/// Checks the enemies and the enemy sets of the user's packs.
pub fn check_termination(inspector: &mut Inspector) {
    let content = inspector.content;
    let mut checker = TerminationChecker { inspector, reported_enemy_ids: HashSet::default(), diagnostic_count: 0 };
    for (enemy_id, _) in content.dq1.enemies.iter() {
        checker.check_enemy(enemy_id);
    }
    for (set_id, set) in content.dq1.sets.iter() {
        checker.check_duel_set(set_id, set);
    }
    for (set_id, set) in content.party.sets.iter() {
        checker.check_party_set(set_id, set);
    }
}

struct TerminationChecker<'i, 'c, 'l> {
    inspector: &'i mut Inspector<'c, 'l>,
    /// These enemies are not reported again for the sets that contain them.
    reported_enemy_ids: HashSet<Id<Enemy>>,
    diagnostic_count: usize,
}

impl TerminationChecker<'_, '_, '_> {
    fn is_at_diagnostic_limit(&self) -> bool {
        self.diagnostic_count >= MAX_DIAGNOSTICS
    }

    fn check_enemy(&mut self, enemy_id: Id<Enemy>) {
        let content = self.inspector.content;
        if self.is_at_diagnostic_limit() || self.inspector.get_pack_index(enemy_id) == 0 {
            return;
        }
        if can_duel_end(content, enemy_id, 1) || can_duel_end(content, enemy_id, MAX_LEVEL) {
            return;
        }
        let message = format_args!("a duel with `{}` cannot end", content.names.get_id_str(enemy_id));
        self.inspector.create_validator(enemy_id).report_error("", message, format_duel_help());
        self.reported_enemy_ids.insert(enemy_id);
        self.diagnostic_count += 1;
    }

    fn check_duel_set(&mut self, set_id: Id<EnemySet>, set: &EnemySet) {
        let content = self.inspector.content;
        let data = &content.dq1;
        // A set with no `level` is played at a computed fair level.
        let Some(initial_level) = set.level.or(set.fights[0].level) else { return };
        if self.inspector.get_pack_index(set_id) == 0 {
            return;
        }
        let mut min_level = *initial_level;
        // The hero with the maximum experience that the preceding fights can give.
        let mut strongest_hero = Hero::without_gear(data, min_level, None);
        for (fight_index, fight) in set.fights.iter().enumerate() {
            if self.is_at_diagnostic_limit() {
                return;
            }
            if let Some(fight_level) = fight.level {
                min_level = min_level.max(*fight_level);
            }
            if min_level > strongest_hero.level {
                strongest_hero = Hero::without_gear(data, min_level, None);
            }
            strongest_hero.add_reward(data, (*fight.exp - strongest_hero.exp).max(0), 0);
            if let Some(enemy_id) = self.find_stalemate_enemy(fight, min_level, strongest_hero.level) {
                let enemy_name = content.names.get_id_str(enemy_id);
                let message = format_args!("at level {min_level}, a duel with `{enemy_name}` cannot end");
                let mut validator = self.inspector.create_validator(set_id);
                validator.enter_item("fight", fight_index).report_error("enemy", message, format_duel_help());
                self.diagnostic_count += 1;
            }
            strongest_hero.add_reward(data, compute_max_exp_reward(data, fight), 0);
        }
    }

    /// The first unreported enemy form of `fight` whose duel ends neither at `min_level` nor at `max_level`.
    fn find_stalemate_enemy(&self, fight: &Fight, min_level: i64, max_level: i64) -> Option<Id<Enemy>> {
        let content = self.inspector.content;
        let form_ids: BTreeSet<_> =
            fight.get_possible_enemies().iter().flat_map(|&enemy_id| content.dq1.iter_form_ids(enemy_id)).collect();
        form_ids.into_iter().find(|&form_id| {
            !self.reported_enemy_ids.contains(&form_id)
                && !can_duel_end(content, form_id, min_level)
                && (max_level == min_level || !can_duel_end(content, form_id, max_level))
        })
    }

    fn check_party_set(&mut self, set_id: Id<party::EnemySet>, set: &party::EnemySet) {
        let content = self.inspector.content;
        if self.inspector.get_pack_index(set_id) == 0 {
            return;
        }
        for fight_index in 0..set.fights.len() {
            if self.is_at_diagnostic_limit() {
                return;
            }
            let can_end_at_level =
                |level| can_battle_end(content, &Gauntlet::new(content, set_id, Some(fight_index), level, 0).setup());
            // After the first fight, the party may have gained levels.
            if can_end_at_level(None) || fight_index > 0 && can_end_at_level(Some(MAX_LEVEL)) {
                continue;
            }
            let help = format!(
                "neither side was defeated in any attempt of {MAX_PARTY_TURNS} turns; \
                 check `atk`, `actions`, `immortal` and `hp_regen`"
            );
            let mut validator = self.inspector.create_validator(set_id);
            validator.enter_item("fight", fight_index).report_error("foes", "this fight cannot end", help);
            self.diagnostic_count += 1;
        }
    }
}

fn format_duel_help() -> String {
    format!("neither side was defeated in any attempt of {MAX_DUEL_TURNS} turns; check `strength`, `dodge` and healing")
}

/// The largest total experience, over all its forms, of any enemy that `fight` can have.
fn compute_max_exp_reward(data: &Dq1Data, fight: &Fight) -> i64 {
    let sum_form_exp = |&enemy_id| data.iter_form_ids(enemy_id).map(|form_id| *data.enemies[form_id].exp).sum();
    fight.get_possible_enemies().iter().map(sum_form_exp).max().unwrap_or(0)
}

pub(super) fn can_duel_end(content: &Content, enemy_id: Id<Enemy>, level: i64) -> bool {
    let hero = Hero::at_level(&content.dq1, level, None);
    let setup = BattleSetup::Duel {
        hero,
        enemy_id,
        can_run: false,
        place: None,
        reward_percent: ExpAndGold::FULL_PERCENT,
        seed: 0,
    };
    can_battle_end(content, &setup)
}

/// Tries attacks only, then each spell, skill and item mixed with attacks, then Auto.
fn can_battle_end(content: &Content, setup: &BattleSetup) -> bool {
    let can_end_with_action =
        |action| can_end_with_policy(content, setup, &|battle| choose_biased_command(action, battle));
    if can_end_with_action(Action::Attack) {
        return true;
    }
    let actions = list_skill_and_item_actions(&setup.bout(content));
    actions.into_iter().take(MAX_TESTED_ACTIONS).any(can_end_with_action)
        || can_end_with_policy(content, setup, &choose_auto_command)
}

fn can_end_with_policy(
    content: &Content,
    setup: &BattleSetup,
    choose_command: &dyn Fn(&Bout) -> Option<Command>,
) -> bool {
    BattleSession::without_history(content, setup).run(|battle, _| choose_command(battle)) != BattleResult::Stalemate
}

fn list_skill_and_item_actions(battle: &Bout) -> Vec<Action> {
    let skills: BTreeSet<_> =
        battle.field.roster.iter_ids().flat_map(|actor| battle.rules.list_skills(actor)).collect();
    let items = battle.field.inventory.keys().map(|&item_id| Action::Item(item_id));
    skills.into_iter().chain(items).collect()
}

/// Auto's command in a party battle; `None` in a duel.
fn choose_auto_command(battle: &Bout) -> Option<Command> {
    Some(auto::choose(battle.as_party()?, battle.prompted_actor()?, true))
}

/// Chooses `preferred_action` on about half of the turns and otherwise an attack, with a pseudorandom target.
fn choose_biased_command(preferred_action: Action, battle: &Bout) -> Option<Command> {
    let turn_hash = derive_seed(0, battle.field.turn_count().into()) as usize;
    let mut targets: Vec<_> = battle.field.roster.iter_ids().map(Some).collect();
    let battler_count = targets.len();
    targets.rotate_left(turn_hash / 2 % battler_count);
    targets.push(None);
    let actions = [preferred_action, Action::Attack, Action::Wait].into_iter().skip(turn_hash % 2);
    let mut commands = actions.flat_map(|action| targets.iter().map(move |&target| Command { action, target }));
    commands.find(|&command| battle.check(command).is_ok())
}
