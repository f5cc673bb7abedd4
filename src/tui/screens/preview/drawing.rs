//! Draws the parts of the preview: the list, the detail view and the load error.

use super::caption::build_caption;
use super::entries::PreviewRow;
use super::item::{PoseStep, PreviewItem};
use super::map_view::{draw_map, render_overview};
use super::scaling::render_scaled_picture;
use super::state::Preview;
use crate::content::TextKey;
use crate::content::art::Picture;
use crate::document::LoadError;
use crate::tui::options::Options;
use crate::tui::render::canvas::{Canvas, MIN_HEIGHT, MIN_WIDTH};
use crate::tui::render::colors::{DANGER_COLOR, GRAY, WHITE};
use crate::tui::render::pixels::PixelBuffer;
use crate::tui::render::viewport::Viewport;
use crate::tui::screens::battle::BattleScreen;
use crate::tui::views::gallery::draw_gallery_with;
use crate::tui::views::monster::AnimatedSprite;
use crate::tui::views::pose_badge::get_pose_name_key;
use crate::tui::views::scene::{SceneSprite, render_monster_preview};

/// Every view has this many rows under its scene, so the error does not cover the scene.
const ERROR_PANEL_HEIGHT: i32 = 7;

impl Preview {
    pub(super) fn draw_list(&self, canvas: &mut Canvas) {
        let text = &self.content.text;
        let is_monochrome = canvas.is_monochrome();
        let focused_item = self.get_focused_item();
        let render_picture = |width, height| {
            focused_item.map_or_default(|item| self.render_thumbnail(item, width, height, is_monochrome))
        };
        let title = text.get(TextKey::PreviewTitle);
        let mut caption_area =
            draw_gallery_with(canvas, title, &self.menu, text.get(TextKey::KeysPreview), render_picture);
        let caption = match focused_item {
            Some(item) => build_caption(&self.content, item),
            None => vec![text.format_message(TextKey::PreviewEmpty, &[])],
        };
        for (line_index, line) in caption.iter().enumerate() {
            let row_count = canvas.draw_paragraph(caption_area, line, if line_index == 0 { WHITE } else { GRAY });
            caption_area = caption_area.skip_rows(row_count);
        }
    }

    fn render_thumbnail(&self, item: PreviewItem, width: i32, height: i32, is_monochrome: bool) -> PixelBuffer {
        if let PreviewItem::Map(map_id) = item {
            render_overview(&self.content, map_id, None, width, height, is_monochrome)
        } else if let Some(picture) = item.build_picture(&self.content) {
            render_scaled_picture(&picture, width, height, is_monochrome)
        } else {
            let scene = item.build_scene(&self.content);
            render_monster_preview(&self.content, scene.place_id, &scene.sprite_ids, is_monochrome)
        }
    }

    pub(super) fn draw_detail_view(&self, canvas: &mut Canvas, row: &PreviewRow, options: &Options) {
        let item = row.value.item;
        let text = &self.content.text;
        let mut caption = build_caption(&self.content, item);
        let pose_step = item.select_pose_step(&self.content, self.variant_index);
        if let Some(pose) = pose_step.and_then(|step| step.pose) {
            caption.push(text.format_message(TextKey::PreviewPose, &[("name", &text.get(get_pose_name_key(pose)))]));
        }
        let hint_key = match item {
            PreviewItem::Duel(..) | PreviewItem::Party(..) => TextKey::KeysPreviewFight,
            _ if pose_step.is_some() => TextKey::KeysPreviewPoses,
            _ => TextKey::KeysPreviewClose,
        };
        if let Some(setup) = &self.battle_setup {
            let mut battle_screen = BattleScreen::new_preview(&self.content, setup.clone(), &caption, hint_key);
            if let Some(PoseStep { pose, stance }) = pose_step {
                battle_screen.set_preview_pose(pose, stance);
            }
            battle_screen.resize(Viewport { area: canvas.get_area(), color_depth: canvas.color_depth });
            battle_screen.draw(canvas, options);
        } else if let PreviewItem::Map(map_id) = item {
            draw_map(canvas, &self.content, map_id, self.map_cursor, self.is_map_overview);
        } else if let Some(mut picture) = item.build_picture(&self.content) {
            if let (PreviewItem::Sprite(sprite_id), Some(PoseStep { pose: Some(pose), .. })) = (item, pose_step) {
                let definition = &self.content.art.sprites[sprite_id].0;
                let sprite = AnimatedSprite::new(definition, SceneSprite { picture, is_floating: definition.floats });
                picture = sprite.render_frame(pose, canvas.beat_index);
            }
            self.draw_picture(canvas, &picture, &row.label, &caption.join("  "), hint_key);
        }
    }

    fn draw_picture(&self, canvas: &mut Canvas, picture: &Picture, title: &str, caption: &str, hint_key: TextKey) {
        let window = canvas.get_area();
        let mut picture_area = canvas.draw_window(window, title);
        if self.load_error.is_some() {
            picture_area.height -= ERROR_PANEL_HEIGHT - 1;
        }
        let pixels =
            render_scaled_picture(picture, picture_area.width, 2 * picture_area.height, canvas.is_monochrome());
        canvas.draw_pixels(picture_area, &pixels, 1);
        canvas.draw_text(window.inset(2, 0).get_row(window.height - 1), &format!(" {caption} "), GRAY);
        canvas.draw_footer(window, self.content.text.get(hint_key));
    }

    /// Draws the first diagnostic of `error`, without its empty gutter lines.
    pub(super) fn draw_error(&self, canvas: &mut Canvas, error: &LoadError) {
        let text = &self.content.text;
        let screen_area = canvas.get_area();
        let view_height = if self.is_detail_view { screen_area.height } else { MIN_HEIGHT };
        let window = screen_area.center_subarea(MIN_WIDTH, view_height).skip_rows(view_height - ERROR_PANEL_HEIGHT);
        canvas.foreground = DANGER_COLOR;
        let text_area = canvas.draw_window(window, text.get(TextKey::PreviewBroken)).inset(1, 0);
        canvas.foreground = WHITE;
        let diagnostic_count = error.diagnostic_count();
        if diagnostic_count > 1 {
            let counter = text.format_message(TextKey::RunCounter, &[("number", &1), ("count", &diagnostic_count)]);
            canvas.draw_text(window.inset(2, 0), &format!(" {counter} "), GRAY);
        }
        let report = error.to_string();
        let mut lines = report.lines().take_while(|line| !line.is_empty()).filter(|line| line.trim() != "|");
        let heading_height = canvas.draw_paragraph(text_area, lines.next().unwrap_or_default(), DANGER_COLOR);
        for (y, line) in (heading_height..text_area.height).zip(lines) {
            canvas.draw_text(text_area.get_row(y), line, WHITE);
        }
        canvas.draw_footer(window, text.get(TextKey::KeysPreviewError));
    }
}
