//! Validates the enemy sets of the `party` rule set.

use std::hash::Hash;

use foldhash::HashSet;

use super::common::validate_fight_count;
use super::context::ValidationContext;
use super::party::validate_buffable_stat;
use crate::content::model::party::{Fight, MAX_HERO_COUNT, MAX_MONSTER_COUNT, MonsterSpawn};
use crate::pack::Validator;

pub fn validate_sets(context: &mut ValidationContext) {
    for (id, set) in context.content.party.sets.iter() {
        let validator = &mut context.loader.create_validator(id);
        let message = format_args!("a party has at most {MAX_HERO_COUNT} heroes");
        validator.require_condition(set.heroes.len() <= MAX_HERO_COUNT, "heroes", message);
        validate_fight_count(set.fights.len(), validator);
        for (index, fight) in set.fights.iter().enumerate() {
            validate_fight(fight, &mut validator.enter_item("fight", index));
        }
    }
}

fn validate_fight(fight: &Fight, validator: &mut Validator) {
    validate_monster_count(fight, validator);
    validate_hero_cells(fight, validator);
    let are_lanes_unique = has_no_duplicates(fight.idols.iter().map(|idol| idol.lane));
    validator.require_condition(are_lanes_unique, "idols", "two idols would stand in one lane");
    validator.require_condition(fight.grid || fight.idols.is_empty(), "idols", "idols need `grid = true`");
    validate_spawns(&fight.foes, "foes", fight.grid, validator);
    for (index, faction) in fight.factions.iter().enumerate() {
        let can_have_cells = fight.grid && !faction.neutral;
        validate_spawns(&faction.members, "members", can_have_cells, &mut validator.enter_item("faction", index));
    }
}

fn validate_monster_count(fight: &Fight, validator: &mut Validator) {
    let max_count: i64 = fight.iter_spawns().map(|spawn| spawn.count.max).sum();
    let message =
        format_args!("this fight could have {max_count} monsters at once; the maximum is {MAX_MONSTER_COUNT}");
    validator.require_condition(max_count <= MAX_MONSTER_COUNT, "foes", message);

    let hostile_factions = fight.factions.iter().filter(|faction| !faction.neutral);
    let mut hostile_spawns = fight.foes.iter().chain(hostile_factions.flat_map(|faction| &faction.members));
    let has_initial_enemy = hostile_spawns.any(|spawn| spawn.count.min > 0 && spawn.hidden.is_none());
    let message = "this fight could start with no foe: it needs one that is not hidden, with a minimum `count` of 1";
    validator.require_condition(has_initial_enemy, "foes", message);
}

fn validate_hero_cells(fight: &Fight, validator: &mut Validator) {
    let cells = &fight.hero_cells;
    validator.require_condition(has_no_duplicates(cells.iter()), "hero_cells", "two heroes would stand in one cell");
    validator.require_condition(cells.len() <= MAX_HERO_COUNT, "hero_cells", "there are more cells than heroes");
    validator.require_condition(fight.grid || cells.is_empty(), "hero_cells", "cells need `grid = true`");
}

/// Checks the `spawns` of one faction, which are the list at `key`.
fn validate_spawns(spawns: &[MonsterSpawn], key: &str, can_have_cells: bool, validator: &mut Validator) {
    let mut occupied_cells = HashSet::default();
    for (index, spawn) in spawns.iter().enumerate() {
        let validator = &mut validator.enter_item(key, index);
        let message = "cells need `grid = true`, and a faction that is not neutral";
        validator.require_condition(can_have_cells || spawn.cells.is_empty(), "cells", message);
        let are_cells_free = spawn.cells.iter().all(|&cell| occupied_cells.insert(cell));
        validator.require_condition(are_cells_free, "cells", "two monsters would stand in one cell");
        let cell_count = spawn.cells.len() as i64;
        validator.require_condition(cell_count <= spawn.count.max, "cells", "there are more cells than monsters");
        for &stat in &spawn.buffs {
            validate_buffable_stat(stat, "buffs", validator);
        }
        for &stat in &spawn.debuffs {
            validate_buffable_stat(stat, "debuffs", validator);
        }
    }
}

fn has_no_duplicates<T: Eq + Hash>(mut values: impl Iterator<Item = T>) -> bool {
    let mut unique_values = HashSet::default();
    values.all(|value| unique_values.insert(value))
}
