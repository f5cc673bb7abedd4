//! Value iteration: computes each state's best probability of victory, from the lowest layer and hero HP upward.
//!
//! A whole row is solved at once. The rows that its outer branches lead to are already solved, and are summed as
//! vectors. Only the attack, which moves along the row, is evaluated cell by cell.

use std::mem::take;

use super::backward_cells::{CellSolver, SolvedRows};
use super::backward_prompt::{BackwardPrompt, PassCommand, PromptGroup, PromptTransition};
use super::budget::{Budget, OPERATIONS_PER_CELL};
use super::error::SolverError;
use super::layers::ResourceLayers;
use super::limits::MAX_SWEEPS;
use super::resources::Resources;
use super::rows::{
    BestCommands, MIN_IMPROVEMENT_FACTOR, PaddedRow, WeightedRow, add_scaled, select_max, write_weighted_sum,
};
use super::segment::{HpSegment, NodeVisits, compute_expected_repeats};
use super::table::TransitionTable;
use super::transition::{ATTACK_INDEX, Branch, BranchTarget, HIGH_HP_OPTION, Transition, TurnKind};
use crate::battle::Action;
use crate::rules::dq1::HpPair;

/// A cyclic group has converged when a sweep changes every value by less than this.
const CONVERGENCE_TOLERANCE: f64 = 1e-14;

pub(super) struct BackwardPass<'a> {
    /// For an enemy with a pattern, this replaces `segments` and `groups`, which are then empty.
    cell_solver: Option<CellSolver<'a>>,
    table: &'a TransitionTable,
    layers: &'a ResourceLayers,
    segments: &'a [HpSegment],
    groups: &'a [PromptGroup],
    /// The number of command indexes per hero HP.
    hero_hp_stride: usize,
    /// By layer, for those still needed: each state's probability of victory. Enemy HP 0 holds the terminal value.
    state_values: Vec<Vec<f64>>,
    oldest_layer_index: usize,
    /// Released layers, kept for reuse.
    buffer_pool: Vec<Vec<f64>>,
    /// One row per node. For an enemy node, the value of its outer branches at the current hero HP.
    outer_values: Vec<f64>,
    /// One entry per prompt of the current group.
    best_paid_commands: Vec<BestCommands>,
    best_non_attack_commands: BestCommands,
    scratch_row: Vec<f64>,
    padded_row: PaddedRow,
}

impl<'a> BackwardPass<'a> {
    pub fn new(
        table: &'a TransitionTable,
        layers: &'a ResourceLayers,
        segments: &'a [HpSegment],
        groups: &'a [PromptGroup],
    ) -> Self {
        let row_width = table.get_row_width();
        let prompt_count = table.iter_prompt_nodes().count();
        Self {
            cell_solver: table.has_pattern.then(|| CellSolver::new(table)),
            table,
            layers,
            segments,
            groups,
            hero_hp_stride: prompt_count * row_width,
            state_values: vec![Vec::new(); layers.get_layer_count()],
            oldest_layer_index: 0,
            buffer_pool: Vec::new(),
            outer_values: vec![0.0; table.nodes.len() * row_width],
            best_paid_commands: Vec::from_fn(prompt_count, |_| BestCommands::new(row_width)),
            best_non_attack_commands: BestCommands::new(row_width),
            scratch_row: vec![0.0; row_width],
            padded_row: PaddedRow::new(row_width),
        }
    }

    pub fn hero_hp_stride(&self) -> usize {
        self.hero_hp_stride
    }

    /// A lower bound of the operations that solving one layer consumes, if no value is certain.
    pub fn count_min_layer_operations(&self) -> usize {
        self.cell_solver.as_ref().map_or(0, CellSolver::count_sweep_operations) * self.table.max_hp.hero_hp as usize
    }

    /// Returns, by hero HP, the value of starting the battle in a solved layer.
    pub fn compute_initial_values(&self, layer_index: usize) -> Vec<f64> {
        let table = self.table;
        let layer = &self.state_values[layer_index];
        Vec::from_fn(table.max_hp.hero_hp as usize + 1, |hero_hp| {
            let branch_values = table.initial_branches.iter().map(|branch| {
                let BranchTarget::Node(node_index) = branch.target else { return 0.0 };
                branch.probability * layer[table.get_row_range(hero_hp, node_index)][branch.enemy_hp_delta as usize]
            });
            branch_values.sum()
        })
    }

    /// Returns the value of taking `transition` in a solved state, or `None` if `resources` does not cover its cost.
    pub fn evaluate_transition(&self, transition: &Transition, hp_pair: HpPair, resources: Resources) -> Option<f64> {
        if !resources.can_afford(transition.cost) {
            return None;
        }
        let layer = &self.state_values[self.layers.encode_resources(resources.subtract_cost(transition.cost))];
        let branch_values = transition.iter_branches().map(|branch| {
            let BranchTarget::Node(node_index) = branch.target else { return 0.0 };
            let (next_hp, _) = self.table.max_hp.apply_deltas(hp_pair, branch.hero_hp_delta, branch.enemy_hp_delta);
            let row = &layer[self.table.get_row_range(next_hp.hero_hp as usize, node_index)];
            branch.probability * row[next_hp.enemy_hp as usize]
        });
        Some(branch_values.sum())
    }

    /// Solves a layer, and returns its best commands. `terminal_values` holds the value of defeating this form, by
    /// hero HP. It is empty for the last form, where that value is 1. The commands are valid only if
    /// `should_record_commands`.
    pub fn solve_layer(
        &mut self,
        layer_index: usize,
        terminal_values: &[f64],
        should_record_commands: bool,
        budget: &Budget,
    ) -> Result<Vec<u8>, SolverError> {
        let table = self.table;
        let row_width = table.get_row_width();
        let values_per_hero_hp = table.nodes.len() * row_width;
        let resources = self.layers.decode_resources(layer_index);
        let remaining_nodes = self.list_non_successor_random_nodes();
        self.release_unneeded_layers(layer_index);
        let mut layer = self.buffer_pool.pop().unwrap_or_else(|| vec![0.0; table.get_layer_size()]);
        let mut layer_commands = vec![0; (table.max_hp.hero_hp as usize + 1) * self.hero_hp_stride];
        for hero_hp in 1..=table.max_hp.hero_hp as usize {
            let (solved_rows, unsolved_rows) = layer.split_at_mut(hero_hp * values_per_hero_hp);
            let rows = &mut unsolved_rows[..values_per_hero_hp];
            let commands = &mut layer_commands[hero_hp * self.hero_hp_stride..][..self.hero_hp_stride];
            let terminal_value = terminal_values.get(hero_hp).copied().unwrap_or(1.0);
            if let Some(cell_solver) = &mut self.cell_solver {
                let get_paid_layer =
                    &|cost| &self.state_values[self.layers.encode_resources(resources.subtract_cost(cost))][..];
                let solved_rows = SolvedRows {
                    hero_hp,
                    resources,
                    lower_rows: solved_rows,
                    get_paid_layer,
                    terminal_value,
                    should_record_commands,
                };
                cell_solver.solve_rows(&solved_rows, rows, commands, budget)?;
                continue;
            }
            self.evaluate_enemy_actions(hero_hp, solved_rows);
            for group in self.groups {
                for (prompt_index, prompt) in group.prompts.iter().enumerate() {
                    self.evaluate_paid_commands(prompt, prompt_index, resources, hero_hp);
                    if group.is_cyclic {
                        // The row of the previous hero HP is the initial estimate.
                        rows[table.get_row_range(0, prompt.node_index)]
                            .copy_from_slice(&solved_rows[table.get_row_range(hero_hp - 1, prompt.node_index)]);
                    }
                    rows[prompt.node_index * row_width] = terminal_value;
                }
                self.sweep_until_converged(group, rows, commands, budget)?;
            }
            for &node_index in &remaining_nodes {
                self.evaluate_random_node(node_index, None, rows);
                rows[table.get_row_range(0, node_index)].copy_from_slice(&self.scratch_row);
                rows[node_index * row_width] = terminal_value;
            }
        }
        self.state_values[layer_index] = layer;
        Ok(layer_commands)
    }

    /// Lists the random nodes whose rows [`Self::sweep_prompt`] does not write.
    fn list_non_successor_random_nodes(&self) -> Vec<usize> {
        let is_successor = |node_index| {
            self.groups.iter().flat_map(|group| &group.prompts).any(|prompt| prompt.successor_node == node_index)
        };
        (0..self.table.nodes.len())
            .filter(|&node_index| !self.table.is_prompt(node_index) && !is_successor(node_index))
            .collect()
    }

    /// Moves to `buffer_pool` the layers that no single command can reach from `layer_index` or above.
    fn release_unneeded_layers(&mut self, layer_index: usize) {
        while self.oldest_layer_index + self.layers.max_index_decrement < layer_index {
            let layer = take(&mut self.state_values[self.oldest_layer_index]);
            if !layer.is_empty() {
                self.buffer_pool.push(layer);
            }
            self.oldest_layer_index += 1;
        }
    }

    /// Fills `outer_values` for `hero_hp`. `solved_rows` holds the current layer's rows for all lower hero HPs.
    fn evaluate_enemy_actions(&mut self, hero_hp: usize, solved_rows: &[f64]) {
        let table = self.table;
        for (node, sums) in table.nodes.iter().zip(self.outer_values.chunks_mut(table.get_row_width())) {
            if node.kind != TurnKind::Enemy {
                continue;
            }
            for HpSegment { hp_range, option_index, .. } in self.segments {
                let terms = iter_successor_rows(table, &node.options[*option_index], solved_rows, hero_hp)
                    .map(|(branch, row)| WeightedRow { weight: branch.probability, values: &row[hp_range.start..] });
                write_weighted_sum(&mut sums[hp_range.clone()], terms);
            }
        }
    }

    /// Fills `best_paid_commands[prompt_index]`.
    fn evaluate_paid_commands(
        &mut self,
        prompt: &BackwardPrompt,
        prompt_index: usize,
        resources: Resources,
        hero_hp: usize,
    ) {
        let table = self.table;
        let best_commands = &mut self.best_paid_commands[prompt_index];
        best_commands.values.fill(0.0);
        for &command_index in &prompt.paid_commands {
            if !resources.can_afford(table.command_costs[command_index]) {
                continue;
            }
            let transition = &table.nodes[prompt.node_index].options[command_index];
            let layer = &self.state_values[self.layers.encode_resources(resources.subtract_cost(transition.cost))];
            let max_damage = transition.outer_branches.iter().map(|branch| -branch.enemy_hp_delta).max().unwrap_or(0);
            if max_damage > 0 {
                // Every branch that does damage leads to the successor node.
                let successor_row = &layer[table.get_row_range(hero_hp, prompt.successor_node)];
                self.padded_row.load_row(successor_row, max_damage as usize);
            }
            let terms = iter_successor_rows(table, transition, layer, hero_hp).map(|(branch, row)| {
                let damage = -branch.enemy_hp_delta;
                let values = if damage > 0 { self.padded_row.get_shifted_row(damage as usize) } else { row };
                WeightedRow { weight: branch.probability, values }
            });
            write_weighted_sum(&mut self.scratch_row, terms);
            best_commands.update_with_candidate(
                command_index,
                self.scratch_row.iter().copied(),
                MIN_IMPROVEMENT_FACTOR,
            );
        }
    }

    /// Writes the value of the random node `source_node` to `scratch_row`, omitting the paths that return to
    /// `excluded_prompt` within a cell.
    fn evaluate_random_node(&mut self, source_node: usize, excluded_prompt: Option<usize>, rows: &[f64]) {
        let table = self.table;
        let max_enemy_hp = table.max_hp.enemy_hp as usize;
        for HpSegment { hp_range, option_index, expected_visits } in self.segments {
            let sums = &mut self.scratch_row[hp_range.clone()];
            let visited_nodes = &expected_visits[source_node];
            let included_nodes = visited_nodes.iter().filter(|visits| Some(visits.node_index) != excluded_prompt);
            let terms = included_nodes.filter_map(|&NodeVisits { node_index, expected_count }| {
                let source_rows = match table.nodes[node_index].kind {
                    TurnKind::Prompt => rows,
                    TurnKind::Enemy => &self.outer_values,
                    TurnKind::WakeCheck => return None,
                };
                let row = &source_rows[table.get_row_range(0, node_index)];
                Some(WeightedRow { weight: expected_count, values: &row[hp_range.start..] })
            });
            write_weighted_sum(sums, terms);
            for &NodeVisits { node_index, expected_count } in visited_nodes {
                let node = &table.nodes[node_index];
                if node.kind != TurnKind::Enemy {
                    continue;
                }
                // An enemy's row branches are heals, which are capped at `max_enemy_hp`.
                for branch in &node.options[*option_index].row_branches {
                    let row = &rows[table.get_row_range(0, branch.target_node)];
                    let weight = expected_count * branch.probability;
                    let min_healed_hp = table.apply_enemy_hp_delta(hp_range.start, branch.enemy_hp_delta);
                    let uncapped_values = &row[min_healed_hp..max_enemy_hp];
                    add_scaled(sums, weight, uncapped_values);
                    sums.iter_mut().skip(uncapped_values.len()).for_each(|sum| *sum += weight * row[max_enemy_hp]);
                }
            }
        }
    }

    #[inline(always)]
    fn sweep_until_converged(
        &mut self,
        group: &PromptGroup,
        rows: &mut [f64],
        commands: &mut [u8],
        budget: &Budget,
    ) -> Result<(), SolverError> {
        let row_width = self.table.get_row_width();
        let operations_per_sweep: usize = group
            .prompts
            .iter()
            .map(|prompt| row_width * (prompt.damage_distribution.len() + OPERATIONS_PER_CELL))
            .sum();
        for _ in 0..MAX_SWEEPS {
            budget.consume_operations(operations_per_sweep)?;
            let mut max_change = 0.0;
            for (prompt_index, prompt) in group.prompts.iter().enumerate() {
                let prompt_change = self.sweep_prompt(prompt, prompt_index, group.is_cyclic, rows, commands);
                max_change = select_max(max_change, prompt_change);
            }
            if max_change < CONVERGENCE_TOLERANCE {
                return Ok(());
            }
        }
        Err(SolverError::NotConverged)
    }

    /// Solves the rows of `prompt` and of its successor node. Returns the largest change of a value if `is_cyclic`,
    /// and otherwise 0.
    fn sweep_prompt(
        &mut self,
        prompt: &BackwardPrompt,
        prompt_index: usize,
        is_cyclic: bool,
        rows: &mut [f64],
        commands: &mut [u8],
    ) -> f64 {
        let table = self.table;
        let row_width = table.get_row_width();
        let flee_index = table.commands.iter().position(|&action| action == Action::Flee).unwrap_or(ATTACK_INDEX);
        // The successor node's value is `exit_value + return_probability * prompt_value`, because it may return to
        // the prompt with nothing changed.
        self.evaluate_random_node(prompt.successor_node, Some(prompt.node_index), rows);
        let exit_values = &self.scratch_row[..row_width];
        let low_segment = &self.segments[0];
        let high_segment = &self.segments[self.segments.len() - 1];
        let min_high_hp = high_segment.hp_range.start;
        // The arrays of two values below are indexed by this function, to avoid a branch.
        let get_option_index = |enemy_hp: usize| usize::from(enemy_hp < min_high_hp);
        let return_probabilities = [high_segment, low_segment]
            .map(|segment| segment.get_probability(prompt.successor_node, prompt.node_index));
        // A command that repeats forever has the value 0.
        let compute_repeats = |pass_probability: f64| {
            return_probabilities.map(|return_probability| {
                compute_expected_repeats(pass_probability * return_probability).unwrap_or(0.0)
            })
        };

        let mut alternatives = &self.best_paid_commands[prompt_index];
        if prompt.pass_command.is_some() || prompt.prompt_transition.is_some() {
            let best_commands = &mut self.best_non_attack_commands;
            best_commands.copy_from(alternatives);
            if let Some(PassCommand { command_index, pass_probability }) = prompt.pass_command {
                let weights = compute_repeats(pass_probability).map(|repeat_count| pass_probability * repeat_count);
                let values = exit_values
                    .iter()
                    .enumerate()
                    .map(|(enemy_hp, exit_value)| weights[get_option_index(enemy_hp)] * exit_value);
                best_commands.update_with_candidate(command_index, values, MIN_IMPROVEMENT_FACTOR);
            }
            if let Some(PromptTransition { command_index, target_node }) = prompt.prompt_transition {
                // This command is free, so it wins a tie.
                let values = rows[table.get_row_range(0, target_node)].iter().copied();
                best_commands.update_with_candidate(command_index, values, 1.0 / MIN_IMPROVEMENT_FACTOR);
            }
            alternatives = best_commands;
        }

        let row = &mut rows[table.get_row_range(0, prompt.node_index)][..row_width];
        let commands = &mut commands[prompt.command_offset..][..row_width];
        let alternative_values = &alternatives.values[..row_width];
        let alternative_commands = &alternatives.command_indices[..row_width];
        let miss_probability = prompt.miss_probability;
        let attack_repeats = compute_repeats(miss_probability);
        let mut max_change = 0.0;
        self.padded_row.load_row(row, prompt.damage_distribution.last().map_or(0, |outcome| outcome.damage));
        self.padded_row.update_ascending(&prompt.damage_distribution, |enemy_hp, hit_value| {
            let exit_value = exit_values[enemy_hp];
            let alternative_value = alternative_values[enemy_hp];
            let option_index = get_option_index(enemy_hp);
            let attack_value = (hit_value + miss_probability * exit_value) * attack_repeats[option_index];
            let prompt_value = select_max(attack_value, alternative_value);
            let command_index = if alternative_value > attack_value * MIN_IMPROVEMENT_FACTOR {
                alternative_commands[enemy_hp] as u8
            } else {
                ATTACK_INDEX as u8
            };
            commands[enemy_hp] = if prompt_value > 0.0 { command_index } else { flee_index as u8 };
            if is_cyclic {
                max_change = select_max(max_change, (prompt_value - row[enemy_hp]).abs());
            }
            row[enemy_hp] = prompt_value;
            exit_value + return_probabilities[option_index] * prompt_value
        });
        if is_cyclic && is_enemy_heal_only(table) {
            break_ties_toward_paid_commands(&self.best_paid_commands[prompt_index], row, commands);
        }
        rows[table.get_row_range(0, prompt.successor_node)].copy_from_slice(self.padded_row.get_shifted_row(0));
        max_change
    }
}

/// Returns whether the enemy has low-HP behavior and otherwise neither harms the hero nor flees.
fn is_enemy_heal_only(table: &TransitionTable) -> bool {
    let mut enemy_nodes = table.nodes.iter().filter(|node| node.kind == TurnKind::Enemy);
    table.has_low_hp_behavior() && enemy_nodes.all(|node| node.options[HIGH_HP_OPTION].outer_branches.is_empty())
}

/// Against an enemy that only heals, attacking forever ties with the best value. Giving ties to commands with a cost
/// makes the policy terminate.
fn break_ties_toward_paid_commands(paid_commands: &BestCommands, row: &[f64], commands: &mut [u8]) {
    for enemy_hp in 1..row.len() {
        if paid_commands.values[enemy_hp] * MIN_IMPROVEMENT_FACTOR > row[enemy_hp] {
            commands[enemy_hp] = paid_commands.command_indices[enemy_hp] as u8;
        }
    }
}

/// Iterates over the outer branches of `transition` that do not end the battle, each with its target row in `layer`.
#[inline(always)]
fn iter_successor_rows<'a>(
    table: &'a TransitionTable,
    transition: &'a Transition,
    layer: &'a [f64],
    hero_hp: usize,
) -> impl Iterator<Item = (&'a Branch, &'a [f64])> {
    transition.outer_branches.iter().filter_map(move |branch| {
        let target_hp = table.apply_hero_hp_delta(hero_hp, branch.hero_hp_delta);
        match branch.target {
            BranchTarget::Node(node_index) if target_hp > 0 => {
                Some((branch, &layer[table.get_row_range(target_hp, node_index)]))
            }
            _ => None,
        }
    })
}
