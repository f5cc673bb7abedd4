//! Validates patterns and techniques.

use super::common::validate_template;
use super::context::ValidationContext;
use crate::content::model::dq1::{Pattern, Stance, StanceId, StanceTransition};
use crate::document::format_suggestion;
use crate::pack::Validator;

const MAX_STANCE_COUNT: usize = 12;
const MAX_TRANSITION_COUNT: usize = 8;
const MAX_MOVE_COUNT: usize = 8;

pub fn validate_patterns(context: &mut ValidationContext) {
    for (id, pattern) in context.content.dq1.patterns.iter() {
        let validator = &mut context.loader.create_validator(id);
        let is_count_valid = (1..=MAX_STANCE_COUNT).contains(&pattern.stances.len());
        let message = format_args!("a pattern has 1 to {MAX_STANCE_COUNT} stances");
        validator.require_condition(is_count_valid, "stance", message);
        if !is_count_valid {
            continue;
        }
        let message = format_args!("`opening` lists at most {MAX_STANCE_COUNT} stances");
        validator.require_condition(pattern.opening.len() <= MAX_STANCE_COUNT, "opening", message);
        for (index, stance_id) in pattern.opening.iter().enumerate() {
            validate_stance_id(pattern, stance_id, "", &mut validator.enter_item("opening", index));
        }
        for (index, stance) in pattern.stances.iter().enumerate() {
            let validator = &mut validator.enter_item("stance", index);
            let message = format_args!("this pattern already has the stance `{}`", stance.id.as_str());
            validator.require_condition(pattern.find_stance_index(&stance.id) == Some(index), "id", message);
            validate_stance(pattern, stance, validator);
        }
    }
}

fn validate_stance(pattern: &Pattern, stance: &Stance, validator: &mut Validator) {
    validate_template(Some(&stance.tell), "tell", &["actor"], validator);
    validate_template(stance.says.as_deref(), "says", &["actor"], validator);
    let message = format_args!("a stance has at most {MAX_MOVE_COUNT} moves");
    validator.require_condition(stance.moves.as_ref().map_or(0, Vec::len) <= MAX_MOVE_COUNT, "moves", message);
    let message = format_args!("a stance has at most {MAX_TRANSITION_COUNT} transitions");
    validator.require_condition(stance.transitions.len() <= MAX_TRANSITION_COUNT, "next", message);
    for (index, transition) in stance.transitions.iter().enumerate() {
        validate_transition(pattern, transition, &mut validator.enter_item("next", index));
    }
}

fn validate_transition(pattern: &Pattern, transition: &StanceTransition, validator: &mut Validator) {
    validate_stance_id(pattern, &transition.to, "to", validator);
    if transition.is_reaction() {
        let conditions = [
            ("after_turns", transition.after_turns.is_some()),
            ("hp_percent_at_most", transition.hp_percent_at_most.is_some()),
        ];
        for (key, is_set) in conditions {
            let message = format_args!("`{key}` is checked after the enemy's move, so it cannot go with this `on`");
            validator.require_condition(!is_set, key, message);
        }
    } else {
        let message = "`at_once` is for a transition with an `on` other than \"block\"";
        validator.require_condition(!transition.at_once, "at_once", message);
    }
}

fn validate_stance_id(pattern: &Pattern, stance_id: &StanceId, key: &str, validator: &mut Validator) {
    if pattern.find_stance_index(stance_id).is_none() {
        let help = format_suggestion(stance_id.as_str(), pattern.stances.iter().map(|stance| stance.id.as_str()));
        validator.report_error(key, format_args!("this pattern has no stance `{}`", stance_id.as_str()), help);
    }
}

pub fn validate_techniques(context: &mut ValidationContext) {
    for (id, technique) in context.content.dq1.techniques.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_template(technique.line.as_deref(), "line", &["actor", "name"], validator);
    }
}
