//! Recording, playing and verifying replays.

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::DUELS_PACK;
use crate::support::pty::{CTRL_C, ENTER, PtySession};
use crate::support::sandbox::Sandbox;

#[test]
fn hotkey_saves_replay_that_verifies_and_plays() {
    const REPLAY_PATH: &str = "data/drawsnear/replays/battle-1.json";
    let sandbox = Sandbox::new();
    let mut game = PtySession::spawn(&sandbox, "battle sandbag --pack duels.toml --level 8 --speed instant");
    let screen = game.select_default("Fight").wait_for_text("Enter go on").get_screen_text();
    let reward_line = screen.split('│').find(|line| line.contains("Victory! 7")).unwrap().trim();
    assert_eq!(game.press_keys("e").wait_for_text("Replay saved").press_keys(CTRL_C).wait_for_exit(), 0);

    let stdout = sandbox.run_command(&format!("replay {REPLAY_PATH} --verify --pack duels.toml")).expect_success();
    assert_contains_all(&stdout, &["The replay matches", "victory"]);
    let mut playback = PtySession::spawn(&sandbox, &format!("replay {REPLAY_PATH} --pack duels.toml --speed instant"));
    playback
        .wait_for_text(reward_line)
        .wait_for_text("Enter go on")
        .press_keys(ENTER)
        .wait_for_text("The replay ends here.")
        .press_keys(ENTER);
    assert_eq!(playback.wait_for_exit(), 0);
}

#[test]
fn replay_reports_divergence_after_content_change() {
    let sandbox = Sandbox::new();
    sandbox
        .run_command("battle ogre --pack duels.toml --level 8 --seed 1 --strategy attack --json --record .")
        .expect_success();
    assert_eq!(sandbox.run_command("replay battle-1.json --json --pack duels.toml").expect_json()["matches"], true);

    sandbox.write_file("duels.toml", DUELS_PACK.replace("strength = 40", "strength = 80"));
    let stderr = sandbox.run_command("replay battle-1.json --verify --pack duels.toml").expect_failure(1);
    assert_contains_all(&stderr, &["diverges at command 1, in round 1", "expected hero hp ", ", got "]);
    let mut playback = PtySession::spawn(&sandbox, "replay battle-1.json --pack duels.toml --speed instant");
    assert_eq!(playback.wait_for_text("diverges").press_keys(CTRL_C).wait_for_exit(), 1);

    assert_contains_all(
        &sandbox.run_command("replay battle-1.json --verify").expect_failure(1),
        &["add the --pack", "ogre"],
    );
}

#[test]
fn replay_write_failure_is_reported() {
    let output = Sandbox::new().run_command("battle slime --level 5 --json --record cave.toml");
    assert_eq!(output.exit_code, Some(1));
    assert_contains_all(&output.stderr, &["--record: cannot save the replay"]);
}

#[test]
fn party_replay_verifies_and_truncated_replay_is_rejected() {
    let sandbox = Sandbox::new();
    sandbox.run_command("battle --pack posts.toml --seed 1 --json --record .").expect_success();
    let report = sandbox.run_command("replay battle-1.json --json --pack posts.toml").expect_json();
    assert_eq!((&report["matches"], &report["outcome"]), (&true.into(), &"victory".into()));

    let replay_bytes = std::fs::read(sandbox.resolve_path("battle-1.json")).unwrap();
    sandbox.write_file("cut.json", &replay_bytes[..replay_bytes.len() / 2]);
    assert_contains_all(&sandbox.run_command("replay cut.json --verify").expect_failure(1), &["cut.json", "damaged"]);
}
