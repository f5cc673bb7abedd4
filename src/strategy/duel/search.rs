//! Auto: hill climbing over the candidate rules, scored by simulation with a fixed seed.
//!
//! The result is an ordinary list of rules, so it is played, simulated and solved like any other.

use std::iter;

use rand::rngs::Xoshiro256PlusPlus;

use super::candidates::Decision;
use super::rule_policy::RulePolicy;
use crate::battle::Outcome;
use crate::content::dq1::{Enemy, Rule};
use crate::dice::create_generator;
use crate::rules::dq1::Matchup;
use crate::solver::{BattleBatch, Resources, Sampler, TransitionTable};

/// The maximum number of batches per candidate. A candidate that is clearly worse gets fewer.
const MAX_BATCHES: usize = 5;
/// The maximum number of candidates that get a second batch. Half as many get a third, and so on.
const MAX_CANDIDATES: usize = 12;
/// A candidate is kept while its score is within this many standard errors of the best.
const MAX_STANDARD_ERRORS: f64 = 1.5;
/// The maximum number of passes over the decisions.
const MAX_PASSES: usize = 2;
/// Each tactic is combined with at most this many of the earlier combinations.
const MAX_TACTIC_COMBINATIONS: usize = 16;
/// A simulated battle is a stalemate after this many commands.
const MAX_SAMPLE_TURNS: u32 = 400;
/// The search of one form stops with its best rules so far after simulating this many commands.
const TURN_BUDGET: u64 = 3_000_000;
/// The score for removing all of the enemy's HP, where a victory scores 1. It guides a search with no victory yet.
const DAMAGE_WEIGHT: f64 = 0.1;
/// The penalties for spending all HP, all MP, and one item. They break ties between equal win rates.
const HP_WEIGHT: f64 = 0.02;
const MP_WEIGHT: f64 = 0.02;
const ITEM_WEIGHT: f64 = 0.005;
/// Screening stops below this failure rate.
const MIN_SCREENING_FAILURE_RATE: f64 = 0.03;
/// Screening stops above this failure rate, once the tactics have been compared.
const MAX_SCREENING_FAILURE_RATE: f64 = 0.5;

/// When the search stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchMode {
    Full,
    /// Stops as soon as it is clear whether a win rate of about 90% is achievable.
    Screening,
}

/// Totals over simulated battles.
#[derive(Clone, Copy, Default)]
struct SampleStats {
    battle_count: f64,
    total_score: f64,
    victory_count: u64,
    /// Defeats and stalemates.
    failure_count: u64,
    turn_count: u64,
}

impl SampleStats {
    fn get_mean_score(self) -> f64 {
        self.total_score / self.battle_count
    }

    /// Estimates the variance of the mean score.
    fn get_variance(self) -> f64 {
        let win_rate = self.victory_count as f64 / self.battle_count;
        (win_rate * (1.0 - win_rate)).max(0.25 / self.battle_count) / self.battle_count
    }

    fn get_failure_rate(self) -> f64 {
        self.failure_count as f64 / self.battle_count
    }

    /// Returns whether no rules can do better: nothing fails, and an enemy that flees does so too early for a faster
    /// kill to matter.
    fn is_optimal(self) -> bool {
        let is_always_won = self.victory_count as f64 == self.battle_count;
        self.battle_count > 0.0
            && self.failure_count == 0
            && (is_always_won || (self.turn_count as f64) < 1.1 * self.battle_count)
    }
}

/// For each decision, the index of the selected variant.
type VariantIndices = Vec<usize>;

struct FormSearchState<'a> {
    enemy: &'a Enemy,
    table: &'a TransitionTable,
    sampler: Sampler,
    decisions: Vec<Decision>,
    variant_indices: VariantIndices,
}

impl<'a> FormSearchState<'a> {
    fn new(enemy: &'a Enemy, table: &'a TransitionTable, decisions: Vec<Decision>) -> Self {
        let sampler = Sampler::new(table).with_max_turns(MAX_SAMPLE_TURNS);
        Self { enemy, table, sampler, variant_indices: vec![0; decisions.len()], decisions }
    }

    /// Concatenates the rules of the selected variants.
    fn list_rules(&self) -> Vec<Rule> {
        let selections = self.decisions.iter().zip(&self.variant_indices);
        selections.flat_map(|(decision, &variant_index)| decision.variants[variant_index].clone()).collect()
    }

    /// Lists the current selection, then its combinations with the second variant of each tactic.
    fn list_tactic_combinations(&self) -> Vec<VariantIndices> {
        let mut combinations = vec![self.variant_indices.clone()];
        for (decision_index, decision) in self.decisions.iter().enumerate() {
            if !decision.is_tactic {
                continue;
            }
            for combination_index in 0..combinations.len().min(MAX_TACTIC_COMBINATIONS) {
                let mut variant_indices = combinations[combination_index].clone();
                variant_indices[decision_index] = 1;
                combinations.push(variant_indices);
            }
        }
        combinations
    }

    /// Lists the current selection, then each distinct selection that differs only at `decision_index`.
    fn list_neighbors(&self, decision_index: usize) -> Vec<VariantIndices> {
        let variants = &self.decisions[decision_index].variants;
        let current_variant = &variants[self.variant_indices[decision_index]];
        let mut neighbors = vec![self.variant_indices.clone()];
        for (variant_index, variant) in variants.iter().enumerate() {
            if variant != current_variant && !variants[..variant_index].contains(variant) {
                let mut variant_indices = self.variant_indices.clone();
                variant_indices[decision_index] = variant_index;
                neighbors.push(variant_indices);
            }
        }
        neighbors
    }
}

struct Candidate {
    variant_indices: VariantIndices,
    policy: RulePolicy,
    stats: SampleStats,
}

struct RuleSearch<'a> {
    matchup: &'a Matchup<'a>,
    mode: SearchMode,
    initial_resources: Resources,
    forms: Vec<FormSearchState<'a>>,
    /// The final policies of the forms after the current one.
    later_policies: Vec<RulePolicy>,
    /// The stats of the current form's selection.
    best_stats: SampleStats,
    rng: Xoshiro256PlusPlus,
    /// The commands simulated for the current form.
    turn_count: u64,
}

/// Returns the rules for each form of the matchup's enemy. `tables` and `decisions` have one entry per form.
pub(super) fn find_rules(
    matchup: &Matchup,
    tables: &[TransitionTable],
    decisions: Vec<Vec<Decision>>,
    mode: SearchMode,
) -> Vec<Vec<Rule>> {
    let hero = &matchup.hero;
    let forms = matchup.data.iter_forms(&matchup.enemy).zip(tables);
    let mut search = RuleSearch {
        matchup,
        mode,
        initial_resources: tables[0].build_resources(hero.mp, |item_id| hero.get_item_count(item_id)),
        forms: forms
            .zip(decisions)
            .map(|((enemy, table), decisions)| FormSearchState::new(enemy, table, decisions))
            .collect(),
        later_policies: Vec::new(),
        best_stats: SampleStats::default(),
        rng: create_generator(0),
        turn_count: 0,
    };
    // The last form is searched first, because an earlier form's rules must conserve the resources that it needs.
    for form_index in (0..tables.len()).rev() {
        search.best_stats = SampleStats::default();
        search.turn_count = 0;
        search.run_hill_climbing(form_index);
        search.later_policies.insert(0, search.compile_policy(form_index));
    }
    search.forms.iter().map(FormSearchState::list_rules).collect()
}

impl RuleSearch<'_> {
    /// Selects a form's tactics jointly, because sleep and silence each make the other redundant, and then optimizes
    /// one decision at a time.
    fn run_hill_climbing(&mut self, form_index: usize) {
        self.select_best_candidate(form_index, self.forms[form_index].list_tactic_combinations());
        if self.mode == SearchMode::Screening && self.best_stats.get_failure_rate() > MAX_SCREENING_FAILURE_RATE {
            return;
        }
        let decision_count = self.forms[form_index].decisions.len();
        let mut unchanged_count = 0;
        for decision_index in (0..decision_count).rev().cycle().take(MAX_PASSES * decision_count) {
            let previous_variant_index = self.forms[form_index].variant_indices[decision_index];
            self.select_best_candidate(form_index, self.forms[form_index].list_neighbors(decision_index));
            let is_unchanged = self.forms[form_index].variant_indices[decision_index] == previous_variant_index;
            unchanged_count = if is_unchanged { unchanged_count + 1 } else { 1 };
            if unchanged_count >= decision_count {
                break;
            }
        }
    }

    /// Selects the best of `selections`, whose first entry must be the form's current selection. Each round simulates
    /// one more batch for the candidates that may still be the best.
    fn select_best_candidate(&mut self, form_index: usize, selections: Vec<VariantIndices>) {
        if self.is_finished(self.best_stats) || selections.len() < 2 {
            return;
        }
        let mut candidates = self.create_candidates(form_index, selections);
        for batch_count in 1..=MAX_BATCHES {
            // The sort is stable, so a tie goes to the current selection.
            candidates.sort_by(|left, right| right.stats.get_mean_score().total_cmp(&left.stats.get_mean_score()));
            let leader_stats = candidates[0].stats;
            candidates.retain(|candidate| {
                // `sqrt` gives the same result on every platform, and `hypot` does not.
                let standard_error = (candidate.stats.get_variance() + leader_stats.get_variance()).sqrt();
                leader_stats.get_mean_score() - candidate.stats.get_mean_score() <= MAX_STANDARD_ERRORS * standard_error
            });
            candidates.truncate((MAX_CANDIDATES / batch_count).max(2));
            if candidates.len() == 1 || self.is_finished(leader_stats) || batch_count == MAX_BATCHES {
                break;
            }
            for Candidate { policy, stats, .. } in &mut candidates {
                if stats.battle_count <= (batch_count * BattleBatch::CAPACITY) as f64 {
                    self.simulate_batch(form_index, policy, stats);
                }
            }
        }
        let best_candidate = candidates.swap_remove(0);
        self.forms[form_index].variant_indices = best_candidate.variant_indices;
        self.best_stats = best_candidate.stats;
    }

    /// Compiles each selection and simulates its first batch, stopping early at one that finishes the search.
    fn create_candidates(&mut self, form_index: usize, selections: Vec<VariantIndices>) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for variant_indices in selections {
            self.forms[form_index].variant_indices.clone_from(&variant_indices);
            let policy = self.compile_policy(form_index);
            // The current selection reuses its earlier battles.
            let mut stats = if candidates.is_empty() { self.best_stats } else { SampleStats::default() };
            if stats.battle_count == 0.0 {
                self.simulate_batch(form_index, &policy, &mut stats);
            }
            candidates.push(Candidate { variant_indices, policy, stats });
            if self.is_finished(stats) {
                break;
            }
        }
        candidates
    }

    fn is_finished(&self, stats: SampleStats) -> bool {
        let is_screened = self.mode == SearchMode::Screening && stats.get_failure_rate() < MIN_SCREENING_FAILURE_RATE;
        is_screened || stats.is_optimal() || self.turn_count > TURN_BUDGET
    }

    fn compile_policy(&self, form_index: usize) -> RulePolicy {
        let form = &self.forms[form_index];
        RulePolicy::new(&form.list_rules(), self.matchup.data, form.enemy, form.table)
    }

    /// Adds one batch to `stats`, using `policy` against the form at `form_index` and `later_policies` after it.
    fn simulate_batch(&mut self, form_index: usize, policy: &RulePolicy, stats: &mut SampleStats) {
        let hero = &self.matchup.hero;
        let slot_count = self.forms[0].table.item_ids.len();
        let penalty_per_hp = HP_WEIGHT / hero.max_hp as f64;
        let penalty_per_mp = MP_WEIGHT / hero.max_mp.max(1) as f64;
        let policies = iter::once(policy).chain(&self.later_policies);
        let mut batch = BattleBatch::new(BattleBatch::CAPACITY, hero.hp, self.initial_resources);
        let mut victory_count = 0;
        for (form, form_policy) in self.forms[form_index..].iter().zip(policies) {
            let initial_totals = batch.sum_hero_resources(slot_count);
            let turn_count = form_policy.simulate_batch(&form.sampler, &mut batch, &mut self.rng);
            let spent_totals = initial_totals - batch.sum_hero_resources(slot_count);
            self.turn_count += turn_count;
            stats.turn_count += turn_count;
            stats.total_score -= penalty_per_hp * spent_totals.hp as f64
                + penalty_per_mp * spent_totals.mp as f64
                + ITEM_WEIGHT * spent_totals.item_count as f64;
            let outcome_counts = batch.count_outcomes();
            let started_count: u64 = outcome_counts.iter().sum();
            let enemy_hp_fraction_sum = batch.sum_enemy_hp() as f64 / form.table.max_hp.enemy_hp as f64;
            stats.total_score += DAMAGE_WEIGHT * (started_count as f64 - enemy_hp_fraction_sum);
            victory_count = outcome_counts[Outcome::Victory as usize];
            stats.failure_count += started_count - victory_count - outcome_counts[Outcome::EnemyFled as usize];
            batch.retain_winners();
        }
        stats.battle_count += BattleBatch::CAPACITY as f64;
        stats.victory_count += victory_count;
        stats.total_score += victory_count as f64;
    }
}
