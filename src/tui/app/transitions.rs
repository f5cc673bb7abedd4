//! Carries out what screens and dialogs request.

use std::time::Duration;

use super::modal::{DialogAction, Modal};
use super::state::AppState;
use crate::analysis::review::Rank;
use crate::campaign::SetId;
use crate::content::TextKey;
use crate::tui::screens::{Screen, Transition};
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::Menu;

impl<'c> AppState<'c> {
    pub fn apply_transition(&mut self, transition: Transition<'c>) {
        match transition {
            Transition::Save => self.save_game(),
            Transition::RecordBattle(replay) => {
                self.last_replay = Some(*replay);
                if self.options.record_directory.is_some() {
                    self.save_replay();
                }
                self.save_game();
            }
            Transition::EndRun { cleared_set_id, rank } => {
                self.delete_active_save();
                if let Some(set_id) = cleared_set_id {
                    self.record_clear(set_id, rank);
                }
            }
            Transition::StartRun(run) => self.request_run(*run),
            Transition::NewJourney => self.show_journey_slots(),
            Transition::ShowSaves => self.show_saves(),
            Transition::ShowSettings => self.show_settings(None),
            Transition::ShowPager(pager) => self.modals.push(Modal::Pager(pager)),
            Transition::AskToLeave => self.ask_to_leave(),
            Transition::GoToTitle => self.go_to_title(),
            Transition::Quit => self.quit(),
        }
    }

    /// The dialog that offered `action` has already been closed.
    pub fn apply_dialog_action(&mut self, action: DialogAction) {
        match action {
            DialogAction::Close => {}
            DialogAction::GoToTitle => self.go_to_title(),
            DialogAction::Quit => self.quit(),
            DialogAction::ShowSettings => self.show_settings(None),
            DialogAction::ChangeSetting(setting) => {
                self.cycle_setting(setting);
                self.show_settings(Some(action));
            }
            DialogAction::BindHotkey(hotkey) => self.ask_for_key(hotkey),
            DialogAction::ResetKeys => {
                self.edit_settings(|settings| settings.reset_keys());
                self.show_settings(Some(action));
            }
            DialogAction::ShowSaves => self.show_saves(),
            DialogAction::Load(path) => self.load_save(&path),
            DialogAction::ShowDeletableSaves => self.show_dialog(self.save_manager.build_delete_list()),
            DialogAction::AskToDelete(path) => self.show_dialog(self.save_manager.build_delete_confirmation(path)),
            DialogAction::Delete(path) => self.delete_save(&path),
            DialogAction::SelectJourneySlot(path) => self.select_journey_slot(&path),
            DialogAction::AskName => self.ask_name(),
            DialogAction::AskPace => self.ask_pace(),
            DialogAction::BeginJourney(pace) => self.begin_journey(pace),
            DialogAction::AskToStartOver(path) => {
                let on_confirm = DialogAction::BeginRun { should_save: true };
                self.show_dialog(self.save_manager.build_overwrite_confirmation(&path, on_confirm));
            }
            DialogAction::BeginRun { should_save } => self.begin_run(should_save),
        }
    }

    /// Puts `screen` over the title screen, saves its game if it has one, and starts its clock.
    pub fn open_screen(&mut self, screen: Screen<'c>) {
        self.screens.truncate(1);
        self.screens.push(screen);
        self.run_seeds.reserve_base_seed();
        self.save_game();
        self.tick(Duration::ZERO);
    }

    /// Saves the game, and drops all of its state so that none reaches the next one.
    pub fn go_to_title(&mut self) {
        self.save_game();
        self.screens.truncate(1);
        self.last_replay = None;
        self.save_manager.set_active_slot(None);
        let has_saves = self.save_manager.has_saves();
        if let Screen::Title(title_screen) = &mut self.screens[0] {
            title_screen.refresh_menu(has_saves, &self.records);
        }
    }

    fn record_clear(&mut self, set_id: SetId, rank: Option<Rank>) {
        self.records.add_clear(self.content, set_id, rank);
        if let Some(paths) = &self.options.storage_paths
            && let Err(error) = self.records.merge_into_file(&paths.records_file)
        {
            let reason = format!("{}: {error}", paths.records_file.display());
            self.show_notification(self.content.text.format_message(TextKey::RankNotSaved, &[("why", &reason)]));
        }
    }

    pub fn quit(&mut self) {
        self.save_game();
        self.has_quit = true;
    }

    fn ask_to_leave(&mut self) {
        let text = &self.content.text;
        let remark_key = if self.save_manager.is_saving() {
            Some(TextKey::SaveOnLeaving)
        } else {
            self.get_screen().has_progress().then_some(TextKey::SaveNotOnLeaving)
        };
        let paragraphs = Vec::from_iter(remark_key.map(|key| text.format_message(key, &[])));
        let choices = [
            (DialogAction::Close, TextKey::RunStay),
            (DialogAction::ShowSettings, TextKey::SettingsTitle),
            (DialogAction::GoToTitle, TextKey::RunToTitle),
            (DialogAction::Quit, TextKey::TitleQuit),
        ];
        self.show_dialog(Dialog::new(text.get(TextKey::RunLeave), paragraphs, Menu::from_text_keys(text, choices)));
    }
}
