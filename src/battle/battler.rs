//! Battlers and their factions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{StancePosition, StateId};
use crate::content::Cell;
use crate::content::party::Stat;

/// A battler's index in the [`Roster`](super::Roster).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct BattlerId(pub usize);

/// A faction's index in the [`Roster`](super::Roster).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct FactionId(pub usize);

/// Which side a faction is on, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Allegiance {
    Player,
    /// An enemy of every other faction that is not neutral.
    Hostile,
    Neutral,
}

/// Battlers who fight together.
#[derive(Clone, Debug, Serialize)]
pub struct Faction {
    pub name: String,
    pub allegiance: Allegiance,
}

/// The source of a battler's commands. The battle prompts a human or a script; the rule set chooses for the AI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Controller {
    Human,
    Script,
    Ai,
}

/// The name of a quantity that a battler may have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Attribute {
    Hp,
    Mp,
    Tp,
    Agi,
    #[serde(untagged)]
    Named(Arc<str>),
}

impl Attribute {
    /// The attribute that a pack refers to as `name`.
    pub fn from_name(name: &str) -> Self {
        [Self::Hp, Self::Mp, Self::Tp, Self::Agi]
            .into_iter()
            .find(|attribute| attribute.as_str() == name)
            .unwrap_or_else(|| Self::Named(name.into()))
    }

    /// The attribute's name in packs and in JSON.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Hp => "hp",
            Self::Mp => "mp",
            Self::Tp => "tp",
            Self::Agi => "agi",
            Self::Named(name) => name,
        }
    }
}

/// An attribute's value and its maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct AttributeValue {
    pub current: i64,
    pub max: i64,
}

impl AttributeValue {
    /// A value whose `current` equals `max`.
    pub fn from_max(max: i64) -> Self {
        Self { current: max, max }
    }
}

/// A state that is applied to a battler. The rule set defines its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ActiveState {
    #[serde(rename = "state")]
    pub state_id: StateId,
    #[serde(rename = "turns")]
    pub remaining_turns: Option<i64>,
}

/// A raised or lowered stat. The rule set defines what `amount` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Buff {
    #[serde(rename = "buff")]
    pub buff_id: Stat,
    pub amount: i64,
    #[serde(rename = "turns")]
    pub remaining_turns: Option<i64>,
}

/// A participant in a battle.
#[derive(Clone, Debug)]
pub struct Battler {
    pub name: String,
    /// Distinguishes battlers that have the same name.
    pub letter: Option<char>,
    pub faction: FactionId,
    pub controller: Controller,
    pub attributes: Vec<(Attribute, AttributeValue)>,
    pub states: Vec<ActiveState>,
    pub buffs: Vec<Buff>,
    pub cell: Option<Cell>,
    pub stance: Option<StancePosition>,
    pub is_knocked_out: bool,
    /// Yet to appear, or escaped.
    pub is_hidden: bool,
    pub has_escaped: bool,
    /// Whether it stays active at 0 HP.
    pub is_immortal: bool,
    /// Its speed in this round. The rule set computes it only if the turn system has a planning phase.
    pub speed: i64,
}

impl Battler {
    /// A battler with no attributes.
    pub fn new(name: impl Into<String>, controller: Controller) -> Self {
        Self {
            name: name.into(),
            letter: None,
            faction: FactionId(0),
            controller,
            attributes: Vec::with_capacity(4),
            states: Vec::new(),
            buffs: Vec::new(),
            cell: None,
            stance: None,
            is_knocked_out: false,
            is_hidden: false,
            has_escaped: false,
            is_immortal: false,
            speed: 0,
        }
    }

    /// The same battler, with one more attribute.
    pub fn with_attribute(mut self, attribute: Attribute, value: AttributeValue) -> Self {
        self.set_attribute(attribute, value);
        self
    }

    /// Adds or replaces an attribute, with no event.
    pub fn set_attribute(&mut self, attribute: Attribute, value: AttributeValue) {
        match self.get_attribute_mut(&attribute) {
            Some(stored_value) => *stored_value = value,
            None => self.attributes.push((attribute, value)),
        }
    }

    /// `None` if the battler lacks `attribute`.
    pub fn get_attribute(&self, attribute: &Attribute) -> Option<AttributeValue> {
        self.attributes.iter().find(|(key, _)| key == attribute).map(|&(_, value)| value)
    }

    pub(super) fn get_attribute_mut(&mut self, attribute: &Attribute) -> Option<&mut AttributeValue> {
        self.attributes.iter_mut().find(|(key, _)| key == attribute).map(|(_, value)| value)
    }

    /// 0 if the battler lacks `attribute`.
    pub fn get_current_value(&self, attribute: &Attribute) -> i64 {
        self.get_attribute(attribute).map_or(0, |value| value.current)
    }

    /// 0 of 0 if the battler has no HP attribute.
    pub fn hp(&self) -> AttributeValue {
        self.get_attribute(&Attribute::Hp).unwrap_or_default()
    }

    /// Neither hidden nor knocked out.
    pub fn is_active(&self) -> bool {
        !self.is_hidden && !self.is_knocked_out
    }

    /// `None` unless `state_id` is applied to the battler.
    pub fn find_state(&self, state_id: impl Into<StateId>) -> Option<ActiveState> {
        let state_id = state_id.into();
        self.states.iter().find(|active_state| active_state.state_id == state_id).copied()
    }

    /// The battler's buff or debuff of `stat`, if any.
    pub fn find_buff(&self, stat: Stat) -> Option<Buff> {
        self.buffs.iter().find(|buff| buff.buff_id == stat).copied()
    }
}
