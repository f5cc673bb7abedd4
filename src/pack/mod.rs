//! Packs: finding their files, and merging them in layers over the built-in pack, with `like` and translations.
//!
//! This module works on nodes and kind tags. The types of the entries are defined in `content`.

mod built_in;
mod context;
mod declaration;
mod discovery;
mod file;
mod inheritance;
mod loader;
mod merger;
mod precompiled;
mod rule_set;
mod translation;
mod typed_loading;
mod validator;

pub use built_in::PackSources;
pub use context::LoadContext;
pub use declaration::{EntryCounts, FIGHT_KEY};
pub(crate) use discovery::resolve_relative_path;
pub use file::{Layer, LayeredNode};
pub use loader::Loader;
pub use rule_set::RuleSet;
pub use translation::ORIGINAL_LANGUAGE;
pub use typed_loading::{UnionKind, UnionMember};
pub use validator::Validator;
