//! The stored form of a journey.

use std::collections::BTreeMap;
use std::iter;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::error::{MissingContentError, OpenError};
use super::heroes::StoredHero;
use super::ids::{StoredId, StoredSeed, resolve_ids, resolve_optional_id, store_ids};
use crate::campaign::journey::{Journey, JourneyStats, Pace, PendingEncounter, Square};
use crate::content::Content;
use crate::content::dq1::Enemy;
use crate::content::world::Map;
use crate::document::{Id, IdRegistry};

/// `(map_id, x, y)`.
type StoredSquare = (StoredId, u16, u16);

fn store_square(registry: &IdRegistry, square: Square) -> StoredSquare {
    (StoredId::new(registry, square.map_id), square.x as u16, square.y as u16)
}

/// Returns `fallback_square` if the map has changed so that the stored square is no longer walkable.
fn restore_square(
    journey: &Journey,
    (map_id, x, y): &StoredSquare,
    fallback_square: Square,
) -> Result<Square, MissingContentError> {
    let square = Square { map_id: map_id.resolve(&journey.content.names)?, x: (*x).into(), y: (*y).into() };
    let is_walkable = journey.get_terrain_damage(square).is_some();
    Ok(if is_walkable { square } else { fallback_square })
}

#[derive(Deserialize, Serialize)]
struct StoredEncounter {
    #[serde(rename = "enemy")]
    enemy_id: StoredId,
    #[serde(rename = "guards")]
    guarded_spot_id: Option<StoredId>,
}

impl StoredEncounter {
    fn new(registry: &IdRegistry, encounter: PendingEncounter) -> Self {
        Self {
            enemy_id: StoredId::new(registry, encounter.enemy_id),
            guarded_spot_id: encounter.guarded_spot_id.map(|spot_id| StoredId::new(registry, spot_id)),
        }
    }

    fn to_encounter(&self, registry: &IdRegistry) -> Result<PendingEncounter, MissingContentError> {
        Ok(PendingEncounter {
            enemy_id: self.enemy_id.resolve(registry)?,
            guarded_spot_id: resolve_optional_id(registry, &self.guarded_spot_id)?,
        })
    }
}

/// The lengths of the alternating runs of `false` and `true` in `flags`, starting with `false`.
fn encode_run_lengths(flags: &[bool]) -> Vec<u32> {
    let mut run_lengths = if flags[0] { vec![0] } else { Vec::new() };
    run_lengths.extend(flags.chunk_by(bool::eq).map(|chunk| chunk.len() as u32));
    run_lengths
}

/// The inverse of [`encode_run_lengths`], truncated or padded with `false` to `flag_count` flags.
fn decode_run_lengths(run_lengths: &[u32], flag_count: usize) -> Vec<bool> {
    let encoded_runs = run_lengths.iter().zip([false, true].into_iter().cycle());
    let flags = encoded_runs.flat_map(|(&run_length, flag)| iter::repeat_n(flag, run_length as usize));
    flags.chain(iter::repeat(false)).take(flag_count).collect()
}

fn store_last_goal_id(journey: &Journey) -> Option<StoredId> {
    journey.definition.goals.last().map(|goal| StoredId::new(&journey.content.names, goal.spot))
}

#[derive(Deserialize, Serialize)]
pub(super) struct StoredJourney {
    /// Together with the home town, which is always in `visited_spot_ids`, this identifies the pack's journey.
    #[serde(rename = "last_goal")]
    last_goal_id: Option<StoredId>,
    pace: Pace,
    hero: StoredHero,
    #[serde(rename = "at")]
    position: StoredSquare,
    #[serde(rename = "done")]
    visited_spot_ids: Vec<StoredId>,
    #[serde(rename = "last_town")]
    last_town_id: StoredId,
    #[serde(rename = "last_daylight")]
    last_outdoor_position: StoredSquare,
    #[serde(rename = "repel")]
    remaining_repel_steps: u32,
    #[serde(rename = "light")]
    light_radius: u32,
    #[serde(rename = "lull")]
    steps_since_battle: u32,
    /// For each map, the run lengths of unexplored and explored squares, alternating.
    #[serde(rename = "explored")]
    explored_run_lengths: BTreeMap<StoredId, Vec<u32>>,
    bestiary: BTreeMap<StoredId, u32>,
    /// `(enemy_id, element_id)` for each weakness that has been found.
    #[serde(rename = "weaknesses", default)]
    found_weaknesses: Vec<(StoredId, StoredId)>,
    #[serde(rename = "meeting")]
    pending_encounter: Option<StoredEncounter>,
    #[serde(rename = "deeds")]
    stats: JourneyStats,
    #[serde(rename = "seconds")]
    play_time_seconds: u32,
    seed: StoredSeed,
    #[serde(rename = "throws")]
    seed_counter: StoredSeed,
}

impl StoredJourney {
    pub fn new(journey: &Journey) -> Self {
        let registry = &*journey.content.names;
        let explored_run_lengths = journey
            .explored_squares
            .iter()
            .map(|(&map_id, explored_flags)| (StoredId::new(registry, map_id), encode_run_lengths(explored_flags)));
        let bestiary = journey
            .bestiary
            .iter()
            .map(|(&enemy_id, &victory_count)| (StoredId::new(registry, enemy_id), victory_count));
        Self {
            last_goal_id: store_last_goal_id(journey),
            pace: journey.pace,
            hero: StoredHero::new(registry, &journey.hero),
            position: store_square(registry, journey.position),
            visited_spot_ids: store_ids(registry, &journey.visited_spot_ids),
            last_town_id: StoredId::new(registry, journey.last_town_id),
            last_outdoor_position: store_square(registry, journey.last_outdoor_position),
            remaining_repel_steps: journey.remaining_repel_steps,
            light_radius: journey.light_radius,
            steps_since_battle: journey.steps_since_battle,
            explored_run_lengths: explored_run_lengths.collect(),
            bestiary: bestiary.collect(),
            found_weaknesses: journey
                .found_weaknesses
                .iter()
                .map(|&(enemy_id, element_id)| (StoredId::new(registry, enemy_id), StoredId::new(registry, element_id)))
                .collect(),
            pending_encounter: journey.pending_encounter.map(|encounter| StoredEncounter::new(registry, encounter)),
            stats: journey.stats,
            play_time_seconds: journey.play_time.as_secs().try_into().unwrap_or(u32::MAX),
            seed: StoredSeed(journey.seed),
            seed_counter: StoredSeed(journey.seed_counter),
        }
    }

    pub fn to_journey<'c>(&self, content: &'c Content) -> Result<Journey<'c>, OpenError> {
        let registry = &*content.names;
        let initial_journey =
            Journey::new(content, None, self.pace, self.seed.into()).ok_or(OpenError::JourneyMismatch)?;
        let home_id = initial_journey.definition.home;
        let last_town_id = self.last_town_id.resolve(registry)?;
        let mut visited_spot_ids = resolve_ids(registry, &self.visited_spot_ids)?;
        if !visited_spot_ids.contains(&home_id) && self.last_goal_id != store_last_goal_id(&initial_journey) {
            return Err(OpenError::JourneyMismatch);
        }
        visited_spot_ids.push(home_id);
        let last_town_square = initial_journey.location_index.get_square(last_town_id);
        let pending_encounter = self.pending_encounter.as_ref().map(|encounter| encounter.to_encounter(registry));
        Ok(Journey {
            explored_squares: self.restore_explored_squares(content)?,
            hero: self.hero.to_hero(registry)?,
            position: restore_square(&initial_journey, &self.position, last_town_square)?,
            visited_spot_ids: visited_spot_ids.into_iter().collect(),
            last_town_id,
            last_outdoor_position: restore_square(&initial_journey, &self.last_outdoor_position, last_town_square)?,
            remaining_repel_steps: self.remaining_repel_steps,
            light_radius: self.light_radius,
            steps_since_battle: self.steps_since_battle,
            bestiary: self.restore_bestiary(registry)?,
            found_weaknesses: self
                .found_weaknesses
                .iter()
                .map(|(enemy_id, element_id)| Ok((enemy_id.resolve(registry)?, element_id.resolve(registry)?)))
                .collect::<Result<_, MissingContentError>>()?,
            pending_encounter: pending_encounter.transpose()?,
            stats: self.stats,
            play_time: Duration::from_secs(self.play_time_seconds.into()),
            seed_counter: self.seed_counter.into(),
            ..initial_journey
        })
    }

    fn restore_explored_squares(&self, content: &Content) -> Result<BTreeMap<Id<Map>, Vec<bool>>, MissingContentError> {
        let mut explored_squares = BTreeMap::new();
        for (stored_map_id, run_lengths) in &self.explored_run_lengths {
            let map_id: Id<Map> = stored_map_id.resolve(&content.names)?;
            let squares = &content.world.maps[map_id].squares;
            explored_squares.insert(map_id, decode_run_lengths(run_lengths, squares.width * squares.height));
        }
        Ok(explored_squares)
    }

    fn restore_bestiary(&self, registry: &IdRegistry) -> Result<BTreeMap<Id<Enemy>, u32>, MissingContentError> {
        self.bestiary
            .iter()
            .map(|(enemy_id, &victory_count)| Ok((enemy_id.resolve(registry)?, victory_count)))
            .collect()
    }
}
