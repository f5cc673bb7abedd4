//! The errors of reading and writing stored files.

use std::io;

use crate::content::party::MAX_HERO_COUNT;
use crate::document::LoadError;

/// Why a save or a replay cannot be opened. Only [`OpenError::Corrupt`] means that the file itself is invalid.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it is damaged: {0}")]
    Corrupt(#[from] CorruptionError),
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("it is from a newer drawsnear (format {file_version}; this one reads up to {max_version})")]
    NewerFormat { file_version: u32, max_version: u32 },
    #[error(transparent)]
    MissingContent(#[from] MissingContentError),
    #[error("it is at fight {fight_number} of `{set_id}`, and that set now ends at fight {fight_count}")]
    MissingFight { set_id: String, fight_number: usize, fight_count: usize },
    #[error(
        "it belongs to another journey than the one that is loaded; use the --pack options that it was played with"
    )]
    JourneyMismatch,
    /// A command of a format 1 replay does not parse with the loaded content.
    #[error(transparent)]
    InvalidCommand(LoadError),
}

impl From<serde_json::Error> for OpenError {
    fn from(error: serde_json::Error) -> Self {
        // The message may quote the file. `LoadError` replaces control characters, so it is safe to print.
        CorruptionError::InvalidJson(LoadError::new(error)).into()
    }
}

/// What is invalid in a save or a replay.
#[derive(Debug, thiserror::Error)]
pub enum CorruptionError {
    #[error(transparent)]
    InvalidJson(LoadError),
    #[error("its `drawsnear` key is not \"{expected_kind}\"")]
    WrongFileKind { expected_kind: &'static str },
    #[error("its `format` is 0")]
    ZeroFormatVersion,
    #[error("`members` has {member_count} heroes, expected 1 to {MAX_HERO_COUNT}")]
    InvalidMemberCount { member_count: usize },
}

/// A stored id that the loaded content does not define.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it needs the {kind} `{id}`; add the --pack that defines it")]
pub struct MissingContentError {
    pub kind: &'static str,
    pub id: String,
}

/// Why a save or the settings cannot be written, or a save cannot be deleted.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Another process holds the slot's lock, or has written to the slot since it was opened.
    #[error("another running game has taken this slot")]
    SlotInUse,
    #[error("the run has no enemy set id to save it under")]
    MissingSetId,
    #[error(transparent)]
    UnreadableSettings(LoadError),
    #[error(transparent)]
    InvalidToml(#[from] toml_edit::TomlError),
    #[error(transparent)]
    Serialization(#[from] toml::ser::Error),
    #[error("`keys` is not a table")]
    InvalidKeysTable,
}
