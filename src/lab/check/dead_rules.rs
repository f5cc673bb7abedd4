//! Finds the rules of a strategy that can never apply.

use foldhash::HashSet;

use crate::content::{Content, dq1, party};
use crate::document::Id;

/// Each rule is compared with all earlier rules, which is quadratic.
const MAX_CHECKED_RULES: usize = 1000;
const ZERO_HP_REASON: &str = "a hero with 0 HP gives no command";

/// A rule that can never apply.
pub struct DeadRule {
    pub index: usize,
    pub reason: String,
}

/// `explain_unsatisfiable_rule` returns why a rule cannot apply regardless of the others.
/// `is_shadowing(earlier_rule, later_rule)` returns whether `earlier_rule` applies whenever `later_rule` could.
fn find_dead_rules<Rule>(
    rules: &[Rule],
    explain_unsatisfiable_rule: impl Fn(&Rule) -> Option<String>,
    is_shadowing: impl Fn(&Rule, &Rule) -> bool,
) -> Vec<DeadRule> {
    let mut dead_rules = Vec::new();
    for (index, rule) in rules.iter().enumerate().take(MAX_CHECKED_RULES) {
        if let Some(reason) = explain_unsatisfiable_rule(rule) {
            dead_rules.push(DeadRule { index, reason });
        } else if let Some(shadowing_index) =
            rules[..index].iter().position(|earlier_rule| is_shadowing(earlier_rule, rule))
        {
            let reason = format!("rule {} is always followed first", shadowing_index + 1);
            dead_rules.push(DeadRule { index, reason });
        }
    }
    dead_rules
}

/// Whether every value within `later_max` is also within `earlier_max`. `None` is no limit.
fn is_maximum_implied<T: Ord>(earlier_max: Option<T>, later_max: Option<T>) -> bool {
    earlier_max.is_none() || later_max.is_some() && later_max <= earlier_max
}

/// Whether `earlier_condition` holds whenever `later_condition` does. `None` always holds.
fn is_condition_implied<T: PartialEq>(earlier_condition: Option<T>, later_condition: Option<T>) -> bool {
    earlier_condition.is_none() || earlier_condition == later_condition
}

fn is_zero_hp_required(max_hp: Option<&i64>, max_hp_percent: Option<&i64>) -> bool {
    max_hp == Some(&0) || max_hp_percent == Some(&0)
}

/// Finds the dead rules among the `rules` of a `dq1` strategy.
pub fn find_dead_duel_rules(content: &Content, rules: &[dq1::Rule]) -> Vec<DeadRule> {
    find_dead_rules(
        rules,
        |rule| {
            explain_unusable_duel_command(content, rule)
                .or_else(|| explain_unsatisfiable_duel_condition(&content.dq1, rule))
        },
        |earlier_rule, later_rule| is_duel_rule_shadowing(&content.dq1, earlier_rule, later_rule),
    )
}

fn explain_unusable_duel_command(content: &Content, rule: &dq1::Rule) -> Option<String> {
    let data = &content.dq1;
    let command_name = content.names.get_id_str(rule.command);
    let command = data.commands[rule.command];
    let effect = match command {
        dq1::Command::Spell(spell_id) => data.spells[spell_id].ability.effect,
        dq1::Command::Item(item_id) => data.items[item_id].ability.effect,
        dq1::Command::Attack | dq1::Command::Run | dq1::Command::Defend | dq1::Command::Technique(_) => return None,
    };
    if !effect.is_usable_in_battle() {
        Some(format!("`{command_name}` cannot be used in battle"))
    } else if effect == dq1::Effect::Wear {
        Some(format!("`{command_name}` is worn, and no strategy puts an item on"))
    } else if let dq1::Command::Spell(spell_id) = command
        && !data.is_spell_taught(spell_id)
    {
        Some(format!("no level teaches `{command_name}`"))
    } else {
        None
    }
}

fn explain_unsatisfiable_duel_condition(data: &dq1::Dq1Data, rule: &dq1::Rule) -> Option<String> {
    let min_enemy_hp = rule.enemy_hp_at_least.map_or(1, |hp| (*hp).max(1));
    if is_zero_hp_required(rule.hp_at_most.as_deref(), rule.hp_percent_at_most.as_deref()) {
        Some(ZERO_HP_REASON.to_owned())
    } else if rule.enemy_hp_at_most.is_some_and(|max_enemy_hp| *max_enemy_hp < min_enemy_hp) {
        Some(format!("`enemy_hp_at_most` is below {min_enemy_hp}, the minimum enemy HP for this rule"))
    } else if let Some(stance_id) = &rule.stance
        && data.patterns.iter().all(|(_, pattern)| pattern.find_stance_index(stance_id).is_none())
    {
        Some(format!("no pattern has the stance `{}`", stance_id.as_str()))
    } else {
        None
    }
}

fn is_duel_rule_shadowing(data: &dq1::Dq1Data, earlier_rule: &dq1::Rule, later_rule: &dq1::Rule) -> bool {
    let is_always_usable = data.commands[earlier_rule.command] == dq1::Command::Attack;
    (is_always_usable || earlier_rule.command == later_rule.command)
        && is_maximum_implied(earlier_rule.hp_at_most, later_rule.hp_at_most)
        && is_maximum_implied(earlier_rule.hp_percent_at_most, later_rule.hp_percent_at_most)
        && is_maximum_implied(earlier_rule.enemy_hp_at_most, later_rule.enemy_hp_at_most)
        && earlier_rule.mp_at_least <= later_rule.mp_at_least
        && earlier_rule.enemy_hp_at_least <= later_rule.enemy_hp_at_least
        && is_condition_implied(earlier_rule.in_danger, later_rule.in_danger)
        && is_condition_implied(earlier_rule.hero_silenced, later_rule.hero_silenced)
        && is_condition_implied(earlier_rule.enemy_asleep, later_rule.enemy_asleep)
        && is_condition_implied(earlier_rule.enemy_silenced, later_rule.enemy_silenced)
        && is_condition_implied(earlier_rule.flute_sleeps, later_rule.flute_sleeps)
        && is_condition_implied(earlier_rule.stance.as_ref(), later_rule.stance.as_ref())
        && is_condition_implied(earlier_rule.pose, later_rule.pose)
        && is_condition_implied(earlier_rule.phase, later_rule.phase)
        && is_condition_implied(earlier_rule.focused, later_rule.focused)
}

/// The skills that the hero `hero_id`, or any hero if it is `None`, can get from a level or a reward.
pub(super) fn list_hero_skills(data: &party::PartyData, hero_id: Option<Id<party::Hero>>) -> HashSet<Id<party::Skill>> {
    let mut skill_ids = HashSet::default();
    for (id, hero) in data.heroes.iter() {
        if hero_id.is_none_or(|hero_id| hero_id == id) {
            skill_ids.extend(hero.levels.iter().flat_map(|level_row| &level_row.learns));
        }
    }
    for (_, reward) in data.rewards.iter() {
        if hero_id.is_none() || is_condition_implied(reward.hero, hero_id) {
            skill_ids.extend(reward.skill);
        }
    }
    skill_ids
}

/// Finds the dead rules among the `rules` of a `party` strategy.
pub fn find_dead_party_rules(content: &Content, rules: &[party::Rule]) -> Vec<DeadRule> {
    find_dead_rules(
        rules,
        |rule| explain_unsatisfiable_party_rule(content, rule),
        |earlier_rule, later_rule| is_party_rule_shadowing(&content.party, earlier_rule, later_rule),
    )
}

fn explain_unsatisfiable_party_rule(content: &Content, rule: &party::Rule) -> Option<String> {
    let data = &content.party;
    if let party::Command::Skill(skill_id) = data.commands[rule.command]
        && !list_hero_skills(data, rule.hero).contains(&skill_id)
    {
        Some(format!("no hero that the rule applies to can learn `{}`", content.names.get_id_str(skill_id)))
    } else if rule.target_has.is_some() && rule.target_has == rule.target_lacks {
        Some("`target_has` and `target_lacks` name the same state".to_owned())
    } else if is_zero_hp_required(rule.hp_at_most.as_deref(), rule.hp_percent_at_most.as_deref()) {
        Some(ZERO_HP_REASON.to_owned())
    } else if rule.foes_at_least.is_some_and(|min_enemy_count| *min_enemy_count > party::MAX_MONSTER_COUNT) {
        Some(format!("a fight has at most {} foes", party::MAX_MONSTER_COUNT))
    } else {
        None
    }
}

fn is_party_rule_shadowing(data: &party::PartyData, earlier_rule: &party::Rule, later_rule: &party::Rule) -> bool {
    use party::Command::{Auto, AutoStill, Guard, Wait};
    let is_always_usable = matches!(data.commands[earlier_rule.command], Auto | AutoStill | Guard | Wait);
    let is_target_implied = earlier_rule.command == later_rule.command
        && is_maximum_implied(earlier_rule.target_hp_percent_at_most, later_rule.target_hp_percent_at_most)
        && is_condition_implied(earlier_rule.target_has, later_rule.target_has)
        && is_condition_implied(earlier_rule.target_lacks, later_rule.target_lacks);
    (is_always_usable || is_target_implied)
        && is_condition_implied(earlier_rule.hero, later_rule.hero)
        && is_maximum_implied(earlier_rule.hp_at_most, later_rule.hp_at_most)
        && is_maximum_implied(earlier_rule.hp_percent_at_most, later_rule.hp_percent_at_most)
        && earlier_rule.mp_at_least <= later_rule.mp_at_least
        && earlier_rule.foes_at_least <= later_rule.foes_at_least
}
