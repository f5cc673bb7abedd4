//! The party layout's status panels: names, gauges and badges of the monsters and the heroes.

use super::animation::AnimationKind;
use super::command_input::TargetSelection;
use super::common_windows::{draw_hp_gauge, format_fraction};
use super::screen::BattleScreen;
use crate::battle::{Action, Allegiance, Attribute, AttributeValue, BattlerId, Buff};
use crate::content::TextKey;
use crate::content::art::Rgb;
use crate::content::party::{KO_STATE_ID, State};
use crate::rules::ActionCategory;
use crate::tui::geometry::Area;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{
    BLUE, CYAN, DANGER_COLOR, DARK_GRAY, GOLD, GRAY, GREEN, ORANGE, RED, VIOLET, WHITE, is_hp_low,
};
use crate::tui::render::text_layout::measure_width;

const MAX_MONSTER_LABEL_WIDTH: i32 = 22;
const MAX_MONSTER_GAUGE_WIDTH: i32 = 14;
/// The columns of a hero's row that precede the badges.
const BADGE_COLUMN_OFFSET: i32 = 37;
const MAX_MP_WIDTH: i32 = 5;
/// The columns reserved for the ` +N` that counts omitted badges.
const OVERFLOW_BADGE_WIDTH: i32 = 3;

/// The abbreviation of a state or a buff.
struct Badge {
    label: String,
    color: Rgb,
}

impl Badge {
    fn from_state(state: &State) -> Self {
        Self {
            label: state.badge.as_ref().map_or_else(|| state.name.chars().take(3).collect(), ToString::to_string),
            color: if state.helpful { GREEN } else { VIOLET },
        }
    }

    fn from_buff(buff: &Buff, stat_label: String) -> Self {
        let arrow = if buff.amount > 0 { "↑" } else { "↓" };
        let arrow_count = buff.amount.unsigned_abs().min(2) as usize;
        Self { label: stat_label + &arrow.repeat(arrow_count), color: if buff.amount > 0 { GOLD } else { BLUE } }
    }
}

fn measure_badges(badges: &[Badge]) -> i32 {
    badges.iter().map(|badge| measure_width(&badge.label) + 1).sum::<i32>() - 1
}

/// Replaces the badges that exceed `max_width` with their count.
fn truncate_badges(badges: &mut Vec<Badge>, max_width: i32) {
    if measure_badges(badges) <= max_width {
        return;
    }
    let total_count = badges.len();
    while !badges.is_empty() && measure_badges(badges) + OVERFLOW_BADGE_WIDTH > max_width {
        badges.pop();
    }
    badges.push(Badge { label: format!("+{}", total_count - badges.len()), color: GRAY });
}

fn draw_badges(canvas: &mut Canvas, mut area: Area, badges: &[Badge]) {
    canvas.clear_area(Area { width: measure_badges(badges), ..area });
    for badge in badges {
        let badge_width = canvas.draw_text(area, &badge.label, badge.color);
        area = area.skip_columns(badge_width + 1);
    }
}

/// Omits the maximum if the fraction is wider than [`MAX_MP_WIDTH`].
fn format_mp(mp: Option<AttributeValue>) -> String {
    let Some(mp) = mp else { return "–".to_owned() };
    let fraction = format_fraction(mp);
    if fraction.len() as i32 <= MAX_MP_WIDTH { fraction } else { mp.current.to_string() }
}

impl BattleScreen<'_> {
    /// The badges of a battler's states and then of its buffs, truncated to `max_width`.
    fn build_badges(&self, battler_id: BattlerId, max_width: i32) -> Vec<Badge> {
        let battler = &self.timeline.roster[battler_id];
        let narrator = self.create_narrator();
        let state_ids = battler
            .states
            .iter()
            .filter_map(|state| state.state_id.as_party())
            .filter(|&state_id| state_id != KO_STATE_ID)
            .chain(battler.is_knocked_out.then_some(KO_STATE_ID));
        let state_badges =
            state_ids.filter_map(|state_id| self.content.party.states.get(state_id)).map(Badge::from_state);
        let buff_badges =
            battler.buffs.iter().map(|buff| Badge::from_buff(buff, narrator.get_stat_badge(buff.buff_id)));
        let mut badges = state_badges.chain(buff_badges).collect();
        truncate_badges(&mut badges, max_width);
        badges
    }

    /// Whether a battler is the current actor, or is affected by the action being targeted.
    fn is_highlighted(&self, battler_id: BattlerId, selection: Option<&TargetSelection>) -> bool {
        self.timeline.actor == Some(battler_id)
            || selection.is_some_and(|selection| selection.affected_ids.contains(&battler_id))
    }

    /// Draws each monster's name, letter and HP below its sprite, and its badges on the window's border.
    pub(super) fn draw_monster_status(&self, canvas: &mut Canvas, scene_area: Area) {
        let selection = self.get_target_selection();
        let status_area = scene_area.get_subarea(0, scene_area.height - 2, scene_area.width, 2);
        canvas.clear_area(status_area);
        for slot in &self.scene.monster_slots {
            let monster_id = slot.battler_id;
            let monster = &self.timeline.roster[monster_id];
            if !monster.is_active() {
                continue;
            }
            let center_x = slot.center_x * self.layout.scale;
            let width = (slot.width * self.layout.scale - 1).min(MAX_MONSTER_LABEL_WIDTH);
            let label_area = status_area.get_subarea(center_x - width / 2, 0, width, 2);
            let name_color = if self.is_highlighted(monster_id, selection.as_ref()) { GOLD } else { WHITE };
            canvas.draw_centered(label_area, &monster.name, name_color);

            // The gauge is one column narrower than the label, which separates adjacent gauges.
            let mut gauge_area = label_area.get_row(1).center_subarea((width - 1).min(MAX_MONSTER_GAUGE_WIDTH), 1);
            if let Some(letter) = monster.letter {
                let letter_width =
                    canvas.draw_text(gauge_area, &letter.to_string(), self.get_battler_color(monster_id));
                gauge_area = gauge_area.skip_columns(letter_width + 1);
            }
            draw_hp_gauge(canvas, gauge_area, monster.hp());

            let badges = self.build_badges(monster_id, width);
            draw_badges(canvas, label_area.get_row(2).center_subarea(measure_badges(&badges), 1), &badges);
            let click_area = Area { y: scene_area.y, height: scene_area.height, ..label_area };
            self.add_target_click_region(canvas, click_area, monster_id);
            if selection.as_ref().is_some_and(|selection| selection.focused_id == monster_id) {
                canvas.draw_focus_arrow(scene_area.x + center_x, scene_area.y, "▼", true);
            }
        }
    }

    pub(super) fn draw_party_status(&self, canvas: &mut Canvas, window: Area) {
        let selection = self.get_target_selection();
        let inner_area = canvas.draw_window(window, "");
        for (header_key, right_edge) in [(TextKey::StatusHp, 22), (TextKey::StatusMp, 34), (TextKey::StatusTp, 38)] {
            let header = format!(" {} ", self.content.text.get(header_key));
            canvas.draw_right_aligned(window.get_subarea(0, 0, right_edge, 1), &header, GRAY);
        }
        for (y, hero_id) in (0..inner_area.height).zip(self.timeline.roster.iter_by_allegiance(Allegiance::Player)) {
            self.draw_hero_row(canvas, inner_area.get_row(y), hero_id, selection.as_ref());
        }
    }

    fn draw_hero_row(&self, canvas: &mut Canvas, row: Area, hero_id: BattlerId, selection: Option<&TargetSelection>) {
        let hero = &self.timeline.roster[hero_id];
        let hp = hero.hp();
        let latest_animation = self.timeline.animations.iter().rfind(|animation| animation.target == Some(hero_id));
        let animation_kind = latest_animation.map(|animation| animation.kind);
        let name_color = match animation_kind {
            Some(AnimationKind::Shake) => RED,
            Some(AnimationKind::Sparkle(color)) => color,
            _ if !hero.is_active() => DARK_GRAY,
            _ if self.is_highlighted(hero_id, selection) => GOLD,
            _ if is_hp_low(hp.current, hp.max) => DANGER_COLOR,
            _ => WHITE,
        };
        self.add_target_click_region(canvas, row, hero_id);
        self.draw_hero_name(canvas, row.get_subarea(2, 0, 10, 1), hero_id, name_color);

        let hp_color = if name_color == GOLD { WHITE } else { name_color };
        canvas.draw_right_aligned(row.get_subarea(11, 0, 9, 1), &format_fraction(hp), hp_color);
        draw_hp_gauge(canvas, row.get_subarea(21, 0, 5, 1), hp);
        let mp_label = format_mp(hero.get_attribute(&Attribute::Mp));
        canvas.draw_right_aligned(row.get_subarea(27, 0, MAX_MP_WIDTH, 1), &mp_label, BLUE);
        let tp_label = hero.get_current_value(&Attribute::Tp).to_string();
        canvas.draw_right_aligned(row.get_subarea(33, 0, 3, 1), &tp_label, ORANGE);

        let badge_area = row.skip_columns(BADGE_COLUMN_OFFSET);
        if let Some(AnimationKind::FloatingNumber { amount, color }) = animation_kind {
            let sign = if color == GREEN { '+' } else { '-' };
            canvas.draw_text(badge_area, &format!("{sign}{amount}"), if color == WHITE { RED } else { color });
        } else {
            draw_badges(canvas, badge_area, &self.build_badges(hero_id, badge_area.width));
        }

        if selection.is_some_and(|selection| selection.focused_id == hero_id) {
            canvas.draw_focus_arrow(row.x, row.y, "▶", true);
        } else if self.command_input.is_some()
            && let Some(command) = self.session.battle.field.iter_queued_commands(hero_id).next()
        {
            canvas.draw_text(row, self.get_queued_action_symbol(hero_id, command.action), GRAY);
        }
    }

    /// Prefixes the name with the hero's board symbol, if that is a number instead of the name's initial.
    fn draw_hero_name(&self, canvas: &mut Canvas, mut area: Area, hero_id: BattlerId, color: Rgb) {
        let name = &self.timeline.roster[hero_id].name;
        let symbol = self.get_board_symbol(hero_id);
        if !name.starts_with(&symbol) {
            let prefix_width = canvas.draw_text(area, &format!("{symbol} "), CYAN);
            area = area.skip_columns(prefix_width);
        }
        canvas.draw_text(area, name, color);
    }

    fn get_queued_action_symbol(&self, hero_id: BattlerId, action: Action) -> &'static str {
        let action_info = self.session.battle.rules.get_action_info(hero_id, action);
        if action == Action::Guard {
            "■"
        } else if action_info.is_some_and(|info| info.category == ActionCategory::Magic) {
            "*"
        } else {
            "✓"
        }
    }
}
