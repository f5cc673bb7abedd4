//! Converts events to sentences from the text catalog, and builds the debug view.

mod debug;
mod narrator;
mod sentences;
mod stance_advice;

pub use debug::{DebugLayer, build_debug_view, serialize_event};
pub use narrator::Narrator;
