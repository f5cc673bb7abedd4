//! The application: the screen stack, the modals over it, saving and settings.

mod drawing;
mod facade;
mod input;
mod modal;
mod new_game;
mod plain;
mod save_dialogs;
mod save_manager;
mod saved_games;
mod settings;
mod state;
mod transitions;

pub use facade::App;
