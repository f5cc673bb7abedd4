//! The windows and formatting that both layouts use.

use std::mem;

use super::animation::AnimationKind;
use super::scene::SceneView;
use super::screen::{BattleScreen, CommandSource};
use crate::battle::{ActiveState, AttributeValue, BattlerId, StateId};
use crate::content::TextKey;
use crate::content::art::{Pose, Rgb};
use crate::tui::geometry::Area;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{DANGER_COLOR, GOLD, GRAY, GREEN};
use crate::tui::render::text_layout::measure_width;

/// Formats `value` as `current/max`.
pub fn format_fraction(value: AttributeValue) -> String {
    format!("{}/{}", value.current, value.max)
}

pub fn draw_hp_gauge(canvas: &mut Canvas, area: Area, hp: AttributeValue) {
    canvas.draw_gauge(area, hp.current, hp.max, get_hp_color(hp));
}

fn get_hp_color(hp: AttributeValue) -> Rgb {
    if 4 * hp.current <= hp.max {
        DANGER_COLOR
    } else if 2 * hp.current <= hp.max {
        GOLD
    } else {
        GREEN
    }
}

fn draw_banner(canvas: &mut Canvas, scene_area: Area, label: &str) {
    let previous_foreground = mem::replace(&mut canvas.foreground, GOLD);
    let inner_area = canvas.draw_window(scene_area.center_subarea(measure_width(label) + 6, 3), "");
    canvas.draw_centered(inner_area, label, GOLD);
    canvas.foreground = previous_foreground;
}

impl BattleScreen<'_> {
    pub(super) fn draw_scene_window(&self, canvas: &mut Canvas, title: &str, options: &Options) {
        let scene_area = canvas.draw_window(self.layout.scene_window, title);
        let highlighted_ids = self.get_target_selection().map_or_default(|selection| selection.affected_ids);
        let view = SceneView {
            highlighted_ids: &highlighted_ids,
            get_resting_pose: &|battler_id| self.get_resting_pose(battler_id),
            options,
            beat_index: canvas.beat_index,
            is_monochrome: canvas.is_monochrome(),
        };
        let pixels = self.scene.render(&self.timeline, &view);
        canvas.draw_pixels(scene_area, &pixels, self.layout.scale);
        let banner_key = self.timeline.animations.iter().find_map(|animation| match animation.kind {
            AnimationKind::Victory => Some(TextKey::BannerVictory),
            AnimationKind::LevelUp => Some(TextKey::BannerLevelUp),
            _ => None,
        });
        if let Some(banner_key) = banner_key {
            draw_banner(canvas, scene_area, self.content.text.get(banner_key));
        }
    }

    /// The pose that a monster holds between animations.
    pub(super) fn get_resting_pose(&self, battler_id: BattlerId) -> Pose {
        let battler = &self.timeline.roster[battler_id];
        let is_sleep = |state: &ActiveState| match state.state_id.as_party() {
            Some(state_id) => self.content.names.get_id_str(state_id) == "sleep",
            None => state.state_id == StateId::Asleep,
        };
        if let Some(pose) = self.preview_pose {
            pose
        } else if battler.states.iter().any(is_sleep) {
            Pose::Asleep
        } else {
            let stance =
                battler.stance.and_then(|position| self.session.battle.as_duel()?.rules.matchup.get_stance(position));
            stance.map_or_default(|stance| stance.pose)
        }
    }

    /// `menu_footer_key` is the footer's text while the command menu is open.
    pub(super) fn draw_log_window(&self, canvas: &mut Canvas, window: Area, menu_footer_key: TextKey) {
        let text_area = canvas.draw_window(window, "").inset(1, 0);
        self.timeline.log.draw(canvas, text_area);
        let footer_key = match self.command_source {
            CommandSource::Preview { footer_key } => footer_key,
            _ if self.timeline.is_waiting_for_key() => TextKey::KeysGoOn,
            CommandSource::Auto { .. } if !self.is_outcome_decided => TextKey::KeysAuto,
            _ if self.command_input.is_none() => TextKey::KeysSkip,
            _ => menu_footer_key,
        };
        canvas.draw_footer(window, self.content.text.get(footer_key));
        if self.timeline.is_waiting_for_key() {
            canvas.draw_focus_arrow(window.x + window.width - 3, window.y + window.height - 2, "▼", true);
        }
    }

    /// Draws the fight counter on the top border of `window`.
    pub(super) fn draw_fight_counter(&self, canvas: &mut Canvas, window: Area) {
        if !self.fight_counter_label.is_empty() {
            canvas.draw_text(window.inset(2, 0), &format!(" {} ", self.fight_counter_label), GRAY);
        }
    }

    pub(super) fn format_round_label(&self) -> String {
        self.content.text.format_message(TextKey::StatusRound, &[("round", &self.timeline.round_number.max(1))])
    }
}
