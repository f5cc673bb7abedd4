//! The interface between the app and a screen.

use std::time::Duration;

use crate::analysis::review::Rank;
use crate::campaign::{Run, SetId};
use crate::content::TextKey;
use crate::dice::derive_seed;
use crate::storage::{Replay, Save};
use crate::tui::input::keys::Key;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::viewport::Viewport;
use crate::tui::widgets::pager::Pager;
use crate::tui::widgets::prompt::Prompt;

/// What a screen asks the app to do. A screen never opens a file or another screen itself.
pub enum Transition<'c> {
    /// Writes [`ScreenHandler::create_save`] to the active slot.
    Save,
    /// Saves, and keeps the replay of a battle whose outcome has just been decided.
    RecordBattle(Box<Replay>),
    /// Deletes the active slot's save, and records a cleared set. It is sent again once the rank is known.
    EndRun {
        cleared_set_id: Option<SetId>,
        rank: Option<Rank>,
    },
    StartRun(Box<Run<'c>>),
    NewJourney,
    ShowSaves,
    ShowSettings,
    ShowPager(Pager),
    AskToLeave,
    GoToTitle,
    Quit,
}

/// The seeds of the runs and journeys that one process starts.
#[derive(Default)]
pub struct RunSeeds {
    started_count: u64,
}

impl RunSeeds {
    /// `base_seed` for the first run, and a seed derived from it for each later one.
    pub fn generate_seed(&mut self, base_seed: u64) -> u64 {
        self.started_count += 1;
        if self.started_count == 1 { base_seed } else { derive_seed(!base_seed, self.started_count) }
    }

    /// Counts a run that was seeded elsewhere, so that no later run repeats the base seed.
    pub fn reserve_base_seed(&mut self) {
        self.started_count = self.started_count.max(1);
    }
}

/// The parts of the app that a screen may use while it handles a key.
pub struct ScreenContext<'a> {
    pub options: &'a Options,
    pub run_seeds: &'a mut RunSeeds,
}

impl ScreenContext<'_> {
    pub fn generate_run_seed(&mut self) -> u64 {
        self.run_seeds.generate_seed(self.options.seed)
    }
}

/// A screen's behavior. Only the first three methods are required.
pub trait ScreenHandler<'c> {
    fn handle_key(&mut self, key: Key, context: ScreenContext) -> Option<Transition<'c>>;

    fn draw(&self, canvas: &mut Canvas, options: &Options);

    /// The screen as text and numbered choices, for `--plain`.
    fn build_prompt(&self) -> Prompt;

    /// Advances the screen's clock. It is not called while a modal is open or the window is too small.
    fn tick(&mut self, _elapsed: Duration, _options: &Options) -> Option<Transition<'c>> {
        None
    }

    /// Called after each tick that is skipped or that opens a modal.
    fn pause(&mut self) {}

    /// Called with the time that passes while the player is not idle, even behind a modal.
    fn add_play_time(&mut self, _elapsed: Duration) {}

    /// Called before each frame. It must be cheap if nothing has changed.
    fn resize(&mut self, _viewport: Viewport) {}

    /// Draws the screen's own dialog, unless one of the app's is open.
    fn draw_dialog(&self, _canvas: &mut Canvas) {}

    /// The time until the screen changes by itself.
    fn get_redraw_delay(&self, _options: &Options) -> Option<Duration> {
        None
    }

    /// The first line of the screen's help section. With `None` the screen receives every key, global ones included.
    fn get_help_section(&self) -> Option<TextKey> {
        None
    }

    /// Whether keys move a menu's cursor, and so make menu sounds.
    fn has_menu_focus(&self) -> bool {
        true
    }

    /// The id of the music to loop.
    fn get_music_track(&self) -> Option<&'static str> {
        None
    }

    /// The ids of the sound effects that have been triggered since the last call.
    fn take_sounds(&mut self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The messages that `--plain` has not printed yet.
    fn take_new_messages(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// Whether direction keys move the hero on a map.
    fn is_walking(&self) -> bool {
        false
    }

    /// Whether the last step on a map produced a message.
    fn has_status_message(&self) -> bool {
        false
    }

    /// The state that Continue would restore.
    fn create_save(&self) -> Option<Save<'c>> {
        None
    }

    /// Whether leaving without a save would lose anything.
    fn has_progress(&self) -> bool {
        false
    }

    /// The replay of the battle on screen, if there is one.
    fn create_replay(&self) -> Option<Replay> {
        None
    }

    /// Whether the battle on screen has received a command or has ended.
    fn has_battle_commands(&self) -> bool {
        false
    }
}
