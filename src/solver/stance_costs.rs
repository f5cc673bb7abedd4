//! Estimates what each command costs at each prompt, for a player who cannot see the enemy's HP.
//!
//! Without HP, the state is the node alone. Each point of damage is taken to have the same chance of ending the fight,
//! and the cost of a command is the HP that the hero expects to lose from then on.

use super::table::TransitionTable;
use super::transition::{BranchTarget, Transition};
use crate::battle::Outcome;

/// Keeps the costs finite where no command deals damage.
const DISCOUNT_FACTOR: f64 = 0.99;
const SWEEP_COUNT: usize = 40;

/// Prices in HP of the hero.
#[derive(Clone, Copy)]
pub struct Prices {
    per_turn: f64,
    per_mp: f64,
    enemy_flight: f64,
    /// The extra price of each HP in a hit that would take all of them. It falls linearly with the hit's size.
    risk_premium: f64,
    /// The expected remaining HP of the enemy, as a fraction of its maximum.
    remaining_hp_ratio: f64,
}

impl Prices {
    /// A turn costs a fiftieth of the hero's maximum HP, and an enemy that gets away costs all of it.
    pub fn new(table: &TransitionTable, per_mp: f64) -> Self {
        let max_hp = table.max_hp.hero_hp as f64;
        Self { per_turn: max_hp / 50.0, per_mp, enemy_flight: max_hp, risk_premium: 0.0, remaining_hp_ratio: 0.7 }
    }

    /// Makes one heavy hit dearer than several light ones of the same total, and relies less on a finishing blow.
    pub fn with_caution(self) -> Self {
        Self { risk_premium: 12.0, remaining_hp_ratio: 1.5, ..self }
    }
}

/// An option without its distribution of damage.
struct OptionSummary {
    immediate_cost: f64,
    /// Each target node, and the probability of reaching it with the fight still running.
    successors: Vec<(usize, f64)>,
}

impl OptionSummary {
    /// The mean of `transitions`, each with its weight.
    fn new<'t>(
        table: &TransitionTable,
        transitions: impl Iterator<Item = (&'t Transition, f64)>,
        prices: Prices,
    ) -> Self {
        let mut summary = Self { immediate_cost: 0.0, successors: Vec::new() };
        let remaining_hp = prices.remaining_hp_ratio * table.max_hp.enemy_hp as f64;
        for (transition, weight) in transitions {
            for branch in transition.iter_branches() {
                let probability = weight * branch.probability;
                let damage = -branch.hero_hp_delta.min(0) as f64;
                let price = 1.0 + prices.risk_premium * damage / table.max_hp.hero_hp as f64;
                summary.immediate_cost += probability * damage * price;
                match branch.target {
                    BranchTarget::Terminal(Outcome::EnemyFled) => {
                        summary.immediate_cost += probability * prices.enemy_flight
                    }
                    BranchTarget::Terminal(_) => {}
                    BranchTarget::Node(node_index) => {
                        let damage_ratio = -branch.enemy_hp_delta as f64 / remaining_hp;
                        // A heal cannot make a probability exceed 1, so it is charged as the turns that it adds.
                        summary.immediate_cost -= probability * damage_ratio.clamp(-1.0, 0.0) * prices.enemy_flight;
                        summary.add_successor(node_index, probability * (1.0 - damage_ratio.clamp(0.0, 1.0)));
                    }
                }
            }
        }
        summary
    }

    fn add_successor(&mut self, node_index: usize, probability: f64) {
        match self.successors.iter_mut().find(|(known_index, _)| *known_index == node_index) {
            Some((_, total_probability)) => *total_probability += probability,
            None => self.successors.push((node_index, probability)),
        }
    }

    fn compute_cost(&self, node_costs: &[f64]) -> f64 {
        let later_cost: f64 =
            self.successors.iter().map(|&(node_index, probability)| probability * node_costs[node_index]).sum();
        self.immediate_cost + DISCOUNT_FACTOR * later_cost
    }
}

/// The options of a node: one per command at a prompt, and otherwise their mean over the HP of the node's phase.
fn summarize_options(table: &TransitionTable, node_index: usize, prices: Prices) -> Vec<OptionSummary> {
    let node = &table.nodes[node_index];
    if table.is_prompt(node_index) {
        let summarize_command = |transition: &Transition| {
            let mut summary = OptionSummary::new(table, [(transition, 1.0)].into_iter(), prices);
            summary.immediate_cost += prices.per_turn + prices.per_mp * transition.cost.mp as f64;
            summary
        };
        return node.options.iter().map(summarize_command).collect();
    }
    let get_phase = |node_index: usize| table.nodes[node_index].flags.enemy_stance.map(|stance| stance.phase_index);
    let stays_in_phase = |transition: &Transition| {
        transition.iter_branches().all(|branch| match branch.target {
            BranchTarget::Node(target_index) => get_phase(target_index) <= get_phase(node_index).or(Some(0)),
            BranchTarget::Terminal(_) => true,
        })
    };
    let get_width = |option_index: usize| table.get_option_hp_range(option_index).len().max(1) as f64;
    let options =
        node.options.iter().enumerate().filter(|&(index, transition)| index == 0 || stays_in_phase(transition));
    let total_width: f64 = options.clone().map(|(index, _)| get_width(index)).sum();
    vec![OptionSummary::new(
        table,
        options.map(|(index, transition)| (transition, get_width(index) / total_width)),
        prices,
    )]
}

/// Returns the cost of each command at each prompt, indexed by node and then by command, if the hero afterward always
/// chooses the cheapest command whose index satisfies `is_allowed`.
pub fn estimate_command_costs(
    table: &TransitionTable,
    prices: Prices,
    is_allowed: impl Fn(usize) -> bool,
) -> Vec<Vec<f64>> {
    let summaries = Vec::from_fn(table.nodes.len(), |node_index| summarize_options(table, node_index, prices));
    let mut node_costs = vec![0.0; summaries.len()];
    for _ in 0..SWEEP_COUNT {
        for (node_index, options) in summaries.iter().enumerate().rev() {
            let allowed_options = options.iter().enumerate().filter(|&(index, _)| index == 0 || is_allowed(index));
            node_costs[node_index] =
                allowed_options.map(|(_, option)| option.compute_cost(&node_costs)).fold(f64::INFINITY, f64::min);
        }
    }
    summaries.iter().map(|options| options.iter().map(|option| option.compute_cost(&node_costs)).collect()).collect()
}
