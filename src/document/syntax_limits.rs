//! Bounds the time and memory of parsing. The parser stores every token, table and error, so they are counted first.

use std::cell::Cell;

use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{ParseError, Source};

/// A shorter text cannot exceed any limit by much, so it is not scanned.
const MIN_SCANNED_BYTES: usize = 32 << 10;
/// Counts keys, values, punctuation, comments, whitespace and line breaks.
const MAX_TOKEN_COUNT: usize = 6_000_000;
/// Counts opening brackets, opening braces and dots in keys, each of which creates a list or a table.
const MAX_CONTAINER_COUNT: usize = 500_000;
/// This many tokens are parsed early, so that a file that is not TOML is rejected quickly.
const SAMPLE_TOKEN_COUNT: usize = 250_000;
pub(super) const MAX_SYNTAX_ERROR_COUNT: usize = 30_000;
/// Higher than the parser's own nesting limit, which reports the error.
const MAX_NESTING_DEPTH: u32 = 100;

/// A limit that a text exceeds at the byte `offset`.
pub(super) enum LimitViolation {
    /// The text before `offset` can still be parsed to report its errors.
    TooManyErrors {
        offset: usize,
    },
    TooLarge {
        offset: usize,
        message: String,
    },
}

impl LimitViolation {
    fn from_token_count(offset: usize) -> Self {
        Self::from_size(offset, MAX_TOKEN_COUNT, "tokens (keys, values, punctuation, whitespace and line breaks)")
    }

    fn from_container_count(offset: usize) -> Self {
        Self::from_size(offset, MAX_CONTAINER_COUNT, "opening brackets, opening braces and dots in keys")
    }

    fn from_size(offset: usize, limit: usize, unit: &str) -> Self {
        Self::TooLarge { offset, message: format!("this file is too large: the maximum is {limit} {unit}") }
    }
}

/// The first limit that `text` exceeds.
pub(super) fn find_limit_violation(text: &str) -> Option<LimitViolation> {
    if text.len() < MIN_SCANNED_BYTES {
        return None;
    }
    let source = Source::new(text);
    let mut tokens = Vec::new();
    let mut bracket_count = 0;
    for token in source.lex() {
        if matches!(token.kind(), TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket) {
            bracket_count += 1;
        }
        let offset = token.span().start();
        let size_violation = if tokens.len() == MAX_TOKEN_COUNT {
            Some(LimitViolation::from_token_count(offset))
        } else if bracket_count > MAX_CONTAINER_COUNT {
            Some(LimitViolation::from_container_count(offset))
        } else {
            None
        };
        if (size_violation.is_some() || tokens.len() == SAMPLE_TOKEN_COUNT)
            && let Some(violation) = find_limit_violation_in_events(source, &tokens).or(size_violation)
        {
            return Some(violation);
        }
        tokens.push(token);
    }
    find_limit_violation_in_events(source, &tokens)
}

/// Parses `tokens` without storing the result, to count errors and containers.
fn find_limit_violation_in_events(source: Source, tokens: &[Token]) -> Option<LimitViolation> {
    let error_count = Cell::new(0);
    let mut count_error = |_: ParseError| error_count.update(|count| count + 1);
    let mut count_value_error = count_error;
    let mut container_count = 0;
    let mut violation = None;
    let mut check_event = |event: Event| {
        if violation.is_some() {
            return;
        }
        if error_count.get() >= MAX_SYNTAX_ERROR_COUNT {
            violation = Some(LimitViolation::TooManyErrors { offset: event.span().end() });
            return;
        }
        match (event.kind(), source.get(event)) {
            (EventKind::Scalar, Some(raw_text)) => _ = raw_text.decode_scalar(&mut (), &mut count_value_error),
            (EventKind::SimpleKey, Some(raw_text)) => raw_text.decode_key(&mut (), &mut count_value_error),
            (kind, _) if is_container_start(kind) => {
                container_count += 1;
                if container_count > MAX_CONTAINER_COUNT {
                    violation = Some(LimitViolation::from_container_count(event.span().start()));
                }
            }
            _ => {}
        }
    };
    let mut receiver = ValidateWhitespace::new(&mut check_event, source);
    parse_document(tokens, &mut RecursionGuard::new(&mut receiver, MAX_NESTING_DEPTH), &mut count_error);
    violation
}

fn is_container_start(kind: EventKind) -> bool {
    use EventKind::{ArrayOpen, ArrayTableOpen, InlineTableOpen, KeySep, StdTableOpen};
    matches!(kind, StdTableOpen | ArrayTableOpen | InlineTableOpen | ArrayOpen | KeySep)
}
