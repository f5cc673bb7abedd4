//! `--pack` and `--lang`.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use crate::cli::error::CliResult;
use crate::content::Content;
use crate::pack::ORIGINAL_LANGUAGE;

/// The content that a command loads.
#[derive(clap::Args, Clone)]
#[group(skip)]
pub struct PackArgs {
    /// A TOML file, or a directory of them, laid over the built-in content; may be repeated
    #[arg(long = "pack", id = "pack", global = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The language of the game's words: en, ja, or one that a pack brings
    #[arg(long = "lang", id = "lang", global = true, value_name = "CODE", value_parser = parse_language)]
    #[arg(env = "DRAWSNEAR_LANG", default_value = ORIGINAL_LANGUAGE)]
    pub language: String,
}

impl PackArgs {
    pub fn load_content(&self) -> CliResult<Content> {
        Ok(Content::open_with_language(&self.paths, &self.language)?)
    }
}

/// An empty environment variable counts as unset.
fn parse_language(code: &str) -> Result<String, Infallible> {
    Ok(if code.is_empty() { ORIGINAL_LANGUAGE } else { code }.to_owned())
}

/// Whether an argument that accepts either a pack's path or an entry's name is a path.
pub fn is_path(arg: &Path) -> bool {
    arg.exists() || arg.extension().is_some_and(|extension| extension == "toml") || arg.components().count() > 1
}
