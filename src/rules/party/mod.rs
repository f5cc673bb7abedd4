//! Battles between groups: the formulas of RPG Maker XP and the lifecycle of MV, with a grid and idols.

mod action;
mod arithmetic;
mod buffs;
mod damage;
mod effects;
mod encounter;
mod execution;
mod formulas;
mod idols;
mod incapacity;
mod info;
mod lifecycle;
mod member;
mod monster_ai;
mod resolve;
mod rule_set;
mod states;
mod stats;
mod targets;
mod traits;
mod upkeep;
mod validation;

pub use action::{ActionDefinition, ActionResult, HitResult};
pub use encounter::Encounter;
pub use info::{MAX_PARTY_TURNS, to_action};
pub use member::PartyMember;
pub use rule_set::{BattleRewards, PartyRules};
pub use stats::{BattlerRole, BattlerStats};
