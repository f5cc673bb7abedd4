//! Builds a [`Content`] from packs.

use std::path::Path;

use super::data::Content;
use super::kind_table::{Form, KINDS, iter_kinds};
use super::model::world::JOURNEY_TAG;
use super::text::{TEXT_TAG, TextCatalog};
use super::validation::ValidationContext;
use crate::document::{LoadError, SourceFile, get_kind_name, normalize_name};
use crate::pack::{FIGHT_KEY, Loader, ORIGINAL_LANGUAGE, PackSources};

impl Content {
    /// The content that ships with the game.
    pub fn built_in() -> Result<Self, LoadError> {
        Self::with_packs(Vec::new())
    }

    /// Loads packs from disk. Each of `pack_paths` is a TOML file or a directory of them.
    pub fn open(pack_paths: &[impl AsRef<Path>]) -> Result<Self, LoadError> {
        Self::open_with_language(pack_paths, ORIGINAL_LANGUAGE)
    }

    /// Like [`Content::open`], with the text in `language`, such as `"ja"`.
    pub fn open_with_language(pack_paths: &[impl AsRef<Path>], language: &str) -> Result<Self, LoadError> {
        Self::with_packs_and_language(SourceFile::open_packs(pack_paths)?, language)
    }

    /// Merges each of `packs` over the built-in pack and the packs before it. The error lists every diagnostic.
    pub fn with_packs(packs: Vec<Vec<SourceFile>>) -> Result<Self, LoadError> {
        Self::with_packs_and_language(packs, ORIGINAL_LANGUAGE)
    }

    /// Like [`Content::with_packs`], with the text in `language`, such as `"ja"`.
    pub fn with_packs_and_language(packs: Vec<Vec<SourceFile>>, language: &str) -> Result<Self, LoadError> {
        let language = normalize_name(language);
        if packs.is_empty() && language == ORIGINAL_LANGUAGE {
            return Ok(Self::from_loader(&mut Loader::from_precompiled()));
        }
        let user_packs = packs.as_slice().into();
        let sources = PackSources::with_built_in(packs);
        let (content, diagnostics) = Loader::run_load(&sources, &language, |loader| {
            (Self::load_and_validate(loader, &sources.files), loader.take_diagnostics())
        });
        if !diagnostics.is_empty() {
            return Err(LoadError::from_diagnostics(diagnostics, &sources.files));
        }
        if !content.languages.contains(&language) {
            let languages = Vec::from_iter(content.languages).join(", ");
            return Err(LoadError::new(format!("there is no language `{language}`; expected one of: {languages}")));
        }
        Ok(Self { user_packs, ..content })
    }

    /// Loads the same packs with the text in `language`.
    pub(crate) fn reload_with_language(&self, language: &str) -> Result<Self, LoadError> {
        Self::with_packs_and_language(self.user_packs.to_vec(), language)
    }

    /// The result is complete only if `loader` has no diagnostics afterwards.
    pub(super) fn load_and_validate(loader: &mut Loader, sources: &[SourceFile]) -> Self {
        let content = Self::from_loader(loader);
        let mut context = ValidationContext::new(&content, loader, sources);
        for kind in KINDS {
            (kind.validate_entries)(&mut context);
        }
        content
    }

    fn from_loader(loader: &mut Loader) -> Self {
        let mut content = Self::new_empty();
        content.languages = loader.list_languages();
        content.user_sets = loader.list_user_files_with_key(FIGHT_KEY);
        content.has_user_journey = !loader.list_user_files_with_key(get_kind_name(JOURNEY_TAG)).is_empty();
        let text_tables = loader.take_values(TEXT_TAG);
        declare_kinds(loader);
        // Loading a union declares its ids, which the other kinds refer to.
        for kind in iter_kinds(Form::Union).chain(KINDS.iter().filter(|kind| kind.form != Form::Union)) {
            (kind.load_field)(loader, &mut content);
        }
        content.text = TextCatalog::from_layers(&text_tables, &mut loader.context);
        content.names = loader.take_registry();
        content
    }
}

fn declare_kinds(loader: &mut Loader) {
    for kind in KINDS {
        match kind.form {
            Form::List => loader.declare_list(kind.tag),
            Form::Singleton => loader.declare_singleton(kind.tag),
            Form::Set | Form::Union => {}
        }
    }
    // A set consists of the keys that remain in its file.
    for kind in iter_kinds(Form::Set) {
        loader.declare_sets(kind.tag);
    }
    loader.report_unknown_keys();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format_entries(Content { dq1, party, world, art, sounds, .. }: &Content) -> String {
        format!("{dq1:?}{party:?}{world:?}{art:?}{sounds:?}")
    }

    #[test]
    fn precompiled_packs_equal_parsed_toml() {
        let sources = PackSources::with_built_in(Vec::new());
        for (language, pack_count) in [("en", 0), ("en", 1), ("ja", 0)] {
            let packs = vec![vec![SourceFile::new("empty.toml", "")]; pack_count];
            let precompiled = Content::with_packs_and_language(packs, language).unwrap();
            let parsed = Content::from_loader(&mut Loader::from_sources(&sources, language));
            // `assert_eq!` would print all the content on failure.
            assert!(format_entries(&precompiled) == format_entries(&parsed), "{language}, {pack_count} packs");
            assert!(precompiled.text == parsed.text);
            assert_eq!(precompiled.languages, parsed.languages);
        }
    }
}
