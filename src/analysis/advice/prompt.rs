//! Evaluates each command at one prompt of a duel.

use crate::battle::{Action, Outcome};
use crate::dice::{create_generator, enumerate_outcomes};
use crate::rules::dq1::{HpPair, Matchup, NextTurn, StatusFlags};
use crate::solver::{
    Budget, Prices, PromptQuery, Sampler, SimulatedHero, SolverError, TransitionTable, estimate_command_costs,
    evaluate_commands,
};
use crate::strategy::duel::{Plan, build_full_tables, find_auto_rules};

/// The battles simulated per command when the duel cannot be solved exactly.
const ESTIMATE_BATTLE_COUNT: u32 = 4000;

/// Probabilities that differ by less than this fraction are equal but for rounding.
const ROUNDING_TOLERANCE: f64 = 1e-10;
/// Against a pattern, most commands keep victory almost certain. Within this fraction, the cheapest one is the best.
const PATTERN_TOLERANCE: f64 = 1e-4;

/// The probability of victory after each command.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Advice {
    /// In order of preference among equals: the attack, then by ascending cost. Against a pattern, by the HP that the
    /// command is expected to cost.
    pub win_probabilities: Vec<(Action, f64)>,
    /// If false, the duel was too large to solve, and the probabilities are simulated with Auto playing afterward.
    pub is_exact: bool,
    /// The probability that Run succeeds.
    pub escape_probability: f64,
    has_pattern: bool,
}

impl Advice {
    /// Returns the action with the highest probability. A tie, within a tolerance, goes to the earliest.
    pub fn get_best_action(&self) -> Action {
        let tolerance = if self.has_pattern { PATTERN_TOLERANCE } else { ROUNDING_TOLERANCE };
        let max_probability = self.win_probabilities.iter().map(|&(_, probability)| probability).fold(0.0, f64::max);
        let is_best = |&&(_, probability): &&(Action, f64)| {
            probability > 0.0 && probability * (1.0 + tolerance) >= max_probability
        };
        self.win_probabilities.iter().find(is_best).map_or(Action::Attack, |&(action, _)| action)
    }

    fn new(matchup: &Matchup, flags: StatusFlags, win_probabilities: Vec<(Action, f64)>, is_exact: bool) -> Self {
        let escape_probability = compute_escape_probability(matchup, flags);
        Self { win_probabilities, is_exact, escape_probability, has_pattern: matchup.enemy.pattern.is_some() }
    }
}

/// Computes advice at the prompt with `flags` and `enemy_hp`. `matchup` holds the hero's current state, and victory
/// means defeating the enemy's last form.
pub fn compute_advice(
    matchup: &Matchup,
    flags: StatusFlags,
    enemy_hp: i64,
    budget: &Budget,
) -> Result<Advice, SolverError> {
    let hero = &matchup.hero;
    let mut tables = build_full_tables(matchup)?;
    let node_index = tables[0].ensure_prompt_node(matchup, flags)?;
    let hp_pair = HpPair { hero_hp: hero.hp, enemy_hp };
    let resources = tables[0].build_resources(hero.mp, |item_id| hero.get_item_count(item_id));
    match evaluate_commands(&tables, &[PromptQuery { node_index, hp_pair, resources }], None, budget) {
        Ok(probabilities) => {
            let win_probabilities = sort_by_preference(matchup, &tables[0], node_index, &probabilities.concat());
            Ok(Advice::new(matchup, flags, win_probabilities, true))
        }
        Err(SolverError::TooLarge | SolverError::NotConverged) => estimate_advice(matchup, flags, enemy_hp, budget),
        Err(error) => Err(error),
    }
}

/// Pairs each command of `table` with its entry of `probabilities`, if it has one.
fn sort_by_preference(
    matchup: &Matchup,
    table: &TransitionTable,
    node_index: usize,
    probabilities: &[Option<f64>],
) -> Vec<(Action, f64)> {
    let mut command_indexes = Vec::from_iter(0..probabilities.len());
    if table.has_pattern {
        let is_answer = |index: usize| !matches!(table.commands[index], Action::Flee | Action::Item(_));
        let costs = &estimate_command_costs(table, Prices::new(table, matchup.get_hp_per_mp()), is_answer)[node_index];
        command_indexes.sort_by(|&left, &right| costs[left].total_cmp(&costs[right]));
    }
    command_indexes.into_iter().filter_map(|index| Some((table.commands[index], probabilities[index]?))).collect()
}

fn compute_escape_probability(matchup: &Matchup, flags: StatusFlags) -> f64 {
    let outcomes = enumerate_outcomes(|dice| {
        matchup.resolve_hero_action(flags, Action::Flee, dice).next_turn == NextTurn::Ended(Outcome::Fled)
    });
    outcomes.into_iter().flatten().find(|&(has_fled, _)| has_fled).map_or(0.0, |(_, probability)| probability)
}

/// Like [`compute_advice`], by simulating Auto after each command.
pub fn estimate_advice(
    matchup: &Matchup,
    flags: StatusFlags,
    enemy_hp: i64,
    budget: &Budget,
) -> Result<Advice, SolverError> {
    let mut tables = build_full_tables(matchup)?;
    let node_index = tables[0].ensure_prompt_node(matchup, flags)?;
    let plan = Plan::from_rules(matchup, tables, &find_auto_rules(matchup)?);
    let samplers: Vec<_> = plan.tables.iter().map(Sampler::new).collect();
    let mut probabilities = Vec::new();
    for command_index in 0..plan.tables[0].commands.len() {
        let mut rng = create_generator(0);
        let mut victory_count = 0;
        for _ in 0..ESTIMATE_BATTLE_COUNT {
            budget.consume_operations(1)?;
            let mut hero = SimulatedHero { hp: plan.initial_hp, resources: plan.initial_resources, turn_count: 0 };
            let first_command = Some(command_index);
            let mut outcome = samplers[0].simulate_from_node(
                &plan.policies[0],
                &mut hero,
                &mut rng,
                node_index,
                enemy_hp,
                first_command,
            );
            for (sampler, policy) in samplers.iter().zip(&plan.policies).skip(1) {
                if outcome == Some(Outcome::Victory) {
                    outcome = sampler.simulate_battle(policy, &mut hero, &mut rng);
                }
            }
            victory_count += u32::from(outcome == Some(Outcome::Victory));
        }
        probabilities.push(Some(f64::from(victory_count) / f64::from(ESTIMATE_BATTLE_COUNT)));
    }
    let win_probabilities = sort_by_preference(matchup, &plan.tables[0], node_index, &probabilities);
    Ok(Advice::new(matchup, flags, win_probabilities, false))
}
