//! A party's run through a `party` enemy set.

use std::collections::BTreeMap;
use std::ops::Range;

use super::transition::{FleeFlags, RunTransition};
use crate::battle::{Battle, BattlerId, Outcome};
use crate::content::Content;
use crate::content::party::{EnemySet, Fight, Item, MAX_HERO_COUNT, Reward};
use crate::dice::{Dice, derive_seed};
use crate::document::Id;
use crate::rules::party::{PartyMember, PartyRules};
use crate::session::BattleSetup;
use crate::strategy::auto::choose_reward;

const MAX_OFFERED_REWARDS: usize = 3;
const MAX_ITEM_COUNT: i64 = 99;

/// A party and its progress through an enemy set.
#[derive(Clone, Debug)]
pub struct Gauntlet<'c> {
    pub content: &'c Content,
    pub set_id: Id<EnemySet>,
    /// The indexes of the fights that the run covers.
    pub fight_range: Range<usize>,
    pub fight_index: usize,
    pub members: Vec<PartyMember>,
    pub inventory: BTreeMap<Id<Item>, i64>,
    pub gold: i64,
    /// The rewards to choose from before the next fight.
    pub offered_reward_ids: Vec<Id<Reward>>,
    pub seed: u64,
    pub battle_count: u64,
    pub flee_flags: FleeFlags,
}

impl<'c> Gauntlet<'c> {
    /// Starts a run through the whole set, or only through the fight at `single_fight_index`. `level` defaults to
    /// the first fight's level, and then to the set's.
    pub fn new(
        content: &'c Content,
        set_id: Id<EnemySet>,
        single_fight_index: Option<usize>,
        level: Option<i64>,
        seed: u64,
    ) -> Self {
        let data = &content.party;
        let set = &data.sets[set_id];
        let fight_range = single_fight_index.map_or(0..set.fights.len(), |index| index..index + 1);
        let level = level.unwrap_or(*set.fights[fight_range.start].level.unwrap_or(set.level));
        let hero_ids = if set.heroes.is_empty() {
            data.heroes.iter().take(MAX_HERO_COUNT).map(|(hero_id, _)| hero_id).collect()
        } else {
            set.heroes.clone()
        };
        Self {
            content,
            set_id,
            fight_index: fight_range.start,
            fight_range,
            members: hero_ids.into_iter().map(|hero_id| PartyMember::from_level(data, hero_id, level)).collect(),
            inventory: set.items.iter().map(|(&item_id, count)| (item_id, **count)).collect(),
            gold: 0,
            offered_reward_ids: Vec::new(),
            seed,
            battle_count: 0,
            flee_flags: FleeFlags::default(),
        }
    }

    pub(super) fn with_content(self, content: &Content) -> Gauntlet<'_> {
        Gauntlet {
            content,
            set_id: self.set_id,
            fight_range: self.fight_range,
            fight_index: self.fight_index,
            members: self.members,
            inventory: self.inventory,
            gold: self.gold,
            offered_reward_ids: self.offered_reward_ids,
            seed: self.seed,
            battle_count: self.battle_count,
            flee_flags: self.flee_flags,
        }
    }

    /// The fight at `fight_index`.
    pub fn get_current_fight(&self) -> &'c Fight {
        &self.content.party.sets[self.set_id].fights[self.fight_index]
    }

    /// The setup of the next battle.
    pub fn setup(&self) -> BattleSetup {
        BattleSetup::Party {
            set_id: self.set_id,
            fight_index: self.fight_index,
            members: self.members.clone(),
            inventory: self.inventory.clone(),
            seed: derive_seed(self.seed, self.battle_count),
        }
    }

    /// Updates the run from a finished `battle`. Members are revived with full HP; MP and items carry over. A defeat
    /// or a stalemate resets the fight, with the party fully recovered.
    pub fn apply_battle_result(&mut self, battle: &Battle<PartyRules>) -> RunTransition {
        self.battle_count += 1;
        let Some(outcome) = battle.outcome().filter(|&outcome| outcome != Outcome::Defeat) else {
            self.recover_members();
            return RunTransition::Lost;
        };
        self.flee_flags.record_outcome(outcome);
        for (member_index, member) in self.members.iter_mut().enumerate() {
            member.apply_battle_result(&battle.rules, &battle.field, BattlerId(member_index));
            member.revive(&self.content.party);
        }
        let remaining_items = battle.field.inventory.iter().filter(|(_, count)| **count > 0);
        self.inventory = remaining_items.filter_map(|(item_id, &count)| Some((item_id.as_party()?, count))).collect();
        self.gold += battle.rules.rewards.gold;
        for &item_id in &battle.rules.rewards.items {
            self.add_items(item_id, 1);
        }
        if self.fight_index + 1 == self.fight_range.end {
            return RunTransition::Cleared;
        }
        self.offered_reward_ids = if outcome == Outcome::Victory { self.roll_reward_offer() } else { Vec::new() };
        self.fight_index += 1;
        if self.get_current_fight().rest {
            self.recover_members();
        }
        RunTransition::NextFight
    }

    fn recover_members(&mut self) {
        for member in &mut self.members {
            member.recover_all(&self.content.party);
        }
    }

    fn add_items(&mut self, item_id: Id<Item>, added_count: i64) {
        let item_count = self.inventory.entry(item_id).or_default();
        *item_count = (*item_count + added_count).min(MAX_ITEM_COUNT);
    }

    fn roll_reward_offer(&self) -> Vec<Id<Reward>> {
        let has_recipient = |&reward_id: &Id<Reward>| {
            let recipient_id = self.content.party.rewards[reward_id].hero;
            recipient_id.is_none_or(|hero_id| self.members.iter().any(|member| member.hero_id == hero_id))
        };
        let mut reward_ids: Vec<_> = self.get_current_fight().rewards.iter().copied().filter(has_recipient).collect();
        let mut dice = Dice::seeded(derive_seed(!self.seed, self.fight_index as u64));
        while reward_ids.len() > MAX_OFFERED_REWARDS {
            reward_ids.remove(dice.roll_below("reward left out", reward_ids.len() as i64) as usize);
        }
        reward_ids
    }

    /// The offered reward that Auto would claim, or `None` if none is offered.
    pub fn choose_auto_reward(&self) -> Option<Id<Reward>> {
        let remaining_fight_count = self.fight_range.end.saturating_sub(self.fight_index);
        choose_reward(
            &self.content.party,
            &self.members,
            &self.inventory,
            &self.offered_reward_ids,
            remaining_fight_count,
        )
    }

    /// Applies the reward `reward_id`, and clears `offered_rewards`.
    pub fn claim_reward(&mut self, reward_id: Id<Reward>) {
        let data = &self.content.party;
        let reward = &data.rewards[reward_id];
        self.offered_reward_ids.clear();
        for (&item_id, count) in &reward.items {
            self.add_items(item_id, **count);
        }
        for member in &mut self.members {
            if reward.hero.is_some_and(|hero_id| hero_id != member.hero_id) {
                continue;
            }
            if let Some(gear_id) = reward.gear {
                member.equip_gear(data, gear_id);
            }
            member.extra_skills.extend(reward.skill);
            member.add_stat_bonuses(&reward.grow);
            member.revive(data);
            member.restore_mp(data, *reward.mp_percent);
        }
    }
}
