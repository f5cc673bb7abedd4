//! Heroes, their gear, monsters and idols.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{ActionSpec, BasicAction, Effect, Identifier, Item, Skill};
use super::states::{EfficacyRanks, Element, HitProperties, Percent, StatBonuses, State, Traits};
use crate::content::model::art::{Rgb, Sprite, Symbol};
use crate::content::model::cell::Cell;
use crate::document::{BoundedInt, DisplayName, DisplayText, Id};

type PrimaryStatValue = BoundedInt<1, 999>;
type SecondaryStatValue = BoundedInt<0, 9999>;

/// Base stats, each under its own key.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BaseStats {
    /// HP when full.
    max_hp: BoundedInt<1, 999_999>,
    /// MP when full.
    max_mp: SecondaryStatValue,
    /// Strength, which adds to the damage of blows.
    str: PrimaryStatValue,
    /// Dexterity, which lands blows and makes them critical.
    dex: PrimaryStatValue,
    /// Agility, which acts sooner and evades.
    agi: PrimaryStatValue,
    /// Intelligence, which adds to magic.
    int: PrimaryStatValue,
    /// The base of a blow's damage. A hero's is its weapon's alone.
    pub(crate) atk: SecondaryStatValue,
    /// Defense against blows.
    pdef: SecondaryStatValue,
    /// Defense against magic.
    mdef: SecondaryStatValue,
    /// The percent chance that its blows hit.
    hit: SecondaryStatValue,
    /// How fast damage charges its TP, in percent.
    tp_rate: SecondaryStatValue,
    /// Added to its percent chance to evade.
    eva: SecondaryStatValue,
}

impl Default for BaseStats {
    fn default() -> Self {
        Self {
            max_hp: BoundedInt::new_clamped(100),
            max_mp: BoundedInt::new_clamped(100),
            str: BoundedInt::new_clamped(50),
            dex: BoundedInt::new_clamped(50),
            agi: BoundedInt::new_clamped(50),
            int: BoundedInt::new_clamped(50),
            atk: BoundedInt::new_clamped(0),
            pdef: BoundedInt::new_clamped(0),
            mdef: BoundedInt::new_clamped(0),
            hit: BoundedInt::new_clamped(100),
            tp_rate: BoundedInt::new_clamped(100),
            eva: BoundedInt::new_clamped(0),
        }
    }
}

impl BaseStats {
    /// The values in the order of `Stat::ALL`.
    pub fn to_array(&self) -> [i64; 12] {
        [
            *self.max_hp,
            *self.max_mp,
            *self.str,
            *self.dex,
            *self.agi,
            *self.int,
            *self.atk,
            *self.pdef,
            *self.mdef,
            *self.hit,
            *self.tp_rate,
            *self.eva,
        ]
    }
}

/// What any battler has of its own, apart from stats.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BattlerProperties {
    #[serde(rename = "+traits")]
    pub traits: Traits,
    #[serde(rename = "+ranks")]
    pub ranks: EfficacyRanks,
    /// What its plain attack carries, if it has no weapon.
    #[serde(rename = "+touch")]
    pub hit_properties: HitProperties,
    /// Whether its plain attack ignores screening and distance on a grid.
    pub ranged: bool,
    /// Whether it stays on its feet at 0 HP.
    pub immortal: bool,
    /// Pools of the pack's own, such as `faith`, which start full.
    pub attributes: BTreeMap<Identifier, BoundedInt<0, 999_999>>,
}

/// Where a piece of gear is worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GearSlot {
    Weapon,
    Armor,
    Charm,
}

/// A weapon, a suit of armor or a charm.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Gear {
    /// What it is called.
    pub name: DisplayName,
    /// Where it is worn. A hero has one piece in each.
    pub slot: GearSlot,
    /// The points that it adds to each stat.
    #[serde(default)]
    pub stats: StatBonuses,
    #[serde(rename = "+traits")]
    pub traits: Traits,
    #[serde(rename = "+touch")]
    pub hit_properties: HitProperties,
    /// Whether its wearer's plain attack ignores screening and distance on a grid.
    #[serde(default)]
    pub ranged: bool,
    /// States that are held for as long as it is worn.
    #[serde(default)]
    pub states: Vec<Id<State>>,
}

/// A member of a party.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Hero {
    /// What it is called.
    pub name: DisplayName,
    /// A few words on it.
    pub about: Option<DisplayText>,
    /// Its portrait.
    pub sprite: Id<Sprite>,
    /// Where it stands, unless the fight says otherwise.
    pub cell: Option<Cell>,
    /// What it starts with, one piece to a slot.
    #[serde(default)]
    pub gear: Vec<Id<Gear>>,
    /// Its growth, from level 1.
    pub levels: Vec<Level>,
    #[serde(rename = "+nature")]
    pub properties: BattlerProperties,
}

/// One row of the heroes' level table.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Level {
    /// The experience that reaches it: 0 at first, then rising.
    pub exp: BoundedInt<0, 9_999_999>,
    #[serde(rename = "+stats")]
    pub stats: BaseStats,
    /// The skills that are learnt.
    #[serde(default)]
    pub learns: Vec<Id<Skill>>,
}

/// What a party fights.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Monster {
    /// What it is called.
    pub name: DisplayName,
    /// Whether the name stands without an article.
    #[serde(default)]
    pub proper: bool,
    /// A few words on it.
    pub about: Option<DisplayText>,
    /// Its picture.
    pub sprite: Id<Sprite>,
    #[serde(rename = "+stats")]
    pub stats: BaseStats,
    #[serde(rename = "+nature")]
    pub properties: BattlerProperties,
    /// What it chooses among; a plain attack if there is no list.
    #[serde(default = "default_monster_actions")]
    pub actions: Vec<MonsterActionRule>,
    /// The experience for beating it.
    #[serde(default)]
    pub exp: BoundedInt<0, 9_999_999>,
    /// The gold for beating it.
    #[serde(default)]
    pub gold: BoundedInt<0, 9_999_999>,
    /// The item that it may leave.
    pub drop: Option<Id<Item>>,
    /// The percent chance that it does.
    #[serde(default = "Percent::from_const::<100>")]
    pub drop_chance: Percent,
    /// The monster that takes its place when it falls.
    pub next_form: Option<Id<Monster>>,
    /// What the log says when it comes on in mid-battle.
    pub entrance: Option<DisplayText>,
}

/// An action that a monster may choose, and when.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MonsterActionRule {
    #[serde(rename = "+deed")]
    pub action: ActionSpec,
    /// The higher, the more often it is chosen.
    #[serde(default = "BoundedInt::<1, 10>::from_const::<5>")]
    pub rating: BoundedInt<1, 10>,
    /// The first round, and how many rounds later it comes again (0: never).
    pub round: Option<(SecondaryStatValue, SecondaryStatValue)>,
    /// Only at this share of its HP or less.
    pub hp_percent: Option<Percent>,
    /// Only once a hero has this level.
    pub level: Option<BoundedInt<1, 99>>,
    /// Only once a `flag` effect has set this word.
    pub flag: Option<Identifier>,
}

fn default_monster_actions() -> Vec<MonsterActionRule> {
    vec![MonsterActionRule {
        action: ActionSpec::Do(BasicAction::Attack),
        rating: BoundedInt::from_const::<5>(),
        round: None,
        hp_percent: None,
        level: None,
        flag: None,
    }]
}

/// A neutral thing in the aisle that acts on its lane, on every side alike, and then moves.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Idol {
    /// What it is called.
    pub name: DisplayName,
    /// A few words on it.
    pub about: Option<DisplayText>,
    /// What the log says when it acts. It may use `{Actor}`.
    pub line: Option<DisplayText>,
    /// Its picture.
    pub sprite: Id<Sprite>,
    /// Its mark on the board.
    pub symbol: Symbol,
    /// The colour of its mark.
    pub colour: Rgb,
    /// Its agility, which decides when it acts.
    pub agi: PrimaryStatValue,
    /// Whom in its lane it acts on.
    #[serde(default)]
    pub reach: IdolReach,
    /// It deals max HP divided by this, and at least 1.
    pub damage_share: Option<PrimaryStatValue>,
    /// The element of that damage.
    pub element: Option<Id<Element>>,
    /// It heals max HP divided by this.
    pub heal_share: Option<PrimaryStatValue>,
    /// The states that it gives.
    #[serde(default)]
    pub inflicts: Vec<Id<State>>,
    /// What else it does.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// Where it goes after it acts.
    #[serde(default)]
    pub moves: IdolMovement,
}

/// Whom in its lane an idol acts on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum IdolReach {
    #[default]
    All,
    Foremost,
    /// The front and back cells swap occupants, and it acts on those who moved.
    Swapped,
}

/// How an idol moves between its turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum IdolMovement {
    #[default]
    Heading,
    /// Toward whoever has the lowest share of HP.
    Weakest,
    Random,
    Never,
}
