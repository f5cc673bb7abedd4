//! The player's settings, in a TOML file that may also be edited by hand.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, TableLike};

use super::error::SaveError;
use super::files::{remove_temporary_files, replace_file};
use super::hotkey::{Hotkey, normalize_key};
use crate::document::{BoundedInt, IdRegistry, LoadError, SourceFile, normalize_name};

/// How fast the log streams.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ColorMode {
    /// The color depth that the terminal reports.
    #[default]
    Auto,
    Truecolor,
    #[serde(rename = "256")]
    Ansi256,
    #[serde(rename = "16")]
    Ansi16,
    Off,
}

/// The player's settings.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    /// The version of this file's format.
    format: BoundedInt<1, 1>,
    /// How fast the log streams.
    pub speed: Speed,
    /// Whether the screen shakes.
    #[serde(rename = "shake")]
    pub is_shake_enabled: bool,
    /// Whether the screen flashes.
    #[serde(rename = "flashes")]
    pub is_flash_enabled: bool,
    /// Whether sound effects and music are played.
    #[serde(rename = "sound")]
    pub is_sound_enabled: bool,
    /// How many colours are used.
    #[serde(rename = "colours")]
    pub color_mode: ColorMode,
    /// The characters of each action whose default characters are overridden.
    keys: BTreeMap<Hotkey, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: BoundedInt::default(),
            speed: Speed::Normal,
            is_shake_enabled: true,
            is_flash_enabled: true,
            is_sound_enabled: false,
            color_mode: ColorMode::Auto,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Reads and validates the settings at `path`. Returns the defaults if there is no such file.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        if !path.is_file() {
            return Ok(Self::default());
        }
        let mut settings: Self = SourceFile::open(path)?.parse(&IdRegistry::default())?;
        for characters in settings.keys.values_mut() {
            *characters = characters.chars().map(normalize_key).collect();
        }
        if let Some(character) = settings.find_invalid_binding() {
            return Err(LoadError::new(format!(
                "{}: under [keys], {character:?} is bound to two actions, or is a control character",
                path.display()
            )));
        }
        Ok(settings)
    }

    /// The first character in `keys` that is a control character, or is also bound to an earlier hotkey.
    fn find_invalid_binding(&self) -> Option<char> {
        self.keys.iter().find_map(|(&hotkey, characters)| {
            characters.chars().find(|&character| character.is_control() || self.find_hotkey(character) != Some(hotkey))
        })
    }

    /// The hotkey that `character` is bound to. A custom binding overrides a default one.
    pub fn find_hotkey(&self, character: char) -> Option<Hotkey> {
        for (&hotkey, characters) in &self.keys {
            if characters.contains(character) {
                return Some(hotkey);
            }
        }
        Hotkey::ALL
            .into_iter()
            .find(|hotkey| hotkey.get_default_characters().contains(character) && !self.keys.contains_key(hotkey))
    }

    /// The characters that currently trigger `hotkey`.
    pub fn get_bound_characters(&self, hotkey: Hotkey) -> String {
        let characters = self.keys.get(&hotkey).map_or(hotkey.get_default_characters(), String::as_str);
        characters.chars().filter(|&character| self.find_hotkey(character) == Some(hotkey)).collect()
    }

    /// Makes `character` the only binding of `hotkey`. If that leaves another hotkey with no character, it receives
    /// the previous characters of `hotkey`.
    pub fn bind_key(&mut self, hotkey: Hotkey, character: char) {
        let previous_hotkey = self.find_hotkey(character);
        let previous_characters = self.get_bound_characters(hotkey);
        for characters in self.keys.values_mut() {
            characters.retain(|bound_character| bound_character != character);
        }
        self.keys.insert(hotkey, character.into());
        if let Some(previous_hotkey) = previous_hotkey
            && self.get_bound_characters(previous_hotkey).is_empty()
        {
            self.keys.insert(previous_hotkey, previous_characters);
        }
    }

    /// Restores the default bindings.
    pub fn reset_keys(&mut self) {
        self.keys.clear();
    }

    /// Writes the values that differ from `previous_settings` to `path`, preserving the file's comments and any
    /// external edits.
    pub fn save(&self, previous_settings: &Self, path: &Path) -> Result<(), SaveError> {
        remove_temporary_files(path);
        if !path.is_file() {
            return Ok(replace_file(path, toml::to_string(self)?.as_bytes())?);
        }
        let source = SourceFile::open(path).map_err(SaveError::UnreadableSettings)?;
        let mut document: DocumentMut = source.text.parse()?;
        let previous_document = previous_settings.to_document()?;
        for (key, item) in self.to_document()?.iter() {
            if let Some(value) = item.as_value()
                && previous_document[key].to_string() != item.to_string()
            {
                set_value(document.as_table_mut(), key, value.clone());
            }
        }
        if self.keys != previous_settings.keys {
            let keys_item = document.entry("keys").or_insert_with(toml_edit::table);
            self.write_keys(keys_item.as_table_like_mut().ok_or(SaveError::InvalidKeysTable)?);
        }
        Ok(replace_file(path, document.to_string().as_bytes())?)
    }

    fn to_document(&self) -> Result<DocumentMut, SaveError> {
        Ok(toml::to_string(self)?.parse()?)
    }

    /// An existing key is updated to the effective binding, never removed: that would also remove its comments.
    fn write_keys(&self, table: &mut dyn TableLike) {
        for hotkey in Hotkey::ALL {
            let hotkey_name = hotkey.as_str();
            let existing_key =
                table.iter().map(|(key, _)| key.to_owned()).find(|key| normalize_name(key) == hotkey_name);
            if existing_key.is_some() || self.keys.contains_key(&hotkey) {
                let key = existing_key.as_deref().unwrap_or(hotkey_name);
                set_value(table, key, self.get_bound_characters(hotkey).into());
            }
        }
    }
}

/// Sets `key` to `value`, preserving the comments before and after the old value.
fn set_value(table: &mut dyn TableLike, key: &str, mut value: toml_edit::Value) {
    if let Some(old_value) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old_value.decor().clone();
        *old_value = value;
    } else {
        table.insert(key, Item::Value(value));
    }
}
