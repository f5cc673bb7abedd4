//! The interface through which the solver and the sampler ask for commands.

use super::resources::Resources;
use crate::rules::dq1::HpPair;

/// Chooses the hero's command in every state of a duel against one form of an enemy.
pub trait Policy: Sync {
    /// If true, the sampler neither calls [`Self::choose_command`] nor deducts costs.
    const IS_ATTACK_ONLY: bool = false;

    /// Returns an index into the table's commands. `resources` must cover that command's cost.
    fn choose_command(&self, node_index: usize, hp_pair: HpPair, resources: Resources) -> usize;
}
