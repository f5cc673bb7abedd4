//! The app's side of `--plain`: the current prompt, and input that arrives a line at a time.

use super::modal::{Modal, TextInputMode};
use super::state::AppState;
use crate::content::TextKey;
use crate::rules::dq1::HeroName;
use crate::tui::input::keys::Key;
use crate::tui::widgets::prompt::{ExpectedInput, Prompt};

impl AppState<'_> {
    /// The messages that have not been printed yet.
    pub fn take_new_messages(&mut self) -> Vec<String> {
        let mut messages = self.get_screen_mut().take_new_messages();
        messages.extend(self.notification.take().map(|notification| notification.text));
        messages
    }

    /// The prompt of the top modal, or else of the screen.
    pub fn build_prompt(&self) -> Prompt {
        match self.modals.last() {
            Some(Modal::Pager(pager)) => pager.build_prompt(),
            Some(Modal::Dialog(dialog)) => Prompt::from_dialog(dialog).with_back_key(),
            Some(Modal::TextInput(dialog, _)) => {
                let hint = dialog.menu.get_focused_row().map(|row| &row.description);
                let lines = [&dialog.title].into_iter().chain(&dialog.paragraphs).chain(hint).cloned();
                Prompt { expected_input: ExpectedInput::Text, ..Prompt::from_lines(lines) }
            }
            None => self.get_screen().build_prompt(),
        }
    }

    fn is_walking(&self) -> bool {
        self.modals.is_empty() && self.get_screen().is_walking()
    }

    /// Sends the keys of one choice. A walk stops at the first event.
    pub fn send_keys(&mut self, keys: &[Key]) {
        let was_walking = self.is_walking();
        for &key in keys {
            self.handle_key(key);
            if was_walking && (!self.is_walking() || self.get_screen().has_status_message()) {
                break;
            }
        }
    }

    /// Accepts `line` as a hero name or a key binding, or returns the message to show. An empty line keeps the value.
    pub fn submit_text_input(&mut self, line: &str) -> Result<(), String> {
        match self.get_text_input_mode() {
            _ if line.is_empty() => self.handle_key(Key::Confirm),
            Some(TextInputMode::HeroName) if HeroName::try_from(line.to_owned()).is_ok() => {
                self.new_game.hero_name = line.to_owned();
                self.handle_key(Key::Confirm);
            }
            Some(TextInputMode::KeyBinding(hotkey))
                if let Ok(character) = line.parse::<char>()
                    && !character.is_control() =>
            {
                self.bind_hotkey(hotkey, character);
            }
            _ => return Err(self.content.text.format_message(TextKey::PlainWillNotDo, &[])),
        }
        Ok(())
    }
}
