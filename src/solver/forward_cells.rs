//! The forward pass's step for an enemy with a pattern: propagates the rows of one hero HP cell by cell, along any
//! branches that the table has.

use std::mem::{swap, take};

use super::budget::Budget;
use super::error::SolverError;
use super::forward_prompt::MIN_PROBABILITY;
use super::limits::{MAX_IDLE_SWEEPS, MAX_SWEEPS};
use super::rows::VisitRow;
use super::table::TransitionTable;

/// The operations charged for each visit to a node within a cell.
const OPERATIONS_PER_VISIT: usize = 8;

/// One node within the current cell.
#[derive(Clone, Copy, Default)]
struct NodeFlow {
    pending_probability: f64,
    visit_count: f64,
    option_index: usize,
}

pub(super) struct CellPropagator<'a> {
    table: &'a TransitionTable,
    /// By node index.
    flows: Vec<NodeFlow>,
    /// The nodes whose rows may hold probability, and a flag for each node.
    active_nodes: Vec<usize>,
    is_active: Vec<bool>,
    /// The nodes with pending probability in this round and in the next.
    queue: Vec<usize>,
    next_queue: Vec<usize>,
    visited_nodes: Vec<usize>,
    /// Whether any probability has left the rows in this sweep.
    has_row_outflow: bool,
    /// Whether any has moved to a cell that this sweep has passed.
    has_backflow: bool,
}

impl<'a> CellPropagator<'a> {
    pub fn new(table: &'a TransitionTable) -> Self {
        Self {
            table,
            flows: vec![NodeFlow::default(); table.nodes.len()],
            active_nodes: Vec::new(),
            is_active: vec![false; table.nodes.len()],
            queue: Vec::new(),
            next_queue: Vec::new(),
            visited_nodes: Vec::new(),
            has_row_outflow: false,
            has_backflow: false,
        }
    }

    /// Moves the probability in `rows` to enemy HP 0 and to `option_visits`. Returns the part that never leaves.
    /// `choose_command` takes a prompt's node index and an enemy HP.
    pub fn propagate_rows(
        &mut self,
        rows: &mut [f64],
        option_visits: &mut [Vec<VisitRow>],
        choose_command: &dyn Fn(usize, usize) -> usize,
        budget: &Budget,
    ) -> Result<f64, SolverError> {
        let row_width = self.table.get_row_width();
        self.active_nodes.clear();
        for (node_index, row) in rows.chunks(row_width).enumerate() {
            self.is_active[node_index] = row[1..].iter().fold(false, |is_nonzero, &value| is_nonzero | (value > 0.0));
            self.active_nodes.extend(self.is_active[node_index].then_some(node_index));
        }
        let mut stalemate_probability = 0.0;
        let mut idle_sweep_count = 0;
        for _ in 0..MAX_SWEEPS {
            self.has_row_outflow = false;
            self.has_backflow = false;
            let mut operation_count = 0;
            for enemy_hp in (1..=self.table.max_hp.enemy_hp as usize).rev() {
                for &node_index in &self.active_nodes {
                    let probability = take(&mut rows[node_index * row_width + enemy_hp]);
                    if probability >= MIN_PROBABILITY {
                        self.flows[node_index].pending_probability = probability;
                        self.queue.push(node_index);
                    }
                }
                stalemate_probability += self.follow_local_branches(enemy_hp, choose_command, &mut operation_count);
                self.leave_cell(enemy_hp, rows, option_visits, &mut operation_count);
            }
            budget.consume_operations(operation_count)?;
            idle_sweep_count = if self.has_row_outflow { 0 } else { idle_sweep_count + 1 };
            if !self.has_backflow || idle_sweep_count == MAX_IDLE_SWEEPS {
                let remainder: f64 = rows.chunks_mut(row_width).flat_map(|row| &mut row[1..]).map(take).sum();
                return Ok(stalemate_probability + remainder);
            }
        }
        Err(SolverError::NotConverged)
    }

    /// Converts the pending probability to visit counts. Returns the part that is trapped in the cell.
    fn follow_local_branches(
        &mut self,
        enemy_hp: usize,
        choose_command: &dyn Fn(usize, usize) -> usize,
        operation_count: &mut usize,
    ) -> f64 {
        let table = self.table;
        let mut idle_round_count = 0;
        while !self.queue.is_empty() {
            // Any path to an exit is shorter than this.
            if idle_round_count > self.visited_nodes.len() {
                return self
                    .queue
                    .drain(..)
                    .map(|node_index| take(&mut self.flows[node_index].pending_probability))
                    .sum();
            }
            idle_round_count += 1;
            *operation_count += OPERATIONS_PER_VISIT * self.queue.len();
            for node_index in self.queue.drain(..) {
                let flow = &mut self.flows[node_index];
                let probability = take(&mut flow.pending_probability);
                if flow.visit_count == 0.0 {
                    flow.option_index = match table.is_prompt(node_index) {
                        true => choose_command(node_index, enemy_hp),
                        false => table.get_option_index(enemy_hp as i64),
                    };
                    self.visited_nodes.push(node_index);
                }
                flow.visit_count += probability;
                let transition = &table.nodes[node_index].options[flow.option_index];
                if !transition.row_branches.is_empty() || !transition.outer_branches.is_empty() {
                    idle_round_count = 0;
                }
                for branch in &transition.local_branches {
                    let inflow = probability * branch.probability;
                    if inflow >= MIN_PROBABILITY {
                        let target_flow = &mut self.flows[branch.target_node];
                        self.next_queue.extend((target_flow.pending_probability == 0.0).then_some(branch.target_node));
                        target_flow.pending_probability += inflow;
                    }
                }
            }
            swap(&mut self.queue, &mut self.next_queue);
        }
        0.0
    }

    /// Propagates the cell's visit counts along the row branches, and records them for the outer branches.
    fn leave_cell(
        &mut self,
        enemy_hp: usize,
        rows: &mut [f64],
        option_visits: &mut [Vec<VisitRow>],
        operation_count: &mut usize,
    ) {
        let table = self.table;
        let row_width = table.get_row_width();
        for node_index in self.visited_nodes.drain(..) {
            let NodeFlow { visit_count, option_index, .. } = take(&mut self.flows[node_index]);
            let transition = &table.nodes[node_index].options[option_index];
            option_visits[node_index][option_index].add_visits(enemy_hp, visit_count);
            self.has_row_outflow |= !transition.outer_branches.is_empty();
            *operation_count += 4 * transition.row_branches.len() + transition.outer_branches.len();
            for branch in &transition.row_branches {
                let target_hp = table.apply_enemy_hp_delta(enemy_hp, branch.enemy_hp_delta);
                rows[branch.target_node * row_width + target_hp] += visit_count * branch.probability;
                self.has_row_outflow |= target_hp == 0;
                self.has_backflow |= target_hp >= enemy_hp;
                if !self.is_active[branch.target_node] {
                    self.is_active[branch.target_node] = true;
                    self.active_nodes.push(branch.target_node);
                }
            }
        }
    }
}
