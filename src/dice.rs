//! Random draws. Play, tests and exact odds run the same rules and differ only in the dice that they pass.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::Serialize;

/// The generator for `seed`. Only its raw output is used, which is stable across releases of `rand`.
pub(crate) fn create_generator(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The seed of the `index`th independent part of a run: a fight of a set, a chunk of a simulation.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    create_generator(create_generator(seed).next_u64() ^ index).next_u64()
}

/// One draw, as the debug view lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct RandomDraw {
    pub purpose: &'static str,
    pub bound: i64,
    pub result: i64,
}

/// The only source of randomness in a battle.
#[derive(Clone, Debug)]
pub struct Dice {
    generator: Xoshiro256PlusPlus,
    scripted_rolls: Option<Vec<u16>>,
    branch_tree: Option<BranchTree>,
    draw_count: usize,
    draw_log: Option<Vec<RandomDraw>>,
}

impl Dice {
    /// The same seed gives the same draws on every machine and in every release.
    pub fn seeded(seed: u64) -> Self {
        Self {
            generator: create_generator(seed),
            scripted_rolls: None,
            branch_tree: None,
            draw_count: 0,
            draw_log: None,
        }
    }

    /// Dice that return `rolls` in order, each modulo the draw's bound. Check [`Dice::is_script_exhausted`] afterwards.
    pub fn from_rolls(rolls: impl Into<Vec<u16>>) -> Self {
        Self { scripted_rolls: Some(rolls.into()), ..Self::seeded(0) }
    }

    /// Records every draw for [`Dice::get_draws`].
    pub fn with_logging(self) -> Self {
        Self { draw_log: Some(Vec::new()), ..self }
    }

    /// Every draw so far. Empty unless the dice were built with [`Dice::with_logging`].
    pub fn get_draws(&self) -> &[RandomDraw] {
        self.draw_log.as_deref().unwrap_or_default()
    }

    /// How many draws have been made.
    pub fn draw_count(&self) -> usize {
        self.draw_count
    }

    /// Whether more rolls were drawn than [`Dice::from_rolls`] was given, which makes the result invalid.
    pub fn is_script_exhausted(&self) -> bool {
        self.scripted_rolls.as_ref().is_some_and(|rolls| self.draw_count > rolls.len())
    }

    /// Draws a byte and returns `map_roll` of it, so that [`enumerate_outcomes`] can group the bytes by result.
    pub fn roll_byte<T: Ord>(&mut self, purpose: &'static str, map_roll: impl Fn(i64) -> T) -> T {
        self.draw_value(purpose, 256, |roll| Some(map_roll(roll)))
    }

    /// Draws bytes until `map_roll` returns `Some`. It must do so for at least one byte.
    pub fn roll_byte_until<T: Ord>(&mut self, purpose: &'static str, map_roll: impl Fn(i64) -> Option<T>) -> T {
        self.draw_value(purpose, 256, map_roll)
    }

    /// One draw in `0..bound`.
    pub fn roll_below(&mut self, purpose: &'static str, bound: i64) -> i64 {
        self.draw_value(purpose, bound.max(1), Some)
    }

    /// True with a probability of `percent` in 100. Draws even when the result is certain.
    pub fn roll_chance(&mut self, purpose: &'static str, percent: i64) -> bool {
        self.draw_value(purpose, 100, |roll| Some(roll < percent))
    }

    /// A number in `min..=max`. Makes no draw if `min == max`.
    pub fn roll_between(&mut self, purpose: &'static str, min: i64, max: i64) -> i64 {
        if min == max { min } else { min + self.roll_below(purpose, max - min + 1) }
    }

    /// Selects from `choices` by one draw below the sum of their weights. `None`, with no draw, if that sum is 0.
    pub fn choose_weighted<T>(
        &mut self,
        purpose: &'static str,
        choices: impl Iterator<Item = (T, i64)> + Clone,
    ) -> Option<T> {
        let total_weight: i64 = choices.clone().map(|(_, weight)| weight).sum();
        if total_weight == 0 {
            return None;
        }
        let mut remaining_weight = self.roll_below(purpose, total_weight);
        for (choice, weight) in choices {
            remaining_weight -= weight;
            if remaining_weight < 0 {
                return Some(choice);
            }
        }
        None
    }

    fn draw_value<T: Ord>(&mut self, purpose: &'static str, bound: i64, map_roll: impl Fn(i64) -> Option<T>) -> T {
        loop {
            let result = if let Some(tree) = &mut self.branch_tree {
                tree.follow_branch(bound, &map_roll)
            } else if let Some(rolls) = &self.scripted_rolls
                && let Some(&roll) = rolls.get(self.draw_count)
            {
                i64::from(roll) % bound
            } else {
                ((u128::from(self.generator.next_u64()) * bound as u128) >> 64) as i64
            };
            self.draw_count += 1;
            if let Some(draw_log) = &mut self.draw_log {
                draw_log.push(RandomDraw { purpose, bound, result });
            }
            if let Some(value) = map_roll(result) {
                return value;
            }
        }
    }
}

/// The maximum number of paths that [`enumerate_outcomes`] follows.
pub const MAX_BRANCHES: usize = 2_000_000;

/// Runs `rule` once for each distinct path through its draws, and returns each result with its exact probability,
/// sorted by result. `None` if there are more than [`MAX_BRANCHES`] paths.
pub fn enumerate_outcomes<T: Ord>(mut rule: impl FnMut(&mut Dice) -> T) -> Option<Vec<(T, f64)>> {
    let mut dice = Dice { branch_tree: Some(BranchTree::default()), ..Dice::seeded(0) };
    let mut results = BTreeMap::new();
    for _ in 0..MAX_BRANCHES {
        let result = rule(&mut dice);
        let tree = dice.branch_tree.as_mut()?;
        *results.entry(result).or_insert(0.0) += tree.compute_path_probability();
        if tree.is_over_branch_limit {
            return None;
        }
        if !tree.advance_path() {
            return Some(results.into_iter().collect());
        }
    }
    None
}

/// The rolls of one draw that map to the same result.
#[derive(Clone, Copy, Debug)]
struct Branch {
    representative_roll: i64,
    probability: f64,
}

/// A depth-first traversal of a rule's draws.
#[derive(Clone, Debug, Default)]
struct BranchTree {
    /// The unvisited branches of each draw. The last of each list is on the current path.
    pending_branches: Vec<Vec<Branch>>,
    depth: usize,
    is_over_branch_limit: bool,
}

impl BranchTree {
    fn follow_branch<T: Ord>(&mut self, bound: i64, map_roll: impl Fn(i64) -> Option<T>) -> i64 {
        if self.depth == self.pending_branches.len() {
            self.is_over_branch_limit |= bound > MAX_BRANCHES as i64;
            self.pending_branches.push(group_rolls_by_result(bound.min(MAX_BRANCHES as i64), map_roll));
        }
        let current_branch = self.pending_branches[self.depth].last();
        self.depth += 1;
        current_branch.map_or(0, |branch| branch.representative_roll)
    }

    fn compute_path_probability(&self) -> f64 {
        self.pending_branches.iter().filter_map(|branches| branches.last()).map(|branch| branch.probability).product()
    }

    /// Moves to the next path. Returns `false` when none is left.
    fn advance_path(&mut self) -> bool {
        self.depth = 0;
        while let Some(branches) = self.pending_branches.last_mut() {
            branches.pop();
            if !branches.is_empty() {
                return true;
            }
            self.pending_branches.pop();
        }
        false
    }
}

/// One branch for each distinct result of `map_roll` over `0..bound`. Rolls that map to `None` are left out.
fn group_rolls_by_result<T: Ord>(bound: i64, map_roll: impl Fn(i64) -> Option<T>) -> Vec<Branch> {
    // Neighboring rolls usually have the same result, so merging them first leaves little to sort.
    let mut groups: Vec<(T, Branch)> = Vec::new();
    let mut roll_count = 0.0;
    for (result, roll) in (0..bound).filter_map(|roll| Some((map_roll(roll)?, roll))) {
        roll_count += 1.0;
        match groups.last_mut() {
            Some((last_result, branch)) if *last_result == result => branch.probability += 1.0,
            _ => groups.push((result, Branch { representative_roll: roll, probability: 1.0 })),
        }
    }
    groups.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
    let merge_groups = |equal_groups: &[(T, Branch)]| Branch {
        representative_roll: equal_groups[0].1.representative_roll,
        probability: equal_groups.iter().map(|(_, branch)| branch.probability).sum::<f64>() / roll_count,
    };
    groups.chunk_by(|(result, _), (next_result, _)| result == next_result).map(merge_groups).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeded_dice_produce_stable_bytes() {
        // The top bytes of xoshiro256++ seeded by SplitMix64 from 0.
        let mut dice = Dice::seeded(0);
        assert_eq!([(); 4].map(|()| dice.roll_byte("pin", |roll| roll)), [0x53, 0x61, 0x5c, 0x02]);
    }

    #[test]
    fn scripted_dice_report_exhaustion() {
        let mut dice = Dice::from_rolls([107]);
        assert_eq!(dice.roll_below("first", 100), 7);
        assert!(!dice.is_script_exhausted());
        dice.roll_byte_until("second", |roll| (roll == 200).then_some(()));
        assert!(dice.is_script_exhausted());
    }

    #[test]
    fn enumeration_weights_redraws_and_dependent_draws() {
        let outcomes = enumerate_outcomes(|dice| {
            dice.roll_byte_until("wake", |roll| (roll % 4 != 0).then_some(roll % 4 == 1)) && dice.roll_chance("hit", 30)
        });
        let [(false, miss_probability), (true, hit_probability)] = outcomes.unwrap()[..] else {
            panic!("expected two outcomes")
        };
        assert!((hit_probability - 0.1).abs() < 1e-15 && (miss_probability - 0.9).abs() < 1e-15);
    }
}
