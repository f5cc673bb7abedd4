//! Sprites loaded from PNG files.

use std::fs::File;
use std::path::Path;

use drawsnear::content::Content;
use drawsnear::content::art::{FRAME_MARGIN, Picture, Pose, Rgb, Sprite};
use png::{BitDepth, ColorType, Encoder};

use crate::support::assertions::assert_contains_all;
use crate::support::sandbox::Sandbox;

/// Encodes a PNG that is one pixel high. If it is indexed, entry 0 is transparent and entry 1 is `Rgb(1, 2, 3)`.
fn encode_png_row(width: u32, color_type: ColorType, bit_depth: BitDepth, row_data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color_type);
    encoder.set_depth(bit_depth);
    if color_type == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 1, 2, 3]);
        encoder.set_trns(&[0]);
    }
    encoder.write_header().unwrap().write_image_data(row_data).unwrap();
    bytes
}

/// Writes `a.png` at 2 bits per pixel. Palette entries 0 and 1 are black, 2 is green and 3 is magenta.
fn write_indexed_png(sandbox: &Sandbox, width: u32, height: u32, get_palette_index: impl Fn(u32, u32) -> u8) {
    let mut encoder = Encoder::new(File::create(sandbox.resolve_path("a.png")).unwrap(), width, height);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Two);
    encoder.set_palette(&[0, 0, 0, 0, 0, 0, 0, 200, 0, 255, 0, 255]);
    let mut image_data = Vec::new();
    for y in 0..height {
        for start_x in (0..width).step_by(4) {
            image_data.push((start_x..start_x + 4).fold(0, |byte, x| byte << 2 | get_palette_index(x, y)));
        }
    }
    encoder.write_header().unwrap().write_image_data(&image_data).unwrap();
}

fn load_sprite(pack_path: impl AsRef<Path>, sprite_id: &str) -> Picture {
    let content = Content::open(&[pack_path]).unwrap();
    content.art.sprites[content.names.find::<Sprite>(sprite_id).unwrap()].0.build_picture()
}

/// Loads `a.png` through a `[[sprite]]` entry that also has `extra_fields`.
fn load_png_sprite(sandbox: &Sandbox, extra_fields: &str) -> Picture {
    sandbox.write_file("a.toml", format!("[[sprite]]\nid = 'a'\npng = 'a.png'\n{extra_fields}"));
    load_sprite(sandbox.resolve_path("a.toml"), "a")
}

#[test]
fn every_png_color_type_is_decoded() {
    let sandbox = Sandbox::new();
    sandbox.write_file("p/foes/a.toml", "[[sprite]]\nid = 'a'\npng = '../art/my rat.png'");
    // `png` is relative to the file that declares it, not to the file that inherits it.
    let derived_sprite =
        "[[sprite]]\nid = 'b'\nlike = 'a'\npalette = { x = '#090909' }\ndetails = [{ x = 1, y = 0, pixels = 'x' }]";
    sandbox.write_file("p/b.toml", derived_sprite);
    let color = Some(Rgb(1, 2, 3));
    let gray = Some(Rgb(7, 7, 7));
    for (color_type, bit_depth, row_data, expected_pixels) in [
        (ColorType::Rgba, BitDepth::Eight, &[1, 2, 3, 128, 1, 2, 3, 127][..], [color, None]),
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3, 7, 7, 7], [color, gray]),
        (ColorType::Indexed, BitDepth::One, &[0b1000_0000], [color, None]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[7, 0, 7, 255], [gray, gray]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[7, 255, 7, 0], [gray, None]),
    ] {
        sandbox.write_file("p/art/my rat.png", encode_png_row(2, color_type, bit_depth, row_data));
        let base_picture = load_sprite(sandbox.resolve_path("p"), "a");
        let trimmed_width = expected_pixels.iter().flatten().count() as i32;
        assert_eq!((base_picture.width, base_picture.height), (trimmed_width, 1), "{color_type:?}");
        assert_eq!([0, 1].map(|x| base_picture.get_pixel(x, 0)), expected_pixels, "{color_type:?}");
        let derived_picture = load_sprite(sandbox.resolve_path("p"), "b");
        assert_eq!([0, 1].map(|x| derived_picture.get_pixel(x, 0)), [expected_pixels[0], Some(Rgb(9, 9, 9))]);
    }
}

#[test]
fn external_oversized_or_corrupt_png_is_rejected() {
    let sandbox = Sandbox::new();
    sandbox.create_directory("p/art");
    let valid_png = encode_png_row(1, ColorType::Grayscale, BitDepth::Eight, &[0]);
    sandbox.write_file("out.png", &valid_png);
    sandbox.write_file("p/good.png", &valid_png);
    sandbox.write_file("p/cut.png", &valid_png[..valid_png.len() - 20]);
    // Only the header, to prove that the dimensions are checked before decoding.
    sandbox.write_file("p/wide.png", &encode_png_row(513, ColorType::Grayscale, BitDepth::Eight, &[0; 513])[..33]);
    sandbox.write_file("p/heavy.png", vec![0; (4 << 20) + 1]);
    let expect_check_error = |png_path: &str, pack_path: &str| {
        sandbox.write_file("p/a.toml", format!("[[sprite]]\nid = 'a'\npng = '{png_path}'"));
        sandbox.run_command(&format!("check {pack_path}")).expect_failure(1)
    };
    for (png_path, expected_error) in [
        ("../out.png", "`..` leads out"),
        ("art\\..\\..\\out.png", "`..` leads out"),
        (sandbox.resolve_path("out.png").to_str().unwrap(), "absolute"),
        ("art", "not a regular file"),
        ("gone.png", "cannot read `gone.png`"),
        ("cut.png", "not a valid PNG file"),
        ("a.toml", "not a valid PNG file"),
        ("wide.png", "513 by 1"),
        ("heavy.png", "larger than 4 MiB"),
    ] {
        for pack_path in ["p", "p/a.toml"] {
            assert_contains_all(&expect_check_error(png_path, pack_path), &["a.toml:3:7", expected_error]);
        }
    }
    #[cfg(unix)]
    for (link_path, target_path, png_path) in [("p/link.png", "../out.png", "link.png"), ("p/.up", "..", ".up/out.png")]
    {
        std::os::unix::fs::symlink(target_path, sandbox.resolve_path(link_path)).unwrap();
        assert_contains_all(&expect_check_error(png_path, "p"), &["is a link"]);
    }

    sandbox.write_file("p/a.toml", "[[sprite]]\nid = 'a'\nlike = 'slime'\npng = 'good.png'");
    assert_contains_all(&sandbox.run_command("check p").expect_failure(1), &["not both", "\"none\""]);
    sandbox.write_file(
        "p/a.toml",
        "[[sprite]]\nid = 'a'\nlike = 'slime'\npng = 'good.png'\npixels = 'none'\ndetails = []",
    );
    assert_contains_all(&sandbox.run_command("check p/a.toml").expect_success(), &["1 [[sprite]]"]);
}

#[test]
fn oversized_sprite_is_downscaled_without_cropping() {
    let sandbox = Sandbox::new();
    let row_data = [[7; 42], [8; 42], [9; 42]].concat();
    sandbox.write_file("p/art/wide.png", encode_png_row(126, ColorType::Grayscale, BitDepth::Eight, &row_data));
    sandbox.write_file("p/a.toml", "[[sprite]]\nid = 'a'\npng = 'art/wide.png'");
    let picture = load_sprite(sandbox.resolve_path("p"), "a").shrink_to_fit(42, 30);
    assert_eq!((picture.width, picture.height), (42, 1));
    assert_eq!([0, 14, 41].map(|x| picture.get_pixel(x, 0)), [7, 8, 9].map(|gray| Some(Rgb(gray, gray, gray))));
}

#[test]
fn margins_are_trimmed_and_downscaling_keeps_thin_lines() {
    let pack_path = "tests/user/packs/faulty/sprites.toml";
    let trimmed_picture = load_sprite(pack_path, "wide-margins");
    assert!(
        trimmed_picture.width <= 42
            && trimmed_picture.height <= 30
            && trimmed_picture.trim_margins() == trimmed_picture,
        "{} by {}",
        trimmed_picture.width,
        trimmed_picture.height
    );

    let original_picture = load_sprite(pack_path, "thin-lines");
    let count_vertical_lines = |picture: &Picture| {
        let y = picture.height * 7 / 8;
        (0..picture.width)
            .filter(|&x| picture.get_pixel(x, y).is_some() && picture.get_pixel(x - 1, y).is_none())
            .count()
    };
    assert_eq!(
        [count_vertical_lines(&original_picture), count_vertical_lines(&original_picture.shrink_to_fit(42, 30))],
        [7, 7]
    );
}

#[test]
fn faint_anti_aliased_lines_are_kept_and_fringes_are_dropped() {
    let picture = load_sprite("tests/user/packs/faulty/sprites.toml", "wide-margins");
    let list_opaque_columns =
        |y: i32| Vec::from_iter((0..picture.width).filter(|&x| picture.get_pixel(x, y).is_some()));
    // The sprite is a crab. Rows 4 to 7 have its eye stalks, row 1 the fringe above its claws, and row 19 its legs.
    assert!([9, 14].into_iter().all(|x| (4..8).all(|y| picture.get_pixel(x, y).is_some())));
    assert_eq!(list_opaque_columns(1), [8, 9, 10, 13, 14, 15]);
    assert_eq!(list_opaque_columns(19), [5, 7, 15, 17]);
}

#[test]
fn slightly_oversized_sprite_fills_scene_height_and_keeps_outline() {
    let sandbox = Sandbox::new();
    for side_length in [32, 64] {
        let is_edge = |coordinate| coordinate == 0 || coordinate == side_length - 1;
        write_indexed_png(&sandbox, side_length, side_length, |x, y| if is_edge(x) || is_edge(y) { 1 } else { 2 });
        let picture = load_png_sprite(&sandbox, "").shrink_to_fit(42, 30);
        assert_eq!((picture.width, picture.height), (30, 30));
        let edge_positions = (0..30).flat_map(|index| [(index, 0), (index, 29), (0, index), (29, index)]);
        assert!(
            edge_positions.into_iter().all(|(x, y)| picture.get_pixel(x, y) == Some(Rgb(0, 0, 0))),
            "side {side_length}"
        );
        assert_eq!(picture.get_pixel(1, 1), Some(Rgb(0, 200, 0)));
    }
}

#[test]
fn rect_and_transparent_keys_extract_sprite_from_sprite_sheet() {
    let sandbox = Sandbox::new();
    write_indexed_png(&sandbox, 1024, 4, |x, y| if y == 1 && (600..603).contains(&x) { (x - 599) as u8 } else { 0 });
    let rect_field = "rect = { x = 596, y = 0, width = 12, height = 4 }";
    let picture = load_png_sprite(&sandbox, &format!("{rect_field}\ntransparent = 0"));
    assert_eq!((picture.width, picture.height, picture.get_pixel(0, 0)), (3, 1, Some(Rgb(0, 0, 0))));
    let picture = load_png_sprite(&sandbox, &format!("{rect_field}\ntransparent = '#000000'"));
    assert_eq!((picture.width, picture.get_pixel(0, 0)), (2, Some(Rgb(0, 200, 0))));

    sandbox.write_file("a.toml", format!("[[sprite]]\nid = 'a'\npng = 'a.png'\n{}", rect_field.replace("596", "1020")));
    assert_contains_all(
        &sandbox.run_command("check a.toml").expect_failure(1),
        &["`rect` reaches outside the file, which is 1024 by 4"],
    );
}

#[test]
fn frame_from_sprite_sheet_keeps_its_offset_from_trimmed_picture() {
    let sandbox = Sandbox::new();
    write_indexed_png(&sandbox, 16, 4, |x, y| match (x, y) {
        (2..=3, 1..=2) => 2,
        (13, 1) => 3,
        _ => 0,
    });
    let pack = "[[sprite]]\nid = 'a'\npng = 'a.png'\ntransparent = 0\nrect = { x = 0, y = 0, width = 8, height = 4 }\n\
                frames = [{ pose = 'hurt', rect = { x = 8, y = 0, width = 8, height = 4 } }]";
    sandbox.write_file("a.toml", pack);
    let content = Content::open(&[sandbox.resolve_path("a.toml")]).unwrap();
    let definition = &content.art.sprites[content.names.find::<Sprite>("a").unwrap()].0;
    let frames = definition.build_frames(Pose::Hurt, &definition.build_picture());
    assert_eq!(frames[0].get_pixel(FRAME_MARGIN + 3, FRAME_MARGIN), Some(Rgb(255, 0, 255)));
    assert_eq!(frames[0].get_pixel(FRAME_MARGIN, FRAME_MARGIN), None);

    for (old_text, new_text, expected) in [
        ("x = 8, y = 0, width = 8", "x = 8, y = 0, width = 7", "a frame must have the size of its sprite's picture"),
        ("x = 8,", "x = 9,", "`rect` reaches outside the file, which is 16 by 4"),
        ("[[sprite]]", "[[backdrop]]", "only a sprite has `frames`"),
    ] {
        sandbox.write_file("a.toml", pack.replace(old_text, new_text));
        assert_contains_all(&sandbox.run_command("check a.toml").expect_failure(1), &[expected]);
    }
}
