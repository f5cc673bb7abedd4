//! Shortest routes, by Dijkstra's algorithm. A step costs 1 plus its terrain damage. A route may use passages, and
//! never passes a locked spot or an undefeated guard.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::iter;

use super::location::{DIRECTIONS, Square};
use super::state::Journey;
use crate::content::world::{Map, Spot, World};
use crate::document::Id;

const DIRECTION_COUNT: u32 = DIRECTIONS.len() as u32;

/// The values of one map's squares, in row-major order.
#[derive(Clone, Debug)]
struct MapGrid {
    width: usize,
    values: Vec<u32>,
}

/// A number for each square, 0 until it is set. A map's grid is allocated when its first square is set.
#[derive(Clone, Debug, Default)]
struct SquareTable {
    grids_by_map: BTreeMap<Id<Map>, MapGrid>,
}

impl SquareTable {
    fn get(&self, square: Square) -> u32 {
        self.grids_by_map.get(&square.map_id).map_or(0, |grid| grid.values[square.to_grid_index(grid.width)])
    }

    fn set(&mut self, world: &World, square: Square, value: u32) {
        let grid = self.grids_by_map.entry(square.map_id).or_insert_with(|| {
            let squares = &world.maps[square.map_id].squares;
            MapGrid { width: squares.width, values: vec![0; squares.width * squares.height] }
        });
        grid.values[square.to_grid_index(grid.width)] = value;
    }

    /// Whether the value of `square` is set and does not exceed `max_value`.
    fn has_value_at_most(&self, square: Square, max_value: u32) -> bool {
        (1..=max_value).contains(&self.get(square))
    }
}

/// The routes from every square to one target.
///
/// The search runs backward from the target and pauses when it reaches the hero. When the hero leaves the route, the
/// search resumes instead of restarting.
#[derive(Clone, Debug)]
pub struct RouteMap {
    target: Square,
    /// [`Journey::count_opened_spots`] when the search began.
    opened_spot_count: usize,
    costs: SquareTable,
    /// `remaining_step_count * DIRECTION_COUNT + direction_index`, where the direction is that of the first step.
    packed_moves: SquareTable,
    /// A min-heap of `(cost, square)`.
    frontier: BinaryHeap<Reverse<(u32, Square)>>,
}

impl RouteMap {
    /// Starts a search from `target`. Call [`RouteMap::extend_to_hero`] before reading the route.
    pub fn new(journey: &Journey, target: Square) -> Self {
        let mut route_map = Self {
            target,
            opened_spot_count: journey.count_opened_spots(),
            costs: SquareTable::default(),
            packed_moves: SquareTable::default(),
            frontier: BinaryHeap::new(),
        };
        if journey.get_step_cost(target).is_some() {
            route_map.relax_neighbors(journey, target, 1, 1);
        }
        route_map
    }

    /// Whether the routes lead to `target`, and no lock or guard has opened since the search began.
    pub fn is_valid_for(&self, journey: &Journey, target: Square) -> bool {
        self.target == target && self.opened_spot_count == journey.count_opened_spots()
    }

    /// Records the step onto `entered_square` from each walkable neighbor for which `cost` is an improvement.
    fn relax_neighbors(&mut self, journey: &Journey, entered_square: Square, cost: u32, step_count: u32) {
        let world = &journey.content.world;
        for (direction_index, (x_offset, y_offset)) in (0..).zip(DIRECTIONS) {
            let neighbor = entered_square.offset_by((-x_offset, -y_offset));
            if journey.get_terrain_damage(neighbor).is_some() && !self.costs.has_value_at_most(neighbor, cost) {
                self.costs.set(world, neighbor, cost);
                self.packed_moves.set(world, neighbor, step_count * DIRECTION_COUNT + direction_index);
                self.frontier.push(Reverse((cost, neighbor)));
            }
        }
    }

    /// Resumes the search until the hero's route is final. Call it after the hero has moved.
    pub fn extend_to_hero(&mut self, journey: &Journey) {
        while let Some(&Reverse((cost, square))) = self.frontier.peek() {
            if self.costs.has_value_at_most(journey.position, cost) {
                break;
            }
            self.frontier.pop();
            let is_stale = cost > self.costs.get(square);
            if is_stale {
                continue;
            }
            let step_count = self.packed_moves.get(square) / DIRECTION_COUNT + 1;
            for &entered_square in iter::once(&square).chain(journey.location_index.get_passages_to(square)) {
                if let Some(step_cost) = journey.get_step_cost(entered_square)
                    && journey.get_step_destination(entered_square) == Some(square)
                {
                    self.relax_neighbors(journey, entered_square, cost.saturating_add(step_cost), step_count);
                }
            }
        }
    }

    /// The length of the hero's route, or 0 if there is none.
    pub fn count_steps(&self, journey: &Journey) -> usize {
        (self.packed_moves.get(journey.position) / DIRECTION_COUNT) as usize
    }

    /// The squares for the hero to step onto, in order.
    pub fn iter_steps<'a>(&'a self, journey: &'a Journey) -> impl Iterator<Item = Square> + 'a {
        let get_next_square = |position: Square| {
            let direction_index = self.packed_moves.get(position) % DIRECTION_COUNT;
            position.offset_by(DIRECTIONS[direction_index as usize])
        };
        let steps = iter::successors(Some(get_next_square(journey.position)), move |&entered_square| {
            journey.get_step_destination(entered_square).map(get_next_square)
        });
        steps.take(self.count_steps(journey))
    }
}

/// A node of the forward search of [`Journey::find_route`]. The root has index 0.
struct SearchNode {
    /// The square that was stepped onto. For a passage, the hero's position is then its destination.
    entered_square: Square,
    parent_index: usize,
}

/// The entered squares from the root of `nodes` to the node at `node_index`, followed by `target`.
fn reconstruct_route(nodes: &[SearchNode], mut node_index: usize, target: Square) -> Vec<Square> {
    let mut route = vec![target];
    while node_index != 0 {
        route.push(nodes[node_index].entered_square);
        node_index = nodes[node_index].parent_index;
    }
    route.reverse();
    route
}

impl Journey<'_> {
    /// Returns `None` if `square` is not walkable, or is locked.
    fn get_step_cost(&self, square: Square) -> Option<u32> {
        let damage = self.get_terrain_damage(square)?;
        let is_locked = self.location_index.find_spot(square).is_some_and(|spot_id| self.is_locked(spot_id));
        (!is_locked).then_some(1 + damage as u32)
    }

    /// The hero's position after a step onto `entered_square`, or `None` if a guard blocks it.
    fn get_step_destination(&self, entered_square: Square) -> Option<Square> {
        let Some(spot_id) = self.location_index.find_spot(entered_square) else { return Some(entered_square) };
        let spot = &self.content.world.spots[spot_id];
        if spot.guard.is_some() && !self.visited_spot_ids.contains(&spot_id) {
            return None;
        }
        Some(spot.leads_to.map_or(entered_square, |destination_id| self.location_index.get_square(destination_id)))
    }

    /// Counts the visited spots that affect routes: guarded spots, and the prerequisites of locked spots.
    fn count_opened_spots(&self) -> usize {
        let is_route_dependency = |spot_id: Id<Spot>| {
            self.content.world.spots[spot_id].guard.is_some() || self.location_index.is_prerequisite(spot_id)
        };
        self.visited_spot_ids.iter().filter(|&&spot_id| is_route_dependency(spot_id)).count()
    }

    /// The squares to step onto, in order, to reach the nearest square that satisfies `is_target`.
    pub fn find_route(&self, is_target: impl Fn(Square) -> bool) -> Option<Vec<Square>> {
        let world = &self.content.world;
        let mut nodes = vec![SearchNode { entered_square: self.position, parent_index: 0 }];
        let mut costs = SquareTable::default();
        costs.set(world, self.position, 1);
        let mut frontier = BinaryHeap::from([Reverse((1_u32, self.position, 0))]);
        while let Some(Reverse((cost, position, node_index))) = frontier.pop() {
            for entered_square in position.list_neighbors() {
                let Some(step_cost) = self.get_step_cost(entered_square) else { continue };
                if is_target(entered_square) {
                    return Some(reconstruct_route(&nodes, node_index, entered_square));
                }
                let total_cost = cost.saturating_add(step_cost);
                if let Some(destination) = self.get_step_destination(entered_square)
                    && !costs.has_value_at_most(destination, total_cost)
                {
                    costs.set(world, destination, total_cost);
                    frontier.push(Reverse((total_cost, destination, nodes.len())));
                    nodes.push(SearchNode { entered_square, parent_index: node_index });
                }
            }
        }
        None
    }

    /// The route to the next goal. It is empty if there is no next goal, or no route.
    pub fn find_route_to_goal(&self) -> Vec<Square> {
        let Some(goal) = self.find_next_goal() else { return Vec::new() };
        let goal_square = self.location_index.get_square(goal.spot);
        self.find_route(|square| square == goal_square).unwrap_or_default()
    }
}
