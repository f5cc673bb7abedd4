//! Routes a key to the message, the view or the page that has the focus, or else moves the hero.

use std::ptr;

use super::actions::{MenuPage, PageAction, ScreenRequest};
use super::screen::{MapScreen, MapView};
use crate::campaign::journey::JourneyEvent;
use crate::content::TextKey;
use crate::tui::input::keys::Key;

/// Entering a region whose level exceeds the hero's by more than this shows a warning.
const MAX_SAFE_LEVEL_GAP: i64 = 1;

fn should_save_after(event: &JourneyEvent) -> bool {
    !matches!(event, JourneyEvent::Blocked | JourneyEvent::TerrainDamage(_) | JourneyEvent::RepelExpired)
}

impl MapScreen<'_> {
    pub fn handle_key(&mut self, key: Key) {
        self.status_message.clear();
        if !self.messages.is_empty() {
            // A direction key that is still held down from walking must not dismiss the message.
            if matches!(key, Key::Confirm | Key::Back) {
                self.messages.pop_front();
            }
            return;
        }
        match &mut self.view {
            MapView::Terrain => self.handle_terrain_key(key),
            _ if matches!(key, Key::Back | Key::Confirm | Key::Map) => self.view = MapView::Terrain,
            MapView::Bestiary(menu) => {
                menu.handle_key(key);
            }
            MapView::OverviewMap => {}
        }
    }

    fn handle_terrain_key(&mut self, key: Key) {
        match key {
            Key::Map => self.view = MapView::OverviewMap,
            Key::Inspect => self.handle_page_action(PageAction::ShowStatus),
            _ if !self.page_stack.is_empty() => self.handle_page_key(key),
            Key::Confirm if self.journey.get_current_town().is_some() => self.open_page(MenuPage::Town),
            Key::Confirm | Key::Back => self.open_page(MenuPage::Main),
            _ if let Some(direction) = key.to_direction() => {
                self.facing_direction = key;
                self.move_hero(direction);
            }
            _ => {}
        }
    }

    fn handle_page_key(&mut self, key: Key) {
        if key == Key::Back {
            self.page_stack.pop();
        } else if let Some(top_page) = self.page_stack.last_mut()
            && let Some(action) = top_page.dialog.menu.handle_key(key)
        {
            self.handle_page_action(action);
        }
    }

    fn move_hero(&mut self, direction: (i32, i32)) {
        let previous_region = self.journey.get_current_region();
        let events = self.journey.move_hero(direction);
        self.update_route();
        let region = self.journey.get_current_region();
        if !ptr::eq(previous_region, region) && *region.level > self.journey.hero.level + MAX_SAFE_LEVEL_GAP {
            self.status_message = self.format_text(TextKey::FieldDangerous, &[("level", &*region.level)]);
        }
        if events.iter().any(should_save_after) || self.has_status_message() {
            self.pending_request = Some(ScreenRequest::Save);
        }
        if !events.is_empty() {
            self.handle_events(&events);
        }
    }
}
