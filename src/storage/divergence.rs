//! The first difference between a recorded battle and the same battle under the loaded content.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::error::MissingContentError;
use crate::battle::{BattleError, Outcome};

/// Where and why a battle stops matching its record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Divergence {
    /// Starts at 1. It is 0 if the battle diverges before the first command.
    #[serde(rename = "command")]
    pub command_number: usize,
    #[serde(rename = "round")]
    pub round_number: u32,
    #[serde(rename = "why")]
    pub reason: DivergenceReason,
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { command_number, round_number, reason } = self;
        match command_number {
            0 => write!(formatter, "replay diverges before the first command: {reason}"),
            _ => write!(formatter, "replay diverges at command {command_number}, in round {round_number}: {reason}"),
        }
    }
}

/// `expected` is the recorded value, and `actual` is the value under the loaded content. It serializes as its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DivergenceReason {
    #[error(transparent)]
    MissingContent(#[from] MissingContentError),
    #[error("`{command_text}` is rejected: {error}")]
    RejectedCommand { command_text: String, error: BattleError },
    #[error("expected {expected} battlers, got {actual}")]
    BattlerCount { expected: usize, actual: usize },
    #[error("expected {battler_name} {attribute_name} {expected}, got {actual}")]
    AttributeValue { battler_name: String, attribute_name: &'static str, expected: i64, actual: i64 },
    /// Each value is `(exp, gold)`.
    #[error("expected experience and gold {expected:?}, got {actual:?}")]
    Reward { expected: (i64, i64), actual: (i64, i64) },
    #[error("expected outcome {}, got {}", json!(expected), json!(actual))]
    Outcome { expected: Option<Outcome>, actual: Option<Outcome> },
    #[error("expected {expected} dice rolls, got {actual}")]
    RollCount { expected: u64, actual: u64 },
}

impl Serialize for DivergenceReason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
