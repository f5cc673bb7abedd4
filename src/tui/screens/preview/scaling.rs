//! Scales a picture or a map to fit a pixel buffer.

use crate::content::art::{Picture, Rgb};
use crate::tui::render::colors::BLACK;
use crate::tui::render::pixels::PixelBuffer;

const CHECKERBOARD_COLORS: [Rgb; 2] = [Rgb(58, 58, 70), Rgb(72, 72, 86)];

/// Centers a source grid in a buffer of `width` by `height`, enlarged by an integer factor or shrunk until it fits.
/// `get_source_color` returns `None` for black.
pub fn scale_to_fit(
    (source_width, source_height): (i32, i32),
    width: i32,
    height: i32,
    mut get_source_color: impl FnMut(i32, i32) -> Option<Rgb>,
) -> PixelBuffer {
    let max_scale = (f64::from(width) / f64::from(source_width)).min(f64::from(height) / f64::from(source_height));
    let scale = if max_scale >= 1.0 { max_scale.floor() } else { max_scale };
    let to_source_coordinate = |coordinate: i32, length: i32, source_length: i32| {
        let margin = ((f64::from(length) - f64::from(source_length) * scale) / 2.0).floor();
        let source_coordinate = ((f64::from(coordinate) + 0.5 - margin) / scale).floor() as i32;
        (0..source_length).contains(&source_coordinate).then_some(source_coordinate)
    };
    PixelBuffer::from_fn(width, height, |x, y| {
        let Some(source_x) = to_source_coordinate(x, width, source_width) else { return BLACK };
        let Some(source_y) = to_source_coordinate(y, height, source_height) else { return BLACK };
        get_source_color(source_x, source_y).unwrap_or(BLACK)
    })
}

/// Transparent pixels show a checkerboard, or black if `is_monochrome`.
pub fn render_scaled_picture(picture: &Picture, width: i32, height: i32, is_monochrome: bool) -> PixelBuffer {
    scale_to_fit((picture.width, picture.height), width, height, |x, y| {
        let background = (!is_monochrome).then_some(CHECKERBOARD_COLORS[(x + y) as usize % 2]);
        picture.get_pixel(x, y).or(background)
    })
}
