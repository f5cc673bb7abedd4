//! Patterns: the stances of an enemy, and the transitions between them.

use schemars::JsonSchema;
use serde::Deserialize;

use super::abilities::Move;
use super::techniques::Element;
use crate::content::model::art::{Pose, Sprite};
use crate::document::{BoundedInt, BoundedString, DisplayText, Id, normalize_name};

/// The id of a stance within its pattern. It is stored normalized, so that comparing two allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(from = "BoundedString<64>")]
#[schemars(with = "BoundedString<64>", inline)]
pub struct StanceId(String);

impl From<BoundedString<64>> for StanceId {
    fn from(text: BoundedString<64>) -> Self {
        Self(normalize_name(&text))
    }
}

impl StanceId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// How an enemy behaves. A duel against an enemy that has one adds Defend and the techniques to the hero's commands.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Pattern {
    /// The stances that it may start in, each as likely as the others; the first stance if there are none.
    #[serde(default)]
    pub opening: Vec<StanceId>,
    /// Its stances.
    #[serde(rename = "stance")]
    pub stances: Vec<Stance>,
}

impl Pattern {
    pub fn find_stance_index(&self, stance_id: &StanceId) -> Option<usize> {
        self.stances.iter().position(|stance| stance.id == *stance_id)
    }
}

/// What an enemy is about to do. The player sees it before choosing a command.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Stance {
    /// What transitions and strategies call it.
    pub id: StanceId,
    /// The line that is shown while it lasts. It may use `{Actor}`.
    pub tell: BoundedString<56>,
    /// How the sprite is drawn.
    #[serde(default)]
    pub pose: Pose,
    /// What the log says when it begins. It may use `{Actor}`.
    pub says: Option<DisplayText>,
    /// The enemy makes one of these, or does nothing if the list is empty. Without the key it acts as usual.
    pub moves: Option<Vec<Id<Move>>>,
    /// Whether it takes a quarter of all damage but that of a `pierce`.
    #[serde(default)]
    pub shielded: bool,
    /// Whether every weapon strike but a `reach` misses it.
    #[serde(default)]
    pub airborne: bool,
    /// The damage that it takes, in percent.
    #[serde(default = "BoundedInt::<0, 1000>::from_const::<100>")]
    pub takes_percent: BoundedInt<0, 1000>,
    /// Elements that deal double damage, whatever the enemy's own `weak_to` and `resists`.
    #[serde(default)]
    pub weak_to: Vec<Id<Element>>,
    /// Replaces the enemy's resistance to sleep, in 16ths.
    pub resist_sleep: Option<BoundedInt<0, 16>>,
    /// The first transition that applies is taken. With none, the stance continues.
    #[serde(default, rename = "next")]
    pub transitions: Vec<StanceTransition>,
}

/// A change of stance. Without `on`, it is considered after the enemy's move.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct StanceTransition {
    /// The new stance.
    pub to: StanceId,
    /// Only in reaction to this. Except for `block`, the change is immediate and takes the enemy's turn.
    #[serde(rename = "on")]
    pub trigger: Option<Trigger>,
    /// Whether the enemy keeps its turn after a reaction, and acts from the new stance, as in a counterattack.
    #[serde(default)]
    pub at_once: bool,
    /// Only this many times in 100.
    pub chance: Option<BoundedInt<1, 100>>,
    /// Only once the enemy has acted this many times in the stance.
    pub after_turns: Option<BoundedInt<1, 9>>,
    /// Only at this share of the enemy's `max_hp` or less.
    pub hp_percent_at_most: Option<BoundedInt<1, 99>>,
}

impl StanceTransition {
    /// Whether it is considered directly after the hero's action.
    pub fn is_reaction(&self) -> bool {
        self.trigger.is_some_and(|trigger| trigger != Trigger::Block)
    }
}

/// Something that the hero did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    /// A weapon strike dealt damage.
    Hit,
    /// A strike with the `interrupt` effect dealt damage.
    Interrupt,
    /// A strike with the `pierce` effect dealt damage.
    Pierce,
    /// A strike with the `reach` effect dealt damage.
    Reach,
    /// An element that the enemy is weak to dealt damage.
    Weakness,
    /// The hero cast a spell.
    Spell,
    /// The hero used an item.
    Item,
    /// The enemy was put to sleep.
    Sleep,
    /// The enemy was silenced.
    Silence,
    /// The hero defended against the enemy's move.
    Block,
}

/// A later part of a boss's fight.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Phase {
    /// It begins after the enemy's first move at this share of its `max_hp` or less.
    pub hp_percent_at_most: BoundedInt<1, 99>,
    /// The pattern from then on.
    pub pattern: Id<Pattern>,
    /// What the log says when it begins. It may use `{Actor}`.
    pub says: Option<DisplayText>,
    /// The enemy's picture from then on.
    pub sprite: Option<Id<Sprite>>,
}
