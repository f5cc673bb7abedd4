//! The battle scene: a backdrop, the monsters' sprites, and the animations over them.

use super::animation::{AnimationKind, apply_defeat_tint};
use super::timeline::Timeline;
use crate::battle::{BattlerId, Outcome};
use crate::content::Content;
use crate::content::art::{FRAME_MARGIN, Place, Pose, Sprite};
use crate::document::Id;
use crate::session::Bout;
use crate::tui::geometry::Area;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{BLACK, Shades, mix_colors};
use crate::tui::render::pixels::PixelBuffer;
use crate::tui::render::viewport::Viewport;
use crate::tui::views::monster::AnimatedSprite;
use crate::tui::views::pose_badge::draw_pose_badge;
use crate::tui::views::scene::{SceneLayout, SceneSprite, compute_slots, render_backdrop, resolve_place};
use crate::tui::views::terrain::TerrainSnapshot;

const MIN_MONSTER_WIDTH: i32 = 12;

/// How much the terrain is darkened, for contrast with the windows.
const TERRAIN_DIM_RATIO: f32 = 0.45;
/// How much a monster is darkened while the target cursor is on another.
const MONSTER_DIM_RATIO: f32 = 0.5;

/// A monster's horizontal range in the scene, in pixels. All forms of one monster have the same range.
pub struct MonsterSlot {
    pub battler_id: BattlerId,
    pub center_x: i32,
    pub width: i32,
}

/// What a frame of the scene depends on, besides the timeline.
pub struct SceneView<'a> {
    /// If this contains a monster, the other monsters are dimmed.
    pub highlighted_ids: &'a [BattlerId],
    /// The pose that a monster holds between animations.
    pub get_resting_pose: &'a dyn Fn(BattlerId) -> Pose,
    pub options: &'a Options,
    pub beat_index: usize,
    pub is_monochrome: bool,
}

/// The images of one battle, and the positions of its monsters.
pub struct BattleScene<'c> {
    layout: SceneLayout,
    place_id: Option<Id<Place>>,
    backdrop: PixelBuffer,
    terrain_pixels: PixelBuffer,
    /// The journey's map, which overrides the terrain of `place_id`.
    pub journey_terrain: Option<TerrainSnapshot<'c>>,
    /// In battler order: a monster's sprite, a hero's portrait or an idol's icon.
    sprites: Vec<Option<AnimatedSprite<'c>>>,
    /// The sprite of a duel's enemy in each of its `phases`.
    phase_sprites: Vec<Option<AnimatedSprite<'c>>>,
    pub monster_slots: Vec<MonsterSlot>,
}

fn assign_monster_slots(battle: &Bout, sprites: &[Option<AnimatedSprite>], layout: SceneLayout) -> Vec<MonsterSlot> {
    let get_battler_info = |battler_id| battle.rules.get_battler_info(battler_id);
    let monster_ids: Vec<_> =
        battle.field.roster.iter_ids().filter(|&battler_id| get_battler_info(battler_id).is_monster).collect();
    let form_groups: Vec<_> = monster_ids.chunk_by(|_, &next_id| get_battler_info(next_id).is_later_form).collect();
    let measure_widest_form = |form_ids: &&[BattlerId]| {
        let form_sprites = form_ids.iter().filter_map(|&BattlerId(index)| sprites[index].as_ref());
        form_sprites.map(|animated| animated.sprite.picture.width).fold(MIN_MONSTER_WIDTH, i32::max)
    };
    let group_widths: Vec<_> = form_groups.iter().map(measure_widest_form).collect();

    let mut monster_slots = Vec::new();
    for (form_ids, slot) in form_groups.into_iter().zip(compute_slots(&group_widths, layout)) {
        for &battler_id in form_ids {
            monster_slots.push(MonsterSlot { battler_id, center_x: slot.center_x, width: slot.width });
        }
    }
    monster_slots
}

impl<'c> BattleScene<'c> {
    pub fn new(content: &'c Content, battle: &Bout, place_id: Option<Id<Place>>, layout: SceneLayout) -> Self {
        let load_sprite = |sprite_id: Option<Id<Sprite>>| {
            Some(AnimatedSprite::new(&content.art.sprites[sprite_id?].0, SceneSprite::new(content, sprite_id?, layout)))
        };
        let battler_ids = battle.field.roster.iter_ids();
        let sprites: Vec<_> = battler_ids.map(|id| load_sprite(battle.rules.get_battler_info(id).sprite)).collect();
        let phases = battle.as_duel().map_or(&[][..], |duel| &duel.rules.matchup.enemy.phases);
        Self {
            phase_sprites: phases.iter().map(|phase| load_sprite(phase.sprite)).collect(),
            layout,
            place_id: resolve_place(content, place_id),
            backdrop: render_backdrop(content, place_id, layout),
            terrain_pixels: PixelBuffer::default(),
            journey_terrain: None,
            monster_slots: assign_monster_slots(battle, &sprites, layout),
            sprites,
        }
    }

    /// Renders the terrain to fill `viewport`, unless it has that size already or `viewport` is monochrome.
    pub fn resize_terrain(&mut self, viewport: Viewport, content: &Content, scale: i32) {
        let Some(place_id) = self.place_id else { return };
        let width = viewport.area.width / scale + 1;
        let height = 2 * viewport.area.height / scale + 1;
        let is_up_to_date = self.terrain_pixels.width == width && self.terrain_pixels.height == height;
        if is_up_to_date || viewport.color_depth == Shades::Monochrome {
            return;
        }
        self.terrain_pixels = match &self.journey_terrain {
            Some(terrain) => terrain.render(width, height),
            None => PixelBuffer::from_place_terrain(&content.art, place_id, width, height),
        };
        self.terrain_pixels.apply_tint(BLACK, TERRAIN_DIM_RATIO);
    }

    pub fn draw_terrain(&self, canvas: &mut Canvas, scale: i32) {
        canvas.draw_pixels(canvas.get_area(), &self.terrain_pixels, scale);
    }

    fn get_sprite(&self, BattlerId(index): BattlerId) -> Option<&SceneSprite> {
        Some(&self.sprites[index].as_ref()?.sprite)
    }

    /// The sprite of the latest phase that has one, or else the monster's own.
    fn get_animated_sprite(&self, timeline: &Timeline, battler_id: BattlerId) -> Option<&AnimatedSprite<'c>> {
        let phase_count = timeline.roster[battler_id].stance.map_or(0, |stance| stance.phase_index.into());
        self.phase_sprites.iter().take(phase_count).flatten().last().or(self.sprites[battler_id.0].as_ref())
    }

    /// `None` for a battler that is not drawn in the scene.
    fn compute_sprite_bounds(&self, battler_id: BattlerId) -> Option<Area> {
        let slot = self.monster_slots.iter().find(|slot| slot.battler_id == battler_id)?;
        Some(self.get_sprite(battler_id)?.compute_bounds(slot.center_x, self.layout))
    }

    /// A battler's sprite, centered in `width` × `height` pixels.
    pub fn render_portrait(&self, battler_id: BattlerId, width: i32, height: i32) -> PixelBuffer {
        let mut pixels = PixelBuffer::from_fn(width, height, |_, _| BLACK);
        if let Some(SceneSprite { picture, .. }) = self.get_sprite(battler_id) {
            let left = (width - picture.width) / 2;
            // At most an eighth of a tall sprite is cropped from its top.
            let top = ((height - picture.height) / 2).max(-picture.height / 8);
            pixels.blit_picture(picture, left, top, |_, _, color| Some(color));
        }
        pixels
    }

    pub fn render(&self, timeline: &Timeline, view: &SceneView) -> PixelBuffer {
        let highlighted_ids = view.highlighted_ids;
        let mut pixels = self.backdrop.clone();
        if view.is_monochrome {
            pixels.apply_tint(BLACK, 1.0);
        }
        let has_highlighted_monster = self.monster_slots.iter().any(|slot| highlighted_ids.contains(&slot.battler_id));
        for slot in self.monster_slots.iter().filter(|slot| timeline.roster[slot.battler_id].is_active()) {
            let is_dimmed = has_highlighted_monster && !highlighted_ids.contains(&slot.battler_id);
            self.draw_monster(&mut pixels, timeline, slot, is_dimmed, view);
        }
        for animation in &timeline.animations {
            let target_bounds = animation.target.and_then(|target| self.compute_sprite_bounds(target));
            animation.draw_overlay(&mut pixels, target_bounds);
            if !view.options.is_motion_reduced {
                animation.draw_opening(&mut pixels);
            }
        }
        if timeline.outcome == Some(Outcome::Defeat) {
            apply_defeat_tint(&mut pixels, 1.0);
        }
        pixels
    }

    fn draw_monster(
        &self,
        pixels: &mut PixelBuffer,
        timeline: &Timeline,
        slot: &MonsterSlot,
        is_dimmed: bool,
        view: &SceneView,
    ) {
        let Some(animated_sprite) = self.get_animated_sprite(timeline, slot.battler_id) else { return };
        let sprite = &animated_sprite.sprite;
        let is_flash_enabled = view.options.is_flash_enabled();
        let animations = timeline.animations.iter().filter(|animation| match animation.target {
            Some(target) => target == slot.battler_id,
            None => animation.kind == AnimationKind::Entrance,
        });
        let mut bounds = sprite.compute_bounds(slot.center_x, self.layout);
        for animation in animations.clone() {
            let offset = animation.get_sprite_offset();
            bounds.x += offset.x;
            bounds.y += offset.y;
        }
        sprite.draw_shadow(pixels, bounds, self.layout);
        let dim_ratio = if is_dimmed { MONSTER_DIM_RATIO } else { 0.0 };
        let resting_pose = (view.get_resting_pose)(slot.battler_id);
        let animation_pose =
            animations.clone().rev().find_map(|animation| Some((animation.get_pose()?, animation.get_frame_index())));
        let (pose, beat_index) = animation_pose.unwrap_or((resting_pose, view.beat_index));
        let frame = animated_sprite.render_frame(pose, beat_index);
        pixels.blit_picture(&frame, bounds.x - FRAME_MARGIN, bounds.y - FRAME_MARGIN, |x, y, sprite_color| {
            let base_color = mix_colors(sprite_color, BLACK, dim_ratio);
            animations
                .clone()
                .try_fold(base_color, |color, animation| animation.shade_pixel(x, y, color, is_flash_enabled))
        });
        if animation_pose.is_none() {
            draw_pose_badge(pixels, resting_pose, &sprite.picture, bounds);
        }
    }
}
