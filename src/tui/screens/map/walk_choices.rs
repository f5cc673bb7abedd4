//! The choices of `--plain` while the hero walks. Each is a key sequence, which the app stops at the first event.

use super::landmarks::{CARDINAL_DIRECTIONS, CardinalDirection};
use super::screen::MapScreen;
use crate::campaign::journey::{DIRECTIONS, Square};
use crate::content::TextKey;
use crate::tui::input::keys::Key;
use crate::tui::widgets::menu::MenuRow;

/// The number of nearest landmarks that get a choice.
const MAX_NEARBY_LANDMARKS: usize = 3;
/// A search for an encounter ends after this many steps.
const MAX_ENCOUNTER_SEARCH_STEPS: usize = 100;

type WalkChoice = MenuRow<Vec<Key>>;

impl MapScreen<'_> {
    /// The choices up to the menu are always present, so their numbers never change.
    pub(super) fn build_walk_choices(&self) -> Vec<WalkChoice> {
        let mut choices = vec![
            self.build_route_choice(self.get_text(TextKey::PlainOnward), self.iter_route()),
            self.build_encounter_search_choice(),
            self.build_exploration_choice(),
        ];
        choices.extend(CARDINAL_DIRECTIONS.map(|direction| self.build_step_choice(direction)));
        choices.push(MenuRow::new(vec![Key::Back], self.get_text(TextKey::FieldMenu)));
        if let Some(town) = self.journey.get_current_town() {
            let label = self.format_text(TextKey::PlainEnter, &[("name", &town.name)]);
            choices.push(MenuRow::new(vec![Key::Confirm], label));
        }
        choices.extend(self.build_landmark_choices());
        choices
    }

    /// Follows `route` up to its first passage.
    fn build_route_choice(&self, label: &str, route: impl IntoIterator<Item = Square>) -> WalkChoice {
        let mut keys = Vec::new();
        let mut current_square = self.journey.position;
        for next_square in route {
            let is_next_step =
                |direction: &CardinalDirection| current_square.offset_by(direction.offset) == next_square;
            let Some(direction) = CARDINAL_DIRECTIONS.into_iter().find(is_next_step) else { break };
            keys.push(direction.key);
            current_square = next_square;
        }
        let step_count = keys.len();
        let choice = MenuRow::new(keys, label);
        if step_count == 0 {
            choice.with_disabled_reason(Some(self.format_text(TextKey::PlainNoWay, &[])))
        } else {
            choice.with_annotation(self.format_text(TextKey::PlainSteps, &[("count", &step_count)]))
        }
    }

    /// Alternates between two adjacent squares that are harmless and have no spot.
    fn build_encounter_search_choice(&self) -> WalkChoice {
        let journey = &self.journey;
        let is_empty_ground = |&square: &Square| {
            journey.get_terrain_damage(square) == Some(0) && journey.location_index.find_spot(square).is_none()
        };
        let iter_empty_neighbors = |square: Square| {
            DIRECTIONS.map(|direction| square.offset_by(direction)).into_iter().filter(is_empty_ground)
        };
        let square_pair = iter_empty_neighbors(journey.position)
            .find_map(|first_square| Some([first_square, iter_empty_neighbors(first_square).next()?]));
        let route = square_pair.into_iter().flatten().cycle().take(MAX_ENCOUNTER_SEARCH_STEPS);
        self.build_route_choice(self.get_text(TextKey::PlainHunt), route).with_annotation("")
    }

    /// Walks to the nearest unexplored square of the current map.
    fn build_exploration_choice(&self) -> WalkChoice {
        let journey = &self.journey;
        let route =
            journey.find_route(|square| square.map_id == journey.position.map_id && !journey.has_explored(square));
        self.build_route_choice(self.get_text(TextKey::PlainExplore), route.unwrap_or_default())
    }

    fn build_step_choice(&self, direction: CardinalDirection) -> WalkChoice {
        let square = self.journey.position.offset_by(direction.offset);
        let choice = MenuRow::new(vec![direction.key], self.get_text(direction.name_key));
        let Some(terrain_damage) = self.journey.get_terrain_damage(square) else {
            return choice.with_disabled_reason(Some(self.get_text(TextKey::PlainBlocked)));
        };
        let spot_id = self.journey.location_index.find_spot(square);
        match spot_id.and_then(|spot_id| self.format_landmark_name(spot_id)) {
            Some(landmark_name) => choice.with_annotation(landmark_name),
            None if terrain_damage > 0 => choice.with_annotation(self.get_text(TextKey::PlainHarmful)),
            None => choice,
        }
    }

    /// The nearest town is included at any distance, because it has an inn.
    fn build_landmark_choices(&self) -> Vec<WalkChoice> {
        let mut landmarks = self.list_landmarks();
        landmarks.retain(|landmark| landmark.square != self.journey.position);
        let nearest_town_index = landmarks.iter().position(|landmark| self.is_town(landmark.square));
        let mut choices = Vec::new();
        for (index, landmark) in landmarks.iter().enumerate() {
            if index < MAX_NEARBY_LANDMARKS || Some(index) == nearest_town_index {
                let label = self.format_text(TextKey::PlainWalkTo, &[("name", &landmark.name)]);
                let route = self.journey.find_route(|square| square == landmark.square).unwrap_or_default();
                let description = self.format_relative_position(landmark.square);
                choices.push(self.build_route_choice(&label, route).with_description(Some(description)));
            }
        }
        choices
    }

    fn is_town(&self, square: Square) -> bool {
        let spots = &self.journey.content.world.spots;
        self.journey.location_index.find_spot(square).is_some_and(|spot_id| spots[spot_id].town.is_some())
    }
}
