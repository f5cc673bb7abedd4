//! Simulates single duels by sampling a plan's transition tables.

use super::chunks::{ProgressCallback, simulate_in_chunks};
use super::stats::{SimulationStats, add_counts};
use crate::battle::Outcome;
use crate::dice::create_generator;
use crate::rules::ExpAndGold;
use crate::rules::dq1::MAX_DUEL_TURNS;
use crate::solver::{BattleBatch, Sampler};
use crate::strategy::duel::Plan;

const DUELS_PER_CHUNK: u64 = 1 << 14;
/// The turn limit of a sample that only compares strategies.
const MAX_QUICK_SAMPLE_TURNS: u32 = 1000;

/// Simulates `duel_count` duels, each through every form of the enemy.
pub fn simulate_duels(plan: &Plan, duel_count: u64, seed: u64, report_progress: ProgressCallback) -> SimulationStats {
    sample_duels(plan, duel_count, seed, report_progress, MAX_DUEL_TURNS)
}

/// Like [`simulate_duels`], with a fixed seed and a lower turn limit, at which a battle counts as a stalemate.
pub fn run_quick_sample(plan: &Plan, duel_count: u64) -> SimulationStats {
    sample_duels(plan, duel_count, 0, &|_| (), MAX_QUICK_SAMPLE_TURNS)
}

fn sample_duels(
    plan: &Plan,
    duel_count: u64,
    seed: u64,
    report_progress: ProgressCallback,
    max_turns: u32,
) -> SimulationStats {
    let samplers: Vec<_> = plan.tables.iter().map(|table| Sampler::new(table).with_max_turns(max_turns)).collect();
    simulate_in_chunks(duel_count, DUELS_PER_CHUNK, seed, report_progress, |chunk_seed, chunk_size| {
        sample_chunk(plan, &samplers, chunk_seed, chunk_size as usize)
    })
}

fn sample_chunk(plan: &Plan, samplers: &[Sampler], seed: u64, duel_count: usize) -> SimulationStats {
    let mut stats = SimulationStats::default();
    let mut rng = create_generator(seed);
    let mut victory_counts_by_form = vec![0; samplers.len()];
    let slot_count = plan.tables[0].item_ids.len();
    for batch_start in (0..duel_count).step_by(BattleBatch::CAPACITY) {
        let mut batch = BattleBatch::new(duel_count - batch_start, plan.initial_hp, plan.initial_resources);
        for (form_index, (sampler, policy)) in samplers.iter().zip(&plan.policies).enumerate() {
            let initial_totals = batch.sum_hero_resources(slot_count);
            stats.turn_count += policy.simulate_batch(sampler, &mut batch, &mut rng);
            stats.add_spent_resources(initial_totals - batch.sum_hero_resources(slot_count));
            let mut outcome_counts = batch.count_outcomes();
            stats.battle_count += outcome_counts.iter().sum::<u64>();
            victory_counts_by_form[form_index] += outcome_counts[Outcome::Victory as usize];
            if form_index + 1 < samplers.len() {
                // Only defeating the last form is a victory.
                outcome_counts[Outcome::Victory as usize] = 0;
                batch.retain_winners();
            }
            add_counts(&mut stats.outcome_counts, &outcome_counts);
        }
    }
    for (&victory_count, table) in victory_counts_by_form.iter().zip(&plan.tables) {
        let ExpAndGold { exp, gold: mean_gold } = table.mean_reward;
        stats.exp += i128::from(victory_count) * exp as i128;
        stats.milligold += (victory_count as f64 * mean_gold * 1000.0).round() as i128;
    }
    stats
}
