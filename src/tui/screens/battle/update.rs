//! Updates the battle screen from elapsed time and key presses.

use std::time::Duration;

use super::animation::FRAME_INTERVAL;
use super::command_input::{CommandInput, CommandInputOutcome};
use super::screen::{BattleScreen, CommandSource};
use crate::battle::{Action, BattlerId, Command};
use crate::narration::Narrator;
use crate::rules::dq1::Duel;
use crate::session::SessionStatus;
use crate::storage::Speed;
use crate::strategy::AutoPlayer;
use crate::strategy::duel::{Plan, Strategy};
use crate::tui::input::keys::Key;
use crate::tui::options::Options;

impl BattleScreen<'_> {
    pub fn tick(&mut self, elapsed: Duration, options: &Options) {
        if self.session.status() == SessionStatus::NotStarted {
            self.session.start();
            self.queue_event_cues();
        }
        self.advance_timeline(elapsed, options);
        if self.timeline.is_idle()
            && !self.is_outcome_decided
            && !self.has_log_overflow
            && let Some(actor) = self.session.battle.prompted_actor()
        {
            self.timeline.sync_with_battle(&self.session.battle);
            if let Some(command) = self.poll_command_source(actor, options) {
                self.submit_command(command);
            }
        }
    }

    fn advance_timeline(&mut self, elapsed: Duration, options: &Options) {
        let was_playing = !self.timeline.is_idle() && !self.timeline.is_waiting_for_key();
        self.timeline.tick(elapsed, options.speed);
        let is_interactive =
            matches!(self.command_source, CommandSource::Player | CommandSource::Auto { last_round: Some(_) });
        if was_playing && is_interactive && options.speed == Speed::Instant {
            self.has_log_overflow =
                !options.is_plain && !self.timeline.log.can_fit_unread_messages(self.layout.min_log_area);
        }
    }

    /// The next automatic command for `actor`. If it is the player's turn, this opens the menu and returns `None`.
    fn poll_command_source(&mut self, actor: BattlerId, options: &Options) -> Option<Command> {
        let current_round = self.session.battle.field.round_number();
        match &mut self.command_source {
            CommandSource::Replay { commands, .. } => commands.pop_front(),
            CommandSource::Auto { last_round } if last_round.is_none_or(|round| round == current_round) => {
                self.choose_auto_command(actor, options)
            }
            _ => {
                self.prompt_player(actor);
                None
            }
        }
    }

    fn prompt_player(&mut self, actor: BattlerId) {
        self.command_source = CommandSource::Player;
        if self.advisor.is_enabled
            && let Some(duel) = self.session.battle.as_duel()
        {
            self.advisor.poll_advice(self.content, duel);
        }
        if self.command_input.is_none() {
            self.command_input = Some(CommandInput::new(self.create_narrator(), actor));
        }
    }

    /// `None` while the advisor is computing the optimal command.
    fn choose_auto_command(&mut self, actor: BattlerId, options: &Options) -> Option<Command> {
        let Some(duel) = self.session.battle.as_duel() else {
            let mut auto_player = AutoPlayer::new(None, options.party_strategy.as_ref());
            return auto_player.choose_command(&self.session.battle, actor).ok();
        };
        let strategy = options.duel_strategy.as_ref().unwrap_or(&Strategy::Auto);
        if matches!(strategy, Strategy::Optimal) {
            let advice = self.advisor.poll_advice(self.content, duel)?;
            return Some(advice.get_best_action().into());
        }
        if self.auto_plan.is_none() {
            // At the first prompt, the plan is for the hero's initial state, as in `sim`.
            let mut matchup = duel.rules.matchup.clone();
            if !self.session.commands().is_empty() {
                matchup.hero = duel.rules.get_current_hero(&duel.field);
            }
            self.auto_plan = Plan::from_prompt(&matchup, strategy, Duel::get_status_flags(&duel.field)).ok();
        }
        let action = self.auto_plan.as_ref().map_or(Action::Attack, |plan| plan.choose_action(duel));
        Some(action.into())
    }

    pub fn handle_key(&mut self, key: Key, options: &Options) {
        match (key, &self.command_source) {
            (Key::Advisor, _) if self.session.battle.as_duel().is_some() => self.advisor.toggle(),
            (Key::Digit(layer_number @ 1..=5), _) if options.is_debug => {
                self.is_debug_layer_visible[usize::from(layer_number) - 1] ^= true;
            }
            (Key::Auto, CommandSource::Player) if !self.is_outcome_decided => self.start_auto_battle(None),
            (Key::Auto | Key::Back, CommandSource::Auto { .. }) => self.command_source = CommandSource::Player,
            _ if self.command_input.is_some() => self.handle_menu_key(key),
            // An arrow key that still repeats from the map must not skip the entrance and then move the menu cursor.
            (Key::Up | Key::Down | Key::Left | Key::Right, _) if self.scene.journey_terrain.is_some() => {}
            _ => self.timeline.skip_cue(),
        }
    }

    fn handle_menu_key(&mut self, key: Key) {
        let narrator = Narrator { content: self.content, bout: &self.session.battle };
        let Some(input) = &mut self.command_input else { return };
        match input.handle_key(key, narrator) {
            Some(CommandInputOutcome::Submit(command)) => {
                self.auto_plan = None;
                self.timeline.log.unread_count = 0;
                self.submit_command(command);
            }
            Some(CommandInputOutcome::Auto) => {
                self.timeline.log.unread_count = 0;
                self.start_auto_battle(Some(self.session.battle.field.round_number()));
            }
            Some(CommandInputOutcome::Undo) => self.undo_command(),
            None => {}
        }
    }

    fn start_auto_battle(&mut self, last_round: Option<u32>) {
        self.command_source = CommandSource::Auto { last_round };
        self.command_input = None;
    }

    /// The time until the next change, or `None` if only a key can cause one.
    pub fn get_redraw_delay(&self, options: &Options) -> Option<Duration> {
        let is_auto_command_due = !matches!(self.command_source, CommandSource::Player)
            && self.timeline.is_idle()
            && !self.is_outcome_decided;
        let poll_delay = (is_auto_command_due || self.advisor.is_computing()).then_some(FRAME_INTERVAL);
        self.timeline.get_redraw_delay(options.speed).into_iter().chain(poll_delay).min()
    }
}
