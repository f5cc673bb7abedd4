//! Numbers and strings that are validated during deserialization.
//!
//! The types are instantiated with many bounds, so they delegate to functions that take the bounds at run time.

use std::fmt;
use std::ops::Deref;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::sanitize::is_unsafe_char;
use super::syntax_hints::PATH_SEPARATOR_HELP;
use super::width::measure_text;

/// Limits the length of text that consists of zero-width characters.
const MAX_BYTES_PER_COLUMN: usize = 16;

/// An integer from `MIN` to `MAX`, inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct BoundedInt<const MIN: i64, const MAX: i64>(i64);

impl<const MIN: i64, const MAX: i64> BoundedInt<MIN, MAX> {
    /// Clamps `value` to the bounds.
    pub fn new_clamped(value: i64) -> Self {
        Self(value.clamp(MIN, MAX))
    }

    /// For `#[serde(default = "Percent::from_const::<100>")]`. The schema derive needs the explicit type.
    pub fn from_const<const VALUE: i64>() -> Self {
        Self::new_clamped(VALUE)
    }
}

impl<const MIN: i64, const MAX: i64> Default for BoundedInt<MIN, MAX> {
    fn default() -> Self {
        Self::new_clamped(0)
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<i64> for BoundedInt<MIN, MAX> {
    type Error = String;

    fn try_from(value: i64) -> Result<Self, String> {
        check_bounds(value, MIN, MAX).map(Self)
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for BoundedInt<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(deserialize_integer(deserializer, MIN, MAX)?))
    }
}

impl<const MIN: i64, const MAX: i64> Deref for BoundedInt<MIN, MAX> {
    type Target = i64;

    fn deref(&self) -> &i64 {
        &self.0
    }
}

fn check_bounds(value: i64, min: i64, max: i64) -> Result<i64, String> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        Err(format!("{value} is out of range: expected {min} to {max}"))
    }
}

fn deserialize_integer<'de, D: Deserializer<'de>>(deserializer: D, min: i64, max: i64) -> Result<i64, D::Error> {
    check_bounds(i64::deserialize(deserializer)?, min, max).map_err(de::Error::custom)
}

/// An inclusive range within 0 to `LIMIT`, written `[min, max]`, or as one integer for both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(into = "[i64; 2]")]
pub struct BoundedRange<const LIMIT: i64> {
    pub min: i64,
    pub max: i64,
}

impl<const LIMIT: i64> BoundedRange<LIMIT> {
    /// The range `[1, 1]`.
    pub fn new_exactly_one() -> Self {
        Self { min: 1, max: 1 }
    }
}

impl<const LIMIT: i64> From<BoundedRange<LIMIT>> for [i64; 2] {
    fn from(range: BoundedRange<LIMIT>) -> Self {
        [range.min, range.max]
    }
}

impl<'de, const LIMIT: i64> Deserialize<'de> for BoundedRange<LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [min, max] = deserializer.deserialize_any(RangeVisitor { limit: LIMIT })?;
        Ok(Self { min, max })
    }
}

struct RangeVisitor {
    limit: i64,
}

impl RangeVisitor {
    fn check_range(&self, min: i64, max: i64) -> Result<[i64; 2], String> {
        check_bounds(min, 0, self.limit)?;
        check_bounds(max, 0, self.limit)?;
        if min > max {
            return Err(format!("the minimum must come first: [{max}, {min}]"));
        }
        Ok([min, max])
    }
}

impl<'de> Visitor<'de> for RangeVisitor {
    type Value = [i64; 2];

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a whole number, or [min, max]")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        self.check_range(value, value).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, sequence: A) -> Result<Self::Value, A::Error> {
        match Vec::deserialize(SeqAccessDeserializer::new(sequence))?[..] {
            [min, max] => self.check_range(min, max).map_err(de::Error::custom),
            _ => Err(de::Error::custom("expected two numbers: [min, max]")),
        }
    }
}

/// One non-empty line of text, at most `MAX_WIDTH` columns wide, that is safe to print on a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct BoundedString<const MAX_WIDTH: usize>(String);

/// A display name.
pub type DisplayName = BoundedString<24>;
/// One or two sentences.
pub type DisplayText = BoundedString<400>;

impl<const MAX_WIDTH: usize> TryFrom<String> for BoundedString<MAX_WIDTH> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        check_text(text, MAX_WIDTH).map(Self)
    }
}

impl<'de, const MAX_WIDTH: usize> Deserialize<'de> for BoundedString<MAX_WIDTH> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(deserialize_text(deserializer, MAX_WIDTH)?))
    }
}

impl<const MAX_WIDTH: usize> Deref for BoundedString<MAX_WIDTH> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX_WIDTH: usize> fmt::Display for BoundedString<MAX_WIDTH> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

fn check_text(text: String, max_width: usize) -> Result<String, String> {
    if let Some(character) = text.chars().find(|&character| is_unsafe_char(character)) {
        let escaped = character.escape_default();
        let message = format!("this must be one line of plain text, but contains the control character {escaped}");
        let is_path = text.to_lowercase().ends_with(".png");
        return Err(if is_path { format!("{message}; {PATH_SEPARATOR_HELP}") } else { message });
    }
    if text.trim().is_empty() {
        return Err("this must not be empty".into());
    }
    if text.len() > max_width * MAX_BYTES_PER_COLUMN || text.len() > max_width && measure_text(&text) > max_width {
        return Err(format!("this is too long: the maximum is {max_width} columns"));
    }
    Ok(text)
}

fn deserialize_text<'de, D: Deserializer<'de>>(deserializer: D, max_width: usize) -> Result<String, D::Error> {
    check_text(String::deserialize(deserializer)?, max_width).map_err(de::Error::custom)
}

/// For `#[serde(default = "default_true")]`.
pub fn default_true() -> bool {
    true
}

/// Deserializes optional text without treating `"none"` as null, for a key that `like` never needs to clear.
pub fn deserialize_optional_text<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: TryFrom<String, Error = String>,
{
    let text = deserializer.deserialize_any(OptionalTextVisitor)?;
    text.map(T::try_from).transpose().map_err(de::Error::custom)
}

struct OptionalTextVisitor;

impl Visitor<'_> for OptionalTextVisitor {
    type Value = Option<String>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text in quotes")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Some(number.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(text.to_owned()))
    }
}
