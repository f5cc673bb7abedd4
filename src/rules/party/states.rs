//! Adds, inflicts, cures and removes states.

use std::cmp::Reverse;

use super::PartyRules;
use super::buffs::remove_buffs;
use crate::battle::{ActiveState, Attribute, BattleState, BattlerId, Mutation};
use crate::content::party::{KO_STATE_ID, ReleaseTiming, State};
use crate::document::Id;

/// The result of inflicting or curing a list of states.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StateChangeResult {
    /// Whether at least one of the states could have changed.
    pub was_applicable: bool,
    pub has_changed: bool,
}

impl PartyRules<'_> {
    fn can_remove_state(&self, remover_id: Id<State>, other_id: Id<State>) -> bool {
        remover_id == KO_STATE_ID && other_id != KO_STATE_ID || self.data.states[remover_id].removes.contains(&other_id)
    }

    /// Sorts a battler's states into list order: higher rating, then stronger restriction, then definition order.
    pub fn sort_states(&self, battle: &mut BattleState, battler_id: BattlerId) {
        let get_priority = |active_state: &ActiveState| {
            self.data.states.get(active_state.state_id.as_party()?).map(|state| (state.rating, state.restriction))
        };
        battle.roster[battler_id]
            .states
            .sort_by_key(|active_state| (Reverse(get_priority(active_state)), active_state.state_id));
    }

    /// Adds a state, or renews its duration. If `is_from_gear`, the state has no duration and cannot be blocked.
    pub fn add_state(
        &mut self,
        battle: &mut BattleState,
        source: Option<BattlerId>,
        battler_id: BattlerId,
        state_id: Id<State>,
        is_from_gear: bool,
    ) {
        self.add_state_without_refresh(battle, source, battler_id, state_id, is_from_gear);
        self.refresh_stats(battle, battler_id);
    }

    fn add_state_without_refresh(
        &mut self,
        battle: &mut BattleState,
        source: Option<BattlerId>,
        target: BattlerId,
        state_id: Id<State>,
        is_from_gear: bool,
    ) {
        let has_hp = battle.roster[target].get_attribute(&Attribute::Hp).is_some();
        if !has_hp || !is_from_gear && self.is_state_blocked(battle, target, state_id) {
            return;
        }
        if battle.roster[target].find_state(state_id).is_none() {
            self.insert_new_state(battle, source, target, state_id);
        }
        // A state that was removed by one that it added, or that is already from gear, gets no duration.
        if battle.roster[target].find_state(state_id).is_none_or(|active_state| active_state.remaining_turns.is_none())
        {
            return;
        }
        let duration_range = &self.data.states[state_id].turns;
        let duration_turns = if is_from_gear {
            None
        } else {
            Some(battle.dice.roll_between("state's turns", duration_range.min, duration_range.max))
        };
        if state_id != KO_STATE_ID {
            battle.apply_if_valid(Mutation::ApplyState { source, target, state_id: state_id.into(), duration_turns });
        }
    }

    /// Whether an active state, a restriction or immortality prevents adding `state_id` to `target`.
    fn is_state_blocked(&self, battle: &BattleState, target: BattlerId, state_id: Id<State>) -> bool {
        let battler = &battle.roster[target];
        let is_overridden = battler
            .states
            .iter()
            .filter_map(|active_state| active_state.state_id.as_party())
            .filter(|&active_id| self.data.states.get(active_id).is_some())
            .any(|active_id| self.can_remove_state(active_id, state_id) && !self.can_remove_state(state_id, active_id));
        let is_restricted = self.iter_states(battle, target).any(|state| state.restriction.is_uncontrollable());
        is_overridden
            || is_restricted && self.data.states[state_id].ends_on_restriction
            || state_id == KO_STATE_ID && battler.is_immortal
    }

    /// Inserts a state that the battler does not have, and applies its `adds`, its `removes` and its restriction.
    fn insert_new_state(
        &mut self,
        battle: &mut BattleState,
        source: Option<BattlerId>,
        battler_id: BattlerId,
        state_id: Id<State>,
    ) {
        let state = &self.data.states[state_id];
        battle.roster[battler_id].states.push(ActiveState { state_id: state_id.into(), remaining_turns: Some(0) });
        self.sort_states(battle, battler_id);
        let mut affected_ids: Vec<_> = state.adds.iter().chain(&state.removes).copied().collect();
        if state_id == KO_STATE_ID {
            battle.apply_if_valid(Mutation::Kill { target: battler_id, killer: source });
            remove_buffs(battle, battler_id, |_| true);
            let active_states = &battle.roster[battler_id].states;
            affected_ids.extend(active_states.iter().filter_map(|active_state| active_state.state_id.as_party()));
        }
        affected_ids.sort_unstable();
        affected_ids.dedup();
        for affected_id in affected_ids {
            if state.adds.contains(&affected_id) {
                self.add_state_without_refresh(battle, source, battler_id, affected_id, false);
            }
            if self.can_remove_state(state_id, affected_id) {
                self.remove_state_without_refresh(battle, battler_id, affected_id, false);
            }
        }
        if state.restriction.is_uncontrollable() {
            battle.drop_entries(|entry| entry.actor == battler_id);
            self.get_stats_mut(battler_id).is_guarding = false;
            for ended_id in self.list_matching_states(battle, battler_id, |state, _| state.ends_on_restriction) {
                self.remove_state_without_refresh(battle, battler_id, ended_id, false);
            }
        }
    }

    /// Removes a state. One that comes from gear is removed only if `can_remove_gear_state`.
    pub fn remove_state(
        &mut self,
        battle: &mut BattleState,
        battler_id: BattlerId,
        state_id: Id<State>,
        can_remove_gear_state: bool,
    ) {
        if self.remove_state_without_refresh(battle, battler_id, state_id, can_remove_gear_state) {
            self.refresh_stats(battle, battler_id);
        }
    }

    fn remove_state_without_refresh(
        &mut self,
        battle: &mut BattleState,
        target: BattlerId,
        state_id: Id<State>,
        can_remove_gear_state: bool,
    ) -> bool {
        let is_removable = battle.roster[target]
            .find_state(state_id)
            .is_some_and(|active_state| active_state.remaining_turns.is_some() || can_remove_gear_state);
        if is_removable && state_id == KO_STATE_ID {
            battle.roster[target].states.retain(|active_state| active_state.state_id != KO_STATE_ID.into());
            battle.apply_if_valid(Mutation::Revive { target, hp: 1 });
        } else if is_removable {
            battle.apply_if_valid(Mutation::RemoveState { target, state_id: state_id.into() });
        }
        is_removable
    }

    /// The ids of a battler's active states that match `predicate`, in list order.
    fn list_matching_states(
        &self,
        battle: &BattleState,
        battler_id: BattlerId,
        predicate: impl Fn(&State, ActiveState) -> bool,
    ) -> Vec<Id<State>> {
        let get_id_if_matching = |&active_state: &ActiveState| {
            let state_id = active_state.state_id.as_party()?;
            predicate(self.data.states.get(state_id)?, active_state).then_some(state_id)
        };
        battle.roster[battler_id].states.iter().filter_map(get_id_if_matching).collect()
    }

    pub(super) fn remove_states(
        &mut self,
        battle: &mut BattleState,
        battler_id: BattlerId,
        predicate: impl Fn(&State) -> bool,
    ) {
        for state_id in self.list_matching_states(battle, battler_id, |state, _| predicate(state)) {
            self.remove_state(battle, battler_id, state_id, false);
        }
    }

    /// Makes the `ko` state match the engine's `is_knocked_out`, which is authoritative.
    pub(super) fn sync_knockout_state(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        let has_ko_state = battle.roster[battler_id].find_state(KO_STATE_ID).is_some();
        match (battle.roster[battler_id].is_knocked_out, has_ko_state) {
            (true, false) => self.insert_new_state(battle, None, battler_id, KO_STATE_ID),
            (false, true) => {
                battle.roster[battler_id].states.retain(|active_state| active_state.state_id != KO_STATE_ID.into())
            }
            _ => return,
        }
        self.refresh_stats(battle, battler_id);
    }

    /// Whether a battler has `state_id` with at least its minimum duration, so that inflicting it would not renew it.
    pub fn has_full_state_duration(&self, battle: &BattleState, battler_id: BattlerId, state_id: Id<State>) -> bool {
        battle.roster[battler_id].find_state(state_id).is_some_and(|active_state| {
            active_state
                .remaining_turns
                .is_none_or(|remaining_turns| remaining_turns >= self.data.states[state_id].turns.min)
        })
    }

    pub(super) fn inflict_states(
        &mut self,
        battle: &mut BattleState,
        source: Option<BattlerId>,
        battler_id: BattlerId,
        state_ids: &[Id<State>],
    ) -> StateChangeResult {
        let mut result = StateChangeResult::default();
        for &state_id in state_ids {
            if self.is_immune_to_state(battle, battler_id, state_id) {
                continue;
            }
            let has_full_duration = self.has_full_state_duration(battle, battler_id, state_id);
            result.was_applicable |= !has_full_duration;
            if self.data.states[state_id].irresistible
                || !has_full_duration
                    && battle.dice.roll_chance("state takes hold", self.get_inflict_percent(battler_id, state_id))
            {
                self.add_state(battle, source, battler_id, state_id, false);
                result.has_changed |= battle.roster[battler_id].find_state(state_id).is_some();
            }
        }
        result
    }

    pub(super) fn cure_states(
        &mut self,
        battle: &mut BattleState,
        battler_id: BattlerId,
        state_ids: &[Id<State>],
    ) -> StateChangeResult {
        let mut result = StateChangeResult::default();
        for &state_id in state_ids {
            let was_active = battle.roster[battler_id].find_state(state_id).is_some();
            self.remove_state(battle, battler_id, state_id, false);
            result.was_applicable |= was_active;
            result.has_changed |= was_active && battle.roster[battler_id].find_state(state_id).is_none();
        }
        result
    }

    /// Rolls `shock_chance` to remove each state. Unless `is_physical`, only states with `shock_any` are rolled.
    pub(super) fn roll_state_removal_on_hit(
        &mut self,
        battle: &mut BattleState,
        battler_id: BattlerId,
        is_physical: bool,
    ) {
        for state_id in self.list_matching_states(battle, battler_id, |state, _| is_physical || state.shock_any) {
            if battle.dice.roll_chance("shock", *self.data.states[state_id].shock_chance) {
                self.remove_state(battle, battler_id, state_id, false);
            }
        }
    }

    /// Rolls `release_chance` to remove each state that has no turns left and is released at `timing`.
    pub(super) fn release_expired_states(
        &mut self,
        battle: &mut BattleState,
        battler_id: BattlerId,
        timing: ReleaseTiming,
    ) {
        let is_expired = |state: &State, active_state: ActiveState| {
            state.release == timing && active_state.remaining_turns == Some(0)
        };
        for state_id in self.list_matching_states(battle, battler_id, is_expired) {
            let release_chance = *self.data.states[state_id].release_chance;
            if release_chance == 100 || battle.dice.roll_chance("release", release_chance) {
                self.remove_state(battle, battler_id, state_id, false);
            }
        }
    }
}
