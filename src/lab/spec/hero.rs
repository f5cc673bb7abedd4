//! Reads a duel's hero.

use serde::Deserialize;

use super::diagnostics::{Diagnostics, create_diagnostics};
use super::nullable::deserialize_some;
use crate::content::Content;
use crate::content::dq1::{Armor, Item, LevelNumber, Shield, StatValue, Weapon};
use crate::document::{BoundedInt, Id, Node, deserialize_node, deserialize_optional_text};
use crate::rules::dq1::{Hero, HeroName};

#[derive(Deserialize)]
struct HeroSpec {
    level: Option<LevelNumber>,
    #[serde(default, deserialize_with = "deserialize_optional_text")]
    name: Option<HeroName>,
    strength: Option<StatValue>,
    agility: Option<StatValue>,
    max_hp: Option<BoundedInt<1, 9999>>,
    max_mp: Option<StatValue>,
    hp: Option<BoundedInt<1, 9999>>,
    mp: Option<StatValue>,
    #[serde(default, deserialize_with = "deserialize_some")]
    weapon: Option<Option<Id<Weapon>>>,
    #[serde(default, deserialize_with = "deserialize_some")]
    armor: Option<Option<Id<Armor>>>,
    #[serde(default, deserialize_with = "deserialize_some")]
    shield: Option<Option<Id<Shield>>>,
    #[serde(rename = "dragon_scale")]
    has_dragon_scale: Option<bool>,
    #[serde(rename = "herbs")]
    herb_count: Option<BoundedInt<0, 99>>,
    #[serde(rename = "flute")]
    has_flute: Option<bool>,
}

impl HeroSpec {
    fn apply_stats(&self, hero: &mut Hero) {
        hero.strength = self.strength.map_or(hero.strength, |strength| *strength);
        hero.agility = self.agility.map_or(hero.agility, |agility| *agility);
        hero.max_hp = self.max_hp.map_or(hero.max_hp, |max_hp| *max_hp);
        hero.hp = self.hp.map_or(hero.max_hp, |hp| *hp);
        let default_max_mp = hero.max_mp.max(*self.mp.unwrap_or_default());
        hero.max_mp = self.max_mp.map_or(default_max_mp, |max_mp| *max_mp);
        hero.mp = self.mp.map_or(hero.max_mp, |mp| *mp);
    }

    fn apply_gear_and_items(&self, content: &Content, hero: &mut Hero) -> Result<(), Diagnostics> {
        hero.weapon = self.weapon.unwrap_or(hero.weapon);
        hero.armor = self.armor.unwrap_or(hero.armor);
        hero.shield = self.shield.unwrap_or(hero.shield);
        if let Some(has_dragon_scale) = self.has_dragon_scale {
            let item_id = find_item(content, "dragons-scale")?;
            hero.worn_items = if has_dragon_scale { vec![item_id] } else { Vec::new() };
        }
        if let Some(herb_count) = self.herb_count {
            hero.items.insert(find_item(content, "herb")?, *herb_count);
        }
        if let Some(has_flute) = self.has_flute {
            hero.items.insert(find_item(content, "fairy-flute")?, has_flute.into());
        }
        hero.items.retain(|_, count| *count > 0);
        Ok(())
    }
}

/// Resolves the id of an item that has a dedicated request key, such as `herbs`.
pub fn find_item(content: &Content, item_id: &str) -> Result<Id<Item>, Diagnostics> {
    content.names.find(item_id).map_err(|diagnostic| vec![diagnostic])
}

/// Reads a hero. Missing stats default to the level's, and so does missing gear if `has_default_gear`.
pub fn read_hero(content: &Content, node: &Node, has_default_gear: bool) -> Result<Hero, Diagnostics> {
    let data = &content.dq1;
    let mut spec: HeroSpec = deserialize_node(node, &content.names)?;
    let level = *spec.level.unwrap_or_default();
    if level > data.levels.len() as i64 {
        return Err(create_diagnostics(node, "level", format!("the highest level is {}", data.levels.len())));
    }
    let name = spec.name.take();
    let mut hero =
        if has_default_gear { Hero::at_level(data, level, name) } else { Hero::without_gear(data, level, name) };
    spec.apply_stats(&mut hero);
    for (key, current_value, max_value) in [("hp", hero.hp, hero.max_hp), ("mp", hero.mp, hero.max_mp)] {
        if current_value > max_value {
            return Err(create_diagnostics(
                node,
                key,
                format!("{current_value} is more than the maximum, {max_value}"),
            ));
        }
    }
    spec.apply_gear_and_items(content, &mut hero)?;
    Ok(hero)
}
