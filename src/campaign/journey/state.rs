//! The state of a journey, and queries on it. The sibling modules add its actions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::location::{LocationIndex, Square};
use crate::content::Content;
use crate::content::dq1::{Element, Enemy};
use crate::content::world::{Goal, Ground, JourneyDefinition, Map, Region, Spot};
use crate::dice::{Dice, derive_seed};
use crate::document::Id;
use crate::rules::dq1::{Hero, HeroName};

/// How quickly the journey rewards the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// Rewards and the encounter rate are scaled by region.
    #[default]
    Brisk,
    /// The original's figures.
    Authentic,
}

/// An encounter whose battle result has not been applied yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingEncounter {
    pub enemy_id: Id<Enemy>,
    /// `None` for a random encounter.
    pub guarded_spot_id: Option<Id<Spot>>,
}

/// The totals of a journey.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct JourneyStats {
    #[serde(rename = "steps")]
    pub step_count: u32,
    #[serde(rename = "battles")]
    pub battle_count: u32,
    #[serde(rename = "deaths")]
    pub death_count: u32,
}

/// A journey in progress. Its mutating methods are the player's actions.
#[derive(Clone, Debug)]
pub struct Journey<'c> {
    pub content: &'c Content,
    pub definition: &'c JourneyDefinition,
    pub location_index: Arc<LocationIndex>,
    pub pace: Pace,
    pub hero: Hero,
    pub position: Square,
    pub visited_spot_ids: BTreeSet<Id<Spot>>,
    /// The destination of the `return` effect.
    pub last_town_id: Id<Spot>,
    /// The destination of the `outside` effect.
    pub last_outdoor_position: Square,
    pub remaining_repel_steps: u32,
    /// The radius that a torch or a spell lights in a cave, in squares.
    pub light_radius: u32,
    pub steps_since_battle: u32,
    /// For each map, whether each square has been seen, in row-major order.
    pub explored_squares: BTreeMap<Id<Map>, Vec<bool>>,
    /// The hero's victory count against each enemy that has been encountered.
    pub bestiary: BTreeMap<Id<Enemy>, u32>,
    pub found_weaknesses: BTreeSet<(Id<Enemy>, Id<Element>)>,
    pub pending_encounter: Option<PendingEncounter>,
    pub stats: JourneyStats,
    pub play_time: Duration,
    pub seed: u64,
    /// The number of seeds that have been derived from `seed`.
    pub seed_counter: u64,
    /// The hero just after the last battle's reward, before any rest.
    pub hero_after_reward: Option<Hero>,
}

impl<'c> Journey<'c> {
    /// Starts a journey in the home town. Returns `None` if `content` defines no journey.
    pub fn new(content: &'c Content, hero_name: Option<HeroName>, pace: Pace, seed: u64) -> Option<Self> {
        let definition = content.world.journey.as_ref()?;
        let location_index = Arc::new(LocationIndex::new(&content.world));
        let position = location_index.get_square(definition.home);
        let mut journey = Self {
            content,
            definition,
            location_index,
            pace,
            hero: Hero { gold: *definition.gold, ..Hero::without_gear(&content.dq1, 1, hero_name) },
            position,
            visited_spot_ids: BTreeSet::from([definition.home]),
            last_town_id: definition.home,
            last_outdoor_position: position,
            remaining_repel_steps: 0,
            light_radius: 0,
            steps_since_battle: 0,
            explored_squares: BTreeMap::new(),
            bestiary: BTreeMap::new(),
            found_weaknesses: BTreeSet::new(),
            pending_encounter: None,
            stats: JourneyStats::default(),
            play_time: Duration::ZERO,
            seed,
            seed_counter: 0,
            hero_after_reward: None,
        };
        journey.update_visibility();
        Some(journey)
    }

    pub(super) fn advance_seed_counter(&mut self) {
        self.seed_counter = self.seed_counter.wrapping_add(1);
    }

    pub(super) fn create_next_dice(&mut self) -> Dice {
        self.advance_seed_counter();
        Dice::seeded(derive_seed(self.seed, self.seed_counter))
    }

    /// The map that the hero is on.
    pub fn get_current_map(&self) -> &'c Map {
        &self.content.world.maps[self.position.map_id]
    }

    /// The region that the hero is in.
    pub fn get_current_region(&self) -> &'c Region {
        &self.content.world.regions[self.get_current_map().get_region(self.position.x, self.position.y)]
    }

    /// The ground of `square`, or `None` if `square` is out of bounds.
    pub fn get_ground(&self, square: Square) -> Option<&'c Ground> {
        let world = &self.content.world;
        Some(&world.grounds[world.maps[square.map_id].get_ground(square.x, square.y)?])
    }

    /// The damage of a step onto `square`, or `None` if `square` is not walkable.
    pub fn get_terrain_damage(&self, square: Square) -> Option<i64> {
        let terrain_id = self.get_ground(square)?.terrain?;
        Some(*self.content.dq1.terrain[terrain_id].damage)
    }

    pub(super) fn is_locked(&self, spot_id: Id<Spot>) -> bool {
        let prerequisite_id = self.content.world.spots[spot_id].needs;
        prerequisite_id.is_some_and(|prerequisite_id| !self.visited_spot_ids.contains(&prerequisite_id))
    }

    /// The first goal that has not been reached, or `None` once the journey is finished.
    pub fn find_next_goal(&self) -> Option<&'c Goal> {
        if self.is_finished() {
            return None;
        }
        self.definition.goals.iter().find(|goal| !self.visited_spot_ids.contains(&goal.spot))
    }

    /// Whether the last goal has been reached.
    pub fn is_finished(&self) -> bool {
        self.definition.goals.last().is_some_and(|goal| self.visited_spot_ids.contains(&goal.spot))
    }

    /// Whether `spot_id` is the spot of the last goal.
    pub fn is_last_goal(&self, spot_id: Id<Spot>) -> bool {
        self.definition.goals.last().is_some_and(|goal| goal.spot == spot_id)
    }
}
