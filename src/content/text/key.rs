//! The `TextKey` enum, which the build script generates from the English text.

use std::fmt;

include!(concat!(env!("OUT_DIR"), "/text_keys.rs"));

impl fmt::Debug for TextKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
