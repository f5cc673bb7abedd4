//! The journey's screens, on the fake clock.

use drawsnear::dice::Dice;
use drawsnear::storage::{SaveSlot, SlotContents};
use drawsnear::tui::{Key, Options};

use crate::support::app_driver::{AppDriver, TICK_DURATION, create_storage_options};
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::ISLE_CONTENT;
use crate::support::sandbox::Sandbox;

#[test]
fn repeated_confirm_in_shop_buys_nothing() {
    let mut game = AppDriver::start_journey(Options::default());
    assert_contains_all(&game.select("Shop").render_text(), &["Club", "60 G", "Attack 4 → 8 (+4)"]);
    assert_contains_all(&game.press_keys(&[Key::Confirm; 21]).render_text(), &["Buy the Club", "▶ No", "Gold 200"]);
    assert_contains_all(&game.select("Yes").render_text(), &["Gold 140", "buys the Club"]);
}

#[test]
fn repeated_confirm_in_sell_menu_sells_nothing() {
    let mut game = AppDriver::start_journey(Options::default());
    game.click_text("Shop").click_text("Herb").click_text("Yes").press_key(Key::Back).click_text("Sell");
    assert_contains_all(&game.press_keys(&[Key::Confirm; 20]).render_text(), &["Herb ×1", "Gold 176"]);
}

#[test]
fn ending_shows_statistics() {
    let mut game = AppDriver::start_journey(Options::default());
    game.select("Set out").press_keys(&[Key::Right; 5]).dismiss_page("finds 30 gold");
    assert_contains_all(&game.press_keys(&[Key::Right; 3]).render_text(), &["None shall pass."]);
    game.confirm_until_visible("The isle is saved.", 50);
    assert_contains_all(
        &game.press_key(Key::Confirm).render_text(),
        &["Steps: 7.", "Battles: 1.", "Defeats: 0.", "Monsters met: 1"],
    );
}

#[test]
fn random_keys_and_sizes_leave_loadable_save() {
    use Key::*;
    let keys = [Up, Down, Left, Right, Left, Right, Confirm, Confirm, Confirm, Back, Map, Inspect, Auto, Help];
    for seed in 0..4 {
        let sandbox = Sandbox::new();
        let mut game = AppDriver::start_journey(Options { seed, ..create_storage_options(&sandbox) });
        let mut dice = Dice::seeded(seed);
        for _ in 0..500 {
            game.render_at_size(dice.roll_between("width", 60, 170) as u16, dice.roll_between("height", 20, 50) as u16);
            game.app.key(keys[dice.roll_below("key", keys.len() as i64) as usize]);
            game.advance_clock(TICK_DURATION);
        }
        game.app.key(Quit);
        drop(game);
        let (_, contents) = SaveSlot::open(&sandbox.get_save_path("journey-1.json"), &ISLE_CONTENT);
        assert!(matches!(contents, SlotContents::Loaded(_)));
    }
}
