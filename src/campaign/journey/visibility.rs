//! Which squares are visible, and which have been explored.

use super::location::Square;
use super::state::Journey;

/// The maximum distances, in squares, at which the hero explores a map that is not dark.
const OUTDOOR_VIEW_RANGE_X: i32 = 8;
const OUTDOOR_VIEW_RANGE_Y: i32 = 6;
const MAX_CAVE_VIEW_RADIUS: u32 = 16;

/// Whether an offset from the hero is inside the lit circle of `radius`.
fn is_within_radius(x_offset: i32, y_offset: i32, radius: i32) -> bool {
    x_offset * x_offset + y_offset * y_offset <= radius * (radius + 1)
}

impl Journey<'_> {
    /// The view radius in a cave, in squares.
    pub fn get_view_radius(&self) -> i32 {
        self.light_radius.clamp(1, MAX_CAVE_VIEW_RADIUS) as i32
    }

    /// Whether `square` is lit now.
    pub fn is_visible(&self, square: Square) -> bool {
        !self.get_current_map().dark
            || is_within_radius(square.x - self.position.x, square.y - self.position.y, self.get_view_radius())
    }

    /// Whether `square` has ever been in view.
    pub fn has_explored(&self, square: Square) -> bool {
        let map = &self.content.world.maps[square.map_id];
        let Some(explored_flags) = self.explored_squares.get(&square.map_id) else { return false };
        map.get_ground(square.x, square.y).is_some() && explored_flags[square.to_grid_index(map.squares.width)]
    }

    /// Marks the squares in view as explored. Outdoors, it also resets the light and records the position.
    pub(super) fn update_visibility(&mut self) {
        let map = self.get_current_map();
        if !map.dark {
            self.light_radius = 0;
            self.last_outdoor_position = self.position;
        }
        let radius = self.get_view_radius();
        let x_range = if map.dark { radius } else { OUTDOOR_VIEW_RANGE_X };
        let y_range = if map.dark { radius } else { OUTDOOR_VIEW_RANGE_Y };
        let square_count = map.squares.width * map.squares.height;
        let explored_flags =
            self.explored_squares.entry(self.position.map_id).or_insert_with(|| vec![false; square_count]);
        for y_offset in -y_range..=y_range {
            for x_offset in -x_range..=x_range {
                let square = self.position.offset_by((x_offset, y_offset));
                let is_lit = !map.dark || is_within_radius(x_offset, y_offset, radius);
                if is_lit && map.get_ground(square.x, square.y).is_some() {
                    explored_flags[square.to_grid_index(map.squares.width)] = true;
                }
            }
        }
    }
}
