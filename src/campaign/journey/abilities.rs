//! Using spells and items outside battle.

use super::state::Journey;
use crate::content::dq1::{AbilityProperties, Command, Effect};
use crate::rules::dq1::formulas;

/// Why a spell or an item cannot be used on the map. A rejected use costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldUseError {
    NotAvailable,
    InsufficientMp,
    OnlyInBattle,
    HpAlreadyFull,
    OnlyInCaves,
    NotInCaves,
    AlreadyLit,
    /// The hero already wears the item, is at the destination, or is under the effect.
    NoEffect,
}

/// The effect that a spell or an item had, and the HP that it restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AbilityUseResult {
    pub effect: Effect,
    pub healed_hp: i64,
}

/// A spell that the hero knows, or an item that it holds.
#[derive(Clone, Copy, Debug)]
pub struct HeroAbility<'c> {
    pub command: Command,
    pub properties: &'c AbilityProperties,
    pub mp_cost: i64,
}

impl<'c> Journey<'c> {
    /// The hero's spells, followed by its items.
    pub fn list_abilities(&self) -> Vec<HeroAbility<'c>> {
        let data = &self.content.dq1;
        let mut abilities = Vec::new();
        for spell_id in self.hero.iter_spells(data) {
            let spell = &data.spells[spell_id];
            abilities.push(HeroAbility {
                command: Command::Spell(spell_id),
                properties: &spell.ability,
                mp_cost: *spell.mp,
            });
        }
        for (&item_id, &item_count) in &self.hero.items {
            if item_count > 0 {
                let properties = &data.items[item_id].ability;
                abilities.push(HeroAbility { command: Command::Item(item_id), properties, mp_cost: 0 });
            }
        }
        abilities
    }

    /// Returns the ability of `command` if the hero can use it now.
    pub fn check_ability(&self, command: Command) -> Result<HeroAbility<'c>, FieldUseError> {
        if self.pending_encounter.is_some() {
            return Err(FieldUseError::NotAvailable);
        }
        let ability = self
            .list_abilities()
            .into_iter()
            .find(|ability| ability.command == command)
            .ok_or(FieldUseError::NotAvailable)?;
        self.check_effect(command, ability.properties)?;
        if self.hero.mp < ability.mp_cost {
            return Err(FieldUseError::InsufficientMp);
        }
        Ok(ability)
    }

    /// Checks that `ability`, which belongs to `command`, would change something at the hero's position.
    fn check_effect(&self, command: Command, ability: &AbilityProperties) -> Result<(), FieldUseError> {
        let is_in_cave = self.get_current_map().dark;
        let is_worn = matches!(command, Command::Item(item_id) if self.hero.worn_items.contains(&item_id));
        let is_in_last_town = self.position == self.location_index.get_square(self.last_town_id);
        let max_amount = ability.amount.unwrap_or_default().max;
        match ability.effect {
            effect if !effect.is_usable_on_map() => Err(FieldUseError::OnlyInBattle),
            Effect::Heal if self.hero.hp == self.hero.max_hp => Err(FieldUseError::HpAlreadyFull),
            Effect::Light | Effect::Outside if !is_in_cave => Err(FieldUseError::OnlyInCaves),
            Effect::Return | Effect::Repel if is_in_cave => Err(FieldUseError::NotInCaves),
            Effect::Light if max_amount <= self.light_radius.into() => Err(FieldUseError::AlreadyLit),
            Effect::Wear if is_worn => Err(FieldUseError::NoEffect),
            Effect::Outside if self.position == self.last_outdoor_position => Err(FieldUseError::NoEffect),
            Effect::Return if is_in_last_town => Err(FieldUseError::NoEffect),
            Effect::Repel if max_amount <= self.remaining_repel_steps.into() => Err(FieldUseError::NoEffect),
            _ => Ok(()),
        }
    }

    /// Casts a spell or uses an item outside battle.
    pub fn use_ability(&mut self, command: Command) -> Result<AbilityUseResult, FieldUseError> {
        let HeroAbility { properties: ability, mp_cost, .. } = self.check_ability(command)?;
        let mut dice = self.create_next_dice();
        let initial_hp = self.hero.hp;
        self.hero.mp -= mp_cost;
        let amount = formulas::roll_amount(ability.amount, &mut dice);
        match (ability.effect, command) {
            (Effect::Heal, _) => self.hero.hp = (initial_hp + amount).min(self.hero.max_hp),
            (Effect::Light, _) => self.light_radius = amount as u32,
            (Effect::Repel, _) => self.remaining_repel_steps = amount as u32,
            (Effect::Outside, _) => self.position = self.last_outdoor_position,
            (Effect::Return, _) => self.teleport_to_town(self.last_town_id),
            (Effect::Lure, _) => {
                let enemy_ids = &self.get_current_region().enemies;
                let enemy_index = dice.roll_below("enemy", enemy_ids.len() as i64) as usize;
                self.start_encounter(enemy_ids[enemy_index], None);
            }
            (Effect::Wear, Command::Item(item_id)) => self.hero.worn_items.push(item_id),
            _ => {}
        }
        let is_reusable = matches!(ability.effect, Effect::Lure | Effect::Lull);
        if !is_reusable && let Command::Item(item_id) = command {
            self.hero.consume_item(item_id);
        }
        self.update_visibility();
        Ok(AbilityUseResult { effect: ability.effect, healed_hp: self.hero.hp - initial_hp })
    }
}
