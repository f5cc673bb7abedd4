//! Animations. Each frame is a pure function of the elapsed time and the seed.

use std::f32::consts::TAU;
use std::mem::discriminant;
use std::time::Duration;

use super::effects::{Effect, EffectFrame};
use crate::battle::BattlerId;
use crate::content::art::{Pose, Rgb};
use crate::dice::derive_seed;
use crate::tui::geometry::Area;
use crate::tui::render::colors::{BLACK, CYAN, GOLD, GREEN, ORANGE, RED, WHITE, mix_colors};
use crate::tui::render::pixels::PixelBuffer;

/// The time between two frames of an animation.
pub const FRAME_INTERVAL: Duration = Duration::from_millis(40);

/// The frames of a pose that one animation has time for.
const POSE_FRAME_COUNT: f32 = 3.0;
const PIXELS_PER_STAR: i32 = 70;
const MIN_STAR_COUNT: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnimationKind {
    /// Without a target, it also opens the scene.
    Entrance,
    /// A monster's attack pose.
    Attack,
    Effect(Effect),
    /// A ring of particles that contracts on a caster.
    Glow(Rgb),
    Slash {
        is_double: bool,
    },
    /// A ring of particles that expands from a target.
    Burst(Rgb),
    Sparkle(Rgb),
    FloatingNumber {
        amount: i64,
        color: Rgb,
    },
    Shake,
    Dissolve,
    Exit,
    Victory,
    LevelUp,
    Defeat,
}

impl AnimationKind {
    /// A `target` of `None` applies the animation to the whole scene.
    pub fn with_target(self, target: impl Into<Option<BattlerId>>) -> Animation {
        Animation { kind: self, target: target.into(), elapsed: Duration::ZERO, seed: 0 }
    }

    pub fn get_sound(self) -> Option<&'static str> {
        Some(match self {
            Self::Effect(effect) => effect.get_sound(),
            Self::Glow(_) => "spell",
            Self::Slash { is_double: true } => "critical",
            Self::Slash { .. } | Self::Burst(_) => "hit",
            Self::Sparkle(GREEN) => "heal",
            Self::Shake => "hurt",
            Self::Exit => "escape",
            Self::Victory => "victory",
            Self::LevelUp => "level-up",
            Self::Defeat => "defeat",
            _ => return None,
        })
    }

    /// How long the next cue waits. Most animations end while the next message is revealed.
    pub fn get_blocking_duration(self, is_fast: bool) -> Duration {
        match self {
            // The sprite is hidden, or the tint becomes permanent, by the next cue.
            Self::Dissolve | Self::Exit | Self::Defeat => self.get_duration(),
            // Text is hard to read while it shakes.
            Self::Shake if !is_fast => self.get_duration(),
            _ => self.get_duration() / if is_fast { 8 } else { 3 },
        }
    }

    pub fn get_duration(self) -> Duration {
        Duration::from_millis(match self {
            Self::Dissolve | Self::Exit => 280,
            Self::Glow(_) | Self::Sparkle(_) | Self::Slash { .. } | Self::Burst(_) => 340,
            Self::Shake => 400,
            Self::Entrance | Self::Attack | Self::Effect(_) => 420,
            Self::FloatingNumber { .. } | Self::Defeat => 700,
            Self::Victory | Self::LevelUp => 1800,
        })
    }
}

/// A displacement to the right and downward.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offset {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Animation {
    pub kind: AnimationKind,
    pub target: Option<BattlerId>,
    pub elapsed: Duration,
    pub seed: u64,
}

impl Animation {
    /// From 0 to 1.
    fn get_progress(&self) -> f32 {
        self.elapsed.div_duration_f32(self.kind.get_duration()).min(1.0)
    }

    /// Whether the two would overlap illegibly, as two numbers on one battler or two banners do.
    pub fn should_replace(&self, older_animation: &Self) -> bool {
        let is_duplicate =
            self.target == older_animation.target && discriminant(&self.kind) == discriminant(&older_animation.kind);
        is_duplicate || self.kind == AnimationKind::LevelUp && older_animation.kind == AnimationKind::Victory
    }

    /// The pose that this animation puts its target in.
    pub fn get_pose(&self) -> Option<Pose> {
        match self.kind {
            AnimationKind::Attack => Some(Pose::Attack),
            AnimationKind::Glow(_) => Some(Pose::Chant),
            AnimationKind::Dissolve => Some(Pose::Hurt),
            AnimationKind::Exit => Some(Pose::Flee),
            _ => self.is_after_impact().then_some(Pose::Hurt),
        }
    }

    /// Which frame of a pose with several is shown.
    pub fn get_frame_index(&self) -> usize {
        (self.get_progress().min(0.99) * POSE_FRAME_COUNT) as usize
    }

    fn is_after_impact(&self) -> bool {
        matches!(self.kind, AnimationKind::Slash { .. } | AnimationKind::Burst(_) | AnimationKind::Effect(_))
            && self.get_progress() > 0.3
    }

    /// Hides the scene outside a diamond that grows from its center, if this animation opens the battle.
    pub fn draw_opening(&self, pixels: &mut PixelBuffer) {
        if self.kind != AnimationKind::Entrance || self.target.is_some() {
            return;
        }
        let radius = (4.0 + self.get_progress() * 0.7 * (pixels.width + pixels.height) as f32) as i32;
        for y in 0..pixels.height {
            for x in 0..pixels.width {
                match (x - pixels.width / 2).abs() + (y - pixels.height / 2).abs() - radius {
                    ..0 => {}
                    0 => pixels.set_pixel(x, y, WHITE),
                    1.. => pixels.set_pixel(x, y, BLACK),
                }
            }
        }
    }

    /// Deterministic noise in `0.0..1.0`.
    fn sample_noise(&self, x: i32, y: i32) -> f32 {
        let hash = derive_seed(self.seed, (x as u64) << 32 | u64::from(y as u32));
        (hash >> 40) as f32 / (1 << 24) as f32
    }

    /// The displacement of all windows during a shake. Its `x` alternates in sign each frame, and is never 0.
    pub fn get_shake_offset(&self) -> Option<Offset> {
        if self.kind != AnimationKind::Shake {
            return None;
        }
        let frame_index = self.elapsed.div_duration_f32(FRAME_INTERVAL) as i32;
        let amplitude = 1 + (self.sample_noise(frame_index, 0) * (3.0 - 2.0 * self.get_progress())) as i32;
        Some(Offset {
            x: if frame_index % 2 == 0 { amplitude } else { -amplitude },
            y: (self.sample_noise(frame_index, 1) * 3.0) as i32 - 1,
        })
    }

    /// The displacement of the target's sprite.
    pub fn get_sprite_offset(&self) -> Offset {
        let progress = self.get_progress();
        match self.kind {
            AnimationKind::Entrance => Offset { x: 0, y: (-5.0 * (1.0 - progress).powi(2)) as i32 },
            AnimationKind::Exit => Offset { x: (44.0 * progress * progress) as i32, y: 0 },
            _ if self.is_after_impact() && progress < 0.75 => Offset { x: 1, y: 0 },
            _ => Offset::default(),
        }
    }

    /// The new color of one pixel of the target's sprite, or `None` to make it transparent.
    pub fn shade_pixel(&self, x: i32, y: i32, color: Rgb, is_flash_enabled: bool) -> Option<Rgb> {
        let progress = self.get_progress();
        match self.kind {
            AnimationKind::Entrance => {
                (self.sample_noise(x, y) < 0.3 + progress * 1.5).then(|| mix_colors(BLACK, color, progress))
            }
            AnimationKind::Dissolve => {
                (self.sample_noise(x, y) > progress * 1.2).then(|| mix_colors(color, WHITE, progress))
            }
            AnimationKind::Exit => (self.sample_noise(x, y) > progress).then_some(color),
            _ if self.is_after_impact() && is_flash_enabled => Some(mix_colors(color, RED, 0.8 * (1.0 - progress))),
            AnimationKind::Glow(tint) | AnimationKind::Sparkle(tint) if is_flash_enabled => {
                Some(mix_colors(color, tint, 0.5 * (progress * TAU / 2.0).sin()))
            }
            _ => Some(color),
        }
    }

    /// Draws over the scene. `target_bounds` is `None` if the target has no sprite in the scene, as a hero has none.
    pub fn draw_overlay(&self, pixels: &mut PixelBuffer, target_bounds: Option<Area>) {
        let progress = self.get_progress();
        let scene_area = Area::new(0, 0, pixels.width, pixels.height);
        let area = target_bounds.unwrap_or(scene_area);
        let center = Offset { x: area.x + area.width / 2, y: area.y + area.height / 2 };
        let radius = area.width.min(area.height).max(12) / 2 + 2;
        match self.kind {
            AnimationKind::Glow(color) => {
                self.draw_ring(pixels, center, radius as f32 * 1.4 * (1.0 - progress) + 2.0, 14, color);
            }
            AnimationKind::Burst(color) => self.draw_ring(pixels, center, radius as f32 * progress + 3.0, 22, color),
            AnimationKind::Slash { is_double } => self.draw_slash(pixels, center, radius, is_double),
            AnimationKind::FloatingNumber { amount, color } if target_bounds.is_some() => {
                let rise = (progress.sqrt() * radius as f32 * 0.7) as i32;
                pixels.draw_number(amount, center.x, (center.y - 4 - rise).max(1), color);
            }
            AnimationKind::Sparkle(color) => self.draw_stars(pixels, area, &[color], -0.5),
            AnimationKind::Victory => self.draw_stars(pixels, scene_area, &[GOLD, ORANGE, WHITE], 1.0),
            AnimationKind::LevelUp => self.draw_stars(pixels, scene_area, &[GREEN, CYAN, GOLD], -1.5),
            AnimationKind::Effect(effect) => {
                effect.draw(&mut EffectFrame { pixels, area, progress, sample_noise: &|x, y| self.sample_noise(x, y) });
            }
            AnimationKind::Defeat => apply_defeat_tint(pixels, progress),
            _ => {}
        }
    }

    /// Each particle is a white pixel with a two-pixel trail of `color` toward `center`.
    fn draw_ring(&self, pixels: &mut PixelBuffer, center: Offset, radius: f32, particle_count: i32, color: Rgb) {
        for particle_index in 0..particle_count {
            let angle = TAU * (particle_index as f32 + self.sample_noise(particle_index, 0)) / particle_count as f32;
            let distance = radius * (0.6 + 0.6 * self.sample_noise(particle_index, 1));
            for (trail_offset, pixel_color) in [(0.0, WHITE), (1.0, color), (2.0, color)] {
                let x = center.x + ((distance - trail_offset) * angle.cos()) as i32;
                let y = center.y + ((distance - trail_offset) * angle.sin()) as i32;
                pixels.set_pixel(x, y, pixel_color);
            }
        }
    }

    /// A diagonal stroke from the top right, and its mirror image if `is_double`. It is thinner at both ends.
    fn draw_slash(&self, pixels: &mut PixelBuffer, center: Offset, radius: i32, is_double: bool) {
        let progress = self.get_progress();
        let start_y = ((progress - 0.5).max(0.0) * 4.0 - 1.0) * radius as f32;
        let end_y = ((progress * 2.5).min(1.0) * 2.0 - 1.0) * radius as f32;
        let slopes: &[i32] = if is_double { &[-1, 1] } else { &[-1] };
        for y in start_y as i32..end_y as i32 {
            let cross_section: &[(i32, Rgb)] = if y.abs() > radius / 2 {
                &[(0, WHITE), (1, WHITE)]
            } else {
                &[(-1, CYAN), (0, WHITE), (1, WHITE), (2, CYAN)]
            };
            for slope in slopes {
                for &(offset_x, color) in cross_section {
                    pixels.set_pixel(center.x + slope * y + offset_x, center.y + y, color);
                }
            }
        }
    }

    /// Draws stars that move down by about `velocity` times the height of `area` over the animation's duration.
    fn draw_stars(&self, pixels: &mut PixelBuffer, area: Area, colors: &[Rgb], velocity: f32) {
        let progress = self.get_progress();
        let star_count = (area.width * area.height / PIXELS_PER_STAR).max(MIN_STAR_COUNT);
        for (star_index, &color) in (0..star_count).zip(colors.iter().cycle()) {
            let has_expired = self.sample_noise(star_index, 3) + 0.5 <= progress * 1.4;
            if has_expired {
                continue;
            }
            let displacement = progress * velocity * (0.6 + self.sample_noise(star_index, 2));
            let relative_y = (self.sample_noise(star_index, 1) + displacement).rem_euclid(1.0);
            let x = area.x + (self.sample_noise(star_index, 0) * area.width as f32) as i32;
            let y = area.y + (relative_y * area.height as f32) as i32;
            for (offset_x, offset_y) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                pixels.blend_pixel(x + offset_x, y + offset_y, color, 0.85);
            }
            pixels.set_pixel(x, y, WHITE);
        }
    }
}

/// Tints the scene dark red, in proportion to `progress` from 0 to 1.
pub fn apply_defeat_tint(pixels: &mut PixelBuffer, progress: f32) {
    pixels.apply_tint(Rgb(48, 0, 8), 0.7 * progress);
}
