//! Validates the entries of the `party` rule set, except its enemy sets.

use super::common::{MAX_LEVEL_COUNT, validate_form_chain, validate_level_exp, validate_name, validate_template};
use super::context::ValidationContext;
use crate::content::model::party::{
    ActionProperties, BattlerProperties, Effect, EffectKind, GearSlot, KO_STATE_ID, Level, ReleaseTiming, Restriction,
    Stat, StatBonuses, State,
};
use crate::pack::Validator;

pub fn validate_states(context: &mut ValidationContext) {
    let states = &context.content.party.states;
    for (id, state) in states.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_name(&state.name, validator);
        if let Some((key, message)) = state.find_validation_error(states) {
            validator.report_error(key, message, None);
        }
        if validator.has_key("turns") && !validator.has_key("release") {
            let message = "without `release`, this state does not end when its turns are up";
            let help = "add `release = \"round-end\"`, or `release = \"never\"` if it is to last";
            validator.report_error("turns", message, help.to_owned());
        }
        if id == KO_STATE_ID {
            let message = "`ko` is built in: use `like = \"ko\"`, and change only its name and sentences";
            validator.require_condition(has_ko_behavior(state), "", message);
        }
        validate_template(state.applied.as_deref(), "applied", &["target"], validator);
        validate_template(state.removed.as_deref(), "removed", &["target"], validator);
    }
}

/// Whether `state` has the values that the rules assume for `ko`.
fn has_ko_behavior(state: &State) -> bool {
    *state.rating == 10
        && state.restriction == Restriction::NoAction
        && state.release == ReleaseTiming::Never
        && *state.shock_chance == 0
        && !state.ends_with_battle
        && state.adds.is_empty()
}

pub fn validate_skills(context: &mut ValidationContext) {
    for (id, skill) in context.content.party.skills.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_action(&skill.properties, validator);
        let is_area_valid = skill.area.is_none() || skill.scope.is_single_target();
        validator.require_condition(is_area_valid, "area", "`area` widens a skill that has a single target");
    }
}

pub fn validate_items(context: &mut ValidationContext) {
    for (id, item) in context.content.party.items.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_action(&item.properties, validator);
        validate_growth(&item.grow, validator);
    }
}

pub fn validate_heroes(context: &mut ValidationContext) {
    let data = &context.content.party;
    for (id, hero) in data.heroes.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_attributes(&hero.properties, validator);
        validate_hero_levels(&hero.levels, validator);
        let gear = hero.gear.iter().filter_map(|&gear_id| data.gear.get(gear_id));
        let is_slot_shared = |slot| gear.clone().filter(|piece| piece.slot == slot).count() > 1;
        if [GearSlot::Weapon, GearSlot::Armor, GearSlot::Charm].into_iter().any(is_slot_shared) {
            validator.report_error("gear", "two of these take the same slot", None);
        }
    }
}

pub fn validate_monsters(context: &mut ValidationContext) {
    let monsters = &context.content.party.monsters;
    for (id, monster) in monsters.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_attributes(&monster.properties, validator);
        validate_form_chain(monsters, id, |form| form.next_form, validator);
        validate_template(monster.entrance.as_deref(), "entrance", &["actor"], validator);
    }
}

pub fn validate_idols(context: &mut ValidationContext) {
    for (id, idol) in context.content.party.idols.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_template(idol.line.as_deref(), "line", &["actor"], validator);
        validate_effects(&idol.effects, validator);
    }
}

pub fn validate_rewards(context: &mut ValidationContext) {
    for (id, reward) in context.content.party.rewards.iter() {
        validate_growth(&reward.grow, &mut context.loader.create_validator(id));
    }
}

fn validate_hero_levels(levels: &[Level], validator: &mut Validator) {
    let message = format_args!("a hero has 1 to {MAX_LEVEL_COUNT} levels");
    validator.require_condition((1..=MAX_LEVEL_COUNT).contains(&levels.len()), "levels", message);
    let mut previous_exp = None;
    for (index, level) in levels.iter().enumerate() {
        let validator = &mut validator.enter_item("levels", index);
        validate_level_exp(*level.exp, previous_exp, validator);
        validator.require_condition(*level.stats.atk == 0, "atk", "a hero's `atk` is its weapon's alone");
        previous_exp = Some(*level.exp);
    }
}

fn validate_attributes(properties: &BattlerProperties, validator: &mut Validator) {
    let validator = &mut validator.enter_table("attributes");
    for name in properties.attributes.keys() {
        let is_built_in = matches!(&**name, "hp" | "mp" | "tp") || is_stat_name(name);
        let message = format_args!("`{name}` is built in; give this attribute another name");
        validator.require_condition(!is_built_in, name, message);
    }
}

fn validate_action(properties: &ActionProperties, validator: &mut Validator) {
    validate_name(&properties.name, validator);
    validate_template(properties.line.as_deref(), "line", &["actor", "name"], validator);
    validate_effects(&properties.effects, validator);
}

fn validate_effects(effects: &[Effect], validator: &mut Validator) {
    for (index, effect) in effects.iter().enumerate() {
        let validator = &mut validator.enter_item("effects", index);
        match &effect.kind {
            EffectKind::Buff(stat) | EffectKind::Debuff(stat) | EffectKind::Clear(stat) => {
                validate_buffable_stat(*stat, "", validator)
            }
            EffectKind::Gain(gain) if is_stat_name(&gain.to) => {
                let message = "a stat cannot be gained; use `buff`, or an item's `grow`";
                validator.enter_table("gain").report_error("to", message, None);
            }
            _ => {}
        }
    }
}

fn validate_growth(bonuses: &StatBonuses, validator: &mut Validator) {
    for stat in bonuses.keys().filter(|stat| stat.get_max_bonus() == 0) {
        let message = "only max_hp, max_mp, str, dex, agi and int can grow";
        validator.enter_table("grow").report_error(stat.as_str(), message, None);
    }
}

pub(super) fn validate_buffable_stat(stat: Stat, key: &str, validator: &mut Validator) {
    validator.require_condition(stat.is_buffable(), key, format_args!("`{}` takes no buffs", stat.as_str()));
}

fn is_stat_name(name: &str) -> bool {
    Stat::ALL.iter().any(|stat| stat.as_str() == name)
}
