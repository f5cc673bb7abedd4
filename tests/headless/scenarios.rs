//! The `drawsnear test` command, and the scenarios in `examples/scenarios`.

use crate::support::create_command;

#[test]
fn example_scenarios_pass() {
    for rule_set in ["dq1", "party"] {
        let path = format!("{}/examples/scenarios/{rule_set}.toml", env!("CARGO_MANIFEST_DIR"));
        let scenario_count =
            std::fs::read_to_string(&path).unwrap().lines().filter(|&line| line == "[[scenario]]").count();
        let output = create_command().args(["test", &path]).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).ends_with(&format!("\n{scenario_count} passed, 0 failed\n")));
    }
}

#[test]
fn failure_output_shows_expected_actual_and_source_line() {
    let directory = tempfile::tempdir().unwrap();
    let format_scenario = |level| format!("[[scenario]]\nop = 'dq1.level'\nargs.exp = 7\nexpect.level = {level}\n");
    std::fs::write(directory.path().join("levels.toml"), format_scenario(3) + &format_scenario(2)).unwrap();
    let output = create_command().current_dir(&directory).args(["test", "levels.toml"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    let stdout = String::from_utf8_lossy(&output.stdout);
    for fragment in ["expected 3, actual 2", "levels.toml:4:", "expect.level = 3", "1 passed, 1 failed"] {
        assert!(stdout.contains(fragment), "no `{fragment}` in:\n{stdout}");
    }
}
