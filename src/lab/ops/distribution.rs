//! The exact distribution of a formula's result.

use serde::Serialize;
use serde_json::Value;

use super::definition::Op;
use crate::content::Content;
use crate::dice::{Dice, enumerate_outcomes};
use crate::document::{Diagnostic, Node};
use crate::lab::spec::Diagnostics;

/// One possible value of a formula's result.
#[derive(Clone, Debug, Serialize)]
pub struct DistributionEntry {
    pub value: Value,
    #[serde(rename = "chance")]
    pub probability: f64,
}

/// A JSON value with a total order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Integer(i64),
    JsonText(String),
}

impl SortKey {
    fn new(value: &Value) -> Self {
        value.as_i64().map_or_else(|| Self::JsonText(value.to_string()), Self::Integer)
    }

    fn into_value(self) -> Value {
        match self {
            Self::Integer(integer) => integer.into(),
            Self::JsonText(text) => text.parse().unwrap_or_default(),
        }
    }
}

/// Every value of [`Op::result_key`]: integers in ascending order, then other values by their JSON text.
pub fn compute_distribution(content: &Content, op: &Op, args: Node) -> Result<Vec<DistributionEntry>, Diagnostics> {
    let args_span = args.span;
    let execute_op = (op.prepare)(content, args)?;
    // The enumeration discards errors, so one execution reports them first.
    execute_op(&mut Dice::seeded(0))?;
    let Some(outcomes) = enumerate_outcomes(|dice| SortKey::new(&execute_op(dice).unwrap_or_default()[op.result_key]))
    else {
        let message = "the draws have too many outcomes to enumerate; use smaller numbers, or --seed";
        return Err(vec![Diagnostic::new(args_span, message)]);
    };
    let entries =
        outcomes.into_iter().map(|(key, probability)| DistributionEntry { value: key.into_value(), probability });
    Ok(entries.collect())
}
