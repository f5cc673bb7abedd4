//! Warnings about valid entries that can never take effect.

use foldhash::HashSet;

use super::dead_rules::{DeadRule, find_dead_duel_rules, find_dead_party_rules, list_hero_skills};
use crate::content::party::{ActionSpec, Effect};
use crate::content::world::ShopItem;
use crate::content::{Content, Inspector};
use crate::document::{EntryKind, Id, Table};

pub fn check_unused_entries(inspector: &mut Inspector) {
    let content = inspector.content;
    check_spells(inspector);
    check_items(inspector);
    check_skills(inspector);
    check_first_forms(inspector);
    check_patterns(inspector);
    for (strategy_id, strategy) in list_user_entries(inspector, &content.dq1.strategies) {
        report_dead_rules(inspector, strategy_id, find_dead_duel_rules(content, &strategy.rules));
    }
    for (strategy_id, strategy) in list_user_entries(inspector, &content.party.strategies) {
        report_dead_rules(inspector, strategy_id, find_dead_party_rules(content, &strategy.rules));
    }
}

/// The entries of `table` that the user's packs add or override.
fn list_user_entries<'c, T: EntryKind>(inspector: &mut Inspector, table: &'c Table<T>) -> Vec<(Id<T>, &'c T)> {
    table.iter().filter(|&(id, _)| inspector.get_pack_index(id) > 0).collect()
}

fn report_dead_rules<T: EntryKind>(inspector: &mut Inspector, strategy_id: Id<T>, dead_rules: Vec<DeadRule>) {
    for DeadRule { index, reason } in dead_rules {
        let mut validator = inspector.create_validator(strategy_id);
        validator.enter_item("rule", index).report_warning("do", "this rule can never apply", reason);
    }
}

/// Warns about each entry that the user's packs add to `table` and that is not in `used_ids`. An overridden built-in
/// entry is not reported.
fn report_unused_entries<T: EntryKind>(
    inspector: &mut Inspector,
    table: &Table<T>,
    used_ids: &HashSet<Id<T>>,
    message_prefix: &str,
    help: &str,
) {
    let mut built_in_content = None;
    for (id, _) in list_user_entries(inspector, table) {
        if used_ids.contains(&id) {
            continue;
        }
        let id_text = inspector.content.names.get_id_str(id);
        if let Ok(built_in_content) = built_in_content.get_or_insert_with(Content::built_in)
            && built_in_content.names.get_by_id::<T>(id_text).is_none()
        {
            let message = format_args!("{message_prefix} `{id_text}`");
            inspector.create_validator(id).report_warning("", message, help.to_owned());
        }
    }
}

fn check_spells(inspector: &mut Inspector) {
    let data = &inspector.content.dq1;
    let used_ids = data.spells.iter().map(|(spell_id, _)| spell_id).filter(|&id| data.is_spell_taught(id)).collect();
    let help = "give it a `level`, or name it as the `spell` of a row of `levels`";
    report_unused_entries(inspector, &data.spells, &used_ids, "no level teaches the spell", help);
}

fn check_items(inspector: &mut Inspector) {
    let data = &inspector.content.dq1;
    let world = &inspector.content.world;
    let mut used_ids: HashSet<_> =
        data.kits.iter().flat_map(|kit| kit.items.keys().chain(&kit.worn)).copied().collect();
    for (_, spot) in world.spots.iter() {
        let sold_item_ids = spot.town.iter().flat_map(|town| &town.sells);
        for &shop_item_id in spot.gives.iter().chain(sold_item_ids) {
            if let ShopItem::Item(item_id) = world.shop_items[shop_item_id] {
                used_ids.insert(item_id);
            }
        }
    }
    let help = "add it to the `items` of a kit, to a town's `sells` or to a spot's `gives`";
    report_unused_entries(inspector, &data.items, &used_ids, "the hero can never get the item", help);
}

fn check_skills(inspector: &mut Inspector) {
    let data = &inspector.content.party;
    let skill_effects = data.skills.iter().flat_map(|(_, skill)| &skill.properties.effects);
    let item_effects = data.items.iter().flat_map(|(_, item)| &item.properties.effects);
    let idol_effects = data.idols.iter().flat_map(|(_, idol)| &idol.effects);
    let forced_actions = skill_effects.chain(item_effects).chain(idol_effects).filter_map(Effect::get_forced_action);
    let monster_actions =
        data.monsters.iter().flat_map(|(_, monster)| &monster.actions).map(|action_rule| action_rule.action);
    let mut used_ids = list_hero_skills(data, None);
    for action in monster_actions.chain(forced_actions) {
        if let ActionSpec::Skill(skill_id) = action {
            used_ids.insert(skill_id);
        }
    }
    let help = "add it to a hero's `learns`, to a monster's `actions` or to a reward";
    report_unused_entries(inspector, &data.skills, &used_ids, "nobody has the skill", help);
}

/// Warns about patterns that no enemy has, and about stances that no transition leads to.
fn check_patterns(inspector: &mut Inspector) {
    let data = &inspector.content.dq1;
    let used_ids = data.enemies.iter().flat_map(|(_, enemy)| enemy.iter_pattern_ids()).collect();
    let help = "name it as the `pattern` of an enemy, or of one of its `phases`";
    report_unused_entries(inspector, &data.patterns, &used_ids, "no enemy has the pattern", help);
    for (pattern_id, pattern) in list_user_entries(inspector, &data.patterns) {
        let mut reachable_ids = Vec::from_iter(&pattern.opening);
        if reachable_ids.is_empty() {
            reachable_ids.push(&pattern.stances[0].id);
        }
        let mut unreached_stances = Vec::from_iter(pattern.stances.iter().enumerate());
        while let Some(stance_id) = reachable_ids.pop() {
            for (_, stance) in unreached_stances.extract_if(.., |(_, stance)| stance.id == *stance_id) {
                reachable_ids.extend(stance.transitions.iter().map(|transition| &transition.to));
            }
        }
        for (index, stance) in unreached_stances {
            let message = format_args!("the stance `{}` is never reached", stance.id.as_str());
            let help = "name it in `opening`, or as the `to` of another stance's `next`".to_owned();
            inspector.create_validator(pattern_id).enter_item("stance", index).report_warning("id", message, help);
        }
    }
}

/// Warns about enemies that give rewards although they have a `next_form`.
fn check_first_forms(inspector: &mut Inspector) {
    let content = inspector.content;
    for (enemy_id, enemy) in list_user_entries(inspector, &content.dq1.enemies) {
        if enemy.next_form.is_some() && enemy.gives_rewards && *enemy.exp + *enemy.gold > 0 {
            let enemy_name = content.names.get_id_str(enemy_id);
            let message = format_args!("`{enemy_name}` pays its experience and gold before its next form is beaten");
            let help = "a hero can repeatedly defeat it and flee from the next form; add `gives_rewards = false`";
            inspector.create_validator(enemy_id).report_warning("next_form", message, help.to_owned());
        }
    }
}
