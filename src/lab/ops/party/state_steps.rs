//! The `steps` argument of `party.states` and `party.buffs`.

use serde::{Deserialize, Serialize};

use super::context::TARGET_ID;
use crate::battle::BattleState;
use crate::content::Content;
use crate::content::party::{Stat, State};
use crate::document::{BoundedInt, Id, Node, deserialize_node};
use crate::lab::spec::{Diagnostics, create_diagnostics, prefix_error_paths};
use crate::rules::party::PartyRules;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StateStep {
    Add(Id<State>),
    Remove(Id<State>),
    AddAuto(Id<State>),
    RemoveAuto(Id<State>),
    SetHp(BoundedInt<-9_999_999, 9_999_999>),
    RecoverAll,
    Buff(BoundedInt<0, 9999>),
    Debuff(BoundedInt<0, 9999>),
    Clear,
    TurnStart,
    TurnEnd,
    RoundEnd,
    BattleEnd,
}

impl StateStep {
    fn apply(self, rules: &mut PartyRules, state: &mut BattleState, stat: Stat) {
        match self {
            Self::Add(state_id) => rules.add_state(state, None, TARGET_ID, state_id, false),
            Self::Remove(state_id) => rules.remove_state(state, TARGET_ID, state_id, false),
            Self::AddAuto(state_id) => rules.add_state(state, None, TARGET_ID, state_id, true),
            Self::RemoveAuto(state_id) => rules.remove_state(state, TARGET_ID, state_id, true),
            Self::SetHp(hp) => rules.set_hp(state, TARGET_ID, *hp),
            Self::RecoverAll => rules.recover_all(state, TARGET_ID),
            Self::Buff(turn_count) => {
                rules.change_buff_level(state, None, TARGET_ID, stat, 1, *turn_count);
            }
            Self::Debuff(turn_count) => {
                rules.change_buff_level(state, None, TARGET_ID, stat, -1, *turn_count);
            }
            Self::Clear => {
                rules.clear_buff(state, TARGET_ID, stat);
            }
            Self::TurnStart => rules.process_turn_start(state, TARGET_ID),
            Self::TurnEnd => rules.process_turn_end(state, TARGET_ID),
            Self::RoundEnd => rules.process_round_end(state, TARGET_ID),
            Self::BattleEnd => rules.process_battle_end(state, TARGET_ID),
        }
    }
}

/// One stat of the target, after each step.
#[derive(Default, Serialize)]
pub struct StatHistory {
    #[serde(rename = "levels")]
    buff_levels: Vec<i64>,
    #[serde(rename = "values")]
    stat_values: Vec<i64>,
}

#[derive(Deserialize)]
pub struct StepArgs {
    stat: Option<Stat>,
    steps: Vec<StateStep>,
}

impl StepArgs {
    /// Checks that `stat` is present and buffable if any step changes a buff, and present if `is_stat_required`.
    pub fn validate_stat(content: &Content, args: &Node, is_stat_required: bool) -> Result<(), Diagnostics> {
        let is_buff_step =
            |step: &Node| step.as_str() == Some("clear") || step.get("buff").is_some() || step.get("debuff").is_some();
        let has_buff_step = args.get_or_self("steps").as_list().iter().any(is_buff_step);
        if let Some(stat_node) = args.get("stat") {
            let stat: Stat = prefix_error_paths("stat", deserialize_node(stat_node, &content.names))?;
            if has_buff_step && !stat.is_buffable() {
                return Err(create_diagnostics(args, "stat", "this stat takes no buffs"));
            }
        } else if has_buff_step || is_stat_required {
            return Err(create_diagnostics(args, "", "`stat` is missing"));
        }
        Ok(())
    }

    pub fn apply_steps(&self, rules: &mut PartyRules, state: &mut BattleState) -> StatHistory {
        let stat = self.stat.unwrap_or(Stat::MaxHp);
        let mut history = StatHistory::default();
        for step in &self.steps {
            step.apply(rules, state, stat);
            history.buff_levels.push(state.roster[TARGET_ID].find_buff(stat).map_or(0, |buff| buff.amount));
            history.stat_values.push(rules.get_stats(TARGET_ID).get_stat(stat));
        }
        history
    }
}
