//! The `effects` of skills, items and idols.

use super::PartyRules;
use crate::battle::{Action, Attribute, BattleState, BattlerId, Command, Mutation, Notice};
use crate::content::Cell;
use crate::content::party::{
    ActionSpec, AttributeGain, BasicAction, Effect, EffectKind, EffectTarget, ForcedActionTarget, Stat,
};

impl From<ActionSpec> for Action {
    fn from(action_spec: ActionSpec) -> Self {
        match action_spec {
            ActionSpec::Do(BasicAction::Attack) => Self::Attack,
            ActionSpec::Do(BasicAction::Guard) => Self::Guard,
            ActionSpec::Do(BasicAction::Wait) => Self::Wait,
            ActionSpec::Do(BasicAction::Escape) => Self::Escape,
            ActionSpec::Skill(skill_id) => Self::Skill(skill_id),
        }
    }
}

impl<'c> PartyRules<'c> {
    /// Applies `effects` in order, and returns whether any of them changed something.
    pub(super) fn apply_effects(
        &mut self,
        battle: &mut BattleState,
        user: BattlerId,
        target: BattlerId,
        effects: &'c [Effect],
    ) -> bool {
        let mut has_changed = false;
        for effect in effects {
            has_changed |= self.apply_effect(battle, user, target, effect);
        }
        has_changed
    }

    fn apply_effect(
        &mut self,
        battle: &mut BattleState,
        user: BattlerId,
        target: BattlerId,
        effect: &'c Effect,
    ) -> bool {
        let recipient = if effect.on == EffectTarget::User { user } else { target };
        match &effect.kind {
            &EffectKind::Buff(stat) => {
                return self.change_buff_level(battle, Some(user), recipient, stat, 1, *effect.turns);
            }
            &EffectKind::Debuff(stat) => {
                return self.change_buff_level(battle, Some(user), recipient, stat, -1, *effect.turns);
            }
            &EffectKind::Clear(stat) => return self.clear_buff(battle, recipient, stat),
            EffectKind::Gain(gain) => return self.apply_gain(battle, user, recipient, gain),
            EffectKind::Flag(flag) if !self.flags.contains(&flag) => self.flags.push(flag),
            EffectKind::Flag(_) => {}
            EffectKind::Exempt => battle.skip_turn_end(),
            _ if !battle.roster[recipient].is_active() => return false,
            EffectKind::Push => return shift_column(battle, recipient, 1),
            EffectKind::Pull => return shift_column(battle, recipient, -1),
            EffectKind::Escape => self.apply_escape(battle, recipient),
            EffectKind::ExtraAction if !self.can_act(battle, recipient) => return false,
            EffectKind::ExtraAction => {
                battle.emit_notice(recipient, Notice::ExtraAction);
                battle.grant_extra_action(recipient).ok();
            }
            EffectKind::Force(forced_action) => {
                let forced_target = match forced_action.aim {
                    ForcedActionTarget::Random => None,
                    ForcedActionTarget::Last => self.get_stats(recipient).last_target,
                    ForcedActionTarget::User => Some(user),
                    ForcedActionTarget::Target => Some(target),
                };
                let command = Command { action: forced_action.action.into(), target: forced_target };
                self.get_stats_mut(recipient).is_guarding = command.action == Action::Guard;
                battle.force_command(recipient, command).ok();
            }
        }
        true
    }

    /// The value of the battler's stat or attribute `name`, for the `from` key of a `gain`.
    pub fn get_stat_or_attribute(&self, battle: &BattleState, battler_id: BattlerId, name: &str) -> i64 {
        match Stat::ALL.into_iter().find(|stat| stat.as_str() == name) {
            Some(stat) => self.get_stats(battler_id).get_stat(stat),
            None => battle.roster[battler_id].get_current_value(&Attribute::from_name(name)),
        }
    }

    fn apply_gain(
        &mut self,
        battle: &mut BattleState,
        user: BattlerId,
        target: BattlerId,
        gain: &AttributeGain,
    ) -> bool {
        let user_bonus = gain.from.as_ref().map_or(0, |name| self.get_stat_or_attribute(battle, user, name));
        let event = battle.apply_if_valid(Mutation::ChangeAttribute {
            source: Some(user),
            target,
            attribute: Attribute::from_name(&gain.to),
            amount: *gain.amount + user_bonus,
        });
        self.sync_knockout_state(battle, target);
        event.is_some()
    }

    /// Removes one battler from the battle, with its queue entries and its states.
    pub(super) fn apply_escape(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        battle.apply_if_valid(Mutation::Escape(battler_id));
        battle.drop_entries(|entry| entry.actor == battler_id);
        self.remove_states(battle, battler_id, |_| true);
    }
}

/// Moves `target` back by `column_offset`, or forward if it is negative. Returns whether `target` moved.
fn shift_column(battle: &mut BattleState, target: BattlerId, column_offset: i64) -> bool {
    let Some(cell) = battle.roster[target].cell else { return false };
    let Some(column) = cell.column.shift_back(column_offset) else { return false };
    battle.apply_if_valid(Mutation::Move { target, cell: Cell { column, ..cell } }).is_some()
}
