//! Turns journey events into status messages, sounds and open pages.

use super::actions::MenuPage;
use super::screen::MapScreen;
use crate::campaign::journey::JourneyEvent;
use crate::content::TextKey;

impl MapScreen<'_> {
    pub fn handle_events(&mut self, events: &[JourneyEvent]) {
        let hero = &self.journey.hero;
        let should_warn_of_low_hp = 3 * hero.hp <= hero.max_hp && self.journey.get_current_town().is_none();
        if should_warn_of_low_hp {
            self.status_message = self.format_text(TextKey::FieldWeary, &[]);
        }
        for &event in events {
            self.handle_event(event);
        }
        self.queue_messages(self.journey.list_messages(events));
        self.update_route();
    }

    fn handle_event(&mut self, event: JourneyEvent) {
        match event {
            JourneyEvent::PassageEntered if self.journey.is_in_darkness() => {
                self.status_message = self.format_text(TextKey::FieldDark, &[]);
            }
            JourneyEvent::TerrainDamage(amount) => {
                self.status_message = self.format_text(TextKey::FieldHurt, &[("amount", &amount)]);
                self.pending_sounds.push("hurt");
            }
            JourneyEvent::RepelExpired => self.status_message = self.format_text(TextKey::FieldRepelEnds, &[]),
            JourneyEvent::FullyRestored => {
                self.status_message = self.format_text(TextKey::FieldRefreshed, &[]);
                self.pending_sounds.push("heal");
            }
            JourneyEvent::GoldFound(_) | JourneyEvent::ItemFound(_) | JourneyEvent::ItemTraded(..) => {
                self.pending_sounds.push("chest");
            }
            JourneyEvent::TownEntered(_) | JourneyEvent::Died { .. } => self.open_page(MenuPage::Town),
            JourneyEvent::Blocked
            | JourneyEvent::PassageEntered
            | JourneyEvent::EncounterStarted
            | JourneyEvent::Locked(_)
            | JourneyEvent::SpotReached(_) => {}
        }
    }
}
