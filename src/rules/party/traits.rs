//! The effects of a battler's states, traits and ranks on its stats and its resistances.

use super::PartyRules;
use super::arithmetic::divide_floor;
use crate::battle::{Attribute, BattleState, BattlerId};
use crate::content::party::{EfficacyRank, Element, Stat, State, Traits};
use crate::document::Id;

impl<'c> PartyRules<'c> {
    /// The definitions of a battler's active states, in list order.
    pub fn iter_states<'b>(
        &self,
        battle: &'b BattleState,
        battler_id: BattlerId,
    ) -> impl Iterator<Item = &'c State> + Clone + use<'c, 'b> {
        let states = &self.data.states;
        battle.roster[battler_id]
            .states
            .iter()
            .filter_map(move |active_state| states.get(active_state.state_id.as_party()?))
    }

    /// The traits of a battler's states, then of its own definition, then of its gear.
    pub fn iter_traits(&self, battle: &BattleState, battler_id: BattlerId) -> impl Iterator<Item = &'c Traits> + Clone {
        let stats = self.get_stats(battler_id);
        self.iter_states(battle, battler_id)
            .map(|state| &state.traits)
            .chain([&stats.properties.traits])
            .chain(stats.gear.iter().map(|&gear| &gear.traits))
    }

    pub(super) fn sum_traits(
        &self,
        battle: &BattleState,
        battler_id: BattlerId,
        get_trait_value: impl Fn(&Traits) -> i64,
    ) -> i64 {
        self.iter_traits(battle, battler_id).map(get_trait_value).sum()
    }

    /// The first of `elements` with the highest damage rate against a battler, and that rate in percent.
    /// The rate is 100 if `elements` is empty.
    #[inline]
    pub fn find_best_element_rate(
        &self,
        battle: &BattleState,
        battler_id: BattlerId,
        elements: &[Id<Element>],
    ) -> (Option<Id<Element>>, i64) {
        let element_rates = elements
            .iter()
            .map(|&element_id| (Some(element_id), self.compute_element_rate(battle, battler_id, element_id)));
        // `max_by_key` returns the last of equal elements.
        element_rates.rev().max_by_key(|&(_, rate)| rate).unwrap_or((None, 100))
    }

    /// The rate of the battler's rank for `element_id`, halved for each of its guards against that element.
    fn compute_element_rate(&self, battle: &BattleState, battler_id: BattlerId, element_id: Id<Element>) -> i64 {
        let element_ranks = &self.get_stats(battler_id).properties.ranks.element_ranks;
        let mut rate = match element_ranks.get(&element_id).copied().unwrap_or_default() {
            EfficacyRank::A => 200,
            EfficacyRank::B => 150,
            EfficacyRank::C => 100,
            EfficacyRank::D => 50,
            EfficacyRank::E => 0,
            EfficacyRank::F => -100,
        };
        for &guarded_element_id in self.iter_traits(battle, battler_id).flat_map(|traits| &traits.element_guards) {
            if guarded_element_id == element_id {
                rate = divide_floor(rate, 2);
            }
        }
        rate
    }

    /// The probability, in percent, of inflicting `state_id` on a battler, from the battler's rank for it.
    pub fn get_inflict_percent(&self, battler_id: BattlerId, state_id: Id<State>) -> i64 {
        let state_ranks = &self.get_stats(battler_id).properties.ranks.state_ranks;
        match state_ranks.get(&state_id).copied().unwrap_or_default() {
            EfficacyRank::A => 100,
            EfficacyRank::B => 80,
            EfficacyRank::C => 60,
            EfficacyRank::D => 40,
            EfficacyRank::E => 20,
            EfficacyRank::F => 0,
        }
    }

    /// Whether one of the battler's traits blocks `state_id`.
    pub fn is_immune_to_state(&self, battle: &BattleState, battler_id: BattlerId, state_id: Id<State>) -> bool {
        self.iter_traits(battle, battler_id).any(|traits| traits.state_guards.contains(&state_id))
    }

    /// Recomputes a battler's stats, and updates its HP, MP and agility attributes to match.
    pub fn refresh_stats(&mut self, battle: &mut BattleState, battler_id: BattlerId) {
        let data = self.data;
        let stats = self.get_stats_mut(battler_id);
        stats.recompute_stats(data, &battle.roster[battler_id]);
        let hp = battle.roster[battler_id].get_attribute(&Attribute::Hp);
        if let Some(hp) = hp {
            battle.set_attribute(battler_id, Attribute::Hp, hp.current, stats.get_stat(Stat::MaxHp)).ok();
        }
        // A battler with HP gains the MP attribute when its maximum MP becomes positive.
        let mp = battle.roster[battler_id].get_attribute(&Attribute::Mp);
        let max_mp = stats.get_stat(Stat::MaxMp);
        if mp.is_some() || max_mp > 0 && hp.is_some() {
            battle.set_attribute(battler_id, Attribute::Mp, mp.unwrap_or_default().current, max_mp).ok();
        }
        let agility = stats.get_stat(Stat::Agi);
        battle.set_attribute(battler_id, Attribute::Agi, agility, agility).ok();
    }
}
