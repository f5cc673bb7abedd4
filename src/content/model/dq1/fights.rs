//! Enemy sets and their fights.

use schemars::JsonSchema;
use serde::Deserialize;

use super::enemies::Enemy;
use super::values::{ExpOrGold, LevelNumber};
use crate::content::model::art::Place;
use crate::document::{DisplayName, DisplayText, Id, default_true};

/// Fights, fought in order by one hero.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct EnemySet {
    /// What the title screen calls it; the file's name if there is none.
    pub name: DisplayName,
    /// The title screen's description.
    pub about: Option<DisplayText>,
    /// The hero's level; the first fight's, or else a fair one, if there is none.
    pub level: Option<LevelNumber>,
    /// The scenery of every fight.
    pub place: Option<Id<Place>>,
    /// The fights, in order. A file that has one is an enemy set.
    #[serde(rename = "fight")]
    pub fights: Vec<Fight>,
}

/// One duel of a set.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Fight {
    /// Whom the hero meets. Give this or `one_of`.
    pub enemy: Option<Id<Enemy>>,
    /// Enemies to draw one from.
    #[serde(default)]
    pub one_of: Vec<Id<Enemy>>,
    /// Whether Run is allowed.
    #[serde(default = "default_true")]
    pub can_run: bool,
    /// A lower hero is raised to this level and its kit.
    pub level: Option<LevelNumber>,
    /// The scenery, in place of the set's or the enemy's.
    pub place: Option<Id<Place>>,
    /// The least experience that the hero has before it, unless a level was asked for.
    #[serde(default)]
    pub exp: ExpOrGold,
    /// Whether HP and MP are refilled before it.
    #[serde(default)]
    pub rest: bool,
    /// Advice, which is shown before each attempt at the fight.
    pub hint: Option<DisplayText>,
}

impl Fight {
    /// A fight against `enemy`, with the default for every other key.
    pub fn against(enemy: Id<Enemy>) -> Self {
        Self {
            enemy: Some(enemy),
            one_of: Vec::new(),
            can_run: true,
            level: None,
            place: None,
            exp: ExpOrGold::default(),
            rest: false,
            hint: None,
        }
    }

    /// The enemies of `one_of`, or else `enemy`.
    pub fn get_possible_enemies(&self) -> &[Id<Enemy>] {
        if self.one_of.is_empty() { self.enemy.as_slice() } else { &self.one_of }
    }
}
