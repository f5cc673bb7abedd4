//! Builds the dialogs that list save slots or ask about one.

use std::path::{Path, PathBuf};

use super::modal::DialogAction;
use super::save_manager::SaveManager;
use crate::campaign::Run;
use crate::content::TextKey;
use crate::document::LoadError;
use crate::rules::dq1::HeroName;
use crate::storage::{Game, JOURNEY_SLOT_COUNT, Save, SlotContents};
use crate::tui::screens::map::format_play_time;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::{Menu, MenuRow};

impl SaveManager<'_> {
    /// The Continue dialog, focused on the latest save. `None` if there are no saves.
    pub fn build_load_list(&self) -> Option<Dialog<DialogAction>> {
        let text = &self.content.text;
        let mut rows = Vec::new();
        let mut modified_times = Vec::new();
        for path in self.list_paths() {
            let (slot, contents) = self.open_slot(&path);
            let row = self.build_slot_row(&path, &contents, DialogAction::Load(path.clone()));
            rows.push(match contents {
                SlotContents::OpenFailed(error) => {
                    MenuRow { description: String::new(), ..row }.with_disabled_reason(Some(error))
                }
                SlotContents::Corrupt { backup: None, .. } => row.with_disabled_reason(Some("")),
                _ => row,
            });
            modified_times.push(slot.modified_time);
        }
        let cursor_index = (0..modified_times.len()).max_by_key(|&index| modified_times[index])?;
        rows.push(MenuRow::new(DialogAction::ShowDeletableSaves, text.get(TextKey::SaveDelete)));
        Some(Dialog::new(text.get(TextKey::TitleContinue), Vec::new(), Menu { cursor_index, ..Menu::new(rows) }))
    }

    pub fn build_delete_list(&self) -> Dialog<DialogAction> {
        let rows = self.list_paths().into_iter().map(|path| {
            self.build_slot_row(&path, &self.read_contents(&path), DialogAction::AskToDelete(path.clone()))
        });
        Dialog::new(self.content.text.get(TextKey::SaveDelete), Vec::new(), Menu::new(rows))
    }

    pub fn build_delete_confirmation(&self, path: PathBuf) -> Dialog<DialogAction> {
        let text = &self.content.text;
        let row = self.build_slot_row(&path, &self.read_contents(&path), DialogAction::Close);
        let choices = [(DialogAction::ShowSaves, TextKey::No), (DialogAction::Delete(path), TextKey::SaveYesDelete)];
        Dialog::new(text.get(TextKey::SaveDeleteIt), vec![row.label], Menu::from_text_keys(text, choices))
    }

    /// The slots for a new journey, focused on the first empty one. `None` if there is nowhere to save.
    pub fn build_journey_slot_list(&self) -> Option<Dialog<DialogAction>> {
        let mut rows = Vec::new();
        let mut first_empty_index = None;
        for slot_index in 0..JOURNEY_SLOT_COUNT {
            let path = self.get_journey_path(slot_index)?;
            let contents = self.read_contents(&path);
            if matches!(contents, SlotContents::Empty) {
                first_empty_index.get_or_insert(slot_index);
            }
            rows.push(self.build_slot_row(&path, &contents, DialogAction::SelectJourneySlot(path.clone())));
        }
        let menu = Menu { cursor_index: first_empty_index.unwrap_or(0), ..Menu::new(rows) };
        Some(Dialog::new(self.content.text.get(TextKey::SavePickSlot), Vec::new(), menu))
    }

    /// The focus is on No.
    pub fn build_overwrite_confirmation(&self, path: &Path, on_confirm: DialogAction) -> Dialog<DialogAction> {
        let text = &self.content.text;
        let row = self.build_slot_row(path, &self.read_contents(path), DialogAction::Close);
        let paragraphs = [row.label, row.description].into_iter().filter(|paragraph| !paragraph.is_empty()).collect();
        let choices = [(DialogAction::Close, TextKey::No), (on_confirm, TextKey::SaveYesOverwrite)];
        Dialog::new(text.get(TextKey::SaveOverwrite), paragraphs, Menu::from_text_keys(text, choices))
    }

    /// Asks what to do about the save that the enemy set of a new run already has.
    pub fn build_existing_save_dialog(&self, path: &Path, contents: &SlotContents) -> Dialog<DialogAction> {
        let text = &self.content.text;
        let is_locked = matches!(contents, SlotContents::Locked);
        let mut choices = Vec::new();
        if matches!(contents, SlotContents::Loaded(_) | SlotContents::Corrupt { backup: Some(_), .. }) {
            choices.push((DialogAction::Load(path.to_owned()), TextKey::TitleContinue));
        }
        if !is_locked {
            choices.push((DialogAction::AskToStartOver(path.to_owned()), TextKey::SaveStartOver));
        }
        choices.push((DialogAction::BeginRun { should_save: false }, TextKey::SavePlayUnsaved));

        let row = self.build_slot_row(path, contents, DialogAction::Close);
        let mut paragraphs = vec![row.label, row.description, row.disabled_reason.unwrap_or_default()];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        let title = text.get(if is_locked { TextKey::SaveCannot } else { TextKey::SaveExists });
        Dialog::new(title, paragraphs, Menu::from_text_keys(text, choices))
    }

    /// A row whose label summarizes the slot, and whose description gives its error, if it has one.
    fn build_slot_row(&self, path: &Path, contents: &SlotContents, action: DialogAction) -> MenuRow<DialogAction> {
        let text = &self.content.text;
        let (summary, description) = match contents {
            SlotContents::Empty => (text.format_message(TextKey::SaveEmpty, &[]), None),
            SlotContents::Loaded(save) => (self.summarize_save(save), None),
            SlotContents::Corrupt { error, backup } => {
                let backup_status = match backup {
                    Some(backup) => {
                        text.format_message(TextKey::SaveBackup, &[("summary", &self.summarize_save(backup))])
                    }
                    None => text.format_message(TextKey::SaveNoBackup, &[]),
                };
                (text.format_message(TextKey::SaveDamaged, &[]), Some(format!("{backup_status} ({error})")))
            }
            SlotContents::OpenFailed(error) => {
                (text.format_message(TextKey::SaveRefused, &[]), Some(error.to_string()))
            }
            SlotContents::Locked => (text.format_message(TextKey::SaveInUse, &[]), None),
        };
        let slot_index = (0..JOURNEY_SLOT_COUNT).find(|&index| self.get_journey_path(index).as_deref() == Some(path));
        let label = match slot_index {
            Some(index) => text.format_message(TextKey::SaveSlot, &[("number", &(index + 1)), ("what", &summary)]),
            None if matches!(contents, SlotContents::Loaded(_)) => summary,
            // A file name can hold control characters, which `LoadError` escapes.
            None => {
                LoadError::new(format!("{}: {summary}", path.file_stem().unwrap_or_default().display())).to_string()
            }
        };
        let disabled_reason = matches!(contents, SlotContents::Locked).then(|| text.get(TextKey::SaveInUseAbout));
        MenuRow::new(action, label).with_description(description).with_disabled_reason(disabled_reason)
    }

    fn summarize_save(&self, save: &Save) -> String {
        let text = &self.content.text;
        match &save.game {
            Game::Journey(journey) => text.format_message(
                TextKey::SaveJourney,
                &[
                    ("name", &journey.hero.name.as_ref().map_or(text.get(TextKey::Hero), HeroName::as_str)),
                    ("level", &journey.hero.level),
                    ("place", &journey.get_current_region().name),
                    ("time", &format_play_time(journey.play_time)),
                ],
            ),
            Game::Set(run) => {
                let set_name = match run {
                    Run::Duels(run) => run.set_id.map_or("", |id| &self.content.dq1.sets[id].name),
                    Run::Gauntlet(run) => &self.content.party.sets[run.set_id].name,
                };
                let fight_number = run.get_fight_index() + 1;
                text.format_message(
                    TextKey::SaveParty,
                    &[("name", &set_name), ("number", &fight_number), ("count", &run.get_fight_count())],
                )
            }
        }
    }
}
