//! [`App`], which owns the content and the state that borrows it.

use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::buffer::Buffer;
use self_cell::self_cell;

use super::state::AppState;
use crate::campaign::Run;
use crate::content::Content;
use crate::sound::AudioPlayer;
use crate::storage::{Replay, Save};
use crate::tui::geometry::Area;
use crate::tui::input::keys::Key;
use crate::tui::options::Options;
use crate::tui::render::colors::Shades;
use crate::tui::render::viewport::Viewport;
use crate::tui::screens::Screen;
use crate::tui::screens::preview::Preview;
use crate::tui::screens::replay::ReplayScreen;
use crate::tui::widgets::prompt::Prompt;

self_cell! {
    struct StateCell {
        owner: Arc<Content>,
        #[covariant]
        dependent: AppState,
    }
}

/// The whole game as a state machine. It reads no clock and no terminal: a front end passes in keys and elapsed time.
pub struct App {
    cell: StateCell,
}

impl App {
    /// Opens on the title screen.
    pub fn new(content: impl Into<Arc<Content>>, options: Options) -> Self {
        Self { cell: StateCell::new(content.into(), |content| AppState::new(content, options)) }
    }

    fn get_state(&self) -> &AppState<'_> {
        self.cell.borrow_dependent()
    }

    fn update_state<T>(&mut self, update: impl FnOnce(&mut AppState) -> T) -> T {
        self.cell.with_dependent_mut(|_, state| update(state))
    }

    pub fn content(&self) -> &Arc<Content> {
        self.cell.borrow_owner()
    }

    pub fn options(&self) -> &Options {
        &self.get_state().options
    }

    pub fn has_quit(&self) -> bool {
        self.get_state().has_quit
    }

    /// The message of the last save, if that save failed.
    pub fn save_error(&self) -> Option<&str> {
        self.get_state().save_manager.last_error()
    }

    /// Begins `run`. If its enemy set has a save with any progress, the player is asked first.
    pub fn start(&mut self, run: Run<'_>) {
        self.update_state(|state| state.request_run(run.with_content(state.content)));
    }

    pub fn play_replay(&mut self, replay: &Replay) {
        self.update_state(|state| state.open_screen(Screen::Replay(ReplayScreen::new(state.content, replay).into())));
    }

    pub fn show_preview(&mut self, preview: Preview) {
        self.update_state(|state| state.open_screen(Screen::Preview(preview.into())));
    }

    /// Advances the clock by `elapsed`.
    pub fn tick(&mut self, elapsed: Duration) {
        self.update_state(|state| state.tick(elapsed));
    }

    /// Handles one key. Terminal keys, mouse events and `--plain` answers all end here.
    pub fn key(&mut self, key: Key) {
        self.update_state(|state| state.handle_key(key));
    }

    /// Handles a key as the terminal reports it. During text input, characters are not commands.
    pub fn handle_key_event(&mut self, event: KeyEvent) {
        self.update_state(|state| state.handle_key_event(event));
    }

    /// Pasted text goes into the name box, and is never interpreted as commands.
    pub fn handle_paste(&mut self, text: &str) {
        self.update_state(|state| state.handle_paste(text));
    }

    /// A click or a scroll counts only on a frame that has been drawn, so it never hits a menu the player has not seen.
    pub fn handle_mouse_event(&mut self, event: MouseEvent) {
        self.update_state(|state| state.handle_mouse_event(event));
    }

    /// Resizes the game to `buffer`, draws a frame into it, and returns the position of the focus.
    pub fn draw(&mut self, buffer: &mut Buffer, color_depth: Shades) -> Option<(u16, u16)> {
        let area = Area::new(0, 0, buffer.area.width.into(), buffer.area.height.into());
        self.update_state(|state| {
            let viewport = Viewport { area, color_depth };
            state.resize(viewport);
            let frame = state.draw(buffer, viewport);
            state.hit_regions = frame.hit_regions;
            frame.focus_position
        })
    }

    /// The time until the frame changes without input.
    pub fn get_redraw_delay(&self) -> Duration {
        self.get_state().get_redraw_delay()
    }

    /// The state that Continue would restore.
    pub fn create_save(&self) -> Option<Save<'_>> {
        self.get_state().get_screen().create_save()
    }

    /// The ids of the sound effects that are due, and of the music that should be playing.
    pub fn take_sounds(&mut self) -> (Vec<&'static str>, Option<&'static str>) {
        self.update_state(|state| (state.take_sounds(), state.get_screen().get_music_track()))
    }

    pub(in crate::tui) fn update_audio(&mut self, audio_player: &mut AudioPlayer) {
        let (effect_ids, music_id) = self.take_sounds();
        audio_player.set_enabled(self.options().settings.is_sound_enabled);
        audio_player.set_music(music_id);
        for effect_id in effect_ids {
            audio_player.play_effect(effect_id);
        }
    }

    pub(in crate::tui) fn save(&mut self) {
        self.update_state(|state| state.save_game());
    }

    pub(in crate::tui) fn take_new_messages(&mut self) -> Vec<String> {
        self.update_state(|state| state.take_new_messages())
    }

    pub(in crate::tui) fn build_prompt(&self) -> Prompt {
        self.get_state().build_prompt()
    }

    pub(in crate::tui) fn send_keys(&mut self, keys: &[Key]) {
        self.update_state(|state| state.send_keys(keys));
    }

    pub(in crate::tui) fn submit_text_input(&mut self, line: &str) -> Result<(), String> {
        self.update_state(|state| state.submit_text_input(line))
    }
}
