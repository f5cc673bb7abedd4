//! The size and color depth of the output.

use super::canvas::{MIN_HEIGHT, MIN_WIDTH};
use super::colors::Shades;
use crate::tui::geometry::Area;

/// What a screen's layout depends on. A screen receives it in `resize`, so that drawing changes no state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub area: Area,
    pub color_depth: Shades,
}

impl Viewport {
    /// Whether `area` is narrower than [`MIN_WIDTH`] or shorter than [`MIN_HEIGHT`].
    pub fn is_too_small(self) -> bool {
        self.area.width < MIN_WIDTH || self.area.height < MIN_HEIGHT
    }
}
