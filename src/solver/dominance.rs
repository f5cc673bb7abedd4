//! Finds the commands at a prompt that optimal play never needs.

use super::table::TransitionTable;
use super::transition::{Branch, BranchTarget, Transition};

/// Probabilities that differ by less than this differ only by rounding.
const PROBABILITY_TOLERANCE: f64 = 1e-14;

/// Lists the commands at `prompt_node` that no other command is at least as good as. Of equal ones it keeps the first.
pub(super) fn list_useful_commands(table: &TransitionTable, prompt_node: usize) -> Vec<usize> {
    let options = &table.nodes[prompt_node].options;
    // More damage can be worse only if it makes the enemy act differently.
    let is_damage_monotonic = table.hp_thresholds.is_empty();
    let is_covered_by = |index: usize, other_index: usize| {
        let (option, other_option) = (&options[index], &options[other_index]);
        let is_no_dearer = other_option.cost.mp <= option.cost.mp
            && [0, option.cost.packed_item_counts].contains(&other_option.cost.packed_item_counts);
        is_no_dearer && (option == other_option || is_damage_monotonic && has_at_least_the_damage(other_option, option))
    };
    let is_useful = |&index: &usize| {
        !(0..options.len()).any(|other_index| {
            other_index != index
                && is_covered_by(index, other_index)
                && (other_index < index || !is_covered_by(other_index, index))
        })
    };
    (0..options.len()).filter(is_useful).collect()
}

/// Whether `stronger` leads to the same nodes as `weaker`, with stochastically at least as much damage at each.
fn has_at_least_the_damage(stronger: &Transition, weaker: &Transition) -> bool {
    let is_comparable = |branch: Branch| branch.hero_hp_delta == 0 && matches!(branch.target, BranchTarget::Node(_));
    let sum_probability = |transition: &Transition, bound: Branch| -> f64 {
        let branches = transition.iter_branches();
        let matches =
            branches.filter(|branch| branch.target == bound.target && branch.enemy_hp_delta <= bound.enemy_hp_delta);
        matches.map(|branch| branch.probability).sum()
    };
    stronger.iter_branches().chain(weaker.iter_branches()).all(is_comparable)
        && weaker
            .iter_branches()
            .all(|bound| sum_probability(stronger, bound) + PROBABILITY_TOLERANCE >= sum_probability(weaker, bound))
}
