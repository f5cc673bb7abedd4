//! The state of the battle screen, and its link to the battle session.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use super::Cue;
use super::advisor::Advisor;
use super::command_input::{CommandInput, TargetSelection};
use super::event_cues::build_cues;
use super::layout::{BattleLayout, LayoutKind};
use super::scene::BattleScene;
use super::timeline::Timeline;
use crate::battle::{Allegiance, BattlerId, Command, StancePosition};
use crate::content::art::Pose;
use crate::content::dq1::Element;
use crate::content::{Content, TextKey};
use crate::document::Id;
use crate::narration::{DebugLayer, Narrator};
use crate::rules::dq1::ENEMY_ID;
use crate::session::{BattleResult, BattleSession, BattleSetup, Bout, SessionStatus};
use crate::storage::Replay;
use crate::strategy::duel::Plan;
use crate::tui::geometry::Area;
use crate::tui::render::canvas::{MIN_HEIGHT, MIN_WIDTH};
use crate::tui::render::viewport::Viewport;
use crate::tui::views::terrain::TerrainSnapshot;
use crate::tui::widgets::pager::Pager;

const MAX_UPCOMING_ACTORS: usize = 4;

/// What supplies the heroes' commands.
pub enum CommandSource {
    Player,
    /// Auto-battle, until the end of `last_round`, or of the battle if that is `None`.
    Auto {
        last_round: Option<u32>,
    },
    /// `final_message` is shown when `commands` is exhausted.
    Replay {
        commands: VecDeque<Command>,
        final_message: Option<String>,
    },
    /// A static frame that takes no commands. `footer_key` is the text that lists the preview's keys.
    Preview {
        footer_key: TextKey,
    },
}

/// One battle: its session, the playback of its events, and the command input.
pub struct BattleScreen<'c> {
    pub(super) content: &'c Arc<Content>,
    setup: BattleSetup,
    pub(super) session: BattleSession<'c>,
    /// The number of this fight in its enemy set, as display text. Empty for a single fight.
    pub(super) fight_counter_label: String,
    /// How many events of the history have been converted to cues.
    cued_event_count: usize,
    pub(super) timeline: Timeline,
    pub(super) layout: BattleLayout,
    pub(super) scene: BattleScene<'c>,
    pub(super) command_input: Option<CommandInput>,
    pub(super) command_source: CommandSource,
    /// The plan of auto-battle in a duel. A command from the player invalidates it.
    pub(super) auto_plan: Option<Plan>,
    pub(super) advisor: Advisor,
    /// One flag for each of [`DebugLayer::ALL`].
    pub(super) is_debug_layer_visible: [bool; DebugLayer::ALL.len()],
    /// The fight's `hint`, which a closer look repeats.
    pub hint: Option<String>,
    /// The enemy's weaknesses that were found before this battle.
    pub known_weaknesses: Vec<Id<Element>>,
    /// Overrides the pose of every monster.
    pub(super) preview_pose: Option<Pose>,
    pub(super) has_log_overflow: bool,
    /// Whether no more commands will be requested: the battle has ended, or the replay has.
    pub(super) is_outcome_decided: bool,
}

impl<'c> BattleScreen<'c> {
    pub fn new(content: &'c Arc<Content>, setup: BattleSetup, fight_counter_label: String) -> Self {
        let session = BattleSession::with_logged_dice(content, &setup);
        let layout =
            BattleLayout::new(LayoutKind::from_battle(&session.battle), Area::new(0, 0, MIN_WIDTH, MIN_HEIGHT));
        Self {
            content,
            fight_counter_label,
            cued_event_count: 0,
            timeline: Timeline::new(&session.battle, setup.seed()),
            scene: BattleScene::new(content, &session.battle, setup.get_place(content), layout.kind.get_scene_layout()),
            layout,
            command_input: None,
            command_source: CommandSource::Player,
            auto_plan: None,
            advisor: Advisor::default(),
            is_debug_layer_visible: [true; _],
            hint: None,
            known_weaknesses: Vec::new(),
            preview_pose: None,
            has_log_overflow: false,
            is_outcome_decided: false,
            setup,
            session,
        }
    }

    /// Takes over the log, the advisor toggle and the debug layers of `previous_screen`.
    pub fn continue_from(&mut self, previous_screen: Self) {
        self.timeline.log = previous_screen.timeline.log;
        self.timeline.log.clear_window();
        self.advisor.is_enabled = previous_screen.advisor.is_enabled;
        self.is_debug_layer_visible = previous_screen.is_debug_layer_visible;
    }

    /// A screen that plays `commands` and then shows `final_message`.
    pub fn from_replay(
        content: &'c Arc<Content>,
        setup: BattleSetup,
        commands: Vec<Command>,
        final_message: String,
    ) -> Self {
        Self {
            command_source: CommandSource::Replay { commands: commands.into(), final_message: Some(final_message) },
            ..Self::new(content, setup, content.text.format_message(TextKey::ReplayTitle, &[]))
        }
    }

    /// The first frame of a battle, with `caption_lines` in the log and the text of `footer_key` below it.
    pub fn new_preview(
        content: &'c Arc<Content>,
        setup: BattleSetup,
        caption_lines: &[String],
        footer_key: TextKey,
    ) -> Self {
        let mut screen = Self::new(content, setup, String::new());
        screen.command_source = CommandSource::Preview { footer_key };
        // The party layout shows the monsters' initial states, which are applied only when the battle starts.
        if screen.layout.kind == LayoutKind::Party
            && matches!(screen.session.start(), SessionStatus::AwaitingCommand(_))
        {
            screen.timeline.sync_with_battle(&screen.session.battle);
        }
        for line in caption_lines {
            screen.timeline.log.push(line.clone(), None);
        }
        screen
    }

    /// Makes a preview show the monsters in `pose`, or a duel's enemy in `stance`.
    pub fn set_preview_pose(&mut self, pose: Option<Pose>, stance: Option<StancePosition>) {
        self.preview_pose = pose;
        if stance.is_some() {
            self.timeline.roster[ENEMY_ID].stance = stance;
        }
    }

    pub fn resize(&mut self, viewport: Viewport) {
        self.layout = BattleLayout::new(self.layout.kind, viewport.area);
        self.scene.resize_terrain(viewport, self.content, self.layout.scale);
    }

    /// The windows below the scene, which a run's dialog covers.
    pub fn get_dialog_area(&self) -> Area {
        self.layout.panel_area
    }

    pub fn get_battle(&self) -> &Bout<'c> {
        &self.session.battle
    }

    pub fn get_commands(&self) -> &[Command] {
        self.session.commands()
    }

    pub fn get_result(&self) -> Option<BattleResult> {
        self.session.get_result()
    }

    pub fn is_decided(&self) -> bool {
        self.is_outcome_decided
    }

    /// Whether the battle has ended and all of its cues have been played.
    pub fn is_finished(&self) -> bool {
        self.is_outcome_decided && self.timeline.is_idle()
    }

    pub fn has_commands(&self) -> bool {
        !self.get_commands().is_empty() || self.is_outcome_decided
    }

    pub fn is_awaiting_command(&self) -> bool {
        self.command_input.is_some()
    }

    pub fn create_replay(&self) -> Replay {
        Replay::from_commands(self.content, self.setup.clone(), self.get_commands())
    }

    pub fn get_help_section(&self) -> TextKey {
        self.layout.kind.get_help_section()
    }

    pub fn build_log_pager(&self) -> Pager {
        let messages = self.timeline.log.list_messages();
        let first_unread_index = messages.len().saturating_sub(self.timeline.log.unread_count);
        Pager::new(self.content.text.get(TextKey::LogTitle), messages, first_unread_index)
    }

    /// At instant speed, the messages of a round that overflows the log window are shown in a pager.
    pub fn take_overflow_pager(&mut self) -> Option<Pager> {
        if !mem::take(&mut self.has_log_overflow) {
            return None;
        }
        let pager = self.build_log_pager();
        self.timeline.log.unread_count = 0;
        Some(pager)
    }

    /// Draws the journey's `terrain` behind the windows, instead of the terrain of the battle's place.
    pub fn set_terrain(&mut self, terrain: TerrainSnapshot<'c>) {
        self.scene.journey_terrain = Some(terrain);
    }

    pub fn take_sounds(&mut self) -> Vec<&'static str> {
        mem::take(&mut self.timeline.pending_sounds)
    }

    /// `None` once the end of the battle is shown, so that the music does not mask its fanfare.
    pub fn get_music_track(&self) -> Option<&'static str> {
        if self.timeline.outcome.is_some() || self.timeline.is_playing_victory() {
            return None;
        }
        Some(if self.session.battle.rules.is_boss_fight() { "boss" } else { "battle" })
    }

    /// Removes the running animations, which would otherwise stay frozen behind a dialog.
    pub fn clear_animations(&mut self) {
        self.timeline.animations.clear();
    }

    pub fn queue_level_up_cues(&mut self, cues: Vec<Cue>) {
        self.timeline.queue_cues(cues);
    }

    /// Resubmits the `commands` of a saved battle without playback. If the last one ends the battle, it is played.
    pub fn restore_commands(&mut self, commands: &[Command]) {
        let Some((&last_command, earlier_commands)) = commands.split_last() else { return };
        let is_battle_over = BattleSession::restore(self.content, &self.setup, commands).get_result().is_some();
        let skipped_commands = if is_battle_over { earlier_commands } else { commands };
        self.session.start();
        for &command in skipped_commands {
            self.session.submit(command).ok();
        }
        self.mark_events_as_cued();
        for message in self.create_narrator().log() {
            self.timeline.log.push(message, None);
        }
        self.timeline.log.unread_count = 0;
        self.timeline.sync_with_battle(&self.session.battle);
        if is_battle_over {
            self.submit_command(last_command);
        }
    }

    pub(super) fn submit_command(&mut self, command: Command) {
        if self.session.submit(command).is_ok() {
            self.command_input = None;
            self.advisor.clear_advice();
            self.queue_event_cues();
        }
    }

    pub(super) fn undo_command(&mut self) {
        if self.session.undo() {
            self.mark_events_as_cued();
            self.command_input = None;
        }
    }

    /// Queues the cues of all events since the last prompt.
    pub(super) fn queue_event_cues(&mut self) {
        let first_event_index = self.cued_event_count;
        self.mark_events_as_cued();
        if self.get_result() == Some(BattleResult::Stalemate) {
            // Its events are skipped, because thousands of turns may precede it with no prompt between them.
            self.timeline.sync_with_battle(&self.session.battle);
            self.queue_final_message(self.content.text.format_message(TextKey::LogStalemate, &[]));
        } else if !self.session.can_undo() || !matches!(self.command_source, CommandSource::Player) {
            let cues = build_cues(self.create_narrator(), &self.session.battle.field.history()[first_event_index..]);
            self.timeline.queue_cues(cues);
        }
        self.is_outcome_decided = self.get_result().is_some();
        if let CommandSource::Replay { commands, final_message } = &mut self.command_source
            && commands.is_empty()
            && let Some(message) = final_message.take()
        {
            self.queue_final_message(message);
            self.is_outcome_decided = true;
        }
    }

    fn queue_final_message(&mut self, message: String) {
        self.timeline.queue_cues([Cue::NewParagraph, Cue::from_message(message), Cue::WaitForKey]);
    }

    fn mark_events_as_cued(&mut self) {
        self.cued_event_count = self.session.battle.field.history().len();
    }

    pub fn create_narrator(&self) -> Narrator<'_, 'c> {
        Narrator { content: self.content, bout: &self.session.battle }
    }

    /// Empty for a duel, and for a fight without a `name`.
    pub(super) fn get_fight_name(&self) -> &'c str {
        let BattleSetup::Party { set_id, fight_index, .. } = self.setup else { return "" };
        self.content.party.sets[set_id].fights[fight_index].name.as_deref().unwrap_or_default()
    }

    /// `None` unless the player is choosing a target.
    pub(super) fn get_target_selection(&self) -> Option<TargetSelection> {
        self.command_input.as_ref()?.get_target_selection(&self.session.battle)
    }

    /// During a planning phase, the heroes who are prompted next. Otherwise, the battlers who act next.
    pub(super) fn list_upcoming_actors(&self) -> Vec<BattlerId> {
        let roster = &self.timeline.roster;
        if self.command_input.is_some() && self.session.battle.has_planning_phase() {
            return roster
                .iter_by_allegiance(Allegiance::Player)
                .filter(|&hero_id| Some(hero_id) > self.timeline.actor && roster[hero_id].is_active())
                .collect();
        }
        self.timeline
            .iter_pending_turns()
            .chain(self.session.battle.preview_turn_order())
            .filter(|&battler_id| roster[battler_id].is_active())
            .take(MAX_UPCOMING_ACTORS)
            .collect()
    }
}
