//! The geometry of the battle screen. Both layouts fill 80×24. A larger screen gets a taller log, then larger pixels.

use crate::content::TextKey;
use crate::session::Bout;
use crate::tui::geometry::Area;
use crate::tui::render::canvas::{MIN_HEIGHT, MIN_WIDTH};
use crate::tui::views::scene::{DUEL_LAYOUT, PARTY_LAYOUT, SceneLayout};

const MAX_EXTRA_LOG_ROWS: i32 = 4;

/// The columns on each side of a duel's scene, for the hero's status and the command menu.
pub const DUEL_SIDEBAR_WIDTH: i32 = 18;
const DUEL_LOG_WIDTH: i32 = 64;

/// The width of the party layout's left column: the board, and the command menu below it.
pub const PARTY_MENU_WIDTH: i32 = 26;
/// The height of the party layout's middle row: the board and the party's status.
pub const PARTY_STATUS_HEIGHT: i32 = 6;
pub const PORTRAIT_WIDTH: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutKind {
    Duel,
    Party,
}

impl LayoutKind {
    pub fn from_battle(battle: &Bout) -> Self {
        match battle {
            Bout::Duel(_) => Self::Duel,
            Bout::Party(_) => Self::Party,
        }
    }

    pub fn get_scene_layout(self) -> SceneLayout {
        match self {
            Self::Duel => DUEL_LAYOUT,
            Self::Party => PARTY_LAYOUT,
        }
    }

    pub fn get_help_section(self) -> TextKey {
        match self {
            Self::Duel => TextKey::HelpDuel1,
            Self::Party => TextKey::HelpParty1,
        }
    }
}

/// The areas of one layout at one screen size.
#[derive(Clone, Copy, Debug)]
pub struct BattleLayout {
    pub kind: LayoutKind,
    /// The columns per pixel of the scene.
    pub scale: i32,
    /// The bounding box of all windows, centered on the screen.
    pub bounds: Area,
    pub scene_window: Area,
    /// The windows below the scene.
    pub panel_area: Area,
    /// The log's text area while the command menu is open.
    pub min_log_area: Area,
}

impl BattleLayout {
    pub fn new(kind: LayoutKind, screen_area: Area) -> Self {
        let scene_layout = kind.get_scene_layout();
        let scene_row_count = scene_layout.height / 2;
        let max_scale_by_width = 1 + (screen_area.width - MIN_WIDTH) / scene_layout.width;
        let max_scale_by_height = 1 + (screen_area.height - MIN_HEIGHT) / scene_row_count;
        let scale = max_scale_by_width.min(max_scale_by_height);

        let width = MIN_WIDTH + (scale - 1) * scene_layout.width;
        let base_height = MIN_HEIGHT + (scale - 1) * scene_row_count;
        let extra_log_row_count = ((screen_area.height - base_height) / 2).min(MAX_EXTRA_LOG_ROWS);
        let bounds = screen_area.center_subarea(width, base_height + extra_log_row_count);

        let scene_height = scene_row_count * scale + 2;
        let panel_height = bounds.height - scene_height;
        let center_panels =
            |panel_width: i32| bounds.get_subarea((width - panel_width) / 2, scene_height, panel_width, panel_height);
        match kind {
            LayoutKind::Duel => {
                let scene_window =
                    bounds.get_subarea(DUEL_SIDEBAR_WIDTH, 0, scene_layout.width * scale + 2, scene_height);
                let panel_area = center_panels(DUEL_LOG_WIDTH);
                Self { kind, scale, bounds, scene_window, panel_area, min_log_area: panel_area.inset(2, 1) }
            }
            LayoutKind::Party => {
                let scene_window = Area { height: scene_height, ..bounds };
                let panel_area = center_panels(MIN_WIDTH);
                let log_window = panel_area.get_subarea(
                    PARTY_MENU_WIDTH,
                    PARTY_STATUS_HEIGHT,
                    MIN_WIDTH - PARTY_MENU_WIDTH - PORTRAIT_WIDTH,
                    panel_height - PARTY_STATUS_HEIGHT,
                );
                Self { kind, scale, bounds, scene_window, panel_area, min_log_area: log_window.inset(2, 1) }
            }
        }
    }
}
