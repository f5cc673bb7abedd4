//! Deserializes a node into any serde type, resolving ids and collecting every error.
//!
//! Serde stops at its first error. So each error is recorded, and deserialization restarts with a placeholder for the
//! invalid value, until a pass finds no new error.
//!
//! Two conventions extend serde:
//! - A field renamed to start with `+` is read from its parent's table. Unlike `flatten`, this keeps spans and ids.
//! - The text `"none"` means null, which TOML lacks, unless it is the id of an entry of the expected kind.

mod error;
mod input;
mod pass;
mod retry;
mod serde_adapter;

pub use retry::deserialize_node;
pub(crate) use retry::deserialize_with_suggestions;
