//! Saving, loading and deleting games, and saving replays.

use std::path::Path;

use super::modal::DialogAction;
use super::state::{AppState, NewGame};
use crate::content::TextKey;
use crate::storage::{Game, SaveSlot, SlotContents};
use crate::tui::screens::Screen;
use crate::tui::screens::journey::JourneyScreen;
use crate::tui::screens::run::RunScreen;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::Menu;

impl AppState<'_> {
    /// A failure is shown as a notification, and play continues.
    pub fn save_game(&mut self) {
        if !self.save_manager.has_active_slot() {
            return;
        }
        let Some(save) = self.get_screen().create_save() else { return };
        self.save_manager.write_save(&save);
        if let Some(message) = self.save_manager.last_error() {
            self.show_notification(message.to_owned());
        }
    }

    pub fn show_saves(&mut self) {
        match self.save_manager.build_load_list() {
            Some(dialog) => self.show_dialog(dialog),
            None => self.go_to_title(),
        }
    }

    pub fn load_save(&mut self, path: &Path) {
        let (slot, contents) = self.save_manager.open_slot(path);
        let (SlotContents::Loaded(save) | SlotContents::Corrupt { backup: Some(save), .. }) = contents else {
            drop(slot);
            return self.show_saves();
        };
        self.new_game = NewGame::default();
        self.save_manager.set_active_slot(Some(slot));
        self.open_screen(match save.game {
            Game::Set(run) => Screen::Run(RunScreen::new(self.content, run, &save.commands).into()),
            Game::Journey(journey) => {
                Screen::Journey(JourneyScreen::new(self.content, journey, save.messages, &save.commands).into())
            }
        });
        if save.is_battle_restarted {
            let text = &self.content.text;
            let menu = Menu::from_text_keys(text, [(DialogAction::Close, TextKey::RunBegin)]);
            self.show_dialog(Dialog::new("", vec![text.format_message(TextKey::SaveContentChanged, &[])], menu));
        }
    }

    pub fn delete_save(&mut self, path: &Path) {
        let (slot, _) = self.save_manager.open_slot(path);
        self.delete_slot(slot);
        self.show_saves();
    }

    pub fn delete_active_save(&mut self) {
        if let Some(slot) = self.save_manager.take_active_slot() {
            self.delete_slot(slot);
        }
    }

    fn delete_slot(&mut self, slot: SaveSlot) {
        if let Err(error) = slot.delete() {
            self.show_notification(self.content.text.format_message(TextKey::SaveNotDeleted, &[("why", &error)]));
        }
    }

    /// Saves the replay of the battle on screen, or of the previous battle if this one has no commands yet.
    pub fn save_replay(&mut self) {
        let screen = self.get_screen();
        let replay = match &self.last_replay {
            Some(last_replay) if !screen.has_battle_commands() => Some(last_replay.clone()),
            _ => screen.create_replay(),
        };
        let Some(replay) = replay else { return };
        let default_directory = self.options.storage_paths.as_ref().map(|paths| &paths.replay_directory);
        let Some(directory) = self.options.record_directory.as_ref().or(default_directory) else { return };
        let text = &self.content.text;
        self.show_notification(match replay.save_to_directory(directory, self.content) {
            Ok(path) => text.format_message(TextKey::ReplaySaved, &[("path", &path.display())]),
            Err(error) => text.format_message(TextKey::ReplayNotSaved, &[("why", &error)]),
        });
    }
}
