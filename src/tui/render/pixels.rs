//! An image that is composed before it is drawn. Two vertically adjacent pixels make one terminal cell.

use std::collections::BTreeMap;

use super::colors::{BLACK, mix_colors};
use crate::content::art::{ArtAssets, Picture, Place, Rgb, TILE_SIZE};
use crate::document::Id;

/// The digits 0 to 9 as bitmaps of 3 by 5 pixels. Each octal digit is one row, top first.
const DIGIT_GLYPHS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
const GLYPH_WIDTH: i32 = 3;
const GLYPH_PIXEL_COUNT: i32 = 15;
/// The distance between the left edges of adjacent glyphs.
const GLYPH_ADVANCE: i32 = GLYPH_WIDTH + 1;

#[derive(Clone, Debug, Default)]
pub struct PixelBuffer {
    pub width: i32,
    pub height: i32,
    /// In row-major order.
    colors: Vec<Rgb>,
}

impl PixelBuffer {
    pub fn from_fn(width: i32, height: i32, mut get_color: impl FnMut(i32, i32) -> Rgb) -> Self {
        let colors = (0..width * height).map(|index| get_color(index % width, index / width)).collect();
        Self { width, height, colors }
    }

    /// The horizontal center of `picture`, down to its row `bottom_y`. The picture repeats horizontally.
    pub fn from_backdrop(picture: &Picture, width: i32, height: i32, bottom_y: i32) -> Self {
        let left = (picture.width - width) / 2;
        let top = bottom_y.min(picture.height) - height;
        Self::from_fn(width, height, |x, y| {
            let source_x = (x + left).rem_euclid(picture.width);
            let source_y = (y + top).clamp(0, picture.height - 1);
            picture.get_pixel(source_x, source_y).unwrap_or(BLACK)
        })
    }

    /// The center of a place's tile map.
    pub fn from_place_terrain(art: &ArtAssets, place_id: Id<Place>, width: i32, height: i32) -> Self {
        let place = &art.places[place_id];
        let tile_pictures: BTreeMap<_, _> =
            place.legend.iter().map(|(&symbol, &tile_id)| (symbol, art.tiles[tile_id].0.build_picture())).collect();
        let left = (place.map.width as i32 * TILE_SIZE - width) / 2;
        let top = (place.map.height as i32 * TILE_SIZE - height) / 2;
        Self::from_fn(width, height, |x, y| {
            let source_x = x + left;
            let source_y = y + top;
            let symbol = place.map.get_symbol(source_x.div_euclid(TILE_SIZE), source_y.div_euclid(TILE_SIZE));
            let picture = &tile_pictures[&symbol];
            picture.get_pixel(source_x.rem_euclid(TILE_SIZE), source_y.rem_euclid(TILE_SIZE)).unwrap_or(BLACK)
        })
    }

    /// Empty if `y` is out of bounds.
    pub fn get_row(&self, y: i32) -> &[Rgb] {
        self.get_index(0, y).map_or(&[], |start_index| &self.colors[start_index..][..self.width as usize])
    }

    fn get_index(&self, x: i32, y: i32) -> Option<usize> {
        let is_in_bounds = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_in_bounds.then(|| (y * self.width + x) as usize)
    }

    pub fn set_pixel(&mut self, x: i32, y: i32, color: Rgb) {
        if let Some(index) = self.get_index(x, y) {
            self.colors[index] = color;
        }
    }

    pub fn blend_pixel(&mut self, x: i32, y: i32, color: Rgb, opacity: f32) {
        if let Some(index) = self.get_index(x, y) {
            self.colors[index] = mix_colors(self.colors[index], color, opacity);
        }
    }

    pub fn apply_tint(&mut self, color: Rgb, opacity: f32) {
        if opacity > 0.0 {
            for pixel in &mut self.colors {
                *pixel = mix_colors(*pixel, color, opacity);
            }
        }
    }

    /// Copies the opaque pixels of `picture` through `map_pixel`, which returns `None` to skip a pixel.
    pub fn blit_picture(
        &mut self,
        picture: &Picture,
        left: i32,
        top: i32,
        map_pixel: impl Fn(i32, i32, Rgb) -> Option<Rgb>,
    ) {
        for y in 0..picture.height {
            for x in 0..picture.width {
                if let Some(color) = picture.get_pixel(x, y).and_then(|color| map_pixel(x, y, color)) {
                    self.set_pixel(left + x, top + y, color);
                }
            }
        }
    }

    /// Draws `number` with a black outline, centered on `center_x` as far as the buffer's edges allow.
    pub fn draw_number(&mut self, number: i64, center_x: i32, top: i32, color: Rgb) {
        let digits = number.to_string();
        let text_width = GLYPH_ADVANCE * digits.len() as i32;
        let left = (center_x - text_width / 2).min(self.width - text_width).max(1);
        let pixel_positions = (0..)
            .zip(digits.bytes())
            .flat_map(|(digit_index, digit)| iter_glyph_pixels(digit, left + GLYPH_ADVANCE * digit_index, top));
        for (x, y) in pixel_positions.clone() {
            for outline_y in y - 1..=y + 1 {
                for outline_x in x - 1..=x + 1 {
                    self.set_pixel(outline_x, outline_y, BLACK);
                }
            }
        }
        for (x, y) in pixel_positions {
            self.set_pixel(x, y, color);
        }
    }
}

/// The positions of the set pixels of the ASCII `digit`, when its top left corner is at (`left`, `top`).
fn iter_glyph_pixels(digit: u8, left: i32, top: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
    let glyph = DIGIT_GLYPHS[usize::from(digit.saturating_sub(b'0')) % DIGIT_GLYPHS.len()];
    (0..GLYPH_PIXEL_COUNT)
        .filter(move |pixel_index| glyph >> (GLYPH_PIXEL_COUNT - 1 - pixel_index) & 1 == 1)
        .map(move |pixel_index| (left + pixel_index % GLYPH_WIDTH, top + pixel_index / GLYPH_WIDTH))
}
