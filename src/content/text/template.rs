//! Templates: text with `{name}` placeholders.

use std::fmt::{Display, Write};

use crate::document::find_closest_match;

/// The name and the value of each placeholder.
pub type TemplateArgs<'a> = [(&'a str, &'a dyn Display)];

/// Replaces each `{name}` in `template` with its value in `args`.
///
/// An exact match is preferred to a case-insensitive one, so `{Name}` can have its own value for a sentence's start.
pub fn format_template(template: &str, args: &TemplateArgs) -> String {
    let mut output = String::new();
    let mut remaining = template;
    while let Some((literal, after_brace)) = remaining.split_once('{')
        && let Some((placeholder, after_placeholder)) = after_brace.split_once('}')
    {
        output += literal;
        let exact_match = args.iter().find(|(name, _)| *name == placeholder);
        let argument = exact_match.or_else(|| args.iter().find(|(name, _)| name.eq_ignore_ascii_case(placeholder)));
        if let Some((_, value)) = argument {
            write!(output, "{value}").ok();
        }
        remaining = after_placeholder;
    }
    output + remaining
}

pub(super) fn iter_placeholders(template: &str) -> impl Iterator<Item = &str> {
    template.split('{').skip(1).filter_map(|after_brace| after_brace.split_once('}')).map(|(name, _)| name)
}

pub(crate) struct PlaceholderError {
    pub message: String,
    pub help: String,
}

/// An error for each placeholder of `template` that is not in `allowed_names`, which are lowercase.
pub(crate) fn find_unknown_placeholders(template: &str, allowed_names: &[&str]) -> Vec<PlaceholderError> {
    iter_placeholders(template)
        .filter(|name| !allowed_names.iter().any(|allowed_name| allowed_name.eq_ignore_ascii_case(name)))
        .map(|name| PlaceholderError {
            message: format!("unknown placeholder `{{{name}}}`"),
            help: suggest_placeholder(name, allowed_names),
        })
        .collect()
}

fn suggest_placeholder(name: &str, allowed_names: &[&str]) -> String {
    let closest_name = find_closest_match(name, allowed_names.iter().copied());
    match closest_name.and_then(|closest_name| closest_name.split_at_checked(1)) {
        // A capital letter marks the start of a sentence, so the suggestion keeps it.
        Some((initial, suffix)) if name.starts_with(char::is_uppercase) => {
            format!("did you mean `{{{}{suffix}}}`?", initial.to_uppercase())
        }
        Some((initial, suffix)) => format!("did you mean `{{{initial}{suffix}}}`?"),
        None if allowed_names.is_empty() => "this sentence takes no placeholders".to_owned(),
        None => {
            let placeholders = Vec::from_iter(allowed_names.iter().map(|allowed_name| format!("{{{allowed_name}}}")));
            format!("this sentence may use: {}", placeholders.join(", "))
        }
    }
}
