//! Saving on Unix file systems: symlinks, permissions, size limits, locks and temporary files.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::{CONTINUE_INPUT, NEW_JOURNEY_INPUT, PLAIN_ISLE_ARGUMENTS};
use crate::support::process::CommandOutput;
use crate::support::sandbox::{SETTINGS_PATH, Sandbox};

fn get_permission_bits(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

#[test]
fn symlinked_settings_file_keeps_link_and_permissions() {
    let sandbox = Sandbox::new();
    sandbox.write_file("dotfile.toml", "sound = true\n");
    let target_path = sandbox.resolve_path("dotfile.toml");
    let link_path = sandbox.resolve_path(SETTINGS_PATH);
    fs::set_permissions(&target_path, fs::Permissions::from_mode(0o640)).unwrap();
    fs::create_dir_all(link_path.parent().unwrap()).unwrap();
    symlink("../../dotfile.toml", &link_path).unwrap();
    sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, format!("v\n{NEW_JOURNEY_INPUT}"));
    assert!(link_path.is_symlink());
    assert_eq!(
        (&*fs::read_to_string(&target_path).unwrap(), get_permission_bits(&target_path)),
        ("sound = false\n", 0o640)
    );
    assert_eq!(
        ["data", "data/drawsnear/saves"].map(|path| get_permission_bits(sandbox.resolve_path(path))),
        [0o700; 2]
    );
}

#[test]
fn file_size_limit_is_reported_and_game_continues() {
    let sandbox = Sandbox::new();
    sandbox.write_file("input", format!("{NEW_JOURNEY_INPUT}set out\neast\n"));
    let script = format!("ulimit -f 0; exec \"$0\" {PLAIN_ISLE_ARGUMENTS} < input");
    let output = CommandOutput::from_command(&mut sandbox.create_shell_command(&script));
    assert_contains_all(&output.stdout, &["could not be saved", "The Path"]);
    assert_eq!(output.exit_code, Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn saving_succeeds_without_file_lock_support() {
    let sandbox = Sandbox::new();
    sandbox.write_file(
        "no_locks.c",
        "#include <errno.h>\nint flock(int file, int operation) { errno = ENOLCK; return -1; }\n",
    );
    let compiler_arguments = ["-shared", "-fPIC", "-o", "no_locks.so", "no_locks.c"];
    assert!(
        Command::new("cc").args(compiler_arguments).current_dir(sandbox.get_root_path()).status().unwrap().success()
    );
    sandbox.write_file("input", format!("{NEW_JOURNEY_INPUT}set out\neast\n"));
    let script = format!("LD_PRELOAD=./no_locks.so \"$0\" {PLAIN_ISLE_ARGUMENTS} < input");
    CommandOutput::from_command(&mut sandbox.create_shell_command(&script)).expect_success();
    assert_contains_all(&sandbox.read_save("journey-1.json"), &["\"steps\":1"]);
}

#[test]
fn stale_temporary_files_are_removed() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, NEW_JOURNEY_INPUT);
    let file_names = [".journey-1.json.a1B2c3", ".journey-1.backup.ZZZZZZ", ".journey-1.json.notes.txt"];
    for file_name in file_names {
        sandbox.write_save(file_name, "");
    }
    sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, CONTINUE_INPUT);
    assert_eq!(file_names.map(|file_name| sandbox.get_save_path(file_name).exists()), [false, false, true]);
}
