//! The world of the journey: maps, spots, and the story's goals.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::art::{Place, Symbol, SymbolGrid, Tile};
use super::dq1::{Armor, Enemy, ExpOrGold, Item, LevelNumber, Shield, Terrain, Weapon};
use crate::document::{BoundedInt, BoundedString, DisplayName, DisplayText, EntryKind, Id};
use crate::pack::{UnionKind, UnionMember};

pub(crate) const JOURNEY_TAG: &str = "dq1.journey";

/// Anything that can be bought or found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShopItem {
    Weapon(Id<Weapon>),
    Armor(Id<Armor>),
    Shield(Id<Shield>),
    Item(Id<Item>),
}

impl UnionKind for ShopItem {
    const KEYWORDS: &[(&str, Self)] = &[];
    const MEMBERS: &[UnionMember<Self>] = &[
        UnionMember { tag: Weapon::TAG, convert_index: |index| Self::Weapon(Id::new(index)) },
        UnionMember { tag: Armor::TAG, convert_index: |index| Self::Armor(Id::new(index)) },
        UnionMember { tag: Shield::TAG, convert_index: |index| Self::Shield(Id::new(index)) },
        UnionMember { tag: Item::TAG, convert_index: |index| Self::Item(Id::new(index)) },
    ];
    const ALIAS_KEY: Option<&str> = None;
}

/// The long game: where it starts, and what it asks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct JourneyDefinition {
    /// What the title screen calls it.
    pub name: DisplayName,
    /// The title screen's description.
    pub about: DisplayText,
    /// The town where the hero starts, and wakes after a defeat.
    pub home: Id<Spot>,
    /// What the hero starts with.
    pub gold: ExpOrGold,
    /// The pages that are read first.
    pub opening: Vec<DisplayText>,
    /// The pages that are read last.
    pub ending: Vec<DisplayText>,
    /// In order. The journey ends when the last is reached.
    pub goals: Vec<Goal>,
    /// The enemies that replace others at the brisk pace.
    #[serde(default)]
    pub brisk_enemies: Vec<Substitution>,
}

/// One enemy in place of another.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Substitution {
    /// The enemy that a region or a spot names.
    pub enemy: Id<Enemy>,
    /// The enemy that is met instead.
    pub with: Id<Enemy>,
    /// Only as the guard of this spot. It takes precedence over an entry without one.
    pub spot: Option<Id<Spot>>,
}

/// One step of the story.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Goal {
    /// Where to go.
    pub spot: Id<Spot>,
    /// What the strip at the bottom says.
    pub text: BoundedString<60>,
    /// The level at which it is sensible to try.
    pub level: LevelNumber,
}

/// One kind of square.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Ground {
    /// Its picture.
    pub tile: Id<Tile>,
    /// What it is like to walk on. Without one it cannot be walked on.
    pub terrain: Option<Id<Terrain>>,
    /// Where fights on it happen, if not where its region's do.
    pub place: Option<Id<Place>>,
}

/// A part of a map, with its own monsters.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Region {
    /// What it is called.
    pub name: DisplayName,
    /// The scenery of its fights.
    pub place: Id<Place>,
    /// Exactly five, each as likely as the others.
    pub enemies: [Id<Enemy>; 5],
    /// The level at which it is safe enough to train in.
    pub level: LevelNumber,
    /// Scales experience, at the brisk pace only.
    #[serde(default = "BoundedInt::<0, 100_000>::from_const::<100>")]
    pub exp_percent: BoundedInt<0, 100_000>,
    /// Scales gold, at the brisk pace only.
    #[serde(default = "BoundedInt::<0, 100_000>::from_const::<100>")]
    pub gold_percent: BoundedInt<0, 100_000>,
    /// Scales the odds of an encounter, at the brisk pace only.
    #[serde(default = "BoundedInt::<0, 100>::from_const::<100>")]
    pub encounter_percent: BoundedInt<0, 100>,
}

/// A land, a cave or a floor.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Map {
    /// What it is called.
    pub name: DisplayName,
    /// A cave: it needs a light, repel does not work in it, and the outside spell leads out of it.
    #[serde(default)]
    pub dark: bool,
    /// The ground of each symbol of `squares`.
    pub legend: BTreeMap<Symbol, Id<Ground>>,
    /// One symbol a square.
    pub squares: SymbolGrid,
    /// The region of each symbol of `region_map`.
    pub regions: BTreeMap<Symbol, Id<Region>>,
    /// Which region is where. It is stretched over the squares, so it may be much smaller.
    pub region_map: SymbolGrid,
}

impl Map {
    /// The ground at (`x`, `y`). `None` if that is out of bounds.
    pub fn get_ground(&self, x: i32, y: i32) -> Option<Id<Ground>> {
        let is_inside = (0..self.squares.width as i32).contains(&x) && (0..self.squares.height as i32).contains(&y);
        is_inside.then(|| self.legend[&self.squares.get_symbol(x, y)])
    }

    /// The region at (`x`, `y`), which must be in bounds.
    pub fn get_region(&self, x: i32, y: i32) -> Id<Region> {
        let region_x = x * self.region_map.width as i32 / self.squares.width as i32;
        let region_y = y * self.region_map.height as i32 / self.squares.height as i32;
        self.regions[&self.region_map.get_symbol(region_x, region_y)]
    }
}

/// A square where something happens. It is *done* once the hero has stood on it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Spot {
    /// The map that it is on.
    pub map: Id<Map>,
    /// Its symbol, which stands exactly once in that map.
    pub mark: Symbol,
    /// Drawn over the ground until it is done.
    pub tile: Option<Id<Tile>>,
    /// It cannot be entered until this spot is done.
    pub needs: Option<Id<Spot>>,
    /// What is said until then.
    pub locked: Option<DisplayText>,
    /// The enemy that must be beaten first.
    pub guard: Option<Id<Enemy>>,
    /// What is said before that fight.
    pub challenge: Option<DisplayText>,
    /// Said when it is done.
    pub says: Option<DisplayText>,
    /// The gold that is found, the first time.
    #[serde(default)]
    pub gold: ExpOrGold,
    /// The gear and items that are found, the first time.
    #[serde(default)]
    pub gives: Vec<Id<ShopItem>>,
    /// Whether it refills HP and MP, each time.
    #[serde(default)]
    pub spring: bool,
    /// The spot at the other end of a passage.
    pub leads_to: Option<Id<Spot>>,
    /// The town that stands here.
    pub town: Option<Town>,
}

/// A place to rest, trade and talk.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Town {
    /// What it is called.
    pub name: DisplayName,
    /// What is said on entering.
    pub about: DisplayText,
    /// The price of a night.
    pub inn: ExpOrGold,
    /// The gear and items of its shop.
    #[serde(default)]
    pub sells: Vec<Id<ShopItem>>,
    /// Who can be talked to.
    #[serde(default)]
    pub people: Vec<Npc>,
}

/// Somebody to talk to.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Npc {
    /// What they are called.
    pub name: DisplayName,
    /// What they say.
    pub says: DisplayText,
    /// The spot that changes what they say.
    pub after: Option<Id<Spot>>,
    /// What they say once `after` is done.
    pub then: Option<DisplayText>,
}
