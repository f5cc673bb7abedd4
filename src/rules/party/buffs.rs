//! Raises, lowers and removes buffs.

use super::PartyRules;
use super::stats::MAX_BUFF_LEVEL;
use crate::battle::{Attribute, BattleState, BattlerId, Buff, Mutation};
use crate::content::party::Stat;

impl PartyRules<'_> {
    /// Adds `level_delta`, which is 1 or -1, to the buff level of `stat`.
    /// Returns `false` if `target` is knocked out or has no HP attribute.
    pub fn change_buff_level(
        &mut self,
        battle: &mut BattleState,
        source: Option<BattlerId>,
        target: BattlerId,
        stat: Stat,
        level_delta: i64,
        duration_turns: i64,
    ) -> bool {
        let battler = &battle.roster[target];
        if battler.is_knocked_out || battler.get_attribute(&Attribute::Hp).is_none() {
            return false;
        }
        let old_buff = battler.find_buff(stat);
        let old_level = old_buff.map_or(0, |buff| buff.amount);
        let level = (old_level + level_delta).clamp(-MAX_BUFF_LEVEL, MAX_BUFF_LEVEL);
        let mut remaining_turns = old_buff.and_then(|buff| buff.remaining_turns).unwrap_or(0);
        // A change that only weakens an opposite buff does not extend it.
        if level * level_delta > 0 {
            remaining_turns = remaining_turns.max(duration_turns);
        }
        battle.apply_if_valid(if level == 0 {
            Mutation::RemoveBuff { target, buff_id: stat }
        } else {
            Mutation::ApplyBuff { source, target, buff_id: stat, amount: level, duration_turns: Some(remaining_turns) }
        });
        self.refresh_stats(battle, target);
        true
    }

    /// Removes the buff of `stat`, and returns whether `target` had one.
    pub fn clear_buff(&mut self, battle: &mut BattleState, target: BattlerId, stat: Stat) -> bool {
        let was_removed = battle.apply_if_valid(Mutation::RemoveBuff { target, buff_id: stat }).is_some();
        self.refresh_stats(battle, target);
        was_removed
    }
}

/// Removes the buffs of `target` that match `predicate`, and returns whether there were any. It refreshes no stats.
pub(super) fn remove_buffs(battle: &mut BattleState, target: BattlerId, predicate: impl Fn(&Buff) -> bool) -> bool {
    let buffs = &battle.roster[target].buffs;
    let buff_ids: Vec<_> = buffs.iter().filter(|buff| predicate(buff)).map(|buff| buff.buff_id).collect();
    for &buff_id in &buff_ids {
        battle.apply_if_valid(Mutation::RemoveBuff { target, buff_id });
    }
    !buff_ids.is_empty()
}
