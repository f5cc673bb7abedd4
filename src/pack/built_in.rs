//! The source files of the built-in pack, which are embedded in the binary.

use include_dir::{Dir, DirEntry, include_dir};

use crate::document::SourceFile;

static CONFIG_DIRECTORY: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");
static ASSETS_DIRECTORY: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

impl SourceFile {
    /// The TOML files under `config/` and `assets/` at build time.
    pub fn load_built_in() -> Vec<Self> {
        let mut sources = Vec::new();
        collect_toml_files("config", &CONFIG_DIRECTORY, &mut sources);
        collect_toml_files("assets", &ASSETS_DIRECTORY, &mut sources);
        sources
    }
}

fn collect_toml_files(root_name: &str, directory: &Dir<'static>, sources: &mut Vec<SourceFile>) {
    for entry in directory.entries() {
        match entry {
            DirEntry::Dir(subdirectory) => collect_toml_files(root_name, subdirectory, sources),
            DirEntry::File(file) if file.path().extension().is_some_and(|extension| extension == "toml") => {
                let path = format!("{root_name}/{}", file.path().display());
                sources.push(SourceFile::new(path, file.contents_utf8().unwrap_or_default()));
            }
            DirEntry::File(_) => {}
        }
    }
}

/// The files of several packs in one list, which the file index of a span refers to.
#[derive(Default)]
pub struct PackSources {
    pub files: Vec<SourceFile>,
    /// The pack index of each file. The built-in pack has index 0.
    pub pack_indexes: Vec<usize>,
}

impl PackSources {
    /// Concatenates `packs`. The first takes the role of the built-in pack.
    pub fn new(packs: impl IntoIterator<Item = Vec<SourceFile>>) -> Self {
        let mut sources = Self::default();
        for (pack_index, files) in packs.into_iter().enumerate() {
            sources.files.extend(files);
            sources.pack_indexes.resize(sources.files.len(), pack_index);
        }
        sources
    }

    pub(super) fn count_built_in_files(&self) -> usize {
        self.pack_indexes.partition_point(|&pack_index| pack_index == 0)
    }

    /// The built-in pack, followed by `user_packs`.
    pub fn with_built_in(user_packs: Vec<Vec<SourceFile>>) -> Self {
        Self::new(std::iter::once(SourceFile::load_built_in()).chain(user_packs))
    }
}
