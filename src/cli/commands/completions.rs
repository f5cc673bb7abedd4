//! `drawsnear completions`

use std::io::{self, Write};

use crate::cli::error::CliResult;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

pub fn run_command(mut root_command: clap::Command, args: CompletionsArgs) -> CliResult {
    // The generator panics on a write error, such as a broken pipe, so it writes to a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut root_command, "drawsnear", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
