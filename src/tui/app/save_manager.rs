//! The save directory, and the slot that the current game writes to.

use std::path::{Path, PathBuf};

use crate::campaign::Run;
use crate::content::{Content, TextKey};
use crate::storage::{Save, SaveSlot, SlotContents, get_journey_path, get_set_path, list_save_paths};

pub struct SaveManager<'c> {
    pub content: &'c Content,
    /// `None` if there is nowhere to save.
    directory: Option<PathBuf>,
    active_slot: Option<SaveSlot>,
    last_error: Option<String>,
}

impl<'c> SaveManager<'c> {
    pub fn new(content: &'c Content, directory: Option<PathBuf>) -> Self {
        Self { content, directory, active_slot: None, last_error: None }
    }

    /// The message of the last write, if that write failed.
    pub fn last_error(&self) -> Option<&str> {
        self.last_error.as_deref()
    }

    /// Whether the current game has a slot, and its last write succeeded.
    pub fn is_saving(&self) -> bool {
        self.active_slot.is_some() && self.last_error.is_none()
    }

    pub fn has_active_slot(&self) -> bool {
        self.active_slot.is_some()
    }

    /// Replacing a slot releases its lock.
    pub fn set_active_slot(&mut self, slot: Option<SaveSlot>) {
        self.active_slot = slot;
    }

    pub fn take_active_slot(&mut self) -> Option<SaveSlot> {
        self.active_slot.take()
    }

    /// Writes `save` to the active slot, if there is one. See [`SaveManager::last_error`] for the result.
    pub fn write_save(&mut self, save: &Save) {
        if let Some(slot) = &mut self.active_slot {
            let format_error = |error| self.content.text.format_message(TextKey::SaveFailed, &[("why", &error)]);
            self.last_error = slot.write(save).err().map(format_error);
        }
    }

    pub fn list_paths(&self) -> Vec<PathBuf> {
        self.directory.as_deref().map_or_default(list_save_paths)
    }

    pub fn has_saves(&self) -> bool {
        !self.list_paths().is_empty()
    }

    pub fn get_journey_path(&self, slot_index: usize) -> Option<PathBuf> {
        Some(get_journey_path(self.directory.as_ref()?, slot_index))
    }

    /// `None` for a run that is never saved, such as a single fight.
    pub fn get_run_path(&self, run: &Run) -> Option<PathBuf> {
        Some(get_set_path(self.directory.as_ref()?, self.content, run.get_whole_set()?))
    }

    pub fn open_slot(&self, path: &Path) -> (SaveSlot, SlotContents<'c>) {
        SaveSlot::open(path, self.content)
    }

    pub fn read_contents(&self, path: &Path) -> SlotContents<'c> {
        let (_, contents) = self.open_slot(path);
        contents
    }
}
