//! The overview map, which shows each explored square as one pixel.

use super::screen::MapScreen;
use crate::campaign::journey::{Journey, Square};
use crate::content::TextKey;
use crate::content::art::Rgb;
use crate::tui::geometry::Area;
use crate::tui::input::keys::Key;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{BLACK, GOLD, RED, WHITE};
use crate::tui::render::pixels::PixelBuffer;
use crate::tui::render::text_layout::measure_width;
use crate::tui::views::square_colors::SquareColors;

const UNEXPLORED_COLOR: Rgb = Rgb(14, 14, 22);
const MAX_SCALE: i32 = 4;

/// Maps the squares of the current map to the cells of `area`.
struct OverviewLayout {
    area: Area,
    /// The width of a square, in cells.
    scale: i32,
    /// Measured in squares. It may extend past the map.
    visible_squares: Area,
}

impl OverviewLayout {
    fn new(journey: &Journey, area: Area) -> Self {
        let grid = &journey.get_current_map().squares;
        let map_width = grid.width as i32;
        let map_height = grid.height as i32;
        let scale = (area.width / map_width).min(2 * area.height / map_height).clamp(1, MAX_SCALE);
        let width = area.width / scale + 1;
        let height = 2 * area.height / scale + 1;
        let left = compute_scroll_offset(journey.position.x, map_width, width);
        let top = compute_scroll_offset(journey.position.y, map_height, height);
        Self { area, scale, visible_squares: Area::new(left, top, width, height) }
    }

    /// The cell at the center of `square`, clamped to `area`.
    fn get_cell_position(&self, square: Square) -> (i32, i32) {
        let pixel_x = (square.x - self.visible_squares.x) * self.scale + self.scale / 2;
        let pixel_y = (square.y - self.visible_squares.y) * self.scale + self.scale / 2;
        let x = self.area.x + pixel_x.clamp(0, self.area.width - 1);
        let y = self.area.y + (pixel_y / 2).clamp(0, self.area.height - 1);
        (x, y)
    }
}

/// The first visible square on one axis. A map that fits is centered, and a larger one scrolls with the hero.
fn compute_scroll_offset(hero_coordinate: i32, map_length: i32, visible_length: i32) -> i32 {
    if map_length <= visible_length {
        (map_length - visible_length) / 2
    } else {
        (hero_coordinate - visible_length / 2).clamp(0, map_length - visible_length + 1)
    }
}

/// Draws `name` centered under the cell (`x`, `y`), inside the screen's border.
fn draw_town_label(canvas: &mut Canvas, x: i32, y: i32, name: &str) {
    let screen_area = canvas.get_area();
    let width = measure_width(name);
    let left = (x - width / 2).clamp(1, screen_area.width - width - 1);
    let top = (y + 1).min(screen_area.height - 2);
    canvas.draw_text(screen_area.get_subarea(left, top, width, 1), name, WHITE);
}

impl MapScreen<'_> {
    pub(super) fn draw_overview_map(&self, canvas: &mut Canvas) {
        let screen_area = canvas.get_area();
        let map_area = canvas.draw_window(screen_area, &self.journey.get_current_map().name);
        let layout = OverviewLayout::new(&self.journey, map_area);
        let pixels = self.render_explored_squares(layout.visible_squares, canvas.is_monochrome());
        canvas.draw_pixels(map_area, &pixels, layout.scale);
        self.draw_spot_markers(canvas, &layout);
        if let Some(route_end) = self.iter_route().last() {
            let (x, y) = layout.get_cell_position(route_end);
            canvas.put_symbol(x, y, "!", BLACK, GOLD);
        }
        let (hero_x, hero_y) = layout.get_cell_position(self.journey.position);
        canvas.put_symbol(hero_x, hero_y, "@", WHITE, if canvas.is_blink_on { RED } else { BLACK });
        canvas.focus_position = Some((hero_x, hero_y));
        canvas.add_click_region(screen_area, vec![Key::Back]);
        canvas.draw_footer(screen_area, self.get_text(TextKey::KeysAtlas));
    }

    fn render_explored_squares(&self, visible_squares: Area, is_monochrome: bool) -> PixelBuffer {
        let journey = &self.journey;
        let mut square_colors = SquareColors::new(journey, is_monochrome);
        PixelBuffer::from_fn(visible_squares.width, visible_squares.height, |x, y| {
            let square = Square { x: visible_squares.x + x, y: visible_squares.y + y, ..journey.position };
            if !journey.has_explored(square) {
                return UNEXPLORED_COLOR;
            }
            square_colors.compute_color(square).unwrap_or(UNEXPLORED_COLOR)
        })
    }

    /// Marks the explored towns and passages.
    fn draw_spot_markers(&self, canvas: &mut Canvas, layout: &OverviewLayout) {
        let journey = &self.journey;
        for (spot_id, spot) in journey.content.world.spots.iter() {
            let square = journey.location_index.get_square(spot_id);
            let is_visible = square.map_id == journey.position.map_id
                && journey.has_explored(square)
                && layout.visible_squares.contains_point(square.x, square.y);
            if !is_visible {
                continue;
            }
            let (x, y) = layout.get_cell_position(square);
            if let Some(town) = &spot.town {
                canvas.put_symbol(x, y, "■", WHITE, BLACK);
                draw_town_label(canvas, x, y, &town.name);
            } else if spot.leads_to.is_some() {
                canvas.put_symbol(x, y, "○", WHITE, BLACK);
            }
        }
    }
}
