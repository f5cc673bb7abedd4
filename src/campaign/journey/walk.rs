//! One step of the hero, and its effects.

use super::event::JourneyEvent;
use super::state::Journey;
use crate::content::dq1::Terrain;
use crate::content::world::Spot;
use crate::document::Id;

impl Journey<'_> {
    /// Attempts one step in `direction`, which is one of [`DIRECTIONS`](crate::campaign::journey::DIRECTIONS).
    pub fn move_hero(&mut self, direction: (i32, i32)) -> Vec<JourneyEvent> {
        if self.pending_encounter.is_some() {
            return vec![JourneyEvent::Blocked];
        }
        let destination = self.position.offset_by(direction);
        let Some(terrain_id) = self.get_ground(destination).and_then(|ground| ground.terrain) else {
            return vec![JourneyEvent::Blocked];
        };
        let spot_id = self.location_index.find_spot(destination);
        if let Some(spot_id) = spot_id {
            if self.is_locked(spot_id) {
                return vec![JourneyEvent::Locked(spot_id)];
            }
            if let Some(guard_id) = self.content.world.spots[spot_id].guard
                && !self.visited_spot_ids.contains(&spot_id)
            {
                self.start_encounter(guard_id, Some(spot_id));
                return vec![JourneyEvent::EncounterStarted];
            }
        }
        self.position = destination;
        self.update_visibility();

        let terrain = &self.content.dq1.terrain[terrain_id];
        let mut events = Vec::new();
        self.apply_step_effects(terrain, &mut events);
        if self.hero.hp == 0 {
            events.push(self.apply_death());
        } else if let Some(spot_id) = spot_id {
            events.extend(self.enter_spot(spot_id));
        } else if let Some(enemy_id) = self.roll_encounter(terrain) {
            self.start_encounter(enemy_id, None);
            events.push(JourneyEvent::EncounterStarted);
        }
        if self.remaining_repel_steps == 1 {
            events.push(JourneyEvent::RepelExpired);
        }
        self.remaining_repel_steps = self.remaining_repel_steps.saturating_sub(1);
        events
    }

    /// Counts the step, applies the armor's healing, and then the damage of `terrain`.
    fn apply_step_effects(&mut self, terrain: &Terrain, events: &mut Vec<JourneyEvent>) {
        self.stats.step_count = self.stats.step_count.saturating_add(1);
        self.steps_since_battle = self.steps_since_battle.saturating_add(1);
        let armor = self.hero.armor.map(|armor_id| &self.content.dq1.armor[armor_id]);
        let heal_interval = armor.and_then(|armor| armor.heals_every);
        let is_healing_step = heal_interval.is_some_and(|interval| i64::from(self.stats.step_count) % *interval == 0);
        let healed_hp = (self.hero.hp + i64::from(is_healing_step)).min(self.hero.max_hp);
        let damage = if armor.is_some_and(|armor| armor.guards_steps) { 0 } else { *terrain.damage };
        self.hero.hp = (healed_hp - damage).max(0);
        if damage > 0 {
            events.push(JourneyEvent::TerrainDamage(damage));
        }
    }

    pub(super) fn enter_spot(&mut self, spot_id: Id<Spot>) -> Vec<JourneyEvent> {
        let spot = &self.content.world.spots[spot_id];
        let mut events = Vec::new();
        self.position = self.location_index.get_square(spot_id);
        let is_first_visit = self.visited_spot_ids.insert(spot_id);
        if is_first_visit {
            events.push(JourneyEvent::SpotReached(spot_id));
            self.collect_treasure(spot, &mut events);
        }
        if spot.spring {
            self.hero.restore_hp_and_mp();
            events.push(JourneyEvent::FullyRestored);
        }
        if spot.town.is_some() {
            self.last_town_id = spot_id;
            events.push(JourneyEvent::TownEntered(spot_id));
        }
        self.update_visibility();
        if let Some(destination_id) = spot.leads_to {
            self.position = self.location_index.get_square(destination_id);
            self.update_visibility();
            events.push(JourneyEvent::PassageEntered);
        }
        if is_first_visit && self.is_last_goal(spot_id) {
            self.return_home();
        }
        events
    }

    fn collect_treasure(&mut self, spot: &Spot, events: &mut Vec<JourneyEvent>) {
        self.hero.add_reward(&self.content.dq1, 0, *spot.gold);
        if *spot.gold > 0 {
            events.push(JourneyEvent::GoldFound(*spot.gold));
        }
        for &shop_item_id in &spot.gives {
            events.push(self.collect_loot(shop_item_id));
        }
    }
}
