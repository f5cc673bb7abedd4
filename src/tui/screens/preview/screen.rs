//! The preview as a screen of the app: its keys, its clock and its frame.

use std::mem;
use std::time::Duration;

use super::file_watcher::POLL_INTERVAL;
use super::item::PreviewItem;
use super::state::Preview;
use crate::content::TextKey;
use crate::tui::input::keys::Key;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::WHITE;
use crate::tui::render::viewport::Viewport;
use crate::tui::screens::handler::{ScreenContext, ScreenHandler, Transition};
use crate::tui::widgets::pager::Pager;
use crate::tui::widgets::prompt::Prompt;

impl<'c> ScreenHandler<'c> for Preview {
    fn handle_key(&mut self, key: Key, context: ScreenContext) -> Option<Transition<'c>> {
        if let Some(pager) = &mut self.pager {
            if !pager.handle_key(key) {
                self.pager = None;
            }
            return None;
        }
        let previous_cursor_index = self.menu.cursor_index;
        let detail_item = self.get_focused_item().filter(|_| self.is_detail_view);
        match key {
            Key::Leave => return Some(Transition::Quit),
            Key::Back if detail_item.is_none() => return Some(Transition::Quit),
            Key::Back | Key::Confirm => self.is_detail_view = detail_item.is_none(),
            Key::Help => {
                let settings = &context.options.settings;
                self.pager = Some(Pager::from_help_sections(&self.content.text, &[TextKey::HelpPreview1], settings));
            }
            Key::ReadLog => self.pager = self.build_error_pager(),
            _ => self.handle_navigation_key(key, detail_item),
        }
        let has_focus_changed = self.menu.cursor_index != previous_cursor_index;
        if has_focus_changed {
            self.selected_key = self.get_focused_key().cloned();
        }
        // An enemy's battle is the same in every pose, and finding its fair level takes a search.
        if has_focus_changed || !self.is_detail_view || !matches!(detail_item, Some(PreviewItem::Enemy(_))) {
            self.prepare_detail_view(has_focus_changed);
        }
        None
    }

    fn draw(&self, canvas: &mut Canvas, options: &Options) {
        canvas.is_covered = self.pager.is_some();
        match self.menu.get_focused_row() {
            Some(row) if self.is_detail_view => self.draw_detail_view(canvas, row, options),
            _ => self.draw_list(canvas),
        }
        canvas.foreground = WHITE;
        canvas.is_covered = false;
        if let Some(error) = &self.load_error {
            self.draw_error(canvas, error);
        }
        if let Some(pager) = &self.pager {
            pager.draw(canvas, &self.content.text);
        }
    }

    /// The preview has no `--plain` mode.
    fn build_prompt(&self) -> Prompt {
        Prompt::default()
    }

    fn tick(&mut self, elapsed: Duration, _options: &Options) -> Option<Transition<'c>> {
        self.time_since_poll += elapsed;
        if self.time_since_poll >= POLL_INTERVAL {
            self.time_since_poll = Duration::ZERO;
            if self.watcher.poll_changes() {
                self.reload();
            }
        }
        None
    }

    fn resize(&mut self, viewport: Viewport) {
        if let Some(pager) = &mut self.pager {
            pager.resize(viewport);
        }
    }

    fn get_redraw_delay(&self, _options: &Options) -> Option<Duration> {
        Some(POLL_INTERVAL.saturating_sub(self.time_since_poll))
    }
}

impl Preview {
    /// `detail_item` is the item that fills the screen, if any does.
    fn handle_navigation_key(&mut self, key: Key, detail_item: Option<PreviewItem>) {
        match (detail_item, key.to_direction()) {
            (Some(PreviewItem::Map(_)), _) if key == Key::Map => self.is_map_overview = !self.is_map_overview,
            (Some(PreviewItem::Map(_)), Some((delta_x, delta_y))) => {
                self.map_cursor.x += delta_x;
                self.map_cursor.y += delta_y;
            }
            (Some(_), Some((delta_x, 0))) => self.variant_index += i64::from(delta_x),
            (None, Some((delta_x, 0))) => self.menu.cursor_index = self.find_group_start_index(delta_x),
            _ => {
                self.menu.handle_key(key);
            }
        }
    }

    /// A group is a sequence of rows with the same variant of [`PreviewItem`]. Returns the first row of the group at
    /// `group_offset` from the focused one, wrapping around.
    fn find_group_start_index(&self, group_offset: i32) -> usize {
        let rows = &self.menu.rows;
        if rows.is_empty() {
            return 0;
        }
        let get_variant = |row_index: usize| mem::discriminant(&rows[row_index].value.item);
        let is_group_start =
            |&row_index: &usize| row_index == 0 || get_variant(row_index) != get_variant(row_index - 1);
        let start_indexes: Vec<_> = (0..rows.len()).filter(is_group_start).collect();
        let group_index = start_indexes.partition_point(|&start_index| start_index <= self.menu.cursor_index) - 1;
        start_indexes[(group_index as i32 + group_offset).rem_euclid(start_indexes.len() as i32) as usize]
    }

    /// The full text of `load_error`.
    fn build_error_pager(&self) -> Option<Pager> {
        let report = self.load_error.as_ref()?.to_string();
        let paragraphs = report.lines().map(|line| (line.to_owned(), None)).collect();
        Some(Pager::new(self.content.text.get(TextKey::PreviewBroken), paragraphs, 0))
    }
}
