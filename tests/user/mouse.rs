//! Mouse input in menus and pagers.

use crossterm::event::MouseEventKind::{Moved, ScrollDown, ScrollUp};
use drawsnear::tui::{Key, Options};
use ratatui::layout::Position;

use crate::support::app_driver::{AppDriver, LEFT_CLICK, RIGHT_CLICK, create_instant_options, create_mouse_event};
use crate::support::assertions::assert_contains_all;
#[cfg(unix)]
use crate::support::fixtures::WOLF_BATTLE_ARGUMENTS;
use crate::support::fixtures::create_hero;
#[cfg(unix)]
use crate::support::pty::PtySession;
#[cfg(unix)]
use crate::support::sandbox::Sandbox;

const FIGHT_ROW_POSITION: Position = Position::new(68, 2);
const ITEM_ROW_POSITION: Position = Position::new(68, 4);
const SECOND_MONSTER_POSITION: Position = Position::new(50, 5);

#[test]
#[cfg(unix)]
fn terminal_reports_clicks_and_wheel_but_not_motion() {
    const WHEEL_DOWN: &str = "\x1b[<65;1;1M";
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    let mouse_mode = game.wait_for_text("▶ Fight").get_terminal_state().mouse_protocol_mode();
    assert_eq!(mouse_mode, vt100::MouseProtocolMode::PressRelease);
    game.click_text("Spell").wait_for_text("▶ Heal").press_keys(WHEEL_DOWN).wait_for_text("▶ Hurt");
    game.click_text("Sleep").wait_for_text("casts Sleep");
}

#[test]
fn click_that_skips_text_does_not_select() {
    let mut game = AppDriver::start_duel("herald", create_hero(8), Options::default());
    assert_contains_all(&game.send_mouse_event(LEFT_CLICK, FIGHT_ROW_POSITION).render_text(), &["at a time."]);
    assert!((0..30).any(|_| game.send_mouse_event(LEFT_CLICK, FIGHT_ROW_POSITION).is_text_visible("▶ Fight")));
    assert!(!game.is_text_visible("Aren swings"));
    game.send_mouse_event(LEFT_CLICK, FIGHT_ROW_POSITION).wait_for_text("Aren swings");
}

#[test]
fn wheel_scrolls_menus_and_pagers_without_wrapping() {
    let mut game = AppDriver::start_duel("ogre", create_hero(8), create_instant_options());
    assert_contains_all(
        &game.send_mouse_event(ScrollUp, Position::ORIGIN).send_mouse_event(Moved, ITEM_ROW_POSITION).render_text(),
        &["▶ Fight"],
    );
    for _ in 0..9 {
        game.send_mouse_event(ScrollDown, Position::ORIGIN);
    }
    assert_contains_all(&game.render_text(), &["▶ Run"]);

    let mut game = AppDriver::start_party_set("gauntlet", Some(5), create_instant_options());
    game.select("To battle").press_key(Key::Auto).wait_for_text("Enter go on");
    let top_screen = game.press_key(Key::ReadLog).send_mouse_event(ScrollUp, Position::ORIGIN).render_text();
    assert_contains_all(&top_screen, &["Battle log", "bar the way"]);
    let scrolled_screen = game.send_mouse_event(ScrollDown, Position::ORIGIN).render_text();
    assert!(scrolled_screen.contains("Battle log") && !scrolled_screen.contains("bar the way"), "{scrolled_screen}");
    assert!(!game.click_text("Battle log").is_text_visible("Battle log"));
}

#[test]
fn left_click_selects_target_or_cell_and_right_click_undoes() {
    let mut game = AppDriver::start_party_set("posts", None, create_instant_options());
    assert_contains_all(
        &game.click_text("Fight").send_mouse_event(LEFT_CLICK, SECOND_MONSTER_POSITION).render_text(),
        &["─ Wren ─"],
    );
    assert_contains_all(&game.send_mouse_event(RIGHT_CLICK, Position::ORIGIN).render_text(), &["─ Brannoc ─"]);
    game.click_text("Fight")
        .send_mouse_event(LEFT_CLICK, SECOND_MONSTER_POSITION)
        .click_text("Wait")
        .click_text("Wait")
        .click_text("Wait");
    assert_contains_all(&game.press_key(Key::ReadLog).render_text(), &["Brannoc strikes at Post B."]);

    let mut game = AppDriver::start_party_set("gauntlet", Some(5), create_instant_options());
    assert_contains_all(
        &game.click_text("To battle").click_text("Step").click_text("O ▶B").render_text(),
        &["I  B  O"],
    );
}

#[test]
fn disabled_covered_and_unrendered_rows_ignore_clicks() {
    let mut game = AppDriver::start_journey(Options::default());
    assert_contains_all(&game.click_text("Inn").render_text(), &["You are rested already.", "Gold 200"]);
    assert_contains_all(&game.click_text("Shop").click_text("Club").render_text(), &["Buy the Club"]);
    // Reopen the confirmation dialog, and click before it is rendered.
    let yes_position = game.locate_text("Yes");
    game.send_mouse_event(RIGHT_CLICK, Position::ORIGIN).select("Club");
    game.app.handle_mouse_event(create_mouse_event(LEFT_CLICK, yes_position));
    assert_contains_all(&game.render_text(), &["Buy the Club", "Gold 200"]);
    assert_contains_all(&game.click_text("Yes").render_text(), &["Gold 140"]);

    let mut game = AppDriver::start_duel("ogre", create_hero(8), create_instant_options());
    assert!(!game.press_key(Key::Leave).click_text("Fight").is_text_visible("Aren swings"));
}
