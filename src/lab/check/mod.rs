//! The errors and warnings that only the `check` command detects, because they need a graph search or a simulation.

mod dead_ends;
pub mod dead_rules;
mod guards;
mod reachability;
mod runner;
mod termination;
mod unused;
mod world_graph;

pub use runner::run_checks;
