//! The status bar: the hero's stats, the next goal and the compass.

use std::f64::consts::FRAC_PI_4;

use super::screen::MapScreen;
use crate::content::TextKey;
use crate::content::art::Rgb;
use crate::content::world::Goal;
use crate::tui::geometry::Area;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{BLUE, DANGER_COLOR, GOLD, GRAY, GREEN, WHITE, is_hp_low};
use crate::tui::render::text_layout::measure_width;

pub const STATUS_BAR_HEIGHT: i32 = 4;
/// The compass points at the route's square that is this many steps after the next one.
const COMPASS_LOOKAHEAD_STEPS: usize = 2;
/// One arrow for each octant, clockwise from east.
const COMPASS_ARROWS: [&str; 8] = ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"];

pub struct StatusValue {
    pub label_key: TextKey,
    pub text: String,
    color: Rgb,
}

impl MapScreen<'_> {
    fn is_hero_hp_low(&self) -> bool {
        is_hp_low(self.journey.hero.hp, self.journey.hero.max_hp)
    }

    pub(super) fn format_status_values(&self) -> [StatusValue; 5] {
        let hero = &self.journey.hero;
        let hp_color = if self.is_hero_hp_low() { DANGER_COLOR } else { GREEN };
        let remaining_exp = hero.get_exp_to_next_level(&self.journey.content.dq1);
        let remaining_exp_text = remaining_exp.map_or("–".to_owned(), |exp| exp.to_string());
        [
            StatusValue { label_key: TextKey::StatusLv, text: hero.level.to_string(), color: WHITE },
            StatusValue { label_key: TextKey::StatusHp, text: format!("{}/{}", hero.hp, hero.max_hp), color: hp_color },
            StatusValue { label_key: TextKey::StatusMp, text: format!("{}/{}", hero.mp, hero.max_mp), color: BLUE },
            StatusValue { label_key: TextKey::StatusGold, text: hero.gold.to_string(), color: GOLD },
            StatusValue { label_key: TextKey::FieldNextLevel, text: remaining_exp_text, color: WHITE },
        ]
    }

    /// Empty if the hero has reached `goal.level`.
    pub(super) fn format_level_warning(&self, goal: &Goal) -> String {
        if *goal.level > self.journey.hero.level {
            self.format_text(TextKey::FieldGoalLevel, &[("level", &*goal.level)])
        } else {
            String::new()
        }
    }

    /// The direction of the route to the next goal, and the number of remaining steps.
    fn format_compass(&self) -> Option<String> {
        let target_square = self.iter_route().take(COMPASS_LOOKAHEAD_STEPS + 1).last()?;
        let delta_x = target_square.x - self.journey.position.x;
        let delta_y = target_square.y - self.journey.position.y;
        let angle_radians = f64::from(delta_y).atan2(f64::from(delta_x));
        let octant_index = (angle_radians / FRAC_PI_4).round().rem_euclid(8.0) as usize;
        let step_count = self.route_map.as_ref()?.count_steps(&self.journey);
        Some(format!("{} {step_count}", COMPASS_ARROWS[octant_index]))
    }

    pub(super) fn draw_status_bar(&self, canvas: &mut Canvas, window: Area) {
        canvas.foreground = if self.is_hero_hp_low() { DANGER_COLOR } else { WHITE };
        let text_area = canvas.draw_window(window, self.journey.get_location_name()).inset(1, 0);
        self.draw_hero_stats(canvas, text_area.get_row(0));

        let goal_row = text_area.get_row(1);
        let compass = self.format_compass().unwrap_or_default();
        canvas.draw_right_aligned(goal_row, &compass, GOLD);
        self.draw_goal_or_status(canvas, Area { width: goal_row.width - measure_width(&compass) - 1, ..goal_row });
        canvas.foreground = WHITE;
    }

    fn draw_hero_stats(&self, canvas: &mut Canvas, mut area: Area) {
        let name_width = canvas.draw_text(area, &self.format_hero_name(), canvas.foreground);
        area = area.skip_columns(name_width + 2);
        for value in self.format_status_values() {
            let label_width = canvas.draw_text(area, self.get_text(value.label_key), GRAY);
            area = area.skip_columns(label_width + 1);
            let value_width = canvas.draw_text(area, &value.text, value.color);
            area = area.skip_columns(value_width + 2);
        }
    }

    fn draw_goal_or_status(&self, canvas: &mut Canvas, area: Area) {
        if self.has_status_message() {
            canvas.draw_text(area, &self.status_message, GOLD);
        } else if let Some(goal) = self.journey.find_next_goal() {
            let goal_width = canvas.draw_text(area, &goal.text, WHITE);
            canvas.draw_text(area.skip_columns(goal_width + 1), &self.format_level_warning(goal), GRAY);
        } else {
            canvas.draw_text(area, self.get_text(TextKey::FieldNoGoal), GRAY);
        }
    }
}
