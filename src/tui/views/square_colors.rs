//! One color for each square of a map, for overview maps.

use std::collections::BTreeMap;

use super::terrain::{get_tint, iter_tiles};
use crate::campaign::journey::{Journey, Square};
use crate::content::art::{Picture, Rgb, Tile};
use crate::document::Id;

/// The mean of the opaque pixels of `picture`, or black if there are none.
fn compute_mean_color(picture: &Picture) -> Rgb {
    let mut channel_sums = [0; 3];
    let mut pixel_count = 0;
    for y in 0..picture.height {
        for Rgb(red, green, blue) in (0..picture.width).filter_map(|x| picture.get_pixel(x, y)) {
            for (sum, channel) in channel_sums.iter_mut().zip([red, green, blue]) {
                *sum += usize::from(channel);
            }
            pixel_count += 1;
        }
    }
    let [red, green, blue] = channel_sums.map(|sum| (sum / pixel_count.max(1)) as u8);
    Rgb(red, green, blue)
}

/// Computes the colors of the current map's squares, and caches the mean color of each tile.
pub struct SquareColors<'j> {
    journey: &'j Journey<'j>,
    is_monochrome: bool,
    mean_color_cache: BTreeMap<Id<Tile>, Rgb>,
}

impl<'j> SquareColors<'j> {
    pub fn new(journey: &'j Journey<'j>, is_monochrome: bool) -> Self {
        Self { journey, is_monochrome, mean_color_cache: BTreeMap::new() }
    }

    /// The tinted mean color of the topmost tile of `square`.
    pub fn compute_color(&mut self, square: Square) -> Option<Rgb> {
        let tile_id = iter_tiles(self.journey, square).last()?;
        let tile = &self.journey.content.art.tiles[tile_id];
        let mean_color =
            *self.mean_color_cache.entry(tile_id).or_insert_with(|| compute_mean_color(&tile.0.build_picture()));
        Some(get_tint(self.journey, square, self.is_monochrome).apply_to(mean_color))
    }
}
