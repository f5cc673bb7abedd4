//! The error for rejected input, and the rendering of its diagnostics.

use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::diagnostic::{Diagnostic, MAX_DISPLAYED_DIAGNOSTICS, Severity};
use super::sanitize::{is_unsafe_char, sanitize_text};
use super::source::SourceFile;
use super::span::find_line_range;

/// A diagnostic at a higher column is rendered without its source line.
const MAX_SNIPPET_COLUMN: usize = 2000;
/// A snippet ends at most this far after the start of the span.
const MAX_SNIPPET_TAIL_BYTES: usize = 200;

/// A diagnostic in machine-readable form. One that belongs to no file has only a message.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct ResolvedDiagnostic {
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub message: String,
    pub help: Option<String>,
}

/// The reason why input was rejected. Its message has no control characters except line breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct LoadError {
    message: String,
    /// The displayed diagnostics. Empty for an error that is only a message.
    diagnostics: Vec<ResolvedDiagnostic>,
    diagnostic_count: usize,
}

impl LoadError {
    /// Replaces the control characters in `message`.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::from_message(&message.to_string())
    }

    fn from_message(message: &str) -> Self {
        let message = message.replace(|character| is_unsafe_char(character) && character != '\n', "\u{fffd}");
        Self { message, diagnostics: Vec::new(), diagnostic_count: 1 }
    }

    /// Renders `diagnostics`, whose spans index `sources`, sorted by file and line.
    pub fn from_diagnostics(mut diagnostics: Vec<Diagnostic>, sources: &[SourceFile]) -> Self {
        sort_and_deduplicate(&mut diagnostics);
        let diagnostic_count = diagnostics.len();
        let summary = format_summary(&diagnostics);
        let mut paragraphs = Vec::new();
        let mut resolved_diagnostics = Vec::new();
        for diagnostic in diagnostics.into_iter().take(MAX_DISPLAYED_DIAGNOSTICS) {
            let excerpt = SourceExcerpt::new(&diagnostic, &sources[diagnostic.span.file_index()]);
            paragraphs.push(excerpt.render_diagnostic(&diagnostic));
            resolved_diagnostics.push(ResolvedDiagnostic {
                file: Some(excerpt.path),
                line: Some(excerpt.line_number),
                column: Some(excerpt.column_number),
                message: diagnostic.message,
                help: diagnostic.help,
            });
        }
        paragraphs.extend(summary);
        // The caller that prints the error adds this prefix.
        let error = Self::from_message(paragraphs.join("\n\n").trim_prefix("error: "));
        Self { diagnostics: resolved_diagnostics, diagnostic_count, ..error }
    }

    /// The number of diagnostics, including those that are not displayed.
    pub fn diagnostic_count(&self) -> usize {
        self.diagnostic_count
    }

    /// The displayed diagnostics.
    pub fn to_diagnostics(&self) -> Vec<ResolvedDiagnostic> {
        if self.diagnostics.is_empty() {
            return vec![ResolvedDiagnostic { message: self.message.clone(), ..ResolvedDiagnostic::default() }];
        }
        self.diagnostics.clone()
    }
}

/// For input that has no source lines: lists the diagnostics on one line, each with its key path.
impl From<Vec<Diagnostic>> for LoadError {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::new(Vec::from_iter(diagnostics.iter().map(Diagnostic::to_string)).join(". "))
    }
}

impl From<Diagnostic> for LoadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(diagnostic)
    }
}

/// Of two duplicates, keeps the one with `help`. Suggestions stop once a report is full, so the other may have none.
fn sort_and_deduplicate(diagnostics: &mut Vec<Diagnostic>) {
    fn get_sort_key(diagnostic: &Diagnostic) -> impl Ord {
        (diagnostic.span, diagnostic.grid_position, &diagnostic.message, Reverse(&diagnostic.help))
    }
    diagnostics.sort_by(|left, right| get_sort_key(left).cmp(&get_sort_key(right)));
    diagnostics.dedup_by(|left, right| left.span == right.span && left.message == right.message);
}

fn format_summary(diagnostics: &[Diagnostic]) -> Option<String> {
    let has_error = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let noun = if has_error { "mistakes" } else { "warnings" };
    match diagnostics.len() {
        0 | 1 => None,
        count @ ..=MAX_DISPLAYED_DIAGNOSTICS => Some(format!("{count} {noun}")),
        count => Some(format!("{count} {noun}, of which the first {MAX_DISPLAYED_DIAGNOSTICS} are shown")),
    }
}

/// The first line of a diagnostic's span, truncated if it is very long.
struct SourceExcerpt<'a> {
    path: String,
    line_text: &'a str,
    line_number: usize,
    column_number: usize,
    /// The bytes of `line_text` to underline.
    underline_range: Range<usize>,
}

impl<'a> SourceExcerpt<'a> {
    fn new(diagnostic: &Diagnostic, source: &'a SourceFile) -> Self {
        let text = &*source.text;
        let grid_span = diagnostic.grid_position.and_then(|position| diagnostic.span.find_grid_span(text, position));
        let range = grid_span.unwrap_or(diagnostic.span).to_range();
        let start = text.floor_char_boundary(range.start);
        let line_start = find_line_range(text, start).start;
        let tail = &text[start..text.floor_char_boundary(start + MAX_SNIPPET_TAIL_BYTES)];
        let line_end = start + tail.find(['\r', '\n']).unwrap_or(tail.len());
        let end = text.floor_char_boundary(range.end.clamp(start, line_end));
        Self {
            path: sanitize_text(&source.path),
            line_text: &text[line_start..line_end],
            line_number: text[..start].bytes().filter(|&byte| byte == b'\n').count() + 1,
            column_number: text[line_start..start].chars().count() + 1,
            underline_range: start - line_start..end - line_start,
        }
    }

    /// Renders `diagnostic` in the style of rustc: file, line and column, with the span underlined.
    fn render_diagnostic(&self, diagnostic: &Diagnostic) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let title = level.primary_title(&diagnostic.message);
        let mut report = if self.column_number > MAX_SNIPPET_COLUMN {
            title.element(Origin::path(&self.path).line(self.line_number).char_column(self.column_number))
        } else {
            let snippet = Snippet::source(self.line_text).line_start(self.line_number).path(&self.path);
            title.element(snippet.annotation(AnnotationKind::Primary.span(self.underline_range.clone())))
        };
        if let Some(help) = &diagnostic.help {
            report = report.element(Level::HELP.message(help));
        }
        Renderer::plain().render(&[report])
    }
}
