//! Reusable interface elements that know no game rules.

pub mod dialog;
pub mod log;
pub mod menu;
pub mod pager;
pub mod prompt;
