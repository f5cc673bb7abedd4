//! Playback of a recorded battle.

use std::sync::Arc;
use std::time::Duration;

use super::battle::BattleScreen;
use super::battle_keys::handle_common_battle_key;
use super::handler::{ScreenContext, ScreenHandler, Transition};
use crate::content::{Content, TextKey};
use crate::storage::Replay;
use crate::tui::input::keys::Key;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::viewport::Viewport;
use crate::tui::widgets::prompt::Prompt;

pub struct ReplayScreen<'c> {
    battle: BattleScreen<'c>,
}

impl<'c> ReplayScreen<'c> {
    /// Plays `replay` as far as it matches its checkpoints, and then reports the divergence, if there is one.
    pub fn new(content: &'c Arc<Content>, replay: &Replay) -> Self {
        let (session, divergence) = replay.play(content);
        let closing_message = match divergence {
            Some(divergence) => divergence.to_string(),
            None => content.text.format_message(TextKey::ReplayEnds, &[]),
        };
        let commands = session.commands().to_vec();
        Self { battle: BattleScreen::from_replay(content, replay.setup.clone(), commands, closing_message) }
    }
}

impl<'c> ScreenHandler<'c> for ReplayScreen<'c> {
    fn handle_key(&mut self, key: Key, context: ScreenContext) -> Option<Transition<'c>> {
        let transition = handle_common_battle_key(&self.battle, key);
        if transition.is_none() {
            self.battle.handle_key(key, context.options);
        }
        transition
    }

    fn draw(&self, canvas: &mut Canvas, options: &Options) {
        self.battle.draw(canvas, options);
    }

    fn build_prompt(&self) -> Prompt {
        self.battle.build_prompt()
    }

    fn tick(&mut self, elapsed: Duration, options: &Options) -> Option<Transition<'c>> {
        self.battle.tick(elapsed, options);
        self.battle.is_finished().then_some(Transition::Quit)
    }

    fn pause(&mut self) {
        self.battle.clear_animations();
    }

    fn resize(&mut self, viewport: Viewport) {
        self.battle.resize(viewport);
    }

    fn get_redraw_delay(&self, options: &Options) -> Option<Duration> {
        self.battle.get_redraw_delay(options)
    }

    fn get_help_section(&self) -> Option<TextKey> {
        Some(self.battle.get_help_section())
    }

    fn has_menu_focus(&self) -> bool {
        false
    }

    fn get_music_track(&self) -> Option<&'static str> {
        self.battle.get_music_track()
    }

    fn take_sounds(&mut self) -> Vec<&'static str> {
        self.battle.take_sounds()
    }

    fn take_new_messages(&mut self) -> Vec<String> {
        self.battle.take_new_messages()
    }

    fn create_replay(&self) -> Option<Replay> {
        Some(self.battle.create_replay())
    }
}
