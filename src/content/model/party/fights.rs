//! Enemy sets, their fights, and the rewards between fights.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::actions::{Item, Skill};
use super::battlers::{Gear, Hero, Idol, Monster};
use super::states::{Percent, Stat, StatBonuses, State};
use crate::content::model::art::Place;
use crate::content::model::cell::Cell;
use crate::document::{
    BoundedInt, BoundedRange, DisplayName, DisplayText, Id, default_true, deserialize_optional_text,
};

/// The maximum number of monsters in one fight, which is as many as the scene can show.
pub const MAX_MONSTER_COUNT: i64 = 6;
/// The maximum number of heroes in a party.
pub const MAX_HERO_COUNT: usize = 4;

/// The count of each item.
pub type ItemCounts = BTreeMap<Id<Item>, BoundedInt<0, 99>>;

/// A turn system, as packs name it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TurnSystemKind {
    Alternate,
    #[default]
    Speed,
    Faction,
    Charge,
}

/// Fights, fought in order by one party.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct EnemySet {
    /// What the title screen calls it; the file's name if there is none.
    pub name: DisplayName,
    /// The title screen's description.
    pub about: Option<DisplayText>,
    /// The party; the first four heroes if there is no list.
    #[serde(default)]
    pub heroes: Vec<Id<Hero>>,
    /// The party's starting level.
    #[serde(default)]
    pub level: BoundedInt<1, 99>,
    /// The party's bag: how many of each item.
    #[serde(default)]
    pub items: ItemCounts,
    /// The turn system of every fight.
    #[serde(default)]
    pub turns: TurnSystemKind,
    /// The scenery of every fight.
    pub place: Option<Id<Place>>,
    /// The fights, in order. A file that has one is an enemy set.
    #[serde(rename = "fight")]
    pub fights: Vec<Fight>,
}

/// One battle of a set.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Fight {
    /// What it is called.
    #[serde(default, deserialize_with = "deserialize_optional_text")]
    pub name: Option<DisplayName>,
    /// Shown before the fight.
    pub hint: Option<DisplayText>,
    /// The scenery, in place of the set's.
    pub place: Option<Id<Place>>,
    /// The turn system, in place of the set's.
    pub turns: Option<TurnSystemKind>,
    /// The level of a party that starts at this fight.
    pub level: Option<BoundedInt<1, 99>>,
    /// Whether MP is refilled and every state cured before it.
    #[serde(default)]
    pub rest: bool,
    /// Whether the party may run.
    #[serde(default = "default_true")]
    pub can_run: bool,
    /// Whether position counts.
    #[serde(default)]
    pub grid: bool,
    /// Whether slip damage can kill.
    #[serde(default = "default_true")]
    pub slip_death: bool,
    /// Where the heroes start. It needs `grid`.
    #[serde(default)]
    pub hero_cells: Vec<Cell>,
    /// The first hostile faction.
    #[serde(default)]
    pub foes: Vec<MonsterSpawn>,
    /// Further factions.
    #[serde(default, rename = "faction")]
    pub factions: Vec<Faction>,
    /// The idols in the aisle. They need `grid`.
    #[serde(default)]
    pub idols: Vec<IdolSpawn>,
    /// After a victory the player picks one of three drawn from these.
    #[serde(default)]
    pub rewards: Vec<Id<Reward>>,
}

/// One more side in a fight.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Faction {
    /// What it is called.
    pub name: DisplayName,
    /// Whether it has no part in deciding the end.
    #[serde(default)]
    pub neutral: bool,
    /// Its monsters.
    pub members: Vec<MonsterSpawn>,
}

/// A monster that may be in a fight.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MonsterSpawn {
    /// Which monster.
    pub monster: Id<Monster>,
    /// How many of it.
    #[serde(default = "BoundedRange::<9>::new_exactly_one")]
    pub count: BoundedRange<9>,
    /// The states that it starts with.
    #[serde(default)]
    pub states: Vec<Id<State>>,
    /// The stats that start buffed.
    #[serde(default)]
    pub buffs: Vec<Stat>,
    /// The stats that start debuffed.
    #[serde(default)]
    pub debuffs: Vec<Stat>,
    /// How long those buffs and debuffs last.
    #[serde(default = "BoundedInt::<0, 9999>::from_const::<3>")]
    pub buff_turns: BoundedInt<0, 9999>,
    /// Where each stands. It needs `grid`.
    #[serde(default)]
    pub cells: Vec<Cell>,
    /// The round in which it appears.
    pub hidden: Option<BoundedInt<1, 9999>>,
}

/// An idol, and where it starts.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct IdolSpawn {
    /// Which idol.
    pub idol: Id<Idol>,
    /// The lane where it starts.
    pub lane: BoundedInt<0, 2>,
}

/// What the player may pick after a victory.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Reward {
    /// What it is called.
    pub name: DisplayName,
    /// The menu's description.
    pub about: DisplayText,
    /// Who gets it; everyone if nobody is named.
    pub hero: Option<Id<Hero>>,
    /// How many of each item go in the bag.
    #[serde(default)]
    pub items: ItemCounts,
    /// The gear that is put on.
    pub gear: Option<Id<Gear>>,
    /// The skill that is learnt.
    pub skill: Option<Id<Skill>>,
    /// Lasting points for `max_hp`, `max_mp`, `str`, `dex`, `agi` or `int`.
    #[serde(default)]
    pub grow: StatBonuses,
    /// The share of max MP that is restored.
    #[serde(default)]
    pub mp_percent: Percent,
}

/// A faction of a fight's monsters. A fight's `foes` are a faction with an empty `name`.
#[derive(Clone, Copy, Debug)]
pub struct FactionSpawns<'c> {
    pub name: &'c str,
    pub is_neutral: bool,
    pub spawns: &'c [MonsterSpawn],
}

impl Fight {
    /// Each faction of monsters, in battler order.
    pub fn iter_factions(&self) -> impl Iterator<Item = FactionSpawns<'_>> {
        let unnamed_faction =
            (!self.foes.is_empty()).then_some(FactionSpawns { name: "", is_neutral: false, spawns: &self.foes });
        let named_factions = self.factions.iter().map(|faction| FactionSpawns {
            name: &faction.name,
            is_neutral: faction.neutral,
            spawns: &faction.members,
        });
        unnamed_faction.into_iter().chain(named_factions)
    }

    /// The spawns of every faction.
    pub fn iter_spawns(&self) -> impl Iterator<Item = &MonsterSpawn> {
        self.iter_factions().flat_map(|faction| faction.spawns)
    }
}
