//! Executes one request.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::catalog::iter_ops;
use super::definition::Op;
use crate::content::Content;
use crate::dice::Dice;
use crate::document::{BoundedInt, Diagnostic, Node, deserialize_node, format_suggestion};
use crate::lab::spec::{Diagnostics, create_diagnostics, prefix_error_paths};

/// The keys of a request, apart from `args`.
#[derive(Deserialize, JsonSchema)]
pub struct RequestHeader {
    /// What is asked for.
    op: String,
    /// The draws, in order. Give these or a `seed`.
    rolls: Option<Vec<u16>>,
    /// The seed of the dice.
    seed: Option<u64>,
}

fn find_op(op_name: &str, request: &Node) -> Result<&'static Op, Diagnostics> {
    iter_ops().find(|op| op.name == op_name).ok_or_else(|| {
        let suggestion = format_suggestion(op_name, iter_ops().map(|op| op.name));
        let message = format!("there is no op called `{op_name}`");
        vec![Diagnostic::new(request.get_or_self("op").span, message).with_help(suggestion)]
    })
}

/// Executes `{op, args, rolls or seed}`, and appends `rolls_used` to the op's result.
pub fn execute_request(content: &Content, mut request: Node) -> Result<Value, Diagnostics> {
    let args = request.take("args").unwrap_or_else(|| Node { span: request.span, ..Node::new_table() });
    let header: RequestHeader = deserialize_node(&request, &content.names)?;
    let op = find_op(&header.op, &request)?;
    if op.name.starts_with("dq1.") && header.rolls.iter().flatten().any(|&roll| roll > 255) {
        // `dq1` rolls are bytes. Deserializing them again with that bound locates each invalid one.
        let byte_rolls = deserialize_node::<Vec<BoundedInt<0, 255>>>(request.get_or_self("rolls"), &content.names);
        prefix_error_paths("rolls", byte_rolls)?;
    }
    let roll_count = header.rolls.as_ref().map_or(0, Vec::len);
    let mut dice = match (header.rolls, header.seed) {
        (Some(_), Some(_)) => {
            return Err(create_diagnostics(&request, "seed", "give either `rolls` or `seed`, not both"));
        }
        (None, Some(seed)) => Dice::seeded(seed),
        (rolls, None) => Dice::from_rolls(rolls.unwrap_or_default()),
    };
    let execute_op = prefix_error_paths("args", (op.prepare)(content, args))?;
    let result = execute_op(&mut dice);
    if dice.is_script_exhausted() {
        let message = format!("too few: the rules drew more than the {roll_count} given; add rolls, or give a `seed`");
        return Err(create_diagnostics(&request, "rolls", message));
    }
    let mut result = prefix_error_paths("args", result)?;
    result["rolls_used"] = dice.draw_count().into();
    Ok(result)
}
