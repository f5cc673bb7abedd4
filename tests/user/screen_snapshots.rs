//! Text snapshots of every screen, at 80×24 unless stated, on the fake clock with seed 0.
//!
//! After an intended change, run these tests with `INSTA_UPDATE=always` and review the diff of `snapshots/`.

use drawsnear::tui::{Key, Options};
use ratatui::buffer::Buffer;

use crate::support::app_driver::{AppDriver, ONE_MINUTE, create_instant_options, create_storage_options};
use crate::support::fixtures::{BATTLE_CONTENT, ISLE_CONTENT, create_hero};
use crate::support::sandbox::Sandbox;
use crate::support::screen::format_snapshot;

fn assert_buffer_snapshot(snapshot_name: &str, buffer: &Buffer) {
    insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(snapshot_name, format_snapshot(buffer));
    });
}

fn assert_screen_snapshot(snapshot_name: &str, game: &mut AppDriver) {
    assert_buffer_snapshot(snapshot_name, &game.render_buffer());
}

fn open_title_screen() -> AppDriver {
    AppDriver::new(&ISLE_CONTENT, create_instant_options())
}

/// The unbound key resets the blink phase, so that the focus arrow is visible afterward.
fn finish_animations(game: &mut AppDriver) -> &mut AppDriver {
    game.advance_clock(ONE_MINUTE).press_key(Key::Other)
}

fn start_wolf_duel() -> AppDriver {
    let mut game = AppDriver::start_duel("wolf", create_hero(8), create_instant_options());
    finish_animations(&mut game);
    game
}

/// The sixth gauntlet fight has a grid and an idol.
fn start_party_battle() -> AppDriver {
    let mut game = AppDriver::start_party_set("gauntlet", Some(5), create_instant_options());
    finish_animations(game.select("To battle"));
    game
}

fn start_isle_journey() -> AppDriver {
    AppDriver::start_journey(Options::default())
}

/// Starts the built-in journey, and leaves its first town.
fn start_built_in_journey() -> AppDriver {
    let mut game = AppDriver::new(&BATTLE_CONTENT, create_instant_options());
    game.select("The Borrowed Fire").dismiss_page("Your name").select("Brisk");
    game.confirm_until_visible("Set out", 10).select("Set out");
    game
}

#[test]
fn title_matches_snapshot() {
    assert_screen_snapshot("title", &mut open_title_screen());
}

#[test]
fn single_fight_list_matches_snapshot() {
    assert_screen_snapshot("single_fight_list", open_title_screen().select("Single fight"));
}

#[test]
fn settings_matches_snapshot() {
    assert_screen_snapshot("settings", open_title_screen().select("Settings"));
}

#[test]
fn help_matches_snapshot() {
    assert_screen_snapshot("help", start_wolf_duel().press_key(Key::Help));
}

#[test]
fn save_slots_matches_snapshot() {
    let sandbox = Sandbox::new();
    AppDriver::start_journey(create_storage_options(&sandbox)).press_key(Key::Quit);
    let mut game = AppDriver::new(&ISLE_CONTENT, create_storage_options(&sandbox));
    assert_screen_snapshot("save_slots", game.select("The Isle"));
}

#[test]
fn name_entry_matches_snapshot() {
    assert_screen_snapshot("name_entry", open_title_screen().select("The Isle"));
}

#[test]
fn pace_dialog_matches_snapshot() {
    assert_screen_snapshot("pace_dialog", open_title_screen().select("The Isle").dismiss_page("Your name"));
}

#[test]
fn leave_dialog_matches_snapshot() {
    assert_screen_snapshot("leave_dialog", start_isle_journey().select("Set out").press_key(Key::Leave));
}

#[test]
fn duel_menu_matches_snapshot() {
    assert_screen_snapshot("duel_menu", &mut start_wolf_duel());
}

#[test]
fn spell_list_matches_snapshot() {
    assert_screen_snapshot("spell_list", start_wolf_duel().select("Spell"));
}

#[test]
fn duel_result_matches_snapshot() {
    let mut game = AppDriver::start_duel("sandbag", create_hero(8), create_instant_options());
    assert_screen_snapshot("duel_result", game.select("Fight").confirm_until_visible("Title screen", 5));
}

#[test]
fn party_menu_matches_snapshot() {
    assert_screen_snapshot("party_menu", &mut start_party_battle());
}

#[test]
fn target_cursor_matches_snapshot() {
    assert_screen_snapshot("target_cursor", start_party_battle().select("Fight"));
}

#[test]
fn reward_offer_matches_snapshot() {
    let mut game = AppDriver::start_party_set("gauntlet", None, create_instant_options());
    game.select("To battle").press_key(Key::Auto).wait_for_text("Enter go on");
    assert_screen_snapshot("reward_offer", game.confirm_until_visible("Choose a reward", 10));
}

#[test]
fn inspect_pager_matches_snapshot() {
    assert_screen_snapshot("inspect_pager", start_party_battle().press_key(Key::Inspect));
}

#[test]
fn battle_log_matches_snapshot() {
    assert_screen_snapshot("battle_log", start_wolf_duel().select("Fight").press_key(Key::ReadLog));
}

#[test]
fn debug_view_matches_snapshot() {
    let options = Options { is_debug: true, ..create_instant_options() };
    let mut game = AppDriver::start_duel("wolf", create_hero(8), options);
    assert_screen_snapshot("debug_view", finish_animations(game.select("Fight")));
}

#[test]
fn journey_opening_matches_snapshot() {
    let mut game = open_title_screen();
    assert_screen_snapshot("journey_opening", game.select("The Isle").dismiss_page("Your name").select("Brisk"));
}

#[test]
fn journey_map_matches_snapshot() {
    assert_screen_snapshot("journey_map", &mut start_built_in_journey());
}

#[test]
fn journey_menu_matches_snapshot() {
    assert_screen_snapshot("journey_menu", start_isle_journey().select("Set out").press_key(Key::Back));
}

#[test]
fn town_matches_snapshot() {
    assert_screen_snapshot("town", &mut start_isle_journey());
}

#[test]
fn shop_matches_snapshot() {
    assert_screen_snapshot("shop", start_isle_journey().select("Shop"));
}

#[test]
fn world_map_matches_snapshot() {
    assert_screen_snapshot("world_map", start_built_in_journey().press_key(Key::Map));
}

#[test]
fn bestiary_matches_snapshot() {
    let mut game = start_isle_journey();
    game.select("Set out").walk_until_encounter().confirm_until_visible("Arrows walk", 50);
    assert_screen_snapshot("bestiary", game.press_key(Key::Back).select("Bestiary").focus_row("Dummy"));
}

#[test]
fn preview_list_matches_snapshot() {
    assert_screen_snapshot("preview_list", &mut AppDriver::start_preview());
}

#[test]
fn preview_close_up_matches_snapshot() {
    assert_screen_snapshot("preview_close_up", AppDriver::start_preview().select("Slime"));
}

#[test]
fn window_too_small_matches_snapshot() {
    assert_buffer_snapshot("window_too_small", &open_title_screen().render_at_size(40, 10));
}
