//! The built-in content, loaded once for all tests.

use std::sync::LazyLock;

use drawsnear::content::Content;

pub static BUILT_IN: LazyLock<Content> = LazyLock::new(|| Content::built_in().unwrap());
