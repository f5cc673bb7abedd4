//! The storage directories, and atomic file replacement.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::iter;
#[cfg(unix)]
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

const MAX_SYMLINK_DEPTH: usize = 40;
/// The length of the random suffix of the temporary file of an [`AtomicWriteFile`].
const TEMPORARY_SUFFIX_LENGTH: usize = 6;

/// The paths of the player's files.
#[derive(Clone, Debug)]
pub struct StoragePaths {
    pub save_directory: PathBuf,
    pub replay_directory: PathBuf,
    pub records_file: PathBuf,
    pub settings_file: PathBuf,
}

impl StoragePaths {
    /// Uses the platform's standard directories. Returns `None` if there is no home directory.
    pub fn from_platform_defaults() -> Option<Self> {
        let base_strategy = etcetera::choose_base_strategy().ok()?;
        let data_directory = base_strategy.data_dir().join("drawsnear");
        let config_directory = base_strategy.config_dir().join("drawsnear");
        Some(Self::from_base_directories(&data_directory, &config_directory))
    }

    /// Puts saves, replays and records under `data_directory`, and the settings in `config_directory`.
    pub fn from_base_directories(data_directory: &Path, config_directory: &Path) -> Self {
        Self {
            save_directory: data_directory.join("saves"),
            replay_directory: data_directory.join("replays"),
            records_file: data_directory.join("records.json"),
            settings_file: config_directory.join("settings.toml"),
        }
    }
}

/// Creates a directory and its parents, with mode 0700 as the XDG specification requires.
pub(super) fn create_directory(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)
}

pub(super) fn create_parent_directory(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), create_directory)
}

/// Follows symbolic links from `path`. Unlike `canonicalize`, it does not require the target to exist.
fn resolve_symlinks(path: &Path) -> PathBuf {
    let follow_link = |link_path: &PathBuf| Some(link_path.parent()?.join(link_path.read_link().ok()?));
    iter::successors(Some(path.to_owned()), follow_link).take(MAX_SYMLINK_DEPTH).last().unwrap_or_default()
}

/// Atomically replaces the file at `path` with `bytes`. The file's mode and symbolic links to it are preserved.
pub(super) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target_path = resolve_symlinks(path);
    create_parent_directory(&target_path)?;
    let mut file = AtomicWriteFile::open(target_path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Removes the files named `.NAME.XXXXXX` that [`replace_file`] leaves beside `path` if its process is killed.
pub(super) fn remove_temporary_files(path: &Path) {
    let target_path = resolve_symlinks(path);
    let Some(directory) = target_path.parent() else { return };
    let Some(file_name) = target_path.file_name() else { return };
    let Ok(entries) = fs::read_dir(directory) else { return };
    let prefix = format!(".{}.", file_name.display());
    let is_random_suffix = |suffix: &str| {
        suffix.len() == TEMPORARY_SUFFIX_LENGTH && suffix.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    for entry in entries.flatten() {
        if entry.file_name().to_string_lossy().strip_prefix(&prefix).is_some_and(is_random_suffix) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
