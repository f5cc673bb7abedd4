//! `drawsnear preview`, including reloads while the pack is edited.

use std::fs;

use drawsnear::tui::Key;

use crate::support::app_driver::AppDriver;
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::ISLE_PACK;
use crate::support::pty::{CTRL_C, DOWN, ENTER, ESCAPE, LEFT, PtySession, RIGHT};
use crate::support::sandbox::Sandbox;

/// The number of rows above the description window.
const SCENE_ROW_COUNT: u16 = 17;

fn spawn_preview(sandbox: &Sandbox, arguments: &str) -> PtySession {
    PtySession::spawn_with_environment(sandbox, arguments, &[("COLORTERM", "truecolor")])
}

fn build_blob_pack(name: &str, color: &str) -> String {
    format!(
        "[[enemy]]\nid = 'blob'\nname = '{name}'\nlike = 'slime'\nsprite = 'blob'\n\
         [[sprite]]\nid = 'blob'\npalette = {{ x = '{color}' }}\npixels = \"xxxx\\nxxxx\\nxxxx\\nxxxx\"\n"
    )
}

#[test]
fn file_change_reloads_and_load_error_keeps_last_scene() {
    let sandbox = Sandbox::new();
    sandbox.write_file("blob.toml", build_blob_pack("First", "#112233"));
    let mut preview = spawn_preview(&sandbox, "preview blob.toml");
    preview.wait_for_text("First").wait_for_background_color(0x11, 0x22, 0x33);
    sandbox.write_file("blob.toml", build_blob_pack("Other", "#445566"));
    let scene_colors =
        preview.wait_for_text("Other").wait_for_background_color(0x44, 0x55, 0x66).list_cell_colors(SCENE_ROW_COUNT);

    sandbox
        .write_file("blob.toml", build_blob_pack("Third", "#778899").replace("like", "lik").replace("xxxx\"", "x\""));
    assert_contains_all(&preview.wait_for_text("does not load").get_screen_text(), &["blob.toml:", "Other"]);
    assert_eq!(preview.list_cell_colors(SCENE_ROW_COUNT), scene_colors);
    preview.press_keys("r").wait_for_text("row 4 is 1 wide");

    // Editors such as Vim delete the file, and later rename a temporary file to its name.
    fs::remove_file(sandbox.resolve_path("blob.toml")).unwrap();
    preview.wait_for_text("cannot read blob.toml");
    sandbox.write_file("swap", build_blob_pack("Third", "#778899"));
    fs::rename(sandbox.resolve_path("swap"), sandbox.resolve_path("blob.toml")).unwrap();
    assert!(
        !preview
            .wait_for_text("Third")
            .wait_for_background_color(0x77, 0x88, 0x99)
            .get_screen_text()
            .contains("does not load")
    );
    assert_eq!(preview.press_keys("q").wait_for_exit(), 0);
    assert!(!preview.is_terminal_modified());
}

#[test]
fn directory_reload_recovers_from_error_adds_files_and_keeps_focus() {
    let sandbox = Sandbox::new();
    sandbox.write_file("pack/b.toml", "name = \"\x1b[31m");
    let mut preview = spawn_preview(&sandbox, "preview pack blob");
    preview.wait_for_text("does not load");
    sandbox.write_file("pack/b.toml", build_blob_pack("Blob", "#112233"));
    preview.wait_for_text("Esc list").wait_for_background_color(0x11, 0x22, 0x33);
    sandbox.write_file("pack/a.toml", "[[enemy]]\nid = 'early'\nname = 'Early'\nlike = 'wolf'");
    assert_contains_all(&preview.press_keys(ESCAPE).wait_for_text("Early").get_screen_text(), &["▶ Blob"]);
    assert_eq!(preview.press_keys(CTRL_C).wait_for_exit(), 0);
}

#[test]
fn arrow_keys_navigate_monsters_fights_and_sprites() {
    let sandbox = Sandbox::new();
    sandbox.run_command("new cellar --rules party").expect_success();
    let mut preview = spawn_preview(&sandbox, "preview cellar");
    preview.wait_for_text("A candle stub").press_keys(DOWN).wait_for_text("It has burned down here");
    preview.press_keys(RIGHT).wait_for_text("fight 1 of 3").press_keys(ENTER).wait_for_text("Brannoc");
    assert_contains_all(
        &preview.press_keys(DOWN).wait_for_text("fight 2 of 3").get_screen_text(),
        &["The Shelves", "Iron Crab", "Field"],
    );
    preview
        .press_keys(DOWN)
        .press_keys(DOWN)
        .wait_for_text("12 by 14 pixels")
        .press_keys(ESCAPE)
        .click_text("The Last Light")
        .wait_for_text("fight 3 of 3");
    preview.wait_for_text("Esc list").press_keys("?").wait_for_text("The preview");
}

#[test]
fn left_and_right_cycle_one_of_alternatives() {
    let sandbox = Sandbox::new();
    let mut preview = spawn_preview(&sandbox, "preview cave.toml cave-2");
    preview
        .wait_for_text("fight 2 of 3")
        .press_keys(RIGHT)
        .wait_for_text("Ghost")
        .press_keys(LEFT)
        .press_keys(LEFT)
        .wait_for_text("─ Drip ─");
}

#[test]
fn map_cursor_moves_and_is_clamped_when_map_shrinks() {
    let sandbox = Sandbox::new();
    let mut preview = spawn_preview(&sandbox, "preview isle.toml isle");
    preview
        .wait_for_text("Row 1, column 4  isle-land  quay")
        .press_keys(&RIGHT.repeat(9))
        .wait_for_text("column 8  isle-sea");
    sandbox.write_file("isle.toml", ISLE_PACK.replace("~..Q.%C~", "QC"));
    preview
        .wait_for_text("column 2  isle-land  isle-mouth")
        .press_keys("m")
        .wait_for_background_color(255, 48, 48)
        .press_keys(ESCAPE)
        .wait_for_text("2 by 1 squares");
}

#[test]
fn invalid_arguments_fail_before_screen_opens() {
    let sandbox = Sandbox::new();
    assert_contains_all(&sandbox.run_command("preview cave.toml drop").expect_failure(1), &["did you mean `drip`?"]);
    assert_contains_all(&sandbox.run_command("preview gone.toml").expect_failure(1), &["cannot read gone.toml"]);
    assert_contains_all(&sandbox.run_command("preview wolf").expect_failure(1), &["needs a terminal"]);
}

#[test]
#[cfg(target_os = "linux")]
fn reloads_do_not_leak_memory() {
    // Each load of `large_tiles` allocates more than 1 MB of pixels.
    let pixel_rows = format!("{}\n", "x".repeat(512)).repeat(512);
    let format_tile =
        |index| format!("[[tile]]\nid = 't{index}'\npalette = {{ x = '#000000' }}\npixels = '''\n{pixel_rows}'''\n");
    let large_tiles = String::from_iter((0..4).map(format_tile));
    let sandbox = Sandbox::new().with_file("blob.toml", "");
    let mut preview = spawn_preview(&sandbox, "preview blob.toml");
    let mut measure_peak_memory_kb = |revisions: std::ops::Range<u32>| {
        for revision in revisions {
            let name = format!("Save {revision}.");
            sandbox.write_file("blob.toml", build_blob_pack(&name, "#112233") + &large_tiles);
            preview.wait_for_text(&name);
        }
        let process_status = fs::read_to_string(format!("/proc/{}/status", preview.get_process_id())).unwrap();
        let (_, suffix) = process_status.split_once("VmHWM:").unwrap();
        suffix.split_whitespace().next().unwrap().parse::<u32>().unwrap()
    };
    let initial_peak_kb = measure_peak_memory_kb(0..5);
    let final_peak_kb = measure_peak_memory_kb(5..20);
    assert!(final_peak_kb < initial_peak_kb + 5000, "peak memory grew from {initial_peak_kb} kB to {final_peak_kb} kB");
}

#[test]
fn every_built_in_entry_renders() {
    let mut preview = AppDriver::start_preview();
    let initial_screen = preview.render_text();
    let mut entry_count = 0;
    while entry_count == 0 || preview.render_text() != initial_screen {
        preview.press_keys(&[Key::Confirm, Key::Left]).render_at_size(171, 53);
        assert_contains_all(&preview.render_text(), &["Esc list"]);
        preview.press_keys(&[Key::Back, Key::Down]);
        entry_count += 1;
    }
    assert!(entry_count > 250, "only {entry_count} entries were rendered");
}

#[test]
fn png_change_reloads_file_pack_and_directory_pack() {
    let sandbox = Sandbox::new();
    sandbox.create_directory("pack/art");
    sandbox.write_file("pack/dot.toml", "# It's a dot.\n[[sprite]]\nid = 'dot'\npng = 'art/dot.png'");
    let write_pixel_png = |color: [u8; 3]| {
        let mut encoder = png::Encoder::new(fs::File::create(sandbox.resolve_path("pack/art/dot.png")).unwrap(), 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&color).unwrap();
    };
    for arguments in ["preview pack/dot.toml", "preview pack"] {
        let mut preview = spawn_preview(&sandbox, arguments);
        preview.wait_for_text("cannot read `art/dot.png`");
        for [red, green, blue] in [[1, 2, 3], [4, 5, 6]] {
            write_pixel_png([red, green, blue]);
            preview.wait_for_background_color(red, green, blue);
        }
        fs::remove_file(sandbox.resolve_path("pack/art/dot.png")).unwrap();
    }
}
