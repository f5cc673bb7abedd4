//! Chooses a duel's commands: from a list of rules, from rules found by search for the matchup, or optimally.

mod answers;
mod candidates;
mod plan;
mod plan_cache;
mod policy;
mod rule_policy;
mod search;
mod tables;

pub use plan::{Plan, Strategy, find_auto_rules};
pub use plan_cache::PlanCache;
pub use policy::DuelPolicy;
pub use rule_policy::RulePolicy;
pub use tables::build_full_tables;
