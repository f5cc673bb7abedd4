//! The operations that `batch`, `formula` and `test` execute.

mod battle;
mod battle_script;
mod catalog;
mod definition;
mod distribution;
mod dq1;
mod party;
mod request;

pub use catalog::{iter_formulas, iter_ops};
pub use definition::Op;
pub use distribution::{DistributionEntry, compute_distribution};
pub(super) use request::RequestHeader;
pub use request::execute_request;
