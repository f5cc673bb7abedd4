//! The kinds of content that the preview can show.

use std::iter;

use crate::analysis::fair_level::{resolve_enemy_level, resolve_set_level};
use crate::battle::StancePosition;
use crate::campaign::{Duels, Gauntlet};
use crate::content::art::{Backdrop, Picture, Place, Pose, Sprite, Tile};
use crate::content::world::Map;
use crate::content::{Content, dq1, party};
use crate::document::Id;
use crate::rules::dq1::Hero;
use crate::session::BattleSetup;

/// Each `usize` is the index of a fight in the enemy set before it.
#[derive(Clone, Copy, Debug)]
pub enum PreviewItem {
    Enemy(Id<dq1::Enemy>),
    /// The fight has only this monster.
    Monster(Id<party::Monster>, Id<party::EnemySet>, usize),
    Duel(Id<dq1::EnemySet>, usize),
    Party(Id<party::EnemySet>, usize),
    Map(Id<Map>),
    Sprite(Id<Sprite>),
    Scenery(Id<Place>),
    Backdrop(Id<Backdrop>),
    Tile(Id<Tile>),
}

/// A place, and the sprites that stand in it.
#[derive(Default)]
pub struct ItemScene {
    pub place_id: Option<Id<Place>>,
    pub sprite_ids: Vec<Id<Sprite>>,
}

/// One of the looks of a monster that the preview steps through.
#[derive(Clone, Copy)]
pub struct PoseStep {
    /// `None` for the pose of `stance`.
    pub pose: Option<Pose>,
    pub stance: Option<StancePosition>,
}

impl PreviewItem {
    /// The look at `step_index`, which wraps around: an enemy's stances, then every pose. `None` if the item has none.
    pub fn select_pose_step(self, content: &Content, step_index: i64) -> Option<PoseStep> {
        let mut steps = Vec::new();
        match self {
            Self::Enemy(enemy_id) => {
                for (phase_index, pattern_id) in (0..).zip(content.dq1.enemies[enemy_id].iter_pattern_ids()) {
                    let stance_indexes = 0..content.dq1.patterns[pattern_id].stances.len() as u8;
                    let stances =
                        stance_indexes.map(|stance_index| StancePosition { phase_index, stance_index, turn_count: 0 });
                    steps.extend(stances.map(|stance| PoseStep { pose: None, stance: Some(stance) }));
                }
            }
            Self::Monster(..) => {}
            Self::Sprite(sprite_id) if !content.art.sprites[sprite_id].0.frames.is_empty() => {}
            _ => return None,
        }
        steps.extend(Pose::ALL.map(|pose| PoseStep { pose: Some(pose), stance: None }));
        Some(steps[step_index.rem_euclid(steps.len() as i64) as usize])
    }
    /// `None` unless the item is a single picture.
    pub fn build_picture(self, content: &Content) -> Option<Picture> {
        match self {
            Self::Sprite(sprite_id) => Some(content.art.sprites[sprite_id].0.build_picture()),
            Self::Backdrop(backdrop_id) => Some(content.art.backdrops[backdrop_id].0.build_picture()),
            Self::Tile(tile_id) => Some(content.art.tiles[tile_id].0.build_picture()),
            _ => None,
        }
    }

    /// A fight's scene includes every enemy that may appear in it.
    pub fn build_scene(self, content: &Content) -> ItemScene {
        let Content { dq1, party, .. } = content;
        match self {
            Self::Enemy(enemy_id) => {
                let enemy = &dq1.enemies[enemy_id];
                ItemScene { place_id: enemy.place, sprite_ids: Vec::from_iter(enemy.sprite) }
            }
            Self::Duel(set_id, fight_index) => {
                let enemy_set = &dq1.sets[set_id];
                let fight = &enemy_set.fights[fight_index];
                let enemy_ids = fight.get_possible_enemies();
                ItemScene {
                    place_id: fight.place.or(enemy_set.place).or(dq1.enemies[enemy_ids[0]].place),
                    sprite_ids: enemy_ids.iter().filter_map(|&enemy_id| dq1.enemies[enemy_id].sprite).collect(),
                }
            }
            Self::Monster(_, set_id, fight_index) | Self::Party(set_id, fight_index) => {
                let enemy_set = &party.sets[set_id];
                let fight = &enemy_set.fights[fight_index];
                let sprite_ids = fight
                    .iter_spawns()
                    .flat_map(|spawn| iter::repeat_n(party.monsters[spawn.monster].sprite, spawn.count.max as usize))
                    .collect();
                ItemScene { place_id: fight.place.or(enemy_set.place), sprite_ids }
            }
            Self::Scenery(place_id) => ItemScene { place_id: Some(place_id), sprite_ids: Vec::new() },
            Self::Map(_) | Self::Sprite(_) | Self::Backdrop(_) | Self::Tile(_) => ItemScene::default(),
        }
    }

    /// A battle that shows the item, if there is one. `variant_index` selects an enemy of a duel's `one_of`, and seeds
    /// the monster counts of a party fight.
    pub fn create_battle_setup(self, content: &Content, variant_index: i64) -> Option<BattleSetup> {
        let data = &content.dq1;
        let create_duel_setup = |fight: dq1::Fight, place_id, hero_level| {
            Duels::new(content, &[fight], place_id, Hero::at_level(data, hero_level, None), true, 0).setup()
        };
        match self {
            Self::Enemy(enemy_id) => {
                let hero_level = resolve_enemy_level(content, &data.enemies[enemy_id]);
                Some(create_duel_setup(dq1::Fight::against(enemy_id), None, hero_level))
            }
            Self::Duel(set_id, fight_index) => {
                let enemy_set = &data.sets[set_id];
                let fight = &enemy_set.fights[fight_index];
                let enemy_ids = fight.get_possible_enemies();
                let enemy_id = enemy_ids[variant_index.rem_euclid(enemy_ids.len() as i64) as usize];
                let variant_fight = dq1::Fight { one_of: vec![enemy_id], ..fight.clone() };
                Some(create_duel_setup(variant_fight, enemy_set.place, resolve_set_level(content, enemy_set)))
            }
            Self::Scenery(place_id) => {
                let (first_enemy_id, _) = data.enemies.iter().next()?;
                Some(create_duel_setup(dq1::Fight::against(first_enemy_id), Some(place_id), 1))
            }
            Self::Monster(_, set_id, fight_index) | Self::Party(set_id, fight_index) => {
                Some(Gauntlet::new(content, set_id, Some(fight_index), None, variant_index as u64).setup())
            }
            Self::Map(_) | Self::Sprite(_) | Self::Backdrop(_) | Self::Tile(_) => None,
        }
    }
}
