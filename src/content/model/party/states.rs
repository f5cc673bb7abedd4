//! Stats, elements, traits and states.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::model::art::Rgb;
use crate::document::{BoundedInt, BoundedRange, BoundedString, DisplayName, DisplayText, Id, Table};

/// From 0 to 100.
pub type Percent = BoundedInt<0, 100>;
/// A change, as a percentage.
pub type SignedPercent = BoundedInt<-1000, 1000>;

/// One of a battler's twelve figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    MaxHp,
    MaxMp,
    Str,
    Dex,
    Agi,
    Int,
    Atk,
    Pdef,
    Mdef,
    Hit,
    TpRate,
    Eva,
}

impl Stat {
    /// In the order in which they are stored.
    pub const ALL: [Self; 12] = {
        use Stat::*;
        [MaxHp, MaxMp, Str, Dex, Agi, Int, Atk, Pdef, Mdef, Hit, TpRate, Eva]
    };

    /// The stat's key in packs.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MaxHp => "max_hp",
            Self::MaxMp => "max_mp",
            Self::Str => "str",
            Self::Dex => "dex",
            Self::Agi => "agi",
            Self::Int => "int",
            Self::Atk => "atk",
            Self::Pdef => "pdef",
            Self::Mdef => "mdef",
            Self::Hit => "hit",
            Self::TpRate => "tp_rate",
            Self::Eva => "eva",
        }
    }

    /// Clamps `value` to the stat's range.
    pub fn clamp_value(self, value: i64) -> i64 {
        match self {
            Self::MaxHp => value.clamp(1, 999_999),
            Self::Str | Self::Dex | Self::Agi | Self::Int => value.clamp(1, 999),
            _ => value.clamp(0, 9999),
        }
    }

    /// The maximum magnitude of the stat's permanent bonus.
    pub fn get_max_bonus(self) -> i64 {
        match self {
            Self::MaxHp | Self::MaxMp => 9999,
            Self::Str | Self::Dex | Self::Agi | Self::Int => 999,
            _ => 0,
        }
    }

    /// Whether it can be raised and lowered in battle.
    pub fn is_buffable(self) -> bool {
        self < Self::Hit
    }
}

/// Points to add to stats.
pub type StatBonuses = BTreeMap<Stat, BoundedInt<-999_999, 999_999>>;

/// Fire, frost and the like, which each battler has a rank against.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Element {
    /// What it is called.
    pub name: DisplayName,
    /// The colour that it is shown in.
    pub colour: Rgb,
}

/// How well an element or a state works on someone, from A (best) to F.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
pub enum EfficacyRank {
    A,
    B,
    #[default]
    C,
    D,
    E,
    F,
}

/// How well elements and states work on a battler.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EfficacyRanks {
    /// How well each element works on it, from A (best) to F. The rest are C.
    pub element_ranks: BTreeMap<Id<Element>, EfficacyRank>,
    /// How well each state takes on it, from A (best) to F. The rest are C.
    pub state_ranks: BTreeMap<Id<State>, EfficacyRank>,
}

/// What a state, a battler or a piece of gear gives to whoever has it.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Traits {
    /// The percent of max HP regained each round. Negative drains.
    pub hp_regen: SignedPercent,
    /// The percent of max MP regained each round. Negative drains.
    pub mp_regen: SignedPercent,
    /// The TP gained each round. Negative drains.
    pub tp_regen: SignedPercent,
    /// The percent chance to answer a physical hit with a blow.
    pub counter: SignedPercent,
    /// The percent chance to turn magic back on its user.
    pub reflect: SignedPercent,
    /// The percent chance of each further action.
    pub extra_actions: Vec<Percent>,
    /// The elements whose damage is halved.
    pub element_guards: Vec<Id<Element>>,
    /// The states that are kept off.
    pub state_guards: Vec<Id<State>>,
    /// Whether TP lasts from one battle to the next.
    pub keep_tp: bool,
    /// Whether it takes hits for an ally under a quarter of its max HP.
    pub cover: bool,
}

/// What a hit carries besides damage.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HitProperties {
    /// The elements of a hit.
    pub elements: Vec<Id<Element>>,
    /// The states that a hit may give.
    pub inflicts: Vec<Id<State>>,
    /// The states that a hit ends.
    pub cures: Vec<Id<State>>,
}

/// Weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Restriction {
    #[default]
    None,
    NoMagic,
    AttackFoes,
    AttackAnyone,
    AttackAllies,
    NoAction,
}

impl Restriction {
    /// Whether the battler cannot choose its action.
    pub fn is_uncontrollable(self) -> bool {
        self >= Self::AttackFoes
    }
}

/// When a state may end, once its counter is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ReleaseTiming {
    #[default]
    Never,
    TurnStart,
    TurnEnd,
    RoundEnd,
}

/// The knocked-out state, which the built-in pack defines first.
pub const KO_STATE_ID: Id<State> = Id::new(0);

/// Poison, sleep, haste and the like.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct State {
    /// What it is called.
    #[serde(default)]
    #[schemars(!default)]
    pub name: DisplayName,
    /// A short mark for the status window; the start of the name if there is none.
    pub badge: Option<BoundedString<3>>,
    /// A few words on it.
    pub about: Option<DisplayText>,
    /// Whether its holder is glad of it. This colours the badge and guides Auto.
    #[serde(default)]
    pub helpful: bool,
    /// What the log says when it takes hold. It may use `{Target}`.
    pub applied: Option<DisplayText>,
    /// What the log says when it ends. It may use `{Target}`.
    pub removed: Option<DisplayText>,
    /// The higher, the earlier it is listed.
    #[serde(default = "BoundedInt::<0, 10>::from_const::<5>")]
    pub rating: BoundedInt<0, 10>,
    /// What it keeps its holder from choosing.
    #[serde(default)]
    pub restriction: Restriction,
    /// Where its counter starts. The counter falls each round.
    #[serde(default)]
    pub turns: BoundedRange<9999>,
    /// When it may end, once its counter is 0.
    #[serde(default)]
    pub release: ReleaseTiming,
    /// The percent chance that it then does.
    #[serde(default = "Percent::from_const::<100>")]
    pub release_chance: Percent,
    /// The percent chance that a physical hit ends it.
    #[serde(default)]
    pub shock_chance: Percent,
    /// Whether any damage counts as such a hit.
    #[serde(default)]
    pub shock_any: bool,
    /// Whether it ends when its holder is restricted.
    #[serde(default)]
    pub ends_on_restriction: bool,
    /// Whether it ends when the battle does.
    #[serde(default)]
    pub ends_with_battle: bool,
    /// Whether it ignores ranks.
    #[serde(default)]
    pub irresistible: bool,
    /// Whether its holder never evades.
    #[serde(default)]
    pub cant_evade: bool,
    /// Whether its holder loses HP each turn.
    #[serde(default)]
    pub slip: bool,
    /// Whether its holder earns no experience.
    #[serde(default)]
    pub no_exp: bool,
    /// The percent of each stat that its holder has.
    #[serde(default)]
    pub rates: BTreeMap<Stat, BoundedInt<0, 200>>,
    /// The states that it brings along.
    #[serde(default)]
    pub adds: Vec<Id<State>>,
    /// The states that it ends and keeps off.
    #[serde(default)]
    pub removes: Vec<Id<State>>,
    #[serde(rename = "+traits")]
    pub traits: Traits,
}

/// The maximum number of states that one state may add, directly or indirectly.
const MAX_ADDED_STATE_COUNT: usize = 64;

impl State {
    /// The key and the message of the first constraint that the state violates.
    pub fn find_validation_error(&self, states: &Table<State>) -> Option<(&'static str, &'static str)> {
        if self.adds.contains(&KO_STATE_ID) {
            Some(("adds", "`ko` cannot be named here"))
        } else if self.removes.contains(&KO_STATE_ID) {
            Some(("removes", "`ko` cannot be named here"))
        } else if self.has_too_many_added_states(states) {
            Some(("adds", "`adds` forms a cycle, or adds more than 64 states"))
        } else if self.restriction.is_uncontrollable() && self.ends_on_restriction {
            Some(("ends_on_restriction", "a state that restricts would end itself"))
        } else {
            None
        }
    }

    /// Follows `adds` breadth first. Repeats are counted, so a cycle exceeds the limit.
    fn has_too_many_added_states(&self, states: &Table<State>) -> bool {
        let mut added_ids = self.adds.clone();
        let mut next_index = 0;
        while next_index < added_ids.len() && added_ids.len() <= MAX_ADDED_STATE_COUNT {
            if let Some(state) = states.get(added_ids[next_index]) {
                added_ids.extend(&state.adds);
            }
            next_index += 1;
        }
        added_ids.len() > MAX_ADDED_STATE_COUNT
    }
}
