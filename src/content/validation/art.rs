//! Validates pictures and scenery, and loads the PNG files that pictures refer to.

use super::context::ValidationContext;
use super::grid::validate_grid;
use super::png_cache::{PngCache, PngOptions};
use crate::content::model::art::{
    CropRect, FRAME_MARGIN, FrameDefinition, MAX_SIDE_LENGTH, Picture, PictureDefinition, PictureKind, SourceImage,
    Symbol, SymbolGrid, TransparencyKey,
};
use crate::pack::Validator;

/// The maximum width and height of a PNG file that is used with `rect`.
const MAX_SPRITE_SHEET_SIDE_LENGTH: usize = 4096;

const MAX_FRAME_COUNT: usize = 48;
const MAX_SHIFT_COUNT: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
struct PictureSize {
    width: usize,
    height: usize,
}

pub fn validate_sprites(context: &mut ValidationContext) {
    for (id, sprite) in context.content.art.sprites.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_picture(&sprite.0, PictureKind::Sprite, &mut context.png_cache, validator);
    }
}

pub fn validate_backdrops(context: &mut ValidationContext) {
    for (id, backdrop) in context.content.art.backdrops.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_picture(&backdrop.0, PictureKind::Backdrop, &mut context.png_cache, validator);
    }
}

pub fn validate_tiles(context: &mut ValidationContext) {
    for (id, tile) in context.content.art.tiles.iter() {
        let validator = &mut context.loader.create_validator(id);
        validate_picture(&tile.0, PictureKind::Tile, &mut context.png_cache, validator);
    }
}

pub fn validate_places(context: &mut ValidationContext) {
    for (id, place) in context.content.art.places.iter() {
        validate_grid(&place.map, "map", &mut place.legend.keys(), "legend", &mut context.loader.create_validator(id));
    }
}

fn validate_picture(picture: &PictureDefinition, kind: PictureKind, cache: &mut PngCache, validator: &mut Validator) {
    for (key, is_set) in [("transparent", picture.transparent.is_some()), ("rect", picture.rect.is_some())] {
        let message = format_args!("`{key}` is for a picture that has a `png`");
        validator.require_condition(!is_set || picture.png.is_some(), key, message);
    }
    let Some(PictureSize { width, height }) = validate_base_layer(picture, kind, cache, validator) else { return };
    for (index, overlay) in picture.details.iter().enumerate() {
        let validator = &mut validator.enter_item("details", index);
        validate_pixels(&overlay.pixels, picture, validator);
        let right = *overlay.x as usize + overlay.pixels.width;
        let bottom = *overlay.y as usize + overlay.pixels.height;
        let message = format_args!("this detail reaches outside the picture, which is {width} by {height}");
        validator.require_condition(right <= width && bottom <= height, "x", message);
    }
    let is_sprite = matches!(kind, PictureKind::Sprite);
    validator.require_condition(is_sprite || picture.frames.is_empty(), "frames", "only a sprite has `frames`");
    let message = format_args!("a sprite has at most {MAX_FRAME_COUNT} frames");
    validator.require_condition(picture.frames.len() <= MAX_FRAME_COUNT, "frames", message);
    for (index, frame) in picture.frames.iter().enumerate().take(MAX_FRAME_COUNT) {
        validate_frame(frame, picture, PictureSize { width, height }, &mut validator.enter_item("frames", index));
    }
}

fn validate_frame(frame: &FrameDefinition, picture: &PictureDefinition, size: PictureSize, validator: &mut Validator) {
    let PictureSize { width, height } = size;
    let size_message = format!("a frame must have the size of its sprite's picture, which is {width} by {height}");
    if let Some(pixels) = &frame.pixels {
        validate_pixels(pixels, picture, validator);
        validator.require_condition(pixels.width == width && pixels.height == height, "pixels", &size_message);
        validator.require_condition(frame.rect.is_none(), "rect", "a frame has either `pixels` or a `rect`, not both");
    }
    match (frame.rect, picture.source_image.get()) {
        (Some(rect), Some(image)) => {
            let is_same_size = validate_rect(rect, &image.picture, validator) == size;
            validator.require_condition(is_same_size, "rect", &size_message);
        }
        (Some(_), None) => validator.report_error("rect", "`rect` is for a sprite that has a `png`", None),
        (None, _) => {}
    }
    let message = format_args!("a frame has at most {MAX_SHIFT_COUNT} shifts");
    validator.require_condition(frame.shifts.len() <= MAX_SHIFT_COUNT, "shifts", message);
    for (index, patch) in frame.details.iter().enumerate() {
        let validator = &mut validator.enter_item("details", index);
        let mut defined_symbols = picture.palette.keys().chain([&Symbol::TRANSPARENT, &Symbol::ERASER]);
        validate_grid(&patch.pixels, "pixels", &mut defined_symbols, "palette", validator);
        let overflow = (*patch.x + patch.pixels.width as i64 - width as i64)
            .max(*patch.y + patch.pixels.height as i64 - height as i64);
        let message = format_args!(
            "this detail reaches over {FRAME_MARGIN} pixels outside the picture, which is {width} by {height}"
        );
        validator.require_condition(overflow <= FRAME_MARGIN.into(), "x", message);
    }
}

/// Checks that `rect` is inside `image`, and returns its size.
fn validate_rect(rect: CropRect, image: &Picture, validator: &mut Validator) -> PictureSize {
    let is_inside = *rect.x + *rect.width <= image.width.into() && *rect.y + *rect.height <= image.height.into();
    let message = format_args!("`rect` reaches outside the file, which is {} by {}", image.width, image.height);
    validator.require_condition(is_inside, "rect", message);
    PictureSize { width: *rect.width as usize, height: *rect.height as usize }
}

/// Checks `pixels` or loads `png`. `None` if the picture has no usable size.
fn validate_base_layer(
    picture: &PictureDefinition,
    kind: PictureKind,
    cache: &mut PngCache,
    validator: &mut Validator,
) -> Option<PictureSize> {
    match (&picture.pixels, &picture.png) {
        (Some(pixels), None) => {
            if picture.palette.is_empty() && pixels.symbols.iter().any(|&symbol| symbol != Symbol::TRANSPARENT) {
                validator.report_error("palette", "`palette` is missing", None);
                return None;
            }
            validate_pixels(pixels, picture, validator);
            Some(PictureSize { width: pixels.width, height: pixels.height })
        }
        (None, Some(path)) => load_source_image(picture, path, kind, cache, validator),
        (None, None) => {
            validator.report_error("", "a picture needs `pixels` and a `palette`, or a `png`", None);
            None
        }
        (Some(_), Some(_)) => {
            let help = "if one of them is inherited through `like`, set it to \"none\"".to_owned();
            validator.report_error("", "a picture has either `pixels` or a `png`, not both", help);
            None
        }
    }
}

fn validate_pixels(pixels: &SymbolGrid, picture: &PictureDefinition, validator: &mut Validator) {
    let mut defined_symbols = picture.palette.keys().chain([&Symbol::TRANSPARENT]);
    validate_grid(pixels, "pixels", &mut defined_symbols, "palette", validator);
}

/// Stores the PNG file at `path` in `picture`, and returns the size of the region that is used.
fn load_source_image(
    picture: &PictureDefinition,
    path: &str,
    kind: PictureKind,
    cache: &mut PngCache,
    validator: &mut Validator,
) -> Option<PictureSize> {
    let options = PngOptions {
        max_side_length: if picture.rect.is_some() { MAX_SPRITE_SHEET_SIDE_LENGTH } else { MAX_SIDE_LENGTH },
        transparent_index: match picture.transparent {
            Some(TransparencyKey::PaletteIndex(index)) => Some(index),
            Some(TransparencyKey::Color(_)) | None => None,
        },
    };
    let image = match cache.load_picture(validator.get_file_index("png"), path, options) {
        Ok(image) => image,
        Err(error) => {
            validator.report_error("png", format_args!("cannot read `{path}`: {error}"), None);
            return None;
        }
    };
    let size = match picture.rect {
        Some(rect) => validate_rect(rect, &image, validator),
        None => PictureSize { width: image.width as usize, height: image.height as usize },
    };
    picture.source_image.get_or_init(|| SourceImage { picture: image, kind });
    Some(size)
}
