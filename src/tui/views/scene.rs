//! Backdrops, and the placement of monster sprites on them.

use crate::content::Content;
use crate::content::art::{Picture, Place, Sprite};
use crate::document::Id;
use crate::tui::geometry::Area;
use crate::tui::render::colors::BLACK;
use crate::tui::render::pixels::PixelBuffer;

/// The pixels between a floating sprite and the ground.
const FLOAT_HEIGHT: i32 = 2;
/// The horizontal padding of each slot, in pixels, if the scene is wide enough.
const SLOT_PADDING: i32 = 8;
const SHADOW_OPACITY: f32 = 0.3;

/// The dimensions of a scene, in pixels.
#[derive(Clone, Copy)]
pub struct SceneLayout {
    pub width: i32,
    pub height: i32,
    /// The row of the backdrop that aligns with the scene's bottom edge.
    pub backdrop_bottom_y: i32,
    /// The row of the scene that sprites stand on.
    pub ground_y: i32,
}

pub const DUEL_LAYOUT: SceneLayout = SceneLayout { width: 42, height: 30, backdrop_bottom_y: 30, ground_y: 28 };
/// The monsters' names and gauges cover its last four pixel rows.
pub const PARTY_LAYOUT: SceneLayout = SceneLayout { width: 78, height: 20, backdrop_bottom_y: 26, ground_y: 16 };

/// A sprite that has been scaled down, if necessary, to fit a scene.
pub struct SceneSprite {
    pub picture: Picture,
    pub is_floating: bool,
}

impl SceneSprite {
    pub fn new(content: &Content, sprite_id: Id<Sprite>, layout: SceneLayout) -> Self {
        let drawing = &content.art.sprites[sprite_id].0;
        let mut picture = drawing.build_picture();
        if picture.width > layout.width || picture.height > layout.height {
            picture = picture.trim_margins().shrink_to_fit(layout.width, layout.height);
        }
        Self { picture, is_floating: drawing.floats }
    }

    pub fn compute_bounds(&self, center_x: i32, layout: SceneLayout) -> Area {
        let Picture { width, height, .. } = self.picture;
        let bottom = if self.is_floating { layout.ground_y - FLOAT_HEIGHT } else { layout.ground_y };
        Area::new(center_x - width / 2, (bottom - height).max(0), width, height)
    }

    /// Draws a shadow on the ground, under the columns of `bounds`.
    pub fn draw_shadow(&self, pixels: &mut PixelBuffer, bounds: Area, layout: SceneLayout) {
        for (y, inset) in [(layout.ground_y - 1, bounds.width / 6), (layout.ground_y, bounds.width / 4)] {
            for x in bounds.x + inset..bounds.x + bounds.width - inset {
                pixels.blend_pixel(x, y, BLACK, SHADOW_OPACITY);
            }
        }
    }
}

/// A horizontal range of a scene, in pixels.
#[derive(Clone, Copy)]
pub struct SceneSlot {
    pub center_x: i32,
    pub width: i32,
}

/// Divides the scene among `sprite_widths`. If their sum exceeds the scene's width, the slots shrink in proportion.
pub fn compute_slots(sprite_widths: &[i32], layout: SceneLayout) -> Vec<SceneSlot> {
    let slot_count = sprite_widths.len() as i32;
    let total_width = sprite_widths.iter().sum::<i32>().max(1);
    let available_width = (total_width + SLOT_PADDING * slot_count).min(layout.width);
    let margin = (layout.width - available_width) / 2;
    let compute_left_edge = |slot_index: usize| {
        let preceding_width: i32 = sprite_widths[..slot_index].iter().sum();
        if total_width <= available_width {
            margin + preceding_width + (available_width - total_width) * slot_index as i32 / slot_count
        } else {
            margin + preceding_width * available_width / total_width
        }
    };
    Vec::from_fn(sprite_widths.len(), |slot_index| {
        let left = compute_left_edge(slot_index);
        let right = compute_left_edge(slot_index + 1);
        SceneSlot { center_x: (left + right) / 2, width: right - left }
    })
}

/// `place_id`, or else the place `meadow` if the content has it.
pub fn resolve_place(content: &Content, place_id: Option<Id<Place>>) -> Option<Id<Place>> {
    place_id.or_else(|| content.names.find("meadow").ok())
}

pub fn render_backdrop(content: &Content, place_id: Option<Id<Place>>, layout: SceneLayout) -> PixelBuffer {
    let Some(place_id) = resolve_place(content, place_id) else { return PixelBuffer::default() };
    let backdrop_id = content.art.places[place_id].backdrop;
    let picture = content.art.backdrops[backdrop_id].0.build_picture();
    PixelBuffer::from_backdrop(&picture, layout.width, layout.height, layout.backdrop_bottom_y)
}

/// A duel's scene with as many of `sprite_ids` as fit side by side, and at least the first.
pub fn render_monster_preview(
    content: &Content,
    place_id: Option<Id<Place>>,
    sprite_ids: &[Id<Sprite>],
    is_monochrome: bool,
) -> PixelBuffer {
    let mut pixels = render_backdrop(content, place_id, DUEL_LAYOUT);
    if is_monochrome {
        pixels.apply_tint(BLACK, 1.0);
    }
    let sprites: Vec<_> =
        sprite_ids.iter().map(|&sprite_id| SceneSprite::new(content, sprite_id, DUEL_LAYOUT)).collect();
    let mut sprite_widths: Vec<_> = sprites.iter().map(|sprite| sprite.picture.width).collect();
    while sprite_widths.len() > 1 && sprite_widths.iter().sum::<i32>() > DUEL_LAYOUT.width {
        sprite_widths.pop();
    }
    for (sprite, slot) in sprites.iter().zip(compute_slots(&sprite_widths, DUEL_LAYOUT)) {
        let bounds = sprite.compute_bounds(slot.center_x, DUEL_LAYOUT);
        sprite.draw_shadow(&mut pixels, bounds, DUEL_LAYOUT);
        pixels.blit_picture(&sprite.picture, bounds.x, bounds.y, |_, _, color| Some(color));
    }
    pixels
}
