//! A battler's stats, gear and skills.

use crate::battle::{Attribute, AttributeValue, Battler, BattlerId, Controller};
use crate::content::party::{
    BattlerProperties, Gear, GearSlot, Hero, HitProperties, Idol, Monster, MonsterSpawn, PartyData, Restriction, Skill,
    Stat, StatBonuses, State,
};
use crate::document::Id;

/// The maximum number of state rates that apply to one stat, so that their product fits in an `i128`.
const MAX_RATES_PER_STAT: usize = 12;
pub(super) const MAX_TP: i64 = 100;
/// A buff level is in `-MAX_BUFF_LEVEL..=MAX_BUFF_LEVEL`.
pub(super) const MAX_BUFF_LEVEL: i64 = 2;
pub(super) const PERCENT_PER_BUFF_LEVEL: i64 = 25;

/// Which entry of the pack a battler comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattlerRole {
    Hero(Id<Hero>),
    Monster(Id<Monster>),
    Idol(Id<Idol>),
    /// A battler that no pack defines.
    Other,
}

/// A battler's stats, gear and skills.
#[derive(Clone, Debug)]
pub struct BattlerStats<'c> {
    pub role: BattlerRole,
    pub level: i64,
    pub base_stats: [i64; 12],
    /// Permanent growth.
    pub stat_bonuses: [i64; 12],
    pub properties: &'c BattlerProperties,
    pub gear: Vec<&'c Gear>,
    pub skills: Vec<Id<Skill>>,
    pub is_guarding: bool,
    /// The target of its previous action, which the target cursor starts on.
    pub last_target: Option<BattlerId>,
    /// An idol's current direction: -1 toward lane 0, or 1.
    pub idol_direction: i64,
    /// The strongest restriction among its states.
    pub restriction: Restriction,
    pub(super) effective_stats: [i64; 12],
    pub(super) has_stepped: bool,
    /// The fight's entry for this monster. `None` for a later form, and for any other battler.
    pub(super) spawn: Option<&'c MonsterSpawn>,
    /// The hidden form that replaces it when it is knocked out.
    pub(super) next_form_id: Option<BattlerId>,
}

impl<'c> BattlerStats<'c> {
    /// `base_stats` is in the order of [`Stat::ALL`].
    pub fn new(role: BattlerRole, base_stats: [i64; 12], properties: &'c BattlerProperties) -> Self {
        Self {
            role,
            level: 0,
            base_stats,
            stat_bonuses: [0; 12],
            properties,
            gear: Vec::new(),
            skills: Vec::new(),
            is_guarding: false,
            last_target: None,
            idol_direction: 1,
            restriction: Restriction::None,
            effective_stats: base_stats,
            has_stepped: false,
            spawn: None,
            next_form_id: None,
        }
    }

    /// The effective value of `stat`, with states and buffs.
    pub fn get_stat(&self, stat: Stat) -> i64 {
        self.effective_stats[stat as usize]
    }

    /// Whether the encounter lists this monster itself, rather than an earlier form of it.
    pub fn is_first_form(&self) -> bool {
        self.spawn.is_some()
    }

    /// Raises stats permanently.
    pub fn add_stat_bonuses(&mut self, bonuses: &StatBonuses) {
        add_clamped_bonuses(&mut self.stat_bonuses, bonuses);
    }

    /// Sets `stat` for a script, by adding the difference between `value` and its effective value to its bonus.
    pub fn set_stat(&mut self, stat: Stat, value: i64) {
        let difference = value - self.get_stat(stat);
        add_clamped_bonus(&mut self.stat_bonuses, stat, difference);
    }

    /// Builds the engine's [`Battler`], with full HP and MP. It has no MP attribute if its maximum MP is 0.
    pub fn build_battler(&mut self, data: &PartyData, name: &str, controller: Controller) -> Battler {
        let mut battler = Battler::new(name, controller);
        self.recompute_stats(data, &battler);
        battler.is_immortal = self.properties.immortal;
        if !matches!(self.role, BattlerRole::Idol(_)) {
            battler.set_attribute(Attribute::Hp, AttributeValue::from_max(self.get_stat(Stat::MaxHp)));
            if self.get_stat(Stat::MaxMp) > 0 {
                battler.set_attribute(Attribute::Mp, AttributeValue::from_max(self.get_stat(Stat::MaxMp)));
            }
            battler.set_attribute(Attribute::Tp, AttributeValue { current: 0, max: MAX_TP });
        }
        battler.set_attribute(Attribute::Agi, AttributeValue::from_max(self.get_stat(Stat::Agi)));
        for (attribute_name, max) in &self.properties.attributes {
            battler.set_attribute(Attribute::from_name(attribute_name), AttributeValue::from_max(**max));
        }
        battler
    }

    /// Recomputes the effective stats: base plus bonus, then the states' rates, then the buff level.
    pub(super) fn recompute_stats(&mut self, data: &PartyData, battler: &Battler) {
        let states =
            battler.states.iter().filter_map(|active_state| data.states.get(active_state.state_id.as_party()?));
        self.restriction = states.clone().map(|state| state.restriction).max().unwrap_or_default();
        let states_with_rates = states.filter(|state| !state.rates.is_empty());
        let has_modifiers = !battler.buffs.is_empty() || states_with_rates.clone().next().is_some();
        for stat in Stat::ALL {
            let mut value = stat.clamp_value(self.base_stats[stat as usize] + self.stat_bonuses[stat as usize]);
            if has_modifiers && stat != Stat::Eva {
                value = apply_state_rates(value, stat, states_with_rates.clone());
                value = stat.clamp_value(apply_buff_level(value, stat, battler));
            }
            self.effective_stats[stat as usize] = value;
        }
    }

    fn get_weapon(&self) -> Option<&'c Gear> {
        self.gear.iter().copied().find(|gear| gear.slot == GearSlot::Weapon)
    }

    /// The elements and states of its normal attack.
    pub fn get_hit_properties(&self) -> &'c HitProperties {
        self.get_weapon().map_or(&self.properties.hit_properties, |weapon| &weapon.hit_properties)
    }

    /// Whether its normal attack can reach a target behind another.
    pub fn is_ranged(&self) -> bool {
        self.get_weapon().map_or(self.properties.ranged, |weapon| weapon.ranged)
    }
}

/// Multiplies `value` by the rates that `states` have for `stat`, as one exact product that is rounded once.
fn apply_state_rates<'s>(value: i64, stat: Stat, states: impl Iterator<Item = &'s State>) -> i64 {
    let rates = states.filter_map(|state| state.rates.get(&stat)).map(|rate| **rate);
    let mut numerator = i128::from(value);
    let mut denominator = 1;
    for rate in rates.filter(|&rate| rate != 100).take(MAX_RATES_PER_STAT) {
        numerator *= i128::from(rate);
        denominator *= 100;
    }
    // An `i128` division is slow, so skip it when no rate applies.
    if denominator == 1 { value } else { (numerator / denominator) as i64 }
}

/// Changes `value` by a quarter for each level of the battler's buff of `stat`, rounded to the nearest integer.
fn apply_buff_level(value: i64, stat: Stat, battler: &Battler) -> i64 {
    let level = match battler.find_buff(stat) {
        Some(buff) if stat.is_buffable() => buff.amount.clamp(-MAX_BUFF_LEVEL, MAX_BUFF_LEVEL),
        _ => 0,
    };
    (value * (100 + PERCENT_PER_BUFF_LEVEL * level) + 50) / 100
}

pub(super) fn add_clamped_bonuses(totals: &mut [i64; 12], bonuses: &StatBonuses) {
    for (&stat, bonus) in bonuses {
        add_clamped_bonus(totals, stat, **bonus);
    }
}

fn add_clamped_bonus(totals: &mut [i64; 12], stat: Stat, bonus: i64) {
    let max_bonus = stat.get_max_bonus();
    totals[stat as usize] = (totals[stat as usize] + bonus).clamp(-max_bonus, max_bonus);
}
