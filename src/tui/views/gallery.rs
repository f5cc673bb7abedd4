//! A menu beside a picture of its focused row, for the single fights, the bestiary and the preview.

use super::descriptions::format_elements;
use super::scene::render_monster_preview;
use crate::content::art::{Place, Sprite};
use crate::content::dq1::{Element, Enemy};
use crate::content::{Content, TextCatalog, TextKey};
use crate::document::Id;
use crate::tui::geometry::Area;
use crate::tui::render::canvas::{Canvas, MIN_HEIGHT, MIN_WIDTH};
use crate::tui::render::pixels::PixelBuffer;
use crate::tui::widgets::menu::Menu;

/// The lowest resistance that an enemy's description mentions.
const MIN_LISTED_RESISTANCE: i64 = 8;

/// Draws a gallery whose picture shows `sprite_ids` at `place_id`. Returns the caption area under the picture.
pub fn draw_gallery<T: Clone>(
    canvas: &mut Canvas,
    content: &Content,
    title: &str,
    menu: &Menu<T>,
    place_id: Option<Id<Place>>,
    sprite_ids: &[Id<Sprite>],
) -> Area {
    let is_monochrome = canvas.is_monochrome();
    draw_gallery_with(canvas, title, menu, content.text.get(TextKey::KeysSubmenu), |_, _| {
        render_monster_preview(content, place_id, sprite_ids, is_monochrome)
    })
}

/// Draws a gallery whose picture is `render_picture(width, height)`. Returns the caption area under the picture.
pub fn draw_gallery_with<T: Clone>(
    canvas: &mut Canvas,
    title: &str,
    menu: &Menu<T>,
    footer_hint: &str,
    render_picture: impl FnOnce(i32, i32) -> PixelBuffer,
) -> Area {
    let gallery_area = canvas.get_area().center_subarea(MIN_WIDTH, MIN_HEIGHT);
    canvas.clear_area(canvas.get_area());
    let menu_area = canvas.draw_window(gallery_area.get_subarea(2, 0, 31, MIN_HEIGHT), title);
    menu.draw(canvas, menu_area, true);

    let picture_title = menu.get_focused_row().map_or("", |row| &row.label);
    let picture_area = canvas.draw_window(gallery_area.get_subarea(34, 0, 44, 17), picture_title);
    canvas.draw_pixels(picture_area, &render_picture(picture_area.width, 2 * picture_area.height), 1);

    let caption_window = gallery_area.get_subarea(34, 17, 44, 7);
    let caption_area = canvas.draw_window(caption_window, "").inset(1, 0);
    canvas.draw_footer(caption_window, footer_hint);
    caption_area
}

pub fn format_enemy_stats(text: &TextCatalog, enemy: &Enemy) -> String {
    text.format_message(
        TextKey::TitleEnemy,
        &[("hp", &*enemy.max_hp), ("strength", &*enemy.strength), ("agility", &*enemy.agility)],
    )
}

/// The `about` text of `enemy` and its `known_weaknesses`. For an enemy without a pattern, also its moves and the
/// effects that it resists strongly.
pub fn describe_enemy_traits(content: &Content, enemy: &Enemy, known_weaknesses: &[Id<Element>]) -> String {
    let mut sentences = Vec::from_iter(format_elements(content, TextKey::AboutWeak, known_weaknesses));
    sentences.extend(enemy.about.as_ref().map(ToString::to_string));
    if enemy.pattern.is_none() {
        sentences.extend(describe_classic_traits(content, enemy));
    }
    sentences.join(" ")
}

fn describe_classic_traits(content: &Content, enemy: &Enemy) -> Vec<String> {
    let text = &content.text;
    let action_rules = [enemy.support_move, enemy.attack_move].into_iter().flatten();
    let move_names: Vec<&str> = action_rules.map(|rule| &*content.dq1.moves[rule.move_id].name).collect();
    let mut resistance_names = Vec::new();
    for (resistance, name_key) in [(enemy.resist.sleep, TextKey::FieldSleep), (enemy.resist.hurt, TextKey::FieldFire)] {
        if *resistance >= MIN_LISTED_RESISTANCE {
            resistance_names.push(text.get(name_key));
        }
    }
    let mut sentences = Vec::new();
    for (sentence_key, names) in [(TextKey::FieldMoves, move_names), (TextKey::AboutTough, resistance_names)] {
        if !names.is_empty() {
            sentences.push(text.format_message(sentence_key, &[("names", &names.join(text.get(TextKey::Comma)))]));
        }
    }
    sentences
}
