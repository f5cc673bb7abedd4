//! The structs that hold the loaded entries, generated from the list of kinds.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::kinds::with_entry_kinds;
use super::model::{art, dq1, party, sound, world};
use super::text::TextCatalog;
use crate::document::{EntryKind, IdRegistry, SourceFile, Table};
use crate::pack::RuleSet;

macro_rules! select_field_type {
    (Singleton, $type:ty) => { $type };
    ($form:ident, $type:ty) => { Table<$type> };
}

macro_rules! implement_entry_kind {
    (Singleton, $type:ty, $tag:expr) => {};
    ($form:ident, $type:ty, $tag:expr) => {
        impl EntryKind for $type {
            const TAG: &'static str = $tag;
        }
    };
}

macro_rules! define_structs {
    (
        groups {$(
            $(#[$doc:meta])* $group:ident: $group_type:ident {
                $($field:ident: $form:ident<$type:ty> = $tag:expr $(, $_option:expr)*;)*
            }
        )*}
        $($root_field:ident: $root_form:ident<$root_type:ty> = $root_tag:expr $(, $_root_option:expr)*;)*
    ) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, Default)]
            pub struct $group_type {
                $(pub $field: select_field_type!($form, $type),)*
            }

            $(implement_entry_kind!($form, $type, $tag);)*
        )*
        $(implement_entry_kind!($root_form, $root_type, $root_tag);)*

        /// The built-in pack merged with the user's packs, validated, and with every id resolved.
        #[derive(Clone, Debug)]
        pub struct Content {
            $($(#[$doc])* pub $group: $group_type,)*
            $(pub $root_field: select_field_type!($root_form, $root_type),)*
            pub text: TextCatalog,
            pub names: Arc<IdRegistry>,
            /// The rule set and id of each enemy set in the user's packs.
            pub user_sets: Vec<(RuleSet, String)>,
            /// Whether one of the user's packs defines the journey.
            pub has_user_journey: bool,
            /// Kept for reloading in another language.
            pub(super) user_packs: Arc<[Vec<SourceFile>]>,
            /// Every language that can be selected.
            pub languages: BTreeSet<String>,
        }

        impl Content {
            pub(super) fn new_empty() -> Self {
                Self {
                    $($group: $group_type::default(),)*
                    $($root_field: Default::default(),)*
                    text: TextCatalog::default(),
                    names: Arc::default(),
                    user_sets: Vec::new(),
                    has_user_journey: false,
                    user_packs: Arc::default(),
                    languages: BTreeSet::new(),
                }
            }
        }
    };
}

with_entry_kinds!(define_structs);

/// Clones the content, for an owner such as the game's `App` that outlives the borrow.
impl From<&Content> for Arc<Content> {
    fn from(content: &Content) -> Self {
        Self::new(content.clone())
    }
}
