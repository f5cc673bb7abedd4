//! Runs every command that appears in the README and in `docs/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::resolve_repository_path;
use crate::support::process::{BINARY_PATH, CommandOutput};
use crate::support::pty::{CTRL_C, PtySession};
use crate::support::sandbox::Sandbox;

fn read_doc_pages() -> Vec<String> {
    let doc_paths = fs::read_dir(resolve_repository_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let page_paths = doc_paths.filter(|path| path.is_file()).chain([resolve_repository_path("README.md")]);
    page_paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn create_sandbox_with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut copy_command = Command::new("cp");
    copy_command.arg("-R").arg(resolve_repository_path("examples")).arg(sandbox.get_root_path());
    assert!(copy_command.status().unwrap().success());
    sandbox
}

/// Runs `command_line` in a shell, asserts success, and returns stdout. An interactive command is run again on a
/// pseudo-terminal, and interrupted at its first frame.
fn run_documented_command(sandbox: &Sandbox, command_line: &str) -> String {
    let uncommented_line = command_line.split(" #").next().unwrap().trim();
    if uncommented_line.starts_with("cargo ") {
        // A test cannot build its own crate, so a CI script must contain the command.
        let scripts = [".ci/run", ".ci/install"].map(|path| fs::read_to_string(resolve_repository_path(path)).unwrap());
        assert_contains_all(&scripts.concat(), &[uncommented_line]);
        return String::new();
    }
    let search_path = format!("{}:/usr/bin:/bin", Path::new(BINARY_PATH).parent().unwrap().display());
    let output = CommandOutput::from_command(sandbox.create_shell_command(command_line).env("PATH", &search_path));
    if output.stderr.contains("needs a terminal") {
        let mut game = PtySession::spawn_with(sandbox, "", |command| {
            *command.get_argv_mut() = ["sh", "-c", command_line].map(Into::into).into();
            command.env("PATH", search_path);
        });
        assert_eq!(
            game.wait_until(|screen| !screen.trim().is_empty()).press_keys(CTRL_C).wait_for_exit(),
            0,
            "{command_line}"
        );
    } else {
        assert_eq!(output.exit_code, Some(0), "{command_line}\n{}{}", output.stdout, output.stderr);
    }
    output.stdout
}

#[test]
fn code_block_commands_succeed_and_print_documented_output() {
    let mut command_count = 0;
    for page in read_doc_pages() {
        let sandbox = create_sandbox_with_examples();
        for code_block in page.split("```").skip(1).step_by(2) {
            if let Some(script) = code_block.strip_prefix("sh\n") {
                for command_line in script.lines() {
                    run_documented_command(&sandbox, command_line);
                    command_count += 1;
                }
            } else if let Some(transcript) = code_block.strip_prefix("console\n$ ")
                && let Some((command_line, expected_stdout)) = transcript.split_once('\n')
            {
                assert_eq!(run_documented_command(&sandbox, command_line), expected_stdout, "{command_line}");
            }
        }
    }
    assert!(command_count > 30, "only {command_count} commands were found");
}

/// The code spans of a Markdown `line` that are commands without a placeholder such as `FILE` or `[ID]`.
fn iter_inline_commands(line: &str) -> impl Iterator<Item = &str> {
    let code_spans = line.split('`').skip(1).step_by(2);
    code_spans
        .filter(|span| span.starts_with("drawsnear ") || span.starts_with("cargo "))
        .filter(|span| !span.contains(|character: char| character.is_uppercase() || character == '['))
}

/// If `line` is a table row that starts with a code span, returns the numbers in its other cells.
fn list_table_numbers(line: &str) -> Vec<&str> {
    if !line.starts_with("| `") {
        return Vec::new();
    }
    let words = line.split('|').skip(2).flat_map(str::split_whitespace);
    words.filter(|word| word.starts_with(|character: char| character.is_ascii_digit())).collect()
}

#[test]
#[ignore = "slow: runs the simulations that the manual quotes; .ci/run includes it"]
fn inline_commands_succeed_and_print_documented_numbers() {
    let mut number_count = 0;
    for page in read_doc_pages() {
        let sandbox = create_sandbox_with_examples();
        for line in page.split("```").step_by(2).flat_map(str::lines) {
            let expected_numbers = list_table_numbers(line);
            for command_line in iter_inline_commands(line) {
                assert_contains_all(&run_documented_command(&sandbox, command_line), &expected_numbers);
                number_count += expected_numbers.len();
            }
        }
    }
    assert!(number_count > 10, "only {number_count} numbers were found");
}
