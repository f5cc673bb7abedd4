//! `drawsnear test`

use std::path::PathBuf;

use serde::Serialize;

use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{print_json, print_line};
use crate::content::Content;
use crate::document::{LoadError, SourceFile};
use crate::lab::scenario::{self, ScenarioResult};

#[derive(clap::Args)]
pub struct TestArgs {
    /// TOML files of scenarios, or directories of them
    #[arg(required = true, id = "files", value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long = "json", id = "json")]
    is_json: bool,
}

#[derive(Serialize)]
struct ScenarioReport {
    #[serde(rename = "file")]
    file_path: String,
    name: String,
    /// `None` if the scenario passed.
    #[serde(rename = "failure")]
    failure_message: Option<String>,
}

#[derive(Serialize)]
struct TestReport {
    #[serde(rename = "passed")]
    passed_count: usize,
    #[serde(rename = "failed")]
    failed_count: usize,
    scenarios: Vec<ScenarioReport>,
}

pub fn run_command(content: &Content, args: TestArgs) -> CliResult {
    let report = run_scenarios(content, &args.paths)?;
    let print_result = if args.is_json { print_json(&report) } else { print_report(&report) };
    // A broken pipe exits with status 0, so a failed scenario takes precedence over it.
    if report.failed_count > 0 { Err(CliError::AlreadyReported) } else { print_result }
}

fn run_scenarios(content: &Content, paths: &[PathBuf]) -> CliResult<TestReport> {
    let mut scenarios = Vec::new();
    for path in paths {
        for source in SourceFile::open_pack(path)? {
            // `LoadError` replaces the characters that are unsafe on a terminal.
            let file_path = LoadError::new(&source.path).to_string();
            let results = scenario::run_file(content, &source)
                .unwrap_or_else(|error| vec![ScenarioResult { name: "the file".to_owned(), failure: Some(error) }]);
            for ScenarioResult { name, failure } in results {
                let failure_message = failure.map(|error| error.to_string());
                scenarios.push(ScenarioReport { file_path: file_path.clone(), name, failure_message });
            }
        }
    }
    let failed_count = scenarios.iter().filter(|scenario| scenario.failure_message.is_some()).count();
    Ok(TestReport { passed_count: scenarios.len() - failed_count, failed_count, scenarios })
}

fn print_report(report: &TestReport) -> CliResult {
    for ScenarioReport { file_path, name, failure_message } in &report.scenarios {
        match failure_message {
            Some(message) => print_line(format!("FAIL  {file_path}: {name}\nerror: {message}\n"))?,
            None => print_line(format!("ok    {file_path}: {name}"))?,
        }
    }
    print_line(format!("\n{} passed, {} failed", report.passed_count, report.failed_count))
}
