//! The map screen's state.

use std::collections::VecDeque;

use super::actions::{MenuPage, PageAction, ScreenRequest};
use crate::campaign::journey::{Journey, JourneyMessage, RouteMap, Square};
use crate::content::dq1::Enemy;
use crate::content::{TemplateArgs, TextKey, format_template};
use crate::document::Id;
use crate::tui::input::keys::Key;
use crate::tui::views::terrain::TerrainSnapshot;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::Menu;

pub enum MapView {
    Terrain,
    OverviewMap,
    Bestiary(Menu<Id<Enemy>>),
}

pub struct OpenPage {
    /// Identifies the page, so that `dialog` can be rebuilt after the journey changes.
    pub page: MenuPage,
    pub dialog: Dialog<PageAction>,
}

pub struct MapScreen<'c> {
    pub journey: Journey<'c>,
    pub pending_sounds: Vec<&'static str>,
    /// The unread messages. The first one is shown until a key dismisses it.
    pub messages: VecDeque<JourneyMessage>,
    /// The direction key of the last step.
    pub(super) facing_direction: Key,
    pub(super) view: MapView,
    /// The last page has the focus.
    pub(super) page_stack: Vec<OpenPage>,
    /// Shown until the next key.
    pub(super) status_message: String,
    /// The routes to the next goal, for the compass.
    pub(super) route_map: Option<RouteMap>,
    pub(super) pending_request: Option<ScreenRequest>,
}

impl<'c> MapScreen<'c> {
    pub fn new(journey: Journey<'c>, unread_messages: Vec<JourneyMessage>) -> Self {
        let mut screen = Self {
            journey,
            pending_sounds: Vec::new(),
            messages: VecDeque::new(),
            facing_direction: Key::Down,
            view: MapView::Terrain,
            page_stack: Vec::new(),
            status_message: String::new(),
            route_map: None,
            pending_request: None,
        };
        screen.reset_pages();
        screen.queue_messages(unread_messages);
        screen
    }

    pub fn snapshot_terrain(&self) -> TerrainSnapshot<'c> {
        TerrainSnapshot::new(&self.journey)
    }

    /// Whether direction keys move the hero.
    pub fn is_walking(&self) -> bool {
        self.page_stack.is_empty() && self.messages.is_empty() && matches!(self.view, MapView::Terrain)
    }

    pub fn has_status_message(&self) -> bool {
        !self.status_message.is_empty()
    }

    pub fn take_status_message(&mut self) -> String {
        std::mem::take(&mut self.status_message)
    }

    pub fn get_music_track(&self) -> &'static str {
        match self.messages.front() {
            Some(JourneyMessage::Ending(_) | JourneyMessage::Statistics) => "ending",
            Some(JourneyMessage::Opening(_)) => "title",
            _ if self.journey.get_current_town().is_some() => "town",
            _ if self.journey.get_current_map().dark => "cave",
            _ => "field",
        }
    }

    /// A pending encounter is requested only after all messages, such as its challenge, have been read.
    pub fn take_request(&mut self) -> Option<ScreenRequest> {
        if self.journey.pending_encounter.is_some() && self.messages.is_empty() {
            self.page_stack.clear();
            self.pending_request = Some(ScreenRequest::StartBattle);
        }
        self.pending_request.take()
    }

    /// Extends `route_map` to the hero's position, and rebuilds it only if it is no longer valid.
    pub(super) fn update_route(&mut self) {
        let journey = &self.journey;
        let cached_route_map = self.route_map.take();
        let Some(goal) = journey.find_next_goal() else { return };
        let goal_square = journey.location_index.get_square(goal.spot);
        let mut route_map = cached_route_map
            .filter(|route_map| route_map.is_valid_for(journey, goal_square))
            .unwrap_or_else(|| RouteMap::new(journey, goal_square));
        route_map.extend_to_hero(journey);
        self.route_map = Some(route_map);
    }

    /// The squares of the route to the next goal, until the route leaves the current map.
    pub(super) fn iter_route(&self) -> impl Iterator<Item = Square> {
        let steps = self.route_map.iter().flat_map(|route_map| route_map.iter_steps(&self.journey));
        steps.take_while(|square| square.map_id == self.journey.position.map_id)
    }

    pub(super) fn get_text(&self, key: TextKey) -> &'c str {
        self.journey.content.text.get(key)
    }

    /// Fills `template` with `args`, and `{actor}` with the hero's name.
    pub(super) fn fill_template(&self, template: &str, args: &TemplateArgs) -> String {
        let hero_name = self.journey.hero.name.as_ref().map_or(self.get_text(TextKey::Hero), |name| name.as_str());
        format_template(template, &[args, &[("actor", &hero_name)]].concat())
    }

    pub(super) fn format_text(&self, key: TextKey, args: &TemplateArgs) -> String {
        self.fill_template(self.get_text(key), args)
    }

    pub(super) fn format_hero_name(&self) -> String {
        self.fill_template("{actor}", &[])
    }
}
