//! One error or warning in a user's file.

use std::fmt;

use super::sanitize::sanitize_text;
use super::span::{GridPosition, SourceSpan};

/// The maximum number of diagnostics that one report displays.
pub const MAX_DISPLAYED_DIAGNOSTICS: usize = 100;

/// Whether a [`Diagnostic`] makes `check` fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
}

/// An error or a warning, with its location.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub span: SourceSpan,
    pub message: String,
    pub help: Option<String>,
    /// The path to the value, such as `hero.hp`, for input that has no source lines.
    pub key_path: String,
    /// The position inside the value, if the value is a grid.
    pub grid_position: Option<GridPosition>,
    /// The normalized id, if the error is an id that was not found.
    pub unknown_id: Option<String>,
    pub severity: Severity,
}

impl Diagnostic {
    /// An error at `span`, without help text.
    pub fn new(span: SourceSpan, message: impl Into<String>) -> Self {
        Self {
            span,
            message: sanitize_text(&message.into()),
            help: None,
            key_path: String::new(),
            grid_position: None,
            unknown_id: None,
            severity: Severity::Error,
        }
    }

    /// Sets the text that explains how to fix the error.
    pub fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into().as_deref().map(sanitize_text), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if !self.key_path.is_empty() {
            write!(formatter, "{}: ", self.key_path)?;
        }
        formatter.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(formatter, "; {help}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
