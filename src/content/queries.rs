//! Lookups that follow ids from one table to another.

use super::data::{Dq1Data, PartyData};
use super::model::dq1::{Enemy, EnemyActionRule, Kit, Move, MoveEffect, Spell, Stance};
use super::model::party;
use super::model::world::ShopItem;
use crate::document::{DisplayName, Id};

impl Dq1Data {
    /// The gear and items of a hero who is specified only by `level`.
    pub fn find_kit(&self, level: i64) -> Option<&Kit> {
        self.kits.iter().filter(|kit| *kit.level <= level).max_by_key(|kit| kit.level)
    }

    /// Whether a hero of the highest level knows `spell_id`.
    pub fn is_spell_taught(&self, spell_id: Id<Spell>) -> bool {
        self.spells[spell_id].level.is_some_and(|level| *level <= self.levels.len() as i64)
            || self.levels.iter().any(|level_row| level_row.spell == Some(spell_id))
    }

    /// A stance of `enemy`. Phase 0 is its own `pattern`.
    pub fn get_stance(&self, enemy: &Enemy, phase_index: u8, stance_index: u8) -> Option<&Stance> {
        self.patterns[enemy.iter_pattern_ids().nth(phase_index.into())?].stances.get(usize::from(stance_index))
    }

    /// The stances of every phase of `enemy`.
    pub fn iter_stances<'c>(&'c self, enemy: &'c Enemy) -> impl Iterator<Item = &'c Stance> {
        enemy.iter_pattern_ids().flat_map(|pattern_id| &self.patterns[pattern_id].stances)
    }

    /// The moves in the slots and the stances of `enemy`, with any duplicates.
    pub fn iter_move_ids<'c>(&'c self, enemy: &'c Enemy) -> impl Iterator<Item = Id<Move>> {
        let slot_move_ids = [enemy.support_move, enemy.attack_move].into_iter().flatten().map(|rule| rule.move_id);
        slot_move_ids.chain(self.iter_stances(enemy).flat_map(|stance| stance.moves.iter().flatten().copied()))
    }

    /// `first_form`, followed by each `next_form`.
    pub fn iter_forms<'c>(&'c self, first_form: &'c Enemy) -> impl Iterator<Item = &'c Enemy> {
        std::iter::successors(Some(first_form), |form| Some(&self.enemies[form.next_form?]))
    }

    /// `first_form_id`, followed by the id of each `next_form`.
    pub fn iter_form_ids(&self, first_form_id: Id<Enemy>) -> impl Iterator<Item = Id<Enemy>> {
        std::iter::successors(Some(first_form_id), |&form_id| self.enemies[form_id].next_form)
    }
}

impl Enemy {
    /// The key and the error message of a move that is in the wrong slot, or of invalid phases or forms.
    pub fn find_key_conflict(&self, data: &Dq1Data) -> Option<(&'static str, &'static str)> {
        let get_effect = |rule: Option<EnemyActionRule>| Some(data.moves.get(rule?.move_id)?.effect);
        let next_form = self.next_form.and_then(|form_id| data.enemies.get(form_id));
        if self.pattern.is_none() && !self.phases.is_empty() {
            Some(("phases", "an enemy with `phases` needs a `pattern` to start with"))
        } else if !self.phases.is_sorted_by(|earlier, later| earlier.hp_percent_at_most > later.hp_percent_at_most) {
            Some(("phases", "`hp_percent_at_most` must fall with each phase"))
        } else if self.phases.len() > 4 {
            Some(("phases", "an enemy has at most 4 phases"))
        } else if next_form.is_some_and(|form| form.pattern.is_some() != self.pattern.is_some()) {
            Some(("next_form", "either every form of an enemy has a `pattern`, or none has"))
        } else if get_effect(self.support_move) == Some(MoveEffect::Damage) {
            Some(("support_move", "a move that does damage goes in `attack_move`"))
        } else if get_effect(self.attack_move).is_some_and(|effect| effect != MoveEffect::Damage) {
            Some(("attack_move", "a move that does no damage goes in `support_move`"))
        } else {
            None
        }
    }
}

/// What a shop shows of a piece of gear or an item.
#[derive(Clone, Copy, Debug)]
pub struct ShopListing<'c> {
    pub name: &'c DisplayName,
    pub price: Option<i64>,
    pub stat_bonus: i64,
}

impl ShopItem {
    /// Returns `None` if `data` lacks the item's entry.
    pub fn get_listing(self, data: &Dq1Data) -> Option<ShopListing<'_>> {
        let gear = match self {
            Self::Weapon(id) => &data.weapons.get(id)?.gear,
            Self::Armor(id) => &data.armor.get(id)?.gear,
            Self::Shield(id) => &data.shields.get(id)?.gear,
            Self::Item(id) => {
                let item = data.items.get(id)?;
                let price = item.price.map(|price| *price);
                return Some(ShopListing { name: &item.ability.name, price, stat_bonus: *item.bonus });
            }
        };
        Some(ShopListing { name: &gear.name, price: gear.price.map(|price| *price), stat_bonus: *gear.bonus })
    }
}

impl party::Fight {
    /// The fight's name, or else the name of its first monster.
    pub fn get_label<'c>(&'c self, data: &'c PartyData) -> &'c str {
        match &self.name {
            Some(name) => name,
            None => self.iter_spawns().next().map_or("", |spawn| &data.monsters[spawn.monster].name),
        }
    }
}
