//! Composes a frame from the screen, the modals and the notification. Drawing changes no state.

use std::time::Duration;

use ratatui::buffer::Buffer;

use super::modal::Modal;
use super::state::AppState;
use crate::content::TextKey;
use crate::tui::input::mouse::HitRegions;
use crate::tui::render::canvas::{Canvas, MIN_HEIGHT, MIN_WIDTH};
use crate::tui::render::colors::{DANGER_COLOR, GOLD, WHITE};

use crate::tui::render::viewport::Viewport;

/// The focus arrow is visible for most of each period. Any key restarts the period.
const BLINK_PERIOD: Duration = Duration::from_millis(900);
const BLINK_ON_DURATION: Duration = Duration::from_millis(650);

/// What drawing a frame found out.
#[derive(Default)]
pub struct FrameInfo {
    /// Where the terminal's cursor goes, for screen readers.
    pub focus_position: Option<(u16, u16)>,
    /// `None` if the frame ignores the mouse.
    pub hit_regions: Option<HitRegions>,
}

impl AppState<'_> {
    fn compute_blink_phase(&self) -> Duration {
        Duration::from_nanos((self.time_since_key.as_nanos() % BLINK_PERIOD.as_nanos()) as u64)
    }

    pub fn get_redraw_delay(&self) -> Duration {
        let phase = self.compute_blink_phase();
        let blink_delay = if phase < BLINK_ON_DURATION { BLINK_ON_DURATION - phase } else { BLINK_PERIOD - phase };
        let screen_delay = self.get_screen().get_redraw_delay(&self.options).filter(|_| !self.is_paused());
        let notification_delay = self.notification.as_ref().map(|notification| notification.remaining_time);
        [screen_delay, notification_delay].into_iter().flatten().fold(blink_delay, Duration::min)
    }

    pub fn draw(&self, buffer: &mut Buffer, viewport: Viewport) -> FrameInfo {
        let mut canvas = Canvas::new(buffer, &self.options.settings);
        if viewport.is_too_small() {
            self.draw_size_warning(&mut canvas);
            return FrameInfo::default();
        }
        canvas.color_depth = viewport.color_depth;
        canvas.is_blink_on = self.compute_blink_phase() < BLINK_ON_DURATION;
        if !self.options.is_motion_reduced {
            let period_count = self.time_since_key.div_duration_f64(BLINK_PERIOD) as usize;
            canvas.beat_index = 2 * period_count + usize::from(!canvas.is_blink_on);
        }
        canvas.is_footer_hidden = self.notification.is_some();
        canvas.is_covered = self.is_paused();
        self.get_screen().draw(&mut canvas, &self.options);

        // The screen's shake and danger color do not apply to what covers it.
        canvas.offset = (0, 0);
        canvas.foreground = WHITE;
        canvas.is_covered = false;
        self.draw_modals(&mut canvas);
        if let Some(notification) = &self.notification {
            let screen_area = canvas.get_area();
            canvas.draw_highlighted(screen_area.get_row(screen_area.height - 1), notification.get_current_line(), GOLD);
        }
        FrameInfo {
            focus_position: canvas.focus_position.and_then(|(x, y)| Some((x.try_into().ok()?, y.try_into().ok()?))),
            hit_regions: Some(canvas.hit_regions),
        }
    }

    fn draw_size_warning(&self, canvas: &mut Canvas) {
        let area = canvas.get_area();
        let required_size = format!("{MIN_WIDTH}×{MIN_HEIGHT}");
        let actual_size = format!("{}×{}", area.width, area.height);
        let message =
            self.content.text.format_message(TextKey::TooSmall, &[("need", &required_size), ("have", &actual_size)]);
        canvas.clear_area(area);
        canvas.draw_paragraph(area, &message, DANGER_COLOR);
    }

    fn draw_modals(&self, canvas: &mut Canvas) {
        if self.modals.iter().all(|modal| modal.as_dialog().is_none()) {
            self.get_screen().draw_dialog(canvas);
        }
        for modal in &self.modals {
            match modal {
                Modal::Dialog(dialog) | Modal::TextInput(dialog, _) => {
                    let window = dialog.draw(canvas, canvas.get_area());
                    canvas.draw_footer(window, self.content.text.get(TextKey::KeysSubmenu));
                }
                Modal::Pager(pager) => pager.draw(canvas, &self.content.text),
            }
        }
    }
}
