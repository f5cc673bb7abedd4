//! Child processes: captured output, exit codes and signals.

use std::process::Command;
use std::time::Duration;

use serde_json::Value;

pub const BINARY_PATH: &str = env!("CARGO_BIN_EXE_drawsnear");
/// The limit on any wait for a child process. Only a failing test reaches it.
pub const TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct CommandOutput {
    pub exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl CommandOutput {
    /// Runs `command` to completion.
    pub fn from_command(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            exit_code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts exit code 0 and an empty stderr, and returns stdout.
    #[track_caller]
    pub fn expect_success(self) -> String {
        assert_eq!((self.exit_code, &*self.stderr), (Some(0), ""));
        self.stdout
    }

    /// Asserts success, and parses stdout.
    #[track_caller]
    pub fn expect_json(self) -> Value {
        self.expect_success().parse().unwrap()
    }

    /// Asserts `expected_exit_code` and an empty stdout, and returns stderr.
    #[track_caller]
    pub fn expect_failure(self, expected_exit_code: i32) -> String {
        assert_eq!((self.exit_code, &*self.stdout), (Some(expected_exit_code), ""), "{}", self.stderr);
        self.stderr
    }
}

/// `signal_name` has no `SIG` prefix: `TERM`.
#[cfg(unix)]
pub fn send_signal(process_id: u32, signal_name: &str) {
    let script = format!("kill -{signal_name} {process_id}");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}
