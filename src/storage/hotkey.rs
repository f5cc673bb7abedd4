//! The actions that a character key can be bound to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// Converts `character` to the form in which it is bound: lowercase, with an input method's full-width forms mapped
/// to ASCII.
pub fn normalize_key(character: char) -> char {
    let is_full_width = matches!(character, '\u{3000}' | '\u{ff01}'..='\u{ff5e}');
    let narrow_character = if is_full_width { character.nfkc().next().unwrap_or(character) } else { character };
    narrow_character.to_lowercase().next().unwrap_or(narrow_character)
}

/// What a character can be bound to. The arrows, Enter, Esc and Ctrl-C always work as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Hotkey {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Help,
    Log,
    Look,
    Odds,
    Auto,
    Map,
    Speed,
    Sound,
    Replay,
    Leave,
}

impl Hotkey {
    pub const ALL: [Self; 15] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::Confirm,
        Self::Help,
        Self::Log,
        Self::Look,
        Self::Odds,
        Self::Auto,
        Self::Map,
        Self::Speed,
        Self::Sound,
        Self::Replay,
        Self::Leave,
    ];

    /// The hotkey's key in the settings file.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::Confirm => "confirm",
            Self::Help => "help",
            Self::Log => "log",
            Self::Look => "look",
            Self::Odds => "odds",
            Self::Auto => "auto",
            Self::Map => "map",
            Self::Speed => "speed",
            Self::Sound => "sound",
            Self::Replay => "replay",
            Self::Leave => "leave",
        }
    }

    pub(super) fn get_default_characters(self) -> &'static str {
        match self {
            Self::Up => "kw",
            Self::Down => "js",
            Self::Left => "ha",
            Self::Right => "ld",
            Self::Confirm => " ",
            Self::Help => "?",
            Self::Log => "r",
            Self::Look => "i",
            Self::Odds => "o",
            Self::Auto => "x",
            Self::Map => "m",
            Self::Speed => "t",
            Self::Sound => "v",
            Self::Replay => "e",
            Self::Leave => "q",
        }
    }
}
