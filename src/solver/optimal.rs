//! Optimal play: the policy that maximizes the probability of defeating an enemy's last form.

use std::sync::Arc;

use super::backward_pass::BackwardPass;
use super::backward_prompt::build_prompt_groups;
use super::budget::Budget;
use super::error::SolverError;
use super::layers::ResourceLayers;
use super::policy::Policy;
use super::resources::Resources;
use super::segment::HpSegment;
use super::table::TransitionTable;
use crate::rules::dq1::HpPair;

/// The best command in every state of one form.
#[derive(Clone, Debug)]
pub struct OptimalPolicy {
    layers: Arc<ResourceLayers>,
    /// By layer: command indexes, in one row per hero HP and prompt.
    commands_by_layer: Vec<Vec<u8>>,
    /// By node: the offset of its row among those of one hero HP.
    row_offsets: Vec<usize>,
    /// The number of command indexes per hero HP.
    hero_hp_stride: usize,
}

impl Policy for OptimalPolicy {
    #[inline]
    fn choose_command(&self, node_index: usize, hp_pair: HpPair, resources: Resources) -> usize {
        let commands = &self.commands_by_layer[self.layers.encode_resources(resources)];
        let row_start = hp_pair.hero_hp as usize * self.hero_hp_stride + self.row_offsets[node_index];
        commands[row_start + hp_pair.enemy_hp as usize].into()
    }
}

/// Computes the optimal policy for each form. `tables` has one entry per form.
///
/// A tie goes to the lowest command index. Where victory is impossible, the policy flees.
pub fn compute_optimal_policies(
    tables: &[TransitionTable],
    initial_resources: Resources,
    budget: &Budget,
) -> Result<Vec<OptimalPolicy>, SolverError> {
    Ok(run_value_iteration(tables, initial_resources, budget, None, None)?.policies)
}

/// Computes the probability of victory of optimal play, which is faster without its policy.
pub fn compute_optimal_win_rate(
    tables: &[TransitionTable],
    initial_hp: i64,
    initial_resources: Resources,
    budget: &Budget,
) -> Result<f64, SolverError> {
    Ok(run_value_iteration(tables, initial_resources, budget, Some(&[]), None)?.initial_values[initial_hp as usize])
}

/// A state of the first form at which to evaluate every command.
#[derive(Clone, Copy)]
pub struct PromptQuery {
    pub node_index: usize,
    pub hp_pair: HpPair,
    pub resources: Resources,
}

/// The value of defeating the last form with some HP and resources left, from 0 to 1.
pub type VictoryValue<'a> = &'a dyn Fn(i64, Resources) -> f64;

/// For each of `queries`, computes the expected value after each command, assuming optimal play afterward. An entry is
/// `None` if the query's resources do not cover that command's cost.
///
/// Without `victory_value`, the value is the probability of victory. Each query must be reachable from the first.
pub fn evaluate_commands(
    tables: &[TransitionTable],
    queries: &[PromptQuery],
    victory_value: Option<VictoryValue>,
    budget: &Budget,
) -> Result<Vec<Vec<Option<f64>>>, SolverError> {
    let Some(first_query) = queries.first() else { return Ok(Vec::new()) };
    Ok(run_value_iteration(tables, first_query.resources, budget, Some(queries), victory_value)?.command_values)
}

struct Solution {
    /// By hero HP: the value at the start of the first form, with all resources.
    initial_values: Vec<f64>,
    /// With queries, these hold no commands, to save memory.
    policies: Vec<OptimalPolicy>,
    /// One entry per query.
    command_values: Vec<Vec<Option<f64>>>,
}

fn run_value_iteration(
    tables: &[TransitionTable],
    resources: Resources,
    budget: &Budget,
    queries: Option<&[PromptQuery]>,
    victory_value: Option<VictoryValue>,
) -> Result<Solution, SolverError> {
    let should_record_commands = queries.is_none();
    let queries = queries.unwrap_or_default();
    let layers = Arc::new(ResourceLayers::new(tables, resources)?);
    let layer_count = layers.get_layer_count();
    let mut solution =
        Solution { initial_values: Vec::new(), policies: Vec::new(), command_values: vec![Vec::new(); queries.len()] };
    let reachable_layers = (0..layer_count).filter(|&index| layers.is_reachable[index]);
    // By layer, then hero HP: the value of defeating the current form, which is the initial value of the next form.
    let mut terminal_values = vec![Vec::new(); layer_count];
    if let Some(victory_value) = victory_value {
        for layer_index in reachable_layers.clone() {
            let resources = layers.decode_resources(layer_index);
            terminal_values[layer_index] =
                (0..=tables[0].max_hp.hero_hp).map(|hp| victory_value(hp, resources)).collect();
        }
    }
    for (form_index, table) in tables.iter().enumerate().rev() {
        let segments = HpSegment::build_segments(table);
        let groups = build_prompt_groups(table, &segments);
        let mut backward_pass = BackwardPass::new(table, &layers, &segments, &groups);
        let mut commands_by_layer = vec![Vec::new(); layer_count];
        if should_record_commands || victory_value.is_some() {
            budget.require_operations(backward_pass.count_min_layer_operations() * reachable_layers.clone().count())?;
        }
        for layer_index in reachable_layers.clone() {
            let commands = backward_pass.solve_layer(
                layer_index,
                &terminal_values[layer_index],
                should_record_commands,
                budget,
            )?;
            terminal_values[layer_index] = backward_pass.compute_initial_values(layer_index);
            if should_record_commands {
                commands_by_layer[layer_index] = commands;
            }
            for (query, command_values) in queries.iter().zip(&mut solution.command_values) {
                if form_index == 0 && layers.encode_resources(query.resources) == layer_index {
                    let transitions = table.nodes[query.node_index].options.iter();
                    *command_values = transitions
                        .map(|transition| backward_pass.evaluate_transition(transition, query.hp_pair, query.resources))
                        .collect();
                }
            }
        }
        let policy = OptimalPolicy {
            layers: Arc::clone(&layers),
            commands_by_layer,
            row_offsets: Vec::from_fn(table.nodes.len(), |node_index| table.compute_command_offset(node_index)),
            hero_hp_stride: backward_pass.hero_hp_stride(),
        };
        solution.policies.insert(0, policy);
    }
    Ok(Solution { initial_values: terminal_values.pop().unwrap_or_default(), ..solution })
}
