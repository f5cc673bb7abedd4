//! The title screen.

mod main_menu;
mod screen;
mod single_fights;

pub use screen::TitleScreen;
