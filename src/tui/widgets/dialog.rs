//! A window with text, a menu, and details about the focused row.

use super::menu::{Menu, MenuRow};
use crate::tui::geometry::Area;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{DANGER_COLOR, GRAY, GREEN};
use crate::tui::render::text_layout::wrap_text;

const DIALOG_WIDTH: i32 = 60;
const MAX_TEXT_HEIGHT: i32 = 9;
const MAX_DETAILS_HEIGHT: i32 = 6;

pub struct Dialog<T> {
    pub title: String,
    pub paragraphs: Vec<String>,
    pub menu: Menu<T>,
}

/// The heights of a dialog's sections, top first. A text or details section that is not empty includes one blank row,
/// which separates it from the menu.
#[derive(Clone, Copy)]
struct DialogLayout {
    text_height: i32,
    menu_height: i32,
    details_height: i32,
}

impl DialogLayout {
    fn compute_total_height(self) -> i32 {
        self.text_height + self.menu_height + self.details_height
    }
}

/// The message under the description of `row`. It may be empty.
fn get_status_message<T>(row: &MenuRow<T>) -> &str {
    row.success_message.as_deref().or(row.disabled_reason.as_deref()).unwrap_or_default()
}

impl<T: Clone> Dialog<T> {
    pub fn new(title: &str, paragraphs: Vec<String>, menu: Menu<T>) -> Self {
        Self { title: title.to_owned(), paragraphs, menu }
    }

    /// Only the menu shrinks to fit `max_height`, and it keeps at least one row.
    fn compute_layout(&self, width: i32, max_height: i32) -> DialogLayout {
        let count_lines = |text: &str| if text.is_empty() { 0 } else { wrap_text(text, width).len() as i32 };
        let text_line_count: i32 = self.paragraphs.iter().map(|paragraph| count_lines(paragraph).max(1)).sum();
        let text_height = text_line_count.min(MAX_TEXT_HEIGHT) + i32::from(text_line_count > 0);

        let count_detail_lines =
            |row: &MenuRow<T>| count_lines(&row.description) + count_lines(get_status_message(row));
        let detail_line_count = self.menu.rows.iter().map(count_detail_lines).max().unwrap_or(0);
        let details_height = detail_line_count.min(MAX_DETAILS_HEIGHT) + i32::from(detail_line_count > 0);

        let menu_height = (self.menu.rows.len() as i32).min(max_height - text_height - details_height).max(1);
        DialogLayout { text_height, menu_height, details_height }
    }

    /// Draws the dialog centered in `area`, and returns its window. A taller dialog extends above `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Area) -> Area {
        let width = DIALOG_WIDTH.min(area.width);
        let bottom = area.y + area.height;
        let layout = self.compute_layout(width - 6, bottom - 4);
        let mut window = area.center_subarea(width, layout.compute_total_height() + 4);
        window.y = window.y.min(bottom - window.height);
        let content_area = canvas.draw_window(window, &self.title).inset(2, 1);
        self.draw_content(canvas, content_area, layout);
        window
    }

    /// Draws the dialog over all of `area`, and returns its window. A taller dialog extends above `area`.
    pub fn draw_over_area(&self, canvas: &mut Canvas, area: Area) -> Area {
        let content_width = (DIALOG_WIDTH + 8).min(area.width - 6);
        let layout = self.compute_layout(content_width, area.y + area.height - 2);
        let content_height = layout.compute_total_height();
        let window_height = area.height.max(content_height + 2);
        let window = area.get_subarea(0, area.height - window_height, area.width, window_height);
        let content_area = canvas.draw_window(window, &self.title).center_subarea(content_width, content_height);
        self.draw_content(canvas, content_area, layout);
        window
    }

    fn draw_content(&self, canvas: &mut Canvas, area: Area, layout: DialogLayout) {
        let DialogLayout { text_height, menu_height, details_height } = layout;
        let mut text_area = Area { height: text_height - 1, ..area };
        for paragraph in &self.paragraphs {
            let row_count = canvas.draw_paragraph(text_area, paragraph, canvas.foreground);
            text_area = text_area.skip_rows(row_count);
        }
        self.menu.draw(canvas, area.get_subarea(-1, text_height, area.width + 2, menu_height), true);
        if let Some(row) = self.menu.get_focused_row() {
            let details_area = area.get_subarea(0, text_height + menu_height + 1, area.width, details_height - 1);
            draw_row_details(canvas, details_area, row);
        }
    }
}

fn draw_row_details<T>(canvas: &mut Canvas, area: Area, row: &MenuRow<T>) {
    let description_height =
        if row.description.is_empty() { 0 } else { canvas.draw_paragraph(area, &row.description, GRAY) };
    let color = if row.success_message.is_some() { GREEN } else { DANGER_COLOR };
    canvas.draw_paragraph(area.skip_rows(description_height), get_status_message(row), color);
}
