//! Validates the entries of the `dq1` rule set.

use super::common::{
    MAX_LEVEL_COUNT, validate_fight_count, validate_form_chain, validate_level_exp, validate_name, validate_template,
};
use super::context::ValidationContext;

use crate::content::model::dq1::{AbilityProperties, Effect, LEVELS_TAG, LevelNumber, MoveEffect};
use crate::document::BoundedRange;
use crate::pack::{RuleSet, Validator};

pub fn validate_enemies(context: &mut ValidationContext) {
    let data = &context.content.dq1;
    for (id, enemy) in data.enemies.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_name(&enemy.name, validator);
        let message = "`sprite` is missing; or take a picture from another enemy with `like`";
        validator.require_condition(enemy.sprite.is_some(), "sprite", message);
        if let Some((key, message)) = enemy.find_key_conflict(data) {
            validator.report_error(key, message, None);
        }
        validate_form_chain(&data.enemies, id, |form| form.next_form, validator);
        validate_template(enemy.entrance.as_deref(), "entrance", &["actor"], validator);
        validate_template(enemy.last_words.as_deref(), "last_words", &["actor"], validator);
        for (index, phase) in enemy.phases.iter().enumerate() {
            validate_template(phase.says.as_deref(), "says", &["actor"], &mut validator.enter_item("phases", index));
        }
    }
}

pub fn validate_spells(context: &mut ValidationContext) {
    for (id, spell) in context.content.dq1.spells.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_ability(&spell.ability, validator);
        validator.require_condition(spell.ability.effect != Effect::Wear, "effect", "only an item can be worn");
    }
}

pub fn validate_items(context: &mut ValidationContext) {
    for (id, item) in context.content.dq1.items.iter() {
        validate_ability(&item.ability, &mut context.loader.create_validator(id));
    }
}

pub fn validate_moves(context: &mut ValidationContext) {
    for (id, enemy_move) in context.content.dq1.moves.iter() {
        let validator = &mut context.loader.create_validator(id);
        let has_power = enemy_move.power.is_some();
        let is_power_valid = enemy_move.effect == MoveEffect::Damage && enemy_move.amount.is_none();
        let message = "`power` is for a move that does damage and has no `amount`";
        validator.require_condition(!has_power || is_power_valid, "power", message);
        let message = "a move is either `breath` or `physical`, not both";
        validator.require_condition(!enemy_move.breath || !enemy_move.physical, "physical", message);
        let message = "`steals` is for a move whose effect is \"flee\"";
        validator.require_condition(
            *enemy_move.steals == 0 || enemy_move.effect == MoveEffect::Flee,
            "steals",
            message,
        );
        let is_amount_required = !has_power && matches!(enemy_move.effect, MoveEffect::Heal | MoveEffect::Damage);
        validate_amount(enemy_move.amount, is_amount_required, validator);
        validate_template(enemy_move.line.as_deref(), "line", &["actor", "name"], validator);
    }
}

fn validate_ability(ability: &AbilityProperties, validator: &mut Validator) {
    let is_amount_required = matches!(ability.effect, Effect::Heal | Effect::Damage);
    validate_amount(ability.amount, is_amount_required, validator);
    validate_template(ability.line.as_deref(), "line", &["actor", "name"], validator);
}

fn validate_amount(amount: Option<BoundedRange<9999>>, is_required: bool, validator: &mut Validator) {
    match amount {
        Some(range) => {
            let message = "one byte decides the amount, so the minimum and the maximum can be at most 255 apart";
            validator.require_condition(range.max - range.min <= u8::MAX.into(), "amount", message);
        }
        None => validator.require_condition(!is_required, "effect", "this effect needs an `amount`, such as [10, 17]"),
    }
}

pub fn validate_levels(context: &mut ValidationContext) {
    let Some(mut validator) = context.loader.create_singleton_validator(LEVELS_TAG) else { return };
    let levels = &context.content.dq1.levels;
    let message = format_args!("there must be 1 to {MAX_LEVEL_COUNT} levels");
    validator.require_condition((1..=MAX_LEVEL_COUNT).contains(&levels.len()), "", message);
    let mut previous_exp = None;
    for (index, level) in levels.iter().enumerate() {
        validate_level_exp(*level.exp, previous_exp, &mut validator.enter_item("", index));
        previous_exp = Some(*level.exp);
    }
}

pub fn validate_sets(context: &mut ValidationContext) {
    let content = context.content;
    let level_count = content.dq1.levels.len() as i64;
    for (id, set) in content.dq1.sets.iter() {
        let validator = &mut context.loader.create_validator(id);
        // A pack may have fewer levels than a built-in set specifies. That set is then played at the highest level.
        let is_user_set = content
            .user_sets
            .iter()
            .any(|(rule_set, set_id)| *rule_set == RuleSet::Dq1 && set_id == content.names.get_id_str(id));
        let max_level = (is_user_set && level_count > 0).then_some(level_count);
        validate_level_number(set.level, max_level, validator);
        validate_fight_count(set.fights.len(), validator);
        for (index, fight) in set.fights.iter().enumerate() {
            let validator = &mut validator.enter_item("fight", index);
            let has_one_source = fight.enemy.is_some() == fight.one_of.is_empty();
            validator.require_condition(has_one_source, "one_of", "a fight needs either `enemy` or `one_of`");
            validate_level_number(fight.level, max_level, validator);
        }
    }
}

fn validate_level_number(level: Option<LevelNumber>, max_level: Option<i64>, validator: &mut Validator) {
    if let Some(level) = level
        && let Some(max_level) = max_level
    {
        validator.require_condition(*level <= max_level, "level", format_args!("the highest level is {max_level}"));
    }
}
