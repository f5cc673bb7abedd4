//! Rendering at each color depth, and with `--ascii`.

use std::collections::HashSet;
use std::ops::Range;

use vt100::Color;

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::WOLF_BATTLE_ARGUMENTS;
use crate::support::pty::{BACKSPACE, CTRL_C, ENTER, ESCAPE, PtySession, RIGHT};
use crate::support::sandbox::Sandbox;

/// The name and value of an environment variable that selects a color depth.
type DepthVariable = (&'static str, &'static str);

const TRUE_COLOR: DepthVariable = ("COLORTERM", "truecolor");
const ANSI_256: DepthVariable = ("TERM", "xterm-256color");
const ANSI_16: DepthVariable = ("TERM", "xterm");
const MONOCHROME: DepthVariable = ("NO_COLOR", "1");
const COLOR_DEPTHS: [DepthVariable; 4] = [TRUE_COLOR, ANSI_256, ANSI_16, MONOCHROME];
/// The width of a map square in cells.
const SQUARE_WIDTH: u16 = 6;

fn spawn_at_depth(sandbox: &Sandbox, arguments: &str, depth: DepthVariable) -> PtySession {
    PtySession::spawn_with_environment(sandbox, arguments, &[depth])
}

/// Formats the symbol and colors of each cell in a rectangle, omitting the invisible foreground of a blank cell.
fn describe_cells(game: &PtySession, columns: Range<u16>, rows: Range<u16>) -> Vec<String> {
    let mut descriptions = Vec::new();
    for y in rows {
        for x in columns.clone() {
            let cell = game.get_terminal_state().cell(y, x).unwrap();
            let symbol = cell.contents().trim();
            let foreground = (!symbol.is_empty()).then(|| cell.fgcolor());
            descriptions.push(format!("{:?}", (symbol, cell.bgcolor(), foreground)));
        }
    }
    descriptions
}

/// Opens and closes the help, which cancels animations and guarantees that earlier keys have been rendered.
fn wait_for_stable_frame(game: &mut PtySession) {
    game.press_keys("?").dismiss_page("Help").wait_until_hidden("Help");
}

/// Starts an isle journey from the title screen, and closes the town menu.
fn open_journey_map(game: &mut PtySession) {
    game.select("The Isle").select("Slot 1").dismiss_page("Your name").select("Brisk");
    game.dismiss_page("steps off the boat").wait_for_text("One street.").press_keys(ESCAPE).wait_for_text("Enter town");
}

#[test]
fn output_uses_only_supported_color_codes() {
    for depth in COLOR_DEPTHS {
        let sandbox = Sandbox::new();
        let mut game = spawn_at_depth(&sandbox, WOLF_BATTLE_ARGUMENTS, depth);
        let raw_output = game.select_default("Fight").wait_for_text("The Wolf takes").get_raw_output();
        // SGR 38 and 48 set the foreground and background. Mode 2 is RGB, and mode 5 is a palette index.
        let has_color_mode = |mode| [38, 48].iter().any(|code| raw_output.contains(&format!("\x1b[{code};{mode};")));
        assert_eq!(has_color_mode(2), depth == TRUE_COLOR, "{depth:?}");
        assert_eq!(has_color_mode(5), depth == ANSI_256, "{depth:?}");
    }
}

#[test]
fn every_cell_sets_both_colors_or_neither() {
    for (depth, arguments) in
        COLOR_DEPTHS.into_iter().flat_map(|depth| [(depth, WOLF_BATTLE_ARGUMENTS), (depth, "battle --pack posts.toml")])
    {
        let sandbox = Sandbox::new();
        let mut game = spawn_at_depth(&sandbox, arguments, depth);
        let screen = game.wait_for_text("▶ Fight").get_terminal_state();
        for cell in (0..24).flat_map(|y| (0..80).map(move |x| screen.cell(y, x).unwrap())) {
            let colors = [cell.fgcolor(), cell.bgcolor()];
            assert_eq!(colors.map(|color| color == Color::Default), [depth == MONOCHROME; 2], "{depth:?} {colors:?}");
        }
    }
}

#[test]
fn monster_sprite_keeps_shading_and_differs_from_backdrop() {
    for (depth, flag) in COLOR_DEPTHS.into_iter().flat_map(|depth| [(depth, ""), (depth, "--ascii")]) {
        let sandbox = Sandbox::new();
        let mut game = spawn_at_depth(&sandbox, &format!("{WOLF_BATTLE_ARGUMENTS} {flag}"), depth);
        let describe_scene = |game: &PtySession| describe_cells(game, 19..61, 1..16);
        wait_for_stable_frame(game.wait_for_text("Fight"));
        let scene_with_monster = describe_scene(&game);
        wait_for_stable_frame(game.press_keys("x").wait_for_text("Victory!"));
        let empty_scene = describe_scene(&game);

        let changed_pairs = scene_with_monster.iter().zip(&empty_scene).filter(|(before, after)| before != after);
        let monster_cells = Vec::from_iter(changed_pairs.map(|(before, _)| before));
        let cell_count = monster_cells.len();
        let shade_count = HashSet::<_>::from_iter(monster_cells).len();
        assert!(cell_count > 150 && shade_count >= 5, "{depth:?} {flag}: {cell_count} cells in {shade_count} shades");
    }
}

#[test]
fn grass_water_and_hero_differ_at_every_depth() {
    for depth in COLOR_DEPTHS {
        let sandbox = Sandbox::new();
        let mut game = spawn_at_depth(&sandbox, "--pack isle.toml", depth);
        open_journey_map(&mut game);
        let describe_square = |x| HashSet::<_>::from_iter(describe_cells(&game, x..x + SQUARE_WIDTH, 9..11));
        let water_cells = describe_square(19);
        let grass_cells = describe_square(25);
        let hero_cells = describe_square(37);
        assert!(water_cells.is_disjoint(&grass_cells), "{depth:?}: {water_cells:?} {grass_cells:?}");
        assert!(hero_cells.difference(&grass_cells).count() > 1, "{depth:?}: {hero_cells:?} {grass_cells:?}");
    }
}

#[test]
fn ascii_mode_writes_only_ascii_in_journey_and_party_battle() {
    for depth in [TRUE_COLOR, MONOCHROME] {
        let sandbox = Sandbox::new();
        let mut game = spawn_at_depth(&sandbox, "--pack isle.toml --ascii --speed instant --seed 1", depth);
        game.select_default("The Isle").select("Slot 1").wait_for_text("Your name");
        game.press_keys("Zoëトロ🐉").dismiss_page("Zoetoro").select("Brisk").dismiss_page("steps off the boat");
        game.wait_for_text("One street.").select("Shop").wait_for_text("Attack");
        game.press_keys("?").dismiss_page("Help").press_keys("m").wait_for_text("# town");
        game.press_keys(&BACKSPACE.repeat(3)).wait_for_text("Enter town");
        game.press_keys(&RIGHT.repeat(5)).dismiss_page("finds 30 gold");
        game.press_keys(&RIGHT.repeat(3)).dismiss_page("None shall pass.").wait_for_text("> Fight");
        assert_contains_all(&game.get_screen_text(), &["+-- Command ---+", "| > Fight      |"]);
        game.press_keys("x").wait_for_text("Victory!").press_keys(CTRL_C).wait_for_exit();
        assert!(game.get_raw_output().is_ascii());

        let mut game = spawn_at_depth(&sandbox, "battle gauntlet --fight 6 --ascii --speed instant --seed 1", depth);
        game.select_default("To battle").select_default("Fight").press_keys(ENTER).wait_for_text("+ Brannoc");
        game.press_keys("x").wait_for_text("Enter go on");
        game.press_keys(CTRL_C).wait_for_exit();
        assert!(game.get_raw_output().is_ascii());
    }
}

#[test]
fn explored_cave_squares_stay_visible_and_opened_chest_disappears_at_every_depth() {
    for depth in COLOR_DEPTHS {
        let sandbox = Sandbox::new();
        let mut game = spawn_at_depth(&sandbox, "--pack isle.toml --speed instant", depth);
        open_journey_map(&mut game);
        game.press_keys(&RIGHT.repeat(5)).dismiss_page("finds 30 gold").press_keys(RIGHT);
        wait_for_stable_frame(&mut game);
        let describe_square = |x| describe_cells(&game, x..x + SQUARE_WIDTH, 10..11);
        let water_cells = describe_square(13);
        let exit_cells = describe_square(19);
        let chest_cells = describe_square(31);
        let ground_cells = describe_square(43);
        let unexplored_cells = describe_square(55);
        assert_ne!(water_cells, unexplored_cells, "{depth:?}");
        assert_ne!(exit_cells, unexplored_cells, "{depth:?}");
        assert_eq!(chest_cells, ground_cells, "{depth:?}");
    }
}
