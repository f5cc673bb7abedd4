//! Reports errors in a loaded entry at the source spans of its keys.

use std::fmt::Display;

use super::loader::Loader;
use crate::document::{Diagnostic, EntryKind, GridPosition, Id, Node, Severity};

/// Reports diagnostics for one node. A `key` that the node lacks, such as `""`, selects the node itself.
pub struct Validator<'a> {
    node: &'a Node<'a>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Loader<'_> {
    /// The validator for the entry `id`.
    pub fn create_validator<T: EntryKind>(&mut self, id: Id<T>) -> Validator<'_> {
        self.create_entry_validator(T::TAG, id.index())
    }

    fn create_entry_validator(&mut self, tag: &str, index: u32) -> Validator<'_> {
        Validator { node: &self.entries[tag][index as usize], diagnostics: &mut self.context.diagnostics }
    }

    /// The validator for the singleton `tag`. `None` if it is absent or failed to deserialize.
    pub fn create_singleton_validator(&mut self, tag: &str) -> Option<Validator<'_>> {
        Some(Validator { node: self.singletons.get(tag)?, diagnostics: &mut self.context.diagnostics })
    }
}

impl Validator<'_> {
    /// Reports an error at `key` unless `is_satisfied`.
    pub fn require_condition(&mut self, is_satisfied: bool, key: &str, message: impl Display) {
        if !is_satisfied {
            self.report_error(key, message, None);
        }
    }

    /// Reports an error at `key`.
    pub fn report_error(&mut self, key: &str, message: impl Display, help: impl Into<Option<String>>) {
        self.diagnostics.push(self.build_diagnostic(key, &message, help.into()));
    }

    /// Reports a value at `key` that is valid but probably unintended.
    pub fn report_warning(&mut self, key: &str, message: impl Display, help: impl Into<Option<String>>) {
        let diagnostic = self.build_diagnostic(key, &message, help.into());
        self.diagnostics.push(Diagnostic { severity: Severity::Warning, ..diagnostic });
    }

    /// Reports an error at `position` in the grid at `key`.
    pub fn report_grid_error(&mut self, key: &str, position: GridPosition, message: &str) {
        let diagnostic = self.build_diagnostic(key, &message, None);
        self.diagnostics.push(Diagnostic { grid_position: Some(position), ..diagnostic });
    }

    fn build_diagnostic(&self, key: &str, message: &dyn Display, help: Option<String>) -> Diagnostic {
        Diagnostic::new(self.node.get_or_self(key).span, message.to_string()).with_help(help)
    }

    /// Whether the node defines or inherits `key`.
    pub fn has_key(&self, key: &str) -> bool {
        self.node.get(key).is_some()
    }

    /// The index of the source file that defines `key`.
    pub fn get_file_index(&self, key: &str) -> usize {
        self.node.get_or_self(key).span.file_index()
    }

    /// The validator for the table at `key`.
    pub fn enter_table(&mut self, key: &str) -> Validator<'_> {
        Validator { node: self.node.get_or_self(key), diagnostics: self.diagnostics }
    }

    /// The validator for the item at `index` in the list at `key`.
    pub fn enter_item(&mut self, key: &str, index: usize) -> Validator<'_> {
        Validator { node: self.node.get_or_self(key).get_item_or_self(index), diagnostics: self.diagnostics }
    }
}
