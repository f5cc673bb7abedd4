//! The settings dialog. Each change is written to the settings file at once.

use super::modal::{DialogAction, Modal, Setting, TextInputMode};
use super::state::AppState;
use crate::content::TextKey;
use crate::storage::{ColorMode, Hotkey, Settings, Speed, normalize_key};
use crate::tui::input::keys::format_bound_keys;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::{Menu, MenuRow};

fn get_setting_label(setting: Setting) -> TextKey {
    match setting {
        Setting::Speed => TextKey::SettingsSpeed,
        Setting::Shake => TextKey::SettingsShake,
        Setting::Flashes => TextKey::SettingsFlashes,
        Setting::Sound => TextKey::SettingsSound,
        Setting::Colors => TextKey::SettingsColours,
    }
}

fn get_hotkey_label(hotkey: Hotkey) -> TextKey {
    match hotkey {
        Hotkey::Up => TextKey::HotkeyUp,
        Hotkey::Down => TextKey::HotkeyDown,
        Hotkey::Left => TextKey::HotkeyLeft,
        Hotkey::Right => TextKey::HotkeyRight,
        Hotkey::Confirm => TextKey::HotkeyConfirm,
        Hotkey::Help => TextKey::HotkeyHelp,
        Hotkey::Log => TextKey::HotkeyLog,
        Hotkey::Look => TextKey::HotkeyLook,
        Hotkey::Odds => TextKey::HotkeyOdds,
        Hotkey::Auto => TextKey::HotkeyAuto,
        Hotkey::Map => TextKey::HotkeyMap,
        Hotkey::Speed => TextKey::HotkeySpeed,
        Hotkey::Sound => TextKey::HotkeySound,
        Hotkey::Replay => TextKey::HotkeyReplay,
        Hotkey::Leave => TextKey::HotkeyLeave,
    }
}

fn get_next_speed(speed: Speed) -> Speed {
    match speed {
        Speed::Slow => Speed::Normal,
        Speed::Normal => Speed::Fast,
        Speed::Fast => Speed::Instant,
        Speed::Instant => Speed::Slow,
    }
}

fn get_next_color_mode(mode: ColorMode) -> ColorMode {
    match mode {
        ColorMode::Auto => ColorMode::Truecolor,
        ColorMode::Truecolor => ColorMode::Ansi256,
        ColorMode::Ansi256 => ColorMode::Ansi16,
        ColorMode::Ansi16 => ColorMode::Off,
        ColorMode::Off => ColorMode::Auto,
    }
}

impl<'c> AppState<'c> {
    fn get_setting_value(&self, setting: Setting) -> &'c str {
        let get_toggle_key = |is_on| if is_on { TextKey::SettingsOn } else { TextKey::SettingsOff };
        self.content.text.get(match setting {
            Setting::Speed => match self.options.speed {
                Speed::Slow => TextKey::SettingsSlow,
                Speed::Normal => TextKey::SettingsNormal,
                Speed::Fast => TextKey::SettingsFast,
                Speed::Instant => TextKey::SettingsInstant,
            },
            Setting::Shake => get_toggle_key(self.options.is_shake_enabled()),
            Setting::Flashes => get_toggle_key(self.options.is_flash_enabled()),
            Setting::Sound => get_toggle_key(self.options.settings.is_sound_enabled),
            Setting::Colors => match self.options.settings.color_mode {
                ColorMode::Auto => TextKey::SettingsAuto,
                ColorMode::Truecolor => TextKey::SettingsTruecolor,
                ColorMode::Ansi256 => TextKey::Settings256,
                ColorMode::Ansi16 => TextKey::Settings16,
                ColorMode::Off => TextKey::SettingsOff,
            },
        })
    }

    /// The cursor starts on the row of `focused_action`, or else on the first row.
    pub fn show_settings(&mut self, focused_action: Option<DialogAction>) {
        let text = &self.content.text;
        let mut rows = Vec::new();
        for setting in [Setting::Speed, Setting::Shake, Setting::Flashes, Setting::Sound, Setting::Colors] {
            let row = MenuRow::new(DialogAction::ChangeSetting(setting), text.get(get_setting_label(setting)));
            rows.push(row.with_annotation(self.get_setting_value(setting)));
        }
        for hotkey in Hotkey::ALL {
            let row = MenuRow::new(DialogAction::BindHotkey(hotkey), text.get(get_hotkey_label(hotkey)));
            rows.push(row.with_annotation(format_bound_keys(hotkey, &self.options.settings)));
        }
        rows.push(MenuRow::new(DialogAction::ResetKeys, text.get(TextKey::SettingsResetKeys)));
        rows.push(MenuRow::new(DialogAction::Close, text.get(TextKey::SettingsDone)));
        let cursor_index = rows.iter().position(|row| Some(&row.value) == focused_action.as_ref()).unwrap_or(0);
        let menu = Menu { cursor_index, ..Menu::new(rows) };
        self.show_dialog(Dialog::new(text.get(TextKey::SettingsTitle), Vec::new(), menu));
    }

    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) {
        let previous_settings = self.options.settings.clone();
        edit(&mut self.options.settings);
        if let Some(paths) = &self.options.storage_paths
            && let Err(error) = self.options.settings.save(&previous_settings, &paths.settings_file)
        {
            self.show_notification(self.content.text.format_message(TextKey::SettingsNotSaved, &[("why", &error)]));
        }
    }

    pub fn cycle_setting(&mut self, setting: Setting) {
        match setting {
            Setting::Speed => {
                let speed = get_next_speed(self.options.speed);
                self.options.speed = speed;
                self.edit_settings(|settings| settings.speed = speed);
            }
            // Changing either ends `--calm`, and the other keeps the value that was shown.
            Setting::Shake | Setting::Flashes => {
                let is_shake_enabled = self.options.is_shake_enabled() ^ (setting == Setting::Shake);
                let is_flash_enabled = self.options.is_flash_enabled() ^ (setting == Setting::Flashes);
                self.options.is_motion_reduced = false;
                self.edit_settings(|settings| {
                    settings.is_shake_enabled = is_shake_enabled;
                    settings.is_flash_enabled = is_flash_enabled;
                });
            }
            Setting::Sound => self.edit_settings(|settings| settings.is_sound_enabled = !settings.is_sound_enabled),
            Setting::Colors => {
                self.edit_settings(|settings| settings.color_mode = get_next_color_mode(settings.color_mode))
            }
        }
    }

    /// Cycles `setting` outside the dialog, and shows its new value unless saving it failed.
    pub fn handle_setting_hotkey(&mut self, setting: Setting) {
        self.notification = None;
        self.cycle_setting(setting);
        if self.notification.is_none() {
            let label = self.content.text.get(get_setting_label(setting));
            self.show_notification(format!("{label}: {}", self.get_setting_value(setting)));
        }
    }

    pub fn ask_for_key(&mut self, hotkey: Hotkey) {
        let text = &self.content.text;
        let paragraphs = vec![text.format_message(TextKey::SettingsPress, &[])];
        let menu = Menu::from_text_keys(text, [(DialogAction::ShowSettings, TextKey::SettingsKeep)]);
        let dialog = Dialog::new(text.get(get_hotkey_label(hotkey)), paragraphs, menu);
        self.modals = vec![Modal::TextInput(dialog, TextInputMode::KeyBinding(hotkey))];
    }

    pub fn bind_hotkey(&mut self, hotkey: Hotkey, character: char) {
        self.edit_settings(|settings| settings.bind_key(hotkey, normalize_key(character)));
        self.show_settings(Some(DialogAction::BindHotkey(hotkey)));
    }
}
