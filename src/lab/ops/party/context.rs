//! The battle in which a `party` formula is evaluated.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::inline_content::InlineContent;
use crate::battle::{
    ActiveState, Allegiance, AlternatingTurns, Attribute, AttributeValue, Battle, BattleState, BattlerId, Command,
    Controller, Roster, Rules,
};
use crate::content::Content;
use crate::content::party::{
    BaseStats, BattlerProperties, KO_STATE_ID, Monster, PartyData, Percent, StatBonuses, State,
};
use crate::dice::Dice;
use crate::document::{BoundedInt, EntryKind, Id, IdRegistry, Node, Table, deserialize_node};
use crate::lab::ops::definition::{PreparedOp, take_required_arg};
use crate::lab::spec::{Diagnostics, prefix_error_paths};
use crate::rules::party::{BattlerRole, BattlerStats, PartyRules};

pub const USER_ID: BattlerId = BattlerId(0);
/// Also the `battler` of an op that has only one.
pub const TARGET_ID: BattlerId = BattlerId(1);
/// The JSON value for the remaining turns of an auto state, which does not expire.
const AUTO_STATE_TURNS: i64 = -1;

#[derive(Default, Deserialize)]
#[serde(default)]
struct BattlerSpec {
    #[serde(rename = "+stats")]
    stats: BaseStats,
    #[serde(rename = "+properties")]
    properties: BattlerProperties,
    #[serde(rename = "bonus")]
    stat_bonuses: StatBonuses,
    hp: Option<BoundedInt<0, 999_999>>,
    mp: Option<BoundedInt<0, 9999>>,
    tp: Percent,
    #[serde(rename = "guarding")]
    is_guarding: bool,
    #[serde(rename = "hidden")]
    is_hidden: bool,
    #[serde(rename = "states")]
    remaining_turns_by_state: BTreeMap<Id<State>, BoundedInt<AUTO_STATE_TURNS, 9999>>,
}

impl BattlerSpec {
    /// Reads a monster's id or a table of stats.
    fn from_node(content: &Content, registry: &IdRegistry, node: &Node) -> Result<Self, Diagnostics> {
        if node.as_str().is_none() {
            return deserialize_node(node, registry);
        }
        let monster_id: Id<Monster> = deserialize_node(node, registry)?;
        let monster = &content.party.monsters[monster_id];
        Ok(Self { stats: monster.stats, properties: monster.properties.clone(), ..Self::default() })
    }

    fn build_stats(&self) -> BattlerStats<'_> {
        let mut stats = BattlerStats::new(BattlerRole::Other, self.stats.to_array(), &self.properties);
        stats.add_stat_bonuses(&self.stat_bonuses);
        stats.is_guarding = self.is_guarding;
        stats
    }

    /// Sets the battler's states, and then its HP, MP and TP, whose maximums depend on the states.
    fn apply_status(&self, rules: &mut PartyRules, state: &mut BattleState, battler_id: BattlerId) {
        let active_states = self.remaining_turns_by_state.iter().map(|(&state_id, &turn_count)| ActiveState {
            state_id: state_id.into(),
            remaining_turns: (*turn_count != AUTO_STATE_TURNS).then_some(*turn_count),
        });
        state.roster[battler_id].states = active_states.collect();
        rules.sort_states(state, battler_id);
        rules.refresh_stats(state, battler_id);

        let battler = &mut state.roster[battler_id];
        battler.is_hidden = self.is_hidden;
        battler.is_knocked_out = self.remaining_turns_by_state.contains_key(&KO_STATE_ID);
        let hp = self.hp.map(|hp| *hp).or(battler.is_knocked_out.then_some(0));
        let mp = self.mp.map(|mp| *mp);
        for (attribute, initial_value) in [(Attribute::Hp, hp), (Attribute::Mp, mp), (Attribute::Tp, Some(*self.tp))] {
            if let Some(AttributeValue { max, .. }) = battler.get_attribute(&attribute) {
                let current = initial_value.unwrap_or(max).min(max);
                battler.set_attribute(attribute, AttributeValue { current, max });
            }
        }
    }
}

/// Starts a battle without the opening draws of [`PartyRules`], which are not part of any formula.
struct NoOpRules;

impl Rules for NoOpRules {
    fn choose_command(&mut self, _: &mut BattleState, _: BattlerId) -> Option<Command> {
        None
    }

    fn execute_command(&mut self, _: &mut BattleState, _: BattlerId, _: Command, _: bool) {}
}

/// An op's own result keys, followed by the target's status.
#[derive(Serialize)]
pub struct StatusReport<'a, T> {
    #[serde(flatten)]
    results: T,
    hp: i64,
    mp: i64,
    #[serde(rename = "states")]
    state_ids: Vec<&'a str>,
    /// Parallel to `state_ids`.
    #[serde(rename = "turns")]
    remaining_turns: Vec<i64>,
}

/// The arguments that all `party` formulas share: `defs`, two battlers and `slip_death`.
pub struct FormulaContext<'c> {
    data: Cow<'c, PartyData>,
    registry: Cow<'c, IdRegistry>,
    user: BattlerSpec,
    target: BattlerSpec,
    can_slip_kill: bool,
}

impl<'c> FormulaContext<'c> {
    /// Takes the shared arguments from `args`. Of `battler_keys`, `user` is the user and any other is the target.
    pub fn take_from_args(content: &'c Content, args: &mut Node, battler_keys: &[&str]) -> Result<Self, Diagnostics> {
        let mut context = Self {
            data: Cow::Borrowed(&content.party),
            registry: Cow::Borrowed(&content.names),
            user: BattlerSpec::default(),
            target: BattlerSpec::default(),
            can_slip_kill: true,
        };
        if let Some(inline_content) = InlineContent::take_from_args(content, args)? {
            context.data = Cow::Owned(inline_content.data);
            context.registry = Cow::Owned(inline_content.registry);
        }
        for &key in battler_keys {
            let Some(node) = args.take(key) else { continue };
            let spec = prefix_error_paths(key, BattlerSpec::from_node(content, &context.registry, &node))?;
            if key == "user" {
                context.user = spec;
            } else {
                context.target = spec;
            }
        }
        if let Some(node) = args.take("slip_death") {
            context.can_slip_kill = prefix_error_paths("slip_death", deserialize_node(&node, &context.registry))?;
        }
        Ok(context)
    }

    /// Takes `key` from `args`, as either an inline definition or an id in `entries`.
    pub fn take_skill_or_item<T: EntryKind + Clone + DeserializeOwned>(
        &self,
        args: &mut Node,
        key: &str,
        entries: &Table<T>,
    ) -> Result<T, Diagnostics> {
        let node = take_required_arg(args, key)?;
        let entry = match node.as_str() {
            Some(_) => deserialize_node(&node, &self.registry).map(|entry_id| entries[entry_id].clone()),
            None => deserialize_node(&node, &self.registry),
        };
        prefix_error_paths(key, entry)
    }

    /// Deserializes the arguments that have not been taken.
    pub fn read_remaining_args<T: DeserializeOwned>(&self, args: &Node) -> Result<T, Diagnostics> {
        deserialize_node(args, &self.registry)
    }

    /// Sets up a new battle that draws from `dice`, and calls `evaluate_formula` in it.
    pub fn evaluate_in_battle<'a, T>(
        &'a self,
        dice: &mut Dice,
        evaluate_formula: impl FnOnce(&mut PartyRules<'a>, &mut BattleState) -> T,
    ) -> T {
        let mut battler_stats = vec![self.user.build_stats(), self.target.build_stats()];
        let mut roster = Roster::default();
        for (stats, allegiance) in battler_stats.iter_mut().zip([Allegiance::Player, Allegiance::Hostile]) {
            roster = roster.with_faction("", allegiance, [stats.build_battler(&self.data, "", Controller::Script)]);
        }
        let battle_dice = std::mem::replace(dice, Dice::seeded(0));
        let mut battle = Battle::new(NoOpRules, roster, Box::new(AlternatingTurns::default()), battle_dice);
        battle.field.disable_history();
        battle.start().ok();

        let mut rules = PartyRules::new(&self.data, battler_stats);
        rules.can_slip_kill = self.can_slip_kill;
        self.user.apply_status(&mut rules, &mut battle.field, USER_ID);
        self.target.apply_status(&mut rules, &mut battle.field, TARGET_ID);
        let result = evaluate_formula(&mut rules, &mut battle.field);
        *dice = battle.field.dice;
        result
    }

    /// Appends the target's status to `results`.
    pub fn build_status_report<T>(&self, state: &BattleState, results: T) -> StatusReport<'_, T> {
        let target = &state.roster[TARGET_ID];
        let state_ids = target.states.iter().filter_map(|active_state| active_state.state_id.as_party());
        let remaining_turns =
            target.states.iter().map(|active_state| active_state.remaining_turns.unwrap_or(AUTO_STATE_TURNS));
        StatusReport {
            results,
            hp: target.hp().current,
            mp: target.get_current_value(&Attribute::Mp),
            state_ids: state_ids.map(|state_id| self.registry.get_id_str(state_id)).collect(),
            remaining_turns: remaining_turns.collect(),
        }
    }

    /// Reads the remaining arguments as a `T`, and binds them to `evaluate_formula`.
    pub fn into_prepared_op<T: DeserializeOwned + 'c>(
        self,
        args: &Node,
        evaluate_formula: impl Fn(&Self, &T, &mut PartyRules, &mut BattleState) -> Value + 'c,
    ) -> Result<PreparedOp<'c>, Diagnostics> {
        let args: T = self.read_remaining_args(args)?;
        Ok(Box::new(move |dice| {
            Ok(self.evaluate_in_battle(dice, |rules, state| evaluate_formula(&self, &args, rules, state)))
        }))
    }
}
