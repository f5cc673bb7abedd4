//! Draws the map screen: the terrain, the hero, and the message or page that covers them.

use super::messages::MessageText;
use super::screen::{MapScreen, MapView};
use super::status_bar::STATUS_BAR_HEIGHT;
use crate::campaign::journey::DIRECTIONS;
use crate::content::TextKey;
use crate::content::art::{Sprite, TILE_SIZE};
use crate::tui::geometry::Area;
use crate::tui::input::keys::Key;
use crate::tui::render::canvas::{Canvas, MIN_WIDTH};
use crate::tui::render::colors::{BLACK, WHITE, mix_colors};
use crate::tui::render::pixels::PixelBuffer;
use crate::tui::render::text_layout::wrap_text;
use crate::tui::views::backdrop::draw_backdrop;
use crate::tui::views::terrain::{get_center_tile_origin, render_terrain};

const STORY_WINDOW_HEIGHT: i32 = 9;
const MESSAGE_WINDOW_WIDTH: i32 = 68;
const MESSAGE_TEXT_WIDTH: i32 = MESSAGE_WINDOW_WIDTH - 6;
/// The width of a page that has only a menu.
const NARROW_PAGE_WIDTH: i32 = 44;
const WIDE_PAGE_WIDTH: i32 = 56;

impl MapScreen<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let message = self.render_next_message();
        match &self.view {
            _ if let Some(story_page @ MessageText { is_story: true, .. }) = &message => {
                self.draw_story_page(canvas, story_page);
            }
            MapView::Bestiary(menu) => self.draw_bestiary(canvas, menu),
            MapView::OverviewMap => self.draw_overview_map(canvas),
            MapView::Terrain => self.draw_terrain_view(canvas, message.as_ref()),
        }
    }

    fn draw_story_page(&self, canvas: &mut Canvas, message: &MessageText) {
        let backdrop_name = if self.journey.is_finished() { "ending" } else { "title" };
        let text_area = draw_backdrop(canvas, self.journey.content, backdrop_name, false, STORY_WINDOW_HEIGHT);
        self.draw_message(canvas, text_area.inset(4, 0), message);
    }

    fn draw_terrain_view(&self, canvas: &mut Canvas, message: Option<&MessageText>) {
        let screen_area = canvas.get_area();
        let terrain_area = Area { height: screen_area.height - STATUS_BAR_HEIGHT, ..screen_area };
        let status_bar_area = screen_area.center_subarea(MIN_WIDTH, screen_area.height).skip_rows(terrain_area.height);
        self.draw_terrain(canvas);
        self.draw_status_bar(canvas, status_bar_area);
        if let Some(message) = message {
            let height = wrap_text(&message.body, MESSAGE_TEXT_WIDTH).len() as i32 + 3;
            let left = (terrain_area.width - MESSAGE_WINDOW_WIDTH) / 2;
            let window = terrain_area.get_subarea(left, terrain_area.height - height, MESSAGE_WINDOW_WIDTH, height);
            self.draw_message(canvas, window, message);
        } else if let Some(top_page) = self.page_stack.last() {
            let width = if top_page.dialog.paragraphs.is_empty() { NARROW_PAGE_WIDTH } else { WIDE_PAGE_WIDTH };
            let window = top_page.dialog.draw(canvas, terrain_area.center_subarea(width, terrain_area.height));
            canvas.draw_footer(window, self.get_text(TextKey::KeysSubmenu));
        } else {
            let is_in_town = self.journey.get_current_town().is_some();
            let hint_key = if is_in_town { TextKey::KeysAtTown } else { TextKey::KeysField };
            canvas.draw_footer(status_bar_area, self.get_text(hint_key));
        }
    }

    fn draw_message(&self, canvas: &mut Canvas, window: Area, message: &MessageText) {
        let vertical_padding = i32::from(window.height >= STORY_WINDOW_HEIGHT);
        let text_area = canvas.draw_window(window, &message.speaker).inset(2, vertical_padding);
        canvas.draw_paragraph(text_area, &message.body, WHITE);
        canvas.draw_footer(window, self.get_text(TextKey::KeysGoOn));
        canvas.add_click_region(canvas.get_area(), vec![Key::Confirm]);
        canvas.draw_focus_arrow(window.x + window.width - 3, window.y + window.height - 2, "▼", true);
    }

    /// The terrain fills the screen, including both sides of the status bar, while the hero is centered in the area
    /// above the bar. So the buffer has a margin of the bar's height at both ends, and the top one is off the screen.
    fn draw_terrain(&self, canvas: &mut Canvas) {
        let screen_area = canvas.get_area();
        let scale = canvas.compute_scale();
        let width = screen_area.width / scale + 1;
        let height = 2 * (screen_area.height - STATUS_BAR_HEIGHT) / scale + 4 * STATUS_BAR_HEIGHT;
        let mut pixels = render_terrain(&self.journey, width, height, canvas.color_depth);
        let (tile_left, tile_top) = get_center_tile_origin(width, height);
        self.draw_hero(&mut pixels, tile_left, tile_top, canvas.is_monochrome());

        let margin_height = STATUS_BAR_HEIGHT * scale;
        let area = screen_area.get_subarea(0, -margin_height, screen_area.width, screen_area.height + margin_height);
        canvas.draw_pixels(area, &pixels, scale);
        let focus_x = (tile_left + TILE_SIZE / 2) * scale;
        let focus_y = (tile_top + TILE_SIZE / 2) * scale / 2 - margin_height;
        canvas.focus_position = Some((focus_x, focus_y));
    }

    fn draw_hero(&self, pixels: &mut PixelBuffer, tile_left: i32, tile_top: i32, is_monochrome: bool) {
        let content = self.journey.content;
        let sprite_name = match self.facing_direction {
            Key::Up => "walker-up",
            Key::Left => "walker-left",
            Key::Right => "walker-right",
            _ => "walker-down",
        };
        let Ok(sprite_id) = content.names.find::<Sprite>(sprite_name) else { return };
        let picture = content.art.sprites[sprite_id].0.build_picture();
        // Walking sideways raises the sprite by one pixel on every other step.
        let is_raised =
            self.journey.stats.step_count % 2 == 1 && matches!(self.facing_direction, Key::Left | Key::Right);
        let left = tile_left + (TILE_SIZE - picture.width) / 2;
        let top = tile_top + TILE_SIZE - picture.height - i32::from(is_raised);
        // In monochrome, the hero is lightened and outlined in black to contrast with the terrain.
        if is_monochrome {
            for (delta_x, delta_y) in DIRECTIONS {
                pixels.blit_picture(&picture, left + 2 * delta_x, top + delta_y, |_, _, _| Some(BLACK));
            }
        }
        let lighten_factor = if is_monochrome { 0.7 } else { 0.0 };
        pixels.blit_picture(&picture, left, top, |_, _, color| Some(mix_colors(color, WHITE, lighten_factor)));
    }
}
