//! Terminal conventions: job control, bracketed paste, batched input, wide characters and environment variables.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use drawsnear::rules::dq1::Hero;
use drawsnear::storage::Settings;
use drawsnear::tui::Key;

use crate::support::app_driver::{AppDriver, create_instant_options};
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::{WOLF_BATTLE_ARGUMENTS, create_hero};
use crate::support::process::{CommandOutput, send_signal};
use crate::support::pty::{CTRL_C, CTRL_L, CTRL_Z, DOWN, ENTER, ESCAPE, PtySession, SHELL_PROMPT_SCRIPT};
use crate::support::sandbox::Sandbox;

const CTRL_D: &str = "\x04";
/// Some terminals send this for Backspace.
const CTRL_H: &str = "\x08";

/// The background color code of the highest color depth that occurs in `output`.
fn find_background_code(output: &str) -> Option<&'static str> {
    ["48;2;", "48;5;", "[40m", "[102m"].into_iter().find(|code| output.contains(code))
}

#[test]
fn fg_after_stop_signal_sets_raw_mode_and_repaints() {
    for signal_name in ["STOP", "TSTP"] {
        let sandbox = Sandbox::new();
        let job = format!(r#"sh -c 'echo $$ > pid; exec "$0" {WOLF_BATTLE_ARGUMENTS}' "$0""#);
        let mut game = PtySession::spawn_shell(
            &sandbox,
            &format!(r"{job}; stty sane; printf '\033[2J'; {SHELL_PROMPT_SCRIPT}; fg"),
        );
        game.wait_for_text("▶ Fight");
        send_signal(sandbox.read_file("pid").trim().parse().unwrap(), signal_name);
        game.wait_for_text("in the shell")
            .press_keys(ENTER)
            .wait_for_text("▶ Fight")
            .press_keys(DOWN)
            .wait_for_text("▶ Spell");
        assert_eq!(game.press_keys(CTRL_C).wait_for_exit(), 0);
    }
}

#[test]
fn ctrl_z_stops_whole_process_group() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn_shell(
        &sandbox,
        &format!(r#"sh -c '"$0" {WOLF_BATTLE_ARGUMENTS}; echo' "$0"; {SHELL_PROMPT_SCRIPT}; fg"#),
    );
    assert!(!game.wait_for_text("▶ Fight").press_keys(CTRL_Z).wait_for_text("in the shell").is_terminal_modified());
    assert_eq!(
        game.press_keys(ENTER)
            .wait_for_text("▶ Fight")
            .press_keys(DOWN)
            .wait_for_text("▶ Spell")
            .press_keys(CTRL_C)
            .wait_for_exit(),
        0
    );
}

#[test]
fn stopped_process_exits_on_sigterm() {
    let sandbox = Sandbox::new();
    let script =
        format!(r#""$0" {WOLF_BATTLE_ARGUMENTS}; {SHELL_PROMPT_SCRIPT}; kill %1; bg; wait %1; echo "status $?""#);
    let mut game = PtySession::spawn_shell(&sandbox, &script);
    game.wait_for_text("▶ Fight").press_keys(CTRL_Z).wait_for_text("in the shell").press_keys(ENTER).wait_for_exit();
    assert_contains_all(&game.get_screen_text(), &["status 0"]);
    assert!(!game.is_terminal_modified());
}

#[test]
fn ctrl_z_without_job_control_does_not_hang() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    game.wait_for_text("▶ Fight")
        .press_keys(CTRL_Z)
        .wait_for_raw_output(|output| output.matches("\x1b[?1049h").count() == 2);
    game.press_keys(DOWN).wait_for_text("▶ Spell");
}

#[test]
fn paste_is_ignored_except_in_name_entry() {
    let sandbox = Sandbox::new();
    let format_paste = |text: &str| format!("\x1b[200~{text}\x1b[201~");
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    assert!(game.wait_for_text("▶ Fight").get_terminal_state().bracketed_paste());
    let screen =
        game.press_keys(&format_paste("see the x here\r")).press_keys(DOWN).wait_for_text("▶ Spell").get_screen_text();
    assert!(!screen.contains("takes") && !sandbox.resolve_path("data/drawsnear/replays").exists(), "{screen}");
    game.press_keys(CTRL_C).wait_for_exit();
    assert!(!game.get_terminal_state().bracketed_paste());

    let mut game = PtySession::spawn(&sandbox, "--pack isle.toml");
    game.select_default("The Isle").select("Slot 1").wait_for_text("Your name");
    game.press_keys(&format_paste("Mina\rjunk")).wait_for_text("Mina_").press_keys(CTRL_H).wait_for_text("Min_");
}

#[test]
fn ctrl_c_after_thousands_of_buffered_keys_quits() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    assert_eq!(game.wait_for_text("▶ Fight").press_keys(&format!("{}{CTRL_C}", "j".repeat(4000))).wait_for_exit(), 0);
}

#[test]
fn batched_escape_ctrl_h_and_full_width_keys_are_decoded() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    game.wait_for_text("▶ Fight").select("Spell").wait_for_text("▶ Heal").focus_row("Hurt");
    // Esc closes the spell list, and Enter reopens it.
    assert!(!game.press_keys(&format!("{ESCAPE}{ENTER}q")).wait_for_text("Leave?").get_screen_text().contains("casts"));
    game.press_keys(CTRL_H).wait_until_hidden("Leave?").press_keys("ｑ").wait_for_text("Leave?");
}

#[test]
fn ctrl_c_ignores_caps_lock_and_altgr_is_not_ctrl() {
    let decode_key = |modifiers| Key::from_event(KeyEvent::new(KeyCode::Char('C'), modifiers), &Settings::default());
    assert_eq!(decode_key(KeyModifiers::CONTROL), Some(Key::Quit));
    assert_eq!(decode_key(KeyModifiers::CONTROL | KeyModifiers::SHIFT), Some(Key::Quit));
    assert_eq!(decode_key(KeyModifiers::CONTROL | KeyModifiers::ALT), Some(Key::Other));
}

#[test]
fn ctrl_l_repaints_whole_screen() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, WOLF_BATTLE_ARGUMENTS);
    game.wait_for_text("▶ Fight").press_keys(CTRL_L).press_keys(DOWN).wait_for_text("▶ Spell");
    assert_eq!(game.get_raw_output().matches("\x1b[2J").count(), 2);
}

#[test]
fn closing_terminal_with_help_open_saves_and_exits() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn_with(&sandbox, "battle meadow --speed instant --seed 1 --level 1", |command| {
        command.set_controlling_tty(false);
    });

    game.select_default("Fight").wait_for_text("takes").press_keys("?").wait_for_text("Help");
    assert!(game.close_idle_terminal() <= 1);
    assert_contains_all(&sandbox.read_save("dq1/meadow.json"), &["\"do\":\"attack\""]);
}

#[test]
fn dumb_terminal_gets_plain_mode_and_non_utf8_locale_gets_ascii() {
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn_with_environment(&sandbox, "battle wolf -l 8 --seed 1", &[("TERM", "dumb")]);
    game.press_keys(CTRL_D).wait_for_exit();
    assert!(game.get_raw_output().contains("1. Fight") && !game.get_raw_output().contains('\x1b'));

    let mut game = PtySession::spawn_with_environment(
        &sandbox,
        WOLF_BATTLE_ARGUMENTS,
        &[("LANG", "en_US.UTF-8"), ("LC_CTYPE", "de_DE.ISO-8859-15@euro")],
    );
    assert!(game.wait_for_text("> Fight").get_raw_output().is_ascii());
    for arguments in ["balance cave.toml", "formula dodge --dodge 9"] {
        let run_in_locale = |variables: &[(&str, &str)]| {
            CommandOutput::from_command(sandbox.create_command(arguments).envs(variables.iter().copied()))
        };
        assert!(run_in_locale(&[("LC_ALL", "ja_JP.eucJP")]).expect_success().is_ascii());
        let utf8_locale = [("LC_ALL", ""), ("LANG", "C.utf8"), ("DRAWSNEAR_LANG", "")];
        assert!(!run_in_locale(&utf8_locale).expect_success().is_ascii());
    }
}

#[test]
fn color_environment_variables_apply_to_screen_and_reports() {
    let sandbox = Sandbox::new();
    let tmux_variables = [("TERM", "tmux-256color"), ("TMUX", "/tmp/socket,1,0"), ("COLORTERM", "truecolor")];
    for (variables, expected_screen_code, expected_report_code) in [
        (&[("NO_COLOR", "y")][..], None, None),
        (&[("CLICOLOR", "0")], None, None),
        (&[("NO_COLOR", "")], Some("48;5;"), Some("48;5;")),
        (&[("CI", "true")], Some("48;5;"), Some("48;5;")),
        (&tmux_variables, Some("48;2;"), Some("48;5;")),
        (&[("TERM", "xterm")], Some("[40m"), Some("[102m")),
    ] {
        let screen_output = PtySession::spawn_with_environment(&sandbox, WOLF_BATTLE_ARGUMENTS, variables)
            .wait_for_text("Fight")
            .get_raw_output();
        assert_eq!(find_background_code(&screen_output), expected_screen_code, "{variables:?}");
        let mut report_session = PtySession::spawn_with_environment(&sandbox, "odds slime -l 3 --heat", variables);
        report_session.wait_for_exit();
        assert_eq!(find_background_code(&report_session.get_raw_output()), expected_report_code, "{variables:?}");
    }
}

#[test]
fn half_width_voicing_mark_occupies_one_column() {
    let hero = Hero { name: Some("ｶﾞｲｱ".to_owned().try_into().unwrap()), ..create_hero(8) };
    let buffer = AppDriver::start_duel("ogre", hero, create_instant_options()).render_buffer();
    let name_index = buffer.content.iter().position(|cell| cell.symbol() == "ｶﾞ").unwrap();
    assert_eq!([2, 3].map(|offset| buffer.content[name_index + offset].symbol()), ["ｲ", "ｱ"]);
}

#[test]
fn man_page_has_one_example_per_line() {
    let man_page = Sandbox::new().run_command("man").expect_success();
    assert_contains_all(
        &man_page,
        &[".SH EXAMPLES", ".TP\n.B drawsnear battle wolf \\-\\-level 8\nstraight into a fight\n.TP\n"],
    );
}
