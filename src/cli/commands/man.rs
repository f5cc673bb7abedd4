//! `drawsnear man`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::error::{CliError, CliResult};

#[derive(clap::Args)]
pub struct ManArgs {
    /// Write a page for each command into this directory
    #[arg(id = "folder", value_name = "DIR")]
    output_directory: Option<PathBuf>,
}

pub fn run_command(root_command: clap::Command, args: ManArgs) -> CliResult {
    match args.output_directory {
        Some(directory) => write_all_pages(root_command, &directory)
            .map_err(|error| CliError::new(format!("cannot write to {}: {error}", directory.display()))),
        None => Ok(io::stdout().write_all(&render_main_page(root_command)?)?),
    }
}

fn write_all_pages(root_command: clap::Command, output_directory: &Path) -> io::Result<()> {
    fs::create_dir_all(output_directory)?;
    clap_mangen::generate_to(root_command.clone(), output_directory)?;
    fs::write(output_directory.join("drawsnear.1"), render_main_page(root_command)?)
}

/// Renders each example in `after_help` as a list item, since the generator would reflow them into one paragraph.
fn render_main_page(root_command: clap::Command) -> io::Result<Vec<u8>> {
    let examples = root_command.get_after_help().map_or_default(ToString::to_string);
    let mut page = Vec::new();
    clap_mangen::Man::new(root_command.after_help(None::<&str>)).render(&mut page)?;
    writeln!(page, ".SH EXAMPLES")?;
    for (command_line, description) in examples.lines().filter_map(|line| line.trim().split_once("  ")) {
        writeln!(page, ".TP\n.B {}\n{}", command_line.replace('-', "\\-"), description.trim())?;
    }
    Ok(page)
}
