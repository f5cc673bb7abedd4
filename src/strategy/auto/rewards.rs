//! Chooses a reward between fights. One point of score equals 1% of one hero's strength for one fight.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::content::party::{Gear, Item, PartyData, Reward, Stat};
use crate::document::Id;
use crate::rules::party::PartyMember;

/// The score of a new skill, or of each special ability of a piece of gear.
const ABILITY_SCORE: i64 = 12;
/// The score of a full MP refill. MP and items are spent once, so their scores do not scale with the fight count.
const FULL_MP_SCORE: i64 = 70;
/// The score of one item that the party has none of.
const ITEM_SCORE: i64 = 12;

/// Returns the best of `offered_rewards`, or `None` if it is empty. Permanent gains score higher with a larger
/// `remaining_fight_count`, and supplies score higher when the party has few.
pub fn choose_reward(
    data: &PartyData,
    members: &[PartyMember],
    inventory: &BTreeMap<Id<Item>, i64>,
    offered_rewards: &[Id<Reward>],
    remaining_fight_count: usize,
) -> Option<Id<Reward>> {
    offered_rewards.iter().copied().min_by_key(|&reward_id| {
        let reward = &data.rewards[reward_id];
        let recipients = members.iter().filter(|member| reward.hero.is_none_or(|hero_id| hero_id == member.hero_id));
        let member_score: i64 =
            recipients.map(|member| score_member_gain(data, reward, member, remaining_fight_count)).sum();
        Reverse(member_score + score_items(reward, inventory))
    })
}

fn score_member_gain(data: &PartyData, reward: &Reward, member: &PartyMember, remaining_fight_count: usize) -> i64 {
    let mut rewarded_member = member.clone();
    if let Some(gear_id) = reward.gear {
        rewarded_member.equip_gear(data, gear_id);
    }
    rewarded_member.extra_skills.extend(reward.skill);
    rewarded_member.add_stat_bonuses(&reward.grow);
    rewarded_member.restore_mp(data, *reward.mp_percent);
    let max_mp = rewarded_member.build_stats(data).get_stat(Stat::MaxMp);
    let refill_score = FULL_MP_SCORE * (rewarded_member.mp - member.mp) / max_mp.max(1);
    score_improvement(data, member, &rewarded_member) * remaining_fight_count as i64 + refill_score
}

fn score_items(reward: &Reward, inventory: &BTreeMap<Id<Item>, i64>) -> i64 {
    let item_scores = reward.items.iter().map(|(item_id, reward_count)| {
        let owned_count = inventory.get(item_id).unwrap_or(&0);
        2 * ITEM_SCORE * **reward_count / (2 + owned_count)
    });
    item_scores.sum()
}

/// Scores the permanent difference between `old_member` and `new_member`, for one fight.
fn score_improvement(data: &PartyData, old_member: &PartyMember, new_member: &PartyMember) -> i64 {
    let old_stats = old_member.build_stats(data);
    let new_stats = new_member.build_stats(data);
    let is_caster = new_stats.skills.iter().any(|&skill_id| *data.skills[skill_id].int_f > 0);
    let stat_scores = Stat::ALL.into_iter().map(|stat| {
        let weight = match stat {
            Stat::Int if is_caster => 50,
            Stat::Atk if !is_caster => 70,
            Stat::MaxHp => 40,
            Stat::Str if !is_caster => 30,
            _ => 10,
        };
        weight * (new_stats.get_stat(stat) - old_stats.get_stat(stat)) / old_stats.get_stat(stat).max(10)
    });
    let count_abilities = |member: &PartyMember| {
        member.gear.iter().map(|&gear_id| count_gear_abilities(data, &data.gear[gear_id])).sum::<i64>()
    };
    let skill_count_delta = new_stats.skills.len() as i64 - old_stats.skills.len() as i64;
    let ability_count_delta = count_abilities(new_member) - count_abilities(old_member);
    stat_scores.sum::<i64>() + ABILITY_SCORE * (skill_count_delta + ability_count_delta)
}

/// Counts the special abilities of `gear`. A state counts twice, and a harmful ability counts as negative.
fn count_gear_abilities(data: &PartyData, gear: &Gear) -> i64 {
    let traits = &gear.traits;
    let trait_percents = [traits.hp_regen, traits.mp_regen, traits.tp_regen, traits.counter, traits.reflect];
    let trait_count: i64 = trait_percents.iter().map(|percent| percent.signum()).sum();
    let state_count: i64 = gear.states.iter().map(|&state_id| if data.states[state_id].helpful { 2 } else { -2 }).sum();
    let has_resistance = !traits.element_guards.is_empty() || !traits.state_guards.is_empty();
    trait_count + state_count + i64::from(has_resistance)
}
