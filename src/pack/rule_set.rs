//! The `rules` key of a file, which selects the kinds that the file may define.

use serde::{Deserialize, Serialize};

/// The rule set that a file's entries are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    #[default]
    Dq1,
    Party,
}

impl RuleSet {
    /// The value of `rules` in a file, which is also the prefix of the rule set's kind tags.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Dq1 => "dq1",
            Self::Party => "party",
        }
    }

    /// Whether the kind with `tag` belongs to this rule set alone.
    pub fn is_owner_of(self, tag: &str) -> bool {
        tag.starts_with(self.as_str())
    }

    /// Whether the kind with `tag` belongs to every rule set.
    pub fn is_shared_tag(tag: &str) -> bool {
        tag.starts_with('.')
    }

    /// Whether a file for this rule set may define the kind with `tag`.
    pub(super) fn can_define(self, tag: &str) -> bool {
        Self::is_shared_tag(tag) || self.is_owner_of(tag)
    }
}
