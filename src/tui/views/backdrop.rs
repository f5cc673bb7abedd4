//! The full-width picture of the title screen and of the story's pages.

use crate::content::Content;
use crate::content::art::{Backdrop, Sprite};
use crate::tui::geometry::Area;
use crate::tui::render::canvas::{Canvas, MIN_HEIGHT, MIN_WIDTH};
use crate::tui::render::colors::BLACK;
use crate::tui::render::pixels::PixelBuffer;

/// The picture's height at scale 1.
const BACKDROP_ROW_COUNT: i32 = 15;
const BACKDROP_HEIGHT_PIXELS: i32 = 2 * BACKDROP_ROW_COUNT;
/// The rows that stay free under the picture at any scale.
const MIN_TEXT_HEIGHT: i32 = MIN_HEIGHT - BACKDROP_ROW_COUNT;

/// Clears the screen and draws the backdrop named `backdrop_name` across it. Returns the area under the picture, which
/// is at most `max_text_height` rows high.
pub fn draw_backdrop(
    canvas: &mut Canvas,
    content: &Content,
    backdrop_name: &str,
    has_logo: bool,
    max_text_height: i32,
) -> Area {
    let screen_area = canvas.get_area();
    let scale = (screen_area.width / MIN_WIDTH).min((screen_area.height - MIN_TEXT_HEIGHT) / BACKDROP_ROW_COUNT).max(1);
    let picture_height = BACKDROP_ROW_COUNT * scale;
    let text_height = max_text_height.min(screen_area.height - picture_height);
    let layout_area = screen_area.center_subarea(screen_area.width, picture_height + text_height);

    let mut pixels = content.names.find::<Backdrop>(backdrop_name).map_or_default(|backdrop_id| {
        let picture = content.art.backdrops[backdrop_id].0.build_picture();
        let width = screen_area.width / scale + 1;
        PixelBuffer::from_backdrop(&picture, width, BACKDROP_HEIGHT_PIXELS, BACKDROP_HEIGHT_PIXELS)
    });
    if has_logo && let Ok(logo_id) = content.names.find::<Sprite>("logo") {
        if canvas.is_monochrome() {
            pixels.apply_tint(BLACK, 1.0);
        }
        let logo = content.art.sprites[logo_id].0.build_picture();
        pixels.blit_picture(&logo, (pixels.width - logo.width) / 2, 1, |_, _, color| Some(color));
    }
    canvas.clear_area(screen_area);
    canvas.draw_pixels(Area { height: picture_height, ..layout_area }, &pixels, scale);
    layout_area.get_subarea((screen_area.width - MIN_WIDTH) / 2, picture_height, MIN_WIDTH, text_height)
}
