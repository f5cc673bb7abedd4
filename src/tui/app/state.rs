//! The app's state and its clock.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::modal::{DialogAction, Modal};
use super::save_manager::SaveManager;
use crate::campaign::Run;
use crate::content::Content;
use crate::storage::{Records, Replay, SaveSlot};
use crate::tui::input::mouse::HitRegions;
use crate::tui::options::Options;
use crate::tui::render::canvas::MIN_WIDTH;
use crate::tui::render::text_layout::wrap_text;
use crate::tui::render::viewport::Viewport;
use crate::tui::screens::title::TitleScreen;
use crate::tui::screens::{RunSeeds, Screen};
use crate::tui::widgets::dialog::Dialog;

const NOTICE_DURATION: Duration = Duration::from_secs(4);
/// After this long without a key, time no longer counts as play time.
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);

/// A temporary message in place of the key hints, on the bottom row. A long one is shown a line at a time.
pub struct Notification {
    pub text: String,
    /// The lines that have not expired yet.
    lines: VecDeque<String>,
    /// The time until the first of `lines` expires.
    pub remaining_time: Duration,
}

impl Notification {
    fn new(text: String) -> Self {
        let mut lines = VecDeque::from(wrap_text(&text, MIN_WIDTH - 4));
        lines.iter_mut().rev().skip(1).for_each(|line| line.push('…'));
        Self { text, lines, remaining_time: NOTICE_DURATION }
    }

    pub fn get_current_line(&self) -> &str {
        self.lines.front().map_or("", String::as_str)
    }

    fn tick(&mut self, elapsed: Duration) {
        self.remaining_time = self.remaining_time.saturating_sub(elapsed);
        if self.remaining_time.is_zero() {
            self.lines.pop_front();
            self.remaining_time = NOTICE_DURATION;
        }
    }
}

/// A game that is about to begin, while the player is asked about its slot or its hero.
#[derive(Default)]
pub struct NewGame<'c> {
    /// Opened when the player was asked, so that a save which changes meanwhile is not overwritten.
    pub slot: Option<SaveSlot>,
    /// `None` for a journey.
    pub run: Option<Run<'c>>,
    pub hero_name: String,
}

pub struct AppState<'c> {
    pub content: &'c Arc<Content>,
    pub options: Options,
    /// The title screen, and over it at most one other. The last one is active.
    pub screens: Vec<Screen<'c>>,
    /// The last one receives the keys.
    pub modals: Vec<Modal>,
    pub notification: Option<Notification>,
    pub save_manager: SaveManager<'c>,
    pub records: Records,
    pub new_game: NewGame<'c>,
    pub run_seeds: RunSeeds,
    /// The replay of the current game's last finished battle.
    pub last_replay: Option<Replay>,
    pub menu_sounds: Vec<&'static str>,
    pub time_since_key: Duration,
    /// `None` before the first frame, and always in `--plain`.
    pub viewport: Option<Viewport>,
    /// From the last frame, until a key invalidates it.
    pub hit_regions: Option<HitRegions>,
    pub has_quit: bool,
}

impl<'c> AppState<'c> {
    pub fn new(content: &'c Arc<Content>, options: Options) -> Self {
        let save_directory = options.storage_paths.as_ref().map(|paths| paths.save_directory.clone());
        let save_manager = SaveManager::new(content, save_directory);
        // An unreadable file is reported when a set is cleared, which is when it would be written.
        let records = options
            .storage_paths
            .as_ref()
            .and_then(|paths| Records::open(&paths.records_file).ok())
            .unwrap_or_default();
        let title_screen = TitleScreen::new(content, save_manager.has_saves(), &records);
        Self {
            content,
            options,
            screens: vec![Screen::Title(title_screen.into())],
            modals: Vec::new(),
            notification: None,
            save_manager,
            records,
            new_game: NewGame::default(),
            run_seeds: RunSeeds::default(),
            last_replay: None,
            menu_sounds: Vec::new(),
            time_since_key: Duration::ZERO,
            viewport: None,
            hit_regions: None,
            has_quit: false,
        }
    }

    pub fn get_screen(&self) -> &Screen<'c> {
        &self.screens[self.screens.len() - 1]
    }

    pub fn get_screen_mut(&mut self) -> &mut Screen<'c> {
        let top_index = self.screens.len() - 1;
        &mut self.screens[top_index]
    }

    pub fn show_dialog(&mut self, dialog: Dialog<DialogAction>) {
        self.modals = vec![Modal::Dialog(dialog)];
    }

    pub fn show_notification(&mut self, text: String) {
        self.notification = Some(Notification::new(text));
    }

    pub fn is_window_too_small(&self) -> bool {
        self.viewport.is_some_and(Viewport::is_too_small)
    }

    pub fn is_paused(&self) -> bool {
        !self.modals.is_empty() || self.is_window_too_small()
    }

    pub fn resize(&mut self, viewport: Viewport) {
        self.viewport = Some(viewport);
        self.propagate_viewport();
    }

    /// Gives the current viewport to the screen and the modals, any of which may be new.
    pub fn propagate_viewport(&mut self) {
        let Some(viewport) = self.viewport.filter(|viewport| !viewport.is_too_small()) else { return };
        self.get_screen_mut().resize(viewport);
        for modal in &mut self.modals {
            if let Modal::Pager(pager) = modal {
                pager.resize(viewport);
            }
        }
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.time_since_key += elapsed;
        if let Some(notification) = &mut self.notification {
            notification.tick(elapsed);
        }
        self.notification.take_if(|notification| notification.lines.is_empty());
        if self.time_since_key < IDLE_TIMEOUT {
            self.get_screen_mut().add_play_time(elapsed);
        }

        // A transition can lead to another at once, so the screen is ticked until it requests nothing.
        let mut unspent_time = elapsed;
        self.propagate_viewport();
        while !self.is_paused()
            && !self.has_quit
            && let Some(screen) = self.screens.last_mut()
            && let Some(transition) = screen.tick(std::mem::take(&mut unspent_time), &self.options)
        {
            self.apply_transition(transition);
            self.propagate_viewport();
        }
        if self.is_paused() {
            self.get_screen_mut().pause();
        }
    }

    /// The ids of the sound effects that are due, without duplicates.
    pub fn take_sounds(&mut self) -> Vec<&'static str> {
        let mut sounds = self.get_screen_mut().take_sounds();
        sounds.append(&mut self.menu_sounds);
        sounds.sort_unstable();
        sounds.dedup();
        sounds
    }
}
