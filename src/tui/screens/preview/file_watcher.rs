//! Detects changes to a pack's files.
//!
//! It polls by path. Unlike the operating system's notifications, polling also works for a save by rename, a
//! recreated directory and a network drive.

use std::mem;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

use crate::document::SourceFile;

pub const POLL_INTERVAL: Duration = Duration::from_millis(120);

#[derive(Clone, PartialEq, Eq)]
struct FileVersion {
    size_bytes: u64,
    modified_time: SystemTime,
}

#[derive(Clone, PartialEq, Eq)]
struct FileState {
    path: PathBuf,
    /// `None` if the file's metadata cannot be read.
    version: Option<FileVersion>,
}

pub struct FileWatcher {
    /// The packs, and the pictures that single-file packs refer to.
    paths: Vec<PathBuf>,
    loaded_snapshot: Vec<FileState>,
    latest_snapshot: Vec<FileState>,
}

impl FileWatcher {
    /// Call it before reading `pack_paths`, so that a change during the read is detected.
    pub fn new(pack_paths: &[PathBuf]) -> Self {
        let mut paths = pack_paths.to_vec();
        paths.extend(pack_paths.iter().flat_map(|pack_path| list_picture_paths(pack_path)));
        let snapshot = snapshot_files(&paths);
        Self { paths, loaded_snapshot: snapshot.clone(), latest_snapshot: snapshot }
    }

    /// Whether the files have changed since they were loaded, but not since the previous poll. The second condition
    /// waits for a save that takes several steps.
    pub fn poll_changes(&mut self) -> bool {
        let previous_snapshot = mem::replace(&mut self.latest_snapshot, snapshot_files(&self.paths));
        self.latest_snapshot == previous_snapshot && self.latest_snapshot != self.loaded_snapshot
    }
}

fn has_extension(path: &Path, expected_extension: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(expected_extension))
}

/// Whether `path` is relative and has no `..`.
fn is_descendant_path(path: &Path) -> bool {
    path.components().all(|component| matches!(component, Component::Normal(_) | Component::CurDir))
}

/// The PNG paths that a single-file pack quotes. Its directory is not scanned, because it may be arbitrarily large.
fn list_picture_paths(pack_path: &Path) -> Vec<PathBuf> {
    let Some(directory) = pack_path.parent().filter(|_| pack_path.is_file()) else { return Vec::new() };
    let text = SourceFile::open(pack_path).map_or_default(|source| source.text);
    let candidate_paths = ['"', '\''].into_iter().flat_map(|quote| text.split(quote)).map(Path::new);
    candidate_paths
        .filter(|path| has_extension(path, "png") && is_descendant_path(path))
        .map(|path| directory.join(path))
        .collect()
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
}

/// A root that is a file is watched whatever its extension.
fn is_watched(entry: &DirEntry) -> bool {
    let is_root_file = entry.depth() == 0 && !entry.path().is_dir();
    is_root_file || has_extension(entry.path(), "toml") || has_extension(entry.path(), "png")
}

fn read_version(path: &Path) -> Option<FileVersion> {
    let metadata = path.metadata().ok()?;
    Some(FileVersion { size_bytes: metadata.len(), modified_time: metadata.modified().ok()? })
}

fn snapshot_files(root_paths: &[PathBuf]) -> Vec<FileState> {
    let mut snapshot = Vec::new();
    for root_path in root_paths {
        let entries = WalkDir::new(root_path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
        for entry in entries.flatten().filter(is_watched) {
            snapshot.push(FileState { version: read_version(entry.path()), path: entry.into_path() });
        }
    }
    snapshot
}
