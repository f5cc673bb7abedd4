//! The duel layout: the hero's status, the scene and the command menu side by side, above the log.

use super::command_input::CommandInput;
use super::common_windows::{draw_hp_gauge, format_fraction};
use super::layout::DUEL_SIDEBAR_WIDTH;
use super::screen::BattleScreen;
use crate::battle::{Action, Attribute, StateId};
use crate::content::TextKey;
use crate::rules::MenuCommand;
use crate::rules::dq1::{ENEMY_ID, HERO_ID};
use crate::tui::geometry::Area;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{BLUE, DANGER_COLOR, GOLD, GRAY, GREEN, VIOLET, WHITE, is_hp_low};
use crate::tui::render::text_layout::{measure_width, wrap_text};
use crate::tui::views::pose_badge::get_pose_color;
use crate::tui::widgets::menu::{LABEL_INDENT, Menu};

/// The rows of the hero's status window that precede the hero's states.
const HERO_STAT_ROW_COUNT: i32 = 8;
const MAX_SUBMENU_ROWS: i32 = 10;
/// The columns that a submenu reserves for the advisor's win probabilities.
const ADVICE_WIDTH: i32 = 7;

impl BattleScreen<'_> {
    pub(super) fn draw_duel_layout(&self, canvas: &mut Canvas, options: &Options) {
        let hero_hp = self.timeline.roster[HERO_ID].hp();
        canvas.foreground = if is_hp_low(hero_hp.current, hero_hp.max) { DANGER_COLOR } else { WHITE };
        self.draw_scene_window(canvas, &self.create_narrator().get_battler_name(ENEMY_ID), options);
        self.draw_enemy_labels(canvas);
        self.draw_hero_status(canvas);

        let is_submenu_open = self.command_input.as_ref().is_some_and(|input| input.submenu.is_some());
        let footer_key = if is_submenu_open { TextKey::KeysSubmenu } else { TextKey::KeysDuel };
        self.draw_log_window(canvas, self.layout.panel_area, footer_key);
        self.draw_fight_counter(canvas, self.layout.scene_window);
        if let Some(tell) = self.format_tell() {
            let top_border = self.layout.panel_area.inset(1, 0).get_row(0);
            canvas.draw_highlighted(top_border, &tell, get_pose_color(self.get_resting_pose(ENEMY_ID)));
        }
        if let Some(input) = &self.command_input {
            self.draw_duel_menu(canvas, input);
        }
    }

    /// The line that announces the enemy's next move, while it has one.
    pub(super) fn format_tell(&self) -> Option<String> {
        let enemy = self.timeline.roster.get(ENEMY_ID)?;
        let is_ready =
            enemy.is_active() && enemy.find_state(StateId::Asleep).is_none() && self.timeline.outcome.is_none();
        self.create_narrator().format_tell(enemy.stance.filter(|_| is_ready)?)
    }

    /// The chance that Run succeeds, if the advisor is enabled.
    pub(super) fn format_escape_chance(&self) -> Option<String> {
        let duel = self.session.battle.as_duel().filter(|_| self.advisor.is_enabled)?;
        let probability = self.advisor.get_escape_probability().filter(|_| duel.rules.matchup.can_run)?;
        // Only a certainty reads as one.
        let percent = if probability < 1.0 { (100.0 * probability).round().clamp(1.0, 99.0) } else { 100.0 };
        Some(self.content.text.format_message(TextKey::AdvisorEscape, &[("percent", &percent)]))
    }

    /// Draws the enemy's states, and its HP if the advisor is enabled, on the bottom border of the scene.
    fn draw_enemy_labels(&self, canvas: &mut Canvas) {
        let enemy = &self.timeline.roster[ENEMY_ID];
        let narrator = self.create_narrator();
        let mut labels: Vec<_> =
            enemy.states.iter().map(|state| narrator.get_state_name(state.state_id).to_owned()).collect();
        if self.advisor.is_enabled {
            labels.push(format!("{} {}", self.content.text.get(TextKey::StatusHp), format_fraction(enemy.hp())));
        }
        if !labels.is_empty() && enemy.is_active() {
            let window = self.layout.scene_window;
            let bottom_border = window.inset(1, 0).get_row(window.height - 1);
            canvas.draw_centered(bottom_border, &format!(" {} ", labels.join(" · ")), GOLD);
        }
    }

    fn draw_hero_status(&self, canvas: &mut Canvas) {
        let Some(hero) = &self.timeline.duel_hero else { return };
        let narrator = self.create_narrator();
        let battler = &self.timeline.roster[HERO_ID];
        let mp = battler.get_attribute(&Attribute::Mp).unwrap_or_default();
        // The strike or the move that ends a battle has spent the hero's stance.
        let is_spent = |state_id| {
            self.timeline.outcome.is_some()
                && matches!(state_id, StateId::Defending | StateId::Focused | StateId::Reckless)
        };
        let state_ids = Vec::from_iter(battler.states.iter().map(|state| state.state_id).filter(|&id| !is_spent(id)));
        let height = HERO_STAT_ROW_COUNT + state_ids.len() as i32 + 2;
        let window = self.layout.bounds.get_subarea(1, 1, DUEL_SIDEBAR_WIDTH - 2, height);
        let text_area = canvas.draw_window(window, &narrator.get_battler_name(HERO_ID)).inset(1, 0);

        let exp_to_next_level =
            hero.get_exp_to_next_level(&self.content.dq1).map_or("–".to_owned(), |exp| exp.to_string());
        let foreground = canvas.foreground;
        let stat_rows = [
            (0, TextKey::StatusLv, hero.level.to_string(), foreground),
            (1, TextKey::StatusHp, format_fraction(battler.hp()), foreground),
            (3, TextKey::StatusMp, format_fraction(mp), foreground),
            (5, TextKey::StatusGold, hero.gold.to_string(), foreground),
            (6, TextKey::StatusExp, hero.exp.to_string(), foreground),
            (7, TextKey::StatusNext, exp_to_next_level, GRAY),
        ];
        for (y, label_key, value, color) in stat_rows {
            canvas.draw_text(text_area.get_row(y), self.content.text.get(label_key), color);
            canvas.draw_right_aligned(text_area.get_row(y), &value, color);
        }
        draw_hp_gauge(canvas, text_area.get_row(2), battler.hp());
        canvas.draw_gauge(text_area.get_row(4), mp.current, mp.max, BLUE);
        for (y, state_id) in (HERO_STAT_ROW_COUNT..).zip(state_ids) {
            canvas.draw_centered(text_area.get_row(y), narrator.get_state_name(state_id), VIOLET);
        }
    }

    fn draw_duel_menu(&self, canvas: &mut Canvas, input: &CommandInput) {
        let bounds = self.layout.bounds;
        let height = input.main_menu.rows.len() as i32 + 2;
        let sidebar = bounds.get_subarea(bounds.width - DUEL_SIDEBAR_WIDTH, 1, DUEL_SIDEBAR_WIDTH, height);
        let window = if self.advisor.is_enabled { sidebar } else { sidebar.inset(1, 0) };
        let inner_area = canvas.draw_window(window, self.content.text.get(TextKey::MenuTitle));
        input.main_menu.draw(canvas, inner_area, input.submenu.is_none());
        let advice_area = Area { width: inner_area.width - 1, ..inner_area };
        self.draw_advice(canvas, advice_area, &input.main_menu, MenuCommand::has_action);
        self.draw_advice_legend(canvas, window);

        if let Some(submenu) = &input.submenu {
            self.draw_duel_submenu(canvas, window, input, submenu);
        } else if let Some(row) = input.main_menu.get_focused_row()
            && let reason = row.disabled_reason.as_ref().unwrap_or(&row.description)
            && !reason.is_empty()
        {
            let line_count = wrap_text(reason, window.width - 4).len() as i32;
            let tooltip_window = window.get_subarea(0, window.height, window.width, line_count + 2);
            let text_area = canvas.draw_window(tooltip_window, "").inset(1, 0);
            canvas.draw_paragraph(text_area, reason, GRAY);
        }
    }

    /// Draws `submenu` right-aligned with `menu_window`, starting below the focused row if it fits.
    fn draw_duel_submenu(&self, canvas: &mut Canvas, menu_window: Area, input: &CommandInput, submenu: &Menu<Action>) {
        let row_count = (submenu.rows.len() as i32).min(MAX_SUBMENU_ROWS);
        let advice_width = if self.advisor.is_enabled { ADVICE_WIDTH } else { 0 };
        let width = submenu.measure_width().clamp(24, 32) + advice_width + 2;
        let line_counts = submenu.rows.iter().map(|row| wrap_text(&row.description, width - 4).len() as i32);
        let description_height = line_counts.max().unwrap_or(0).clamp(2, 4);
        let height = row_count + description_height + 2;
        let top = (input.main_menu.cursor_index as i32 + 2).min(MAX_SUBMENU_ROWS + 6 - height);
        let window = menu_window.get_subarea(menu_window.width - width, top, width, height);
        let inner_area = canvas.draw_window(window, input.get_submenu_title());

        submenu.draw(canvas, inner_area.get_subarea(0, 0, inner_area.width - advice_width, row_count), true);
        let advice_area = inner_area.get_subarea(0, 0, inner_area.width - 1, row_count);
        self.draw_advice(canvas, advice_area, submenu, |row_action, action| row_action == action);
        self.draw_advice_legend(canvas, window);
        if let Some(row) = submenu.get_focused_row() {
            let description_area = inner_area.get_subarea(1, row_count, inner_area.width - 2, description_height);
            match &row.disabled_reason {
                Some(reason) => canvas.draw_paragraph(description_area, reason, DANGER_COLOR),
                None => canvas.draw_paragraph(description_area, &row.description, GRAY),
            };
        }
    }

    /// Says on the bottom border of `window` what the advisor's figures are.
    fn draw_advice_legend(&self, canvas: &mut Canvas, window: Area) {
        if self.advisor.is_enabled {
            let label = format!(" {} ", self.content.text.get(TextKey::AdvisorLegend));
            canvas.draw_right_aligned(window.inset(1, 0).get_row(window.height - 1), &label, GRAY);
        }
    }

    /// Draws the win probability of each enabled row of `menu`, unless the menu scrolls. The best is green.
    fn draw_advice<Value: Copy>(
        &self,
        canvas: &mut Canvas,
        area: Area,
        menu: &Menu<Value>,
        has_action: impl Fn(Value, Action) -> bool,
    ) {
        if menu.rows.len() as i32 > area.height {
            return;
        }
        for (y, row) in (0..).zip(&menu.rows) {
            if row.disabled_reason.is_none()
                && let Some(label) = self.advisor.format_win_probability(|action| has_action(row.value, action))
            {
                let escape = self.format_escape_chance().filter(|_| has_action(row.value, Action::Flee));
                let color = if label.is_best { GREEN } else { GRAY };
                let annotation = escape.unwrap_or(label.text);
                // The widest annotation also takes the margin, to keep a space after the row's label.
                let is_tight = measure_width(&row.label) + measure_width(&annotation) + LABEL_INDENT >= area.width;
                canvas.draw_right_aligned(
                    Area { width: area.width + i32::from(is_tight), ..area.get_row(y) },
                    &annotation,
                    color,
                );
            }
        }
    }
}
