//! The preview's state, and how it survives a reload.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::entries::PreviewEntry;
use super::file_watcher::FileWatcher;
use super::item::PreviewItem;
use super::map_view::MapCursor;
use super::source::PreviewSource;
use crate::content::Content;
use crate::document::{LoadError, format_suggestion, normalize_name};
use crate::session::BattleSetup;
use crate::tui::widgets::menu::Menu;
use crate::tui::widgets::pager::Pager;

/// The preview screen.
pub struct Preview {
    source: PreviewSource,
    pub(super) watcher: FileWatcher,
    pub(super) time_since_poll: Duration,
    /// The last content that loaded successfully. No other field borrows it, so the next load frees it.
    pub(super) content: Arc<Content>,
    pub(super) menu: Menu<PreviewEntry>,
    /// The key or name of the last selected entry. Each reload restores the focus to it, even if an earlier reload
    /// had removed it.
    pub(super) selected_key: Option<String>,
    /// Whether the focused item fills the screen.
    pub(super) is_detail_view: bool,
    /// The battle that the detail view shows.
    pub(super) battle_setup: Option<BattleSetup>,
    /// Selects among the battles that the focused fight can produce, or among a monster's poses.
    pub(super) variant_index: i64,
    pub(super) map_cursor: MapCursor,
    /// Whether a map's detail view shows the whole map, instead of the tiles around `map_cursor`.
    pub(super) is_map_overview: bool,
    /// The error of the last load, if it failed.
    pub(super) load_error: Option<LoadError>,
    pub(super) pager: Option<Pager>,
}

impl Preview {
    /// Opens the detail view of the entry called `name`, or the list if `name` is `None`. If `source` fails to load,
    /// the preview still opens and shows the error, with the interface text of `fallback_content`.
    pub fn open(source: PreviewSource, name: Option<String>, fallback_content: Content) -> Result<Self, LoadError> {
        let mut preview = Self {
            source,
            watcher: FileWatcher::new(&[]),
            time_since_poll: Duration::ZERO,
            content: fallback_content.into(),
            menu: Menu::new([]),
            is_detail_view: name.is_some(),
            selected_key: name,
            battle_setup: None,
            variant_index: 0,
            map_cursor: MapCursor::default(),
            is_map_overview: false,
            load_error: None,
            pager: None,
        };
        preview.reload();
        if let Some(name) = &preview.selected_key
            && preview.load_error.is_none()
            && preview.find_row_index(name).is_none()
        {
            return Err(preview.create_unknown_name_error(name));
        }
        Ok(preview)
    }

    fn create_unknown_name_error(&self, name: &str) -> LoadError {
        let ids: BTreeSet<_> = self.menu.rows.iter().map(|row| row.value.id.as_str()).collect();
        let suggestion = format_suggestion(&normalize_name(name), ids);
        let suffix = suggestion.map_or_default(|suggestion| format!("; {suggestion}"));
        LoadError::new(format!("there is nothing called `{name}` to show{suffix}"))
    }

    /// An exact match of an entry's key takes precedence over any other name.
    fn find_row_index(&self, name: &str) -> Option<usize> {
        let rows = &self.menu.rows;
        let exact_match_index = rows.iter().position(|row| row.value.key == name);
        exact_match_index.or_else(|| rows.iter().position(|row| row.value.has_name(name)))
    }

    pub(super) fn get_focused_item(&self) -> Option<PreviewItem> {
        self.menu.get_focused_row().map(|row| row.value.item)
    }

    pub(super) fn get_focused_key(&self) -> Option<&String> {
        self.menu.get_focused_row().map(|row| &row.value.key)
    }

    /// A failed load sets `load_error` and keeps the previous content.
    pub(super) fn reload(&mut self) {
        self.watcher = FileWatcher::new(&self.source.pack_paths);
        self.pager = None;
        let (content, rows) = match self.source.load() {
            Ok(content_and_rows) => content_and_rows,
            Err(error) => {
                self.load_error = Some(error);
                return;
            }
        };
        let previous_key = self.get_focused_key().cloned();
        self.content = content.into();
        self.menu.rows = rows;
        self.load_error = None;

        let key_to_focus = self.selected_key.as_ref().or(previous_key.as_ref());
        let row_index = key_to_focus.and_then(|key| self.find_row_index(key)).unwrap_or(self.menu.cursor_index);
        self.menu.cursor_index = row_index.min(self.menu.rows.len().saturating_sub(1));
        self.prepare_detail_view(previous_key.as_ref() != self.get_focused_key());
    }

    /// Precomputes what the detail view needs, to keep drawing fast.
    pub(super) fn prepare_detail_view(&mut self, has_focus_changed: bool) {
        if has_focus_changed {
            self.variant_index = 0;
        }
        let focused_item = self.get_focused_item();
        self.battle_setup = match focused_item {
            Some(item) if self.is_detail_view => item.create_battle_setup(&self.content, self.variant_index),
            _ => None,
        };
        if let Some(PreviewItem::Map(map_id)) = focused_item {
            if has_focus_changed {
                self.map_cursor = MapCursor::find_start(&self.content, map_id);
            }
            self.map_cursor.clamp_to_map(&self.content.world.maps[map_id]);
        }
    }
}
