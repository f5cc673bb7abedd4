//! Serializable parts of reports, shared by ops and commands. Field order is JSON key order.

mod hero;
mod ordered_map;
mod outcomes;
mod simulation;

pub use hero::HeroReport;
pub use ordered_map::OrderedMap;
pub use outcomes::{BATTLE_RESULTS, PerOutcome, get_outcome_key};
pub use simulation::SimulationReport;
