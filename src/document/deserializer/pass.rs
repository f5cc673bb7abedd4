//! The state that carries over from one deserialization pass to the next.

use std::cell::RefCell;

use super::error::{ErrorDetails, ErrorSite, ErrorTarget};
use crate::document::{Diagnostic, IdRegistry, Node, find_closest_match, format_suggestion};

/// Each error costs one more pass over its entry, so their number is limited.
pub(super) const MAX_ERRORS_PER_ENTRY: usize = 40;

pub(super) struct DeserializePass<'a> {
    pub registry: &'a IdRegistry,
    pub should_suggest: bool,
    /// The sites of the errors of earlier passes, which this pass replaces with placeholders.
    pub error_sites: Vec<ErrorSite>,
    /// The addresses of the `"none"` nodes that are known to mean null.
    pub null_addresses: Vec<usize>,
    /// The unknown keys that this pass has found. They do not end the pass.
    pub unknown_key_errors: RefCell<Vec<ErrorDetails>>,
}

impl<'a> DeserializePass<'a> {
    pub fn new(registry: &'a IdRegistry, should_suggest: bool) -> Self {
        Self {
            registry,
            should_suggest,
            error_sites: Vec::new(),
            null_addresses: Vec::new(),
            unknown_key_errors: RefCell::default(),
        }
    }

    pub fn has_error_at(&self, node: &Node, target: ErrorTarget) -> bool {
        self.error_sites.contains(&ErrorSite::new(node, target))
    }

    /// The keys that earlier passes reported as missing from `table`.
    pub fn iter_missing_keys(&self, table: &Node) -> impl Iterator<Item = &'static str> {
        self.error_sites.iter().filter_map(|site| match site.target {
            ErrorTarget::MissingKey(key) if site.node_address == Some(table.get_address()) => Some(key),
            _ => None,
        })
    }

    /// Records an error for each key of `table` that is not in `allowed_keys`.
    pub fn record_unknown_keys<Keys>(&self, table: &Node, allowed_keys: Keys)
    where
        Keys: Iterator<Item = &'static str> + Clone,
    {
        let mut errors = self.unknown_key_errors.borrow_mut();
        let remaining_count = MAX_ERRORS_PER_ENTRY.saturating_sub(errors.len());
        let unknown_entries = table.as_table().iter().filter(|entry| !allowed_keys.clone().any(|key| key == entry.key));
        for entry in unknown_entries.take(remaining_count) {
            let mut diagnostic = Diagnostic::new(entry.key_span, format!("unknown key `{}`", entry.key));
            let mut target = ErrorTarget::Value;
            if self.should_suggest {
                diagnostic = diagnostic.with_help(format_suggestion(&entry.key, allowed_keys.clone()));
                target = find_closest_match(&entry.key, allowed_keys.clone()).map_or(target, ErrorTarget::MissingKey);
            }
            errors.push(ErrorDetails { diagnostic, site: ErrorSite::new(table, target), is_null_keyword: false });
        }
    }
}
