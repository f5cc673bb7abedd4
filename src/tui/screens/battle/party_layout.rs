//! The party layout: the scene, then the board and the party's status, then the menu, the log and the portrait.

use super::command_input::{CommandInput, SelectionCursor};
use super::common_windows::format_fraction;
use super::layout::{PARTY_MENU_WIDTH, PARTY_STATUS_HEIGHT, PORTRAIT_WIDTH};
use super::screen::BattleScreen;
use crate::battle::{Allegiance, Attribute, BattlerId};
use crate::content::TextKey;
use crate::tui::geometry::Area;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{DANGER_COLOR, GOLD, GRAY, WHITE};
use crate::tui::widgets::menu::MenuRow;

/// The text about the focused row or target. Empty paragraphs are skipped.
#[derive(Default)]
struct Tooltip {
    title: String,
    disabled_reason: String,
    element_summary: String,
    description: String,
}

impl Tooltip {
    fn from_row<Value>(row: &MenuRow<Value>) -> Self {
        Self {
            title: row.label.clone(),
            disabled_reason: row.disabled_reason.clone().unwrap_or_default(),
            element_summary: String::new(),
            description: row.description.clone(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, window: Area) {
        let mut text_area = canvas.draw_window(window, &self.title).inset(1, 0);
        let paragraphs =
            [(&self.disabled_reason, DANGER_COLOR), (&self.element_summary, GOLD), (&self.description, WHITE)];
        for (paragraph, color) in paragraphs {
            if !paragraph.is_empty() {
                let row_count = canvas.draw_paragraph(text_area, paragraph, color);
                text_area = text_area.get_subarea(0, row_count, text_area.width, text_area.height - row_count);
            }
        }
    }
}

impl BattleScreen<'_> {
    pub(super) fn draw_party_layout(&self, canvas: &mut Canvas, options: &Options) {
        let scene_window = self.layout.scene_window;
        self.draw_scene_window(canvas, self.get_fight_name(), options);
        self.draw_fight_counter(canvas, scene_window);
        canvas.draw_right_aligned(scene_window.inset(2, 0), &format!(" {} ", self.format_round_label()), GRAY);
        self.draw_monster_status(canvas, scene_window.inset(1, 1));

        let panel_area = self.layout.panel_area;
        let status_row = Area { height: PARTY_STATUS_HEIGHT, ..panel_area };
        self.draw_board_window(canvas, Area { width: PARTY_MENU_WIDTH, ..status_row });
        self.draw_party_status(canvas, status_row.skip_columns(PARTY_MENU_WIDTH));

        let bottom_row =
            panel_area.get_subarea(0, PARTY_STATUS_HEIGHT, panel_area.width, panel_area.height - PARTY_STATUS_HEIGHT);
        let full_log_window = Area { width: bottom_row.width - PORTRAIT_WIDTH, ..bottom_row };
        self.draw_portrait(canvas, bottom_row.skip_columns(full_log_window.width));

        let footer_key = if self.session.can_undo() { TextKey::KeysPartyBack } else { TextKey::KeysParty };
        if let Some(input) = &self.command_input {
            let log_window = full_log_window.skip_columns(PARTY_MENU_WIDTH);
            self.draw_log_window(canvas, log_window, footer_key);
            self.draw_tooltip(canvas, log_window, input);
            self.draw_party_menu(canvas, Area { width: PARTY_MENU_WIDTH, ..bottom_row }, input);
        } else {
            self.draw_log_window(canvas, full_log_window, footer_key);
        }
    }

    fn draw_party_menu(&self, canvas: &mut Canvas, window: Area, input: &CommandInput) {
        let menu_area = canvas.draw_window(window, &self.create_narrator().get_battler_name(input.actor));
        input.main_menu.draw(canvas, menu_area, input.is_main_menu_active());
        let Some(submenu) = &input.submenu else { return };
        // A long submenu extends upward over the board, except during target selection, which needs the board.
        let height = if input.get_target_menu().is_some() {
            window.height
        } else {
            (submenu.rows.len() as i32 + 2).clamp(window.height, self.layout.panel_area.height)
        };
        let submenu_window = window.get_subarea(0, window.height - height, window.width, height);
        let submenu_area = canvas.draw_window(submenu_window, input.get_submenu_title());
        submenu.draw(canvas, submenu_area, input.cursor.is_none());
    }

    /// Covers the log with the tooltip of the focused row or target, if it has one.
    fn draw_tooltip(&self, canvas: &mut Canvas, window: Area, input: &CommandInput) {
        if let Some(tooltip) = self.build_tooltip(input) {
            tooltip.draw(canvas, window);
            let footer_key = if input.is_main_menu_active() { TextKey::KeysParty } else { TextKey::KeysSubmenu };
            canvas.draw_footer(window, self.content.text.get(footer_key));
        }
    }

    fn build_tooltip(&self, input: &CommandInput) -> Option<Tooltip> {
        match (&input.cursor, &input.submenu) {
            (Some(SelectionCursor::Target { menu, .. }), _) => Some(self.build_target_tooltip(menu.get_focused_row()?)),
            (Some(SelectionCursor::Step { .. }), _) => Some(Tooltip {
                title: self.content.text.get(TextKey::MenuStep).to_owned(),
                description: self.content.text.get(TextKey::AboutStepping).to_owned(),
                ..Tooltip::default()
            }),
            (None, Some(submenu)) => submenu.get_focused_row().map(Tooltip::from_row),
            (None, None) => {
                let row = input.main_menu.get_focused_row()?;
                if row.disabled_reason.is_some() {
                    Some(Tooltip { description: String::new(), ..Tooltip::from_row(row) })
                } else {
                    (!row.description.is_empty()).then(|| Tooltip::from_row(row))
                }
            }
        }
    }

    fn build_target_tooltip(&self, row: &MenuRow<BattlerId>) -> Tooltip {
        let target = row.value;
        let title = match self.timeline.roster[target].get_attribute(&Attribute::Hp) {
            Some(hp) => format!("{} {}", row.label, format_fraction(hp)),
            None => row.label.clone(),
        };
        Tooltip {
            title,
            disabled_reason: row.disabled_reason.clone().unwrap_or_default(),
            element_summary: self.format_element_summary(target),
            description: self.get_battler_description(target).to_owned(),
        }
    }

    /// Draws the portrait of the targeted idol or else of the current actor, and names the next actor below it.
    fn draw_portrait(&self, canvas: &mut Canvas, window: Area) {
        let roster = &self.timeline.roster;
        let get_battler_info = |battler_id| self.session.battle.rules.get_battler_info(battler_id);
        let focused_id = self.get_target_selection().map(|selection| selection.focused_id);
        let focused_idol_id = focused_id.filter(|&battler_id| get_battler_info(battler_id).idol.is_some());
        let inner_area = canvas.draw_window(window, "");
        let border_area = window.inset(1, 0);
        if let Some(battler_id) = focused_idol_id.or(self.timeline.actor) {
            if roster.allegiance(battler_id) == Allegiance::Player {
                canvas.draw_centered(border_area, &format!(" {} ", roster[battler_id].name), GOLD);
            }
            let portrait = self.scene.render_portrait(battler_id, inner_area.width, 2 * inner_area.height);
            canvas.draw_pixels(inner_area, &portrait, 1);
        }
        if self.timeline.outcome.is_none()
            && let Some(&next_actor) = self.list_upcoming_actors().first()
        {
            let label = if get_battler_info(next_actor).is_monster && roster[next_actor].letter.is_some() {
                self.get_board_symbol(next_actor)
            } else {
                roster[next_actor].name.clone()
            };
            canvas.draw_centered(border_area.get_row(window.height - 1), &format!(" → {label} "), GRAY);
        }
    }
}
