//! The journey: one hero's progress across the world, from the home town to the last goal.

mod abilities;
mod bestiary;
mod encounter;
mod event;
mod home;
mod location;
mod message;
mod queries;
mod route;
mod state;
mod town;
mod visibility;
mod walk;

pub use abilities::{AbilityUseResult, FieldUseError, HeroAbility};
pub use event::JourneyEvent;
pub use location::{DIRECTIONS, LocationIndex, Square};
pub use message::{JourneyMessage, Loot};
pub use route::RouteMap;
pub use state::{Journey, JourneyStats, Pace, PendingEncounter};
pub use town::{PurchaseQuote, TradeError};
