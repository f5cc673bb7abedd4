//! The preview, which draws a pack's entries as the game does, and reloads them whenever a file changes.

mod caption;
mod drawing;
mod entries;
mod file_watcher;
mod item;
mod map_view;
mod scaling;
mod screen;
mod source;
mod state;

pub use source::PreviewSource;
pub use state::Preview;
