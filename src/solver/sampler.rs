//! Fast simulation: each half-turn is one lookup in a sampling table built from the transition table.
//!
//! The battles of a batch advance in lockstep, one half-turn at a time: one loop samples a step for each, and a
//! vectorized loop applies the steps. No sample depends on the previous one, and no outcome needs branch prediction.

use std::{array, iter, mem};

use rand::Rng;

use super::batch::{
    BattleBatch, IndexList, NodeCode, RANDOM_NODE_BASE, TERMINAL_BASE, decode_outcome, encode_outcome, is_random_node,
};
use super::policy::Policy;
use super::resources::Resources;
use super::table::TransitionTable;
use super::transition::{ATTACK_INDEX, Branch, BranchTarget};
use super::wyrand::WyRand;
use crate::battle::Outcome;
use crate::rules::dq1::{HpPair, MAX_DUEL_TURNS};

/// The slots per sampling table. Each step fills as many whole slots as its probability covers. The remaining slots
/// trigger a second draw among the residual probabilities, so no probability is rounded.
const SAMPLING_TABLE_SIZE: usize = 4096;
/// The slot value that triggers that second draw.
const RESIDUAL_SLOT: u16 = u16::MAX;
/// The offset of the sampling table of the initial branches.
const INITIAL_TABLE_OFFSET: usize = 0;
/// Deltas are clamped to this to fit an `i16`. No HP exceeds 9,999, so the result is the same.
const MAX_HP_DELTA: i64 = 30_000;

/// A power of two above every HP, so that indexing with a remainder needs no bounds check.
const ENEMY_HP_LIMIT: usize = 1 << 14;

/// The hero's state during a simulation.
#[derive(Clone, Copy, Debug)]
pub struct SimulatedHero {
    pub hp: i64,
    pub resources: Resources,
    /// The number of commands so far.
    pub turn_count: u32,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct SampledStep {
    hero_hp_delta: i16,
    enemy_hp_delta: i16,
    next_node: NodeCode,
}

impl SampledStep {
    fn from_branch(table: &TransitionTable, branch: Branch) -> Self {
        Self {
            hero_hp_delta: branch.hero_hp_delta.clamp(-MAX_HP_DELTA, MAX_HP_DELTA) as i16,
            enemy_hp_delta: branch.enemy_hp_delta.clamp(-MAX_HP_DELTA, MAX_HP_DELTA) as i16,
            next_node: encode_target(table, branch.target),
        }
    }
}

/// One entry of a sampling table's second draw.
#[derive(Clone, Copy, Debug)]
struct ResidualStep {
    /// The running total, in slots, of the probabilities that did not fill a whole slot.
    cumulative_weight: f64,
    step: SampledStep,
}

fn encode_target(table: &TransitionTable, target: BranchTarget) -> NodeCode {
    match target {
        BranchTarget::Node(node_index) if table.is_prompt(node_index) => node_index as NodeCode,
        BranchTarget::Node(node_index) => RANDOM_NODE_BASE + node_index as NodeCode,
        BranchTarget::Terminal(outcome) => encode_outcome(outcome),
    }
}

/// Simulates duels from one [`TransitionTable`].
#[derive(Clone, Debug)]
pub struct Sampler {
    max_hp: HpPair,
    /// By enemy HP: the option that a random node takes.
    random_options: Box<[u8; ENEMY_HP_LIMIT]>,
    max_turns: u32,
    command_costs: [Resources; 256],
    /// The concatenated sampling tables: that of the initial branches, then one per option of each node.
    /// A slot is an index into `steps`, which keeps the tables small enough for the L1 cache.
    slots: Vec<u16>,
    steps: Vec<SampledStep>,
    /// One list per sampling table.
    residuals: Vec<Vec<ResidualStep>>,
    /// By node code: the offset in `slots` of the node's first sampling table.
    slot_offsets: [u32; TERMINAL_BASE as usize],
}

impl Sampler {
    pub fn new(table: &TransitionTable) -> Self {
        let mut sampler = Self {
            max_hp: table.max_hp,
            random_options: Box::new([0; _]),
            max_turns: MAX_DUEL_TURNS,
            command_costs: array::from_fn(|index| table.command_costs.get(index).copied().unwrap_or_default()),
            slots: Vec::new(),
            steps: Vec::new(),
            residuals: Vec::new(),
            slot_offsets: [0; _],
        };
        for option_index in 1..=table.hp_thresholds.len() {
            sampler.random_options[table.get_option_hp_range(option_index)].fill(option_index as u8);
        }
        sampler.add_sampling_table(table, table.initial_branches.iter().copied());
        for (node_index, node) in table.nodes.iter().enumerate() {
            let node_code = encode_target(table, BranchTarget::Node(node_index));
            sampler.slot_offsets[usize::from(node_code)] = sampler.slots.len() as u32;
            for transition in &node.options {
                sampler.add_sampling_table(table, transition.iter_branches());
            }
        }
        sampler
    }

    /// Replaces the default limit of [`MAX_DUEL_TURNS`]. Samples that only compare strategies use a lower one.
    pub fn with_max_turns(self, max_turns: u32) -> Self {
        Self { max_turns, ..self }
    }

    fn add_sampling_table(&mut self, table: &TransitionTable, branches: impl Iterator<Item = Branch>) {
        let mut residual_steps = Vec::new();
        let mut cumulative_weight = 0.0;
        for branch in branches.flat_map(|branch| table.expand_wake_check(branch)) {
            let step = SampledStep::from_branch(table, branch);
            let weight = branch.probability * SAMPLING_TABLE_SIZE as f64;
            let step_index = self.steps.len() as u16;
            // Once the step indexes are exhausted, the whole weight is residual.
            let slot_count = if step_index == RESIDUAL_SLOT { 0 } else { weight as usize };
            if slot_count > 0 {
                self.steps.push(step);
                self.slots.extend(iter::repeat_n(step_index, slot_count));
            }
            cumulative_weight += weight - slot_count as f64;
            residual_steps.push(ResidualStep { cumulative_weight, step });
        }
        self.residuals.push(residual_steps);
        self.slots.resize(self.residuals.len() * SAMPLING_TABLE_SIZE, RESIDUAL_SLOT);
    }

    /// Returns the offset in `slots` of an option's sampling table. The remainder removes a bounds check.
    #[inline(always)]
    fn get_table_offset(&self, node_code: NodeCode, option_index: usize) -> usize {
        self.slot_offsets[usize::from(node_code % TERMINAL_BASE)] as usize + option_index * SAMPLING_TABLE_SIZE
    }

    /// Returns the option that a random node takes at `enemy_hp`.
    #[inline(always)]
    fn get_random_option(&self, enemy_hp: i64) -> usize {
        self.random_options[enemy_hp as usize % ENEMY_HP_LIMIT].into()
    }

    #[inline(always)]
    fn deduct_cost(&self, command_index: usize, resources: &mut Resources) {
        *resources = resources.subtract_cost(self.command_costs[usize::from(command_index as u8)]);
    }

    #[inline(always)]
    fn sample_step(&self, table_offset: usize, roll: u16, rng: &mut WyRand) -> &SampledStep {
        let step_index = self.slots[table_offset + usize::from(roll) % SAMPLING_TABLE_SIZE];
        self.steps.get(usize::from(step_index)).unwrap_or_else(|| self.sample_residual(table_offset, rng))
    }

    #[cold]
    #[inline(never)]
    fn sample_residual(&self, table_offset: usize, rng: &mut WyRand) -> &SampledStep {
        let residual_steps = &self.residuals[table_offset / SAMPLING_TABLE_SIZE];
        let last_index = residual_steps.len() - 1;
        let total_weight = residual_steps[last_index].cumulative_weight;
        let threshold = total_weight * (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        let index = residual_steps[..last_index].partition_point(|residual| residual.cumulative_weight <= threshold);
        &residual_steps[index].step
    }

    /// Samples a step for each battle in `indexes`. `select_table` returns the offset of a battle's sampling table.
    #[inline(never)]
    fn sample_batch_steps(
        &self,
        batch: &mut BattleBatch,
        indexes: &IndexList,
        rng: &mut WyRand,
        select_table: impl Fn(&mut BattleBatch, usize) -> usize,
    ) {
        // Each `u64` provides four 16-bit rolls.
        let mut random_bytes = [[0; 8]; BattleBatch::CAPACITY / 4];
        random_bytes[..indexes.len.div_ceil(4)].fill_with(|| rng.next_u64().to_le_bytes());
        let (rolls, _) = random_bytes.as_flattened().as_chunks();
        for (index, &roll) in indexes.iter().zip(rolls) {
            let step = *self.sample_step(select_table(batch, index), u16::from_le_bytes(roll), rng);
            batch.hero_hp_deltas[index] = step.hero_hp_delta;
            batch.enemy_hp_deltas[index] = step.enemy_hp_delta;
            batch.node_codes[index] = step.next_node;
        }
    }

    /// Simulates every battle of `batch` from start to end, and returns the total number of commands.
    pub fn simulate_batch<P: Policy>(&self, policy: &P, batch: &mut BattleBatch, seed_rng: &mut impl Rng) -> u64 {
        let rng = &mut WyRand::new(seed_rng.next_u64());
        let mut active_indices = IndexList::with_len(batch.len);
        let mut turn_count = 0;
        self.sample_batch_steps(batch, &active_indices, rng, |_, _| INITIAL_TABLE_OFFSET);
        batch.enemy_hp = mem::replace(&mut batch.enemy_hp_deltas, [0; _]);
        for turn_index in 0..=self.max_turns {
            // This runs once per turn, unless a battler is asleep.
            while batch.has_random_node() {
                let random_indices = active_indices.filter_by_node(&batch.node_codes, is_random_node);
                self.sample_batch_steps(batch, &random_indices, rng, |batch, index| {
                    let option_index = self.get_random_option(batch.get_hp_pair(index).enemy_hp);
                    self.get_table_offset(batch.node_codes[index], option_index)
                });
                batch.apply_deltas(&random_indices, self.max_hp);
            }
            active_indices = active_indices.filter_by_node(&batch.node_codes, |node_code| node_code < TERMINAL_BASE);
            if active_indices.len == 0 || turn_index == self.max_turns {
                break;
            }
            turn_count += active_indices.len as u64;
            self.sample_batch_steps(batch, &active_indices, rng, |batch, index| {
                let node_code = batch.node_codes[index];
                if P::IS_ATTACK_ONLY {
                    return self.get_table_offset(node_code, ATTACK_INDEX);
                }
                let hp_pair = batch.get_hp_pair(index);
                let resources = &mut batch.resources[index];
                let command_index = policy.choose_command(node_code.into(), hp_pair, *resources);
                self.deduct_cost(command_index, resources);
                self.get_table_offset(node_code, command_index)
            });
            batch.apply_deltas(&active_indices, self.max_hp);
        }
        turn_count
    }

    /// Simulates one battle from its start. `None` is a stalemate.
    pub fn simulate_battle(
        &self,
        policy: &impl Policy,
        hero: &mut SimulatedHero,
        seed_rng: &mut impl Rng,
    ) -> Option<Outcome> {
        let mut rng = WyRand::new(seed_rng.next_u64());
        let initial_step = self.sample_step(INITIAL_TABLE_OFFSET, rng.next_u64() as u16, &mut rng);
        let enemy_hp = initial_step.enemy_hp_delta.into();
        self.simulate_from_node(policy, hero, seed_rng, initial_step.next_node.into(), enemy_hp, None)
    }

    /// Simulates one battle from the prompt `start_node`. `first_command` overrides the policy's first command.
    /// `None` is a stalemate.
    pub fn simulate_from_node(
        &self,
        policy: &impl Policy,
        hero: &mut SimulatedHero,
        seed_rng: &mut impl Rng,
        start_node: usize,
        enemy_hp: i64,
        mut first_command: Option<usize>,
    ) -> Option<Outcome> {
        let mut rng = WyRand::new(seed_rng.next_u64());
        let max_turn_count = hero.turn_count + self.max_turns;
        let mut node_code = start_node as NodeCode;
        let mut hp_pair = HpPair { hero_hp: hero.hp, enemy_hp };
        while node_code < TERMINAL_BASE {
            let option_index = if is_random_node(node_code) {
                self.get_random_option(hp_pair.enemy_hp)
            } else if hero.turn_count < max_turn_count {
                hero.turn_count += 1;
                let command_index = first_command
                    .take()
                    .unwrap_or_else(|| policy.choose_command(node_code.into(), hp_pair, hero.resources));
                self.deduct_cost(command_index, &mut hero.resources);
                command_index
            } else {
                return None;
            };
            let step =
                self.sample_step(self.get_table_offset(node_code, option_index), rng.next_u64() as u16, &mut rng);
            let (next_hp, outcome) =
                self.max_hp.apply_deltas(hp_pair, step.hero_hp_delta.into(), step.enemy_hp_delta.into());
            hp_pair = next_hp;
            hero.hp = next_hp.hero_hp;
            node_code = outcome.map_or(step.next_node, encode_outcome);
        }
        decode_outcome(node_code)
    }
}
