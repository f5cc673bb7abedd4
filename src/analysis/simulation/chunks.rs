//! Splits a simulation into chunks. Each chunk has its own seed, so scheduling does not affect the result.

use rayon::prelude::*;

use super::stats::SimulationStats;
use crate::dice::derive_seed;

pub const MAX_BATTLES: i64 = 1_000_000_000_000;

/// Called with the number of samples in each finished chunk.
pub type ProgressCallback<'a> = &'a (dyn Fn(u64) + Sync);

/// Calls `simulate_chunk(chunk_seed, chunk_size)` in parallel, and merges the results.
pub(super) fn simulate_in_chunks(
    sample_count: u64,
    max_chunk_size: u64,
    seed: u64,
    report_progress: ProgressCallback,
    simulate_chunk: impl Fn(u64, u64) -> SimulationStats + Sync,
) -> SimulationStats {
    let run_chunk = |chunk_index: u64| {
        let chunk_size = max_chunk_size.min(sample_count - chunk_index * max_chunk_size);
        let stats = simulate_chunk(derive_seed(seed, chunk_index), chunk_size);
        report_progress(chunk_size);
        stats
    };
    if sample_count <= max_chunk_size {
        return run_chunk(0);
    }
    let chunk_count = sample_count.div_ceil(max_chunk_size);
    (0..chunk_count).into_par_iter().map(run_chunk).reduce(SimulationStats::default, SimulationStats::merge)
}
