//! Reads a file from disk, and deserializes a whole file.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;

use super::deserializer::deserialize_node;
use super::error::LoadError;
use super::node::Node;
use super::registry::IdRegistry;
use super::source::SourceFile;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// Reads the file at `path`. It is an error if the file has more than `max_bytes`.
pub(crate) fn read_file_with_limit(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        return Err(io::Error::other(format!("it is larger than {} MiB", max_bytes >> 20)));
    }
    Ok(bytes)
}

impl SourceFile {
    /// Reads a file encoded as UTF-8, or as UTF-16 with a byte order mark.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let build_error = |cause: &dyn Display| LoadError::new(format!("cannot read {}: {cause}", path.display()));
        let bytes = read_file_with_limit(path, MAX_FILE_BYTES).map_err(|error| build_error(&error))?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed || text.contains('\0') {
            let line_number = text.lines().position(|line| line.contains(['\u{fffd}', '\0'])).unwrap_or(0) + 1;
            return Err(build_error(&format!("line {line_number} is not UTF-8; save the file as UTF-8")));
        }
        Ok(Self::new(path.display().to_string(), text.into_owned()))
    }

    /// Deserializes the whole file as a `T`. The error lists every diagnostic.
    pub fn parse<T: DeserializeOwned>(&self, registry: &IdRegistry) -> Result<T, LoadError> {
        let mut diagnostics = Vec::new();
        if let Some(root) = Node::from_toml(&self.text, 0, &mut diagnostics) {
            match deserialize_node(&root, registry) {
                Ok(value) => return Ok(value),
                Err(errors) => diagnostics = errors,
            }
        }
        Err(LoadError::from_diagnostics(diagnostics, std::slice::from_ref(self)))
    }
}
