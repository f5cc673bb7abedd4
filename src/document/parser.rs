//! Parses TOML into a [`Node`].

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::diagnostic::Diagnostic;
use super::node::{Node, TableEntry, Value};
use super::span::{SourceSpan, find_line_range};
use super::syntax_hints::suggest_syntax_fix;
use super::syntax_limits::{LimitViolation, MAX_SYNTAX_ERROR_COUNT, find_limit_violation};

/// Fragments of the parser's messages for an unclosed bracket, after which it reports an error on every line.
const UNCLOSED_BRACKET_MESSAGES: [&str; 3] = ["array", "inline table", "missing comma"];

impl<'a> Node<'a> {
    /// Parses `text`, the source at `file_index`. On a syntax error, appends to `diagnostics` and returns `None`.
    pub fn from_toml(text: &'a str, file_index: usize, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        match find_limit_violation(text) {
            None => parse_unchecked(text, file_index, diagnostics),
            Some(violation) => {
                report_limit_violation(violation, text, file_index, diagnostics);
                None
            }
        }
    }
}

/// Appends the diagnostic for `violation`, after any syntax errors that caused it.
pub(super) fn report_limit_violation(
    violation: LimitViolation,
    text: &str,
    file_index: usize,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let build_diagnostic = |offset, message| Diagnostic::new(SourceSpan::new(file_index, offset..offset), message);
    match violation {
        LimitViolation::TooLarge { offset, message } => diagnostics.push(build_diagnostic(offset, message)),
        LimitViolation::TooManyErrors { offset } => {
            parse_unchecked(&text[..text.floor_char_boundary(offset)], file_index, diagnostics);
            let message = "too many syntax errors: the rest of this file was not read";
            diagnostics.push(build_diagnostic(offset, message.to_owned()));
        }
    }
}

/// Parses `text` without checking the syntax limits first.
pub(super) fn parse_unchecked<'a>(
    text: &'a str,
    file_index: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Node<'a>> {
    let (table, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return Some(convert_value(DeValue::Table(table.into_inner()), file_index, 0..0));
    }
    report_syntax_errors(errors, text, file_index, diagnostics);
    None
}

fn report_syntax_errors(
    mut errors: Vec<toml::de::Error>,
    text: &str,
    file_index: usize,
    diagnostics: &mut Vec<Diagnostic>,
) {
    errors.sort_by_key(|error| error.span().unwrap_or_default().start);
    let mut next_line_start = 0;
    for error in errors.iter().take(MAX_SYNTAX_ERROR_COUNT) {
        let byte_range = error.span().unwrap_or_default();
        // Further errors on the same line are usually caused by the first.
        if byte_range.start >= next_line_start {
            let line_range = find_line_range(text, byte_range.start);
            next_line_start = line_range.end + 1;
            let diagnostic = Diagnostic::new(SourceSpan::new(file_index, byte_range), error.message());
            diagnostics.push(diagnostic.with_help(suggest_syntax_fix(&text[line_range])));
        }
        if UNCLOSED_BRACKET_MESSAGES.iter().any(|fragment| error.message().contains(fragment)) {
            break;
        }
    }
}

fn convert_value<'a>(value: DeValue<'a>, file_index: usize, byte_range: Range<usize>) -> Node<'a> {
    let convert_child = |child: Spanned<DeValue<'a>>| {
        let child_range = child.span();
        convert_value(child.into_inner(), file_index, child_range)
    };
    let value = match value {
        DeValue::String(text) => Value::Text(text),
        DeValue::Integer(number) => {
            Value::Int(i128::from_str_radix(number.as_str(), number.radix()).unwrap_or(i128::MAX))
        }
        DeValue::Float(number) => Value::Float(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Boolean(boolean) => Value::Bool(boolean),
        DeValue::Datetime(datetime) => Value::Text(datetime.to_string().into()),
        DeValue::Array(items) => Value::List(items.into_iter().map(convert_child).collect()),
        DeValue::Table(table) => {
            let entries = table.into_iter().map(|(key, child)| TableEntry {
                key_span: SourceSpan::new(file_index, key.span()),
                key: key.into_inner(),
                node: convert_child(child),
            });
            Value::Table(entries.collect())
        }
    };
    Node { value, span: SourceSpan::new(file_index, byte_range) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collect_errors(text: &str) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        assert!(Node::from_toml(text, 0, &mut diagnostics).is_none());
        diagnostics
    }

    #[test]
    fn keys_and_values_keep_their_spans() {
        let text = "name = 'Wolf'\nstats = { hp = [3, 45] }\n";
        let root = Node::from_toml(text, 7, &mut Vec::new()).unwrap();
        let hp_entry = &root.get("stats").unwrap().as_table()[0];
        assert_eq!(&text[root.get("name").unwrap().span.to_range()], "'Wolf'");
        assert_eq!(&text[hp_entry.key_span.to_range()], "hp");
        assert_eq!(&text[hp_entry.node.as_list()[1].span.to_range()], "45");
        assert_eq!(hp_entry.node.span.file_index(), 7);
    }

    #[test]
    fn each_invalid_line_is_reported_once() {
        let text = "first = two words\nsecond = 2\nthird = yes\n";
        let errors = collect_errors(text);
        let lines =
            Vec::from_iter(errors.iter().map(|error| &text[find_line_range(text, error.span.to_range().start)]));
        assert_eq!(lines, ["first = two words", "third = yes"]);
        assert!(errors[1].help.as_ref().unwrap().contains("true or false"));
    }

    #[test]
    fn parsing_stops_at_the_syntax_error_limit() {
        let errors = collect_errors(&"key = invalid\n".repeat(MAX_SYNTAX_ERROR_COUNT + 100));
        assert!(errors.len() <= MAX_SYNTAX_ERROR_COUNT + 1);
        assert!(errors.last().unwrap().message.starts_with("too many syntax errors"));
    }

    #[test]
    fn file_with_too_many_containers_is_rejected() {
        let errors = collect_errors(&format!("key = [{}]", "[],".repeat(500_000)));
        assert_eq!(errors.len(), 1);
        assert!(errors[0].message.starts_with("this file is too large"));
    }
}
