//! Validates the maps, the spots and the journey.

use foldhash::{HashMap, HashSet};

use super::common::validate_template;
use super::context::ValidationContext;
use super::grid::validate_grid;
use crate::content::data::Content;
use crate::content::model::world::{JOURNEY_TAG, ShopItem, Town};
use crate::document::Id;
use crate::pack::Validator;

pub fn validate_maps(context: &mut ValidationContext) {
    for (id, map) in context.content.world.maps.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_grid(&map.squares, "squares", &mut map.legend.keys(), "legend", validator);
        validate_grid(&map.region_map, "region_map", &mut map.regions.keys(), "`regions` table", validator);
    }
}

pub fn validate_spots(context: &mut ValidationContext) {
    for (id, spot) in context.content.world.spots.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_template(spot.locked.as_deref(), "locked", &["actor"], validator);
        validate_template(spot.challenge.as_deref(), "challenge", &["actor"], validator);
        validate_template(spot.says.as_deref(), "says", &["actor"], validator);
        if let Some(town) = &spot.town {
            validator.require_condition(spot.leads_to.is_none(), "leads_to", "a town cannot also lead somewhere");
            validate_town(town, context.content, &mut validator.enter_table("town"));
        }
    }
    validate_spot_marks(context);
}

/// Checks that each spot has its own walkable square. Each map is scanned once, however many spots it has.
fn validate_spot_marks(context: &mut ValidationContext) {
    let world = &context.content.world;
    let mut symbol_counts_by_map = HashMap::default();
    let mut used_marks = HashSet::default();
    for (id, spot) in world.spots.iter() {
        let validator = &mut context.loader.create_validator(id);
        let is_mark_unique = used_marks.insert((spot.map, spot.mark));
        validator.require_condition(is_mark_unique, "mark", "another spot already has this mark");
        let Some(map) = world.maps.get(spot.map) else { continue };
        let symbol_counts = symbol_counts_by_map.entry(spot.map).or_insert_with(|| map.squares.count_symbols());
        let mark_count = symbol_counts[spot.mark.to_index()];
        let mark = spot.mark.to_char();
        let message = format_args!("`{mark}` occurs {mark_count} times in the map, and must occur once");
        validator.require_condition(mark_count == 1, "mark", message);
        if let Some(ground) = map.legend.get(&spot.mark).and_then(|&ground_id| world.grounds.get(ground_id)) {
            validator.require_condition(ground.terrain.is_some(), "mark", "the ground here cannot be walked on");
        }
    }
}

fn validate_town(town: &Town, content: &Content, validator: &mut Validator) {
    if let Some(&item_id) = town.sells.iter().find(|&&item_id| is_price_missing(item_id, content)) {
        validator.report_error("sells", format_args!("`{}` has no price", content.names.get_id_str(item_id)), None);
    }
    for (index, npc) in town.people.iter().enumerate() {
        let validator = &mut validator.enter_item("people", index);
        validator.require_condition(
            npc.after.is_some() == npc.then.is_some(),
            "after",
            "`after` and `then` go together",
        );
        validate_template(Some(&npc.says), "says", &["actor"], validator);
        validate_template(npc.then.as_deref(), "then", &["actor"], validator);
    }
}

fn is_price_missing(item_id: Id<ShopItem>, content: &Content) -> bool {
    let listing = content.world.shop_items.get(item_id).and_then(|item| item.get_listing(&content.dq1));
    listing.is_some_and(|listing| listing.price.is_none())
}

pub fn validate_journey(context: &mut ValidationContext) {
    let world = &context.content.world;
    let Some(journey) = &world.journey else { return };
    let Some(mut validator) = context.loader.create_singleton_validator(JOURNEY_TAG) else { return };
    if let Some(home) = world.spots.get(journey.home) {
        validator.require_condition(home.town.is_some(), "home", "this spot must be a town");
    }
    validator.require_condition(!journey.goals.is_empty(), "goals", "a journey needs at least one goal");
    for (key, pages) in [("opening", &journey.opening), ("ending", &journey.ending)] {
        for (index, page) in pages.iter().enumerate() {
            validate_template(Some(page), "", &["actor"], &mut validator.enter_item(key, index));
        }
    }
}
