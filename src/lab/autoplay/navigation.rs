//! Decisions on the map: where to walk, and when to use a spell or an item.

use super::player::{Autoplayer, RoutePurpose};
use crate::campaign::journey::{DIRECTIONS, HeroAbility, Journey, JourneyEvent, Square};
use crate::content::dq1::{Command, Effect};
use crate::content::world::{Goal, Spot};
use crate::document::Id;

/// The maximum length of a detour to treasure or rest.
const MAX_DETOUR_STEPS: usize = 12;
/// The maximum length of a detour to a town that sells better gear.
const MAX_GEAR_DETOUR_STEPS: usize = 2 * MAX_DETOUR_STEPS;
/// A longer walk out of a cave is replaced by the `outside` effect.
const MAX_CAVE_EXIT_STEPS: usize = 12;
/// A longer retreat is replaced by the `return` effect.
const MAX_RETREAT_STEPS: usize = 24;
/// The hero heals when its HP is below this percentage of the maximum.
const HEAL_THRESHOLD_PERCENT: i64 = 60;
const HEAL_BEFORE_GUARD_THRESHOLD_PERCENT: i64 = 80;

impl Autoplayer<'_> {
    /// Heals if HP is low, or else lights a dark cave. Returns whether it used a spell or an item.
    pub fn try_heal_or_light(&mut self) -> bool {
        let hero = &self.journey.hero;
        let threshold_percent =
            if self.is_guard_next() { HEAL_BEFORE_GUARD_THRESHOLD_PERCENT } else { HEAL_THRESHOLD_PERCENT };
        let is_hp_low = 100 * hero.hp < threshold_percent * hero.max_hp;
        if is_hp_low && self.try_use_effect(Effect::Heal) {
            return true;
        }
        self.journey.light_radius == 0 && self.try_use_effect(Effect::Light)
    }

    /// Uses the first usable ability with `effect`: spells by descending MP cost, then items.
    fn try_use_effect(&mut self, effect: Effect) -> bool {
        let mut abilities = self.journey.list_abilities();
        abilities.sort_by_key(|ability| (matches!(ability.command, Command::Item(_)), -ability.mp_cost));
        for HeroAbility { command, properties, .. } in abilities {
            if properties.effect == effect && self.journey.use_ability(command).is_ok() {
                let content = self.journey.content;
                let command_entry = content.dq1.commands.iter().find(|&(_, &candidate)| candidate == command);
                let Some((command_id, _)) = command_entry else { return false };
                self.report.record_command(content.names.get_id_str(command_id));
                return true;
            }
        }
        false
    }

    /// Whether the next step of the route starts a guard's battle.
    fn is_guard_next(&self) -> bool {
        let journey = &self.journey;
        let next_spot_id = self.route.front().and_then(|&square| journey.location_index.find_spot(square));
        next_spot_id.is_some_and(|spot_id| {
            !journey.visited_spot_ids.contains(&spot_id) && journey.content.world.spots[spot_id].guard.is_some()
        })
    }

    /// Takes one step, or starts a route of higher priority: a retreat, then a detour, then training or `goal`.
    /// Returns `false` if there is no route.
    pub fn try_advance_route(&mut self, goal: &Goal) -> bool {
        let max_level = self.journey.content.dq1.levels.len() as i64;
        let target_level = (*goal.level + self.failure_count / 2).min(max_level);
        let main_purpose =
            if self.journey.hero.level < target_level { RoutePurpose::Train } else { RoutePurpose::Goal };
        for purpose in [RoutePurpose::Retreat, RoutePurpose::Detour, main_purpose] {
            if self.route_purpose == purpose && !self.route.is_empty() {
                self.take_step();
                return true;
            }
            let route = match purpose {
                RoutePurpose::Retreat => self.find_retreat_route(),
                RoutePurpose::Detour => self.find_detour_route(),
                RoutePurpose::Train => self.find_training_route(),
                RoutePurpose::Goal => self.find_route_to_spot(|spot_id| spot_id == goal.spot),
            };
            if let Some(route) = route {
                self.route = route.into();
                self.route_purpose = purpose;
                self.teleport_if_shorter();
                return true;
            }
        }
        false
    }

    fn take_step(&mut self) {
        let next_square = self.route.pop_front();
        let position = self.journey.position;
        let direction = DIRECTIONS.into_iter().find(|&direction| Some(position.offset_by(direction)) == next_square);
        let Some(direction) = direction else {
            self.route.clear();
            return;
        };
        let events = self.journey.move_hero(direction);
        let has_stopped_in_town = events.iter().any(|event| match event {
            JourneyEvent::TownEntered(_) => self.route.is_empty(),
            JourneyEvent::Died { .. } => true,
            _ => false,
        });
        if has_stopped_in_town {
            self.visit_town();
        }
    }

    /// Replaces a long walk back out of a cave, or a long retreat, with a spell or an item.
    fn teleport_if_shorter(&mut self) {
        let map_exit_index = self.route.iter().position(|square| square.map_id != self.journey.position.map_id);
        let is_long_cave_exit = map_exit_index.is_some_and(|exit_index| {
            exit_index > MAX_CAVE_EXIT_STEPS
                && self.route[exit_index].list_neighbors().contains(&self.journey.last_outdoor_position)
        });
        let is_long_retreat = self.route_purpose == RoutePurpose::Retreat && self.route.len() > MAX_RETREAT_STEPS;
        let has_teleported = (is_long_cave_exit && self.try_use_effect(Effect::Outside))
            || (is_long_retreat && self.try_use_effect(Effect::Return));
        if has_teleported {
            self.route.clear();
            self.visit_town();
        }
    }

    fn find_route_to_spot(&self, is_target: impl Fn(Id<Spot>) -> bool) -> Option<Vec<Square>> {
        self.journey.find_route(|square| self.journey.location_index.find_spot(square).is_some_and(&is_target))
    }

    /// Whether `spot` is a spring, or a town from which the coach reaches an affordable inn.
    fn can_rest_at(&self, spot: &Spot) -> bool {
        let gold = self.journey.hero.gold;
        spot.spring || spot.town.is_some() && self.journey.iter_visited_towns().any(|(_, town)| *town.inn <= gold)
    }

    /// The route to the nearest rest, if HP is below half.
    fn find_retreat_route(&self) -> Option<Vec<Square>> {
        let Journey { content, hero, .. } = &self.journey;
        if 2 * hero.hp >= hero.max_hp {
            return None;
        }
        self.find_route_to_spot(|spot_id| self.can_rest_at(&content.world.spots[spot_id]))
    }

    /// The route to the first nearby explored spot that offers treasure, rest or better gear.
    fn find_detour_route(&self) -> Option<Vec<Square>> {
        let Journey { content, location_index, position, .. } = &self.journey;
        let is_at_spring =
            location_index.find_spot(*position).is_some_and(|spot_id| content.world.spots[spot_id].spring);
        for (spot_id, spot) in content.world.spots.iter() {
            let square = location_index.get_square(spot_id);
            // A lower bound of the route's length. Spots on other maps are considered only at a spring.
            let min_step_count = if square.map_id == position.map_id {
                (square.x.abs_diff(position.x) + square.y.abs_diff(position.y)) as usize
            } else if is_at_spring {
                1
            } else {
                continue;
            };
            if (1..=MAX_GEAR_DETOUR_STEPS).contains(&min_step_count)
                && let Some(max_step_count) = self.compute_detour_limit(spot_id, spot)
                && min_step_count <= max_step_count
                && self.journey.has_explored(square)
                && let Some(route) = self.find_route_to_spot(|candidate_id| candidate_id == spot_id)
                && route.len() <= max_step_count
            {
                return Some(route);
            }
        }
        None
    }

    /// The maximum length of a detour to `spot`, or `None` if it offers nothing.
    fn compute_detour_limit(&self, spot_id: Id<Spot>, spot: &Spot) -> Option<usize> {
        if spot.town.is_some() && self.can_buy_better_gear() {
            return Some(MAX_GEAR_DETOUR_STEPS);
        }
        let journey = &self.journey;
        let hero = &journey.hero;
        let has_treasure = (*spot.gold > 0 || !spot.gives.is_empty())
            && !journey.visited_spot_ids.contains(&spot_id)
            && !journey.definition.goals.iter().any(|goal| goal.spot == spot_id);
        if has_treasure && (spot.guard.is_none() || self.can_fight_optional_guard()) {
            return Some(MAX_DETOUR_STEPS);
        }
        let should_rest = 4 * hero.hp < 3 * hero.max_hp || 4 * hero.mp < 3 * hero.max_mp;
        (should_rest && self.can_rest_at(spot)).then_some(MAX_DETOUR_STEPS)
    }

    fn can_fight_optional_guard(&self) -> bool {
        let hero = &self.journey.hero;
        2 * hero.mp >= hero.max_mp && hero.level > *self.journey.get_current_region().level && self.failure_count == 0
    }

    /// The route to harmless outdoor ground in the reachable region whose level is nearest to the hero's. Regions
    /// above the hero's level come last.
    fn find_training_route(&self) -> Option<Vec<Square>> {
        let journey = &self.journey;
        let world = &journey.content.world;
        let hero_level = journey.hero.level;
        let mut regions: Vec<_> = world.regions.iter().filter(|(_, region)| *region.encounter_percent > 0).collect();
        regions.sort_by_key(|(_, region)| (*region.level > hero_level, region.level.abs_diff(hero_level)));
        let is_training_square = |square: Square| {
            journey.get_terrain_damage(square) == Some(0)
                && !world.maps[square.map_id].dark
                && journey.location_index.find_spot(square).is_none()
        };
        regions.into_iter().find_map(|(region_id, _)| {
            journey.find_route(|square| {
                world.maps[square.map_id].get_region(square.x, square.y) == region_id && is_training_square(square)
            })
        })
    }
}
