//! Routes keys, mouse events and pasted text to the top modal or to the screen.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};

use super::modal::{DialogAction, Modal, Setting, TextInputMode};
use super::state::AppState;
use crate::content::TextKey;
use crate::tui::input::keys::{Key, get_control_letter, is_backspace};
use crate::tui::input::mouse::is_click_or_scroll;
use crate::tui::screens::ScreenContext;
use crate::tui::widgets::pager::Pager;

impl AppState<'_> {
    pub fn get_text_input_mode(&self) -> Option<TextInputMode> {
        match self.modals.last() {
            Some(&Modal::TextInput(_, mode)) if !self.is_window_too_small() => Some(mode),
            _ => None,
        }
    }

    pub fn handle_key_event(&mut self, event: KeyEvent) {
        let Some(key) = Key::from_event(event, &self.options.settings) else { return };
        match (self.get_text_input_mode(), event.code) {
            (Some(TextInputMode::HeroName), _) if is_backspace(event) => self.erase_from_name(),
            _ if get_control_letter(event).is_some() => self.handle_key(key),
            (Some(TextInputMode::HeroName), KeyCode::Char(character)) => self.append_to_name(&character.to_string()),
            (Some(TextInputMode::KeyBinding(hotkey)), KeyCode::Char(character)) => self.bind_hotkey(hotkey, character),
            _ => self.handle_key(key),
        }
    }

    pub fn handle_paste(&mut self, text: &str) {
        if self.get_text_input_mode() == Some(TextInputMode::HeroName) {
            self.append_to_name(text.trim());
        }
    }

    pub fn handle_mouse_event(&mut self, event: MouseEvent) {
        let Some(hit_regions) = self.hit_regions.take_if(|_| is_click_or_scroll(event)) else { return };
        for key in hit_regions.into_keys(event) {
            self.handle_key(key);
        }
    }

    pub fn handle_key(&mut self, key: Key) {
        self.time_since_key = Duration::ZERO;
        self.hit_regions = None;
        if key == Key::Quit {
            return self.quit();
        }
        if !self.is_window_too_small() {
            self.dispatch_key(key);
        }
        self.tick(Duration::ZERO);
    }

    fn dispatch_key(&mut self, key: Key) {
        if let Some(Modal::Pager(pager)) = self.modals.last_mut() {
            if !pager.handle_key(key) {
                self.modals.pop();
            }
            return;
        }
        let Some(help_section) = self.get_screen().get_help_section() else { return self.send_key_to_screen(key) };
        let has_dialog = !self.modals.is_empty();
        match key {
            Key::Help => self.show_help(help_section),
            Key::Speed if !has_dialog => self.handle_setting_hotkey(Setting::Speed),
            Key::Sound if !has_dialog => self.handle_setting_hotkey(Setting::Sound),
            Key::SaveReplay => self.save_replay(),
            _ if has_dialog => {
                self.queue_menu_sound(key);
                self.send_key_to_dialog(key);
            }
            _ => {
                if self.get_screen().has_menu_focus() {
                    self.queue_menu_sound(key);
                }
                self.send_key_to_screen(key);
            }
        }
    }

    fn show_help(&mut self, screen_section: TextKey) {
        let controls_section = if self.options.is_plain { TextKey::HelpPlain1 } else { TextKey::HelpKeys1 };
        let sections = [controls_section, screen_section];
        self.modals.push(Modal::Pager(Pager::from_help_sections(
            &self.content.text,
            &sections,
            &self.options.settings,
        )));
    }

    fn queue_menu_sound(&mut self, key: Key) {
        if key == Key::Confirm {
            self.menu_sounds.push("confirm");
        } else if key.to_direction().is_some() {
            self.menu_sounds.push("cursor");
        }
    }

    fn send_key_to_dialog(&mut self, key: Key) {
        let Some(Modal::Dialog(dialog) | Modal::TextInput(dialog, _)) = self.modals.last_mut() else { return };
        let focused_action = dialog.menu.get_focused_row().map(|row| &row.value);
        let is_on_setting = matches!(focused_action, Some(DialogAction::ChangeSetting(_) | DialogAction::ResetKeys));
        let action = match key {
            Key::Back | Key::Leave => Some(DialogAction::Close),
            Key::Left | Key::Right if is_on_setting => dialog.menu.handle_key(Key::Confirm),
            _ => dialog.menu.handle_key(key),
        };
        if let Some(action) = action {
            self.modals.pop();
            self.apply_dialog_action(action);
        }
    }

    fn send_key_to_screen(&mut self, key: Key) {
        let context = ScreenContext { options: &self.options, run_seeds: &mut self.run_seeds };
        if let Some(screen) = self.screens.last_mut()
            && let Some(transition) = screen.handle_key(key, context)
        {
            self.apply_transition(transition);
        }
    }
}
