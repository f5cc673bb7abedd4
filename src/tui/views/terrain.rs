//! Renders the tiles around the hero.

use foldhash::HashMap;

use crate::campaign::journey::{Journey, Square};
use crate::content::art::{Picture, Rgb, TILE_SIZE, Tile};
use crate::document::Id;
use crate::tui::render::colors::{BLACK, Shades, WHITE, mix_colors};
use crate::tui::render::pixels::PixelBuffer;

/// How far an explored square that is not lit is mixed toward black. With 16 colors it is dithered instead.
const EXPLORED_DIM_FACTOR: f32 = 0.72;

/// A copy of the journey's state, which can be rendered later at any size.
pub struct TerrainSnapshot<'c> {
    journey: Journey<'c>,
}

impl<'c> TerrainSnapshot<'c> {
    pub fn new(journey: &Journey<'c>) -> Self {
        Self { journey: journey.clone() }
    }

    pub fn render(&self, width: i32, height: i32) -> PixelBuffer {
        render_terrain(&self.journey, width, height, Shades::Many)
    }
}

/// A color that is mixed into a square's pixels.
#[derive(Clone, Copy)]
pub struct Tint {
    color: Rgb,
    opacity: f32,
}

impl Tint {
    const NONE: Self = Self { color: BLACK, opacity: 0.0 };

    pub fn apply_to(self, base_color: Rgb) -> Rgb {
        mix_colors(base_color, self.color, self.opacity)
    }
}

/// The top left pixel of the hero's tile, in a buffer of `width` by `height` pixels.
pub fn get_center_tile_origin(width: i32, height: i32) -> (i32, i32) {
    // With an even y, a tile's pixel rows pair up into cells in the same way at every window size.
    ((width - TILE_SIZE) / 2, (height - TILE_SIZE) / 4 * 2)
}

/// Whether `square` has a spot that is still of interest. An opened chest or a defeated guard is not.
fn is_landmark(journey: &Journey, square: Square) -> bool {
    journey.location_index.find_spot(square).is_some_and(|spot_id| {
        let spot = &journey.content.world.spots[spot_id];
        !journey.visited_spot_ids.contains(&spot_id) || spot.town.is_some() || spot.spring || spot.leads_to.is_some()
    })
}

/// The tile of the spot on `square`. Only a town keeps its tile after a visit.
fn find_spot_tile(journey: &Journey, square: Square) -> Option<Id<Tile>> {
    let spot_id = journey.location_index.find_spot(square)?;
    let spot = &journey.content.world.spots[spot_id];
    if spot.town.is_none() && journey.visited_spot_ids.contains(&spot_id) {
        return None;
    }
    match spot.tile {
        None if spot.guard.is_some() => journey.content.names.find("guard").ok(),
        tile_id => tile_id,
    }
}

/// The ground's tile, then the spot's. Outside the map, the nearest ground tile repeats.
pub fn iter_tiles(journey: &Journey, square: Square) -> impl Iterator<Item = Id<Tile>> + use<> {
    let grid = &journey.get_current_map().squares;
    let nearest_square =
        Square { x: square.x.clamp(0, grid.width as i32 - 1), y: square.y.clamp(0, grid.height as i32 - 1), ..square };
    let ground_tile = journey.get_ground(nearest_square).map(|ground| ground.tile);
    ground_tile.into_iter().chain(find_spot_tile(journey, square))
}

/// In monochrome, grass and water would be the same gray, so harmless ground is darkened and obstacles are lightened.
pub fn get_tint(journey: &Journey, square: Square, is_monochrome: bool) -> Tint {
    if !is_monochrome || is_landmark(journey, square) {
        return Tint::NONE;
    }
    match journey.get_terrain_damage(square) {
        Some(0) => Tint { color: BLACK, opacity: 0.75 },
        Some(_) => Tint::NONE,
        None => Tint { color: WHITE, opacity: 0.1 },
    }
}

/// Renders `width` by `height` pixels, centered on the hero. A square that is neither lit nor explored is black.
pub fn render_terrain(journey: &Journey, width: i32, height: i32, color_depth: Shades) -> PixelBuffer {
    let mut pixels = PixelBuffer::from_fn(width, height, |_, _| BLACK);
    let mut picture_cache = HashMap::<Id<Tile>, Picture>::default();
    let (center_left, center_top) = get_center_tile_origin(width, height);
    let radius_x = center_left / TILE_SIZE + 2;
    let radius_y = center_top / TILE_SIZE + 2;
    for delta_y in -radius_y..=radius_y {
        for delta_x in -radius_x..=radius_x {
            let square = journey.position.offset_by((delta_x, delta_y));
            let is_lit = journey.is_visible(square);
            if !is_lit && !journey.has_explored(square) {
                continue;
            }
            let dim_factor = if is_lit { 0.0 } else { get_dim_factor(color_depth) };
            let is_dithered = !is_lit && color_depth == Shades::Ansi16 && !is_landmark(journey, square);
            let tint = get_tint(journey, square, color_depth == Shades::Monochrome);
            let left = center_left + delta_x * TILE_SIZE;
            let top = center_top + delta_y * TILE_SIZE;
            for tile_id in iter_tiles(journey, square) {
                let picture = picture_cache
                    .entry(tile_id)
                    .or_insert_with(|| journey.content.art.tiles[tile_id].0.build_picture());
                pixels.blit_picture(picture, left, top, |x, y, color| {
                    let is_drawn = !is_dithered || (x + y) % 2 == 0;
                    is_drawn.then(|| mix_colors(tint.apply_to(color), BLACK, dim_factor))
                });
            }
        }
    }
    pixels
}

fn get_dim_factor(color_depth: Shades) -> f32 {
    match color_depth {
        Shades::Many => EXPLORED_DIM_FACTOR,
        Shades::Ansi16 => 0.0,
        Shades::Monochrome => EXPLORED_DIM_FACTOR / 2.0,
    }
}
