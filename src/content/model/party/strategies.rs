//! Commands, and the rules that choose the heroes' commands.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{Item, Skill};
use super::battlers::Hero;
use super::states::{Percent, State};
use crate::document::{BoundedInt, EntryKind, Id};
use crate::pack::{UnionKind, UnionMember};

/// A command as scripts and strategies name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Attack,
    Guard,
    Wait,
    Run,
    /// The command that the automatic player chooses.
    Auto,
    /// Like `Auto`, but never a move on the grid.
    AutoStill,
    Skill(Id<Skill>),
    Item(Id<Item>),
}

impl UnionKind for Command {
    const KEYWORDS: &[(&str, Self)] = &[
        ("attack", Self::Attack),
        ("guard", Self::Guard),
        ("wait", Self::Wait),
        ("run", Self::Run),
        ("auto", Self::Auto),
        ("auto-still", Self::AutoStill),
    ];
    const MEMBERS: &[UnionMember<Self>] = &[
        UnionMember { tag: Skill::TAG, convert_index: |index| Self::Skill(Id::new(index)) },
        UnionMember { tag: Item::TAG, convert_index: |index| Self::Item(Id::new(index)) },
    ];
    const ALIAS_KEY: Option<&str> = Some("command");
}

/// The first rule that is usable and whose conditions hold is followed. With none, the hero attacks the weakest foe.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Strategy {
    /// The rules, in order.
    #[serde(default, rename = "rule")]
    pub rules: Vec<Rule>,
}

/// A command, and when to give it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Rule {
    /// `attack`, `guard`, `wait`, `run`, `auto`, `auto-still`, or a skill or item.
    #[serde(rename = "do")]
    pub command: Id<Command>,
    /// The only hero that the rule is for.
    pub hero: Option<Id<Hero>>,
    /// Only at this much HP or less.
    pub hp_at_most: Option<BoundedInt<0, 999_999>>,
    /// Only at this share of HP or less.
    pub hp_percent_at_most: Option<Percent>,
    /// Only with this much MP or more.
    pub mp_at_least: Option<BoundedInt<0, 9999>>,
    /// Only against this many foes or more.
    pub foes_at_least: Option<BoundedInt<0, 99>>,
    /// Only on a target at this share of HP or less. With no target left, the rule is passed over.
    pub target_hp_percent_at_most: Option<Percent>,
    /// Only on a target that has this state.
    pub target_has: Option<Id<State>>,
    /// Only on a target that lacks this state.
    pub target_lacks: Option<Id<State>>,
    /// Which of several targets it takes.
    #[serde(default)]
    pub target: TargetSelector,
}

/// Which of several targets a rule takes: foes are weighed by HP, and allies by their share of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TargetSelector {
    #[default]
    Weakest,
    Strongest,
    First,
}
