//! Exact odds: propagates the initial probability through the states, from the highest layer and hero HP downward.

use std::mem::take;
use std::ops::Range;

use super::budget::{Budget, OPERATIONS_PER_CELL};
use super::error::SolverError;
use super::forward_cells::CellPropagator;
use super::forward_prompt::{ForwardPrompt, MIN_PROBABILITY, find_nonzero_range};
use super::layers::ResourceLayers;
use super::limits::{MAX_IDLE_SWEEPS, MAX_SWEEPS};
use super::odds::Odds;
use super::policy::Policy;
use super::resources::Resources;
use super::rows::{BLOCK_SIZE, VisitRow, add_scaled, extend_range};
use super::segment::{HpSegment, NodeVisits};
use super::table::TransitionTable;
use super::transition::{ATTACK_INDEX, BranchTarget, Transition, TurnKind};
use crate::rules::dq1::HpPair;

/// Computes the odds of fighting each form in turn. `tables` and `policies` have one entry per form.
pub fn compute_odds(
    tables: &[TransitionTable],
    policies: &[impl Policy],
    initial_hp: i64,
    initial_resources: Resources,
    budget: &Budget,
) -> Result<Odds, SolverError> {
    let layers = ResourceLayers::new(tables, initial_resources)?;
    let mut odds = Odds::default();
    let mut entry_states = vec![HeroState {
        layer_index: layers.encode_resources(initial_resources),
        hero_hp: initial_hp as usize,
        probability: 1.0,
    }];
    for (table, policy) in tables.iter().zip(policies) {
        let segments = HpSegment::build_segments(table);
        let prompts = ForwardPrompt::build_prompts(table, &segments);
        let mut forward_pass = ForwardPass::new(table, &layers, &segments, &prompts, &mut odds);
        let mut pending_states = entry_states.into_iter().peekable();
        for layer_index in (0..layers.get_layer_count()).rev() {
            while let Some(entry_state) = pending_states.next_if(|state| state.layer_index == layer_index) {
                forward_pass.seed_initial_states(entry_state);
            }
            forward_pass.propagate_layer(layer_index, policy, budget)?;
        }
        let ForwardPass { victory_states, expected_uses, .. } = forward_pass;
        odds.expected_uses.push(expected_uses);
        // Adding 0.0 normalizes the -0.0 of an empty sum.
        odds.victory_by_form.push(victory_states.iter().map(|state| state.probability).sum::<f64>() + 0.0);
        entry_states = victory_states;
    }
    odds.victory = odds.victory_by_form[tables.len() - 1];
    Ok(odds)
}

/// The hero's resources and HP between two forms, and their probability.
#[derive(Clone, Copy)]
struct HeroState {
    layer_index: usize,
    hero_hp: usize,
    probability: f64,
}

struct ForwardPass<'a> {
    /// For an enemy with a pattern, this replaces `segments` and `prompts`, which are then empty.
    cell_propagator: Option<CellPropagator<'a>>,
    segments: &'a [HpSegment],
    prompts: &'a [ForwardPrompt],
    table: &'a TransitionTable,
    layers: &'a ResourceLayers,
    odds: &'a mut Odds,
    /// By layer: the probability that has reached each state. Enemy HP 0 accumulates victories.
    state_probabilities: Vec<Vec<f64>>,
    /// Zeroed layers, kept for reuse.
    buffer_pool: Vec<Vec<f64>>,
    /// Indexed by node, then option.
    option_visits: Vec<Vec<VisitRow>>,
    /// By enemy HP: the probability that [`Self::propagate_random_node`] distributes.
    outflow: Vec<f64>,
    /// By enemy HP: the expected attacks in the current sweep. It has two blocks of padding at the end.
    attack_visits: Vec<f64>,
    /// One bit per node that may have unpropagated probability at the current hero HP.
    pending_node_mask: u32,
    /// Whether any probability has left the current hero HP's rows in this sweep.
    has_row_outflow: bool,
    /// Sorted by descending layer index.
    victory_states: Vec<HeroState>,
    /// Indexed by command, then hero HP.
    expected_uses: Vec<Vec<f64>>,
}

impl<'a> ForwardPass<'a> {
    fn new(
        table: &'a TransitionTable,
        layers: &'a ResourceLayers,
        segments: &'a [HpSegment],
        prompts: &'a [ForwardPrompt],
        odds: &'a mut Odds,
    ) -> Self {
        let row_width = table.get_row_width();
        let create_visit_row = || VisitRow { counts: vec![0.0; row_width], hp_range: 0..0 };
        Self {
            cell_propagator: table.has_pattern.then(|| CellPropagator::new(table)),
            segments,
            prompts,
            table,
            layers,
            odds,
            state_probabilities: vec![Vec::new(); layers.get_layer_count()],
            buffer_pool: Vec::new(),
            option_visits: table.nodes.iter().map(|node| vec![create_visit_row(); node.options.len()]).collect(),
            outflow: vec![0.0; row_width],
            attack_visits: vec![0.0; row_width + 2 * BLOCK_SIZE],
            pending_node_mask: 0,
            has_row_outflow: false,
            victory_states: Vec::new(),
            expected_uses: vec![vec![0.0; table.max_hp.hero_hp as usize + 1]; table.commands.len()],
        }
    }

    fn get_or_allocate_layer(&mut self, layer_index: usize) -> &mut [f64] {
        if self.state_probabilities[layer_index].is_empty() {
            self.state_probabilities[layer_index] =
                self.buffer_pool.pop().unwrap_or_else(|| vec![0.0; self.table.get_layer_size()]);
        }
        &mut self.state_probabilities[layer_index]
    }

    fn seed_initial_states(&mut self, entry_state: HeroState) {
        let table = self.table;
        for branch in &table.initial_branches {
            let probability = entry_state.probability * branch.probability;
            match branch.target {
                BranchTarget::Node(node_index) => {
                    let layer = self.get_or_allocate_layer(entry_state.layer_index);
                    let row = &mut layer[table.get_row_range(entry_state.hero_hp, node_index)];
                    row[branch.enemy_hp_delta as usize] += probability;
                }
                BranchTarget::Terminal(outcome) => self.odds.add_outcome(outcome, probability),
            }
        }
    }

    fn propagate_layer(
        &mut self,
        layer_index: usize,
        policy: &impl Policy,
        budget: &Budget,
    ) -> Result<(), SolverError> {
        if self.state_probabilities[layer_index].is_empty() {
            return Ok(());
        }
        let table = self.table;
        for hero_hp in (1..=table.max_hp.hero_hp as usize).rev() {
            budget.consume_operations(table.nodes.len() * table.get_row_width())?;
            self.propagate_rows(layer_index, hero_hp, policy, budget)?;
            self.collect_victories(layer_index, hero_hp);
            self.flush_option_visits(layer_index, hero_hp);
        }
        self.buffer_pool.push(take(&mut self.state_probabilities[layer_index]));
        Ok(())
    }

    /// Moves the probability at enemy HP 0 to `victory_states`.
    fn collect_victories(&mut self, layer_index: usize, hero_hp: usize) {
        let layer = &mut self.state_probabilities[layer_index];
        let mut probability = 0.0;
        for node_index in 0..self.table.nodes.len() {
            probability += take(&mut layer[self.table.get_row_range(hero_hp, node_index).start]);
        }
        if probability > 0.0 {
            self.victory_states.push(HeroState { layer_index, hero_hp, probability });
        }
    }

    /// Propagates `option_visits` along the outer branches, and clears it.
    fn flush_option_visits(&mut self, layer_index: usize, hero_hp: usize) {
        let table = self.table;
        for (node_index, node) in table.nodes.iter().enumerate() {
            for (option_index, transition) in node.options.iter().enumerate() {
                if self.option_visits[node_index][option_index].hp_range.is_empty() {
                    continue;
                }
                let mut visits = take(&mut self.option_visits[node_index][option_index]);
                let total_visits = visits.counts[visits.hp_range.clone()].iter().sum();
                if node.kind == TurnKind::Prompt {
                    self.expected_uses[option_index][hero_hp] += total_visits;
                }
                self.propagate_outer_branches(layer_index, hero_hp, transition, &visits, total_visits);
                visits.counts[visits.hp_range].fill(0.0);
                self.option_visits[node_index][option_index].counts = visits.counts;
            }
        }
    }

    /// Follows the branches that keep `hero_hp` and the layer, sweeping repeatedly while the enemy heals.
    fn propagate_rows(
        &mut self,
        layer_index: usize,
        hero_hp: usize,
        policy: &impl Policy,
        budget: &Budget,
    ) -> Result<(), SolverError> {
        let table = self.table;
        let resources = self.layers.decode_resources(layer_index);
        let row_width = table.get_row_width();
        let mut layer = take(&mut self.state_probabilities[layer_index]);
        let rows = &mut layer[table.get_row_range(hero_hp, 0).start..][..table.nodes.len() * row_width];
        if let Some(cell_propagator) = &mut self.cell_propagator {
            let choose_command = |node_index: usize, enemy_hp: usize| {
                policy.choose_command(
                    node_index,
                    HpPair { hero_hp: hero_hp as i64, enemy_hp: enemy_hp as i64 },
                    resources,
                )
            };
            self.odds.stalemate +=
                cell_propagator.propagate_rows(rows, &mut self.option_visits, &choose_command, budget)?;
            self.state_probabilities[layer_index] = layer;
            return Ok(());
        }
        self.pending_node_mask = 0;
        for (node_index, row) in rows.chunks_mut(row_width).enumerate() {
            // Unlike `any`, this fold has no early exit, so it vectorizes.
            let is_pending = row[1..].iter().fold(false, |is_nonzero, &probability| is_nonzero | (probability > 0.0));
            self.pending_node_mask |= u32::from(is_pending) << node_index;
        }
        let mut sweep_count = 0;
        let mut idle_sweep_count = 0;
        while self.pending_node_mask != 0 {
            self.has_row_outflow = false;
            self.sweep_random_nodes(rows);
            for prompt in self.prompts {
                if self.take_pending_flag(prompt.node_index) {
                    budget.consume_operations(row_width * (prompt.damage_range.len() + OPERATIONS_PER_CELL))?;
                    let choose_command = |enemy_hp: usize| {
                        let hp_pair = HpPair { hero_hp: hero_hp as i64, enemy_hp: enemy_hp as i64 };
                        policy.choose_command(prompt.node_index, hp_pair, resources)
                    };
                    self.propagate_prompt(prompt, choose_command, rows);
                    self.propagate_random_node(prompt.successor_node, Some(prompt.node_index), rows);
                }
            }
            sweep_count += 1;
            idle_sweep_count = if self.has_row_outflow { 0 } else { idle_sweep_count + 1 };
            if idle_sweep_count == MAX_IDLE_SWEEPS {
                self.odds.stalemate += rows.chunks_mut(row_width).flat_map(|row| &mut row[1..]).map(take).sum::<f64>();
                break;
            }
            if sweep_count == MAX_SWEEPS {
                return Err(SolverError::NotConverged);
            }
        }
        self.state_probabilities[layer_index] = layer;
        Ok(())
    }

    #[inline(always)]
    fn sweep_random_nodes(&mut self, rows: &mut [f64]) {
        let table = self.table;
        for node_index in 0..table.nodes.len() {
            if !table.is_prompt(node_index) && self.take_pending_flag(node_index) {
                let row = &mut rows[table.get_row_range(0, node_index)];
                self.outflow.copy_from_slice(row);
                row[1..].fill(0.0);
                self.propagate_random_node(node_index, None, rows);
            }
        }
    }

    /// Clears a node's bit in `pending_node_mask`, and returns whether it was set.
    fn take_pending_flag(&mut self, node_index: usize) -> bool {
        let previous_mask = self.pending_node_mask;
        self.pending_node_mask &= !(1 << node_index);
        self.pending_node_mask != previous_mask
    }

    /// Applies the commands chosen at `prompt`, from the highest enemy HP down. The probability that reaches the
    /// successor node is left in `outflow`.
    fn propagate_prompt(&mut self, prompt: &ForwardPrompt, choose_command: impl Fn(usize) -> usize, rows: &mut [f64]) {
        let table = self.table;
        let row_width = table.get_row_width();
        let row_start = prompt.node_index * row_width;
        let min_high_hp = self.segments[self.segments.len() - 1].hp_range.start;
        let damage_distribution = &prompt.damage_distribution;
        let small_damages = prompt.damage_range.start..prompt.damage_range.end.min(BLOCK_SIZE);
        let attack_visits = &mut self.attack_visits;
        let mut attacked_range: Range<usize> = 0..0;
        let mut victory_probability = 0.0;
        let mut has_outer_branch = false;
        self.outflow.fill(0.0);
        let row_end = find_nonzero_range(&rows[row_start..][..row_width]).end;
        for block_start in (0..row_end).step_by(BLOCK_SIZE).rev() {
            // Large hits come from above the block, so they are summed for all of its cells at once.
            let mut large_hit_inflows = [0.0; BLOCK_SIZE];
            let min_damage = (attacked_range.start + 1)
                .saturating_sub(block_start + BLOCK_SIZE)
                .max(prompt.damage_range.start)
                .max(BLOCK_SIZE);
            let damage_end = prompt.damage_range.end.min(attacked_range.end.saturating_sub(block_start));
            for damage in min_damage..damage_end {
                let source_visits = &attack_visits[block_start + damage..][..BLOCK_SIZE];
                add_scaled(&mut large_hit_inflows, damage_distribution[damage], source_visits);
            }
            for enemy_hp in (block_start.max(1)..block_start + BLOCK_SIZE).rev() {
                let hit_inflow =
                    small_damages.clone().rfold(large_hit_inflows[enemy_hp % BLOCK_SIZE], |sum, damage| {
                        sum + damage_distribution[damage] * attack_visits[enemy_hp + damage]
                    });
                let segment_index = if enemy_hp < min_high_hp { 0 } else { prompt.segment_transitions.len() - 1 };
                let transitions = &prompt.segment_transitions[segment_index];
                let arrival_probability = rows[row_start + enemy_hp] + transitions.return_probability * hit_inflow;
                self.outflow[enemy_hp] = hit_inflow;
                if arrival_probability < MIN_PROBABILITY {
                    continue;
                }
                let command_index = choose_command(enemy_hp);
                let transition = &transitions.by_command[command_index];
                let Some(expected_repeats) = transition.expected_repeats else {
                    self.odds.stalemate += arrival_probability;
                    continue;
                };
                let use_count = expected_repeats * arrival_probability;
                self.outflow[enemy_hp] += use_count * transition.pass_probability;
                self.option_visits[prompt.node_index][command_index].add_visits(enemy_hp, use_count);
                if command_index == ATTACK_INDEX {
                    attack_visits[enemy_hp] = use_count;
                    victory_probability += use_count * prompt.kill_probabilities[enemy_hp];
                    extend_range(&mut attacked_range, enemy_hp..enemy_hp + 1);
                } else if let Some(branch) = transition.prompt_branch {
                    rows[branch.target_node * row_width + enemy_hp] += use_count * branch.probability;
                    self.pending_node_mask |= 1 << branch.target_node;
                } else {
                    has_outer_branch |=
                        !table.nodes[prompt.node_index].options[command_index].outer_branches.is_empty();
                }
            }
        }
        attack_visits[attacked_range].fill(0.0);
        rows[row_start + 1..row_start + row_width].fill(0.0);
        rows[row_start] += victory_probability;
        self.has_row_outflow |= has_outer_branch || victory_probability > 0.0;
    }

    /// Distributes `outflow` from the random node `source_node`. Returns to `excluded_prompt` within a cell are
    /// skipped, because [`Self::propagate_prompt`] has already counted them.
    fn propagate_random_node(&mut self, source_node: usize, excluded_prompt: Option<usize>, rows: &mut [f64]) {
        let table = self.table;
        let max_enemy_hp = table.max_hp.enemy_hp as usize;
        let outflow_range = find_nonzero_range(&self.outflow);
        for segment in self.segments {
            let hp_range = segment.hp_range.start.max(outflow_range.start)..segment.hp_range.end.min(outflow_range.end);
            if hp_range.is_empty() {
                continue;
            }
            let outflow = &self.outflow[hp_range.clone()];
            for &NodeVisits { node_index, expected_count } in &segment.expected_visits[source_node] {
                if Some(node_index) == excluded_prompt {
                    continue;
                }
                match table.nodes[node_index].kind {
                    TurnKind::Prompt => {
                        let row = &mut rows[table.get_row_range(0, node_index)];
                        add_scaled(&mut row[hp_range.start..], expected_count, outflow);
                        self.pending_node_mask |= 1 << node_index;
                    }
                    TurnKind::Enemy => {
                        let transition = &table.nodes[node_index].options[segment.option_index];
                        let visits = &mut self.option_visits[node_index][segment.option_index];
                        add_scaled(&mut visits.counts[hp_range.start..], expected_count, outflow);
                        extend_range(&mut visits.hp_range, hp_range.clone());
                        self.has_row_outflow |= !transition.outer_branches.is_empty();
                        // An enemy's row branches are heals, which are capped at `max_enemy_hp`.
                        for branch in &transition.row_branches {
                            let row = &mut rows[table.get_row_range(0, branch.target_node)];
                            let weight = expected_count * branch.probability;
                            let min_healed_hp = table.apply_enemy_hp_delta(hp_range.start, branch.enemy_hp_delta);
                            add_scaled(&mut row[min_healed_hp..max_enemy_hp], weight, outflow);
                            row[max_enemy_hp] +=
                                weight * outflow.iter().skip(max_enemy_hp - min_healed_hp).sum::<f64>();
                            self.pending_node_mask |= 1 << branch.target_node;
                        }
                    }
                    TurnKind::WakeCheck => {}
                }
            }
        }
    }

    /// Propagates the `visits` of one option to other hero HPs and layers. `total_visits` is their sum.
    fn propagate_outer_branches(
        &mut self,
        layer_index: usize,
        hero_hp: usize,
        transition: &Transition,
        visits: &VisitRow,
        total_visits: f64,
    ) {
        let table = self.table;
        let target_layer_index = layer_index - self.layers.encode_resources(transition.cost);
        let counts = &visits.counts[..];
        let hp_range = visits.hp_range.clone();
        for branch in &transition.outer_branches {
            let target_hp = table.apply_hero_hp_delta(hero_hp, branch.hero_hp_delta);
            match branch.target {
                BranchTarget::Terminal(outcome) => self.odds.add_outcome(outcome, total_visits * branch.probability),
                BranchTarget::Node(_) if target_hp == 0 => self.odds.defeat += total_visits * branch.probability,
                BranchTarget::Node(node_index) => {
                    let layer = self.get_or_allocate_layer(target_layer_index);
                    let row = &mut layer[table.get_row_range(target_hp, node_index)];
                    let damage = -branch.enemy_hp_delta as usize;
                    // Enemy HPs below `split_hp` are overkilled; the others shift down by `damage`.
                    let split_hp = damage.clamp(hp_range.start, hp_range.end);
                    row[0] += branch.probability * counts[hp_range.start..split_hp].iter().sum::<f64>();
                    let shifted_row = &mut row[split_hp.saturating_sub(damage)..];
                    add_scaled(shifted_row, branch.probability, &counts[split_hp..hp_range.end]);
                }
            }
        }
    }
}
