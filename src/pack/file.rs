//! One parsed file of a pack, and its position in the merge order.

use foldhash::HashMap;
use serde::de::IgnoredAny;

use super::context::LoadContext;
use super::rule_set::RuleSet;
use crate::document::{BoundedString, Node, normalize_name};

/// A position in the merge order. A greater layer overrides a lesser one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer {
    /// The built-in pack has index 0.
    pub pack_index: usize,
    /// Whether the file has a `language`. Such files override the other files of their pack.
    pub is_localized: bool,
}

impl Layer {
    /// The built-in files that have no `language`.
    pub const BASE: Self = Self { pack_index: 0, is_localized: false };

    pub(super) fn is_in_user_pack(self) -> bool {
        self.pack_index > 0
    }
}

/// A value, with the layer of the file that defines it.
pub struct LayeredNode<'a> {
    pub layer: Layer,
    pub node: Node<'a>,
}

pub(super) struct PackFile<'a> {
    /// The top-level table. Keys are removed from it as they are declared.
    pub root: Node<'a>,
    /// The `[translation]` table. Keys are removed from it as they are applied.
    pub translation: Node<'a>,
    pub rule_set: RuleSet,
    /// The normalized `language`.
    pub language: Option<String>,
    pub layer: Layer,
    pub file_index: usize,
    pub file_stem: String,
}

impl<'a> PackFile<'a> {
    /// Removes `rules`, `language` and `translation` from `root`, and reports their errors to `context`.
    pub fn new(mut root: Node<'a>, pack_index: usize, file_stem: &str, context: &mut LoadContext) -> Self {
        let rule_set = root.take("rules").and_then(|node| context.deserialize_node(&node)).unwrap_or_default();
        let language = root.take("language").map(|node| {
            let language: BoundedString<24> = context.deserialize_node(&node).unwrap_or_default();
            normalize_name(&language)
        });
        let translation = root.take("translation");
        if let Some(translation) = &translation {
            if language.is_none() {
                let message = "a file with a translation needs its `language` at the top, such as \"fr\"";
                context.report_error(translation.span, message, None);
            }
            // Reports a value that is not a table.
            context.deserialize_node::<HashMap<String, IgnoredAny>>(translation);
        }
        Self {
            file_index: root.span.file_index(),
            root,
            translation: translation.unwrap_or_default(),
            rule_set,
            layer: Layer { pack_index, is_localized: language.is_some() },
            language,
            file_stem: file_stem.to_owned(),
        }
    }
}
