//! Help text for common causes of TOML syntax errors.

/// A backslash in a basic string starts an escape, which breaks a path that was copied on Windows.
pub(super) const PATH_SEPARATOR_HELP: &str = "write a path with / between its parts";

const CURLY_QUOTES: [char; 4] = ['“', '”', '‘', '’'];

/// Whether `line` looks like `[name]` or `[[name]]`. A dotted header belongs to the preceding section.
pub(super) fn is_top_level_header(line: &str) -> bool {
    let Some(after_bracket) = line.trim_start().strip_prefix('[') else { return false };
    let name = after_bracket.trim_start_matches(['[', ' ']).split(']').next().unwrap_or_default();
    name.starts_with(|character: char| character.is_ascii_alphabetic()) && !name.contains('.')
}

fn is_special_space(character: char) -> bool {
    !character.is_ascii() && (character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}'))
}

/// Help for a `line` that does not parse, if it was likely pasted from rich text or follows another format's syntax.
pub(super) fn suggest_syntax_fix(line: &str) -> Option<String> {
    let value = line.split_once('=').map_or_default(|(_, value)| value.trim().to_lowercase());
    let trimmed_line = line.trim();
    if ["yes", "no", "on", "off", "true", "false"].contains(&&*value) {
        Some("a boolean is written true or false, in lowercase".to_owned())
    } else if value.contains('\\') && value.contains(".png") {
        Some(PATH_SEPARATOR_HELP.to_owned())
    } else if is_top_level_header(line) && !trimmed_line.starts_with("[[") {
        let help = format!("a table that comes more than once is written in double brackets: [{trimmed_line}]");
        trimmed_line.ends_with(']').then_some(help)
    } else if trimmed_line.starts_with("```") {
        Some("this line is a Markdown fence, which is not TOML: delete it".to_owned())
    } else if line.contains(CURLY_QUOTES) {
        Some("this line has curly quotes, and TOML takes only straight ones: \" or '".to_owned())
    } else {
        let code_point = u32::from(line.chars().find(|&character| is_special_space(character))?);
        Some(format!("this line has a special space, U+{code_point:04X}: replace it with an ASCII space"))
    }
}
