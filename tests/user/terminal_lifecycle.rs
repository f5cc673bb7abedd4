//! Terminal setup, and its restoration on every kind of exit.

use drawsnear::tui::run_app;
use signal_hook::consts::SIGUSR1;
use signal_hook::iterator::Signals;

use crate::support::app_driver::{AppDriver, create_instant_options};
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::{BATTLE_CONTENT, WOLF_BATTLE_ARGUMENTS};
use crate::support::process::{BINARY_PATH, CommandOutput};
use crate::support::pty::{CTRL_C, CTRL_Z, DOWN, ENTER, PtySession, SHELL_PROMPT_SCRIPT};
use crate::support::sandbox::Sandbox;
use crate::support::screen::find_text_position;

fn assert_restored_after(trigger_exit: impl FnOnce(&mut PtySession) -> &mut PtySession) {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    assert!(game.wait_for_text("▶ Fight").is_terminal_modified());
    assert_eq!(trigger_exit(&mut game).wait_for_exit(), 0);
    assert!(!game.is_terminal_modified());
    assert_eq!(game.get_screen_text().trim(), "");
}

#[test]
fn ctrl_c_in_help_restores_terminal() {
    assert_restored_after(|game| game.press_keys("?").wait_for_text("Help").press_keys(CTRL_C));
}

#[test]
fn quit_menu_restores_terminal() {
    assert_restored_after(|game| game.press_keys("q").wait_for_text("Leave?").select("Quit"));
}

#[test]
fn sigterm_restores_terminal() {
    assert_restored_after(|game| game.send_signal("TERM"));
}

#[test]
fn closing_terminal_exits_with_or_without_sighup() {
    for is_controlling_tty in [true, false] {
        let sandbox = Sandbox::new();
        let mut game = PtySession::spawn_with(&sandbox, WOLF_BATTLE_ARGUMENTS, |command| {
            command.set_controlling_tty(is_controlling_tty)
        });
        game.wait_for_text("▶ Fight");
        let exit_code = game.close_terminal();
        assert!(exit_code <= 1, "exit code {exit_code} indicates a panic");
    }
}

#[test]
fn pack_error_is_printed_before_entering_raw_mode() {
    let sandbox = Sandbox::new();
    sandbox.write_file("bad.toml", "[[fight]]\nenemy = \"wolff\"\n");
    let mut game = PtySession::spawn(&sandbox, "battle --pack bad.toml");
    assert_eq!(game.wait_for_exit(), 1);
    assert!(!game.is_terminal_modified());
    assert_contains_all(&game.get_screen_text(), &["bad.toml:2:9", "did you mean `wolf`?"]);
}

#[test]
fn missing_terminal_is_reported() {
    for arguments in ["", WOLF_BATTLE_ARGUMENTS] {
        assert_contains_all(&Sandbox::new().run_command(arguments).expect_failure(1), &["needs a terminal", "--plain"]);
    }
}

#[test]
fn panic_restores_terminal_and_prints_message() {
    // The test runs itself on a pseudo-terminal. That process plays until SIGUSR1 makes a thread panic.
    if std::env::var_os("PLAY_UNTIL_PANIC").is_some() {
        let mut signals = Signals::new([SIGUSR1]).unwrap();
        std::thread::spawn(move || assert!(signals.forever().next().is_none(), "a bug"));
        return run_app(&mut AppDriver::new(&BATTLE_CONTENT, create_instant_options()).app).unwrap();
    }
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn_test(&sandbox, "panic_restores_terminal_and_prints_message", "PLAY_UNTIL_PANIC");
    assert!(game.wait_for_text("▶ Posts").is_terminal_modified());
    assert_eq!(game.send_signal("USR1").wait_for_exit(), 101);
    assert!(!game.is_terminal_modified());
    assert_contains_all(&game.get_screen_text(), &["panicked at", "a bug"]);
}

#[test]
fn ctrl_z_restores_terminal_and_fg_repaints() {
    let sandbox = Sandbox::new();
    let mut game =
        PtySession::spawn_shell(&sandbox, &format!(r#""$0" {WOLF_BATTLE_ARGUMENTS}; {SHELL_PROMPT_SCRIPT}; fg"#));
    // The monster's entrance animation may still be running.
    let strip_pixels = |screen: &str| screen.replace(['▀', '▄'], " ");
    let expected_screen =
        strip_pixels(&game.wait_for_text("▶ Fight").press_keys(DOWN).wait_for_text("▶ Spell").get_screen_text());
    assert!(!game.press_keys(CTRL_Z).wait_for_text("in the shell").is_terminal_modified());
    assert!(game.press_keys(ENTER).wait_until(|screen| strip_pixels(screen) == expected_screen).is_terminal_modified());
    assert_eq!(game.press_keys(DOWN).wait_for_text("▶ Item").press_keys(CTRL_C).wait_for_exit(), 0);
    assert!(!game.is_terminal_modified());
}

#[test]
fn key_release_event_does_not_move_focus() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    const DOWN_PRESS: &str = "\x1b[1;1:1B";
    const DOWN_RELEASE: &str = "\x1b[1;1:3B";
    game.wait_for_text("▶ Fight")
        .press_keys(DOWN_PRESS)
        .press_keys(DOWN_RELEASE)
        .press_keys(ENTER)
        .wait_for_text("▶ Heal");
}

#[test]
fn terminal_cursor_follows_focus() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    for (key, focused_row) in [("", "▶ Fight"), (DOWN, "▶ Spell"), (ENTER, "▶ Heal"), ("q", "▶ Keep playing")] {
        let cursor_position = game.press_keys(key).wait_for_text(focused_row).get_cursor_position();
        assert_eq!(find_text_position(&game.get_screen_text(), focused_row), Some(cursor_position));
    }
}

#[test]
fn idle_menu_writes_only_arrow_blink() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, "");
    let initial_screen = game.wait_for_text("▶").get_screen_text();
    let initial_byte_count = game.get_raw_output().len();
    let mut frames = Vec::new();
    game.wait_until(|frame| {
        frames.push(frame.to_owned());
        frames.len() == 3
    });
    assert_eq!(frames, [initial_screen.clone(), initial_screen.replace('▶', "·"), initial_screen]);
    assert!(game.get_raw_output().len() - initial_byte_count < 250);
}

#[test]
fn undersized_window_shows_required_size_and_recovers() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    game.wait_for_text("▶ Fight")
        .resize_terminal(70, 10)
        .wait_for_text("70×10")
        .wait_for_text("80×24")
        .resize_terminal(80, 24)
        .wait_for_text("▶ Fight");
    game.select("Fight").wait_for_text("The Wolf takes");
}

#[test]
fn unwritable_settings_are_reported_and_game_continues() {
    let sandbox = Sandbox::new();
    sandbox.write_file("config", "a regular file in place of the directory");
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    game.wait_for_text("▶ Fight")
        .press_keys("t")
        .wait_for_text("settings could not be saved")
        .press_keys(ENTER)
        .wait_for_text("The Wolf takes");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu", not(feature = "alsa")))]
fn default_build_links_only_c_runtime() {
    let linked_libraries =
        CommandOutput::from_command(std::process::Command::new("ldd").arg(BINARY_PATH)).expect_success();
    let runtime_libraries =
        ["linux-vdso", "ld-linux", "libc.", "libm.", "libgcc_s.", "libdl.", "libpthread.", "librt."];
    assert!(
        linked_libraries.lines().all(|line| runtime_libraries.iter().any(|name| line.contains(name))),
        "{linked_libraries}"
    );
}
