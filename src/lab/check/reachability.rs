//! Finds spots and goals that the hero cannot reach. Every guard is assumed to be beatable.

use std::collections::BTreeMap;
use std::mem;

use foldhash::{HashMap, HashSet};

use crate::campaign::journey::{Journey, Pace, Square};
use crate::content::Inspector;
use crate::content::world::{Map, Spot};
use crate::document::Id;

/// A flood fill from the home town, which resumes at each spot that is unlocked later.
struct FloodFill<'c> {
    /// Its `visited_spots` contains the spots that have been entered.
    journey: Journey<'c>,
    /// For each map, whether the hero can stand on each square, in row-major order.
    visited_squares: BTreeMap<Id<Map>, Vec<bool>>,
    /// The spots that are adjacent to a visited square.
    adjacent_spot_ids: HashSet<Id<Spot>>,
    /// The adjacent spots that are still locked, by the spot that each `needs`.
    locked_spots_by_prerequisite: HashMap<Id<Spot>, Vec<Id<Spot>>>,
    /// The goals that may not be entered yet, because an earlier goal has not been checked.
    pending_goal_ids: HashSet<Id<Spot>>,
}

impl<'c> FloodFill<'c> {
    /// Fills everything that is reachable from the start of `journey` without entering a goal.
    fn new(journey: Journey<'c>) -> Self {
        let definition = journey.definition;
        let start_square = journey.position;
        let goal_ids = definition.goals.iter().map(|goal| goal.spot);
        let mut flood_fill = Self {
            journey,
            visited_squares: BTreeMap::new(),
            adjacent_spot_ids: HashSet::default(),
            locked_spots_by_prerequisite: HashMap::default(),
            pending_goal_ids: goal_ids.filter(|&goal_id| goal_id != definition.home).collect(),
        };
        flood_fill.fill_from(vec![start_square], Vec::new());
        flood_fill
    }

    fn is_square_visited(&self, square: Square) -> bool {
        let map_width = self.journey.content.world.maps[square.map_id].squares.width;
        self.visited_squares
            .get(&square.map_id)
            .is_some_and(|visited_flags| visited_flags[square.to_grid_index(map_width)])
    }

    /// Marks `square` as visited, and returns whether it was not visited before.
    fn visit_square(&mut self, square: Square) -> bool {
        let grid = &self.journey.content.world.maps[square.map_id].squares;
        let visited_flags =
            self.visited_squares.entry(square.map_id).or_insert_with(|| vec![false; grid.width * grid.height]);
        !mem::replace(&mut visited_flags[square.to_grid_index(grid.width)], true)
    }

    /// Continues the fill from squares that the hero can stand on, and spots that it can try to enter.
    fn fill_from(&mut self, mut pending_squares: Vec<Square>, mut pending_spot_ids: Vec<Id<Spot>>) {
        while !pending_squares.is_empty() || !pending_spot_ids.is_empty() {
            if let Some(spot_id) = pending_spot_ids.pop()
                && let Some(destination) = self.try_enter_spot(spot_id)
            {
                pending_spot_ids.extend(self.locked_spots_by_prerequisite.remove(&spot_id).unwrap_or_default());
                pending_squares.push(destination);
            }
            let Some(square) = pending_squares.pop() else { continue };
            if !self.visit_square(square) {
                continue;
            }
            for neighbor in square.list_neighbors() {
                if let Some(spot_id) = self.journey.location_index.find_spot(neighbor) {
                    if self.adjacent_spot_ids.insert(spot_id) {
                        pending_spot_ids.push(spot_id);
                    }
                } else if self.journey.get_terrain_damage(neighbor).is_some() {
                    pending_squares.push(neighbor);
                }
            }
        }
    }

    /// Returns the hero's position after entering `spot_id`, or `None` if it is locked or is a pending goal.
    fn try_enter_spot(&mut self, spot_id: Id<Spot>) -> Option<Square> {
        if self.pending_goal_ids.contains(&spot_id) {
            return None;
        }
        let spot = &self.journey.content.world.spots[spot_id];
        if let Some(prerequisite_id) = spot.needs
            && !self.journey.visited_spot_ids.contains(&prerequisite_id)
        {
            self.locked_spots_by_prerequisite.entry(prerequisite_id).or_default().push(spot_id);
            return None;
        }
        self.journey.visited_spot_ids.insert(spot_id);
        Some(self.journey.location_index.get_square(spot.leads_to.unwrap_or(spot_id)))
    }

    /// Allows the fill to enter `goal_id`, and returns whether it then does.
    fn unlock_goal(&mut self, goal_id: Id<Spot>) -> bool {
        if self.pending_goal_ids.remove(&goal_id) && self.adjacent_spot_ids.contains(&goal_id) {
            self.fill_from(Vec::new(), vec![goal_id]);
        }
        self.journey.visited_spot_ids.contains(&goal_id)
    }
}

/// Returns a journey whose `visited_spots` contains every reachable spot, or `None` if the content has no journey.
pub fn check_reachability<'c>(inspector: &mut Inspector<'c, '_>) -> Option<Journey<'c>> {
    let content = inspector.content;
    let mut flood_fill = FloodFill::new(Journey::new(content, None, Pace::default(), 0)?);
    let goals = &flood_fill.journey.definition.goals;
    let mut unreached_goal_indexes = Vec::new();
    for (goal_index, goal) in goals.iter().enumerate() {
        if !flood_fill.unlock_goal(goal.spot) {
            unreached_goal_indexes.push(goal_index);
        }
    }

    let journey_pack_index = inspector.validate_journey(|journey_validator| {
        for &goal_index in &unreached_goal_indexes {
            let goal_id = goals[goal_index].spot;
            let goal_name = content.names.get_id_str(goal_id);
            let mut validator = journey_validator.enter_item("goals", goal_index);
            if flood_fill.journey.visited_spot_ids.contains(&goal_id) {
                let message = format_args!("the goal `{goal_name}` can be reached only after a later goal");
                let help = "list the goals in the order that they can be reached".to_owned();
                validator.report_error("spot", message, help);
            } else {
                validator.report_error("spot", format_args!("the goal `{goal_name}` cannot be reached"), None);
            }
        }
    });

    for (spot_id, _) in content.world.spots.iter() {
        // A pack that defines its own journey may leave the spots of earlier packs unused.
        if !flood_fill.journey.visited_spot_ids.contains(&spot_id)
            && inspector.get_pack_index(spot_id) >= journey_pack_index
        {
            check_unentered_spot(inspector, &flood_fill, spot_id);
        }
    }
    Some(flood_fill.journey)
}

fn check_unentered_spot(inspector: &mut Inspector, flood_fill: &FloodFill, spot_id: Id<Spot>) {
    let journey = &flood_fill.journey;
    let registry = &journey.content.names;
    let spot = &journey.content.world.spots[spot_id];
    // The hero stands on the destination of a passage without entering it. That suffices if entering has no effect.
    let is_passage_destination = flood_fill.is_square_visited(journey.location_index.get_square(spot_id));
    let has_entry_effect = *spot.gold != 0
        || !spot.gives.is_empty()
        || spot.says.is_some()
        || journey.location_index.is_prerequisite(spot_id);
    if is_passage_destination && !has_entry_effect {
        return;
    }
    let message = format_args!("the spot `{}` cannot be reached", registry.get_id_str(spot_id));
    let mut validator = inspector.create_validator(spot_id);
    if let Some(prerequisite_id) = spot.needs
        && flood_fill.adjacent_spot_ids.contains(&spot_id)
    {
        let help = format!("it needs `{}`, which cannot be done first", registry.get_id_str(prerequisite_id));
        validator.report_error("needs", message, help);
    } else if is_passage_destination {
        let help = "a passage ends on it, but the hero cannot step onto it".to_owned();
        validator.report_error("mark", message, help);
    } else {
        let help =
            format!("no open ground or passage leads to it from `{}`", registry.get_id_str(journey.definition.home));
        validator.report_error("mark", message, help);
    }
}
