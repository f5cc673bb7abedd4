//! The backward pass's step for an enemy with a pattern: solves the rows of one hero HP cell by cell.
//!
//! Stances break the assumptions that let [`super::backward_pass`] solve one node's row at a time: several free
//! commands deal damage, and they lead to different nodes. Here every node of a cell is solved together.

use std::ops::Range;

use super::budget::Budget;
use super::dominance::list_useful_commands;
use super::error::SolverError;
use super::limits::MAX_SWEEPS;
use super::resources::Resources;
use super::rows::{BestCommands, MIN_IMPROVEMENT_FACTOR, add_scaled, compute_dot_product};
use super::table::TransitionTable;
use super::transition::{ATTACK_INDEX, BranchTarget, LocalBranch, RowBranch, Transition, TurnKind};
use crate::battle::Action;

/// The operations charged for each node of a cell, in addition to one per branch.
const OPERATIONS_PER_NODE: usize = 8;
/// A cell's own cycles converge geometrically. One that is left only once in a thousand passes needs this many.
const MAX_CELL_SWEEPS: usize = 50_000;

/// A probability of victory that more HP cannot measurably improve on.
const CERTAIN_VALUE: f64 = 1.0 - 1e-12;

/// The damaging row branches of an option that lead to one node.
struct DamageTerm {
    /// The index in `padded_rows` of the first value that `weights` applies to, at enemy HP 0.
    offset: usize,
    /// By descending damage, without gaps.
    weights: Vec<f64>,
}

/// An option that costs nothing.
struct FreeOption {
    option_index: usize,
    damage_terms: Vec<DamageTerm>,
    heal_branches: Vec<RowBranch>,
    local_branches: Vec<LocalBranch>,
}

struct CellNode {
    node_index: usize,
    is_prompt: bool,
    /// Of a prompt, its useful free commands. Of a random node, every option.
    free_options: Vec<FreeOption>,
    paid_commands: Vec<usize>,
    /// The offset of its row of commands among those of one hero HP.
    command_offset: usize,
    /// Of a prompt, the best paid command. Of a random node, the value of its outer branches.
    outer: BestCommands,
    /// By free option: the value of its branches that leave the current cell.
    exit_values: Vec<f64>,
    /// Whether the current cell's value is known to be certain, and so is not computed.
    is_certain: bool,
    /// The operations that computing one cell costs.
    operation_count: usize,
}

/// The rows that the outer branches from one hero HP lead to.
pub(super) struct SolvedRows<'a> {
    pub hero_hp: usize,
    pub resources: Resources,
    /// The current layer's rows for all lower hero HPs.
    pub lower_rows: &'a [f64],
    /// Returns the layer that remains after paying a cost.
    pub get_paid_layer: &'a dyn Fn(Resources) -> &'a [f64],
    pub terminal_value: f64,
    /// If false, the values are all that matters, and each starts from that of the previous hero HP.
    pub should_record_commands: bool,
}

pub(super) struct CellSolver<'a> {
    table: &'a TransitionTable,
    /// Each node comes after those that its local branches lead to, except along a cycle.
    nodes: Vec<CellNode>,
    /// For each node, one row of terminal values and then its own row, so that damage needs no clamping.
    padded_rows: Vec<f64>,
    /// By node index: the value in the current cell.
    cell_values: Vec<f64>,
    scratch_row: Vec<f64>,
    has_heal: bool,
}

impl FreeOption {
    fn new(table: &TransitionTable, transition: &Transition, option_index: usize) -> Self {
        let row_width = table.get_row_width();
        let (heal_branches, mut damage_branches): (Vec<RowBranch>, Vec<_>) =
            transition.row_branches.iter().partition(|branch| branch.enemy_hp_delta > 0);
        damage_branches.sort_by_key(|branch| (branch.target_node, branch.enemy_hp_delta));
        let get_damage = |branch: &RowBranch| (-branch.enemy_hp_delta as usize).min(row_width);
        let build_term = |branches: &[RowBranch]| {
            let max_damage = get_damage(&branches[0]);
            let mut weights = vec![0.0; max_damage - get_damage(&branches[branches.len() - 1]) + 1];
            for branch in branches {
                weights[max_damage - get_damage(branch)] += branch.probability;
            }
            DamageTerm { offset: (2 * branches[0].target_node + 1) * row_width - max_damage, weights }
        };
        Self {
            option_index,
            damage_terms: damage_branches
                .chunk_by(|left, right| left.target_node == right.target_node)
                .map(build_term)
                .collect(),
            heal_branches,
            local_branches: transition.local_branches.clone(),
        }
    }

    #[inline(always)]
    fn evaluate_row_branches(&self, table: &TransitionTable, padded_rows: &[f64], enemy_hp: usize) -> f64 {
        let mut value = 0.0;
        for term in &self.damage_terms {
            value += compute_dot_product(&term.weights, &padded_rows[term.offset + enemy_hp..]);
        }
        for branch in &self.heal_branches {
            let row_start = (2 * branch.target_node + 1) * table.get_row_width();
            value += branch.probability
                * padded_rows[row_start + table.apply_enemy_hp_delta(enemy_hp, branch.enemy_hp_delta)];
        }
        value
    }

    #[inline(always)]
    fn evaluate_local_branches(&self, cell_values: &[f64]) -> f64 {
        self.local_branches.iter().map(|branch| branch.probability * cell_values[branch.target_node]).sum()
    }
}

impl CellNode {
    fn new(table: &TransitionTable, node_index: usize) -> Self {
        let options = &table.nodes[node_index].options;
        let is_prompt = table.is_prompt(node_index);
        let option_indexes =
            if is_prompt { list_useful_commands(table, node_index) } else { Vec::from_iter(0..options.len()) };
        let (free_indexes, paid_commands): (Vec<_>, Vec<_>) =
            option_indexes.into_iter().partition(|&index| options[index].cost == Resources::default());
        let used_indexes = free_indexes.iter().take(if is_prompt { usize::MAX } else { 1 }).chain(&paid_commands);
        let branch_count: usize = used_indexes.map(|&index| options[index].iter_branches().count()).sum();
        Self {
            operation_count: OPERATIONS_PER_NODE + branch_count,
            node_index,
            is_prompt,
            exit_values: vec![0.0; free_indexes.len()],
            free_options: free_indexes
                .into_iter()
                .map(|index| FreeOption::new(table, &options[index], index))
                .collect(),
            paid_commands,
            is_certain: false,
            command_offset: table.compute_command_offset(node_index),
            outer: BestCommands::new(table.get_row_width()),
        }
    }
}

/// Lists the nodes in depth-first post-order along the local branches of their free options.
fn sort_nodes(nodes: Vec<CellNode>) -> Vec<CellNode> {
    fn visit_node(node_index: usize, unvisited_nodes: &mut [Option<CellNode>], sorted_nodes: &mut Vec<CellNode>) {
        let Some(node) = unvisited_nodes[node_index].take() else { return };
        for branch in node.free_options.iter().flat_map(|option| &option.local_branches) {
            visit_node(branch.target_node, unvisited_nodes, sorted_nodes);
        }
        sorted_nodes.push(node);
    }
    let mut unvisited_nodes: Vec<_> = nodes.into_iter().map(Some).collect();
    let mut sorted_nodes = Vec::new();
    for node_index in 0..unvisited_nodes.len() {
        visit_node(node_index, &mut unvisited_nodes, &mut sorted_nodes);
    }
    sorted_nodes
}

/// Adds the value of the outer branches of `transition` to `sums`, whose first entry is for `first_enemy_hp`.
fn add_outer_values(
    table: &TransitionTable,
    transition: &Transition,
    layer: &[f64],
    hero_hp: usize,
    first_enemy_hp: usize,
    sums: &mut [f64],
) {
    for branch in &transition.outer_branches {
        let target_hp = table.apply_hero_hp_delta(hero_hp, branch.hero_hp_delta);
        let (BranchTarget::Node(node_index), 1..) = (branch.target, target_hp) else { continue };
        let row = &layer[table.get_row_range(target_hp, node_index)];
        let damage = -branch.enemy_hp_delta as usize;
        let (overkilled_sums, shifted_sums) = sums.split_at_mut(damage.saturating_sub(first_enemy_hp).min(sums.len()));
        overkilled_sums.iter_mut().for_each(|sum| *sum += branch.probability * row[0]);
        add_scaled(shifted_sums, branch.probability, &row[first_enemy_hp.saturating_sub(damage)..]);
    }
}

impl<'a> CellSolver<'a> {
    pub fn new(table: &'a TransitionTable) -> Self {
        let node_count = table.nodes.len();
        let nodes = sort_nodes(Vec::from_fn(node_count, |node_index| CellNode::new(table, node_index)));
        Self {
            table,
            has_heal: nodes.iter().flat_map(|node| &node.free_options).any(|option| !option.heal_branches.is_empty()),

            nodes,
            padded_rows: vec![0.0; 2 * node_count * table.get_row_width()],
            cell_values: vec![0.0; node_count],
            scratch_row: vec![0.0; table.get_row_width()],
        }
    }

    /// The operations that one sweep over the rows of a hero HP consumes, if no value is certain.
    pub fn count_sweep_operations(&self) -> usize {
        self.table.max_hp.enemy_hp as usize * self.nodes.iter().map(|node| node.operation_count).sum::<usize>()
    }

    /// Fills `rows` and `commands`, which belong to `solved_rows.hero_hp`.
    pub fn solve_rows(
        &mut self,
        solved_rows: &SolvedRows,
        rows: &mut [f64],
        commands: &mut [u8],
        budget: &Budget,
    ) -> Result<(), SolverError> {
        let row_width = self.table.get_row_width();
        let previous_rows = &solved_rows.lower_rows[self.table.get_row_range(solved_rows.hero_hp - 1, 0).start..];
        for (padded_row, previous_row) in
            self.padded_rows.chunks_mut(2 * row_width).zip(previous_rows.chunks(row_width))
        {
            let (terminal_cells, cells) = padded_row.split_at_mut(row_width + 1);
            terminal_cells.fill(solved_rows.terminal_value);
            if solved_rows.should_record_commands {
                cells.fill(0.0);
            } else {
                cells.copy_from_slice(&previous_row[1..]);
            }
        }
        self.evaluate_outer_branches(solved_rows);
        // A prompt keeps this command only if victory is impossible.
        let flee_index = self.table.commands.iter().position(|&action| action == Action::Flee);
        commands.fill(flee_index.unwrap_or(ATTACK_INDEX) as u8);
        for _ in 0..MAX_SWEEPS {
            let mut has_changed = false;
            for enemy_hp in 1..=self.table.max_hp.enemy_hp as usize {
                has_changed |= self.solve_cell(enemy_hp, commands, budget)?;
            }
            if !has_changed || !self.has_heal {
                for (row, padded_row) in rows.chunks_mut(row_width).zip(self.padded_rows.chunks(2 * row_width)) {
                    row.copy_from_slice(&padded_row[row_width..]);
                }
                return Ok(());
            }
        }
        Err(SolverError::NotConverged)
    }

    fn evaluate_outer_branches(&mut self, solved_rows: &SolvedRows) {
        let table = self.table;
        let &SolvedRows { hero_hp, resources, lower_rows, get_paid_layer, .. } = solved_rows;
        for node in &mut self.nodes {
            let table_node = &table.nodes[node.node_index];
            // Only the enemy HPs from the first uncertain one up are evaluated.
            let row = &self.padded_rows[(2 * node.node_index + 1) * table.get_row_width()..]
                [..=table.max_hp.enemy_hp as usize];
            let Some(first_hp) = (1..row.len()).find(|&enemy_hp| row[enemy_hp] < CERTAIN_VALUE) else { continue };
            node.outer.values.fill(0.0);
            if table_node.kind == TurnKind::Enemy {
                for (option_index, transition) in table_node.options.iter().enumerate() {
                    let Range { start, end } = table.get_option_hp_range(option_index);
                    let hp_range = start.max(first_hp).min(end)..end;
                    add_outer_values(
                        table,
                        transition,
                        lower_rows,
                        hero_hp,
                        hp_range.start,
                        &mut node.outer.values[hp_range],
                    );
                }
            }
            for &command_index in &node.paid_commands {
                let transition = &table_node.options[command_index];
                if resources.can_afford(transition.cost) {
                    self.scratch_row.fill(0.0);
                    add_outer_values(
                        table,
                        transition,
                        get_paid_layer(transition.cost),
                        hero_hp,
                        first_hp,
                        &mut self.scratch_row[first_hp..],
                    );
                    let values = self.scratch_row.iter().copied();
                    node.outer.update_with_candidate(command_index, values, MIN_IMPROVEMENT_FACTOR);
                }
            }
        }
    }

    /// Raises the values of one cell until they are stable. Returns whether any has risen.
    ///
    /// A prompt changes its command only for a higher value, so the policy never repeats a harmless turn for ever.
    fn solve_cell(&mut self, enemy_hp: usize, commands: &mut [u8], budget: &Budget) -> Result<bool, SolverError> {
        let mut operation_count = self.nodes.len();
        let table = self.table;
        let row_width = table.get_row_width();
        let get_padded_index = |node: &CellNode| (2 * node.node_index + 1) * row_width + enemy_hp;
        let option_index = table.get_option_index(enemy_hp as i64);
        for node in &mut self.nodes {
            self.cell_values[node.node_index] = self.padded_rows[get_padded_index(node)];
            node.is_certain = self.cell_values[node.node_index] >= CERTAIN_VALUE;
            if node.is_certain {
                continue;
            }
            operation_count += node.operation_count;
            if node.is_prompt {
                for (exit_value, option) in node.exit_values.iter_mut().zip(&node.free_options) {
                    *exit_value = option.evaluate_row_branches(table, &self.padded_rows, enemy_hp);
                }
            } else {
                let row_value =
                    node.free_options[option_index].evaluate_row_branches(table, &self.padded_rows, enemy_hp);
                node.exit_values[option_index] = node.outer.values[enemy_hp] + row_value;
            }
        }
        let mut sweep_count = 0;
        while self.sweep_cell(enemy_hp, option_index, commands) {
            sweep_count += 1;
            if sweep_count == MAX_CELL_SWEEPS {
                return Err(SolverError::NotConverged);
            }
        }
        budget.consume_operations(operation_count + sweep_count * self.nodes.len())?;
        for node in &self.nodes {
            self.padded_rows[get_padded_index(node)] = self.cell_values[node.node_index];
        }
        Ok(sweep_count > 0)
    }

    /// Updates each node of a cell once. Returns whether any value has risen by more than a rounding error.
    #[inline(always)]
    fn sweep_cell(&mut self, enemy_hp: usize, option_index: usize, commands: &mut [u8]) -> bool {
        let mut has_changed = false;
        for node in self.nodes.iter().filter(|node| !node.is_certain) {
            let old_value = self.cell_values[node.node_index];
            let evaluate_option = |index: usize| {
                node.exit_values[index] + node.free_options[index].evaluate_local_branches(&self.cell_values)
            };
            let mut value = old_value;
            if node.is_prompt {
                let free_candidates = node.free_options.iter().enumerate();
                let candidates = free_candidates
                    .map(|(index, option)| (option.option_index, evaluate_option(index)))
                    .chain([(node.outer.command_indices[enemy_hp] as usize, node.outer.values[enemy_hp])]);
                for (command_index, candidate_value) in candidates {
                    if candidate_value > value * MIN_IMPROVEMENT_FACTOR {
                        value = candidate_value;
                        commands[node.command_offset + enemy_hp] = command_index as u8;
                    }
                }
            } else {
                value = evaluate_option(option_index);
            }
            has_changed |= value > old_value * MIN_IMPROVEMENT_FACTOR;
            self.cell_values[node.node_index] = value;
        }
        has_changed
    }
}
