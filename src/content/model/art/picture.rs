//! A bitmap, and how it is cropped and shrunk.

use std::ops::Range;

use super::color::Rgb;
use super::grid::SymbolGrid;

/// Colors that differ by less than this in every channel count as one area, as in a gradient.
const COLOR_DIFFERENCE_THRESHOLD: u8 = 40;
/// The minimum alpha at which any pixel is opaque.
const MIN_OPAQUE_ALPHA: u16 = 128;
/// The minimum alpha at which a pixel of an anti-aliased thin line is opaque.
const MIN_LINE_ALPHA: u16 = 48;

/// A bitmap whose pixels are opaque or transparent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    pub(super) pixels: Vec<Option<Rgb>>,
}

fn is_similar_color(first: Option<Rgb>, second: Option<Rgb>) -> bool {
    match (first, second) {
        (Some(Rgb(red, green, blue)), Some(Rgb(other_red, other_green, other_blue))) => {
            let max_difference =
                red.abs_diff(other_red).max(green.abs_diff(other_green)).max(blue.abs_diff(other_blue));
            max_difference < COLOR_DIFFERENCE_THRESHOLD
        }
        _ => first == second,
    }
}

impl Picture {
    pub(crate) fn from_fn(width: i32, height: i32, mut get_pixel: impl FnMut(i32, i32) -> Option<Rgb>) -> Self {
        let pixels = (0..width * height).map(|index| get_pixel(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    pub(super) fn from_grid(grid: &SymbolGrid, colors_by_symbol: &[Option<Rgb>; 256]) -> Self {
        let pixels = grid.symbols.iter().map(|symbol| colors_by_symbol[symbol.to_index()]).collect();
        Self { width: grid.width as i32, height: grid.height as i32, pixels }
    }

    /// Makes each of `pixels` opaque or transparent by its alpha, since a terminal cannot blend.
    pub(crate) fn from_rgba(width: i32, height: i32, pixels: &[[u8; 4]]) -> Self {
        let get_rgba = |x: i32, y: i32| {
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            if is_inside { pixels[(y * width + x) as usize] } else { [0; 4] }
        };
        let get_alpha = |x: i32, y: i32| {
            let [.., alpha] = get_rgba(x, y);
            u16::from(alpha)
        };
        // Alpha peaks sharply across a line, but not across a soft shadow.
        let is_peak = |x: i32, y: i32| {
            let alpha = get_alpha(x, y);
            let is_peak_along = |step_x: i32, step_y: i32| {
                let previous_alpha = get_alpha(x - step_x, y - step_y);
                let next_alpha = get_alpha(x + step_x, y + step_y);
                previous_alpha.max(next_alpha) < alpha && 4 * (previous_alpha + next_alpha) < 5 * alpha
            };
            (MIN_LINE_ALPHA..MIN_OPAQUE_ALPHA).contains(&alpha) && (is_peak_along(1, 0) || is_peak_along(0, 1))
        };
        // The edge of an opaque shape has peaks too, but each of them is adjacent to the shape.
        let is_isolated_peak = |x: i32, y: i32| {
            let neighbors = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            is_peak(x, y) && neighbors.into_iter().all(|(x, y)| get_alpha(x, y) < MIN_OPAQUE_ALPHA)
        };
        Self::from_fn(width, height, |x, y| {
            let is_on_line = is_peak(x, y) && (y - 1..=y + 1).any(|y| (x - 1..=x + 1).any(|x| is_isolated_peak(x, y)));
            let [red, green, blue, alpha] = get_rgba(x, y);
            (is_on_line || u16::from(alpha) >= MIN_OPAQUE_ALPHA).then_some(Rgb(red, green, blue))
        })
    }

    /// `None` if the pixel at (`x`, `y`) is transparent or out of bounds.
    pub fn get_pixel(&self, x: i32, y: i32) -> Option<Rgb> {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.pixels[(y * self.width + x) as usize] } else { None }
    }

    /// Does nothing if (`x`, `y`) is out of bounds.
    pub(super) fn set_pixel(&mut self, x: i32, y: i32, color: Option<Rgb>) {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            self.pixels[(y * self.width + x) as usize] = color;
        }
    }

    pub(crate) fn crop(&self, columns: Range<i32>, rows: Range<i32>) -> Self {
        Self::from_fn(columns.len() as i32, rows.len() as i32, |x, y| self.get_pixel(columns.start + x, rows.start + y))
    }

    /// Crops the transparent margins. A fully transparent picture becomes one pixel.
    pub fn trim_margins(&self) -> Self {
        let (columns, rows) = self.find_opaque_bounds();
        self.crop(columns, rows)
    }

    /// The columns and the rows that have an opaque pixel.
    pub fn find_opaque_bounds(&self) -> (Range<i32>, Range<i32>) {
        let columns = find_used_range(self.width, |&x| (0..self.height).any(|y| self.get_pixel(x, y).is_some()));
        let rows = find_used_range(self.height, |&y| (0..self.width).any(|x| self.get_pixel(x, y).is_some()));
        (columns.unwrap_or(0..1), rows.unwrap_or(0..1))
    }

    /// Shrinks to at most `max_width` by `max_height`, keeping the aspect ratio, thin lines and outlines.
    ///
    /// A picture that was upscaled by an integer factor is first reduced by that factor, so it stays sharp.
    pub fn shrink_to_fit(&self, max_width: i32, max_height: i32) -> Self {
        if self.width <= max_width && self.height <= max_height {
            return self.clone();
        }
        let factor = self.detect_upscale_factor();
        if factor > 1 {
            let original =
                Self::from_fn(self.width / factor, self.height / factor, |x, y| self.get_pixel(x * factor, y * factor));
            return original.shrink_to_fit(max_width, max_height);
        }
        let scale = (f64::from(self.width) / f64::from(max_width)).max(f64::from(self.height) / f64::from(max_height));
        let scale_length = |length: i32| ((f64::from(length) / scale).round() as i32).max(1);
        let width = scale_length(self.width);
        let height = scale_length(self.height);
        Self::from_fn(width, height, |x, y| {
            let columns = x * self.width / width..(x + 1) * self.width / width;
            let rows = y * self.height / height..(y + 1) * self.height / height;
            self.merge_pixels(columns, rows)
        })
    }

    /// The largest factor such that every aligned square with that side length has one color.
    fn detect_upscale_factor(&self) -> i32 {
        let is_upscaled_by = |&factor: &i32| {
            let is_square_color = |x, y| self.get_pixel(x, y) == self.get_pixel(x - x % factor, y - y % factor);
            self.width % factor == 0
                && self.height % factor == 0
                && (0..self.height).all(|y| (0..self.width).all(|x| is_square_color(x, y)))
        };
        (2..=self.width.min(self.height)).rfind(is_upscaled_by).unwrap_or(1)
    }

    /// Reduces a block to one pixel. A line that is thinner than the block outweighs the areas on its sides.
    fn merge_pixels(&self, columns: Range<i32>, rows: Range<i32>) -> Option<Rgb> {
        let block_width = columns.len() as i32;
        let block_height = rows.len() as i32;
        let line_weight = 2 * block_width.max(block_height);
        let mut transparent_weight = 0;
        let mut color_weights: Vec<(Rgb, i32)> = Vec::new();
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let is_on_line = self.is_on_thin_line(x, y, block_width, block_height);
            let Some(color) = self.get_pixel(x, y) else {
                // A thin gap weighs less than a thin line, so a block with both shows the line.
                transparent_weight += if is_on_line { 2 } else { 1 };
                continue;
            };
            let weight = if is_on_line { line_weight } else { 1 };
            match color_weights.iter_mut().find(|(other_color, _)| is_similar_color(Some(color), Some(*other_color))) {
                Some((_, total_weight)) => *total_weight += weight,
                None => color_weights.push((color, weight)),
            }
        }
        let opaque_weight: i32 = color_weights.iter().map(|&(_, weight)| weight).sum();
        if opaque_weight < transparent_weight {
            return None;
        }
        // Of two colors with the same weight, the darker is more likely an outline.
        let (color, _) = color_weights.into_iter().max_by_key(|&(color, weight)| (weight, -sum_channels(color)))?;
        Some(color)
    }

    /// Whether the color at (`x`, `y`) ends on both sides within `block_width` columns, or within `block_height` rows.
    fn is_on_thin_line(&self, x: i32, y: i32, block_width: i32, block_height: i32) -> bool {
        let pixel = self.get_pixel(x, y);
        let has_edge = |step_x: i32, step_y: i32, max_distance: i32| {
            (1..max_distance)
                .any(|distance| !is_similar_color(pixel, self.get_pixel(x + distance * step_x, y + distance * step_y)))
        };
        (has_edge(-1, 0, block_width) && has_edge(1, 0, block_width))
            || (has_edge(0, -1, block_height) && has_edge(0, 1, block_height))
    }
}

/// The range from the first to the last index below `length` that satisfies `is_used`.
fn find_used_range(length: i32, is_used: impl Fn(&i32) -> bool) -> Option<Range<i32>> {
    Some((0..length).find(&is_used)?..(0..length).rfind(&is_used)? + 1)
}

fn sum_channels(Rgb(red, green, blue): Rgb) -> i32 {
    i32::from(red) + i32::from(green) + i32::from(blue)
}
