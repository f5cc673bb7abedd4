//! Changes of HP and TP, and their effects on states.

use super::PartyRules;
use crate::battle::{Attribute, BattleState, BattlerId, Event, Hit, Mutation};
use crate::content::party::Stat;

impl PartyRules<'_> {
    /// Applies `hit`, then the TP gain, then the removal of states by damage. Returns whether HP changed.
    pub(super) fn take_damage(&mut self, battle: &mut BattleState, hit: Hit, is_physical: bool) -> bool {
        let previous_hp = battle.roster[hit.target].hp().current;
        let damage_dealt = self.subtract_hp(battle, hit);
        let has_hp_changed = battle.roster[hit.target].hp().current != previous_hp;
        if damage_dealt > 0 {
            self.add_tp_for_damage(battle, hit.target, damage_dealt);
            if !is_physical {
                self.roll_state_removal_on_hit(battle, hit.target, false);
            }
        }
        has_hp_changed
    }

    /// Adds TP in proportion to `damage` as a fraction of maximum HP.
    pub fn add_tp_for_damage(&self, battle: &mut BattleState, battler_id: BattlerId, damage: i64) {
        let stats = self.get_stats(battler_id);
        let tp_gain = damage.saturating_mul(50 * stats.get_stat(Stat::TpRate)) / (100 * stats.get_stat(Stat::MaxHp));
        self.add_tp(battle, battler_id, tp_gain);
    }

    /// Subtracts `hit.amount` from HP, and returns the damage after hooks.
    /// A negative amount heals, or revives a knocked-out target.
    pub(super) fn subtract_hp(&mut self, battle: &mut BattleState, hit: Hit) -> i64 {
        let Hit { source, target, amount, .. } = hit;
        let mutation = match amount {
            0 if battle.roster[target].hp().current > 0 => return 0,
            0.. => Mutation::Damage(hit),
            _ if battle.roster[target].is_knocked_out => Mutation::Revive { target, hp: -amount },
            _ => Mutation::Heal { source, target, amount: -amount },
        };
        let event = battle.apply_if_valid(mutation);
        self.sync_knockout_state(battle, target);
        if let Some(Event::Damaged { hit, .. }) = event { hit.amount } else { 0 }
    }

    /// Sets HP for a script, by applying the difference as damage or healing.
    pub fn set_hp(&mut self, battle: &mut BattleState, battler_id: BattlerId, hp: i64) {
        let amount = battle.roster[battler_id].hp().current - hp.max(0);
        self.subtract_hp(battle, Hit::new(None, battler_id, amount, "script"));
    }

    /// Removes every state, then fills HP and MP.
    pub fn recover_all(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        self.remove_states(battle, battler_id, |_| true);
        self.set_hp(battle, battler_id, battle.roster[battler_id].hp().max);
        battle.apply_if_valid(Mutation::ChangeAttribute {
            source: None,
            target: battler_id,
            attribute: Attribute::Mp,
            amount: i64::MAX,
        });
    }

    /// Adds `amount` to TP, with no log sentence.
    pub(super) fn add_tp(&self, battle: &mut BattleState, battler_id: BattlerId, amount: i64) {
        if let Some(tp) = battle.roster[battler_id].get_attribute(&Attribute::Tp) {
            battle.set_attribute(battler_id, Attribute::Tp, tp.current + amount, tp.max).ok();
        }
    }
}
