//! The visual effect of each technique and element. Each frame is a pure function of the progress and the noise.

use std::f32::consts::TAU;

use crate::content::art::Rgb;
use crate::content::dq1::{Element, ElementAnimation, StrikeEffect};
use crate::tui::geometry::Area;
use crate::tui::render::colors::{BLUE, CYAN, GOLD, ORANGE, RED, WHITE, mix_colors};
use crate::tui::render::pixels::PixelBuffer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Strike(StrikeEffect),
    Flames(Rgb),
    Shards(Rgb),
    Bolt(Rgb),
    /// The hero's shield rises in front of the scene.
    Block,
}

/// What one frame of an effect is drawn on, and from.
pub struct EffectFrame<'a> {
    pub pixels: &'a mut PixelBuffer,
    /// The target's sprite, or the whole scene.
    pub area: Area,
    /// From 0 to 1.
    pub progress: f32,
    /// Maps two integers to noise in `0.0..1.0`.
    pub sample_noise: &'a dyn Fn(i32, i32) -> f32,
}

impl Effect {
    /// `None` for an element that is drawn as a plain burst.
    pub fn from_element(element: &Element) -> Option<Self> {
        match element.animation {
            ElementAnimation::Burst => None,
            ElementAnimation::Flames => Some(Self::Flames(element.colour)),
            ElementAnimation::Shards => Some(Self::Shards(element.colour)),
            ElementAnimation::Bolt => Some(Self::Bolt(element.colour)),
        }
    }

    pub fn get_sound(self) -> &'static str {
        match self {
            Self::Strike(StrikeEffect::Interrupt) => "interrupt",
            Self::Strike(StrikeEffect::Pierce) => "pierce",
            Self::Strike(StrikeEffect::Reach) => "reach",
            Self::Strike(StrikeEffect::Focus) => "focus",
            Self::Strike(StrikeEffect::Reckless) => "reckless",
            Self::Flames(_) => "flames",
            Self::Shards(_) => "shards",
            Self::Bolt(_) => "bolt",
            Self::Block => "block",
        }
    }

    pub fn draw(self, frame: &mut EffectFrame) {
        match self {
            Self::Strike(StrikeEffect::Interrupt) => frame.draw_impact_star(),
            Self::Strike(StrikeEffect::Pierce) => frame.draw_thrust(),
            Self::Strike(StrikeEffect::Reach) => frame.draw_overhead_cut(),
            Self::Strike(StrikeEffect::Focus) => frame.draw_converging_rays(),
            Self::Strike(StrikeEffect::Reckless) => frame.draw_wide_sweep(),
            Self::Flames(color) => frame.draw_flames(color),
            Self::Shards(color) => frame.draw_shards(color),
            Self::Bolt(color) => frame.draw_bolt(color),
            Self::Block => frame.draw_shield(),
        }
    }
}

impl EffectFrame<'_> {
    /// Sets the pixel at (`x`, `y`) from the center of `area`.
    fn set_pixel(&mut self, x: f32, y: f32, color: Rgb) {
        let Area { x: left, y: top, width, height } = self.area;
        self.pixels.set_pixel(left + width / 2 + x.round() as i32, top + height / 2 + y.round() as i32, color);
    }

    /// Draws the part of a ray at `angle` that lies between two distances from the center.
    fn draw_ray(&mut self, angle: f32, start_distance: f32, end_distance: f32, color: Rgb) {
        for distance in start_distance.max(0.0) as i32..end_distance as i32 {
            self.set_pixel(distance as f32 * angle.cos(), distance as f32 * angle.sin(), color);
        }
    }

    /// The tail and the head of a stroke that crosses from `-extent` to `extent`. The head arrives first.
    fn compute_stroke_range(&self, extent: i32) -> std::ops::Range<i32> {
        let to_position = |fraction: f32| ((2.0 * fraction.clamp(0.0, 1.0) - 1.0) * extent as f32) as i32;
        to_position(self.progress * 2.0 - 1.0)..to_position(0.2 + self.progress * 2.5)
    }

    fn draw_impact_star(&mut self) {
        let radius = 5.0 + 10.0 * self.progress.sqrt();
        for ray_index in 0..16 {
            let (length, color) = if ray_index % 2 == 0 { (radius, WHITE) } else { (0.7 * radius, GOLD) };
            self.draw_ray(TAU * ray_index as f32 / 16.0, length * self.progress * 0.9, length, color);
        }
    }

    fn draw_thrust(&mut self) {
        let stroke_range = self.compute_stroke_range(21);
        for x in stroke_range.clone() {
            self.set_pixel(x as f32, 0.0, WHITE);
            // The arrowhead widens behind the tip.
            let tip_distance = stroke_range.end - 1 - x;
            let half_width = if tip_distance < 4 { tip_distance } else { 1 };
            for y in 1..=half_width {
                self.set_pixel(x as f32, y as f32, CYAN);
                self.set_pixel(x as f32, -y as f32, CYAN);
            }
        }
    }

    fn draw_overhead_cut(&mut self) {
        for y in self.compute_stroke_range(15) {
            let curve_x = 3.0 - (y * y) as f32 / 40.0;
            for (offset_x, color) in [(-1.0, BLUE), (0.0, WHITE), (1.0, WHITE), (2.0, BLUE)] {
                self.set_pixel(curve_x + offset_x, y as f32, color);
            }
        }
    }

    fn draw_converging_rays(&mut self) {
        let distance = 24.0 * (1.0 - self.progress);
        for ray_index in 0..12 {
            self.draw_ray(TAU * ray_index as f32 / 12.0, distance, distance + 5.0, GOLD);
            self.draw_ray(TAU * ray_index as f32 / 12.0, distance, distance + 2.0, WHITE);
        }
    }

    fn draw_wide_sweep(&mut self) {
        for x in self.compute_stroke_range(20) {
            let half_width = 3 - x.abs() / 7;
            for offset_y in -half_width..=half_width {
                let color = [WHITE, WHITE, ORANGE, RED][(offset_y.abs() + 3 - half_width).min(3) as usize];
                self.set_pixel(x as f32, -0.5 * x as f32 + offset_y as f32, color);
            }
        }
    }

    fn draw_flames(&mut self, color: Rgb) {
        let Area { width, height, .. } = self.area;
        let intensity = (self.progress * TAU / 2.0).sin();
        let flicker_index = (self.progress * 6.0) as i32;
        for x in -width / 2..width / 2 {
            let tongue_ratio = 1.0 - (x.rem_euclid(6) as f32 - 3.0).abs() / 4.5;
            let noise = 0.5 + 0.5 * (self.sample_noise)(x.div_euclid(6), flicker_index);
            let flame_height = height as f32 * intensity * tongue_ratio * noise;
            for rise in 0..flame_height as i32 {
                let flame_color = match rise as f32 / flame_height {
                    ..0.35 => mix_colors(color, WHITE, 0.6),
                    ..0.75 => color,
                    _ => mix_colors(color, RED, 0.6),
                };
                self.set_pixel(x as f32, (height / 2 - rise) as f32, flame_color);
            }
        }
    }

    fn draw_shards(&mut self, color: Rgb) {
        let Area { width, height, .. } = self.area;
        for shard_index in 0..7 {
            let x = width as f32 * ((shard_index as f32 + 0.5) / 7.0 - 0.5);
            let fall = self.progress * 1.6 - 0.5 * (self.sample_noise)(shard_index, 0);
            let tip_y = height as f32 * (fall.min(0.95) - 0.5);
            for rise in 0..9 {
                self.set_pixel(x, tip_y - rise as f32, WHITE);
                if (3..8).contains(&rise) {
                    self.set_pixel(x - 1.0, tip_y - rise as f32, color);
                    self.set_pixel(x + 1.0, tip_y - rise as f32, mix_colors(color, BLUE, 0.6));
                }
            }
        }
    }

    fn draw_bolt(&mut self, color: Rgb) {
        let strike_index = (self.progress * 3.0) as i32;
        let mut x = 0.0;
        for y in -self.area.height / 2 - self.area.y..self.area.height / 2 {
            let direction = if y.div_euclid(4) % 2 == 0 { 1.0 } else { -1.0 };
            x += direction * (0.5 + 1.2 * (self.sample_noise)(y.div_euclid(4), strike_index));
            for (offset_x, pixel_color) in [(-2.0, color), (-1.0, WHITE), (0.0, WHITE), (1.0, color)] {
                self.set_pixel(x + offset_x, y as f32, pixel_color);
            }
        }
    }

    fn draw_shield(&mut self) {
        let top = 2.0 + 12.0 * (1.0 - 3.0 * self.progress).max(0.0);
        for y in 0..13_i32 {
            let half_width = 7 - (y - 5).max(0).pow(2) / 8;
            for x in -half_width..=half_width {
                let is_rim = y == 0 || y == 12 || x.abs() == half_width;
                let color = if is_rim {
                    WHITE
                } else if x == 0 || y == 4 {
                    GOLD
                } else {
                    BLUE
                };
                self.set_pixel(x as f32, top + y as f32, color);
            }
        }
    }
}
