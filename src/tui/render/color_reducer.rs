//! Converts a frame that was drawn in true color and Unicode to what a terminal can show.

use foldhash::HashMap;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use termprofile::TermProfile;

use super::ascii::convert_to_ascii;
use super::colors::{BLACK, Shades, mix_colors, to_terminal_color};
use crate::content::art::Rgb;

/// Indexed by color code: red adds 1, green 2, blue 4 and brightness 8.
#[rustfmt::skip]
pub const ANSI16_COLORS: [Color; 16] = {
    use Color::*;
    [
        Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray,
        DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White,
    ]
};

/// In monochrome, a lower luminance is black.
const BLACK_THRESHOLD: usize = 36;
/// In monochrome, a pixel of at least this luminance beside a black one is drawn as a half block.
const EDGE_THRESHOLD: usize = 150;
/// In monochrome, text of a lower luminance is dim.
const DIM_THRESHOLD: usize = 160;
/// Characters in order of increasing density.
const ASCII_DENSITY_RAMP: [char; 6] = ['.', ':', '+', '*', '#', '@'];
const UNICODE_DENSITY_RAMP: [char; 6] = ['░', '░', '▒', '▒', '▓', '█'];

/// From 0 to 255.
fn compute_luminance(Rgb(red, green, blue): Rgb) -> usize {
    (3 * usize::from(red) + 6 * usize::from(green) + usize::from(blue)) / 10
}

fn to_rgb(color: Color) -> Rgb {
    match color {
        Color::Rgb(red, green, blue) => Rgb(red, green, blue),
        _ => BLACK,
    }
}

/// Selects by hue, because selecting by distance would map grass, water and fur to the same cyan.
fn to_ansi16(color: Rgb) -> Color {
    let Rgb(red, green, blue) = color;
    let [red, green, blue] = [red, green, blue].map(i32::from);
    let max_channel = red.max(green).max(blue);
    let chroma = max_channel - red.min(green).min(blue);
    let is_gray = 100 * chroma <= 33 * max_channel;
    if is_gray || max_channel < 100 {
        return match compute_luminance(color) {
            // The black range includes cave walls, and excludes the darkest text.
            0..68 => Color::Black,
            68..80 if !is_gray => Color::Black,
            68..140 => Color::DarkGray,
            140..215 => Color::Gray,
            _ => Color::White,
        };
    }
    // A channel's bit is set if the channel is within `tolerance_percent` of `chroma` below `max_channel`.
    let compute_bit =
        |channel: i32, tolerance_percent: i32| usize::from(100 * (max_channel - channel) <= tolerance_percent * chroma);
    let green_tolerance_percent = if max_channel == red { 58 } else { 35 };
    let hue_code = compute_bit(red, 30) + 2 * compute_bit(green, green_tolerance_percent) + 4 * compute_bit(blue, 35);
    let brightness_code = if max_channel > 215 { 8 } else { 0 };
    ANSI16_COLORS[hue_code + brightness_code]
}

/// Replaces a half block with one background color for both pixels, and an ASCII symbol for the lighter pixel. The
/// darker pixel has more weight, to preserve outlines.
fn merge_half_block(cell: &mut Cell, top_color: Rgb, bottom_color: Rgb) {
    let is_top_lighter = compute_luminance(top_color) > compute_luminance(bottom_color);
    let lighter_color = if is_top_lighter { top_color } else { bottom_color };
    let darker_color = if is_top_lighter { bottom_color } else { top_color };
    let symbol = match compute_luminance(lighter_color) - compute_luminance(darker_color) {
        0..=60 => ' ',
        _ if is_top_lighter => '"',
        _ => '_',
    };
    cell.set_char(symbol);
    cell.fg = to_terminal_color(lighter_color);
    cell.bg = to_terminal_color(mix_colors(lighter_color, darker_color, 0.62));
}

pub struct ColorReducer {
    pub profile: TermProfile,
    is_ascii_only: bool,
    ansi256_cache: HashMap<Color, Color>,
}

impl ColorReducer {
    pub fn new(profile: TermProfile, is_ascii_only: bool) -> Self {
        Self { profile, is_ascii_only, ansi256_cache: HashMap::default() }
    }

    pub fn get_color_depth(&self) -> Shades {
        match self.profile {
            TermProfile::TrueColor | TermProfile::Ansi256 => Shades::Many,
            TermProfile::Ansi16 => Shades::Ansi16,
            _ => Shades::Monochrome,
        }
    }

    pub fn reduce_frame(&mut self, buffer: &mut Buffer) {
        if self.profile == TermProfile::TrueColor && !self.is_ascii_only {
            return;
        }
        let is_monochrome = self.get_color_depth() == Shades::Monochrome;
        for cell in &mut buffer.content {
            if is_monochrome {
                self.convert_to_monochrome(cell);
                continue;
            }
            if self.is_ascii_only && cell.symbol() == "▀" {
                merge_half_block(cell, to_rgb(cell.fg), to_rgb(cell.bg));
            }
            cell.fg = self.find_nearest_color(cell.fg);
            cell.bg = self.find_nearest_color(cell.bg);
        }
        if self.is_ascii_only {
            convert_to_ascii(buffer);
        }
    }

    /// Resets both colors to the terminal's defaults, and shows luminance as character density.
    fn convert_to_monochrome(&self, cell: &mut Cell) {
        let foreground_luminance = compute_luminance(to_rgb(cell.fg));
        let background_luminance = compute_luminance(to_rgb(cell.bg));
        match cell.symbol() {
            "▀" => {
                cell.set_char(self.select_half_block_symbol(foreground_luminance, background_luminance));
            }
            " " => {
                cell.set_char(self.select_density_symbol(background_luminance));
            }
            _ if background_luminance >= BLACK_THRESHOLD => cell.modifier = Modifier::REVERSED,
            _ if foreground_luminance < DIM_THRESHOLD => cell.modifier = Modifier::DIM,
            _ => {}
        }
        cell.fg = Color::Reset;
        cell.bg = Color::Reset;
    }

    /// At an edge, a symbol that fills half of the cell keeps the outline sharp.
    fn select_half_block_symbol(&self, top_luminance: usize, bottom_luminance: usize) -> char {
        let [top_symbol, bottom_symbol] = if self.is_ascii_only { ['"', ','] } else { ['▀', '▄'] };
        match (top_luminance, bottom_luminance) {
            (EDGE_THRESHOLD.., ..BLACK_THRESHOLD) => top_symbol,
            (..BLACK_THRESHOLD, EDGE_THRESHOLD..) => bottom_symbol,
            _ => self.select_density_symbol((top_luminance + bottom_luminance) / 2),
        }
    }

    fn select_density_symbol(&self, luminance: usize) -> char {
        if luminance < BLACK_THRESHOLD {
            return ' ';
        }
        let density_ramp = if self.is_ascii_only { &ASCII_DENSITY_RAMP } else { &UNICODE_DENSITY_RAMP };
        density_ramp[(luminance - BLACK_THRESHOLD) * density_ramp.len() / (256 - BLACK_THRESHOLD)]
    }

    fn find_nearest_color(&mut self, color: Color) -> Color {
        let Color::Rgb(red, green, blue) = color else { return color };
        match self.profile {
            TermProfile::Ansi16 => to_ansi16(Rgb(red, green, blue)),
            TermProfile::Ansi256 => *self.ansi256_cache.entry(color).or_insert_with(|| {
                match self.profile.adapt_color(anstyle::Color::Rgb(anstyle::RgbColor(red, green, blue))) {
                    Some(anstyle::Color::Ansi256(palette_color)) => Color::Indexed(palette_color.index()),
                    _ => color,
                }
            }),
            _ => color,
        }
    }
}
