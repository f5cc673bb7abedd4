//! A duel's transition table, and what is computed from it: exact odds, optimal play and fast simulation.
//!
//! The table is built by running the real rules on enumerating dice, so no formula is duplicated here.
//!
//! A duel's states are grouped as follows:
//!
//! - A *node* is whose turn it is, together with the status flags, which include both sides' stances.
//! - A *cell* is one pair of hero HP and enemy HP. Misses and sleep move between its nodes.
//! - A *row* holds one value per enemy HP, for one node and one hero HP.
//! - A *layer* holds all the rows for one value of the hero's [`Resources`].

mod backward_cells;
mod backward_pass;
mod backward_prompt;
mod batch;
mod budget;
mod dominance;
mod error;
mod forward_cells;
mod forward_pass;
mod forward_prompt;
mod layers;
mod limits;
mod odds;
mod optimal;
mod policy;
mod resources;
mod rows;
mod sampler;
mod segment;
mod stance_costs;
mod table;
mod table_builder;
mod transition;
mod wyrand;

pub use batch::{BattleBatch, ResourceTotals};
pub use budget::Budget;
pub use error::SolverError;
pub use forward_pass::compute_odds;
pub use limits::MAX_STATES;
pub use odds::Odds;
pub use optimal::{
    OptimalPolicy, PromptQuery, VictoryValue, compute_optimal_policies, compute_optimal_win_rate, evaluate_commands,
};
pub use policy::Policy;
pub use resources::Resources;
pub use sampler::{Sampler, SimulatedHero};
pub use stance_costs::{Prices, estimate_command_costs};
pub use table::TransitionTable;
pub use transition::ATTACK_INDEX;
