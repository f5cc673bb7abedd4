//! The errors of illegal commands and calls.

use super::BattlerId;

/// The reason that a command is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error("the battler does not know that action")]
    UnknownAction,
    #[error("there is not enough MP")]
    InsufficientMp,
    #[error("there is not enough TP")]
    InsufficientTp,
    #[error("the item is out of stock")]
    OutOfStock,
    #[error("the action is not usable in battle")]
    NotUsableInBattle,
    #[error("the action is only usable against an enemy that has a pattern")]
    NeedsPattern,
    #[error("the battler is silenced")]
    Silenced,
    #[error("this battle does not allow fleeing")]
    CannotFlee,
    #[error("there is no such target")]
    InvalidTarget,
    #[error("the target is blocked by another enemy in its lane")]
    TargetBlocked,
    #[error("that step cannot be taken")]
    InvalidStep,
}

/// An illegal call, which has changed no state and emitted no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BattleError {
    #[error("the battle has not started")]
    NotStarted,
    #[error("the battle has already started")]
    AlreadyStarted,
    #[error("the battle is over")]
    AlreadyEnded,
    #[error("a battle needs exactly one player faction")]
    NoPlayerFaction,
    #[error("a turn is already in progress")]
    TurnInProgress,
    #[error("no turn is in progress")]
    NoTurnInProgress,
    #[error("no battler can act")]
    NoActiveBattler,
    #[error("no command is being awaited")]
    NotAwaitingCommand,
    #[error("there is no battler {}", .0.0)]
    UnknownBattler(BattlerId),
    #[error("an amount cannot be negative")]
    NegativeAmount,
    #[error("that battler is knocked out")]
    KnockedOut,
    #[error("that battler is not knocked out")]
    NotKnockedOut,
    #[error("that battler is hidden")]
    BattlerHidden,
    #[error("that battler is not hidden")]
    BattlerNotHidden,
    #[error("the cell is invalid for that battler")]
    InvalidCell,
    #[error("the cost exceeds the available amount")]
    InsufficientResources,
    #[error(transparent)]
    InvalidCommand(#[from] CommandError),
}
