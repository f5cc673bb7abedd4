//! The engine that both rule sets use: battlers, turn order, the command queue, mutations and events.
//!
//! It does no I/O, and all its randomness comes from the [`Dice`](crate::dice::Dice) that it is given.

mod battler;
mod command;
mod driver;
mod error;
mod event;
mod grid;
mod ids;
mod mutation;
mod mutation_executor;
mod roster;
mod rules;
mod state;
mod turn_system;

pub use battler::{
    ActiveState, Allegiance, Attribute, AttributeValue, Battler, BattlerId, Buff, Controller, Faction, FactionId,
};
pub use command::{Action, Command, QueueEntry, QueuedCommand};
pub use driver::{Battle, BattleReport, MAX_STEPS_WITHOUT_INPUT, Progress, StepStatus};
pub use error::{BattleError, CommandError};
pub use event::{Event, EventRecord, Notice, Outcome};
pub use ids::{ItemId, StancePosition, StateId};
pub use mutation::{Cost, Hit, Mutation};
pub use mutation_executor::MAX_REACTION_DEPTH;
pub use roster::Roster;
pub use rules::Rules;
pub use state::{BattleState, BattleStatus, TurnPhase, Verdict};
pub use turn_system::{AlternatingTurns, ChargeTurns, FactionTurns, SpeedTurns, TurnSystem};
