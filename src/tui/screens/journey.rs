//! The journey: the map, and the battles that interrupt it.

use std::sync::Arc;
use std::time::Duration;

use super::battle::{BattleScreen, build_hero_level_up_cues};
use super::battle_keys::handle_common_battle_key;
use super::handler::{ScreenContext, ScreenHandler, Transition};
use super::map::{MapScreen, ScreenRequest};
use crate::battle::Command;
use crate::campaign::RunTransition;
use crate::campaign::journey::{Journey, JourneyMessage};
use crate::content::{Content, TextKey};
use crate::storage::{Game, Replay, Save};
use crate::tui::input::keys::Key;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::viewport::Viewport;
use crate::tui::widgets::prompt::Prompt;

/// A battle result that has been applied to the journey, and is still being played.
struct PendingResult<'c> {
    next: RunTransition,
    /// A save holds this and the battle's commands, so quitting neither skips nor changes the result.
    journey_before_result: Journey<'c>,
}

pub struct JourneyScreen<'c> {
    content: &'c Arc<Content>,
    map: MapScreen<'c>,
    /// `None` while the map is shown.
    battle: Option<BattleScreen<'c>>,
    pending_result: Option<PendingResult<'c>>,
    /// Its log and toggles carry over to the next battle.
    previous_battle: Option<BattleScreen<'c>>,
}

impl<'c> JourneyScreen<'c> {
    /// `commands` are those that the pending encounter had received when `journey` was saved.
    pub fn new(
        content: &'c Arc<Content>,
        journey: Journey<'c>,
        unread_messages: Vec<JourneyMessage>,
        commands: &[Command],
    ) -> Self {
        let map = MapScreen::new(journey, unread_messages);
        let mut screen = Self { content, map, battle: None, pending_result: None, previous_battle: None };
        if screen.map.messages.is_empty() {
            screen.start_pending_battle(commands);
        }
        screen
    }

    fn start_pending_battle(&mut self, commands: &[Command]) {
        let Some(setup) = self.map.journey.build_setup() else { return };
        self.map.pending_sounds.push("encounter");
        let mut battle = BattleScreen::new(self.content, setup, String::new());
        if let Some(previous_battle) = self.previous_battle.take() {
            battle.continue_from(previous_battle);
        }
        if let Some(encounter) = self.map.journey.pending_encounter {
            battle.known_weaknesses = self.map.journey.list_found_weaknesses(encounter.enemy_id);
        }
        battle.restore_commands(commands);
        battle.set_terrain(self.map.snapshot_terrain());
        self.battle = Some(battle);
    }

    fn poll_map_request(&mut self) -> Option<Transition<'c>> {
        Some(match self.map.take_request()? {
            ScreenRequest::StartBattle => {
                self.start_pending_battle(&[]);
                Transition::Save
            }
            ScreenRequest::Save => Transition::Save,
            ScreenRequest::ShowSettings => Transition::ShowSettings,
            ScreenRequest::Leave => Transition::AskToLeave,
        })
    }

    fn apply_battle_result(&mut self) -> Option<Transition<'c>> {
        let battle = self.battle.as_mut()?;
        let duel = battle.get_battle().as_duel()?;
        let journey_before_result = self.map.journey.clone();
        let (next, events) = self.map.journey.apply_battle_result(duel);
        self.map.handle_events(&events);
        if let Some(hero_after_reward) = &self.map.journey.hero_after_reward {
            let cues = build_hero_level_up_cues(self.content, &duel.rules.matchup, hero_after_reward);
            battle.queue_level_up_cues(cues);
        }
        self.pending_result = Some(PendingResult { next, journey_before_result });
        Some(Transition::RecordBattle(Box::new(battle.create_replay())))
    }

    fn advance_after_result(&mut self) -> Option<Transition<'c>> {
        let result = self.pending_result.take()?;
        self.previous_battle = self.battle.take();
        if result.next == RunTransition::NextForm {
            self.start_pending_battle(&[]);
        }
        Some(Transition::Save)
    }
}

impl<'c> ScreenHandler<'c> for JourneyScreen<'c> {
    fn handle_key(&mut self, key: Key, context: ScreenContext) -> Option<Transition<'c>> {
        match &mut self.battle {
            Some(battle) if let Some(transition) = handle_common_battle_key(battle, key) => return Some(transition),
            Some(battle) => battle.handle_key(key, context.options),
            None if key == Key::Leave => return Some(Transition::AskToLeave),
            None => self.map.handle_key(key),
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas, options: &Options) {
        match &self.battle {
            Some(battle) => battle.draw(canvas, options),
            None => self.map.draw(canvas),
        }
    }

    fn build_prompt(&self) -> Prompt {
        self.battle.as_ref().map_or_else(|| self.map.build_prompt(), BattleScreen::build_prompt)
    }

    fn tick(&mut self, elapsed: Duration, options: &Options) -> Option<Transition<'c>> {
        let Some(battle) = &mut self.battle else { return self.poll_map_request() };
        battle.tick(elapsed, options);
        if battle.is_decided() && self.pending_result.is_none() {
            return self.apply_battle_result();
        }
        if let Some(pager) = battle.take_overflow_pager() {
            return Some(Transition::ShowPager(pager));
        }
        if battle.is_finished() { self.advance_after_result() } else { None }
    }

    fn pause(&mut self) {
        if let Some(battle) = &mut self.battle {
            battle.clear_animations();
        }
    }

    fn add_play_time(&mut self, elapsed: Duration) {
        self.map.journey.play_time += elapsed;
        if let Some(result) = &mut self.pending_result {
            result.journey_before_result.play_time += elapsed;
        }
    }

    fn resize(&mut self, viewport: Viewport) {
        if let Some(battle) = &mut self.battle {
            battle.resize(viewport);
        }
    }

    fn get_redraw_delay(&self, options: &Options) -> Option<Duration> {
        self.battle.as_ref()?.get_redraw_delay(options)
    }

    fn get_help_section(&self) -> Option<TextKey> {
        Some(self.battle.as_ref().map_or(TextKey::HelpJourney1, BattleScreen::get_help_section))
    }

    fn has_menu_focus(&self) -> bool {
        self.battle.as_ref().map_or(!self.map.is_walking(), BattleScreen::is_awaiting_command)
    }

    fn get_music_track(&self) -> Option<&'static str> {
        self.battle.as_ref().map_or(Some(self.map.get_music_track()), BattleScreen::get_music_track)
    }

    fn take_sounds(&mut self) -> Vec<&'static str> {
        let mut sounds = self.battle.as_mut().map_or_default(BattleScreen::take_sounds);
        sounds.append(&mut self.map.pending_sounds);
        sounds
    }

    fn take_new_messages(&mut self) -> Vec<String> {
        match &mut self.battle {
            Some(battle) => battle.take_new_messages(),
            None => vec![self.map.take_status_message()],
        }
    }

    fn is_walking(&self) -> bool {
        self.battle.is_none() && self.map.is_walking()
    }

    fn has_status_message(&self) -> bool {
        self.map.has_status_message()
    }

    fn create_save(&self) -> Option<Save<'c>> {
        let journey = self.pending_result.as_ref().map_or(&self.map.journey, |result| &result.journey_before_result);
        let mut save = Save::new(Game::Journey(journey.clone()));
        match &self.battle {
            Some(battle) => save.commands = battle.get_commands().to_vec(),
            None => save.messages = self.map.messages.iter().cloned().collect(),
        }
        Some(save)
    }

    fn has_progress(&self) -> bool {
        true
    }

    fn create_replay(&self) -> Option<Replay> {
        self.battle.as_ref().map(BattleScreen::create_replay)
    }

    fn has_battle_commands(&self) -> bool {
        self.battle.as_ref().is_some_and(BattleScreen::has_commands)
    }
}
