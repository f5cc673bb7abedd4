//! Windows that cover the screen and receive its keys.

use std::path::PathBuf;

use crate::campaign::journey::Pace;
use crate::storage::Hotkey;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::pager::Pager;

pub enum Modal {
    Dialog(Dialog<DialogAction>),
    /// A dialog in which typed characters are text instead of commands.
    TextInput(Dialog<DialogAction>, TextInputMode),
    Pager(Pager),
}

impl Modal {
    pub fn as_dialog(&self) -> Option<&Dialog<DialogAction>> {
        match self {
            Self::Dialog(dialog) | Self::TextInput(dialog, _) => Some(dialog),
            Self::Pager(_) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextInputMode {
    HeroName,
    KeyBinding(Hotkey),
}

/// A row of the settings dialog that is not a key binding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Speed,
    Shake,
    Flashes,
    Sound,
    Colors,
}

/// What a row of one of the app's dialogs does.
#[derive(Clone, PartialEq)]
pub enum DialogAction {
    Close,
    GoToTitle,
    Quit,
    ShowSettings,
    ChangeSetting(Setting),
    BindHotkey(Hotkey),
    ResetKeys,
    ShowSaves,
    Load(PathBuf),
    ShowDeletableSaves,
    AskToDelete(PathBuf),
    Delete(PathBuf),
    /// Starts a journey in this slot, after a confirmation if the slot is occupied.
    SelectJourneySlot(PathBuf),
    AskName,
    AskPace,
    BeginJourney(Pace),
    AskToStartOver(PathBuf),
    BeginRun {
        should_save: bool,
    },
}
