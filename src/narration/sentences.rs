//! The log sentence of each event.

use std::cmp::Ordering;

use super::Narrator;
use crate::battle::{Action, Allegiance, BattlerId, Event, Hit, ItemId, Notice, Outcome, StateId};
use crate::content::party::Stat;
use crate::content::{Cell, Column, TextKey};
use crate::document::DisplayText;
use crate::pack::RuleSet;
use crate::rules::ActionCategory;

impl Narrator<'_, '_> {
    /// The sentences of all events so far.
    pub fn log(self) -> Vec<String> {
        self.bout.field.history().iter().filter_map(|record| self.describe_event(&record.event)).collect()
    }

    /// `None` for an event that the log omits.
    pub fn describe_event(self, event: &Event) -> Option<String> {
        let catalog = &self.content.text;
        Some(match *event {
            Event::BattleStarted => self.describe_battle_start(),
            Event::ActionStarted { actor, action, ref targets } => self.describe_action(actor, action, targets)?,
            Event::Damaged { hit, original_hit, .. } => self.describe_damage(hit, original_hit),
            Event::Healed { target, amount: 0, .. } => self.format_message(target, TextKey::LogHealedNothing, &[]),
            Event::Healed { target, amount, .. } => {
                self.format_message(target, TextKey::LogHealed, &[("amount", &amount)])
            }
            Event::KnockedOut { target, .. } => {
                let key = if self.is_hero(target) { TextKey::LogHeroFalls } else { TextKey::LogFoeFalls };
                let last_words = self.bout.rules.get_battler_info(target).last_words;
                self.format_template(target, self.select_template(last_words, key), &[])
            }

            Event::Spoke { battler_id, ref template } => self.format_template(battler_id, template, &[]),
            Event::Revived { target, .. } => self.format_message(target, TextKey::LogRevived, &[]),
            Event::StateApplied { target, state_id, .. } => self.describe_state_change(target, state_id, true)?,
            Event::StateRemoved { target, state_id } => self.describe_state_change(target, state_id, false)?,
            Event::BuffApplied { target, buff_id, amount, .. } => self.describe_buff_level(target, buff_id, amount),
            Event::BuffRemoved { target, buff_id } => self.describe_buff_level(target, buff_id, 0),
            Event::AttributeChanged { target, ref attribute, amount, .. } if amount != 0 => {
                let key = if amount > 0 { TextKey::LogGains } else { TextKey::LogLoses };
                let attribute_name = self.get_attribute_name(attribute);
                self.format_message(target, key, &[("amount", &amount.abs()), ("name", &attribute_name)])
            }
            Event::Moved { target, from, to } if to.column != Column::Aisle => self.describe_move(target, from, to),
            Event::Appeared { battler_id, .. } if !self.is_hero(battler_id) => {
                self.describe_entrance(battler_id, TextKey::LogJoins)
            }
            Event::Escaped { battler_id } => self.format_message(battler_id, TextKey::LogEscapes, &[]),
            Event::Fled { battler_id } => {
                let key = if self.is_duel() { TextKey::LogHeroGetsAway } else { TextKey::LogPartyGetsAway };
                self.format_message(battler_id, key, &[])
            }
            Event::MutationCancelled { .. } => catalog.format_message(TextKey::LogCancelled, &[]),
            Event::Notice { battler_id, notice } => self.describe_notice(battler_id, notice),
            Event::Rewarded { exp, gold, ref item_ids } => self.describe_reward(exp, gold, item_ids),
            Event::BattleEnded { outcome: Outcome::Defeat } => catalog.format_message(TextKey::LogDefeat, &[]),
            _ => return None,
        })
    }

    fn is_duel(self) -> bool {
        self.bout.rules.get_rule_set() == RuleSet::Dq1
    }

    /// The template that an entry defines for itself, or else the one for `default_key`.
    fn select_template<'t>(&'t self, custom_template: Option<&'t DisplayText>, default_key: TextKey) -> &'t str {
        custom_template.map_or(self.content.text.get(default_key), |template| template)
    }

    fn describe_battle_start(self) -> String {
        let roster = &self.bout.field.roster;
        let initial_enemies: Vec<_> = roster
            .iter_by_allegiance(Allegiance::Hostile)
            .filter(|&enemy_id| self.was_present_at_start(enemy_id))
            .collect();
        match initial_enemies[..] {
            [enemy_id] => self.describe_entrance(enemy_id, TextKey::LogAppears),
            _ => self.content.text.format_message(TextKey::LogManyAppear, &[("count", &initial_enemies.len())]),
        }
    }

    fn was_present_at_start(self, enemy_id: BattlerId) -> bool {
        let state = &self.bout.field;
        let enemy = &state.roster[enemy_id];
        let has_been_present = !enemy.is_hidden || enemy.has_escaped || enemy.is_knocked_out;
        let has_joined_later = state
            .history()
            .iter()
            .any(|record| matches!(record.event, Event::Appeared { battler_id, .. } if battler_id == enemy_id));
        has_been_present && !has_joined_later
    }

    fn describe_entrance(self, battler_id: BattlerId, default_key: TextKey) -> String {
        let custom_template = self.bout.rules.get_battler_info(battler_id).entrance;
        self.format_template(battler_id, self.select_template(custom_template, default_key), &[])
    }

    fn describe_action(self, actor: BattlerId, action: Action, targets: &[BattlerId]) -> Option<String> {
        let Some(action_info) = self.bout.rules.get_action_info(actor, action) else {
            return self.describe_basic_action(actor, action, targets);
        };
        let default_key = match action_info.category {
            ActionCategory::WeaponAttack => TextKey::LogSwings,
            ActionCategory::IdolAttack => TextKey::LogIdolActs,
            ActionCategory::PhysicalSkill => TextKey::LogUses,
            ActionCategory::Magic => TextKey::LogCasts,
            ActionCategory::Breath => TextKey::LogBreathes,
            ActionCategory::UseItem => TextKey::LogUsesItem,
            ActionCategory::EquipItem => TextKey::LogWears,
        };
        let template = self.select_template(action_info.log_line, default_key);
        Some(self.format_template(actor, template, &[("name", &action_info.name)]))
    }

    fn describe_basic_action(self, actor: BattlerId, action: Action, targets: &[BattlerId]) -> Option<String> {
        let key = match action {
            Action::Attack if self.is_duel() => TextKey::LogAttacks,
            Action::Attack => {
                let target = *targets.first()?;
                let key = if target == actor { TextKey::LogAttacksSelf } else { TextKey::LogAttacksTarget };
                return Some(self.format_message(actor, key, &[("name", &self.format_inline_name(target))]));
            }
            Action::Guard => TextKey::LogGuards,
            // A duel's enemy has already announced that it waits.
            Action::Wait if !self.is_duel() => TextKey::LogWaits,
            Action::Flee => TextKey::LogRuns,
            _ => return None,
        };
        Some(self.format_message(actor, key, &[]))
    }

    fn describe_damage(self, hit: Hit, original_hit: Option<Hit>) -> String {
        let was_reduced_by_hook = original_hit.is_some_and(|original_hit| original_hit.amount > hit.amount);
        let key = match hit.kind {
            _ if hit.is_critical => TextKey::LogCritical,
            "slip" => TextKey::LogSlips,
            "reflected" => TextKey::LogRebound,
            "melee" if was_reduced_by_hook => TextKey::LogDamagedFar,
            _ => TextKey::LogDamaged,
        };
        self.format_message(hit.target, key, &[("amount", &hit.amount)])
    }

    fn describe_state_change(self, target: BattlerId, state_id: StateId, is_applied: bool) -> Option<String> {
        let states = &self.content.party.states;
        let template = match (state_id, is_applied) {
            (StateId::Defending | StateId::Focused | StateId::Reckless, _) => return None,
            (StateId::Asleep, true) => self.content.text.get(TextKey::LogFallsAsleep),
            (StateId::Silenced, true) => self.content.text.get(TextKey::LogSilenced),
            (StateId::Asleep | StateId::Silenced, false) => self.content.text.get(TextKey::LogWakes),
            (StateId::Party(party_state_id), true) => {
                self.select_template(states[party_state_id].applied.as_ref(), TextKey::LogState)
            }
            (StateId::Party(party_state_id), false) => {
                self.select_template(states[party_state_id].removed.as_ref(), TextKey::LogStateEnds)
            }
        };
        Some(self.format_template(target, template, &[("name", &self.get_state_name(state_id))]))
    }

    fn describe_buff_level(self, target: BattlerId, stat: Stat, level: i64) -> String {
        let key = match level {
            ..=-2 => TextKey::LogDebuff2,
            -1 => TextKey::LogDebuff,
            0 => TextKey::LogBuffEnds,
            1 => TextKey::LogBuff,
            2.. => TextKey::LogBuff2,
        };
        self.format_message(target, key, &[("stat", &self.get_stat_label(stat))])
    }

    fn describe_move(self, target: BattlerId, from: Cell, to: Cell) -> String {
        let key = match to.column.cmp(&from.column) {
            Ordering::Equal => TextKey::LogMovesAside,
            Ordering::Greater => TextKey::LogMovesBack,
            Ordering::Less => TextKey::LogMovesForward,
        };
        self.format_message(target, key, &[])
    }

    fn describe_reward(self, exp: i64, gold: i64, item_ids: &[ItemId]) -> String {
        let catalog = &self.content.text;
        let item_names: Vec<_> = item_ids
            .iter()
            .filter_map(|item_id| item_id.as_party())
            .map(|item_id| &*self.content.party.items[item_id].properties.name)
            .collect();
        let item_list = item_names.join(catalog.get(TextKey::Comma));
        let key = if item_ids.is_empty() { TextKey::LogReward } else { TextKey::LogRewardItems };
        catalog.format_message(key, &[("exp", &exp), ("gold", &gold), ("items", &item_list)])
    }

    fn describe_notice(self, battler_id: BattlerId, notice: Notice) -> String {
        let key = match notice {
            Notice::CoveredAlly(ally_id) => {
                return self.format_message(
                    battler_id,
                    TextKey::LogCovers,
                    &[("name", &self.format_inline_name(ally_id))],
                );
            }
            Notice::StoleGold(gold) => {
                return self.format_message(battler_id, TextKey::LogSteals, &[("gold", &gold)]);
            }
            Notice::OutOfReach => TextKey::LogOutOfReach,
            Notice::Shielded => TextKey::LogShielded,
            Notice::Unblockable => TextKey::LogUnblockable,
            Notice::CaughtOpen => TextKey::LogCaughtOpen,
            Notice::FocusLost => TextKey::LogFocusLost,
            Notice::Staggered => TextKey::LogStaggered,
            Notice::Guarded if self.is_duel() => TextKey::LogBlocked,
            Notice::CannotAct if self.is_duel() => TextKey::LogSleeps,
            Notice::CannotAct => TextKey::LogCannotAct,
            Notice::Ambush => TextKey::LogAmbushes,
            Notice::Missed => TextKey::LogMissed,
            Notice::Evaded => TextKey::LogEvaded,
            Notice::Resisted => TextKey::LogResisted,
            Notice::NoEffect => TextKey::LogNoEffect,
            Notice::Silenced => TextKey::LogSpellSilenced,
            Notice::ActionFailed => TextKey::LogFaltered,
            Notice::FleeFailed => TextKey::LogFleeFailed,
            Notice::ExtraAction => TextKey::LogGoesAgain,
            Notice::ElementWeakness => TextKey::LogWeak,
            Notice::ElementResistance => TextKey::LogTough,
            Notice::ElementAbsorbed => TextKey::LogAbsorbs,
            Notice::Guarded => TextKey::LogBraced,
            Notice::Counterattack => TextKey::LogCounters,
            Notice::Reflected => TextKey::LogReflects,
        };
        self.format_message(battler_id, key, &[])
    }
}
