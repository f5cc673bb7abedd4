//! Draws one frame of the battle screen.

use super::animation::{Animation, Offset};
use super::command_input::CommandInput;
use super::layout::LayoutKind;
use super::screen::BattleScreen;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;

impl BattleScreen<'_> {
    pub fn draw(&self, canvas: &mut Canvas, options: &Options) {
        self.scene.draw_terrain(canvas, self.layout.scale);
        // At instant speed the menu opens before the shake ends. The first cursor movement stops the shake.
        if options.is_shake_enabled() && self.command_input.as_ref().is_none_or(CommandInput::is_in_initial_state) {
            let mut shake_offsets = self.timeline.animations.iter().filter_map(Animation::get_shake_offset);
            let Offset { x, y } = shake_offsets.next().unwrap_or_default();
            canvas.offset = (x, y);
        }
        match self.layout.kind {
            LayoutKind::Duel => self.draw_duel_layout(canvas, options),
            LayoutKind::Party => self.draw_party_layout(canvas, options),
        }
        if options.is_debug {
            self.draw_debug_overlay(canvas);
        }
    }
}
