//! The periodic updates of a battler: slip damage, regeneration, and the expiry of states and buffs.

use super::PartyRules;
use super::arithmetic::{apply_variance, divide_floor};
use super::buffs::remove_buffs;
use super::stats::MAX_TP;
use crate::battle::{Attribute, BattleState, BattlerId, Hit, Mutation, Notice};
use crate::content::party::{ReleaseTiming, Stat};

const SLIP_VARIANCE_PERCENT: i64 = 15;

impl PartyRules<'_> {
    /// The maximum HP that slip damage or negative regeneration may subtract.
    fn get_max_slip_damage(&self, battle: &BattleState, battler_id: BattlerId) -> i64 {
        (battle.roster[battler_id].hp().current - i64::from(!self.can_slip_kill)).max(0)
    }

    /// Subtracts about a tenth of maximum HP. Returns the rolled damage, before it is capped.
    pub fn apply_slip_damage(&mut self, battle: &mut BattleState, battler_id: BattlerId) -> i64 {
        let damage = apply_variance(battle.roster[battler_id].hp().max / 10, SLIP_VARIANCE_PERCENT, &mut battle.dice);
        let capped_damage = damage.min(self.get_max_slip_damage(battle, battler_id));
        self.subtract_hp(battle, Hit::new(None, battler_id, capped_damage, "slip"));
        damage
    }

    /// Applies one round of HP, MP and TP regeneration, each of which may be negative.
    pub fn apply_regeneration(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        if battle.roster[battler_id].is_knocked_out {
            return;
        }
        let hp = battle.roster[battler_id].hp();
        let hp_regen_percent = self.sum_traits(battle, battler_id, |traits| *traits.hp_regen);
        let hp_gain = divide_floor(hp.max * hp_regen_percent, 100).max(-self.get_max_slip_damage(battle, battler_id));
        if hp_gain < 0 || hp.current < hp.max {
            self.subtract_hp(battle, Hit::new(None, battler_id, -hp_gain, "slip"));
        }

        let mp_regen_percent = self.sum_traits(battle, battler_id, |traits| *traits.mp_regen);
        let mp_gain = divide_floor(self.get_stats(battler_id).get_stat(Stat::MaxMp) * mp_regen_percent, 100);
        if mp_gain != 0 {
            battle.apply_if_valid(Mutation::ChangeAttribute {
                source: None,
                target: battler_id,
                attribute: Attribute::Mp,
                amount: mp_gain,
            });
        }

        let tp_gain = self.sum_traits(battle, battler_id, |traits| *traits.tp_regen);
        self.add_tp(battle, battler_id, tp_gain);
    }

    /// Applies slip damage, and releases the states that expire at the start of a battler's turn.
    pub fn process_turn_start(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        if battle.roster[battler_id].hp().current > 0 && self.iter_states(battle, battler_id).any(|state| state.slip) {
            self.apply_slip_damage(battle, battler_id);
        }
        self.release_expired_states(battle, battler_id, ReleaseTiming::TurnStart);
        if battle.roster[battler_id].is_active() && !self.can_act(battle, battler_id) {
            battle.emit_notice(battler_id, Notice::CannotAct);
        }
    }

    /// Removes the states and buffs that expire at the end of a battler's turn.
    pub fn process_turn_end(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        self.release_expired_states(battle, battler_id, ReleaseTiming::TurnEnd);
        if remove_buffs(battle, battler_id, |buff| buff.remaining_turns == Some(0)) {
            self.refresh_stats(battle, battler_id);
        }
    }

    /// Applies regeneration, decrements the durations of states and buffs, and releases the states that expire.
    pub fn process_round_end(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        self.apply_regeneration(battle, battler_id);
        let battler = &mut battle.roster[battler_id];
        let state_durations =
            battler.states.iter_mut().filter_map(|active_state| active_state.remaining_turns.as_mut());
        let buff_durations = battler.buffs.iter_mut().filter_map(|buff| buff.remaining_turns.as_mut());
        for remaining_turns in state_durations.chain(buff_durations) {
            *remaining_turns = (*remaining_turns - 1).max(0);
        }
        self.release_expired_states(battle, battler_id, ReleaseTiming::RoundEnd);
    }

    /// Removes the states, buffs, guard and TP that do not persist after a battle.
    pub fn process_battle_end(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        self.remove_states(battle, battler_id, |state| state.ends_with_battle);
        remove_buffs(battle, battler_id, |_| true);
        self.refresh_stats(battle, battler_id);
        self.get_stats_mut(battler_id).is_guarding = false;
        if !self.iter_traits(battle, battler_id).any(|traits| traits.keep_tp) {
            self.add_tp(battle, battler_id, -MAX_TP);
        }
    }
}
