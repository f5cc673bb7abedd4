//! The state of one load, from parsed files to merged entries.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::built_in::PackSources;
use super::context::LoadContext;
use super::file::{Layer, LayeredNode, PackFile};
use super::precompiled;
use super::translation::ORIGINAL_LANGUAGE;
use crate::document::{Diagnostic, IdRegistry, Node, SyntaxRecovery, get_kind_name};

/// Merges packs. First declare every kind, then load each, then validate the entries.
#[derive(Default)]
pub struct Loader<'a> {
    pub context: LoadContext,
    /// The files that apply to the selected language, sorted by layer.
    pub(super) files: Vec<PackFile<'a>>,
    /// The merged entries of each kind, by tag and index. An entry that has an error may be null.
    pub(super) entries: HashMap<&'static str, Vec<Node<'a>>>,
    /// The value of each singleton, such as `levels`, by tag.
    pub(super) singletons: HashMap<&'static str, Node<'a>>,
    /// The tag of every top-level key that has been taken.
    pub(super) known_tags: Vec<&'static str>,
    pub(super) is_precompiled: bool,
    pub(super) syntax_recovery: SyntaxRecovery,
    /// The bytes that `like` has copied.
    pub(super) inherited_bytes: usize,
    /// The `language` of every file, selected or not.
    file_languages: BTreeSet<String>,
}

impl<'a> Loader<'a> {
    /// Parses `sources`, and keeps the files that have no `language` or have the normalized `language`.
    pub fn from_sources(sources: &'a PackSources, language: &str) -> Self {
        let mut loader = Self::default();
        loader.add_sources(sources, 0, language);
        loader
    }

    /// Calls `load` with a loader of `sources`, whose first pack must be the built-in one. That pack's precompiled form
    /// is faster but has no spans, so if a diagnostic points into it, `load` is called again with its TOML.
    pub(crate) fn run_load<T>(
        sources: &'a PackSources,
        language: &str,
        mut load: impl FnMut(&mut Self) -> (T, Vec<Diagnostic>),
    ) -> (T, Vec<Diagnostic>) {
        let (value, diagnostics) = load(&mut Self::from_user_sources(sources, language));
        if diagnostics.iter().any(|diagnostic| diagnostic.span.file_index() < sources.count_built_in_files()) {
            return load(&mut Self::from_sources(sources, language));
        }
        (value, diagnostics)
    }

    fn from_user_sources(sources: &'a PackSources, language: &str) -> Self {
        let mut loader = Self::default();
        for (file_stem, root) in precompiled::parse_complete_files(language) {
            let file = PackFile::new(root, 0, file_stem, &mut loader.context);
            loader.add_file(file, language);
        }
        loader.add_sources(sources, sources.count_built_in_files(), language);
        loader
    }

    fn add_sources(&mut self, sources: &'a PackSources, first_file_index: usize, language: &str) {
        for (file_index, source) in sources.files.iter().enumerate().skip(first_file_index) {
            let Some(root) = self.syntax_recovery.parse_file(source, file_index) else { continue };
            let pack_index = sources.pack_indexes[file_index];
            let file = PackFile::new(root, pack_index, &source.get_file_stem(), &mut self.context);
            let header_errors = std::mem::take(&mut self.context.diagnostics);
            if header_errors.is_empty() {
                self.add_file(file, language);
            } else {
                self.file_languages.extend(file.language);
                // The rest of a file cannot be validated without its `rules` and `language`.
                self.syntax_recovery.skip_file(&source.text, file_index, header_errors);
            }
        }
        self.files.sort_by_key(|file| file.layer);
    }

    /// Keeps `file`, unless it is for a language other than `language`.
    fn add_file(&mut self, file: PackFile<'a>, language: &str) {
        self.file_languages.extend(file.language.clone());
        if file.language.as_ref().is_none_or(|file_language| file_language == language) {
            self.files.push(file);
        }
    }

    /// A loader for the built-in pack alone, in the original language. Its tables load their entries lazily.
    pub(crate) fn from_precompiled() -> Self {
        let mut loader = Self { is_precompiled: true, ..Self::default() };
        for (file_stem, root) in precompiled::parse_files() {
            let file = PackFile::new(root, 0, file_stem, &mut loader.context);
            loader.add_file(file, ORIGINAL_LANGUAGE);
        }
        loader
    }

    /// Every language that can be selected.
    pub fn list_languages(&self) -> BTreeSet<String> {
        self.file_languages.iter().cloned().chain([ORIGINAL_LANGUAGE.to_owned()]).collect()
    }

    /// Takes the diagnostics that no syntax error explains, followed by the syntax errors.
    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        self.syntax_recovery.filter_diagnostics(std::mem::take(&mut self.context.diagnostics))
    }

    /// Takes the registry. Call it after every kind has been loaded.
    pub fn take_registry(&mut self) -> Arc<IdRegistry> {
        let registry = Arc::new(std::mem::take(&mut self.context.registry));
        if self.is_precompiled {
            precompiled::cache_registry(&registry);
        }
        registry
    }

    /// Removes the top-level key of `tag` from each file that may define it, and returns the values in layer order.
    pub fn take_values(&mut self, tag: &'static str) -> Vec<LayeredNode<'a>> {
        self.known_tags.push(tag);
        let key = get_kind_name(tag);
        let files = self.files.iter_mut().filter(|file| file.rule_set.can_define(tag));
        files.filter_map(|file| Some(LayeredNode { layer: file.layer, node: file.root.take(key)? })).collect()
    }

    /// Removes the key of `tag` from each `[translation]` table below `end_layer`, or from all if that is `None`.
    pub(super) fn take_translations(&mut self, tag: &str, end_layer: Option<Layer>) -> Vec<LayeredNode<'a>> {
        let mut translations = Vec::new();
        for file in &mut self.files {
            if end_layer.is_none_or(|end_layer| file.layer < end_layer)
                && file.rule_set.can_define(tag)
                && let Some(node) = file.translation.take(get_kind_name(tag))
            {
                translations.push(LayeredNode { layer: file.layer, node });
            }
        }
        translations
    }
}
