//! Diagnostics that locate a value by its key path.

use std::fmt::Display;

use crate::document::{Diagnostic, Node};

pub type Diagnostics = Vec<Diagnostic>;

/// A single diagnostic for the value of `key` in `node`.
pub fn create_diagnostics(node: &Node, key: &str, message: impl Display) -> Diagnostics {
    let diagnostic = Diagnostic::new(node.get_or_self(key).span, message.to_string());
    vec![Diagnostic { key_path: key.to_owned(), ..diagnostic }]
}

/// Prepends `parent_key` to the key path of each diagnostic in `result`.
pub fn prefix_error_paths<T>(parent_key: &str, result: Result<T, Diagnostics>) -> Result<T, Diagnostics> {
    result.map_err(|mut diagnostics| {
        for Diagnostic { key_path, .. } in &mut diagnostics {
            let separator = if key_path.is_empty() || key_path.starts_with('[') { "" } else { "." };
            *key_path = format!("{parent_key}{separator}{key_path}");
        }
        diagnostics
    })
}
