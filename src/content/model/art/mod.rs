//! Pictures: text grids with a palette, or PNG files.

mod color;
mod definition;
mod frame;
mod frame_builder;
mod grid;
mod picture;
mod scenery;

pub use color::Rgb;
pub(crate) use color::TransparencyKey;
pub use definition::{Backdrop, PictureDefinition, Sprite, TILE_SIZE, Tile};
pub(crate) use definition::{PictureKind, SourceImage};
pub(crate) use frame::{CropRect, FrameDefinition};
pub use frame::{FRAME_MARGIN, Pose};
pub(crate) use grid::MAX_SIDE_LENGTH;
pub use grid::{Symbol, SymbolGrid};
pub use picture::Picture;
pub use scenery::Place;
