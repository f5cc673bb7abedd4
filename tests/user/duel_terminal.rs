//! Duels in the binary on a pseudo-terminal.

use std::collections::BTreeSet;

use ratatui::layout::Position;

use crate::support::assertions::assert_contains_all;
use crate::support::pty::{DOWN, ENTER, ESCAPE, PtySession, UP};
use crate::support::sandbox::Sandbox;
use crate::support::screen::find_text_position;

fn spawn_duel(sandbox: &Sandbox, extra_arguments: &str) -> PtySession {
    PtySession::spawn(sandbox, &format!("battle --pack duels.toml --level 8 --seed 1 {extra_arguments}"))
}

#[test]
fn victory_grants_rewards_and_defeated_enemy_does_not_act() {
    let sandbox = Sandbox::new();
    let mut game = spawn_duel(&sandbox, "sandbag --speed instant");
    game.select_default("Fight").wait_for_text("Victory! 7 experience").wait_for_text("Enter go on");
    assert_contains_all(&game.get_screen_text(), &["The Sandbag is defeated.", "807"]);
    assert!(!game.press_keys("r").wait_for_text("Battle log").get_screen_text().contains("The Sandbag strikes"));
    game.press_keys(ESCAPE).wait_for_text("Enter go on").wait_until_hidden("Battle log");
    game.press_keys(ENTER).wait_for_text("▶ Title screen").select("Quit");
    assert_eq!(game.wait_for_exit(), 0);
}

#[test]
fn defeat_offers_retry_at_full_hp() {
    let sandbox = Sandbox::new();
    let mut game = spawn_duel(&sandbox, "titan --speed instant --max-hp 50");
    // The round has more lines than the log window, so the log pager opens first.
    assert_contains_all(&game.select_default("Fight").wait_for_text("Battle log").get_screen_text(), &["Aren falls."]);
    game.press_keys(ESCAPE).wait_until_hidden("Battle log").press_keys(ENTER);
    assert_contains_all(&game.wait_for_text("▶ Try again").get_screen_text(), &[" 0/50"]);
    let screen = game.select("Try again").wait_for_text("▶ Fight").get_screen_text();
    assert_contains_all(&screen, &["50/50", "The Titan bars the way!"]);
}

#[test]
fn fleeing_ends_battle_before_enemy_acts() {
    let sandbox = Sandbox::new();
    let mut game = spawn_duel(&sandbox, "titan --speed instant --max-hp 50");
    game.wait_for_text("▶ Fight").select("Run").wait_for_text("Aren gets away.").wait_for_text("Enter go on");
    assert_contains_all(
        &game.press_keys(ENTER).wait_for_text("The fight is over").get_screen_text(),
        &["50/50", "800 experience"],
    );
}

#[test]
fn text_streams_until_key_completes_it() {
    const MESSAGE: &str = "Quite a long proclamation is read out, one letter at a time.";
    let sandbox = Sandbox::new();
    let mut game = spawn_duel(&sandbox, "herald --speed slow");
    let mut partial_messages = BTreeSet::new();
    game.wait_until(|screen| {
        let line = screen.split('│').map(str::trim).find(|line| line.starts_with('Q'));
        partial_messages.extend(line.filter(|&line| line != MESSAGE).map(str::to_owned));
        partial_messages.len() == 3
    });
    assert!(partial_messages.iter().all(|prefix| MESSAGE.starts_with(prefix)), "{partial_messages:?}");
    assert_contains_all(&game.press_keys("z").wait_for_text("▶ Fight").get_screen_text(), &[MESSAGE]);
}

#[test]
fn focus_moves_by_arrows_hjkl_and_wasd_and_wraps() {
    let sandbox = Sandbox::new();
    let mut game = spawn_duel(&sandbox, "ogre --speed instant");
    let Position { x, y } = find_text_position(&game.wait_for_text("▶ Fight").get_screen_text(), "▶").unwrap();
    for (key, expected_label, row_index) in [
        (UP, "Run", 3),
        (DOWN, "Fight", 0),
        (DOWN, "Spell", 1),
        ("j", "Item", 2),
        ("s", "Run", 3),
        ("k", "Item", 2),
        ("w", "Spell", 1),
    ] {
        let screen = game.press_keys(key).wait_for_text(&format!("▶ {expected_label}")).get_screen_text();
        assert_eq!(find_text_position(&screen, "▶"), Some(Position::new(x, y + row_index)));
        assert_eq!(screen.matches('▶').count(), 1);
    }
    assert_contains_all(
        &game.press_keys(" ").wait_for_text("▶ Heal").get_screen_text(),
        &["4 MP", "Restores 10 to 17 HP."],
    );
    game.press_keys(ESCAPE).wait_until_hidden("Heal");
}

/// The position of one marker text in each of the status, scene and log windows.
fn locate_windows(screen: &str) -> [Option<Position>; 3] {
    ["LV  ", "─ Ogre ─", "? help"].map(|marker| find_text_position(screen, marker))
}

/// The distinct `(x, y)` offsets of the windows from `rest_positions`. A marker that is off screen is skipped.
fn collect_window_offsets(screen: &str, rest_positions: [Option<Position>; 3]) -> BTreeSet<(i32, i32)> {
    let position_pairs = locate_windows(screen).into_iter().zip(rest_positions);
    position_pairs
        .filter_map(|(current, rest)| current.zip(rest))
        .map(|(current, rest)| (i32::from(current.x) - i32::from(rest.x), i32::from(current.y) - i32::from(rest.y)))
        .collect()
}

#[test]
fn screen_shake_offsets_all_windows_equally_and_restores_them() {
    let sandbox = Sandbox::new();
    let mut game = spawn_duel(&sandbox, "ogre --max-hp 999");
    let rest_positions = locate_windows(&game.wait_for_text("▶ Fight").get_screen_text());
    let mut shake_offsets = BTreeSet::new();
    // Under CPU load a shake may produce no frame, so play up to 5 rounds.
    for _ in 0..5 {
        game.select("Fight").wait_until_hidden("Command").wait_until(|screen| {
            let offsets = collect_window_offsets(screen, rest_positions);
            assert_eq!(offsets.len(), 1, "the windows have different offsets:\n{screen}");
            shake_offsets.extend(offsets.into_iter().filter(|&offset| offset != (0, 0)));
            screen.contains("▶ Fight")
        });
        assert_eq!(locate_windows(&game.get_screen_text()), rest_positions);
        if shake_offsets.len() > 1 {
            return;
        }
    }
    panic!("expected at least 2 distinct shake offsets, got {shake_offsets:?}");
}

#[test]
fn advisor_shows_enemy_hp_and_win_probability_per_command() {
    let sandbox = Sandbox::new();
    let mut game = spawn_duel(&sandbox, "sandbag --speed instant");
    assert!(!game.wait_for_text("▶ Fight").get_screen_text().contains('%'));
    let screen = game.press_keys("o").wait_for_text("%").get_screen_text();
    let read_annotation = |label| {
        let (_, suffix) = screen.split_once(label).unwrap();
        suffix.split_whitespace().next().unwrap()
    };
    assert_eq!((read_annotation("Fight"), read_annotation("Run")), ("100%", "flee"));
    assert_contains_all(&screen, &["HP 1/1", "chance to win"]);
    game.press_keys("o").wait_until(|screen| !screen.contains('%') && !screen.contains("HP 1/1"));
}

#[test]
fn pack_set_is_listed_on_title_screen() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, "--pack cave.toml --speed instant --seed 1");
    game.select("The Dripping Cave").wait_for_text("The Drip bars the way!");
    assert_contains_all(&game.get_screen_text(), &[" 1/3 "]);
}
