//! Recovers from syntax errors, so that the rest of a file is still validated.
//!
//! The parser's own recovery stops at some errors and repeats others. So a file that fails is split at its top-level
//! headers, each section is parsed separately, and the file is parsed again with the invalid sections blanked out.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashSet;

use super::diagnostic::Diagnostic;
use super::node::Node;
use super::parser::{parse_unchecked, report_limit_violation};
use super::registry::normalize_name;
use super::source::SourceFile;
use super::span::SourceSpan;
use super::syntax_hints::is_top_level_header;
use super::syntax_limits::{MAX_SYNTAX_ERROR_COUNT, find_limit_violation};

/// How much of a file that exceeds a syntax limit is searched for ids.
const MAX_ID_SEARCH_BYTES: usize = 1 << 20;
/// The characters that can surround an id in text that does not parse.
const ID_DELIMITERS: [char; 10] = ['"', '\'', '“', '”', '‘', '’', '=', ':', '#', '\n'];

/// Parses files, and tracks the ranges that had to be skipped.
#[derive(Default)]
pub(crate) struct SyntaxRecovery {
    /// The end offset of each skipped range, by file index and start offset.
    skipped_ranges: BTreeMap<(usize, usize), usize>,
    /// Every normalized id and name that the skipped ranges might define.
    skipped_ids: HashSet<String>,
    /// The errors that caused ranges to be skipped.
    syntax_errors: Vec<Diagnostic>,
}

impl SyntaxRecovery {
    /// Parses the valid sections of `source`. `None` if the whole file is skipped.
    pub fn parse_file<'a>(&mut self, source: &'a SourceFile, file_index: usize) -> Option<Node<'a>> {
        let text = &*source.text;
        let mut errors = Vec::new();
        if let Some(violation) = find_limit_violation(text) {
            report_limit_violation(violation, text, file_index, &mut errors);
        } else if let Some(root) = parse_unchecked(text, file_index, &mut errors) {
            return Some(root);
        } else if errors.len() < MAX_SYNTAX_ERROR_COUNT {
            return self.parse_valid_sections(source, file_index);
        }
        // The file exceeds a limit. Parsing each section would take the time that the limit is meant to save.
        let parsed_length = errors.last().map_or(0, |error| error.span.to_range().start);
        let searched_length = text.floor_char_boundary(parsed_length.min(MAX_ID_SEARCH_BYTES));
        self.skip_file(&text[..searched_length], file_index, errors);
        None
    }

    fn parse_valid_sections<'a>(&mut self, source: &'a SourceFile, file_index: usize) -> Option<Node<'a>> {
        let previous_error_count = self.syntax_errors.len();
        let mut errors = Vec::new();
        if let Some(recovered_text) = self.blank_invalid_sections(&source.text, file_index) {
            let recovered_text = source.recovered_text.get_or_init(|| recovered_text);
            if let Some(root) = Node::from_toml(recovered_text, file_index, &mut errors) {
                return Some(root);
            }
        }
        // Valid sections can conflict, and one conflict causes many errors. Report one, if no section had an error.
        let has_section_error = self.syntax_errors.len() > previous_error_count;
        errors.truncate(if has_section_error { 0 } else { 1 });
        self.skip_file(&source.text, file_index, errors);
        None
    }

    /// Records the errors of each section, and returns `text` with a placeholder for each invalid section. `None` if
    /// some section has no placeholder.
    fn blank_invalid_sections(&mut self, text: &str, file_index: usize) -> Option<String> {
        let mut recovered_text = String::new();
        let mut is_recoverable = true;
        for section_range in split_sections(text) {
            let section = &text[section_range.clone()];
            let mut errors = Vec::new();
            if Node::from_toml(section, file_index, &mut errors).is_some() {
                recovered_text += section;
                continue;
            }
            for error in errors {
                self.syntax_errors.push(Diagnostic { span: error.span.add_offset(section_range.start), ..error });
            }
            match build_placeholder_section(section) {
                Some(placeholder) => recovered_text += &placeholder,
                None => is_recoverable = false,
            }
            self.skip_range(text, file_index, section_range);
        }
        is_recoverable.then_some(recovered_text)
    }

    /// Skips the whole file at `file_index` because of `errors`. `text` is searched for ids.
    pub fn skip_file(&mut self, text: &str, file_index: usize, errors: Vec<Diagnostic>) {
        self.skip_range(text, file_index, 0..usize::MAX);
        self.syntax_errors.extend(errors);
    }

    /// Suppresses "unknown id" errors for `id`, whose entry exists but cannot be declared.
    pub fn skip_id(&mut self, id: &str) {
        self.skipped_ids.insert(normalize_name(id));
    }

    fn skip_range(&mut self, text: &str, file_index: usize, byte_range: Range<usize>) {
        self.skipped_ranges.insert((file_index, byte_range.start), byte_range.end);
        let skipped_text = &text[byte_range.start..byte_range.end.min(text.len())];
        self.skipped_ids.extend(skipped_text.split(ID_DELIMITERS).map(normalize_name));
    }

    /// Whether `span` starts in a skipped range.
    pub fn is_skipped(&self, span: SourceSpan) -> bool {
        let file_index = span.file_index();
        let offset = span.to_range().start;
        let mut earlier_ranges = self.skipped_ranges.range((file_index, 0)..=(file_index, offset));
        // Only the closest range can contain `offset`, unless the first covers the whole file.
        let candidates = [earlier_ranges.next(), earlier_ranges.next_back()];
        candidates.into_iter().flatten().any(|(_, &end)| offset < end)
    }

    /// Removes the `diagnostics` that a syntax error may have caused, and appends the syntax errors.
    pub fn filter_diagnostics(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        diagnostics.retain(|diagnostic| {
            let has_skipped_id = diagnostic.unknown_id.as_ref().is_some_and(|id| self.skipped_ids.contains(id));
            !has_skipped_id && !self.is_skipped(diagnostic.span)
        });
        diagnostics.extend_from_slice(&self.syntax_errors);
        diagnostics
    }
}

/// The byte ranges of the text before the first top-level header, and from each header to the next.
fn split_sections(text: &str) -> Vec<Range<usize>> {
    let mut sections = Vec::new();
    let mut section_start = 0;
    let mut line_start = 0;
    let mut is_in_multiline_string = false;
    for line in text.split_inclusive('\n') {
        if !is_in_multiline_string && is_top_level_header(line) {
            sections.push(section_start..line_start);
            section_start = line_start;
        }
        let delimiter_count = line.matches("'''").count() + line.matches("\"\"\"").count();
        is_in_multiline_string ^= delimiter_count % 2 == 1;
        line_start += line.len();
    }
    sections.push(section_start..text.len());
    sections
}

/// A valid section of the same length that keeps only the lines that identify `section`.
///
/// `None` if a required line is invalid: the file's `rules` or `language`, or the header of a table without an `id`,
/// which is identified by its position.
fn build_placeholder_section(section: &str) -> Option<String> {
    if !is_top_level_header(section.lines().next()?) {
        return retain_lines(section, &|_, line| {
            let line = line.trim_start().to_lowercase();
            line.starts_with("rules") || line.starts_with("language")
        });
    }
    let is_id_line = |line: &str| line.split(['=', ':']).next().is_some_and(|key| key.trim() == "id");
    let id_line_index = section.split('\n').position(is_id_line);
    let placeholder = retain_lines(section, &|index, _| index == 0 || Some(index) == id_line_index)
        .or_else(|| retain_lines(section, &|index, _| index == 0));
    if placeholder.is_none() && id_line_index.is_some() {
        return retain_lines(section, &|_, _| false);
    }
    placeholder
}

/// Replaces each line that `should_keep` rejects with spaces. `None` if the result does not parse.
fn retain_lines(section: &str, should_keep: &dyn Fn(usize, &str) -> bool) -> Option<String> {
    let mut lines = Vec::new();
    for (index, line) in section.split('\n').enumerate() {
        lines.push(if should_keep(index, line) { line.to_owned() } else { " ".repeat(line.len()) });
    }
    let text = lines.join("\n");
    let is_valid = Node::from_toml(&text, 0, &mut Vec::new()).is_some();
    is_valid.then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "[[enemy]]\nid = 'rat'\nhp = many\n[[enemy]]\nid = 'wolf'\nhp = 34\n";

    #[test]
    fn sections_after_a_syntax_error_keep_their_values_and_spans() {
        let source = SourceFile::new("test.toml", TEXT);
        let mut recovery = SyntaxRecovery::default();
        let root = recovery.parse_file(&source, 0).unwrap();
        let [rat, wolf] = root.get("enemy").unwrap().as_list() else { panic!("expected two entries") };
        assert!(rat.get("hp").is_none());
        assert!(recovery.is_skipped(rat.get("id").unwrap().span));
        let hp_span = wolf.get("hp").unwrap().span;
        assert_eq!(&TEXT[hp_span.to_range()], "34");
        assert!(!recovery.is_skipped(hp_span));
    }

    #[test]
    fn errors_caused_by_a_skipped_section_are_suppressed() {
        let source = SourceFile::new("test.toml", TEXT);
        let mut recovery = SyntaxRecovery::default();
        recovery.parse_file(&source, 0);
        let build_unknown_id_error =
            |id: &str| Diagnostic { unknown_id: Some(id.to_owned()), ..Diagnostic::new(SourceSpan::new(1, 0..1), id) };
        let diagnostics = recovery.filter_diagnostics(vec![
            Diagnostic::new(SourceSpan::new(0, 15..20), "inside the skipped section"),
            build_unknown_id_error("rat"),
            build_unknown_id_error("bat"),
        ]);
        let [unknown_id_error, syntax_error] = &diagnostics[..] else { panic!("{diagnostics:?}") };
        assert_eq!(unknown_id_error.message, "bat");
        assert_eq!(&TEXT[syntax_error.span.to_range()], "many");
    }

    #[test]
    fn invalid_rules_line_skips_the_whole_file() {
        let source = SourceFile::new("test.toml", "rules party\n[[monster]]\nid = 'rat'\n");
        let mut recovery = SyntaxRecovery::default();
        assert!(recovery.parse_file(&source, 0).is_none());
        assert_eq!(recovery.filter_diagnostics(Vec::new()).len(), 1);
    }
}
