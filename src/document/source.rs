//! The text of one input file.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// One TOML file.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: Cow<'static, str>,
    /// Set for a file on disk that may refer to other files.
    pub(crate) location: Option<FileLocation>,
    /// `text` with the sections that have syntax errors blanked out, if there are any.
    pub(super) recovered_text: OnceLock<String>,
}

/// The base of the relative paths in a file.
#[derive(Clone, Debug)]
pub(crate) struct FileLocation {
    /// The directory that relative paths must stay inside.
    pub root_directory: PathBuf,
    /// The directory of the file, relative to `root_directory`.
    pub subdirectory: PathBuf,
}

impl SourceFile {
    /// `path` appears in diagnostics, and its stem is the id of the file's enemy set.
    pub fn new(path: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { path: path.into(), text: text.into(), location: None, recovered_text: OnceLock::new() }
    }

    /// The file name without its extension.
    pub fn get_file_stem(&self) -> Cow<'_, str> {
        Path::new(&self.path).file_stem().unwrap_or_default().to_string_lossy()
    }
}
