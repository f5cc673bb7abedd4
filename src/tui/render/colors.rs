//! The palette, and color arithmetic.

use ratatui::style::Color;

use crate::content::art::Rgb;

pub const BLACK: Rgb = Rgb(0, 0, 0);
pub const WHITE: Rgb = Rgb(255, 255, 255);
pub const GRAY: Rgb = Rgb(150, 150, 160);
pub const DARK_GRAY: Rgb = Rgb(70, 70, 80);
pub const DANGER_COLOR: Rgb = Rgb(255, 104, 56);
pub const RED: Rgb = Rgb(255, 48, 48);
pub const GOLD: Rgb = Rgb(255, 216, 96);
pub const GREEN: Rgb = Rgb(96, 220, 104);
pub const BLUE: Rgb = Rgb(100, 164, 255);
pub const CYAN: Rgb = Rgb(120, 224, 240);
pub const VIOLET: Rgb = Rgb(208, 144, 255);
pub const PINK: Rgb = Rgb(255, 88, 160);
pub const ORANGE: Rgb = Rgb(255, 176, 112);

/// The range of colors that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shades {
    /// True color, or 256 colors.
    Many,
    /// The 16 ANSI colors, in which every dim color becomes black.
    Ansi16,
    /// No color.
    Monochrome,
}

/// Whether `hp` is shown in [`DANGER_COLOR`].
pub fn is_hp_low(hp: i64, max_hp: i64) -> bool {
    hp <= max_hp / 4 + 1
}

/// Interpolates linearly: `fraction` 0 gives `start_color`, and 1 gives `end_color`.
pub fn mix_colors(start_color: Rgb, end_color: Rgb, fraction: f32) -> Rgb {
    let Rgb(start_red, start_green, start_blue) = start_color;
    let Rgb(end_red, end_green, end_blue) = end_color;
    let mix_channel = |start: u8, end: u8| (f32::from(start) + (f32::from(end) - f32::from(start)) * fraction) as u8;
    Rgb(mix_channel(start_red, end_red), mix_channel(start_green, end_green), mix_channel(start_blue, end_blue))
}

pub fn to_terminal_color(Rgb(red, green, blue): Rgb) -> Color {
    Color::Rgb(red, green, blue)
}
