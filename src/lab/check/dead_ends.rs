//! Finds passages after which the hero cannot return to a town.

use foldhash::HashMap;

use super::world_graph::{GraphNode, WorldGraph};
use crate::campaign::journey::Journey;
use crate::content::Inspector;
use crate::content::world::Spot;
use crate::document::Id;

/// Each diagnostic costs a separate search.
const MAX_DIAGNOSTICS: usize = 10;
/// The maximum total number of nodes that all searches may enter.
const MAX_SEARCH_STEPS: usize = 1_000_000;

/// `journey.visited_spots` must contain every reachable spot.
pub fn check_dead_ends(inspector: &mut Inspector, journey: &Journey) {
    let home_id = journey.definition.home;
    let graph = WorldGraph::new(journey);
    let safe_nodes = graph.find_safe_nodes();
    let find_nodes_without_key = |key_id| {
        graph.find_reachable_nodes(GraphNode::Spot(home_id), Some(GraphNode::Spot(key_id)), |id| id == home_id)
    };
    let mut nodes_by_missing_key = HashMap::default();
    let mut diagnostic_count = 0;
    for &passage_id in &journey.visited_spot_ids {
        if diagnostic_count == MAX_DIAGNOSTICS || graph.search_step_count() > MAX_SEARCH_STEPS {
            break;
        }
        let Some(destination_id) = journey.content.world.spots[passage_id].leads_to else { continue };
        let passage_node = GraphNode::Spot(passage_id);
        let destination_node = GraphNode::Spot(destination_id);
        let is_safe =
            graph.is_exit(passage_node) || graph.is_exit(destination_node) || safe_nodes.contains(&destination_node);
        if is_safe || graph.is_reversible(passage_id, destination_id) {
            continue;
        }
        // The hero is guaranteed to have only the keys without which the passage is unreachable.
        let has_key = |key_id: Id<Spot>| {
            if key_id == home_id || graph.search_step_count() > MAX_SEARCH_STEPS {
                return true;
            }
            let nodes_without_key =
                nodes_by_missing_key.entry(key_id).or_insert_with(|| find_nodes_without_key(key_id));
            !nodes_without_key.contains(&passage_node)
        };
        let reachable_nodes = graph.find_reachable_nodes(destination_node, None, has_key);
        if reachable_nodes.iter().any(|&node| graph.is_exit(node)) {
            continue;
        }
        diagnostic_count += 1;
        let can_hero_die = reachable_nodes.iter().any(|&node| graph.is_dangerous(node));
        report_dead_end(inspector, passage_id, destination_id, can_hero_die);
    }
}

/// A death returns the hero home, so a dead end is only a warning if `can_hero_die`.
fn report_dead_end(inspector: &mut Inspector, passage_id: Id<Spot>, destination_id: Id<Spot>, can_hero_die: bool) {
    let registry = &inspector.content.names;
    let passage_name = registry.get_id_str(passage_id);
    let destination_name = registry.get_id_str(destination_id);
    let help =
        format!("from `{destination_name}`, no town and no last goal can be reached; add a passage that leads back");
    let mut validator = inspector.create_validator(passage_id);
    if can_hero_die {
        let message = format_args!("after `{passage_name}`, only a defeat leads home");
        validator.report_warning("leads_to", message, help);
    } else {
        let message = format_args!("after `{passage_name}`, the hero can be trapped permanently");
        validator.report_error("leads_to", message, help);
    }
}
