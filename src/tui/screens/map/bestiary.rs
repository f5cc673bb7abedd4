//! The bestiary, which describes each enemy once it has been encountered.

use super::screen::MapScreen;
use crate::content::TextKey;
use crate::content::dq1::Enemy;
use crate::document::Id;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{GRAY, WHITE};
use crate::tui::views::gallery::{describe_enemy_traits, draw_gallery, format_enemy_stats};
use crate::tui::widgets::menu::{Menu, MenuRow};

impl MapScreen<'_> {
    /// The row of an enemy that has not been encountered is disabled.
    pub(super) fn build_bestiary_menu(&self) -> Menu<Id<Enemy>> {
        let enemy_ids = self.journey.list_bestiary_enemies().into_iter();
        let mut enemies: Vec<_> =
            enemy_ids.map(|enemy_id| (enemy_id, &self.journey.content.dq1.enemies[enemy_id])).collect();
        enemies.sort_by_key(|(_, enemy)| enemy.level);
        Menu::new(enemies.into_iter().map(|(enemy_id, enemy)| match self.journey.bestiary.get(&enemy_id) {
            Some(victory_count) => MenuRow::new(enemy_id, &enemy.name).with_annotation(format!("×{victory_count}")),
            None => MenuRow::new(enemy_id, "? ? ?").with_disabled_reason(Some(self.get_text(TextKey::FieldNotMet))),
        }))
    }

    fn format_bestiary_title(&self, menu: &Menu<Id<Enemy>>) -> String {
        format!("{} {}/{}", self.get_text(TextKey::FieldBestiary), self.journey.bestiary.len(), menu.rows.len())
    }

    /// The title, and a line for each enemy that has been encountered.
    pub(super) fn format_bestiary(&self, menu: &Menu<Id<Enemy>>) -> Vec<String> {
        let content = self.journey.content;
        let mut lines = vec![self.format_bestiary_title(menu)];
        for row in menu.rows.iter().filter(|row| row.is_enabled()) {
            let enemy = &content.dq1.enemies[row.value];
            let stats = format_enemy_stats(&content.text, enemy);
            let traits = describe_enemy_traits(content, enemy, &self.journey.list_found_weaknesses(row.value));
            lines.push(format!("{} {}: {stats}. {traits}", row.label, row.annotation));
        }
        lines
    }

    pub(super) fn draw_bestiary(&self, canvas: &mut Canvas, menu: &Menu<Id<Enemy>>) {
        let Some(row) = menu.get_focused_row() else { return };
        let content = self.journey.content;
        let enemy = &content.dq1.enemies[row.value];
        let title = self.format_bestiary_title(menu);
        let sprite_id = enemy.sprite.filter(|_| row.is_enabled());
        let caption_area = draw_gallery(canvas, content, &title, menu, enemy.place, sprite_id.as_slice());
        if let Some(disabled_reason) = &row.disabled_reason {
            canvas.draw_paragraph(caption_area, disabled_reason, GRAY);
        } else {
            canvas.draw_text(caption_area, &format_enemy_stats(&content.text, enemy), GRAY);
            let traits = describe_enemy_traits(content, enemy, &self.journey.list_found_weaknesses(row.value));
            canvas.draw_paragraph(caption_area.skip_rows(1), &traits, WHITE);
        }
    }
}
