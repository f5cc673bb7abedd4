//! The transition table of a duel, and queries on it. `table_builder` constructs it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::resources::Resources;
use super::rows::BLOCK_SIZE;
use super::transition::{
    ATTACK_INDEX, Branch, BranchTarget, HIGH_HP_OPTION, LOW_HP_OPTION, Node, Transition, TurnKind,
};
use crate::battle::Action;
use crate::content::dq1::Item;
use crate::document::Id;
use crate::rules::ExpAndGold;
use crate::rules::dq1::{HeroStance, HpPair, NextTurn, StatusFlags};

/// The transitions of one hero against one form of an enemy, for a fixed list of commands.
#[derive(Clone, Debug)]
pub struct TransitionTable {
    pub commands: Vec<Action>,
    pub command_costs: Vec<Resources>,
    /// The item that each slot of a [`Resources`] counts.
    pub item_ids: Vec<Id<Item>>,
    pub max_hp: HpPair,
    /// The enemy HPs at or below which its turn may differ, in descending order.
    pub(super) hp_thresholds: Vec<i64>,
    pub has_pattern: bool,
    /// The experience and the mean gold of a victory.
    pub mean_reward: ExpAndGold<f64>,
    pub(super) nodes: Vec<Node>,
    /// In these branches, `enemy_hp_delta` is the enemy's initial HP.
    pub(super) initial_branches: Vec<Branch>,
    /// Whether a silenced enemy has nodes of its own.
    pub(super) should_track_silence: bool,
}

impl TransitionTable {
    /// Clears the flags that this table does not distinguish.
    pub(super) fn normalize_flags(&self, flags: StatusFlags) -> StatusFlags {
        StatusFlags { is_enemy_silenced: flags.is_enemy_silenced && self.should_track_silence, ..flags }
    }

    pub(super) fn find_node(&self, side: NextTurn, flags: StatusFlags) -> Option<usize> {
        let flags = self.normalize_flags(flags);
        self.nodes.iter().position(|node| node.side == side && node.flags == flags)
    }

    /// Returns the index of the prompt with `flags`, if the table's commands can lead to it.
    pub fn find_prompt_node(&self, flags: StatusFlags) -> Option<usize> {
        self.find_node(NextTurn::Hero, flags)
    }

    /// Iterates over the status flags of the nodes, by node index.
    pub fn iter_node_flags(&self) -> impl Iterator<Item = StatusFlags> {
        self.nodes.iter().map(|node| node.flags)
    }

    /// The option that a random node takes at `enemy_hp`.
    #[inline]
    pub(super) fn get_option_index(&self, enemy_hp: i64) -> usize {
        self.hp_thresholds.iter().filter(|&&threshold| enemy_hp <= threshold).count()
    }

    /// The enemy HPs at which a random node takes the option `option_index`.
    pub(super) fn get_option_hp_range(&self, option_index: usize) -> Range<usize> {
        let max_hp = option_index.checked_sub(1).map_or(self.max_hp.enemy_hp, |index| self.hp_thresholds[index]);
        self.hp_thresholds.get(option_index).map_or(0, |&threshold| threshold as usize + 1)..max_hp as usize + 1
    }

    /// Returns the offset of a node's row of commands among those of one hero HP. Only prompts have such a row.
    pub(super) fn compute_command_offset(&self, node_index: usize) -> usize {
        self.iter_prompt_nodes().filter(|&prompt_node| prompt_node < node_index).count() * self.get_row_width()
    }

    #[inline]
    pub fn is_prompt(&self, node_index: usize) -> bool {
        self.nodes[node_index].kind == TurnKind::Prompt
    }

    /// Iterates over the node indexes of the prompts.
    pub(super) fn iter_prompt_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node_index| self.is_prompt(node_index))
    }

    /// Packs `mp` and the counts of this table's items. Each count is clamped to 255.
    pub fn build_resources(&self, mp: i64, get_item_count: impl Fn(Id<Item>) -> i64) -> Resources {
        let mut packed_item_counts = 0;
        for (slot_index, &item_id) in self.item_ids.iter().enumerate() {
            packed_item_counts += Resources::pack_item_count(slot_index, get_item_count(item_id).clamp(0, 255) as u64);
        }
        Resources { mp, packed_item_counts }
    }

    /// Returns the maximum damage of the enemy's next action. Of `flags`, only the enemy's silence and stance matter.
    pub fn get_max_enemy_damage(&self, flags: StatusFlags) -> i64 {
        let enemy_nodes = self.nodes.iter().filter(|node| {
            node.kind == TurnKind::Enemy
                && node.flags.is_enemy_silenced == flags.is_enemy_silenced
                && node.flags.enemy_stance == flags.enemy_stance
                && node.flags.hero_stance != HeroStance::Reckless
        });
        let branches = enemy_nodes.flat_map(|node| &node.options).flat_map(|transition| &transition.outer_branches);
        branches.map(|branch| -branch.hero_hp_delta).max().unwrap_or(0)
    }

    /// Returns the maximum damage of the enemy's action that directly follows a command at `prompt_node`.
    pub fn get_max_reply_damage(&self, prompt_node: usize, command_index: usize) -> i64 {
        let reply_nodes = self.nodes[prompt_node].options[command_index]
            .iter_branches()
            .flat_map(|branch| self.expand_wake_check(branch))
            .filter_map(|branch| match branch.target {
                BranchTarget::Node(node_index) => Some(node_index),
                BranchTarget::Terminal(_) => None,
            });
        let options = BTreeSet::from_iter(reply_nodes).into_iter().flat_map(|index| &self.nodes[index].options);
        options.flat_map(|option| &option.outer_branches).map(|branch| -branch.hero_hp_delta).max().unwrap_or(0)
    }

    /// Returns the mean damage of the enemy's action, with no status flag set.
    pub fn get_mean_enemy_damage(&self) -> f64 {
        let Some(node_index) = self.find_node(NextTurn::Enemy, StatusFlags::default()) else { return 0.0 };
        let branches = &self.nodes[node_index].options[HIGH_HP_OPTION].outer_branches;
        branches.iter().map(|branch| branch.probability * -branch.hero_hp_delta as f64).sum()
    }

    /// Returns the mean damage of `action`, with no status flag set.
    pub fn get_mean_damage(&self, action: Action) -> f64 {
        let branches = self.iter_action_branches(action);
        branches.map(|branch| branch.probability * (-branch.enemy_hp_delta).min(self.max_hp.enemy_hp) as f64).sum()
    }

    /// Returns the highest enemy HP at which `action` kills with at least `min_probability`, with no status flag set.
    pub fn get_killable_hp(&self, action: Action, min_probability: f64) -> i64 {
        let mut branches: Vec<_> = self.iter_action_branches(action).collect();
        branches.sort_by_key(|branch| branch.enemy_hp_delta);
        let mut cumulative_probability = 0.0;
        for branch in branches {
            cumulative_probability += branch.probability;
            if cumulative_probability >= min_probability {
                return -branch.enemy_hp_delta;
            }
        }
        0
    }

    /// Iterates over the branches of `action` at the prompt with no status flag set.
    fn iter_action_branches(&self, action: Action) -> impl Iterator<Item = Branch> {
        let command_index = self.commands.iter().position(|&command| command == action);
        let transition = self
            .find_prompt_node(StatusFlags::default())
            .and_then(|node_index| Some(&self.nodes[node_index].options[command_index?]));
        transition.into_iter().flat_map(Transition::iter_branches)
    }

    /// Yields `branch`, or, if it leads to a wake check, one branch per result of that check.
    pub(super) fn expand_wake_check(&self, branch: Branch) -> impl Iterator<Item = Branch> {
        let wake_branches = match branch.target {
            BranchTarget::Node(node_index) if self.nodes[node_index].kind == TurnKind::WakeCheck => {
                &self.nodes[node_index].options[HIGH_HP_OPTION].local_branches[..]
            }
            _ => &[],
        };
        let expanded_branches = wake_branches.iter().map(move |wake_branch| Branch {
            probability: branch.probability * wake_branch.probability,
            target: BranchTarget::Node(wake_branch.target_node),
            ..branch
        });
        expanded_branches.chain(wake_branches.is_empty().then_some(branch))
    }

    /// Returns the index of the node that follows an attack at `prompt_node`.
    pub(super) fn get_attack_successor(&self, prompt_node: usize) -> usize {
        let attack = &self.nodes[prompt_node].options[ATTACK_INDEX];
        match attack.row_branches.first() {
            Some(branch) => branch.target_node,
            None => attack.local_branches[0].target_node,
        }
    }

    /// Returns the probabilities of an attack at `prompt_node`, indexed by damage. Misses are omitted, and damage is
    /// capped at the enemy's maximum HP.
    pub(super) fn compute_damage_distribution(&self, prompt_node: usize) -> Vec<f64> {
        let mut probabilities = vec![0.0; self.get_row_width()];
        for branch in &self.nodes[prompt_node].options[ATTACK_INDEX].row_branches {
            probabilities[(-branch.enemy_hp_delta).min(self.max_hp.enemy_hp) as usize] += branch.probability;
        }
        probabilities
    }

    /// A row has one value per enemy HP from 0, and is padded to a multiple of [`BLOCK_SIZE`].
    pub(super) fn get_row_width(&self) -> usize {
        (self.max_hp.enemy_hp as usize + 1).next_multiple_of(BLOCK_SIZE)
    }

    /// A layer has one row per hero HP from 0 and node.
    pub(super) fn get_layer_size(&self) -> usize {
        (self.max_hp.hero_hp as usize + 1) * self.nodes.len() * self.get_row_width()
    }

    /// Returns the range of a row within a layer. With `hero_hp` 0 it also indexes a slice of one hero HP's rows.
    pub(super) fn get_row_range(&self, hero_hp: usize, node_index: usize) -> Range<usize> {
        let row_start = (hero_hp * self.nodes.len() + node_index) * self.get_row_width();
        row_start..row_start + self.get_row_width()
    }

    /// Returns whether the enemy acts differently at or below its one threshold, for example by healing.
    /// The table must have no pattern.
    pub(super) fn has_low_hp_behavior(&self) -> bool {
        self.nodes
            .iter()
            .any(|node| node.kind == TurnKind::Enemy && node.options[HIGH_HP_OPTION] != node.options[LOW_HP_OPTION])
    }

    /// Returns `hero_hp + delta`, clamped to the valid range. 0 is a defeat.
    pub(super) fn apply_hero_hp_delta(&self, hero_hp: usize, delta: i64) -> usize {
        let (hp_pair, _) = self.max_hp.apply_deltas(HpPair { hero_hp: hero_hp as i64, enemy_hp: 1 }, delta, 0);
        hp_pair.hero_hp as usize
    }

    /// Returns `enemy_hp + delta`, clamped to the valid range. 0 is a victory.
    #[inline(always)]
    pub(super) fn apply_enemy_hp_delta(&self, enemy_hp: usize, delta: i64) -> usize {
        let (hp_pair, _) = self.max_hp.apply_deltas(HpPair { hero_hp: 1, enemy_hp: enemy_hp as i64 }, 0, delta);
        hp_pair.enemy_hp as usize
    }
}
