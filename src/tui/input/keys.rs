//! Translates keyboard events to the game's logical keys.

use std::fmt::Display;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::content::format_template;
use crate::storage::{Hotkey, Settings, normalize_key};

/// A logical key, independent of the key bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Help,
    ReadLog,
    Inspect,
    Advisor,
    Auto,
    Map,
    Speed,
    Sound,
    SaveReplay,
    Leave,
    /// Ctrl-C, which quits from anywhere.
    Quit,
    Suspend,
    Repaint,
    Digit(u8),
    /// Moves the focused menu's cursor to this row index.
    FocusRow(usize),
    Other,
}

impl From<Hotkey> for Key {
    fn from(hotkey: Hotkey) -> Self {
        match hotkey {
            Hotkey::Up => Self::Up,
            Hotkey::Down => Self::Down,
            Hotkey::Left => Self::Left,
            Hotkey::Right => Self::Right,
            Hotkey::Confirm => Self::Confirm,
            Hotkey::Help => Self::Help,
            Hotkey::Log => Self::ReadLog,
            Hotkey::Look => Self::Inspect,
            Hotkey::Odds => Self::Advisor,
            Hotkey::Auto => Self::Auto,
            Hotkey::Map => Self::Map,
            Hotkey::Speed => Self::Speed,
            Hotkey::Sound => Self::Sound,
            Hotkey::Replay => Self::SaveReplay,
            Hotkey::Leave => Self::Leave,
        }
    }
}

/// The letter of a Ctrl combination, in lower case even with Caps Lock. Ctrl with Alt is excluded, because Windows
/// reports AltGr that way.
pub fn get_control_letter(event: KeyEvent) -> Option<char> {
    let is_control = event.modifiers.contains(KeyModifiers::CONTROL) && !event.modifiers.contains(KeyModifiers::ALT);
    event.code.as_char().filter(|_| is_control).map(normalize_key)
}

/// Some terminals send Backspace as Ctrl-H.
pub fn is_backspace(event: KeyEvent) -> bool {
    event.code == KeyCode::Backspace || get_control_letter(event) == Some('h')
}

impl Key {
    /// Translates `event` with the key bindings in `settings`. `None` for a key release, which some terminals report.
    pub fn from_event(event: KeyEvent, settings: &Settings) -> Option<Self> {
        if event.kind == KeyEventKind::Release {
            return None;
        }
        Some(match event.code {
            _ if is_backspace(event) => Self::Back,
            _ if let Some(letter) = get_control_letter(event) => Self::from_control_letter(letter),
            KeyCode::Char(character) => Self::from_character(normalize_key(character), settings),
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::Enter => Self::Confirm,
            KeyCode::Esc => Self::Back,
            KeyCode::F(1) => Self::Help,
            KeyCode::PageUp => Self::ReadLog,
            _ => Self::Other,
        })
    }

    fn from_control_letter(letter: char) -> Self {
        match letter {
            'c' => Self::Quit,
            'z' => Self::Suspend,
            'l' => Self::Repaint,
            // Ctrl-J is a line feed, which Enter produces if it is pressed before raw mode is enabled.
            'j' => Self::Confirm,
            _ => Self::Other,
        }
    }

    fn from_character(character: char, settings: &Settings) -> Self {
        match settings.find_hotkey(character) {
            Some(hotkey) => hotkey.into(),
            None => character.to_digit(10).map_or(Self::Other, |digit| Self::Digit(digit as u8)),
        }
    }

    /// The keys that select the menu row at `row_index`, from any cursor position.
    pub fn build_row_selection(row_index: usize) -> Vec<Self> {
        vec![Self::FocusRow(row_index), Self::Confirm]
    }

    /// The x and y offsets of a direction key.
    pub fn to_direction(self) -> Option<(i32, i32)> {
        match self {
            Self::Up => Some((0, -1)),
            Self::Down => Some((0, 1)),
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }
}

/// Replaces placeholders such as `{odds}` and `{help}` in `template` with the keys that `settings` binds to them.
pub fn expand_key_placeholders(template: &str, settings: &Settings) -> String {
    let labels = Hotkey::ALL.map(|hotkey| (hotkey.as_str(), format_bound_keys(hotkey, settings)));
    let args = labels.each_ref().map(|(name, label)| (*name, label as &dyn Display));
    format_template(template, &args)
}

/// The characters that are bound to `hotkey`, such as `k/w`.
pub fn format_bound_keys(hotkey: Hotkey, settings: &Settings) -> String {
    let format_character = |character: char| if character == ' ' { "Space".to_owned() } else { character.to_string() };
    Vec::from_iter(settings.get_bound_characters(hotkey).chars().map(format_character)).join("/")
}
