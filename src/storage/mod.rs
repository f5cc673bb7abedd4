//! The player's files: saves, replays and settings. Saves and replays are JSON with a format version, and refer to
//! content only by ids and indexes.

mod battle_record;
mod checkpoint;
mod divergence;
mod envelope;
mod error;
mod files;
mod format1;
mod heroes;
mod hotkey;
mod ids;
mod records;
mod replay;
mod save;
mod save_paths;
mod settings;
mod slot;
mod stored_journey;
mod stored_run;
mod stored_setup;
#[cfg(test)]
mod tests;

pub use divergence::{Divergence, DivergenceReason};
pub use error::{CorruptionError, MissingContentError, OpenError, SaveError};
pub use files::StoragePaths;
pub use heroes::StoredHero;
pub use hotkey::{Hotkey, normalize_key};
pub use records::Records;
pub use replay::Replay;
pub use save::{Game, Save};
pub use save_paths::{JOURNEY_SLOT_COUNT, get_journey_path, get_set_path, list_save_paths};
pub use settings::{ColorMode, Settings, Speed};
pub use slot::{SaveSlot, SlotContents};
