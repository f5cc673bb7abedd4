//! Returning the hero to the home town: after a death, on request, or at the last goal.

use super::event::JourneyEvent;
use super::state::Journey;
use crate::content::world::Spot;
use crate::document::Id;

impl Journey<'_> {
    /// Whether no visited town is reachable on foot.
    pub fn is_trapped(&self) -> bool {
        let is_visited_town = |square| {
            self.location_index.find_spot(square).is_some_and(|spot_id| {
                self.visited_spot_ids.contains(&spot_id) && self.content.world.spots[spot_id].town.is_some()
            })
        };
        !is_visited_town(self.position) && self.find_route(is_visited_town).is_none()
    }

    /// Moves the hero home from any position. It counts as a death, unless the hero [is trapped](Self::is_trapped).
    pub fn forfeit_and_return_home(&mut self) -> Vec<JourneyEvent> {
        self.pending_encounter = None;
        if self.is_trapped() {
            self.teleport_to_town(self.definition.home);
            vec![JourneyEvent::TownEntered(self.definition.home)]
        } else {
            vec![self.apply_death()]
        }
    }

    /// Halves the gold, ends repel, and revives the hero at home: with 1 HP if it wears a cursed item.
    pub(super) fn apply_death(&mut self) -> JourneyEvent {
        let gold_lost = self.hero.gold - self.hero.gold / 2;
        self.hero.gold -= gold_lost;
        self.remaining_repel_steps = 0;
        self.stats.death_count = self.stats.death_count.saturating_add(1);
        if self.hero.worn_items.iter().any(|&item_id| self.content.dq1.items[item_id].cursed) {
            self.hero.hp = 1;
        } else {
            self.hero.restore_hp_and_mp();
        }
        self.teleport_to_town(self.definition.home);
        JourneyEvent::Died { gold_lost }
    }

    /// Moves the hero home with full HP and MP, as reaching the last goal does.
    pub fn return_home(&mut self) {
        self.hero.restore_hp_and_mp();
        self.teleport_to_town(self.definition.home);
    }

    pub(super) fn teleport_to_town(&mut self, town_id: Id<Spot>) {
        self.position = self.location_index.get_square(town_id);
        self.last_town_id = town_id;
        self.update_visibility();
    }
}
