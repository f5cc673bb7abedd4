//! The stored forms of the heroes of both rule sets.

use serde::{Deserialize, Serialize};

use super::error::{CorruptionError, MissingContentError, OpenError};
use super::ids::{StoredCounts, StoredId, resolve_counts, resolve_ids, resolve_optional_id, store_counts, store_ids};
use crate::battle::ActiveState;
use crate::content::dq1::{ExpOrGold, LevelNumber, StatValue};
use crate::content::party;
use crate::document::{BoundedInt, IdRegistry};
use crate::rules::dq1::{Hero, HeroName};
use crate::rules::party::PartyMember;

/// A `dq1` hero, with text ids and bounded values.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct StoredHero {
    name: Option<HeroName>,
    level: LevelNumber,
    exp: ExpOrGold,
    gold: ExpOrGold,
    strength: StatValue,
    agility: StatValue,
    max_hp: BoundedInt<1, 9999>,
    max_mp: StatValue,
    hp: BoundedInt<1, 9999>,
    mp: StatValue,
    weapon: Option<StoredId>,
    armor: Option<StoredId>,
    shield: Option<StoredId>,
    #[serde(rename = "worn")]
    worn_item_ids: Vec<StoredId>,
    items: StoredCounts,
}

impl StoredHero {
    /// Converts `hero`, clamping each value to its stored range.
    pub fn new(registry: &IdRegistry, hero: &Hero) -> Self {
        Self {
            name: hero.name.clone(),
            level: BoundedInt::new_clamped(hero.level),
            exp: BoundedInt::new_clamped(hero.exp),
            gold: BoundedInt::new_clamped(hero.gold),
            strength: BoundedInt::new_clamped(hero.strength),
            agility: BoundedInt::new_clamped(hero.agility),
            max_hp: BoundedInt::new_clamped(hero.max_hp),
            max_mp: BoundedInt::new_clamped(hero.max_mp),
            hp: BoundedInt::new_clamped(hero.hp),
            mp: BoundedInt::new_clamped(hero.mp),
            weapon: hero.weapon.map(|id| StoredId::new(registry, id)),
            armor: hero.armor.map(|id| StoredId::new(registry, id)),
            shield: hero.shield.map(|id| StoredId::new(registry, id)),
            worn_item_ids: store_ids(registry, &hero.worn_items),
            items: store_counts(registry, &hero.items),
        }
    }

    pub(super) fn to_hero(&self, registry: &IdRegistry) -> Result<Hero, MissingContentError> {
        Ok(Hero {
            name: self.name.clone(),
            level: *self.level,
            exp: *self.exp,
            gold: *self.gold,
            strength: *self.strength,
            agility: *self.agility,
            max_hp: *self.max_hp,
            max_mp: *self.max_mp,
            hp: *self.hp.min(self.max_hp),
            mp: *self.mp.min(self.max_mp),
            weapon: resolve_optional_id(registry, &self.weapon)?,
            armor: resolve_optional_id(registry, &self.armor)?,
            shield: resolve_optional_id(registry, &self.shield)?,
            worn_items: resolve_ids(registry, &self.worn_item_ids)?,
            items: resolve_counts(registry, &self.items)?,
        })
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct StoredMember {
    #[serde(rename = "hero")]
    hero_id: StoredId,
    exp: BoundedInt<0, 999_999_999_999>,
    hp: BoundedInt<0, 999_999>,
    mp: StatValue,
    tp: party::Percent,
    gear: Vec<StoredId>,
    #[serde(rename = "taught")]
    extra_skill_ids: Vec<StoredId>,
    #[serde(rename = "bonus")]
    stat_bonuses: party::StatBonuses,
    /// `(state_id, remaining_turns)` for each state.
    states: Vec<(StoredId, StatValue)>,
}

impl StoredMember {
    fn new(registry: &IdRegistry, member: &PartyMember) -> Self {
        let nonzero_bonuses = party::Stat::ALL.into_iter().zip(member.stat_bonuses).filter(|&(_, bonus)| bonus != 0);
        let store_state = |active_state: &ActiveState| {
            let state_id = StoredId::new(registry, active_state.state_id.as_party()?);
            let remaining_turns = BoundedInt::new_clamped(active_state.remaining_turns.unwrap_or(0));
            Some((state_id, remaining_turns))
        };
        Self {
            hero_id: StoredId::new(registry, member.hero_id),
            exp: BoundedInt::new_clamped(member.exp),
            hp: BoundedInt::new_clamped(member.hp),
            mp: BoundedInt::new_clamped(member.mp),
            tp: BoundedInt::new_clamped(member.tp),
            gear: store_ids(registry, &member.gear),
            extra_skill_ids: store_ids(registry, &member.extra_skills),
            stat_bonuses: nonzero_bonuses.map(|(stat, bonus)| (stat, BoundedInt::new_clamped(bonus))).collect(),
            states: member.states.iter().filter_map(store_state).collect(),
        }
    }

    fn to_member(&self, registry: &IdRegistry) -> Result<PartyMember, OpenError> {
        let restore_state = |(stored_state_id, remaining_turns): &(StoredId, StatValue)| {
            let state_id = stored_state_id.resolve::<party::State>(registry)?;
            Ok(ActiveState { state_id: state_id.into(), remaining_turns: Some(**remaining_turns) })
        };
        let mut member = PartyMember {
            hero_id: self.hero_id.resolve(registry)?,
            exp: *self.exp,
            hp: *self.hp,
            mp: *self.mp,
            tp: *self.tp,
            gear: resolve_ids(registry, &self.gear)?,
            extra_skills: resolve_ids(registry, &self.extra_skill_ids)?,
            stat_bonuses: [0; _],
            states: self.states.iter().map(restore_state).collect::<Result<_, OpenError>>()?,
        };
        member.add_stat_bonuses(&self.stat_bonuses);
        Ok(member)
    }
}

pub(super) fn store_party(registry: &IdRegistry, members: &[PartyMember]) -> Vec<StoredMember> {
    members.iter().map(|member| StoredMember::new(registry, member)).collect()
}

pub(super) fn restore_party(registry: &IdRegistry, members: &[StoredMember]) -> Result<Vec<PartyMember>, OpenError> {
    if !(1..=party::MAX_HERO_COUNT).contains(&members.len()) {
        return Err(CorruptionError::InvalidMemberCount { member_count: members.len() }.into());
    }
    members.iter().map(|member| member.to_member(registry)).collect()
}
