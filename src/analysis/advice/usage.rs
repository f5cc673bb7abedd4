//! Summarizes how often, and at which hero HPs, a strategy uses each command.

use crate::battle::Action;
use crate::content::dq1::Effect;
use crate::rules::dq1::Matchup;
use crate::solver::TransitionTable;

/// The prompts at which the hero's HP is at most `hp`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HpThreshold {
    pub hp: usize,
    /// The fraction of those prompts at which the command is used.
    pub usage_rate: f64,
}

/// How a strategy uses one command.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandUsage {
    pub action: Action,
    pub uses_per_battle: f64,
    /// For healing and fleeing: the command is never used above this threshold.
    pub max_threshold: Option<HpThreshold>,
    /// A lower threshold that covers most uses, and under which the command is the usual choice.
    pub typical_threshold: Option<HpThreshold>,
}

/// Summarizes one form's entry of [`Odds::expected_uses`](crate::solver::Odds::expected_uses). The result is sorted by
/// descending use, with the attack last.
pub fn summarize_usage(matchup: &Matchup, table: &TransitionTable, expected_uses: &[Vec<f64>]) -> Vec<CommandUsage> {
    let prompts_by_hp: Vec<f64> =
        Vec::from_fn(expected_uses[0].len(), |hp| expected_uses.iter().map(|uses_by_hp| uses_by_hp[hp]).sum());
    let mut usages = Vec::new();
    for (&action, uses_by_hp) in table.commands.iter().zip(expected_uses) {
        usages.extend(summarize_command(matchup, action, uses_by_hp, &prompts_by_hp));
    }
    let is_attack = |usage: &CommandUsage| usage.action == Action::Attack;
    usages.sort_by(|left, right| {
        is_attack(left).cmp(&is_attack(right)).then(right.uses_per_battle.total_cmp(&left.uses_per_battle))
    });
    usages
}

/// Returns `None` if `action` is never used.
fn summarize_command(
    matchup: &Matchup,
    action: Action,
    uses_by_hp: &[f64],
    prompts_by_hp: &[f64],
) -> Option<CommandUsage> {
    let max_used_hp = uses_by_hp.iter().rposition(|&use_count| use_count > 0.0)?;
    let uses_per_battle = sum_up_to(uses_by_hp, max_used_hp);
    let mut usage = CommandUsage { action, uses_per_battle, max_threshold: None, typical_threshold: None };
    let is_hp_dependent =
        action == Action::Flee || matchup.get_ability(action).is_some_and(|ability| ability.effect == Effect::Heal);
    if !is_hp_dependent {
        return Some(usage);
    }
    let create_threshold =
        |hp| HpThreshold { hp, usage_rate: sum_up_to(uses_by_hp, hp) / sum_up_to(prompts_by_hp, hp) };
    if max_used_hp + 1 < uses_by_hp.len() {
        usage.max_threshold = Some(create_threshold(max_used_hp));
    }
    // A threshold's accuracy is the prompts under it that use the command, minus those that do not.
    let (best_accuracy, best_hp) = (0..=max_used_hp)
        .filter(|&hp| uses_by_hp[hp] > 0.0)
        .map(|hp| (2.0 * sum_up_to(uses_by_hp, hp) - sum_up_to(prompts_by_hp, hp), hp))
        .max_by(|(left_accuracy, _), (right_accuracy, _)| left_accuracy.total_cmp(right_accuracy))?;
    if best_accuracy > 0.0 && best_hp < max_used_hp && 2.0 * sum_up_to(uses_by_hp, best_hp) > uses_per_battle {
        usage.typical_threshold = Some(create_threshold(best_hp));
    }
    Some(usage)
}

fn sum_up_to(counts_by_hp: &[f64], max_hp: usize) -> f64 {
    counts_by_hp[..=max_hp].iter().sum()
}
