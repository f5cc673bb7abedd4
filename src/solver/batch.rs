//! The state of many duels that are simulated in lockstep, stored as a struct of arrays.

use std::array;
use std::mem::take;
use std::ops::Sub;

use super::limits::MAX_NODES;
use super::resources::Resources;
use crate::battle::Outcome;
use crate::rules::dq1::HpPair;

/// A battle's next step: a prompt's node index, or one of the bases below plus an offset.
pub(super) type NodeCode = u16;
/// The offset is the index of a random node.
pub(super) const RANDOM_NODE_BASE: NodeCode = MAX_NODES as NodeCode;
/// The offset is the discriminant of an [`Outcome`].
pub(super) const TERMINAL_BASE: NodeCode = 2 * RANDOM_NODE_BASE;

const OUTCOMES: [Outcome; 4] = [Outcome::Victory, Outcome::Defeat, Outcome::Fled, Outcome::EnemyFled];

#[inline(always)]
pub(super) fn is_random_node(node_code: NodeCode) -> bool {
    (RANDOM_NODE_BASE..TERMINAL_BASE).contains(&node_code)
}

#[inline(always)]
pub(super) fn encode_outcome(outcome: Outcome) -> NodeCode {
    TERMINAL_BASE + outcome as NodeCode
}

/// Returns `None` if `node_code` is not terminal.
#[inline(always)]
pub(super) fn decode_outcome(node_code: NodeCode) -> Option<Outcome> {
    OUTCOMES.into_iter().find(|&outcome| encode_outcome(outcome) == node_code)
}

/// The indexes of some battles of a batch. They are `u8`, so indexing a batch with them needs no bounds check.
pub(super) struct IndexList {
    indexes: [u8; BattleBatch::CAPACITY],
    pub len: usize,
}

impl IndexList {
    /// Returns the list `0..len`.
    pub fn with_len(len: usize) -> Self {
        Self { indexes: array::from_fn(|index| index as u8), len }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.indexes[..self.len].iter().map(|&index| index.into())
    }

    /// Keeps the indexes whose node code satisfies `predicate`. The loop is branchless.
    #[inline(always)]
    pub fn filter_by_node(
        &self,
        node_codes: &[NodeCode; BattleBatch::CAPACITY],
        predicate: impl Fn(NodeCode) -> bool,
    ) -> Self {
        let mut indexes = [0; _];
        let mut len = 0;
        for index in self.iter() {
            indexes[len % BattleBatch::CAPACITY] = index as u8;
            len += usize::from(predicate(node_codes[index]));
        }
        Self { indexes, len }
    }
}

/// HP, MP and items, summed over several heroes.
#[derive(Clone, Copy, Debug)]
pub struct ResourceTotals {
    pub hp: i64,
    pub mp: i64,
    pub item_count: i64,
}

impl Sub for ResourceTotals {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { hp: self.hp - other.hp, mp: self.mp - other.mp, item_count: self.item_count - other.item_count }
    }
}

/// Up to [`Self::CAPACITY`] duels that are simulated in lockstep.
#[derive(Clone, Debug)]
pub struct BattleBatch {
    pub(super) len: usize,
    hero_hp: [i16; Self::CAPACITY],
    pub(super) enemy_hp: [i16; Self::CAPACITY],
    pub(super) node_codes: [NodeCode; Self::CAPACITY],
    pub(super) resources: [Resources; Self::CAPACITY],
    /// The deltas have been sampled but not yet applied.
    pub(super) hero_hp_deltas: [i16; Self::CAPACITY],
    pub(super) enemy_hp_deltas: [i16; Self::CAPACITY],
}

impl BattleBatch {
    pub const CAPACITY: usize = 256;

    /// Creates identical battles. `battle_count` is capped at [`Self::CAPACITY`].
    pub fn new(battle_count: usize, hero_hp: i64, resources: Resources) -> Self {
        Self {
            len: battle_count.min(Self::CAPACITY),
            hero_hp: [hero_hp as i16; _],
            enemy_hp: [0; _],
            node_codes: [0; _],
            resources: [resources; _],
            hero_hp_deltas: [0; _],
            enemy_hp_deltas: [0; _],
        }
    }

    /// Returns the number of battles that ended in each [`Outcome`], followed by the number of stalemates.
    pub fn count_outcomes(&self) -> [u64; 5] {
        let node_codes = &self.node_codes[..self.len];
        let [victory_count, defeat_count, fled_count, enemy_fled_count] = OUTCOMES.map(|outcome| {
            let match_count: u16 = node_codes.iter().map(|&code| u16::from(code == encode_outcome(outcome))).sum();
            u64::from(match_count)
        });
        let stalemate_count = self.len as u64 - victory_count - defeat_count - fled_count - enemy_fled_count;
        [victory_count, defeat_count, fled_count, enemy_fled_count, stalemate_count]
    }

    /// Sums the heroes' HP, MP, and the items in the first `slot_count` slots.
    pub fn sum_hero_resources(&self, slot_count: usize) -> ResourceTotals {
        let hero_resources = &self.resources[..self.len];
        let sum_item_slot = |slot_index| {
            hero_resources.iter().map(|resources| resources.get_item_count(slot_index) as i64).sum::<i64>()
        };
        ResourceTotals {
            hp: self.hero_hp[..self.len].iter().map(|&hp| i32::from(hp.max(0))).sum::<i32>().into(),
            mp: hero_resources.iter().map(|resources| resources.mp).sum(),
            item_count: (0..slot_count).map(sum_item_slot).sum(),
        }
    }

    /// Sums the enemies' remaining HP.
    pub fn sum_enemy_hp(&self) -> i64 {
        self.enemy_hp[..self.len].iter().map(|&hp| i64::from(hp.max(0))).sum()
    }

    /// Keeps only the heroes who won, for the battle against the enemy's next form.
    pub fn retain_winners(&mut self) {
        for index in 0..take(&mut self.len) {
            self.hero_hp[self.len] = self.hero_hp[index];
            self.resources[self.len] = self.resources[index];
            self.len += usize::from(self.node_codes[index] == encode_outcome(Outcome::Victory));
        }
    }

    #[inline(always)]
    pub(super) fn get_hp_pair(&self, index: usize) -> HpPair {
        HpPair { hero_hp: self.hero_hp[index].into(), enemy_hp: self.enemy_hp[index].into() }
    }

    /// Unlike `any`, this fold has no early exit, so it vectorizes.
    #[inline(always)]
    pub(super) fn has_random_node(&self) -> bool {
        self.node_codes.iter().fold(false, |is_found, &node_code| is_found | is_random_node(node_code))
    }

    /// Applies and clears the sampled deltas of the battles in `indexes`.
    #[inline(never)]
    pub(super) fn apply_deltas(&mut self, indexes: &IndexList, max_hp: HpPair) {
        let max_hero_hp = max_hp.hero_hp as i16;
        let max_enemy_hp = max_hp.enemy_hp as i16;
        let update_battle = |index: usize| {
            let hero_hp = HpPair::add_capped(self.hero_hp[index], take(&mut self.hero_hp_deltas[index]), max_hero_hp);
            let enemy_hp =
                HpPair::add_capped(self.enemy_hp[index], take(&mut self.enemy_hp_deltas[index]), max_enemy_hp);
            let outcome = HpPair::compute_outcome(hero_hp, enemy_hp);
            self.hero_hp[index] = hero_hp;
            self.enemy_hp[index] = enemy_hp;
            self.node_codes[index] = outcome.map_or(self.node_codes[index], encode_outcome);
        };
        if indexes.len > Self::CAPACITY / 16 {
            // The other battles' deltas are zero, and a loop over all of them vectorizes.
            (0..Self::CAPACITY).for_each(update_battle);
        } else {
            indexes.iter().for_each(update_battle);
        }
    }
}
