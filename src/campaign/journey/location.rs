//! Map coordinates, and the index between spots and their squares.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::content::world::{Map, Spot, World};
use crate::document::Id;

/// The `(x, y)` offsets of north, east, south and west.
pub const DIRECTIONS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// A position on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    pub map_id: Id<Map>,
    pub x: i32,
    pub y: i32,
}

impl Square {
    /// The square at the given offset on the same map.
    pub fn offset_by(self, (x_offset, y_offset): (i32, i32)) -> Self {
        Self { x: self.x + x_offset, y: self.y + y_offset, ..self }
    }

    /// The four adjacent squares, in the order of [`DIRECTIONS`]. They may be out of bounds.
    pub fn list_neighbors(self) -> [Self; 4] {
        DIRECTIONS.map(|direction| self.offset_by(direction))
    }

    /// The row-major index in a map that has `map_width` columns. The square must be in bounds.
    pub fn to_grid_index(self, map_width: usize) -> usize {
        self.y as usize * map_width + self.x as usize
    }
}

/// Maps spots to squares, and squares to spots.
#[derive(Debug)]
pub struct LocationIndex {
    squares_by_spot: Vec<Square>,
    spots_by_square: BTreeMap<Square, Id<Spot>>,
    /// For each square that passages lead to, the squares of those passages.
    passages_by_destination: BTreeMap<Square, Vec<Square>>,
    /// The spots that another spot `needs`.
    prerequisite_spots: HashSet<Id<Spot>>,
}

impl LocationIndex {
    pub(super) fn new(world: &World) -> Self {
        let squares_by_spot = locate_spots(world);
        let mut spots_by_square = BTreeMap::new();
        let mut passages_by_destination: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((spot_id, spot), &square) in world.spots.iter().zip(&squares_by_spot) {
            spots_by_square.insert(square, spot_id);
            if let Some(destination_id) = spot.leads_to {
                let destination = squares_by_spot[destination_id.index() as usize];
                passages_by_destination.entry(destination).or_default().push(square);
            }
        }
        let prerequisite_spots = world.spots.iter().filter_map(|(_, spot)| spot.needs).collect();
        Self { squares_by_spot, spots_by_square, passages_by_destination, prerequisite_spots }
    }

    pub(super) fn get_passages_to(&self, destination: Square) -> &[Square] {
        self.passages_by_destination.get(&destination).map_or(&[], Vec::as_slice)
    }

    /// Whether another spot `needs` the spot `spot_id`.
    pub fn is_prerequisite(&self, spot_id: Id<Spot>) -> bool {
        self.prerequisite_spots.contains(&spot_id)
    }

    /// The square of the spot `spot_id`.
    pub fn get_square(&self, spot_id: Id<Spot>) -> Square {
        self.squares_by_spot[spot_id.index() as usize]
    }

    /// The spot on `square`, if there is one.
    pub fn find_spot(&self, square: Square) -> Option<Id<Spot>> {
        self.spots_by_square.get(&square).copied()
    }
}

/// The square of each spot, in id order. Each map is scanned once for all of its marks.
fn locate_spots(world: &World) -> Vec<Square> {
    let mut mark_positions_by_map = HashMap::default();
    let locate_spot = |(_, spot): (_, &Spot)| {
        let mark_positions =
            mark_positions_by_map.entry(spot.map).or_insert_with(|| world.maps[spot.map].squares.locate_symbols());
        let (x, y) = mark_positions[usize::from(spot.mark.0)];
        Square { map_id: spot.map, x, y }
    };
    world.spots.iter().map(locate_spot).collect()
}
