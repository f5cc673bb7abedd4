//! What the forward pass precomputes for each prompt.

use std::ops::Range;

use super::segment::{HpSegment, compute_expected_repeats};
use super::table::TransitionTable;
use super::transition::LocalBranch;

/// States below this probability are dropped. Together they amount to less than 1e-11.
pub(super) const MIN_PROBABILITY: f64 = 1e-20;

/// A node at which the hero chooses. Of the commands that cost nothing, only the attack does damage.
pub(super) struct ForwardPrompt {
    pub node_index: usize,
    /// The node that follows an attack.
    pub successor_node: usize,
    /// An attack's probabilities, indexed by damage.
    pub damage_distribution: Vec<f64>,
    /// The range of `damage_distribution` that is nonzero.
    pub damage_range: Range<usize>,
    /// The probability that an attack kills, indexed by enemy HP.
    pub kill_probabilities: Vec<f64>,
    /// One entry per [`HpSegment`].
    pub segment_transitions: Vec<SegmentTransitions>,
}

/// A prompt's transitions within a cell of one [`HpSegment`].
pub(super) struct SegmentTransitions {
    /// The probability that the successor node returns to the prompt with no HP changed.
    pub return_probability: f64,
    pub by_command: Vec<LocalTransition>,
}

/// One command's transitions within a cell.
pub(super) struct LocalTransition {
    /// The expected uses per arrival at the prompt, or `None` if the command repeats forever.
    pub expected_repeats: Option<f64>,
    /// The probability of moving to the successor node with no other effect.
    pub pass_probability: f64,
    /// The branch that leads directly to another prompt, if there is one.
    pub prompt_branch: Option<LocalBranch>,
}

impl ForwardPrompt {
    /// Sorts the prompts so that most probability flows to later ones: sleep ends, and the hero's silence does not.
    pub fn build_prompts(table: &TransitionTable, segments: &[HpSegment]) -> Vec<Self> {
        let mut prompt_nodes: Vec<_> = table.iter_prompt_nodes().filter(|_| !table.has_pattern).collect();
        prompt_nodes.sort_by_key(|&node_index| {
            let flags = table.nodes[node_index].flags;
            (flags.is_hero_silenced, !flags.is_enemy_asleep)
        });
        prompt_nodes.into_iter().map(|node_index| Self::new(table, segments, node_index)).collect()
    }

    fn new(table: &TransitionTable, segments: &[HpSegment], node_index: usize) -> Self {
        let damage_distribution = table.compute_damage_distribution(node_index);
        let mut kill_probabilities = damage_distribution.clone();
        for enemy_hp in (1..kill_probabilities.len()).rev() {
            kill_probabilities[enemy_hp - 1] += kill_probabilities[enemy_hp];
        }
        Self {
            node_index,
            successor_node: table.get_attack_successor(node_index),
            damage_range: find_nonzero_range(&damage_distribution),
            damage_distribution,
            kill_probabilities,
            segment_transitions: segments
                .iter()
                .map(|segment| SegmentTransitions::new(table, segment, node_index))
                .collect(),
        }
    }
}

impl SegmentTransitions {
    fn new(table: &TransitionTable, segment: &HpSegment, prompt_node: usize) -> Self {
        let successor_node = table.get_attack_successor(prompt_node);
        let return_probability = segment.get_probability(successor_node, prompt_node);
        let local_transitions = table.nodes[prompt_node].options.iter().map(|transition| {
            let pass_probability = transition.get_local_probability(successor_node);
            let repeat_probability =
                transition.get_local_probability(prompt_node) + pass_probability * return_probability;
            LocalTransition {
                expected_repeats: compute_expected_repeats(repeat_probability),
                pass_probability,
                prompt_branch: transition.find_local_branch_excluding([successor_node, prompt_node]),
            }
        });
        Self { return_probability, by_command: local_transitions.collect() }
    }
}

/// Returns the smallest range that contains every index from 1 at which `row` is at least [`MIN_PROBABILITY`].
pub(super) fn find_nonzero_range(row: &[f64]) -> Range<usize> {
    let last_index = row.iter().rposition(|&probability| probability >= MIN_PROBABILITY);
    let end = last_index.map_or(0, |index| index + 1);
    (1..end).find(|&index| row[index] >= MIN_PROBABILITY).map_or(0..0, |start| start..end)
}
