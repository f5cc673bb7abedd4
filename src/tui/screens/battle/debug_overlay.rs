//! The debug view of the engine, drawn over the scene. The digit keys toggle its layers.

use serde_json::Value;

use super::layout::LayoutKind;
use super::screen::BattleScreen;
use crate::battle::BattlerId;
use crate::narration::{DebugLayer, build_debug_view};
use crate::tui::geometry::Area;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{GOLD, GRAY, WHITE};
use crate::tui::render::text_layout::wrap_text;

impl BattleScreen<'_> {
    pub(super) fn draw_debug_overlay(&self, canvas: &mut Canvas) {
        let scene_area = self.layout.scene_window.inset(1, 1);
        // A duel has windows on both sides of the scene, which stay visible.
        let margin = if self.layout.kind == LayoutKind::Duel { scene_area.x } else { 1 };
        let overlay_area = Area { x: margin, width: canvas.get_area().width - 2 * margin, ..scene_area };

        let mut tab_labels = Vec::new();
        let mut visible_layers = Vec::new();
        for (index, (layer, is_visible)) in DebugLayer::ALL.into_iter().zip(self.is_debug_layer_visible).enumerate() {
            tab_labels.push(format!("{}{}{}", index + 1, if is_visible { '•' } else { ' ' }, layer.as_str()));
            if is_visible {
                visible_layers.push(layer);
            }
        }
        canvas.draw_text(overlay_area, &tab_labels.join(" "), GOLD);

        let debug_view = build_debug_view(self.create_narrator(), &DebugLayer::ALL);
        let focused_id = self.get_target_selection().map(|selection| selection.focused_id);
        let inspected_id = focused_id.or(self.timeline.actor).unwrap_or(BattlerId(0));
        let mut free_area = overlay_area.get_subarea(0, 1, overlay_area.width, overlay_area.height - 1);
        // Each layer may use an equal share of the rows that the layers before it have left.
        for (remaining_count, layer) in (1..=visible_layers.len() as i32).rev().zip(visible_layers) {
            let paragraphs = format_layer(layer, &debug_view[layer.as_str()], inspected_id);
            let lines: Vec<_> = paragraphs
                .iter()
                .flat_map(|paragraph| wrap_text(paragraph, free_area.width))
                .take((free_area.height / remaining_count) as usize)
                .collect();
            let line_count = lines.len() as i32;
            let color = if remaining_count % 2 == 0 { WHITE } else { GRAY };
            canvas.clear_area(Area { height: line_count, ..free_area });
            for (y, line) in (0..).zip(&lines) {
                canvas.draw_text(free_area.get_row(y), line, color);
            }
            free_area = free_area.get_subarea(0, line_count, free_area.width, free_area.height - line_count);
        }
    }
}

/// The paragraphs of one layer. Events and draws are listed newest first.
fn format_layer(layer: DebugLayer, layer_json: &Value, BattlerId(battler_index): BattlerId) -> Vec<String> {
    match (layer, layer_json) {
        (DebugLayer::Battler, battlers) => vec![format_json_compact(&battlers[battler_index])],
        (DebugLayer::Events, Value::Array(events)) => events.iter().rev().map(format_json_compact).collect(),
        (DebugLayer::Draws, Value::Array(draws)) => {
            let labels: Vec<_> = draws.iter().rev().map(format_draw).collect();
            vec![labels.join(", ")]
        }
        _ => vec![format_json_compact(layer_json)],
    }
}

fn format_draw(draw: &Value) -> String {
    format!("{} {}/{}", format_json_compact(&draw["purpose"]), draw["result"], draw["bound"])
}

/// Formats `value` without quotes and braces, and omits fields that are null or an empty array.
fn format_json_compact(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(format_json_compact).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) if fields.contains_key("current") => format!("{}/{}", value["current"], value["max"]),
        Value::Object(fields) => {
            let labels: Vec<_> = fields
                .iter()
                .filter(|(_, field)| !field.is_null() && !field.as_array().is_some_and(Vec::is_empty))
                .map(|(key, field)| format!("{key}:{}", format_json_compact(field)))
                .collect();
            labels.join(" ")
        }
        scalar => scalar.to_string(),
    }
}
