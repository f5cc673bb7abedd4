//! Enemies.

use schemars::JsonSchema;
use serde::Deserialize;

use super::abilities::Move;
use super::patterns::{Pattern, Phase};
use super::techniques::Element;
use super::values::{ExpOrGold, LevelNumber, StatValue};
use crate::content::model::art::{Place, Sprite};
use crate::document::{BoundedInt, DisplayName, DisplayText, Id, default_true};

/// A monster that the hero duels with.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Enemy {
    /// What it is called.
    #[serde(default)]
    #[schemars(!default)]
    pub name: DisplayName,
    /// Whether the name stands without an article.
    #[serde(default)]
    pub proper: bool,
    /// Its picture.
    #[schemars(required)]
    pub sprite: Option<Id<Sprite>>,
    /// The scenery of its fights.
    pub place: Option<Id<Place>>,
    /// How hard it hits.
    pub strength: StatValue,
    /// Its defense, and how hard it is to run from.
    pub agility: StatValue,
    /// It starts with three quarters of this or more.
    pub max_hp: BoundedInt<1, 9999>,
    /// How often it shrugs off each kind of spell, in 16ths.
    #[serde(default)]
    pub resist: SpellResistances,
    /// How often it dodges a blow, in 64ths.
    #[serde(default)]
    pub dodge: BoundedInt<0, 64>,
    /// A move that does no damage, which it considers first.
    pub support_move: Option<EnemyActionRule>,
    /// A move that does damage, which it may make in place of a blow.
    pub attack_move: Option<EnemyActionRule>,
    /// The experience for beating it.
    pub exp: ExpOrGold,
    /// The most gold that it leaves.
    pub gold: ExpOrGold,
    /// The higher, the harder it is to run from.
    #[serde(default)]
    pub run_group: BoundedInt<1, 4>,
    /// Whether it takes no excellent moves.
    #[serde(default)]
    pub crit_immune: bool,
    /// Whether a `lull` effect puts it to sleep.
    #[serde(default)]
    pub flute_sleeps: bool,
    /// Whether it always starts at `max_hp`.
    #[serde(default)]
    pub fixed_hp: bool,
    /// Whether beating it earns its experience and gold.
    #[serde(default = "default_true")]
    pub gives_rewards: bool,
    /// The enemy whose battle follows its defeat.
    pub next_form: Option<Id<Enemy>>,
    /// What the log says when it comes on. It may use `{Actor}`.
    pub entrance: Option<DisplayText>,
    /// What the log says when it is defeated. It may use `{Actor}`.
    pub last_words: Option<DisplayText>,
    /// What a closer look and the bestiary say of it.
    pub about: Option<DisplayText>,
    /// The hero's level that it is meant for; a fair one if there is none.
    pub level: Option<LevelNumber>,
    /// Its stances. With one, the hero may also defend and use techniques.
    pub pattern: Option<Id<Pattern>>,
    /// The patterns that replace `pattern` as its HP falls.
    #[serde(default)]
    pub phases: Vec<Phase>,
    /// Elements that deal it double damage.
    #[serde(default)]
    pub weak_to: Vec<Id<Element>>,
    /// Elements that deal it half damage.
    #[serde(default)]
    pub resists: Vec<Id<Element>>,
}

impl Enemy {
    /// `pattern`, followed by that of each phase.
    pub fn iter_pattern_ids(&self) -> impl Iterator<Item = Id<Pattern>> {
        self.pattern.into_iter().chain(self.phases.iter().map(|phase| phase.pattern))
    }
}

/// In 16ths.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpellResistances {
    /// Against sleep, in 16ths.
    pub sleep: BoundedInt<0, 16>,
    /// Against silence, in 16ths.
    pub stopspell: BoundedInt<0, 16>,
    /// Against damage spells, in 16ths.
    pub hurt: BoundedInt<0, 16>,
}

/// A move that an enemy makes some of the time.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct EnemyActionRule {
    /// The move.
    #[serde(rename = "move")]
    pub move_id: Id<Move>,
    /// How often it is made, in quarters.
    pub chance_in_4: BoundedInt<0, 4>,
}
