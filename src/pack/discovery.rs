//! Finds the files of a pack on disk. No path may lead outside the pack's directory.

use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::document::{FileLocation, LoadError, SourceFile};

const MAX_PACK_FILE_COUNT: usize = 1000;
const MAX_PACK_BYTES: usize = 64 << 20;
/// Counts directories and files of any type.
const MAX_DIRECTORY_ENTRY_COUNT: usize = 20_000;
const MAX_DIRECTORY_DEPTH: usize = 16;

impl SourceFile {
    /// Reads the files of each pack in `paths`.
    pub fn open_packs(paths: &[impl AsRef<Path>]) -> Result<Vec<Vec<Self>>, LoadError> {
        paths.iter().map(|path| Self::open_pack(path.as_ref())).collect()
    }

    /// Reads the files of a pack. `path` is one file, or a directory that is searched recursively for `.toml` files.
    pub fn open_pack(path: &Path) -> Result<Vec<Self>, LoadError> {
        if path.is_dir() {
            open_pack_directory(path)
        } else {
            Ok(vec![open_pack_file(path.parent().unwrap_or(path), path)?])
        }
    }
}

fn open_pack_file(pack_directory: &Path, path: &Path) -> Result<SourceFile, LoadError> {
    let subdirectory = path.parent().and_then(|parent| parent.strip_prefix(pack_directory).ok());
    let mut source = SourceFile::open(path)?;
    source.location = Some(FileLocation {
        root_directory: pack_directory.into(),
        subdirectory: subdirectory.map_or_default(Path::to_owned),
    });
    Ok(source)
}

fn open_pack_directory(directory: &Path) -> Result<Vec<SourceFile>, LoadError> {
    let build_size_error =
        |limits: String| LoadError::new(format!("{} is too large: a pack has at most {limits}", directory.display()));
    let mut sources = Vec::new();
    let mut total_bytes = 0;
    let entries = WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(is_visible);
    for (entry_index, entry) in entries.enumerate() {
        let entry = entry.map_err(LoadError::new)?;
        let is_too_deep = entry.file_type().is_dir() && entry.depth() > MAX_DIRECTORY_DEPTH;
        if entry_index > MAX_DIRECTORY_ENTRY_COUNT || is_too_deep {
            return Err(build_size_error(format!(
                "{MAX_DIRECTORY_ENTRY_COUNT} files of all kinds, {MAX_DIRECTORY_DEPTH} directories deep"
            )));
        }
        validate_directory_entry(&entry)?;
        if has_toml_extension(entry.path()) && entry.file_type().is_file() {
            let source = open_pack_file(directory, entry.path())?;
            total_bytes += source.text.len();
            sources.push(source);
        }
        if sources.len() > MAX_PACK_FILE_COUNT || total_bytes > MAX_PACK_BYTES {
            return Err(build_size_error(format!("{MAX_PACK_FILE_COUNT} files and {} MiB", MAX_PACK_BYTES >> 20)));
        }
    }
    if sources.is_empty() {
        return Err(LoadError::new(format!("{} contains no .toml file", directory.display())));
    }
    Ok(sources)
}

fn is_visible(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
}

fn has_toml_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Rejects a symbolic link to a TOML file or a directory, and a `.toml.txt` file.
fn validate_directory_entry(entry: &DirEntry) -> Result<(), LoadError> {
    let path = entry.path();
    if entry.depth() > 0 && entry.path_is_symlink() && (has_toml_extension(path) || path.is_dir()) {
        return Err(LoadError::new(format_link_error(path)));
    }
    if entry.file_name().to_string_lossy().to_lowercase().ends_with(".toml.txt") {
        let path = path.display();
        let message = format!("{path} ends in .txt, which an editor may have added; rename it to end in .toml");
        return Err(LoadError::new(message));
    }
    Ok(())
}

fn format_link_error(path: &Path) -> String {
    format_traversal_error(&format!("{} is a link", path.display()))
}

fn format_traversal_error(cause: &str) -> String {
    format!("{cause}, and a pack reads nothing outside its own directory")
}

/// Resolves `relative_path`, which is written in `source`, to a regular file inside the pack's directory.
pub(crate) fn resolve_relative_path(source: &SourceFile, relative_path: &str) -> Result<PathBuf, String> {
    let location = source.location.as_ref().ok_or("this pack is not on disk")?;
    // Normalized before any file system access, so that no error reveals what exists outside the pack.
    let mut path_in_pack = location.subdirectory.clone();
    for component in Path::new(&relative_path.replace('\\', "/")).components() {
        match component {
            Component::Normal(name) => path_in_pack.push(name),
            Component::CurDir => {}
            Component::ParentDir => {
                if !path_in_pack.pop() {
                    return Err(format_traversal_error("`..` leads out of the pack"));
                }
            }
            Component::RootDir | Component::Prefix(_) => return Err(format_traversal_error("the path is absolute")),
        }
    }
    let mut path = location.root_directory.clone();
    for name in &path_in_pack {
        path.push(name);
        if path.symlink_metadata().map_err(|error| error.to_string())?.is_symlink() {
            return Err(format_link_error(&path));
        }
    }
    if path.is_file() { Ok(path) } else { Err("it is not a regular file".to_owned()) }
}
