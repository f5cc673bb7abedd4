//! The packs that a preview loads.

use std::path::PathBuf;

use super::entries::{PreviewRow, build_rows};
use crate::content::Content;
use crate::document::{LoadError, SourceFile};
use crate::lab::pack_index::PackIndex;

/// The packs to preview.
#[derive(Clone, Debug)]
pub struct PreviewSource {
    pub pack_paths: Vec<PathBuf>,
    /// The number of leading `pack_paths` that are loaded but not listed.
    pub base_pack_count: usize,
    pub language: String,
}

impl PreviewSource {
    /// If there is no pack to list, the rows list the built-in content.
    pub(super) fn load(&self) -> Result<(Content, Vec<PreviewRow>), LoadError> {
        let mut content = Content::open_with_language(&self.pack_paths, &self.language)?;
        let pack_index = match self.pack_paths.get(self.base_pack_count..).unwrap_or_default() {
            [] => PackIndex::from_sources(&SourceFile::load_built_in()),
            listed_paths => PackIndex::open(listed_paths)?,
        };
        let rows = build_rows(&mut content, &pack_index)?;
        Ok((content, rows))
    }
}
