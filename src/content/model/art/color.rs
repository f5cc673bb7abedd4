//! Colors, as packs write them.

use schemars::json_schema;
use serde::{Deserialize, Deserializer, de};

use crate::document::schema::implement_json_schema;

const COLOR_PATTERN: &str = "^#[0-9a-fA-F]{6}$";

/// A color, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgb(pub u8, pub u8, pub u8);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] =
            value.ok_or("a colour is written as six hex digits, like \"#3fa34d\"")?.to_be_bytes();
        Ok(Self(red, green, blue))
    }
}

/// Selects the pixels of a PNG file that are transparent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TransparencyKey {
    Color(Rgb),
    PaletteIndex(u8),
}

impl<'de> Deserialize<'de> for TransparencyKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The node deserializer converts an integer to text.
        let text = String::deserialize(deserializer)?;
        if let Ok(index) = text.parse() {
            return Ok(Self::PaletteIndex(index));
        }
        let message = "expected a colour such as \"#ff00ff\", or a palette entry from 0 to 255";
        Rgb::try_from(text).map(Self::Color).map_err(|_| de::Error::custom(message))
    }
}

implement_json_schema! {
    impl[] Rgb = json_schema!({ "type": "string", "pattern": COLOR_PATTERN });
    impl[] TransparencyKey =
        json_schema!({ "type": ["string", "integer"], "pattern": COLOR_PATTERN, "minimum": 0, "maximum": 255 });
}
