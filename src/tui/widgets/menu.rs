//! A list of choices with a cursor.

use crate::content::{TextCatalog, TextKey};
use crate::tui::geometry::Area;
use crate::tui::input::keys::Key;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{DARK_GRAY, GOLD, GRAY, mix_colors};
use crate::tui::render::text_layout::measure_width;

/// The columns before a label, which hold the cursor.
pub const LABEL_INDENT: i32 = 3;
/// The columns that a row needs besides its label and its annotation.
const ROW_PADDING: i32 = LABEL_INDENT + 3;

#[derive(Clone, Debug)]
pub struct MenuRow<T> {
    pub value: T,
    pub label: String,
    /// Right-aligned text, such as a cost, a count or a level.
    pub annotation: String,
    pub description: String,
    /// Why the row cannot be selected.
    pub disabled_reason: Option<String>,
    /// The result of having just selected the row. A dialog shows it instead of `disabled_reason`.
    pub success_message: Option<String>,
}

impl<T> MenuRow<T> {
    pub fn new(value: T, label: impl ToString) -> Self {
        Self {
            value,
            label: label.to_string(),
            annotation: String::new(),
            description: String::new(),
            disabled_reason: None,
            success_message: None,
        }
    }

    pub fn with_annotation(self, annotation: impl ToString) -> Self {
        Self { annotation: annotation.to_string(), ..self }
    }

    pub fn with_description(self, description: Option<impl ToString>) -> Self {
        Self { description: description.map_or_default(|description| description.to_string()), ..self }
    }

    pub fn with_disabled_reason(self, reason: Option<impl ToString>) -> Self {
        Self { disabled_reason: reason.map(|reason| reason.to_string()), ..self }
    }

    pub fn is_enabled(&self) -> bool {
        self.disabled_reason.is_none()
    }

    fn draw(&self, canvas: &mut Canvas, area: Area, has_focus: bool) {
        let disabled_color = mix_colors(GRAY, DARK_GRAY, 0.4);
        let annotation_color = if self.is_enabled() { GRAY } else { disabled_color };
        let label_color = match self.is_enabled() {
            true if has_focus => GOLD,
            true => canvas.foreground,
            false => disabled_color,
        };
        let annotation_area = area.skip_columns(area.width / 2);
        let annotation_width = canvas.draw_right_aligned(annotation_area, &self.annotation, annotation_color);
        let gap_width = i32::from(annotation_width > 0);
        let label_area = Area { width: area.width - annotation_width - gap_width, ..area };
        canvas.draw_text(label_area.skip_columns(LABEL_INDENT), &self.label, label_color);
    }
}

#[derive(Clone, Debug)]
pub struct Menu<T> {
    pub rows: Vec<MenuRow<T>>,
    pub cursor_index: usize,
    /// `rows` are laid out in column-major order.
    pub column_count: usize,
}

impl<T: Clone> Menu<T> {
    pub fn new(rows: impl IntoIterator<Item = MenuRow<T>>) -> Self {
        Self { rows: rows.into_iter().collect(), cursor_index: 0, column_count: 1 }
    }

    /// A menu whose rows have only a label, from `text`.
    pub fn from_text_keys(text: &TextCatalog, choices: impl IntoIterator<Item = (T, TextKey)>) -> Self {
        Self::new(choices.into_iter().map(|(value, label_key)| MenuRow::new(value, text.get(label_key))))
    }

    pub fn get_focused_row(&self) -> Option<&MenuRow<T>> {
        self.rows.get(self.cursor_index)
    }

    fn count_rows_per_column(&self) -> usize {
        self.rows.len().div_ceil(self.column_count)
    }

    /// Moves the cursor, which wraps around. For `Key::Confirm` on an enabled row, returns that row's value.
    pub fn handle_key(&mut self, key: Key) -> Option<T> {
        match key {
            Key::Confirm => return self.get_focused_row().filter(|row| row.is_enabled()).map(|row| row.value.clone()),
            Key::FocusRow(row_index) if row_index < self.rows.len() => self.cursor_index = row_index,
            _ if let Some((delta_x, delta_y)) = key.to_direction() => self.move_cursor(delta_x, delta_y),
            _ => {}
        }
        None
    }

    fn move_cursor(&mut self, delta_x: i32, delta_y: i32) {
        if !self.rows.is_empty() {
            let index_delta = delta_y + delta_x * self.count_rows_per_column() as i32;
            self.cursor_index = (self.cursor_index as i32 + index_delta).rem_euclid(self.rows.len() as i32) as usize;
        }
    }

    /// The width that the widest row needs.
    pub fn measure_width(&self) -> i32 {
        let measure_row = |row: &MenuRow<T>| measure_width(&row.label) + measure_width(&row.annotation) + ROW_PADDING;
        self.rows.iter().map(measure_row).max().unwrap_or(0)
    }

    /// Scrolls to keep the cursor inside `area`. Only a menu that `is_active` responds to the mouse.
    pub fn draw(&self, canvas: &mut Canvas, area: Area, is_active: bool) {
        let column_length = self.count_rows_per_column().max(1);
        let column_width = area.width / self.column_count as i32;
        let visible_row_count = area.height.max(1) as usize;
        let max_scroll_offset = column_length.saturating_sub(visible_row_count);
        let cursor_y = self.cursor_index % column_length;
        let scroll_offset = cursor_y.saturating_sub(visible_row_count / 2).min(max_scroll_offset);
        for (row_index, row) in self.rows.iter().enumerate() {
            let x = (row_index / column_length) as i32 * column_width;
            let y = (row_index % column_length) as i32 - scroll_offset as i32;
            if !(0..visible_row_count as i32).contains(&y) {
                continue;
            }
            let row_area = area.get_subarea(x, y, column_width - 1, 1);
            if row_index == self.cursor_index {
                canvas.draw_focus_arrow(row_area.x + 1, row_area.y, "▶", is_active);
            }
            if is_active {
                canvas.add_click_region(row_area, Key::build_row_selection(row_index));
            }
            row.draw(canvas, row_area, is_active && !canvas.is_covered && row_index == self.cursor_index);
        }
        if is_active && !canvas.is_covered {
            canvas.hit_regions.can_scroll_up = self.cursor_index > 0;
            canvas.hit_regions.can_scroll_down = self.cursor_index + 1 < self.rows.len();
        }
        if scroll_offset > 0 {
            canvas.draw_text(area.get_subarea(area.width, 0, 1, 1), "↑", canvas.foreground);
        }
        if scroll_offset < max_scroll_offset {
            canvas.draw_text(area.get_subarea(area.width, area.height - 1, 1, 1), "↓", canvas.foreground);
        }
    }
}
