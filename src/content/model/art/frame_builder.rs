//! Builds the pictures of a sprite's frames.

use super::definition::PictureDefinition;
use super::frame::{FRAME_MARGIN, FlipAxis, FrameDefinition, Pose, RegionShift};
use super::grid::Symbol;
use super::picture::Picture;

impl PictureDefinition {
    /// The frames of `pose`, at the scale of `fitted_picture`, which is this sprite's picture as a scene shows it.
    /// Each frame has the same center as `fitted_picture`.
    pub fn build_frames(&self, pose: Pose, fitted_picture: &Picture) -> Vec<Picture> {
        let mut definitions = self.frames.iter().filter(|frame| frame.pose == pose).peekable();
        if definitions.peek().is_none() {
            return Vec::new();
        }
        let source = self.build_untrimmed_picture();
        let is_unchanged = source.width == fitted_picture.width && source.height == fitted_picture.height;
        let (columns, rows) =
            if is_unchanged { (0..source.width, 0..source.height) } else { source.find_opaque_bounds() };
        let margin = FRAME_MARGIN * columns.len() as i32 / fitted_picture.width;
        // A composed frame has a margin, so its coordinates are offset.
        let columns = columns.start + FRAME_MARGIN - margin..columns.end + FRAME_MARGIN + margin;
        let rows = rows.start + FRAME_MARGIN - margin..rows.end + FRAME_MARGIN + margin;
        let build_frame = |frame| {
            let picture = self.compose_frame(frame, &source).crop(columns.clone(), rows.clone());
            picture.shrink_to_fit(fitted_picture.width + 2 * FRAME_MARGIN, fitted_picture.height + 2 * FRAME_MARGIN)
        };
        definitions.map(build_frame).collect()
    }

    /// The frame at the scale of `source`, with [`FRAME_MARGIN`] on each side.
    fn compose_frame(&self, frame: &FrameDefinition, source: &Picture) -> Picture {
        let colors_by_symbol = self.build_color_table();
        let replacement = match (&frame.pixels, self.source_image.get()) {
            (Some(grid), _) => Some(Picture::from_grid(grid, &colors_by_symbol)),
            (None, Some(image)) if frame.rect.is_some() => Some(self.extract_region(&image.picture, frame.rect)),
            (None, _) => None,
        };
        let mut picture = replacement
            .as_ref()
            .unwrap_or(source)
            .crop(-FRAME_MARGIN..source.width + FRAME_MARGIN, -FRAME_MARGIN..source.height + FRAME_MARGIN);
        for shift in &frame.shifts {
            apply_shift(&mut picture, shift);
        }
        for patch in &frame.details {
            for (index, &symbol) in (0..).zip(&patch.pixels.symbols) {
                let color = colors_by_symbol[symbol.to_index()];
                if color.is_some() || symbol == Symbol::ERASER {
                    let width = patch.pixels.width as i32;
                    let x = *patch.x as i32 + FRAME_MARGIN + index % width;
                    picture.set_pixel(x, *patch.y as i32 + FRAME_MARGIN + index / width, color);
                }
            }
        }
        picture
    }
}

/// `picture` must have [`FRAME_MARGIN`] on each side.
fn apply_shift(picture: &mut Picture, shift: &RegionShift) {
    let left = shift.x.map_or(0, |x| *x as i32 + FRAME_MARGIN);
    let top = shift.y.map_or(0, |y| *y as i32 + FRAME_MARGIN);
    let right = shift.width.map_or(picture.width, |width| left + *width as i32);
    let bottom = shift.height.map_or(picture.height, |height| top + *height as i32);
    let region = picture.crop(left..right, top..bottom);
    let positions = (0..region.height).flat_map(|y| (0..region.width).map(move |x| (x, y)));
    if !shift.copy {
        positions.clone().for_each(|(x, y)| picture.set_pixel(left + x, top + y, None));
    }
    for (x, y) in positions {
        let source_x = if shift.flip == Some(FlipAxis::Horizontal) { region.width - 1 - x } else { x };
        let source_y = if shift.flip == Some(FlipAxis::Vertical) { region.height - 1 - y } else { y };
        if let Some(color) = region.get_pixel(source_x, source_y) {
            picture.set_pixel(left + x + *shift.dx as i32, top + y + *shift.dy as i32, Some(color));
        }
    }
}
