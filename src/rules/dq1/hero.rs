//! The hero: stat growth, gear and inventory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::content::dq1::{Armor, Dq1Data, Item, Shield, Spell, Technique, Weapon};
use crate::document::{BoundedString, Id};
use crate::rules::ExpAndGold;

/// The cap on a hero's experience, and on its gold.
const MAX_EXP_OR_GOLD: i64 = 65535;

/// 1 to 8 characters, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct HeroName(String);

impl TryFrom<String> for HeroName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        // The original game allows a name of only spaces, so a prefix bypasses that one check of `BoundedString`.
        BoundedString::<64>::try_from(format!("-{name}"))?;
        let character_count = name.graphemes(true).count();
        if (1..=8).contains(&character_count) {
            Ok(Self(name))
        } else {
            Err(format!("a name has 1 to 8 characters, and this has {character_count}"))
        }
    }
}

impl HeroName {
    /// The name as it is displayed.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The number from 0 to 15 that determines stat growth.
    /// The value of a character that the original game lacks is its code point.
    fn compute_growth_code(&self) -> i64 {
        let get_character_value = |character: char| match character {
            'A'..='Z' => character as i64 - 'A' as i64 + 4,
            'a'..='z' => character as i64 - 'a' as i64 + 10,
            ' ' | '\'' => 0,
            '.' => 7,
            ',' => 8,
            '-' => 9,
            '?' => 11,
            '!' => 12,
            ')' => 14,
            '(' => 15,
            _ => character as i64,
        };
        self.0.graphemes(true).take(4).flat_map(str::chars).map(get_character_value).sum::<i64>() % 16
    }
}

/// The highest level that `exp` reaches.
pub fn get_level_for_exp(data: &Dq1Data, exp: i64) -> i64 {
    data.levels.partition_point(|level_row| *level_row.exp <= exp) as i64
}

/// A `dq1` hero, with gear and items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hero {
    /// If `None`, no stat is stunted.
    pub name: Option<HeroName>,
    pub level: i64,
    pub exp: i64,
    pub gold: i64,
    pub strength: i64,
    pub agility: i64,
    pub max_hp: i64,
    pub max_mp: i64,
    pub hp: i64,
    pub mp: i64,
    pub weapon: Option<Id<Weapon>>,
    pub armor: Option<Id<Armor>>,
    pub shield: Option<Id<Shield>>,
    pub worn_items: Vec<Id<Item>>,
    pub items: BTreeMap<Id<Item>, i64>,
}

impl Hero {
    /// A hero with full HP and MP, and no gear or items. `level` is clamped to the level table.
    pub fn without_gear(data: &Dq1Data, level: i64, name: Option<HeroName>) -> Self {
        let level = level.clamp(1, data.levels.len() as i64);
        let mut hero = Self { name, ..Self::default() };
        hero.add_reward(data, *data.levels[level as usize - 1].exp, 0);
        hero.restore_hp_and_mp();
        hero
    }

    /// A hero with full HP and MP, and the kit of `level`.
    pub fn at_level(data: &Dq1Data, level: i64, name: Option<HeroName>) -> Self {
        let hero = Self::without_gear(data, level, name);
        let Some(kit) = data.find_kit(hero.level) else { return hero };
        let items = kit.items.iter().map(|(&item_id, count)| (item_id, **count)).collect();
        Self { weapon: kit.weapon, armor: kit.armor, shield: kit.shield, worn_items: kit.worn.clone(), items, ..hero }
    }

    /// Refills HP and MP.
    pub fn restore_hp_and_mp(&mut self) {
        self.hp = self.max_hp;
        self.mp = self.max_mp;
    }

    /// The hero's experience and gold after adding `exp` and `gold`, capped.
    pub fn compute_reward_totals(&self, exp: i64, gold: i64) -> ExpAndGold {
        ExpAndGold { exp: (self.exp + exp).min(MAX_EXP_OR_GOLD), gold: (self.gold + gold).min(MAX_EXP_OR_GOLD) }
    }

    /// Adds `exp` and `gold`. A level-up changes the stats, and restores no HP or MP.
    pub fn add_reward(&mut self, data: &Dq1Data, exp: i64, gold: i64) {
        self.add_exp_and_gold(exp, gold);
        let level = get_level_for_exp(data, self.exp);
        if level > self.level {
            self.set_level(data, level);
        }
    }

    /// Like [`Hero::add_reward`], without the level-up.
    pub(super) fn add_exp_and_gold(&mut self, exp: i64, gold: i64) {
        let totals = self.compute_reward_totals(exp, gold);
        self.exp = totals.exp;
        self.gold = totals.gold;
    }

    fn set_level(&mut self, data: &Dq1Data, level: i64) {
        let level_row = &data.levels[level as usize - 1];
        let growth_code = self.name.as_ref().map(HeroName::compute_growth_code);
        // Quirk: at low levels the bonus `code / 4` exceeds the tenth that a stunted stat loses.
        let compute_stat = |table_value: i64, stunting_remainders: [i64; 2]| match growth_code {
            Some(code) if stunting_remainders.contains(&(code % 4)) => table_value * 9 / 10 + code / 4,
            _ => table_value,
        };
        self.level = level;
        self.strength = compute_stat(*level_row.strength, [0, 2]);
        self.agility = compute_stat(*level_row.agility, [0, 1]);
        self.max_hp = compute_stat(*level_row.max_hp, [2, 3]).max(1);
        self.max_mp = if *level_row.max_mp == 0 { 0 } else { compute_stat(*level_row.max_mp, [1, 3]) };
        self.hp = self.hp.min(self.max_hp);
        self.mp = self.mp.min(self.max_mp);
    }

    /// Strength and the weapon's bonus.
    pub fn compute_attack(&self, data: &Dq1Data) -> i64 {
        self.strength + self.weapon.map_or(0, |weapon_id| *data.weapons[weapon_id].gear.bonus)
    }

    /// Half of agility, plus the bonuses of armor, shield and worn items.
    pub fn compute_defense(&self, data: &Dq1Data) -> i64 {
        let armor_bonus = self.armor.map_or(0, |armor_id| *data.armor[armor_id].gear.bonus);
        let shield_bonus = self.shield.map_or(0, |shield_id| *data.shields[shield_id].gear.bonus);
        let item_bonus: i64 = self.worn_items.iter().map(|&item_id| *data.items[item_id].bonus).sum();
        self.agility / 2 + armor_bonus + shield_bonus + item_bonus
    }

    /// The hero's spells: those of the level table in its order, then those that name their own level.
    pub fn iter_spells<'c>(&self, data: &'c Dq1Data) -> impl Iterator<Item = Id<Spell>> + use<'c> {
        let level = self.level;
        let table_spell_ids = data.levels.iter().take(level as usize).filter_map(|level_row| level_row.spell);
        let is_in_table = {
            let table_spell_ids = table_spell_ids.clone();
            move |spell_id| table_spell_ids.clone().any(|table_spell_id| table_spell_id == spell_id)
        };
        let other_spell_ids = data.spells.iter().filter_map(move |(spell_id, spell)| {
            (*spell.level? <= level && !is_in_table(spell_id)).then_some(spell_id)
        });
        table_spell_ids.chain(other_spell_ids)
    }

    /// The techniques that the hero has against an enemy with a pattern.
    pub fn iter_techniques<'c>(&self, data: &'c Dq1Data) -> impl Iterator<Item = Id<Technique>> + use<'c> {
        let level = self.level;
        data.techniques.iter().filter(move |(_, technique)| *technique.level <= level).map(|(id, _)| id)
    }

    /// The count of `item_id` in the hero's inventory.
    pub fn get_item_count(&self, item_id: Id<Item>) -> i64 {
        self.items.get(&item_id).copied().unwrap_or(0)
    }

    /// Removes one `item_id` from the inventory.
    pub fn consume_item(&mut self, item_id: Id<Item>) {
        self.items.entry(item_id).and_modify(|count| *count -= 1);
        self.items.retain(|_, count| *count > 0);
    }

    /// The experience still needed for the next level, if there is one.
    pub fn get_exp_to_next_level(&self, data: &Dq1Data) -> Option<i64> {
        Some((*data.levels.get(self.level as usize)?.exp - self.exp).max(0))
    }
}
