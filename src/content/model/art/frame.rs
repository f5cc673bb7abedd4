//! The animation frames of a sprite, as packs define them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grid::SymbolGrid;
use crate::document::BoundedInt;

/// How far a frame may extend beyond each side of its sprite's picture, in pixels.
pub const FRAME_MARGIN: i32 = 8;

type Coordinate = BoundedInt<-8, 520>;
type Distance = BoundedInt<-528, 528>;

/// What a monster is doing, which selects its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pose {
    #[default]
    Idle,
    Attack,
    Hurt,
    Asleep,
    Windup,
    Chant,
    Shield,
    Counter,
    Exposed,
    Enraged,
    Airborne,
    Flee,
}

impl Pose {
    pub const ALL: [Self; 12] = [
        Self::Idle,
        Self::Attack,
        Self::Hurt,
        Self::Asleep,
        Self::Windup,
        Self::Chant,
        Self::Shield,
        Self::Counter,
        Self::Exposed,
        Self::Enraged,
        Self::Airborne,
        Self::Flee,
    ];
}

/// One frame of a pose: the sprite's picture, or `pixels` or `rect` in its place, with `shifts` and then `details`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct FrameDefinition {
    /// The frames of one pose are played in order.
    pub pose: Pose,
    /// A grid of the picture's size, in the sprite's palette.
    pub pixels: Option<SymbolGrid>,
    /// Another part of the sprite's `png`, of the picture's size.
    pub rect: Option<CropRect>,
    /// Rectangles to move, in order.
    #[serde(default)]
    pub shifts: Vec<RegionShift>,
    /// Patches to paint. `.` leaves what is under it, and `_` erases.
    #[serde(default)]
    pub details: Vec<FramePatch>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct CropRect {
    /// The column of its left edge, from 0.
    pub x: BoundedInt<0, 4095>,
    /// The row of its top edge, from 0.
    pub y: BoundedInt<0, 4095>,
    /// In pixels.
    pub width: BoundedInt<1, 512>,
    /// In pixels.
    pub height: BoundedInt<1, 512>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub(crate) struct RegionShift {
    /// The column of its left edge; the far left without one.
    pub x: Option<Coordinate>,
    /// The row of its top edge; the very top without one.
    pub y: Option<Coordinate>,
    /// To the far right without one.
    pub width: Option<BoundedInt<1, 528>>,
    /// To the very bottom without one.
    pub height: Option<BoundedInt<1, 528>>,
    /// How far it moves to the right.
    #[serde(default = "Distance::from_const::<0>")]
    pub dx: Distance,
    /// How far it moves down.
    #[serde(default = "Distance::from_const::<0>")]
    pub dy: Distance,
    /// Whether its pixels also stay where they were.
    #[serde(default)]
    pub copy: bool,
    /// Mirrors it before it moves.
    pub flip: Option<FlipAxis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FlipAxis {
    Horizontal,
    Vertical,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct FramePatch {
    /// The column of its left edge.
    pub x: Coordinate,
    /// The row of its top edge.
    pub y: Coordinate,
    /// One symbol a pixel.
    pub pixels: SymbolGrid,
}
