//! The error that ends one deserialization pass.

use std::fmt;

use serde::de;

use crate::document::{Diagnostic, Node, SourceSpan, format_suggestion};

/// Identifies what a later pass must replace with a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ErrorSite {
    /// `None` until the error has propagated to a node.
    pub node_address: Option<usize>,
    pub target: ErrorTarget,
}

/// The part of a node that an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ErrorTarget {
    Value,
    /// The key under which the node is stored in its table.
    Key,
    /// A key that the node, a table, lacks.
    MissingKey(&'static str),
}

impl ErrorSite {
    pub fn new(node: &Node, target: ErrorTarget) -> Self {
        Self { node_address: Some(node.get_address()), target }
    }
}

/// Boxed, because every generated deserialization function returns and moves it.
#[derive(Debug)]
pub(super) struct DeserializeError(Box<ErrorDetails>);

#[derive(Debug)]
pub(super) struct ErrorDetails {
    pub diagnostic: Diagnostic,
    pub site: ErrorSite,
    /// Set for a `"none"` that is not an id. This is not reported: the next pass reads the node as null.
    pub is_null_keyword: bool,
}

impl DeserializeError {
    pub fn new(message: String, help: Option<String>) -> Self {
        Diagnostic::new(SourceSpan::default(), message).with_help(help).into()
    }

    pub fn new_null_keyword() -> Self {
        let mut error = Self::new(String::new(), None);
        error.0.is_null_keyword = true;
        error
    }

    pub fn with_target(mut self, target: ErrorTarget) -> Self {
        self.0.site.target = target;
        self
    }

    /// Attributes the error to `node` and `span`, unless it is already attributed to a descendant.
    pub fn with_location(mut self, node: &Node, span: SourceSpan) -> Self {
        if self.0.site.node_address.is_none() {
            self.0.site.node_address = Some(node.get_address());
            self.0.diagnostic.span = span;
        }
        self
    }

    pub fn with_help(mut self, help: Option<String>) -> Self {
        self.0.diagnostic.help = help;
        self
    }

    pub fn into_details(self) -> ErrorDetails {
        *self.0
    }
}

impl From<Diagnostic> for DeserializeError {
    fn from(diagnostic: Diagnostic) -> Self {
        let site = ErrorSite { node_address: None, target: ErrorTarget::Value };
        Self(Box::new(ErrorDetails { diagnostic, site, is_null_keyword: false }))
    }
}

impl fmt::Display for DeserializeError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.diagnostic.fmt(formatter)
    }
}

impl std::error::Error for DeserializeError {}

impl de::Error for DeserializeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string(), None)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("`{key}` is missing"), None).with_target(ErrorTarget::MissingKey(key))
    }

    fn unknown_variant(variant: &str, variants: &'static [&'static str]) -> Self {
        let help = format_suggestion(variant, variants.iter().copied());
        Self::new(format!("`{variant}` is not one of the choices"), help)
    }
}
