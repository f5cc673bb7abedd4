//! The nodes of a transition table, and the branches between them.

use super::resources::Resources;
use crate::battle::Outcome;
use crate::rules::dq1::{NextTurn, StatusFlags};

/// The attack is the first command of every table.
pub const ATTACK_INDEX: usize = 0;
/// Without a pattern, the option of a random node while the enemy's HP is above its low-HP threshold.
pub(super) const HIGH_HP_OPTION: usize = 0;
/// The option of a random node while the enemy's HP is at or below that threshold.
pub(super) const LOW_HP_OPTION: usize = 1;

/// What happens at a node. A node that is not a prompt is a *random node*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnKind {
    /// The hero chooses. There is one option per command.
    Prompt,
    /// The enemy acts. The option index is the number of the table's HP thresholds that its HP has fallen to.
    Enemy,
    /// A sleeping battler may wake. Its options are identical.
    WakeCheck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BranchTarget {
    Node(usize),
    Terminal(Outcome),
}

/// One possible result of an option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Branch {
    pub probability: f64,
    pub hero_hp_delta: i64,
    pub enemy_hp_delta: i64,
    pub target: BranchTarget,
}

/// A branch that changes only the node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LocalBranch {
    pub probability: f64,
    pub target_node: usize,
}

/// A branch that changes only the node and the enemy's HP.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RowBranch {
    pub probability: f64,
    pub enemy_hp_delta: i64,
    pub target_node: usize,
}

/// The branches of one option, grouped by which parts of the state they change.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Transition {
    pub local_branches: Vec<LocalBranch>,
    pub row_branches: Vec<RowBranch>,
    /// Branches that change the hero's HP or resources, or end the battle.
    pub outer_branches: Vec<Branch>,
    pub cost: Resources,
}

impl Transition {
    /// Returns the probability of moving to `target_node` with nothing else changed.
    pub fn get_local_probability(&self, target_node: usize) -> f64 {
        self.local_branches
            .iter()
            .filter(|branch| branch.target_node == target_node)
            .map(|branch| branch.probability)
            .sum()
    }

    /// Returns the first local branch whose target is not one of `excluded_nodes`.
    pub fn find_local_branch_excluding(&self, excluded_nodes: [usize; 2]) -> Option<LocalBranch> {
        self.local_branches.iter().copied().find(|branch| !excluded_nodes.contains(&branch.target_node))
    }

    /// Iterates over the local, row and outer branches, in that order.
    pub fn iter_branches(&self) -> impl Iterator<Item = Branch> {
        let create_branch = |probability, enemy_hp_delta, target_node| Branch {
            probability,
            hero_hp_delta: 0,
            enemy_hp_delta,
            target: BranchTarget::Node(target_node),
        };
        let local_branches =
            self.local_branches.iter().map(move |branch| create_branch(branch.probability, 0, branch.target_node));
        let row_branches = self
            .row_branches
            .iter()
            .map(move |branch| create_branch(branch.probability, branch.enemy_hp_delta, branch.target_node));
        local_branches.chain(row_branches).chain(self.outer_branches.iter().copied())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub kind: TurnKind,
    pub side: NextTurn,
    pub flags: StatusFlags,
    pub options: Vec<Transition>,
}
