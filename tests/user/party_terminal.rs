//! A party battle in the binary on a pseudo-terminal.

use crate::support::assertions::assert_contains_all;
use crate::support::pty::{ESCAPE, PtySession, RIGHT};
use crate::support::sandbox::Sandbox;

#[test]
fn commands_are_targeted_undone_and_executed_until_victory() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, "battle --pack posts.toml --seed 1 --speed instant");
    game.wait_for_text("─ Brannoc ─").select_default("Fight").dismiss_page("Post A 100/100").wait_for_text("─ Wren ─");
    assert_contains_all(&game.get_screen_text(), &["✓ Brannoc", "Esc previous"]);

    assert!(!game.press_keys(ESCAPE).wait_for_text("─ Brannoc ─").get_screen_text().contains('✓'));
    game.select_default("Fight").wait_for_text("Post A 100/100").press_keys(RIGHT).dismiss_page("Post B 100/100");
    for hero_name in ["Wren", "Isolde", "Oma"] {
        game.wait_for_text(&format!("─ {hero_name} ─")).select_default("Fight").dismiss_page("Post A 100/100");
    }
    let log_screen = game.wait_for_text("Battle log").get_screen_text();
    assert_contains_all(&log_screen, &["Brannoc strikes at Post B.", "Wren strikes at Post A."]);
    assert!(!log_screen.contains("Brannoc strikes at Post A"), "{log_screen}");

    game.press_keys(ESCAPE).wait_for_text("─ Brannoc ─").press_keys("x").wait_for_text("Victory!");
}
