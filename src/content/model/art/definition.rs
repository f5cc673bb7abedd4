//! Pictures as packs define them, and their conversion to pixels.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Deserialize;

use super::color::{Rgb, TransparencyKey};
use super::frame::{CropRect, FrameDefinition};
use super::grid::{Symbol, SymbolGrid};
use super::picture::Picture;
use crate::document::{BoundedInt, BoundedString};

/// The width and height of a tile, in pixels.
pub const TILE_SIZE: i32 = 6;
/// The height in pixels of a duel's scene, which shows the top of a backdrop.
const BACKDROP_HEIGHT: i32 = 30;

/// A monster, a portrait or the logo.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Sprite(pub PictureDefinition);

/// What stands behind the monsters. It repeats from left to right.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Backdrop(pub PictureDefinition);

/// One square of a map.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Tile(pub PictureDefinition);

/// A picture as it is written.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(extend("oneOf" = [{ "required": ["palette", "pixels"] }, { "required": ["png"] }]))]
pub struct PictureDefinition {
    /// The colour of each symbol. `.` is transparent.
    #[serde(default)]
    pub(crate) palette: BTreeMap<Symbol, Rgb>,
    /// One symbol a pixel.
    pub(crate) pixels: Option<SymbolGrid>,
    /// A PNG file in place of `pixels`: its path from this file's directory.
    pub(crate) png: Option<BoundedString<400>>,
    /// The file's background, which is not drawn: a colour, or the number of a palette entry.
    pub(crate) transparent: Option<TransparencyKey>,
    /// The part of the file to use, for a sprite sheet.
    pub(crate) rect: Option<CropRect>,
    /// The decoded `png` file, which validation sets.
    #[serde(skip)]
    pub(crate) source_image: OnceLock<SourceImage>,
    /// The result of `build_picture` for a `png` file.
    #[serde(skip)]
    cached_picture: OnceLock<Picture>,
    /// Patches painted over the pixels, which tell kin apart.
    #[serde(default)]
    pub(crate) details: Vec<PixelOverlay>,
    /// For a sprite: the frames of its poses. A pose without one is derived from the picture.
    #[serde(default)]
    pub(crate) frames: Vec<FrameDefinition>,
    /// Whether it hovers above the ground.
    #[serde(default)]
    pub floats: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct PixelOverlay {
    /// The column of its left edge, from 0.
    pub x: BoundedInt<0, 512>,
    /// The row of its top edge, from 0.
    pub y: BoundedInt<0, 512>,
    /// One symbol a pixel. `.` leaves what is under it.
    pub pixels: SymbolGrid,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceImage {
    pub picture: Arc<Picture>,
    pub kind: PictureKind,
}

/// Selects how a PNG file is resized.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PictureKind {
    Sprite,
    Backdrop,
    Tile,
}

impl PictureDefinition {
    /// Resolves the palette and draws the details. A PNG sprite is trimmed; a PNG tile or backdrop is shrunk to fit.
    pub fn build_picture(&self) -> Picture {
        match self.source_image.get() {
            Some(image) => self.cached_picture.get_or_init(|| self.convert_image(image)).clone(),
            None => self.build_untrimmed_picture(),
        }
    }

    /// The picture before a PNG file is trimmed or shrunk.
    pub(super) fn build_untrimmed_picture(&self) -> Picture {
        let image = self.source_image.get();
        self.composite_layers(image.map_or_default(|image| self.extract_region(&image.picture, self.rect)))
    }

    fn convert_image(&self, image: &SourceImage) -> Picture {
        let picture = self.build_untrimmed_picture();
        match image.kind {
            PictureKind::Sprite => picture.trim_margins(),
            PictureKind::Backdrop => picture.shrink_to_fit(picture.width, BACKDROP_HEIGHT),
            PictureKind::Tile => picture.shrink_to_fit(TILE_SIZE, TILE_SIZE),
        }
    }

    /// Crops `image` to `rect`, and clears its `transparent` color.
    pub(super) fn extract_region(&self, image: &Picture, rect: Option<CropRect>) -> Picture {
        let mut picture = match rect {
            Some(CropRect { x, y, width, height }) => {
                image.crop(*x as i32..(*x + *width) as i32, *y as i32..(*y + *height) as i32)
            }
            None => image.clone(),
        };
        if let Some(TransparencyKey::Color(background)) = self.transparent {
            for pixel in picture.pixels.iter_mut().filter(|pixel| **pixel == Some(background)) {
                *pixel = None;
            }
        }
        picture
    }

    /// The color of each symbol, by its index.
    pub(super) fn build_color_table(&self) -> [Option<Rgb>; 256] {
        let mut colors_by_symbol = [None; 256];
        for (symbol, &color) in &self.palette {
            colors_by_symbol[symbol.to_index()] = Some(color);
        }
        colors_by_symbol[Symbol::TRANSPARENT.to_index()] = None;
        colors_by_symbol
    }

    /// Draws the `details` over the `pixels`, or over `image` if there are no `pixels`.
    fn composite_layers(&self, image: Picture) -> Picture {
        let colors_by_symbol = self.build_color_table();
        let mut picture = self.pixels.as_ref().map_or(image, |grid| Picture::from_grid(grid, &colors_by_symbol));
        for overlay in &self.details {
            for (index, symbol) in overlay.pixels.symbols.iter().enumerate() {
                let x = *overlay.x as usize + index % overlay.pixels.width;
                let y = *overlay.y as usize + index / overlay.pixels.width;
                if let Some(color) = colors_by_symbol[symbol.to_index()] {
                    picture.pixels[y * picture.width as usize + x] = Some(color);
                }
            }
        }
        picture
    }
}
