//! What the backward pass precomputes for each prompt, and the order in which it solves them.

use std::collections::BTreeMap;

use super::resources::Resources;
use super::rows::DamageOutcome;
use super::segment::HpSegment;
use super::table::TransitionTable;
use super::transition::{ATTACK_INDEX, BranchTarget, Transition};

/// A free command that moves to the successor node with no other effect.
#[derive(Clone, Copy)]
pub(super) struct PassCommand {
    pub command_index: usize,
    pub pass_probability: f64,
}

/// A free command that leads directly to another prompt.
#[derive(Clone, Copy)]
pub(super) struct PromptTransition {
    pub command_index: usize,
    pub target_node: usize,
}

/// A node at which the hero chooses. Of the commands that cost nothing, only the attack does damage.
pub(super) struct BackwardPrompt {
    pub node_index: usize,
    /// The offset of its row of commands among those of one hero HP.
    pub command_offset: usize,
    /// The node that follows an attack.
    pub successor_node: usize,
    /// The probability that an attack does no damage.
    pub miss_probability: f64,
    /// Sorted by ascending damage.
    pub damage_distribution: Vec<DamageOutcome>,
    /// The free command with the highest `pass_probability`, if passing can be useful.
    pub pass_command: Option<PassCommand>,
    pub prompt_transition: Option<PromptTransition>,
    /// The indexes of the commands that have a cost and can be useful.
    pub paid_commands: Vec<usize>,
}

impl BackwardPrompt {
    fn new(table: &TransitionTable, node_index: usize) -> Self {
        let options = &table.nodes[node_index].options;
        let successor_node = table.get_attack_successor(node_index);
        let damage_distribution = table
            .compute_damage_distribution(node_index)
            .into_iter()
            .enumerate()
            .map(|(damage, probability)| DamageOutcome { probability, damage })
            .filter(|outcome| outcome.probability > 0.0)
            .collect();
        // Without low-HP behavior, a lower enemy HP is never worse for the hero, so passing a turn gains nothing.
        let is_passing_useful = table.has_low_hp_behavior();
        let (free_commands, mut paid_commands): (Vec<_>, Vec<_>) =
            (1..options.len()).partition(|&command_index| options[command_index].cost == Resources::default());
        paid_commands.retain(|&command_index| {
            is_passing_useful || !is_pass_only(&options[command_index], node_index, successor_node)
        });
        // `max_by` returns the last maximum, so `rev` gives a tie to the lowest index.
        let pass_command = free_commands
            .iter()
            .rev()
            .map(|&command_index| PassCommand {
                command_index,
                pass_probability: options[command_index].get_local_probability(successor_node),
            })
            .max_by(|left, right| left.pass_probability.total_cmp(&right.pass_probability));
        let prompt_transition = free_commands.iter().find_map(|&command_index| {
            let branch = options[command_index].find_local_branch_excluding([successor_node, node_index])?;
            Some(PromptTransition { command_index, target_node: branch.target_node })
        });
        Self {
            node_index,
            command_offset: table.compute_command_offset(node_index),
            successor_node,
            miss_probability: options[ATTACK_INDEX].get_local_probability(successor_node),
            damage_distribution,
            pass_command: pass_command.filter(|command| is_passing_useful && command.pass_probability > 0.0),
            prompt_transition,
            paid_commands,
        }
    }

    /// Returns one bit per prompt node whose row this prompt's row directly depends on.
    fn compute_dependency_mask(&self, table: &TransitionTable, segments: &[HpSegment]) -> u32 {
        let mut dependency_mask = self.prompt_transition.map_or(0, |transition| 1 << transition.target_node);
        for segment in segments {
            for visits in &segment.expected_visits[self.successor_node] {
                if !table.is_prompt(visits.node_index) {
                    for branch in &table.nodes[visits.node_index].options[segment.option_index].row_branches {
                        dependency_mask |= 1 << branch.target_node;
                    }
                } else if visits.node_index != self.node_index {
                    dependency_mask |= 1 << visits.node_index;
                }
            }
        }
        dependency_mask
    }
}

/// Returns whether every branch keeps both HPs and leads to `prompt_node` or `successor_node`.
fn is_pass_only(transition: &Transition, prompt_node: usize, successor_node: usize) -> bool {
    let pass_targets = [successor_node, prompt_node].map(BranchTarget::Node);
    transition
        .iter_branches()
        .all(|branch| branch.hero_hp_delta == 0 && branch.enemy_hp_delta == 0 && pass_targets.contains(&branch.target))
}

/// A strongly connected component of the prompts' dependency graph.
pub(super) struct PromptGroup {
    pub prompts: Vec<BackwardPrompt>,
    /// Whether its rows depend on themselves, and so must be swept until they converge.
    pub is_cyclic: bool,
}

/// Groups the prompts of `table`, in topological order: dependencies first.
pub(super) fn build_prompt_groups(table: &TransitionTable, segments: &[HpSegment]) -> Vec<PromptGroup> {
    let prompt_nodes = table.iter_prompt_nodes().filter(|_| !table.has_pattern);
    let prompts: Vec<_> = prompt_nodes.map(|node_index| BackwardPrompt::new(table, node_index)).collect();
    let mut dependency_masks: Vec<_> =
        prompts.iter().map(|prompt| prompt.compute_dependency_mask(table, segments)).collect();
    // Warshall's transitive closure.
    for (prompt_index, prompt) in prompts.iter().enumerate() {
        let indirect_mask = dependency_masks[prompt_index];
        for dependency_mask in &mut dependency_masks {
            if *dependency_mask & (1 << prompt.node_index) != 0 {
                *dependency_mask |= indirect_mask;
            }
        }
    }
    // With its own bit set, a prompt's mask is a superset of each dependency's mask, and so sorts after it.
    let mut groups = BTreeMap::new();
    for (prompt, dependency_mask) in prompts.into_iter().zip(dependency_masks) {
        let prompt_bit = 1 << prompt.node_index;
        let is_cyclic = dependency_mask & prompt_bit != 0;
        let group =
            groups.entry(dependency_mask | prompt_bit).or_insert(PromptGroup { prompts: Vec::new(), is_cyclic });
        group.prompts.push(prompt);
    }
    groups.into_values().collect()
}
