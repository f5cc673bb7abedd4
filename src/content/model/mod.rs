//! The types that entries deserialize into. Their doc comments are the descriptions in the JSON Schema.

pub mod art;
pub mod cell;
pub mod dq1;
pub mod party;
pub mod sound;
pub mod world;
