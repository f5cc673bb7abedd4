//! The data of a hero that persists between battles.

use super::stats::add_clamped_bonuses;
use super::{BattlerRole, BattlerStats, PartyRules};
use crate::battle::{ActiveState, Attribute, AttributeValue, BattleState, Battler, BattlerId, Controller};
use crate::content::party::{Gear, Hero, KO_STATE_ID, PartyData, Skill, Stat, StatBonuses};
use crate::document::Id;

/// A hero as it is stored between battles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartyMember {
    pub hero_id: Id<Hero>,
    pub exp: i64,
    pub hp: i64,
    pub mp: i64,
    pub tp: i64,
    pub gear: Vec<Id<Gear>>,
    /// Skills beyond those of its levels.
    pub extra_skills: Vec<Id<Skill>>,
    pub stat_bonuses: [i64; 12],
    /// The states that persist after a battle.
    pub states: Vec<ActiveState>,
}

impl PartyMember {
    /// A hero with full HP and MP. `level` is clamped to its level table.
    pub fn from_level(data: &PartyData, hero_id: Id<Hero>, level: i64) -> Self {
        let hero = &data.heroes[hero_id];
        let exp = *hero.levels[level.clamp(1, hero.levels.len() as i64) as usize - 1].exp;
        let mut member = Self {
            hero_id,
            exp,
            hp: 0,
            mp: 0,
            tp: 0,
            gear: hero.gear.clone(),
            extra_skills: Vec::new(),
            stat_bonuses: [0; 12],
            states: Vec::new(),
        };
        member.recover_all(data);
        member
    }

    /// The level that its experience has reached.
    pub fn compute_level(&self, data: &PartyData) -> i64 {
        data.heroes[self.hero_id].levels.partition_point(|level_row| *level_row.exp <= self.exp) as i64
    }

    /// Its stats and skills, without states.
    pub fn build_stats<'c>(&self, data: &'c PartyData) -> BattlerStats<'c> {
        let hero = &data.heroes[self.hero_id];
        let level = self.compute_level(data);
        let level_rows = &hero.levels[..level as usize];
        let gear: Vec<_> = self.gear.iter().map(|&gear_id| &data.gear[gear_id]).collect();
        let mut base_stats = level_rows[level_rows.len() - 1].stats.to_array();
        for (&stat, bonus) in gear.iter().flat_map(|gear| &gear.stats) {
            base_stats[stat as usize] += **bonus;
        }
        let mut skills = Vec::new();
        for &skill_id in level_rows.iter().flat_map(|level_row| &level_row.learns).chain(&self.extra_skills) {
            if !skills.contains(&skill_id) {
                skills.push(skill_id);
            }
        }
        let mut stats = BattlerStats {
            level,
            stat_bonuses: self.stat_bonuses,
            gear,
            skills,
            ..BattlerStats::new(BattlerRole::Hero(self.hero_id), base_stats, &hero.properties)
        };
        stats.recompute_stats(data, &Battler::new("", Controller::Human));
        stats
    }

    /// Removes the `ko` state, and restores all HP.
    pub fn revive(&mut self, data: &PartyData) {
        self.states.retain(|active_state| active_state.state_id != KO_STATE_ID.into());
        self.hp = self.build_stats(data).get_stat(Stat::MaxHp);
    }

    /// Removes every state, and restores all HP and MP.
    pub fn recover_all(&mut self, data: &PartyData) {
        self.states.clear();
        self.revive(data);
        self.restore_mp(data, 100);
    }

    /// Restores `percent` of maximum MP.
    pub fn restore_mp(&mut self, data: &PartyData, percent: i64) {
        let max_mp = self.build_stats(data).get_stat(Stat::MaxMp);
        self.mp = (self.mp + max_mp * percent / 100).min(max_mp);
    }

    /// Raises stats permanently.
    pub fn add_stat_bonuses(&mut self, bonuses: &StatBonuses) {
        add_clamped_bonuses(&mut self.stat_bonuses, bonuses);
    }

    /// Equips `gear_id`, replacing any gear in the same slot.
    pub fn equip_gear(&mut self, data: &PartyData, gear_id: Id<Gear>) {
        self.gear.retain(|&equipped_id| data.gear[equipped_id].slot != data.gear[gear_id].slot);
        self.gear.push(gear_id);
    }

    pub(super) fn build_battler<'c>(&self, data: &'c PartyData) -> (BattlerStats<'c>, Battler) {
        let mut stats = self.build_stats(data);
        let mut battler = stats.build_battler(data, &data.heroes[self.hero_id].name, Controller::Human);
        for (attribute, current) in [(Attribute::Hp, self.hp), (Attribute::Mp, self.mp), (Attribute::Tp, self.tp)] {
            if let Some(AttributeValue { max, .. }) = battler.get_attribute(&attribute) {
                battler.set_attribute(attribute, AttributeValue { current: current.min(max), max });
            }
        }
        battler.states.clone_from(&self.states);
        battler.is_knocked_out = battler.find_state(KO_STATE_ID).is_some();
        (stats, battler)
    }

    /// Copies the HP, MP, TP, states and stat bonuses of `battler_id`, and adds the experience that it earned.
    pub fn apply_battle_result(&mut self, rules: &PartyRules, battle: &BattleState, battler_id: BattlerId) {
        let battler = &battle.roster[battler_id];
        self.hp = battler.hp().current;
        self.mp = battler.get_current_value(&Attribute::Mp);
        self.tp = battler.get_current_value(&Attribute::Tp);
        self.states =
            battler.states.iter().filter(|active_state| active_state.remaining_turns.is_some()).copied().collect();
        self.stat_bonuses = rules.get_stats(battler_id).stat_bonuses;
        if rules.can_earn_exp(battle, battler_id) {
            self.exp += rules.rewards.exp;
        }
    }
}
