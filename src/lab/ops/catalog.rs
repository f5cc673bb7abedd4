//! The list of all ops.

use super::definition::Op;
use super::{battle, dq1, party};

/// Every op, in the order in which help and schemas list them.
pub fn iter_ops() -> impl Iterator<Item = &'static Op> + Clone {
    dq1::OPS.iter().chain(party::OPS).chain(battle::OPS)
}

/// The ops that evaluate one formula, as opposed to a whole battle.
pub fn iter_formulas() -> impl Iterator<Item = &'static Op> + Clone {
    iter_ops().filter(|op| !op.arg_names.is_empty())
}
