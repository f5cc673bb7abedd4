//! Every sentence and label of the game, by key.

mod catalog;
mod key;
mod template;

pub(super) use catalog::TEXT_TAG;
pub use catalog::TextCatalog;
pub use key::TextKey;
pub(super) use template::find_unknown_placeholders;
pub use template::{TemplateArgs, format_template};
