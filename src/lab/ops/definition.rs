//! The definition of an op, and helpers for implementing one.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::content::Content;
use crate::dice::Dice;
use crate::document::{Diagnostic, Node};
use crate::lab::spec::Diagnostics;

/// An op whose arguments have been read. It can be executed repeatedly, with different dice.
pub type PreparedOp<'c> = Box<dyn Fn(&mut Dice) -> Result<Value, Diagnostics> + 'c>;

/// Reads and validates an op's arguments.
pub type PrepareFn = for<'c> fn(&'c Content, Node) -> Result<PreparedOp<'c>, Diagnostics>;

/// One operation that a request can name.
pub struct Op {
    pub name: &'static str,
    pub description: &'static str,
    /// Empty for a battle op, which is not a formula.
    pub arg_names: &'static [&'static str],
    /// The result key whose distribution `formula` prints. Empty if there is none.
    pub result_key: &'static str,
    pub prepare: PrepareFn,
}

/// Deserializing this reports every remaining argument as an unknown key.
#[derive(Deserialize)]
pub struct NoArgs {}

/// Erases the type of an op's result.
pub fn serialize_result(result: impl Serialize) -> Value {
    json!(result)
}

/// Removes `key` from `args`, or reports that it is missing.
pub fn take_required_arg<'a>(args: &mut Node<'a>, key: &str) -> Result<Node<'a>, Diagnostics> {
    args.take(key).ok_or_else(|| vec![Diagnostic::new(args.span, format!("`{key}` is missing"))])
}

/// Builds the result of an op that has only one key: `serialize_field!(key: value)`.
macro_rules! serialize_field {
    ($key:ident: $value:expr) => {{
        #[derive(serde::Serialize)]
        struct SingleField<T> {
            $key: T,
        }
        $crate::lab::ops::definition::serialize_result(SingleField { $key: $value })
    }};
}
pub(super) use serialize_field;
