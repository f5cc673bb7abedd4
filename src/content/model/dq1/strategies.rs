//! Commands, and the rules that choose the hero's command.

use schemars::JsonSchema;
use serde::Deserialize;

use super::abilities::{Item, Spell};
use super::patterns::StanceId;
use super::techniques::Technique;
use super::values::StatValue;
use crate::content::model::art::Pose;
use crate::document::{BoundedInt, EntryKind, Id};
use crate::pack::{UnionKind, UnionMember};

/// A command as scripts and strategies name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Attack,
    Run,
    Spell(Id<Spell>),
    Item(Id<Item>),
    Defend,
    Technique(Id<Technique>),
}

impl UnionKind for Command {
    const KEYWORDS: &[(&str, Self)] = &[("attack", Self::Attack), ("run", Self::Run)];
    const MEMBERS: &[UnionMember<Self>] = &[
        UnionMember { tag: Spell::TAG, convert_index: |index| Self::Spell(Id::new(index)) },
        UnionMember { tag: Item::TAG, convert_index: |index| Self::Item(Id::new(index)) },
    ];
    const SHADOWABLE_KEYWORDS: &[(&str, Self)] = &[("defend", Self::Defend)];
    const SHADOWABLE_MEMBERS: &[UnionMember<Self>] =
        &[UnionMember { tag: Technique::TAG, convert_index: |index| Self::Technique(Id::new(index)) }];
    const ALIAS_KEY: Option<&str> = Some("command");
}

/// The first rule that is usable and whose conditions hold is followed. With none, the hero attacks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Strategy {
    /// The rules, in order.
    #[serde(default, rename = "rule")]
    pub rules: Vec<Rule>,
}

/// A command, and when to give it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct Rule {
    /// `attack`, `defend`, `run`, or a spell, technique or item.
    #[serde(rename = "do")]
    pub command: Id<Command>,
    /// Only at this much HP or less.
    pub hp_at_most: Option<StatValue>,
    /// Only at this share of HP or less.
    pub hp_percent_at_most: Option<BoundedInt<0, 100>>,
    /// Only with this much MP or more.
    pub mp_at_least: Option<StatValue>,
    /// Only if the enemy has this much HP or less.
    pub enemy_hp_at_most: Option<StatValue>,
    /// Only if the enemy has this much HP or more.
    pub enemy_hp_at_least: Option<StatValue>,
    /// Whether the enemy's hardest hit, in its current stance, would kill the hero.
    pub in_danger: Option<bool>,
    /// Whether the hero is silenced.
    pub hero_silenced: Option<bool>,
    /// Whether the enemy is asleep.
    pub enemy_asleep: Option<bool>,
    /// Whether the enemy is silenced.
    pub enemy_silenced: Option<bool>,
    /// Whether the enemy is one that the flute puts to sleep.
    pub flute_sleeps: Option<bool>,
    /// Only if the enemy's stance has this id.
    pub stance: Option<StanceId>,
    /// Only if the enemy's stance has this pose.
    pub pose: Option<Pose>,
    /// Only after this many of the enemy's `phases` have begun.
    pub phase: Option<BoundedInt<0, 99>>,
    /// Whether the hero's next strike is focused.
    pub focused: Option<bool>,
}

impl Rule {
    /// A rule with no condition.
    pub fn new(command: Id<Command>) -> Self {
        Self {
            command,
            hp_at_most: None,
            hp_percent_at_most: None,
            mp_at_least: None,
            enemy_hp_at_most: None,
            enemy_hp_at_least: None,
            in_danger: None,
            hero_silenced: None,
            enemy_asleep: None,
            enemy_silenced: None,
            flute_sleeps: None,
            stance: None,
            pose: None,
            phase: None,
            focused: None,
        }
    }
}
