//! Arguments that several commands share, and their resolution against the content.

mod display;
mod fight;
mod hero;
mod levels;
mod opponent;
mod pack;
mod strategy;
mod sweep;
mod value;

pub use display::{DisplayArgs, PlayArgs, build_read_only_options};
pub use fight::{create_gauntlet, select_duel_fights};
pub use hero::HeroArgs;
pub use levels::LevelList;
pub use opponent::{JOURNEY_ONLY_MESSAGE, Opponent};
pub use pack::{PackArgs, is_path};
pub use strategy::{DEFAULT_STRATEGY, load_duel_strategy, load_party_strategy};
pub use sweep::SweepArgs;
pub use value::{convert_to_node, parse_value};
