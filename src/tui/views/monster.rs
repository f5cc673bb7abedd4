//! A monster's sprite in each pose. A pose that the pack has no frame for is derived from the picture.

use std::cell::OnceCell;

use super::scene::SceneSprite;
use crate::content::art::{FRAME_MARGIN, Picture, PictureDefinition, Pose, Rgb};
use crate::tui::render::colors::{BLACK, ORANGE, RED, VIOLET, mix_colors};

/// How far an airborne sprite rises, in pixels.
const AIRBORNE_LIFT: i32 = 4;

const MAX_OUTLINE_CHANNEL: u8 = 56;

/// A change that is applied to a whole frame.
#[derive(Clone, Copy, Default, PartialEq)]
struct Deformation {
    offset_x: i32,
    offset_y: i32,
    /// How far the top row moves to the right. Lower rows move less, and the bottom row stays.
    lean: i32,
    /// How far the upper half sinks into the lower half.
    squash: i32,
    is_mirrored: bool,
    tint: Option<(Rgb, f32)>,
}

impl Deformation {
    /// What stands in for the frames of `pose`. `is_odd_beat` alternates in step with the arrow's blink.
    fn replace_frames(pose: Pose, is_odd_beat: bool, is_floating: bool) -> Self {
        let unchanged = Self::default();
        let beat = i32::from(is_odd_beat);
        match pose {
            Pose::Attack => Self { offset_y: 1, lean: -3, squash: 1, ..unchanged },
            Pose::Hurt => Self { lean: 3, ..unchanged },
            Pose::Asleep => Self { squash: 3, ..unchanged },
            Pose::Windup => Self { offset_y: -1, lean: 2, ..unchanged },
            Pose::Shield => Self { squash: 2, ..unchanged },
            _ if is_floating => Self { offset_y: beat, ..unchanged },
            _ => Self { squash: beat, ..unchanged },
        }
    }

    /// Adds what marks `pose` on any frame, so that it reads the same on every monster.
    fn add_pose_cues(self, pose: Pose, is_odd_beat: bool) -> Self {
        let beat = i32::from(is_odd_beat);
        match pose {
            Pose::Asleep => Self { squash: self.squash + beat, tint: Some((BLACK, 0.2)), ..self },
            Pose::Windup | Pose::Exposed => Self { offset_x: beat, ..self },
            Pose::Shield => Self { squash: self.squash + beat, ..self },
            Pose::Chant => Self { offset_y: self.offset_y - beat, tint: Some((VIOLET, 0.25)), ..self },
            Pose::Counter => Self { tint: Some((ORANGE, 0.2)), ..self },
            Pose::Enraged => Self { tint: Some((RED, 0.3)), ..self },
            Pose::Airborne => Self { offset_y: self.offset_y - AIRBORNE_LIFT, ..self },
            Pose::Flee => Self { offset_x: 3, is_mirrored: true, ..self },
            Pose::Idle | Pose::Attack | Pose::Hurt => self,
        }
    }
}

/// The pose whose frames are used if `pose` has none.
fn get_fallback_pose(pose: Pose) -> Pose {
    match pose {
        Pose::Chant => Pose::Windup,
        Pose::Exposed => Pose::Hurt,
        Pose::Counter | Pose::Enraged | Pose::Airborne | Pose::Flee => Pose::Idle,
        _ => pose,
    }
}

pub struct AnimatedSprite<'c> {
    pub sprite: SceneSprite,
    definition: &'c PictureDefinition,
    /// Indexed by pose, and built on first use.
    frames: [OnceCell<Vec<Picture>>; Pose::ALL.len()],
}

impl<'c> AnimatedSprite<'c> {
    /// `sprite` must be the picture of `definition`.
    pub fn new(definition: &'c PictureDefinition, sprite: SceneSprite) -> Self {
        Self { sprite, definition, frames: Default::default() }
    }

    /// The idle frames start with the picture itself, unless there are no others.
    fn get_frames(&self, pose: Pose) -> &[Picture] {
        self.frames[pose as usize].get_or_init(|| {
            let mut frames = self.definition.build_frames(pose, &self.sprite.picture);
            if pose == Pose::Idle && !frames.is_empty() {
                let Picture { width, height, .. } = self.sprite.picture;
                let [columns, rows] = [width, height].map(|length| -FRAME_MARGIN..length + FRAME_MARGIN);
                frames.insert(0, self.sprite.picture.crop(columns, rows));
            }
            frames
        })
    }

    /// The picture of `pose` at `beat_index`, with [`FRAME_MARGIN`] on each side of the sprite's own picture.
    pub fn render_frame(&self, pose: Pose, beat_index: usize) -> Picture {
        let base = &self.sprite.picture;
        let is_odd_beat = beat_index % 2 == 1;
        let frame_pose = if self.get_frames(pose).is_empty() { get_fallback_pose(pose) } else { pose };
        let (frame, deformation) = match self.get_frames(frame_pose) {
            [] => (base, Deformation::replace_frames(frame_pose, is_odd_beat, self.sprite.is_floating)),
            frames => (&frames[beat_index % frames.len()], Deformation::default()),
        };
        let deformation = deformation.add_pose_cues(pose, is_odd_beat);
        let (width, height) = (base.width + 2 * FRAME_MARGIN, base.height + 2 * FRAME_MARGIN);
        if deformation == Deformation::default() && (frame.width, frame.height) == (width, height) {
            return frame.clone();
        }
        let Deformation { offset_x, offset_y, lean, squash, is_mirrored, tint } = deformation;
        Picture::from_fn(width, height, |x, y| {
            let y = y - FRAME_MARGIN - offset_y;
            let y = if y < base.height / 2 + squash { y - squash } else { y };
            let lean_offset = if lean == 0 { 0 } else { lean * (base.height - y) / base.height };
            let x = x - FRAME_MARGIN - offset_x - lean_offset;
            let x = if is_mirrored { base.width - 1 - x } else { x };
            let color = frame.get_pixel(x + (frame.width - base.width) / 2, y + (frame.height - base.height) / 2)?;
            // Outlines keep their color, or the sprite would look washed out.
            let Rgb(red, green, blue) = color;
            Some(
                tint.filter(|_| red.max(green).max(blue) > MAX_OUTLINE_CHANNEL)
                    .map_or(color, |(tint_color, fraction)| mix_colors(color, tint_color, fraction)),
            )
        })
    }
}
