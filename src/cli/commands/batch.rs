//! `drawsnear batch`

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::cli::error::{CliError, CliResult};
use crate::content::Content;
use crate::lab::batch::process_requests;

#[derive(clap::Args)]
pub struct BatchArgs {
    /// The requests [default: standard input]
    #[arg(id = "file", value_name = "FILE")]
    input_path: Option<PathBuf>,
    /// Accepted as on every command; the output is always JSON
    #[arg(long = "json", id = "json")]
    is_json: bool,
}

fn open_input_file(path: &Path) -> CliResult<File> {
    // On Unix, opening a directory succeeds and only reading it fails.
    let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map_err(|error| CliError::new(format!("cannot read {}: {error}", path.display())))
}

pub fn run_command(content: &Content, args: BatchArgs) -> CliResult {
    let error_count = match args.input_path.filter(|path| path != "-") {
        Some(path) => process_requests(content, open_input_file(&path)?, io::stdout().lock())?,
        None => process_requests(content, io::stdin().lock(), io::stdout().lock())?,
    };
    (error_count == 0).ok_or_else(|| CliError::new(format!("{error_count} of the lines could not be answered")))
}
