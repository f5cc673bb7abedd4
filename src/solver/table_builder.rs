//! Builds a [`TransitionTable`] by enumerating the outcomes of the `dq1` rules.

use super::error::SolverError;
use super::limits::{MAX_COMMANDS, MAX_NODES};
use super::resources::Resources;
use super::table::TransitionTable;
use super::transition::{Branch, BranchTarget, LocalBranch, Node, RowBranch, Transition, TurnKind};
use crate::battle::Action;
use crate::content::dq1::Item;
use crate::dice::{Dice, enumerate_outcomes};
use crate::document::Id;
use crate::rules::ExpAndGold;
use crate::rules::dq1::{ActionDelta, Matchup, NextTurn, StatusFlags};

impl TransitionTable {
    /// If `should_track_silence` is false, silence is tracked only for an enemy that casts spells.
    pub fn new(matchup: &Matchup, commands: &[Action], should_track_silence: bool) -> Result<Self, SolverError> {
        let item_ids: Vec<_> = commands.iter().filter_map(|&action| matchup.get_consumed_item(action)).collect();
        if item_ids.len() > Resources::MAX_ITEM_KINDS || commands.len() > MAX_COMMANDS {
            return Err(SolverError::TooManyCommands);
        }
        let mut table = Self {
            commands: commands.to_vec(),
            command_costs: commands.iter().map(|&action| compute_cost(matchup, &item_ids, action)).collect(),
            item_ids,
            max_hp: matchup.get_max_hp_pair(),
            hp_thresholds: matchup.list_hp_thresholds(),
            has_pattern: matchup.enemy.pattern.is_some(),
            mean_reward: compute_mean_reward(matchup),
            nodes: Vec::new(),
            initial_branches: Vec::new(),
            should_track_silence: should_track_silence || can_enemy_cast(matchup),
        };
        table.add_initial_branches(matchup);
        table.expand_nodes(matchup, 0)?;
        Ok(table)
    }

    /// Returns the index of the prompt with `flags`, adding it if the table's commands cannot lead to it.
    pub fn ensure_prompt_node(&mut self, matchup: &Matchup, flags: StatusFlags) -> Result<usize, SolverError> {
        let first_new_index = self.nodes.len();
        self.get_or_insert_node(NextTurn::Hero, flags);
        self.expand_nodes(matchup, first_new_index)?;
        Ok(self.find_prompt_node(flags).unwrap_or(first_new_index))
    }

    fn add_initial_branches(&mut self, matchup: &Matchup) {
        let initial_hp_outcomes = list_outcomes(|dice| matchup.roll_initial_enemy_hp(dice));
        let first_turns = list_outcomes(|dice| {
            let first_turn = matchup.roll_first_turn(dice);
            (first_turn, matchup.roll_initial_flags(first_turn, dice))
        });
        for ((first_turn, flags), turn_probability) in first_turns {
            let target = self.get_or_insert_node(first_turn, flags);
            for &(enemy_hp, hp_probability) in &initial_hp_outcomes {
                let probability = hp_probability * turn_probability;
                self.initial_branches.push(Branch { probability, hero_hp_delta: 0, enemy_hp_delta: enemy_hp, target });
            }
        }
    }

    /// Fills in the options of the nodes from `start_index` on, including the nodes that this appends.
    fn expand_nodes(&mut self, matchup: &Matchup, start_index: usize) -> Result<(), SolverError> {
        let mut node_index = start_index;
        while let Some(&Node { kind, side, flags, .. }) = self.nodes.get(node_index) {
            self.nodes[node_index].options = match kind {
                TurnKind::Prompt => self.build_prompt_options(matchup, flags),
                TurnKind::Enemy => self.build_enemy_options(matchup, flags),
                TurnKind::WakeCheck => self.build_wake_options(matchup, side, flags),
            };
            node_index += 1;
            if self.nodes.len() > MAX_NODES {
                return Err(SolverError::TooManyNodes);
            }
        }
        Ok(())
    }

    fn build_prompt_options(&mut self, matchup: &Matchup, flags: StatusFlags) -> Vec<Transition> {
        Vec::from_fn(self.commands.len(), |command_index| {
            let action = self.commands[command_index];
            let cost = self.command_costs[command_index];
            self.build_transition(cost, |dice| matchup.resolve_hero_action(flags, action, dice))
        })
    }

    fn build_enemy_options(&mut self, matchup: &Matchup, flags: StatusFlags) -> Vec<Transition> {
        Vec::from_fn(self.hp_thresholds.len() + 1, |option_index| {
            let enemy_hp = self.get_option_hp_range(option_index).end as i64 - 1;
            self.build_transition(Resources::default(), |dice| {
                let action = matchup.choose_enemy_action(flags, enemy_hp <= matchup.get_low_hp_threshold(), dice);
                matchup.resolve_enemy_action(flags, action, enemy_hp, dice)
            })
        })
    }

    fn build_wake_options(&mut self, matchup: &Matchup, side: NextTurn, flags: StatusFlags) -> Vec<Transition> {
        let is_hero_turn = side == NextTurn::Hero;
        let opposing_side = if is_hero_turn { NextTurn::Enemy } else { NextTurn::Hero };
        let transition = self.build_transition(Resources::default(), |dice| {
            let new_flags =
                if is_hero_turn { matchup.roll_hero_wake(flags, dice) } else { matchup.roll_enemy_wake(flags, dice) };
            let next_turn = if is_asleep(side, new_flags) { opposing_side } else { side };
            ActionDelta::without_hp_change(new_flags, next_turn)
        });
        vec![transition; self.hp_thresholds.len() + 1]
    }

    fn build_transition(&mut self, cost: Resources, resolve_action: impl Fn(&mut Dice) -> ActionDelta) -> Transition {
        let mut transition = Transition { cost, ..Transition::default() };
        // Clearing these fields merges outcomes that differ only in narration.
        let outcomes = list_outcomes(|dice| ActionDelta {
            notice: None,
            modifier: None,
            is_critical: false,
            ..resolve_action(dice)
        });
        for (delta, probability) in outcomes {
            let ActionDelta { hero_hp_delta, enemy_hp_delta, .. } = delta;
            let is_hero_unchanged = hero_hp_delta == 0 && cost == Resources::default();
            match self.get_or_insert_node(delta.next_turn, delta.flags) {
                BranchTarget::Node(target_node) if is_hero_unchanged && enemy_hp_delta == 0 => {
                    transition.local_branches.push(LocalBranch { probability, target_node });
                }
                BranchTarget::Node(target_node) if is_hero_unchanged => {
                    transition.row_branches.push(RowBranch { probability, enemy_hp_delta, target_node });
                }
                target => transition.outer_branches.push(Branch { probability, hero_hp_delta, enemy_hp_delta, target }),
            }
        }
        transition
    }

    /// A new node has no options until [`Self::expand_nodes`] reaches it.
    fn get_or_insert_node(&mut self, side: NextTurn, flags: StatusFlags) -> BranchTarget {
        if let NextTurn::Ended(outcome) = side {
            return BranchTarget::Terminal(outcome);
        }
        if let Some(node_index) = self.find_node(side, flags) {
            return BranchTarget::Node(node_index);
        }
        let kind = match side {
            _ if is_asleep(side, flags) => TurnKind::WakeCheck,
            NextTurn::Hero => TurnKind::Prompt,
            _ => TurnKind::Enemy,
        };
        self.nodes.push(Node { kind, side, flags: self.normalize_flags(flags), options: Vec::new() });
        BranchTarget::Node(self.nodes.len() - 1)
    }
}

/// Returns each result of `run_rule` with its probability. A duel's rules draw only a few bytes, which is far below
/// the enumerator's limit.
fn list_outcomes<T: Ord>(run_rule: impl FnMut(&mut Dice) -> T) -> Vec<(T, f64)> {
    enumerate_outcomes(run_rule).unwrap_or_default()
}

fn compute_cost(matchup: &Matchup, item_ids: &[Id<Item>], action: Action) -> Resources {
    let consumed_item = matchup.get_consumed_item(action);
    let slot_index = item_ids.iter().position(|&item_id| Some(item_id) == consumed_item);
    let packed_item_counts = slot_index.map_or(0, |slot_index| Resources::pack_item_count(slot_index, 1));
    Resources { mp: matchup.get_mp_cost(action), packed_item_counts }
}

/// Returns the experience, which is not random, and the mean gold.
fn compute_mean_reward(matchup: &Matchup) -> ExpAndGold<f64> {
    let mut mean = ExpAndGold::default();
    for (reward, probability) in list_outcomes(|dice| matchup.roll_reward(dice)) {
        mean.exp = reward.exp as f64;
        mean.gold += reward.gold as f64 * probability;
    }
    mean
}

fn can_enemy_cast(matchup: &Matchup) -> bool {
    matchup.data.iter_move_ids(&matchup.enemy).any(|move_id| matchup.data.moves[move_id].is_spell())
}

fn is_asleep(side: NextTurn, flags: StatusFlags) -> bool {
    if side == NextTurn::Hero { flags.is_hero_asleep } else { flags.is_enemy_asleep }
}
