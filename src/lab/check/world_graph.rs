//! The world as a graph whose nodes are spots and areas. An area is a connected set of walkable squares with no spot.
//!
//! The key of a locked spot is the spot that it `needs`.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use crate::campaign::journey::{Journey, Square};
use crate::content::world::{Map, Spot};
use crate::document::Id;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum GraphNode {
    Spot(Id<Spot>),
    /// An index into [`WorldGraph::is_area_dangerous`].
    Area(usize),
}

/// For each map, the area index of each square, in row-major order.
type AreaTable = BTreeMap<Id<Map>, Vec<Option<u32>>>;

pub struct WorldGraph<'j, 'c> {
    /// Its `visited_spots` contains every reachable spot.
    journey: &'j Journey<'c>,
    neighbors: BTreeMap<GraphNode, BTreeSet<GraphNode>>,
    /// For each area, whether the hero can die there, from encounters or from terrain damage.
    is_area_dangerous: Vec<bool>,
    /// The total number of nodes that all searches have entered.
    search_step_count: Cell<usize>,
}

impl<'j, 'c> WorldGraph<'j, 'c> {
    pub fn new(journey: &'j Journey<'c>) -> Self {
        let mut graph = Self {
            journey,
            neighbors: BTreeMap::new(),
            is_area_dangerous: Vec::new(),
            search_step_count: Cell::new(0),
        };
        let mut area_table = AreaTable::new();
        let spots = &journey.content.world.spots;
        let destination_ids = journey.visited_spot_ids.iter().filter_map(|&spot_id| spots[spot_id].leads_to);
        for spot_id in journey.visited_spot_ids.iter().copied().chain(destination_ids) {
            graph.add_spot(spot_id, &mut area_table);
        }
        graph
    }

    /// Adds the node of `spot_id`, with an edge to each adjacent spot and area.
    fn add_spot(&mut self, spot_id: Id<Spot>, area_table: &mut AreaTable) {
        let journey = self.journey;
        let node = GraphNode::Spot(spot_id);
        self.neighbors.entry(node).or_default();
        for square in journey.location_index.get_square(spot_id).list_neighbors() {
            let neighbor = if let Some(neighbor_id) = journey.location_index.find_spot(square) {
                GraphNode::Spot(neighbor_id)
            } else if journey.get_terrain_damage(square).is_some() {
                GraphNode::Area(self.fill_area(square, area_table))
            } else {
                continue;
            };
            self.neighbors.entry(node).or_default().insert(neighbor);
            self.neighbors.entry(neighbor).or_default().insert(node);
        }
    }

    /// Returns the index of the area that contains `start_square`, flood-filling the area first if it is new.
    fn fill_area(&mut self, start_square: Square, area_table: &mut AreaTable) -> usize {
        let world = &self.journey.content.world;
        let map = &world.maps[start_square.map_id];
        let width = map.squares.width;
        let area_indexes =
            area_table.entry(start_square.map_id).or_insert_with(|| vec![None; width * map.squares.height]);
        if let Some(area_index) = area_indexes[start_square.to_grid_index(width)] {
            return area_index as usize;
        }
        let area_index = self.is_area_dangerous.len();
        let mut is_dangerous = false;
        let mut pending_squares = vec![start_square];
        while let Some(square) = pending_squares.pop() {
            if let Some(damage) = self.journey.get_terrain_damage(square)
                && area_indexes[square.to_grid_index(width)].is_none()
                && self.journey.location_index.find_spot(square).is_none()
            {
                area_indexes[square.to_grid_index(width)] = Some(area_index as u32);
                is_dangerous = is_dangerous
                    || damage > 0
                    || *world.regions[map.get_region(square.x, square.y)].encounter_percent > 0;
                pending_squares.extend(square.list_neighbors());
            }
        }
        self.is_area_dangerous.push(is_dangerous);
        area_index
    }

    pub fn search_step_count(&self) -> usize {
        self.search_step_count.get()
    }

    fn get_spot(&self, node: GraphNode) -> Option<&'c Spot> {
        match node {
            GraphNode::Spot(spot_id) => Some(&self.journey.content.world.spots[spot_id]),
            GraphNode::Area(_) => None,
        }
    }

    /// The hero's position after entering `node`.
    fn get_destination(&self, node: GraphNode) -> GraphNode {
        self.get_spot(node).and_then(|spot| spot.leads_to).map_or(node, GraphNode::Spot)
    }

    /// Whether `node` gets the hero home: a town has a coach, and the last goal teleports.
    pub fn is_exit(&self, node: GraphNode) -> bool {
        let GraphNode::Spot(spot_id) = node else { return false };
        self.journey.content.world.spots[spot_id].town.is_some() || self.journey.is_last_goal(spot_id)
    }

    /// Whether `node` is an area in which the hero can die.
    pub fn is_dangerous(&self, node: GraphNode) -> bool {
        matches!(node, GraphNode::Area(area_index) if self.is_area_dangerous[area_index])
    }

    /// The nodes that can be entered from `start_node` without entering `excluded_node`. A locked spot opens if its
    /// key has been entered during the search, or if `has_key` returns `true` for it.
    pub fn find_reachable_nodes(
        &self,
        start_node: GraphNode,
        excluded_node: Option<GraphNode>,
        mut has_key: impl FnMut(Id<Spot>) -> bool,
    ) -> BTreeSet<GraphNode> {
        let mut entered_nodes = BTreeSet::new();
        let mut locked_nodes_by_key: BTreeMap<GraphNode, Vec<GraphNode>> = BTreeMap::new();
        let mut pending_nodes: Vec<_> = self.neighbors[&start_node].iter().copied().collect();
        let mut unchecked_key_ids = Vec::new();
        let mut owned_key_ids = BTreeSet::new();
        loop {
            // `has_key` may run another search, so it is called only when no node is pending.
            let Some(node) = pending_nodes.pop() else {
                let Some(key_id) = unchecked_key_ids.pop() else { break };
                let key_node = GraphNode::Spot(key_id);
                if locked_nodes_by_key.contains_key(&key_node) && has_key(key_id) {
                    owned_key_ids.insert(key_id);
                    pending_nodes.extend(locked_nodes_by_key.remove(&key_node).unwrap_or_default());
                }
                continue;
            };
            if Some(node) == excluded_node || entered_nodes.contains(&node) {
                continue;
            }
            if let Some(key_id) = self.get_spot(node).and_then(|spot| spot.needs)
                && !entered_nodes.contains(&GraphNode::Spot(key_id))
                && !owned_key_ids.contains(&key_id)
            {
                locked_nodes_by_key.entry(GraphNode::Spot(key_id)).or_default().push(node);
                unchecked_key_ids.push(key_id);
                continue;
            }
            self.search_step_count.update(|count| count + 1);
            entered_nodes.insert(node);
            pending_nodes.extend(locked_nodes_by_key.remove(&node).unwrap_or_default());
            if let Some(neighbors) = self.neighbors.get(&self.get_destination(node)) {
                pending_nodes.extend(neighbors);
            }
        }
        entered_nodes
    }

    /// The nodes from which an exit is reachable without any key, by a backward search from the exits.
    pub fn find_safe_nodes(&self) -> BTreeSet<GraphNode> {
        let mut entrances_by_destination: BTreeMap<GraphNode, Vec<GraphNode>> = BTreeMap::new();
        let mut pending_nodes = Vec::new();
        for &node in self.neighbors.keys() {
            if self.get_spot(node).is_some_and(|spot| spot.needs.is_some()) {
                continue;
            }
            entrances_by_destination.entry(self.get_destination(node)).or_default().push(node);
            if self.is_exit(node) {
                pending_nodes.push(node);
            }
        }
        let mut safe_nodes = BTreeSet::new();
        while let Some(entered_node) = pending_nodes.pop() {
            for &neighbor in &self.neighbors[&entered_node] {
                if safe_nodes.insert(neighbor)
                    && let Some(entrances) = entrances_by_destination.get(&neighbor)
                {
                    pending_nodes.extend(entrances);
                }
            }
        }
        safe_nodes
    }

    /// Whether the hero can return through `passage_id` by stepping off `destination_id` and back onto it.
    pub fn is_reversible(&self, passage_id: Id<Spot>, destination_id: Id<Spot>) -> bool {
        let spots = &self.journey.content.world.spots;
        let destination = &spots[destination_id];
        let can_stand_on_node =
            |&node: &GraphNode| self.get_spot(node).is_none_or(|spot| spot.leads_to.is_none() && spot.needs.is_none());
        destination.leads_to == Some(passage_id)
            && destination.needs.is_none_or(|key_id| Some(key_id) == spots[passage_id].needs)
            && self.neighbors[&GraphNode::Spot(destination_id)].iter().any(can_stand_on_node)
    }
}
