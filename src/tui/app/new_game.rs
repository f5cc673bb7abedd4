//! The questions before a new run or journey: its save slot, the hero's name and the pace.

use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

use super::modal::{DialogAction, Modal, TextInputMode};
use super::state::{AppState, NewGame};
use crate::campaign::Run;
use crate::campaign::journey::{Journey, JourneyMessage, Pace};
use crate::content::TextKey;
use crate::rules::dq1::HeroName;
use crate::storage::SlotContents;
use crate::tui::screens::Screen;
use crate::tui::screens::journey::JourneyScreen;
use crate::tui::screens::run::RunScreen;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::{Menu, MenuRow};

impl<'c> AppState<'c> {
    /// Begins `run`, after asking the player if its enemy set has a save with any progress.
    pub fn request_run(&mut self, run: Run<'c>) {
        let path = self.save_manager.get_run_path(&run);
        self.new_game = NewGame { run: Some(run), ..NewGame::default() };
        let Some(path) = path else { return self.begin_run(false) };
        let (slot, contents) = self.save_manager.open_slot(&path);
        self.new_game.slot = Some(slot);
        match &contents {
            SlotContents::Empty => self.begin_run(true),
            SlotContents::Loaded(save) if save.is_unplayed() => self.begin_run(true),
            _ if self.options.is_scripted => {
                self.show_notification(self.content.text.format_message(TextKey::SaveSlotTaken, &[]));
                self.begin_run(false);
            }
            _ => self.show_dialog(self.save_manager.build_existing_save_dialog(&path, &contents)),
        }
    }

    pub fn begin_run(&mut self, should_save: bool) {
        let NewGame { slot, run, .. } = std::mem::take(&mut self.new_game);
        let Some(run) = run else { return };
        self.save_manager.set_active_slot(slot.filter(|_| should_save));
        self.open_screen(Screen::Run(RunScreen::new(self.content, run, &[]).into()));
    }

    pub fn show_journey_slots(&mut self) {
        self.new_game = NewGame::default();
        match self.save_manager.build_journey_slot_list() {
            Some(dialog) => self.show_dialog(dialog),
            None => self.ask_name(),
        }
    }

    pub fn select_journey_slot(&mut self, path: &Path) {
        let (slot, contents) = self.save_manager.open_slot(path);
        self.new_game.slot = Some(slot);
        match contents {
            SlotContents::Empty => self.ask_name(),
            SlotContents::Locked => self.show_journey_slots(),
            _ => self.show_dialog(self.save_manager.build_overwrite_confirmation(path, DialogAction::AskName)),
        }
    }

    pub fn ask_name(&mut self) {
        let text = &self.content.text;
        let hint = text.format_message(TextKey::SaveNameAbout, &[("name", &text.get(TextKey::Hero))]);
        let row =
            MenuRow::new(DialogAction::AskPace, format!("{}_", self.new_game.hero_name)).with_description(Some(hint));
        let dialog = Dialog::new(text.get(TextKey::SaveName), Vec::new(), Menu::new([row]));
        self.modals = vec![Modal::TextInput(dialog, TextInputMode::HeroName)];
    }

    /// Appends the longest prefix of `input` that leaves the name valid.
    pub fn append_to_name(&mut self, input: &str) {
        let name = &mut self.new_game.hero_name;
        for character in input.chars() {
            if HeroName::try_from(format!("{name}{character}")).is_err() {
                break;
            }
            name.push(character);
        }
        self.ask_name();
    }

    pub fn erase_from_name(&mut self) {
        let name = &mut self.new_game.hero_name;
        name.truncate(name.grapheme_indices(true).next_back().map_or(0, |(offset, _)| offset));
        self.ask_name();
    }

    pub fn ask_pace(&mut self) {
        let text = &self.content.text;
        let rows = [
            (Pace::Brisk, TextKey::SaveBrisk, TextKey::SaveBriskAbout),
            (Pace::Authentic, TextKey::SaveAuthentic, TextKey::SaveAuthenticAbout),
        ]
        .map(|(pace, label_key, description_key)| {
            MenuRow::new(DialogAction::BeginJourney(pace), text.get(label_key))
                .with_description(Some(text.get(description_key)))
        });
        self.show_dialog(Dialog::new(text.get(TextKey::SavePace), Vec::new(), Menu::new(rows)));
    }

    pub fn begin_journey(&mut self, pace: Pace) {
        let NewGame { slot, hero_name, .. } = std::mem::take(&mut self.new_game);
        let hero_name = match hero_name.trim() {
            "" => self.content.text.get(TextKey::Hero),
            typed_name => typed_name,
        };
        let seed = self.run_seeds.generate_seed(self.options.seed);
        let Some(journey) = Journey::new(self.content, hero_name.to_owned().try_into().ok(), pace, seed) else {
            return;
        };
        let opening_messages = (0..journey.definition.opening.len()).map(JourneyMessage::Opening).collect();
        self.save_manager.set_active_slot(slot);
        self.open_screen(Screen::Journey(JourneyScreen::new(self.content, journey, opening_messages, &[]).into()));
    }
}
