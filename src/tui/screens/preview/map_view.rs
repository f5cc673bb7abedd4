//! Draws a previewed map without a hero: as an overview, or as the tiles around a cursor.

use super::scaling::scale_to_fit;
use crate::campaign::journey::{Journey, Pace, Square};
use crate::content::art::TILE_SIZE;
use crate::content::world::Map;
use crate::content::{Content, TextKey};
use crate::document::Id;
use crate::tui::render::canvas::{Canvas, MIN_WIDTH};
use crate::tui::render::colors::{GOLD, GRAY, RED, WHITE};
use crate::tui::render::pixels::PixelBuffer;
use crate::tui::views::square_colors::SquareColors;
use crate::tui::views::terrain::{get_center_tile_origin, render_terrain};

const STATUS_BAR_HEIGHT: i32 = 3;

/// The selected square of a map.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct MapCursor {
    pub x: i32,
    pub y: i32,
}

impl MapCursor {
    /// The map's first spot, or its center if it has none.
    pub fn find_start(content: &Content, map_id: Id<Map>) -> Self {
        let grid = &content.world.maps[map_id].squares;
        let first_spot = content.world.spots.iter().find(|(_, spot)| spot.map == map_id);
        match first_spot.and_then(|(_, spot)| grid.find_positions(spot.mark).next()) {
            Some((x, y)) => Self { x, y },
            None => Self { x: grid.width as i32 / 2, y: grid.height as i32 / 2 },
        }
    }

    pub fn clamp_to_map(&mut self, map: &Map) {
        self.x = self.x.clamp(0, map.squares.width as i32 - 1);
        self.y = self.y.clamp(0, map.squares.height as i32 - 1);
    }
}

/// A journey at `cursor`, with the maximum light radius and no visited spot.
fn create_preview_journey(content: &Content, map_id: Id<Map>, cursor: MapCursor) -> Option<Journey<'_>> {
    let mut journey = Journey::new(content, None, Pace::default(), 0)?;
    journey.position = Square { map_id, x: cursor.x, y: cursor.y };
    journey.light_radius = u32::MAX;
    journey.visited_spot_ids.clear();
    Some(journey)
}

/// Renders one color for each square. Spots are gold, and the square at `cursor` is red.
pub fn render_overview(
    content: &Content,
    map_id: Id<Map>,
    cursor: Option<MapCursor>,
    width: i32,
    height: i32,
    is_monochrome: bool,
) -> PixelBuffer {
    let Some(journey) = create_preview_journey(content, map_id, MapCursor::default()) else {
        return PixelBuffer::default();
    };
    let grid = &content.world.maps[map_id].squares;
    let mut square_colors = SquareColors::new(&journey, is_monochrome);
    scale_to_fit((grid.width as i32, grid.height as i32), width, height, |x, y| {
        let square = Square { map_id, x, y };
        if cursor == Some(MapCursor { x, y }) {
            Some(RED)
        } else if journey.location_index.find_spot(square).is_some() {
            Some(GOLD)
        } else {
            square_colors.compute_color(square)
        }
    })
}

/// Draws the tiles around `cursor`, or the whole map if `is_overview`, and a status bar about the cursor's square.
pub fn draw_map(canvas: &mut Canvas, content: &Content, map_id: Id<Map>, cursor: MapCursor, is_overview: bool) {
    let Some(journey) = create_preview_journey(content, map_id, cursor) else { return };
    if is_overview {
        let screen_area = canvas.get_area();
        let height = 2 * (screen_area.height - STATUS_BAR_HEIGHT);
        let pixels = render_overview(content, map_id, Some(cursor), screen_area.width, height, canvas.is_monochrome());
        canvas.draw_pixels(screen_area, &pixels, 1);
    } else {
        draw_tiles(canvas, &journey);
    }
    draw_status_bar(canvas, &journey);
}

/// Draws the terrain, with a white outline around the center tile.
fn draw_tiles(canvas: &mut Canvas, journey: &Journey) {
    let screen_area = canvas.get_area();
    let scale = canvas.compute_scale();
    let width = screen_area.width / scale + 1;
    let height = 2 * screen_area.height / scale + 1;
    let mut pixels = render_terrain(journey, width, height, canvas.color_depth);
    let (left, top) = get_center_tile_origin(width, height);
    for edge_offset in [-1, TILE_SIZE] {
        for pixel_offset in -1..=TILE_SIZE {
            pixels.set_pixel(left + pixel_offset, top + edge_offset, WHITE);
            pixels.set_pixel(left + edge_offset, top + pixel_offset, WHITE);
        }
    }
    canvas.draw_pixels(screen_area, &pixels, scale);
}

/// Shows the coordinates, the ground, the spot and the region of the position of `journey`.
fn draw_status_bar(canvas: &mut Canvas, journey: &Journey) {
    let Content { names, text, .. } = journey.content;
    let Square { x, y, .. } = journey.position;
    let map = journey.get_current_map();
    let screen_area = canvas.get_area();
    let window =
        screen_area.center_subarea(MIN_WIDTH, screen_area.height).skip_rows(screen_area.height - STATUS_BAR_HEIGHT);
    let mut text_area = canvas.draw_window(window, &map.name).inset(1, 0);
    canvas.draw_right_aligned(text_area, &journey.get_current_region().name, GRAY);

    let coordinates = text.format_message(TextKey::PreviewSquare, &[("row", &(y + 1)), ("column", &(x + 1))]);
    let ground_name = map.get_ground(x, y).map(|ground_id| names.get_id_str(ground_id));
    let spot_name = journey.location_index.find_spot(journey.position).map(|spot_id| names.get_id_str(spot_id));
    for (label, color) in [(Some(coordinates.as_str()), GRAY), (ground_name, WHITE), (spot_name, GOLD)] {
        if let Some(label) = label {
            let label_width = canvas.draw_text(text_area, label, color);
            text_area = text_area.skip_columns(label_width + 2);
        }
    }
    canvas.draw_footer(window, text.get(TextKey::KeysPreviewMap));
}
