//! Solves the cycles within one cell, where misses and sleep change the node and nothing else.

use std::ops::Range;

use super::rows::add_scaled;
use super::table::TransitionTable;
use super::transition::{HIGH_HP_OPTION, LOW_HP_OPTION};

/// The expected number of visits to one node.
#[derive(Clone, Copy)]
pub(super) struct NodeVisits {
    pub node_index: usize,
    pub expected_count: f64,
}

/// A range of enemy HPs in which every random node takes the same option.
pub(super) struct HpSegment {
    pub hp_range: Range<usize>,
    pub option_index: usize,
    /// By source node: the nodes visited until the cell is left or a prompt is reached.
    pub expected_visits: Vec<Vec<NodeVisits>>,
}

impl HpSegment {
    /// Returns the low-HP segment, if the enemy acts differently there, followed by the high-HP segment.
    /// A table with a pattern has none: it is solved cell by cell.
    pub fn build_segments(table: &TransitionTable) -> Vec<Self> {
        if table.has_pattern {
            return Vec::new();
        }
        let min_high_hp = if table.has_low_hp_behavior() { table.hp_thresholds[0] as usize + 1 } else { 0 };
        [(LOW_HP_OPTION, 0..min_high_hp), (HIGH_HP_OPTION, min_high_hp..table.get_row_width())]
            .into_iter()
            .filter(|(_, hp_range)| !hp_range.is_empty())
            .map(|(option_index, hp_range)| Self {
                hp_range,
                option_index,
                expected_visits: compute_expected_visits(table, option_index),
            })
            .collect()
    }

    /// Returns the probability of reaching `prompt_node` from the random node `source_node` with no HP changed.
    pub fn get_probability(&self, source_node: usize, prompt_node: usize) -> f64 {
        let prompt_visits = self.expected_visits[source_node].iter().find(|visits| visits.node_index == prompt_node);
        prompt_visits.map_or(0.0, |visits| visits.expected_count)
    }
}

/// Inverts `I - L` by Gauss-Jordan elimination, where `L` holds the local branches of the random nodes. The matrix is
/// invertible because every wake check can succeed, so random nodes alone never cycle forever.
fn compute_expected_visits(table: &TransitionTable, option_index: usize) -> Vec<Vec<NodeVisits>> {
    let node_count = table.nodes.len();
    let mut augmented_matrix = vec![vec![0.0; 2 * node_count]; node_count];
    for (node_index, row) in augmented_matrix.iter_mut().enumerate() {
        row[node_index] = 1.0;
        row[node_count + node_index] = 1.0;
        if !table.is_prompt(node_index) {
            for branch in &table.nodes[node_index].options[option_index].local_branches {
                row[branch.target_node] -= branch.probability;
            }
        }
    }
    for pivot_index in 0..node_count {
        let pivot = augmented_matrix[pivot_index][pivot_index];
        let pivot_row: Vec<_> = augmented_matrix[pivot_index].iter().map(|value| value / pivot).collect();
        for row in &mut augmented_matrix {
            let weight = -row[pivot_index];
            add_scaled(row, weight, &pivot_row);
        }
        augmented_matrix[pivot_index] = pivot_row;
    }
    augmented_matrix.iter().map(|row| list_nonzero_visits(&row[node_count..])).collect()
}

fn list_nonzero_visits(expected_counts: &[f64]) -> Vec<NodeVisits> {
    expected_counts
        .iter()
        .enumerate()
        .map(|(node_index, &expected_count)| NodeVisits { node_index, expected_count })
        .filter(|visits| visits.expected_count > 0.0)
        .collect()
}

/// Returns the expected number of consecutive uses of a command that returns to its own state with
/// `return_probability`, or `None` if it repeats forever.
pub(super) fn compute_expected_repeats(return_probability: f64) -> Option<f64> {
    // No real exit probability is near 1e-12, so a smaller one is rounding error.
    (return_probability < 1.0 - 1e-12).then(|| 1.0 / (1.0 - return_probability))
}
