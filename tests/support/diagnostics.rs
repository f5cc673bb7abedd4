//! Runs `drawsnear check` on an inline pack.

use serde_json::Value;

use super::sandbox::Sandbox;

/// Checks a pack directory of `(file name, contents)` pairs. Formats each error as `file:line:column message; help`.
pub fn list_check_errors(files: &[(&str, &str)]) -> Vec<String> {
    let sandbox = Sandbox::new();
    for (file_name, contents) in files {
        sandbox.write_file(&format!("p/{file_name}"), contents);
    }
    let output = sandbox.run_command("check p --json");
    let report: Value = output.stdout.parse().unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.exit_code, Some(i32::from(report["ok"] == false)));
    report["mistakes"].as_array().unwrap().iter().map(format_diagnostic).collect()
}

fn format_diagnostic(diagnostic: &Value) -> String {
    let [path, message, help] = ["file", "message", "help"].map(|key| diagnostic[key].as_str().unwrap_or_default());
    // Sliced by length, because the separator depends on the platform.
    let file_name = path.get("p/".len()..).unwrap_or(path);
    format!("{file_name}:{}:{} {message}; {help}", diagnostic["line"], diagnostic["column"])
}
