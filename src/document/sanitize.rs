//! Makes untrusted text safe to print on a terminal.

/// The maximum length of a message, which may quote an untrusted file.
const MAX_MESSAGE_CHARS: usize = 1000;

/// Whether `character` is a control character, a line or paragraph separator, or a bidirectional override.
pub(super) fn is_unsafe_char(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes the unsafe characters of `text`, and truncates it to `MAX_MESSAGE_CHARS`.
pub(super) fn sanitize_text(text: &str) -> String {
    let mut sanitized = String::new();
    let mut characters = text.chars();
    for character in characters.by_ref().take(MAX_MESSAGE_CHARS) {
        if is_unsafe_char(character) {
            sanitized.extend(character.escape_default());
        } else {
            sanitized.push(character);
        }
    }
    if characters.next().is_some() {
        sanitized += "...";
    }
    sanitized
}
