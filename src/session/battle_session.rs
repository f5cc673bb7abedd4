//! The one battle loop. Play, replays, simulation and autoplay all run battles here, so they agree on every result.

use serde::Serialize;

use super::{BattleSetup, Bout};
use crate::battle::{Action, BattleError, BattlerId, Command, Event, Outcome, Progress};
use crate::content::Content;
use crate::dice::Dice;

/// How a battle, or a run through an enemy set, ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleResult {
    Victory,
    Defeat,
    Fled,
    EnemyFled,
    /// The turn limit was reached. The engine's outcome stays `None`.
    Stalemate,
}

impl From<Outcome> for BattleResult {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Victory => Self::Victory,
            Outcome::Defeat => Self::Defeat,
            Outcome::Fled => Self::Fled,
            Outcome::EnemyFled => Self::EnemyFled,
        }
    }
}

/// The progress of a [`BattleSession`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionStatus {
    NotStarted,
    AwaitingCommand(BattlerId),
    Finished(BattleResult),
}

/// A battle of either rule set, and the commands that it has accepted.
pub struct BattleSession<'c> {
    pub battle: Bout<'c>,
    commands: Vec<Command>,
    /// The commands that took a turn, which a step on the grid does not.
    turn_count: u32,
    status: SessionStatus,
    /// What the battle was built from, if it can be rebuilt for [`BattleSession::undo`].
    origin: Option<(&'c Content, BattleSetup)>,
    /// How many of the latest commands have had no consequence yet.
    undoable_count: usize,
}

impl<'c> BattleSession<'c> {
    /// A session that has not started, and that does not support undo.
    pub fn new(battle: Bout<'c>) -> Self {
        Self {
            battle,
            commands: Vec::new(),
            turn_count: 0,
            status: SessionStatus::NotStarted,
            origin: None,
            undoable_count: 0,
        }
    }

    /// A session whose dice record every draw, for the debug view.
    pub fn with_logged_dice(content: &'c Content, setup: &BattleSetup) -> Self {
        let battle = setup.create_battle_with_dice(content, Dice::seeded(setup.seed()).with_logging());
        Self { origin: Some((content, setup.clone())), ..Self::new(battle) }
    }

    /// A session that records no events, which is faster.
    pub fn without_history(content: &'c Content, setup: &BattleSetup) -> Self {
        let mut battle = setup.bout(content);
        battle.field.disable_history();
        Self::new(battle)
    }

    /// A started session that has been given `commands`, up to the first one that it rejects.
    pub fn restore(content: &'c Content, setup: &BattleSetup, commands: &[Command]) -> Self {
        let mut session = Self::with_logged_dice(content, setup);
        session.start();
        for &command in commands {
            if session.submit(command).is_err() {
                break;
            }
        }
        session
    }

    /// The progress so far.
    pub fn status(&self) -> SessionStatus {
        self.status
    }

    /// `None` until the session has finished.
    pub fn get_result(&self) -> Option<BattleResult> {
        if let SessionStatus::Finished(result) = self.status { Some(result) } else { None }
    }

    /// The accepted commands, in order.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The number of accepted commands that took a turn.
    pub fn turn_count(&self) -> u32 {
        self.turn_count
    }

    /// Runs to the first prompt. A second call changes nothing.
    pub fn start(&mut self) -> SessionStatus {
        if self.status == SessionStatus::NotStarted {
            self.advance();
        }
        self.status
    }

    /// Submits the prompted actor's command, and runs to the next prompt.
    pub fn submit(&mut self, command: Command) -> Result<(), BattleError> {
        if self.get_result().is_some() {
            return Err(BattleError::AlreadyEnded);
        }
        let first_event_index = self.battle.field.history().len();
        self.battle.submit(command)?;
        self.commands.push(command);
        self.turn_count += u32::from(!matches!(command.action, Action::Step(_)));
        self.advance();

        let mut new_events = self.battle.field.history()[first_event_index..].iter().map(|record| &record.event);
        let is_undoable = self.origin.is_some()
            && new_events.all(|event| {
                matches!(event, Event::CommandQueued { .. } | Event::CommandRequested { .. } | Event::Moved { .. })
            });
        self.undoable_count = if is_undoable { self.undoable_count + 1 } else { 0 };
        Ok(())
    }

    /// Whether the last command has had no consequence yet, as when heroes plan together.
    pub fn can_undo(&self) -> bool {
        self.undoable_count > 0
    }

    /// Reverts the last command by replaying the battle without it. Returns `false`, and changes nothing, unless
    /// [`BattleSession::can_undo`].
    pub fn undo(&mut self) -> bool {
        if self.can_undo()
            && let Some((content, setup)) = &self.origin
            && let [earlier_commands @ .., _] = &self.commands[..]
        {
            *self = Self::restore(content, setup, earlier_commands);
            return true;
        }
        false
    }

    /// Answers each prompt with `choose_command`, until that returns `None`, a command is rejected or the battle ends.
    pub fn play(
        &mut self,
        mut choose_command: impl FnMut(&Bout<'c>, BattlerId) -> Option<Command>,
    ) -> Result<SessionStatus, BattleError> {
        while let SessionStatus::AwaitingCommand(actor) = self.start()
            && let Some(command) = choose_command(&self.battle, actor)
        {
            self.submit(command)?;
        }
        Ok(self.status)
    }

    /// Plays to the end. The result is a stalemate if `choose_command` returns no legal command.
    pub fn run(&mut self, choose_command: impl FnMut(&Bout<'c>, BattlerId) -> Option<Command>) -> BattleResult {
        let result = match self.play(choose_command) {
            Ok(SessionStatus::Finished(result)) => result,
            _ => BattleResult::Stalemate,
        };
        self.status = SessionStatus::Finished(result);
        result
    }

    fn advance(&mut self) {
        self.status = match self.battle.advance() {
            Ok(Progress::Over(outcome)) => SessionStatus::Finished(outcome.into()),
            Ok(Progress::Asking(actor)) if !self.is_at_turn_limit() => SessionStatus::AwaitingCommand(actor),
            _ => SessionStatus::Finished(BattleResult::Stalemate),
        };
    }

    fn is_at_turn_limit(&self) -> bool {
        self.battle.rules.is_at_turn_limit(&self.battle.field, self.turn_count)
    }
}
