//! Detects that the heroes can never act again, which is an immediate defeat.

use foldhash::HashSet;

use super::{BattlerRole, PartyRules};
use crate::battle::{ActiveState, Allegiance, BattleState, BattlerId};
use crate::content::party::{ActionSpec, Effect, ReleaseTiming, Restriction, State};
use crate::document::Id;

impl PartyRules<'_> {
    /// Whether every active hero has a `no-action` state that nothing in this battle can remove.
    pub(super) fn is_party_incapacitated(&self, battle: &BattleState) -> bool {
        let mut hero_ids =
            battle.roster.iter_by_allegiance(Allegiance::Player).filter(|&hero_id| battle.roster[hero_id].is_active());
        hero_ids.clone().all(|hero_id| self.get_stats(hero_id).restriction == Restriction::NoAction)
            && hero_ids.all(|hero_id| self.is_incapacitated(battle, hero_id))
    }

    fn is_incapacitated(&self, battle: &BattleState, hero_id: BattlerId) -> bool {
        let is_permanent = |active_state: &ActiveState| {
            let Some(state_id) = active_state.state_id.as_party() else { return false };
            let Some(state) = self.data.states.get(state_id) else { return false };
            let can_expire = state.release != ReleaseTiming::Never && *state.release_chance > 0;
            let is_from_gear = active_state.remaining_turns.is_none();
            state.restriction == Restriction::NoAction
                && (is_from_gear || !can_expire && *state.shock_chance == 0 && !self.can_non_heroes_cure(state_id))
        };
        battle.roster[hero_id].states.iter().any(is_permanent)
    }

    /// Whether a monster or an idol can cure `state_id`, or can inflict a state that removes it.
    fn can_non_heroes_cure(&self, state_id: Id<State>) -> bool {
        let mut hit_properties = Vec::new();
        let mut inflicted_ids = Vec::new();
        let mut pending_actions = Vec::new();
        for stats in &self.battler_stats {
            match stats.role {
                BattlerRole::Monster(monster_id) => {
                    hit_properties.push(&stats.properties.hit_properties);
                    pending_actions.extend(self.data.monsters[monster_id].actions.iter().map(|rule| rule.action));
                }
                BattlerRole::Idol(idol_id) => {
                    inflicted_ids.extend(&self.data.idols[idol_id].inflicts);
                    pending_actions
                        .extend(self.data.idols[idol_id].effects.iter().filter_map(Effect::get_forced_action));
                }
                BattlerRole::Hero(_) | BattlerRole::Other => {}
            }
        }
        let mut visited_skill_ids = HashSet::default();
        while let Some(action) = pending_actions.pop() {
            if let ActionSpec::Skill(skill_id) = action
                && visited_skill_ids.insert(skill_id)
            {
                let skill_properties = &self.data.skills[skill_id].properties;
                hit_properties.push(&skill_properties.hit_properties);
                pending_actions.extend(skill_properties.effects.iter().filter_map(Effect::get_forced_action));
            }
        }
        inflicted_ids.extend(hit_properties.iter().flat_map(|properties| &properties.inflicts));
        // This loop terminates because the loader rejects a cycle of `adds`.
        while let Some(inflicted_id) = inflicted_ids.pop() {
            let inflicted_state: &State = &self.data.states[inflicted_id];
            if inflicted_state.removes.contains(&state_id) {
                return true;
            }
            inflicted_ids.extend(&inflicted_state.adds);
        }
        hit_properties.iter().any(|properties| properties.cures.contains(&state_id))
    }
}
