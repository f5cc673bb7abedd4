//! Win rates, and the level at which a duel is fair.

mod search;
mod win_rate;

pub use search::{EXACT_SOLVER_BUDGET, find_fair_level, resolve_enemy_level, resolve_set_level};
pub use win_rate::{MIN_FAIR_SUCCESS_RATE, WinRate};
