//! `drawsnear check`

use std::path::PathBuf;

use serde::Serialize;

use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{format_count, print_json, print_line, print_stderr};
use crate::content::InspectionReport;
use crate::document::{LoadError, ResolvedDiagnostic, SourceFile};
use crate::lab::check::run_checks;
use crate::pack::EntryCounts;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A TOML file, or a directory of them, laid over any --pack [default: the last --pack, or the current directory]
    path: Option<PathBuf>,
    /// Print JSON
    #[arg(long = "json", id = "json")]
    is_json: bool,
}

/// A pack that has no errors.
struct ValidPack {
    file_count: usize,
    inspection: InspectionReport,
}

#[derive(Default, Serialize)]
struct CheckReport<'a> {
    #[serde(rename = "ok")]
    is_valid: bool,
    #[serde(rename = "files", skip_serializing_if = "Option::is_none")]
    file_count: Option<usize>,
    #[serde(rename = "holds", skip_serializing_if = "Option::is_none")]
    entry_counts: Option<&'a EntryCounts>,
    /// It can exceed the length of `errors`, which is truncated.
    #[serde(rename = "count", skip_serializing_if = "Option::is_none")]
    error_count: Option<usize>,
    #[serde(rename = "mistakes")]
    errors: Vec<ResolvedDiagnostic>,
    warnings: Vec<ResolvedDiagnostic>,
}

impl<'a> CheckReport<'a> {
    fn from_valid_pack(pack: &'a ValidPack) -> Self {
        Self {
            is_valid: true,
            file_count: Some(pack.file_count),
            entry_counts: Some(&pack.inspection.entry_counts),
            warnings: pack.inspection.warnings.as_ref().map_or_default(LoadError::to_diagnostics),
            ..Self::default()
        }
    }

    fn from_error(error: &LoadError) -> Self {
        Self { error_count: Some(error.diagnostic_count()), errors: error.to_diagnostics(), ..Self::default() }
    }
}

pub fn run_command(mut pack_paths: Vec<PathBuf>, args: CheckArgs) -> CliResult {
    let path = args.path.or_else(|| pack_paths.pop()).unwrap_or_else(|| ".".into());
    // `LoadError` replaces the characters that are unsafe on a terminal.
    let pack_name = LoadError::new(path.display()).to_string();
    pack_paths.push(path);
    match check_last_pack(&pack_paths, &pack_name) {
        Ok(pack) if args.is_json => print_json(&CheckReport::from_valid_pack(&pack)),
        Ok(pack) => print_summary(&pack, &pack_name),
        Err(error) if args.is_json => {
            // A broken pipe exits with status 0, so it must not replace the failure.
            print_json(&CheckReport::from_error(&error)).ok();
            Err(CliError::AlreadyReported)
        }
        Err(error) => Err(error.into()),
    }
}

/// Returns the errors in any of `pack_paths`, or else describes the last one.
fn check_last_pack(pack_paths: &[PathBuf], pack_name: &str) -> Result<ValidPack, LoadError> {
    let packs = SourceFile::open_packs(pack_paths)?;
    let file_count = packs.last().map_or(0, Vec::len);
    let inspection = run_checks(packs)?;
    if inspection.entry_counts.is_empty() {
        return Err(LoadError::new(format!("{pack_name} defines nothing")));
    }
    Ok(ValidPack { file_count, inspection })
}

fn print_summary(pack: &ValidPack, pack_name: &str) -> CliResult {
    if let Some(warnings) = &pack.inspection.warnings {
        print_stderr(format_args!("{warnings}\n"));
    }
    let mut labels = Vec::new();
    for (header, entry_count) in &pack.inspection.entry_counts {
        let is_array_of_tables = header.starts_with("[[");
        labels.push(if is_array_of_tables { format!("{entry_count} {header}") } else { header.clone() });
    }
    print_line(format!("No mistakes in {pack_name} ({}): {}", format_count(pack.file_count, "file"), labels.join(", ")))
}
