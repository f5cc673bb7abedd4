//! Simulates many battles in parallel. Results do not depend on the number of threads.

mod chunks;
mod duels;
mod runs;
mod stats;

pub use chunks::{MAX_BATTLES, ProgressCallback};
pub use duels::{run_quick_sample, simulate_duels};
pub use runs::{simulate_duel_sets, simulate_gauntlets};
pub use stats::{OUTCOME_KEYS, SimulationStats};
