//! Actions, commands and the entries of the command queue.

use serde::Serialize;

use super::{BattlerId, ItemId};
use crate::content::{Cell, dq1, party};
use crate::document::Id;

/// What a battler can do with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Attack,
    Guard,
    /// A `dq1` hero's spell.
    #[serde(rename = "skill")]
    Spell(Id<dq1::Spell>),
    /// A `dq1` enemy's move.
    #[serde(rename = "skill")]
    Move(Id<dq1::Move>),
    /// A `dq1` hero's technique.
    #[serde(rename = "skill")]
    Technique(Id<dq1::Technique>),
    /// A `party` skill.
    Skill(Id<party::Skill>),
    Item(ItemId),
    Wait,
    /// The whole party flees.
    Flee,
    /// One battler leaves.
    Escape,
    /// Executes immediately and takes no turn: the same battler is prompted again.
    Step(Cell),
}

impl Action {
    /// The command that performs this action on `target`.
    pub fn with_target(self, target: BattlerId) -> Command {
        Command { action: self, target: Some(target) }
    }
}

/// An action and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Command {
    pub action: Action,
    /// If `None`, an action that needs a target gets a random one.
    pub target: Option<BattlerId>,
}

impl From<Action> for Command {
    fn from(action: Action) -> Self {
        Self { action, target: None }
    }
}

/// The payload of a [`QueueEntry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum QueuedCommand {
    /// A placeholder that makes no random draw until it is reached, and is then replaced by a command.
    Decide,
    Command(Command),
    /// Executes regardless of restrictions and costs.
    Forced(Command),
}

/// An entry of the command queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct QueueEntry {
    pub actor: BattlerId,
    #[serde(rename = "order")]
    pub queued_command: QueuedCommand,
    /// Whether it executes in the current turn, instead of waiting for the turn of `actor`.
    #[serde(skip)]
    pub(super) is_due: bool,
}

impl QueueEntry {
    pub(super) fn new_undecided(actor: BattlerId) -> Self {
        Self { actor, queued_command: QueuedCommand::Decide, is_due: false }
    }

    pub(super) fn is_undecided(&self) -> bool {
        self.queued_command == QueuedCommand::Decide
    }

    /// `None` for [`QueuedCommand::Decide`].
    pub fn get_command(&self) -> Option<Command> {
        match self.queued_command {
            QueuedCommand::Decide => None,
            QueuedCommand::Command(command) | QueuedCommand::Forced(command) => Some(command),
        }
    }
}
