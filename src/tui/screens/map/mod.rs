//! The journey between its battles: the terrain, towns, the menu and messages.
//!
//! `screen` defines the state, and each other file adds one group of methods to it.

mod actions;
mod bestiary;
mod drawing;
mod events;
mod input;
mod landmarks;
mod menu_dialogs;
mod messages;
mod overview;
mod page_stack;
mod play_time;
mod prompt;
mod screen;
mod status_bar;
mod town_dialogs;
mod walk_choices;

pub use actions::ScreenRequest;
pub use play_time::format_play_time;
pub use screen::MapScreen;
