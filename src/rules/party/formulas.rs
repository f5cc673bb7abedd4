//! The formulas of damage and accuracy. None of them makes a random draw.

use super::arithmetic::divide_floor;
use super::{ActionDefinition, BattlerStats, PartyRules};
use crate::battle::{BattleState, BattlerId, Hit, Roster};
use crate::content::party::{HitProperties, Skill, Stat};

impl<'c> PartyRules<'c> {
    /// The elements and states of `definition`. For a normal attack, those of `user`.
    pub fn get_hit_properties(&self, user: BattlerId, definition: ActionDefinition<'c>) -> &'c HitProperties {
        match definition {
            ActionDefinition::Attack => self.get_stats(user).get_hit_properties(),
            ActionDefinition::Skill(skill) => &skill.properties.hit_properties,
            ActionDefinition::Item(item) => &item.properties.hit_properties,
        }
    }

    /// The value of [`Hit::kind`]. Only `melee` can be blocked by position and is reduced by distance.
    #[inline]
    pub fn get_damage_kind(&self, user: BattlerId, definition: ActionDefinition) -> &'static str {
        match definition {
            ActionDefinition::Item(_) => "item",
            ActionDefinition::Skill(skill) if !skill.is_physical() => "magic",
            ActionDefinition::Skill(skill) if skill.ranged => "ranged",
            _ if self.get_stats(user).is_ranged() => "ranged",
            _ => "melee",
        }
    }

    /// The damage before critical hits, guarding and variance. A negative value heals.
    pub fn compute_base_damage(
        &self,
        battle: &BattleState,
        user: BattlerId,
        target: BattlerId,
        definition: ActionDefinition<'c>,
    ) -> i64 {
        let user_stats = self.get_stats(user);
        let target_stats = self.get_stats(target);
        let elements = &self.get_hit_properties(user, definition).elements;
        let (_, element_rate) = self.find_best_element_rate(battle, target, elements);
        let apply_element_rate = |amount: i64| divide_floor(amount * element_rate, 100);
        match definition {
            ActionDefinition::Attack => apply_element_rate(compute_attack_damage(user_stats, target_stats)),
            ActionDefinition::Skill(skill) => apply_element_rate(compute_skill_damage(skill, user_stats, target_stats)),
            ActionDefinition::Item(item) => {
                let base_hp_gain = divide_floor(target_stats.get_stat(Stat::MaxHp) * *item.hp_percent, 100) + *item.hp;
                let hp_gain = apply_element_rate(base_hp_gain);
                // The damage of a harmful item is halved.
                if hp_gain < 0 { -divide_floor(hp_gain, 2) } else { -hp_gain }
            }
        }
    }

    /// The probability, in percent, that an attack or a skill does not miss.
    pub fn compute_hit_percent(&self, user: BattlerId, definition: ActionDefinition) -> i64 {
        match definition {
            ActionDefinition::Skill(skill) if skill.is_physical() => {
                *skill.hit * self.get_stats(user).get_stat(Stat::Hit) / 100
            }
            ActionDefinition::Skill(skill) => *skill.hit,
            _ => self.get_stats(user).get_stat(Stat::Hit),
        }
    }

    /// The probability, in percent, that `target` does not evade a harmful action.
    pub fn compute_no_evade_percent(
        &self,
        battle: &BattleState,
        user: BattlerId,
        target: BattlerId,
        definition: ActionDefinition,
    ) -> i64 {
        if self.iter_states(battle, target).any(|state| state.cant_evade) {
            return 100;
        }
        let target_stats = self.get_stats(target);
        let user_dexterity = self.get_stats(user).get_stat(Stat::Dex);
        let evade_percent = 8 * target_stats.get_stat(Stat::Agi) / user_dexterity + target_stats.get_stat(Stat::Eva);
        match definition {
            ActionDefinition::Skill(skill) => 100 - evade_percent * *skill.eva_f / 100,
            _ => 100 - evade_percent,
        }
    }

    /// The MP that an item restores to `target`. 0 for any other action.
    pub(super) fn compute_mp_gain(&self, target: BattlerId, definition: ActionDefinition) -> i64 {
        let ActionDefinition::Item(item) = definition else { return 0 };
        divide_floor(self.get_stats(target).get_stat(Stat::MaxMp) * *item.mp_percent, 100) + *item.mp
    }

    /// The amount of `hit` after distance. A melee hit loses a quarter if its source is in the back column,
    /// and a quarter again if its target is.
    pub fn apply_distance_penalty(roster: &Roster, hit: &Hit) -> i64 {
        let mut amount = hit.amount;
        if hit.kind == "melee" {
            if hit.source.is_some_and(|source| roster.is_in_back_column(source)) {
                amount = amount * 3 / 4;
            }
            if roster.is_in_back_column(hit.target) {
                amount = amount * 3 / 4;
            }
        }
        amount
    }
}

fn compute_attack_damage(user_stats: &BattlerStats, target_stats: &BattlerStats) -> i64 {
    let power = (user_stats.get_stat(Stat::Atk) - target_stats.get_stat(Stat::Pdef) / 2).max(0);
    power * (20 + user_stats.get_stat(Stat::Str)) / 20
}

fn compute_skill_damage(skill: &Skill, user_stats: &BattlerStats, target_stats: &BattlerStats) -> i64 {
    let mut power = *skill.power + user_stats.get_stat(Stat::Atk) * *skill.atk_f / 100;
    if power > 0 {
        let physical_defense = target_stats.get_stat(Stat::Pdef) * *skill.pdef_f / 200;
        let magic_defense = target_stats.get_stat(Stat::Mdef) * *skill.mdef_f / 200;
        power = (power - physical_defense - magic_defense).max(0);
    }
    let stat_factors =
        [(Stat::Str, skill.str_f), (Stat::Dex, skill.dex_f), (Stat::Agi, skill.agi_f), (Stat::Int, skill.int_f)];
    let stat_bonus: i64 =
        stat_factors.into_iter().map(|(stat, factor)| user_stats.get_stat(stat) * *factor / 100).sum();
    divide_floor(power * (20 + stat_bonus), 20)
}
