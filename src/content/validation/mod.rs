//! Checks the constraints that involve more than one value. The list of kinds names the function for each kind.
//!
//! An entry that failed to deserialize is missing from its table, so these checks follow ids with `Table::get`.

pub mod art;
mod common;
mod context;
pub mod dq1;
mod grid;
pub mod party;
pub mod party_sets;
pub mod patterns;
mod png_cache;
pub mod sound;
pub mod world;

pub use context::ValidationContext;
