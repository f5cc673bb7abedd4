//! Checks packs more thoroughly than play requires: in every language, and with checks that the caller supplies.

use std::collections::BTreeSet;

use super::data::Content;
use super::kind_table::{Form, Kind, iter_kinds};
use super::model::world::JOURNEY_TAG;
use super::text::TEXT_TAG;
use crate::document::{Diagnostic, EntryKind, Id, LoadError, Severity, SourceFile, get_kind_name};
use crate::pack::{EntryCounts, FIGHT_KEY, Loader, ORIGINAL_LANGUAGE, PackSources, Validator};

/// Each language costs one more load.
const MAX_LANGUAGE_COUNT: usize = 32;

/// The result for packs that have no errors.
pub struct InspectionReport {
    /// The entries of the last pack.
    pub entry_counts: EntryCounts,
    pub warnings: Option<LoadError>,
}

/// Content that loaded without errors, with access to the source spans of its entries.
pub struct Inspector<'i, 'a> {
    pub content: &'i Content,
    loader: &'i mut Loader<'a>,
    /// The pack index of each source file.
    pack_indexes: &'i [usize],
}

impl Inspector<'_, '_> {
    /// The validator for the entry `id`.
    pub fn create_validator<T: EntryKind>(&mut self, id: Id<T>) -> Validator<'_> {
        self.loader.create_validator(id)
    }

    /// The index of the last pack that defines the entry `id`. The built-in pack has index 0.
    pub fn get_pack_index<T: EntryKind>(&mut self, id: Id<T>) -> usize {
        self.pack_indexes[self.create_validator(id).get_file_index("")]
    }

    /// Calls `run_check` on the `[journey]` table, and returns the index of the pack that defines it.
    pub fn validate_journey(&mut self, run_check: impl FnOnce(&mut Validator)) -> usize {
        let Some(mut validator) = self.loader.create_singleton_validator(JOURNEY_TAG) else { return 0 };
        run_check(&mut validator);
        self.pack_indexes[validator.get_file_index("")]
    }
}

/// Loads `packs` in each language, and calls `run_extra_checks` after each load until one has errors.
pub fn inspect_packs(
    packs: Vec<Vec<SourceFile>>,
    run_extra_checks: impl Fn(&mut Inspector),
) -> Result<InspectionReport, LoadError> {
    let inspection = Inspection {
        last_pack_index: packs.len(),
        sources: PackSources::with_built_in(packs),
        run_extra_checks: &run_extra_checks,
        entry_counts: EntryCounts::new(),
        errors: Vec::new(),
        warnings: Vec::new(),
    };
    inspection.inspect_all_languages()
}

/// Accumulates the results of all languages.
struct Inspection<'a> {
    sources: PackSources,
    last_pack_index: usize,
    run_extra_checks: &'a dyn Fn(&mut Inspector),
    /// The maximum count of each header over the languages.
    entry_counts: EntryCounts,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Inspection<'_> {
    fn inspect_all_languages(mut self) -> Result<InspectionReport, LoadError> {
        let languages = self.inspect_language(ORIGINAL_LANGUAGE);
        if languages.len() > MAX_LANGUAGE_COUNT {
            let message = format!("there are {} languages; the maximum is {MAX_LANGUAGE_COUNT}", languages.len());
            return Err(LoadError::new(message));
        }
        for language in languages.iter().filter(|language| *language != ORIGINAL_LANGUAGE) {
            self.inspect_language(language);
        }
        let files = &self.sources.files;
        if !self.errors.is_empty() {
            return Err(LoadError::from_diagnostics(self.errors, files));
        }
        let warnings = (!self.warnings.is_empty()).then(|| LoadError::from_diagnostics(self.warnings, files));
        Ok(InspectionReport { entry_counts: self.entry_counts, warnings })
    }

    /// Loads and checks the packs in `language`, and returns every language that they have.
    fn inspect_language(&mut self, language: &str) -> BTreeSet<String> {
        let (content, diagnostics) = Loader::run_load(&self.sources, language, |loader| {
            for (header, count) in loader.count_entries(self.last_pack_index, &list_counted_keys()) {
                let max_count = self.entry_counts.entry(header).or_default();
                *max_count = count.max(*max_count);
            }
            let content = Content::load_and_validate(loader, &self.sources.files);
            let mut diagnostics = loader.take_diagnostics();
            if diagnostics.is_empty() && self.errors.is_empty() {
                let pack_indexes = &self.sources.pack_indexes;
                (self.run_extra_checks)(&mut Inspector { content: &content, loader, pack_indexes });
                diagnostics = loader.take_diagnostics();
            }
            (content, diagnostics)
        });
        for diagnostic in diagnostics {
            match diagnostic.severity {
                Severity::Error => self.errors.push(diagnostic),
                Severity::Warning => self.warnings.push(diagnostic),
            }
        }
        content.languages
    }
}

fn list_counted_keys() -> Vec<&'static str> {
    let kind_keys = iter_kinds(Form::List).chain(iter_kinds(Form::Singleton)).map(Kind::get_key);
    kind_keys.chain([FIGHT_KEY, get_kind_name(TEXT_TAG)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn key_that_both_rule_sets_have_is_counted_once() {
        let source = SourceFile::new("test.toml", "[[item]]\nid = 'tonic'\nlike = 'herb'\n");
        let report = inspect_packs(vec![vec![source]], |_| {}).unwrap();
        assert_eq!(report.entry_counts, EntryCounts::from([("[[item]]".to_owned(), 1)]));
    }
}
