//! Structured values on the command line.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::cli::error::{CliError, CliResult};
use crate::document::Node;

/// Parses `text` as JSON, or else as `key=value,key.subkey=value`, or else as a string.
pub fn parse_value(text: &str) -> Value {
    if let Ok(value) = text.parse() {
        return value;
    }
    let assignments: Option<Vec<_>> = text.split(',').map(|assignment| assignment.split_once('=')).collect();
    let Some(assignments) = assignments else { return text.into() };
    let mut root = json!({});
    for (key_path, value_text) in assignments {
        let mut target = &mut root;
        for key in key_path.split('.') {
            if !target.is_object() {
                *target = json!({});
            }
            target = &mut target[key.trim().replace('-', "_")];
        }
        *target = parse_value(value_text.trim());
    }
    root
}

/// Converts `value` so that the readers of packs and requests can validate it.
pub fn convert_to_node(value: &Value) -> CliResult<Node<'_>> {
    Node::deserialize(value).map_err(CliError::new)
}
