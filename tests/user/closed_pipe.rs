//! Stdout is a pipe whose read end is closed, as after `| head`.

use std::fs::File;

use crate::support::fixtures::FORMAT_1_REPLAY;
use crate::support::process::CommandOutput;
use crate::support::sandbox::Sandbox;

#[test]
fn every_command_exits_with_0_and_empty_stderr() {
    let sandbox = Sandbox::new();
    sandbox.write_file("replay.json", FORMAT_1_REPLAY);
    sandbox.write_file("input", "{}\n1\n");
    let command_lines = [
        "--help",
        "--version",
        "--plain",
        "battle slime --plain",
        "battle slime --json",
        "formula",
        "formula --help",
        "batch",
        "completions bash",
        "man",
        "schema",
        "check cave.toml",
        concat!("test ", env!("CARGO_MANIFEST_DIR"), "/examples/scenarios"),
        "sim slime --level 1",
        "sim slime --level 1..2 --csv",
        "sim slime --level 1..2 --heat",
        "odds slime --level 1",
        "odds slime --level 1 --json",
        "grind --level 1",
        "autoplay --pack isle.toml",
        "replay replay.json --verify",
        "replay replay.json --plain",
    ];
    for arguments in command_lines {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let input_file = File::open(sandbox.resolve_path("input")).unwrap();
        let output = CommandOutput::from_command(sandbox.create_command(arguments).stdin(input_file).stdout(writer));
        assert_eq!((output.exit_code, &*output.stderr), (Some(0), ""), "{arguments}");
    }
}
