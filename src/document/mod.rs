//! TOML and JSON documents: parsing with source spans, deserialization that reports every error, and diagnostics.
//!
//! Nothing here depends on the game's types.

mod bounded;
mod deserializer;
mod diagnostic;
mod error;
mod file_io;
mod id;
mod json;
mod node;
mod parser;
mod recovery;
mod registry;
mod sanitize;
pub mod schema;
mod source;
mod span;
mod suggestion;
mod syntax_hints;
mod syntax_limits;
mod table;
mod width;

pub use bounded::{
    BoundedInt, BoundedRange, BoundedString, DisplayName, DisplayText, default_true, deserialize_optional_text,
};
pub use deserializer::deserialize_node;
pub(crate) use deserializer::deserialize_with_suggestions;
pub use diagnostic::{Diagnostic, MAX_DISPLAYED_DIAGNOSTICS, Severity};
pub use error::{LoadError, ResolvedDiagnostic};
pub(crate) use file_io::read_file_with_limit;
pub use id::{EntryKind, Id, get_kind_name};
pub use node::{Node, TableEntry, Value};
pub(crate) use recovery::SyntaxRecovery;
pub use registry::{IdRegistry, normalize_name};
pub(crate) use source::FileLocation;
pub use source::SourceFile;
pub(crate) use span::split_rows;
pub use span::{GridPosition, SourceSpan};
pub(crate) use suggestion::find_closest_match;
pub use suggestion::format_suggestion;
pub use table::Table;
pub use width::{measure_grapheme, measure_text};
