//! What techniques, elements, stances and gear do to the damage of the `dq1` formulas. None of it applies to an enemy
//! without a pattern.

use super::{ActionDelta, HeroStance, Matchup, StatusFlags, formulas};
use crate::battle::{Action, Notice};
use crate::content::dq1::{Element, Move, StrikeEffect};
use crate::dice::Dice;
use crate::document::Id;

const FOCUS_PERCENT: i64 = 300;
const WEAKNESS_PERCENT: i64 = 200;
const RESISTANCE_PERCENT: i64 = 50;
const SHIELDED_PERCENT: i64 = 25;
const DEFEND_PERCENT: i64 = 25;
const RECKLESS_PERCENT: i64 = 200;

/// The properties of a normal attack or a technique.
#[derive(Clone, Copy)]
pub struct Strike {
    pub power_percent: i64,
    pub effect: Option<StrikeEffect>,
    pub element_id: Option<Id<Element>>,
}

/// Applies each of `percents` to `damage`, and rounds down once. The result is at least 1 unless a factor is 0.
fn scale_damage(damage: i64, percents: &[i64]) -> i64 {
    let product = percents.iter().fold(i128::from(damage), |product, &percent| product * i128::from(percent));
    let scaled_damage = product / 100_i128.pow(percents.len() as u32);
    (scaled_damage as i64).max((product > 0).into())
}

impl Matchup<'_> {
    /// `None` unless `action` uses the weapon against an enemy with a pattern.
    pub fn get_strike(&self, action: Action) -> Option<Strike> {
        self.enemy.pattern?;
        let weapon = self.hero.weapon.map(|weapon_id| &self.data.weapons[weapon_id]);
        let weapon_element_id = weapon.and_then(|weapon| weapon.element);
        match action {
            Action::Attack => {
                let effect = weapon.and_then(|weapon| weapon.effect);
                Some(Strike { power_percent: 100, effect, element_id: weapon_element_id })
            }
            Action::Technique(technique_id) => {
                let technique = self.data.techniques.get(technique_id)?;
                let element_id = technique.element.or(weapon_element_id);
                Some(Strike { power_percent: *technique.power, effect: technique.effect, element_id })
            }
            _ => None,
        }
    }

    /// The element of an action of either side.
    pub fn get_element(&self, action: Action) -> Option<Id<Element>> {
        match action {
            Action::Move(move_id) => self.data.moves[move_id].element,
            Action::Attack | Action::Technique(_) => self.get_strike(action)?.element_id,
            _ => self.get_ability(action)?.element,
        }
    }

    pub(super) fn is_weakness(&self, flags: StatusFlags, element_id: Option<Id<Element>>) -> bool {
        let stance_weaknesses = self.get_active_stance(flags).map_or(&[][..], |stance| &stance.weak_to);
        element_id.is_some_and(|id| stance_weaknesses.contains(&id) || self.enemy.weak_to.contains(&id))
    }

    /// The effect of `strike`. A normal attack rolls the original formula, and a technique is never critical or dodged.
    pub(super) fn resolve_strike(
        &self,
        action: Action,
        strike: Strike,
        mut no_change: ActionDelta,
        dice: &mut Dice,
    ) -> ActionDelta {
        let flags = no_change.flags;
        no_change.flags.hero_stance = match strike.effect {
            Some(StrikeEffect::Focus) => HeroStance::Focused,
            Some(StrikeEffect::Reckless) => HeroStance::Reckless,
            _ => HeroStance::Neutral,
        };
        if strike.power_percent == 0 {
            return no_change;
        }
        let is_airborne = self.get_active_stance(flags).is_some_and(|stance| stance.airborne);
        if is_airborne && strike.effect != Some(StrikeEffect::Reach) {
            return no_change.with_notice(Notice::OutOfReach);
        }
        let delta = if action == Action::Attack {
            self.resolve_hero_attack(no_change, dice)
        } else {
            let damage = formulas::roll_hero_damage(self.hero.compute_attack(self.data), *self.enemy.agility, dice);
            ActionDelta { enemy_hp_delta: -damage.max(1), ..no_change }
        };
        let focus_percent = if flags.hero_stance == HeroStance::Focused { FOCUS_PERCENT } else { 100 };
        self.modify_hero_damage(action, strike.power_percent * focus_percent / 100, delta)
    }

    /// Scales the damage in `delta` by `power_percent`, by the element of `action` and by the enemy's stance.
    pub(super) fn modify_hero_damage(&self, action: Action, power_percent: i64, delta: ActionDelta) -> ActionDelta {
        if delta.enemy_hp_delta >= 0 {
            return delta;
        }
        let element_id = self.get_element(action);
        let (element_percent, element_notice) = if self.is_weakness(delta.flags, element_id) {
            (WEAKNESS_PERCENT, Some(Notice::ElementWeakness))
        } else if element_id.is_some_and(|id| self.enemy.resists.contains(&id)) {
            (RESISTANCE_PERCENT, Some(Notice::ElementResistance))
        } else {
            (100, None)
        };
        let stance = self.get_active_stance(delta.flags);
        let is_piercing = self.get_strike(action).is_some_and(|strike| strike.effect == Some(StrikeEffect::Pierce));
        let is_shielded = stance.is_some_and(|stance| stance.shielded) && !is_piercing;
        let percents = [
            power_percent,
            element_percent,
            stance.map_or(100, |stance| *stance.takes_percent),
            if is_shielded { SHIELDED_PERCENT } else { 100 },
        ];
        match scale_damage(-delta.enemy_hp_delta, &percents) {
            0 => ActionDelta { enemy_hp_delta: 0, is_critical: false, ..delta }.with_notice(Notice::NoEffect),
            damage => {
                let modifier = if is_shielded { Some(Notice::Shielded) } else { element_notice };
                ActionDelta { enemy_hp_delta: -damage, modifier, ..delta }
            }
        }
    }

    /// Whether Defend reduces the damage of `enemy_move`, or of a normal attack if that is `None`.
    pub fn can_block(&self, enemy_move: Option<&Move>) -> bool {
        let blocks_spells = self.hero.shield.is_some_and(|shield_id| self.data.shields[shield_id].blocks_spells);
        blocks_spells || !enemy_move.is_some_and(Move::is_spell)
    }

    /// Scales the damage in `delta`, which is the effect of `enemy_move`, by the hero's stance and gear.
    pub(super) fn modify_enemy_damage(&self, enemy_move: Option<&Move>, mut delta: ActionDelta) -> ActionDelta {
        let base_damage = -delta.hero_hp_delta;
        if base_damage <= 0 {
            return delta;
        }
        let is_resisted = enemy_move
            .and_then(|enemy_move| enemy_move.element)
            .is_some_and(|element_id| self.get_hero_armor().is_some_and(|armor| armor.resists.contains(&element_id)));
        let (stance_percent, modifier) = match delta.flags.hero_stance {
            HeroStance::Defending if self.can_block(enemy_move) => (DEFEND_PERCENT, Some(Notice::Guarded)),
            HeroStance::Defending => (100, Some(Notice::Unblockable)),
            HeroStance::Reckless => (RECKLESS_PERCENT, Some(Notice::CaughtOpen)),
            HeroStance::Focused => (100, Some(Notice::FocusLost)),
            HeroStance::Neutral => (100, None),
        };
        let damage = scale_damage(base_damage, &[stance_percent, if is_resisted { RESISTANCE_PERCENT } else { 100 }]);
        if modifier == Some(Notice::Guarded) {
            let reflect_percent = self.hero.shield.map_or(0, |shield_id| *self.data.shields[shield_id].reflects);
            delta.enemy_hp_delta = -scale_damage(base_damage, &[reflect_percent]);
        }
        delta.flags.hero_stance = HeroStance::Neutral;
        ActionDelta { hero_hp_delta: -damage, modifier, ..delta }
    }
}
