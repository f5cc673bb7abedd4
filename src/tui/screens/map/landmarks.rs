//! Names the spots around the hero and describes their positions, for `--plain`.

use super::screen::MapScreen;
use crate::campaign::journey::Square;
use crate::content::TextKey;
use crate::content::world::Spot;
use crate::document::Id;
use crate::tui::input::keys::Key;

pub struct CardinalDirection {
    pub key: Key,
    pub name_key: TextKey,
    /// The x and y offsets of one step.
    pub offset: (i32, i32),
}

pub const CARDINAL_DIRECTIONS: [CardinalDirection; 4] = [
    CardinalDirection { key: Key::Up, name_key: TextKey::PlainNorth, offset: (0, -1) },
    CardinalDirection { key: Key::Right, name_key: TextKey::PlainEast, offset: (1, 0) },
    CardinalDirection { key: Key::Down, name_key: TextKey::PlainSouth, offset: (0, 1) },
    CardinalDirection { key: Key::Left, name_key: TextKey::PlainWest, offset: (-1, 0) },
];

pub struct Landmark {
    pub square: Square,
    pub name: String,
}

impl MapScreen<'_> {
    /// `None` if the spot shows nothing on the map.
    pub(super) fn format_landmark_name(&self, spot_id: Id<Spot>) -> Option<String> {
        let world = &self.journey.content.world;
        let spot = &world.spots[spot_id];
        let is_unvisited = !self.journey.visited_spot_ids.contains(&spot_id);
        if let Some(town) = &spot.town {
            Some(town.name.to_string())
        } else if is_unvisited && spot.guard.is_some() {
            Some(self.format_text(TextKey::PlainGuard, &[]))
        } else if let Some(destination_id) = spot.leads_to {
            let map_name = &world.maps[world.spots[destination_id].map].name;
            Some(self.format_text(TextKey::PlainPassage, &[("name", map_name)]))
        } else if spot.spring {
            Some(self.format_text(TextKey::PlainSpring, &[]))
        } else if is_unvisited && spot.tile.is_some() {
            let has_loot = *spot.gold > 0 || !spot.gives.is_empty();
            Some(self.format_text(if has_loot { TextKey::PlainTreasure } else { TextKey::PlainSomething }, &[]))
        } else {
            None
        }
    }

    /// The explored landmarks of the current map, sorted by Manhattan distance from the hero.
    pub(super) fn list_landmarks(&self) -> Vec<Landmark> {
        let journey = &self.journey;
        let hero_square = journey.position;
        let mut landmarks = Vec::new();
        for (spot_id, _) in journey.content.world.spots.iter() {
            let square = journey.location_index.get_square(spot_id);
            if square.map_id == hero_square.map_id
                && journey.has_explored(square)
                && let Some(name) = self.format_landmark_name(spot_id)
            {
                landmarks.push(Landmark { square, name });
            }
        }
        landmarks
            .sort_by_key(|Landmark { square, .. }| square.x.abs_diff(hero_square.x) + square.y.abs_diff(hero_square.y));
        landmarks
    }

    /// The distance from the hero to `square` in each cardinal direction, ignoring obstacles.
    pub(super) fn format_relative_position(&self, square: Square) -> String {
        let text = &self.journey.content.text;
        let delta_x = square.x - self.journey.position.x;
        let delta_y = square.y - self.journey.position.y;
        let mut components = Vec::new();
        for direction in CARDINAL_DIRECTIONS {
            let (step_x, step_y) = direction.offset;
            let step_count = delta_x * step_x + delta_y * step_y;
            if step_count > 0 {
                let direction_name = text.get(direction.name_key);
                components
                    .push(text.format_message(TextKey::PlainLeg, &[("count", &step_count), ("way", &direction_name)]));
            }
        }
        let description = components.join(text.get(TextKey::Comma));
        if description.is_empty() { text.format_message(TextKey::PlainRightHere, &[]) } else { description }
    }
}
