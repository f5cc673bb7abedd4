//! The ids and diagnostics that every step of loading shares.

use serde::de::DeserializeOwned;

use crate::document::{
    Diagnostic, IdRegistry, MAX_DISPLAYED_DIAGNOSTICS, Node, SourceSpan, deserialize_with_suggestions,
};

/// The ids that have been declared, and the diagnostics that have been reported.
#[derive(Default)]
pub struct LoadContext {
    pub registry: IdRegistry,
    pub diagnostics: Vec<Diagnostic>,
}

impl LoadContext {
    /// A suggestion takes a search through all candidates, so none is computed once the report is full.
    pub fn should_suggest(&self) -> bool {
        self.diagnostics.len() < MAX_DISPLAYED_DIAGNOSTICS
    }

    /// Reports an error at `span`.
    pub fn report_error(&mut self, span: SourceSpan, message: impl Into<String>, help: impl Into<Option<String>>) {
        self.diagnostics.push(Diagnostic::new(span, message).with_help(help));
    }

    /// Deserializes `node`, or reports its errors and returns `None`.
    pub fn deserialize_node<T: DeserializeOwned>(&mut self, node: &Node) -> Option<T> {
        match deserialize_with_suggestions(node, &self.registry, self.should_suggest()) {
            Ok(value) => Some(value),
            Err(diagnostics) => {
                self.diagnostics.extend(diagnostics);
                None
            }
        }
    }

    /// Finds the entry of the kind `tag` that matches `query`, or reports an error at `span` and returns `None`.
    pub(super) fn resolve_index(&mut self, tag: &str, query: &str, span: SourceSpan) -> Option<usize> {
        match self.registry.resolve_index(tag, query, self.should_suggest()) {
            Ok(index) => Some(index as usize),
            Err(diagnostic) => {
                self.diagnostics.push(Diagnostic { span, ..diagnostic });
                None
            }
        }
    }
}
