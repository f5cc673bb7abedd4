//! The list of `party` formulas.

use serde::{Deserialize, Serialize};

use super::context::{FormulaContext, StatusReport, TARGET_ID, USER_ID};
use super::state_steps::StepArgs;
use crate::battle::{Attribute, BattleState, Rules};
use crate::content::Content;
use crate::content::party::{Item, Restriction, SignedAmount, Skill, Stat};
use crate::document::{BoundedInt, Node};
use crate::lab::ops::definition::{NoArgs, Op, PreparedOp, serialize_field, serialize_result};
use crate::lab::report::OrderedMap;
use crate::lab::spec::Diagnostics;
use crate::rules::party::{ActionDefinition, HitResult, PartyRules};

const USER_AND_TARGET_KEYS: &[&str] = &["user", "target"];
const SINGLE_BATTLER_KEYS: &[&str] = &["battler"];

pub static OPS: &[Op] = &[
    Op {
        name: "party.attack",
        description: "A plain attack",
        arg_names: &["user", "target", "defs"],
        result_key: "damage",
        prepare: prepare_attack,
    },
    Op {
        name: "party.skill",
        description: "A skill, on one target",
        arg_names: &["user", "target", "skill", "defs"],
        result_key: "damage",
        prepare: prepare_skill,
    },
    Op {
        name: "party.item",
        description: "An item, on one target",
        arg_names: &["target", "item", "defs"],
        result_key: "damage",
        prepare: prepare_item,
    },
    Op {
        name: "party.slip",
        description: "Slip damage",
        arg_names: &["battler", "defs", "slip_death"],
        result_key: "damage",
        prepare: prepare_slip_damage,
    },
    Op {
        name: "party.action-speed",
        description: "A battler's speed for a round",
        arg_names: &["battler", "speeds", "defs", "slip_death"],
        result_key: "speed",
        prepare: prepare_action_speed,
    },
    Op {
        name: "party.stat",
        description: "A stat's value, with states",
        arg_names: &["battler", "stat", "defs", "slip_death"],
        result_key: "value",
        prepare: prepare_stat,
    },
    Op {
        name: "party.tp-charge",
        description: "TP after taking damage",
        arg_names: &["battler", "damage", "defs", "slip_death"],
        result_key: "tp",
        prepare: prepare_tp_charge,
    },
    Op {
        name: "party.regenerate",
        description: "The regeneration of a round's end",
        arg_names: &["battler", "defs", "slip_death"],
        result_key: "hp",
        prepare: prepare_regeneration,
    },
    Op {
        name: "party.action-times",
        description: "How many actions a battler gets",
        arg_names: &["battler", "defs", "slip_death"],
        result_key: "actions",
        prepare: prepare_action_count,
    },
    Op {
        name: "party.states",
        description: "A battler's states after a list of steps",
        arg_names: &["battler", "steps", "stat", "defs", "slip_death"],
        result_key: "states",
        prepare: prepare_states,
    },
    Op {
        name: "party.buffs",
        description: "A stat's buff level and value after each of a list of steps",
        arg_names: &["battler", "stat", "steps", "defs", "slip_death"],
        result_key: "values",
        prepare: prepare_buffs,
    },
];

#[derive(Serialize)]
struct ActionReport {
    #[serde(rename = "outcome")]
    hit_result: HitResult,
    damage: i64,
    #[serde(rename = "critical")]
    is_critical: bool,
    #[serde(rename = "effective")]
    is_effective: bool,
}

/// Applies the user's `action` to the target.
fn resolve_action<'a, 'r>(
    context: &'a FormulaContext,
    rules: &mut PartyRules<'r>,
    state: &mut BattleState,
    action: ActionDefinition<'r>,
) -> StatusReport<'a, ActionReport> {
    let result = rules.resolve_action(state, USER_ID, TARGET_ID, action);
    let report = ActionReport {
        hit_result: result.hit_result,
        damage: result.damage,
        is_critical: result.is_critical,
        is_effective: result.is_effective,
    };
    context.build_status_report(state, report)
}

fn get_target_tp(state: &BattleState) -> i64 {
    state.roster[TARGET_ID].get_current_value(&Attribute::Tp)
}

fn prepare_attack<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    let context = FormulaContext::take_from_args(content, &mut args, USER_AND_TARGET_KEYS)?;
    context.into_prepared_op(&args, |context, NoArgs {}, rules, state| {
        serialize_result(resolve_action(context, rules, state, ActionDefinition::Attack))
    })
}

fn prepare_skill<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    let context = FormulaContext::take_from_args(content, &mut args, USER_AND_TARGET_KEYS)?;
    let skill: Skill = context.take_skill_or_item(&mut args, "skill", &content.party.skills)?;
    context.read_remaining_args::<NoArgs>(&args)?;
    Ok(Box::new(move |dice| {
        let report = context.evaluate_in_battle(dice, |rules, state| {
            resolve_action(&context, rules, state, ActionDefinition::Skill(&skill))
        });
        Ok(serialize_result(report))
    }))
}

fn prepare_item<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Serialize)]
    struct ItemReport<'a> {
        #[serde(flatten)]
        action: StatusReport<'a, ActionReport>,
        /// The new value of each stat in the item's `grow`.
        #[serde(rename = "grown", skip_serializing_if = "OrderedMap::is_empty")]
        grown_stats: OrderedMap<i64>,
    }
    let context = FormulaContext::take_from_args(content, &mut args, USER_AND_TARGET_KEYS)?;
    let item: Item = context.take_skill_or_item(&mut args, "item", &content.party.items)?;
    context.read_remaining_args::<NoArgs>(&args)?;
    Ok(Box::new(move |dice| {
        let report = context.evaluate_in_battle(dice, |rules, state| {
            let action = resolve_action(&context, rules, state, ActionDefinition::Item(&item));
            let mut grown_stats = OrderedMap::default();
            for &stat in item.grow.keys() {
                grown_stats.insert(stat.as_str(), rules.get_stats(TARGET_ID).get_stat(stat));
            }
            ItemReport { action, grown_stats }
        });
        Ok(serialize_result(report))
    }))
}

fn prepare_slip_damage<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Serialize)]
    struct SlipReport {
        damage: i64,
    }
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(&args, |context, NoArgs {}, rules, state| {
        let damage = rules.apply_slip_damage(state, TARGET_ID);
        serialize_result(context.build_status_report(state, SlipReport { damage }))
    })
}

fn prepare_action_speed<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        speeds: Option<Vec<BoundedInt<-9999, 9999>>>,
    }
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(&args, |_, Args { speeds }, rules, state| {
        let speeds = speeds.as_ref().map_or(vec![0], |speeds| speeds.iter().map(|speed| **speed).collect());
        serialize_field!(speed: rules.roll_speed(state, TARGET_ID, &speeds))
    })
}

fn prepare_stat<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        stat: Stat,
    }
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(
        &args,
        |_, &Args { stat }, rules, _| serialize_field!(value: rules.get_stats(TARGET_ID).get_stat(stat)),
    )
}

fn prepare_tp_charge<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        damage: SignedAmount,
    }
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(&args, |_, &Args { damage }, rules, state| {
        rules.add_tp_for_damage(state, TARGET_ID, (*damage).max(0));
        serialize_field!(tp: get_target_tp(state))
    })
}

fn prepare_regeneration<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Serialize)]
    struct RegenerationReport {
        tp: i64,
    }
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(&args, |context, NoArgs {}, rules, state| {
        rules.apply_regeneration(state, TARGET_ID);
        serialize_result(context.build_status_report(state, RegenerationReport { tp: get_target_tp(state) }))
    })
}

fn prepare_action_count<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(
        &args,
        |_, NoArgs {}, rules, state| serialize_field!(actions: rules.plan_action_count(state, TARGET_ID)),
    )
}

fn prepare_states<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Serialize)]
    struct RestrictionReport {
        restriction: Restriction,
    }
    StepArgs::validate_stat(content, &args, false)?;
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(&args, |context, step_args: &StepArgs, rules, state| {
        step_args.apply_steps(rules, state);
        let restriction = rules.get_stats(TARGET_ID).restriction;
        serialize_result(context.build_status_report(state, RestrictionReport { restriction }))
    })
}

fn prepare_buffs<'c>(content: &'c Content, mut args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    StepArgs::validate_stat(content, &args, true)?;
    let context = FormulaContext::take_from_args(content, &mut args, SINGLE_BATTLER_KEYS)?;
    context.into_prepared_op(&args, |context, step_args: &StepArgs, rules, state| {
        let history = step_args.apply_steps(rules, state);
        serialize_result(context.build_status_report(state, history))
    })
}
