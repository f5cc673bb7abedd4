//! Optional keys that may also be null.

use serde::{Deserialize, Deserializer};

/// Distinguishes a null value, `Some(None)`, from a missing key, `None`.
pub fn deserialize_some<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
