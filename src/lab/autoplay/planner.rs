//! Chooses a strategy for a duel by simulating the candidates.

use crate::analysis::simulation;
use crate::content::dq1::{Dq1Data, Rule};
use crate::rules::dq1::Matchup;
use crate::session::BattleResult;
use crate::strategy::duel::{Plan, Strategy};

const SAMPLE_BATTLE_COUNT: u64 = 200;
/// Scores and costs are in points: all of the hero's MP cost 100.
const FULL_MP_COST: i64 = 100;
const FULL_HP_COST: i64 = 50;
const ITEM_COST: i64 = 20;
/// A safe strategy whose mean cost per battle is below this limit is accepted without trying others.
const NEW_ENEMY_COST_LIMIT: i64 = 8;
const KNOWN_ENEMY_COST_LIMIT: i64 = 25;

/// The circumstances of a duel, which determine the value of each outcome.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EncounterKind {
    Guard,
    /// A random encounter while the hero is on the way to rest.
    DuringRetreat,
    Random,
}

impl EncounterKind {
    fn get_victory_value(self) -> i64 {
        match self {
            Self::Guard => 2000,
            Self::DuringRetreat => 10,
            Self::Random => 100,
        }
    }

    fn get_defeat_cost(self) -> i64 {
        match self {
            Self::Guard => 0,
            Self::DuringRetreat | Self::Random => 1000,
        }
    }
}

/// The totals of a strategy over [`SAMPLE_BATTLE_COUNT`] simulated duels.
pub struct StrategyEvaluation {
    pub strategy: Strategy,
    pub plan: Plan,
    score: i64,
    resource_cost: i64,
    /// Whether the hero never lost and never fled.
    is_safe: bool,
}

/// Returns `None` if `strategy` cannot be planned, or if it flees from a guard, which would have to be fought again.
fn evaluate_strategy(matchup: &Matchup, kind: EncounterKind, strategy: Strategy) -> Option<StrategyEvaluation> {
    let plan = Plan::new(matchup, &strategy).ok()?;
    let stats = simulation::run_quick_sample(&plan, SAMPLE_BATTLE_COUNT);
    let get_result_count = |result: BattleResult| stats.outcome_counts[result as usize] as i64;
    let victory_count = get_result_count(BattleResult::Victory);
    let defeat_count = get_result_count(BattleResult::Defeat);
    let flee_count = get_result_count(BattleResult::Fled);
    if kind == EncounterKind::Guard && flee_count > 0 {
        return None;
    }
    let resource_cost = FULL_HP_COST * stats.hp_lost / matchup.hero.max_hp
        + FULL_MP_COST * stats.mp_spent / matchup.hero.max_mp.max(1)
        + ITEM_COST * stats.items_spent;
    let score = kind.get_victory_value() * victory_count - kind.get_defeat_cost() * defeat_count - resource_cost;
    Some(StrategyEvaluation { strategy, plan, score, resource_cost, is_safe: defeat_count + flee_count == 0 })
}

/// Chooses `previous_strategy`, or else Auto. If that is expensive or unsafe, or the enemy is a guard, it chooses the
/// best of that, Auto and the strategies in `data`.
pub fn choose_strategy(
    data: &Dq1Data,
    matchup: &Matchup,
    kind: EncounterKind,
    previous_strategy: Option<Strategy>,
) -> Option<StrategyEvaluation> {
    let cost_limit = if previous_strategy.is_some() { KNOWN_ENEMY_COST_LIMIT } else { NEW_ENEMY_COST_LIMIT };
    let is_auto_initial_candidate = matches!(previous_strategy, None | Some(Strategy::Auto));
    let mut best_evaluation = previous_strategy
        .and_then(|strategy| evaluate_strategy(matchup, kind, strategy))
        .or_else(|| evaluate_strategy(matchup, kind, Strategy::Auto))?;
    let is_cheap = best_evaluation.resource_cost < cost_limit * SAMPLE_BATTLE_COUNT as i64;
    if kind != EncounterKind::Guard && best_evaluation.is_safe && is_cheap {
        return Some(best_evaluation);
    }
    let auto_strategy = (!is_auto_initial_candidate).then_some(Strategy::Auto);
    let rule_strategies = list_distinct_rule_lists(data, matchup).into_iter().map(Strategy::Rules);
    for strategy in auto_strategy.into_iter().chain(rule_strategies) {
        if let Some(evaluation) = evaluate_strategy(matchup, kind, strategy)
            && evaluation.score > best_evaluation.score
        {
            best_evaluation = evaluation;
        }
    }
    Some(best_evaluation)
}

/// The rules of each strategy in `data`, without those whose spell or item the hero lacks. Of the lists that then have
/// the same commands, only the first is returned.
fn list_distinct_rule_lists(data: &Dq1Data, matchup: &Matchup) -> Vec<Vec<Rule>> {
    let legal_actions = matchup.list_legal_actions();
    let mut rule_lists: Vec<Vec<Rule>> = Vec::new();
    for (_, strategy) in data.strategies.iter() {
        let mut rules = strategy.rules.clone();
        rules.retain(|rule| {
            let action = data.commands[rule.command].into();
            matchup.get_ability(action).is_none() || legal_actions.contains(&action)
        });
        if !rule_lists.iter().any(|earlier_rules| has_same_commands(earlier_rules, &rules)) {
            rule_lists.push(rules);
        }
    }
    rule_lists
}

fn has_same_commands(first_rules: &[Rule], second_rules: &[Rule]) -> bool {
    first_rules.iter().map(|rule| rule.command).eq(second_rules.iter().map(|rule| rule.command))
}
