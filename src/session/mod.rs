//! A battle of either rule set, with its setup and its commands.

mod battle_session;
mod bout;
mod command_text;
mod setup;

pub use battle_session::{BattleResult, BattleSession, SessionStatus};
pub use bout::Bout;
pub use setup::BattleSetup;
