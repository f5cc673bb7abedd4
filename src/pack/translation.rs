//! Applies `[translation]` tables, which replace the text of entries and cannot change their other values.
//!
//! A file with `language = "ja"` is loaded only when that language is selected.

use super::context::LoadContext;
use crate::document::{Node, TableEntry, Value, format_suggestion, get_kind_name};

/// The language that the built-in packs are written in.
pub const ORIGINAL_LANGUAGE: &str = "en";

/// The keys whose values are displayed to the player.
const TRANSLATABLE_KEYS: [&str; 17] = [
    "tell",
    "last_words",
    "name",
    "about",
    "line",
    "entrance",
    "hint",
    "badge",
    "applied",
    "removed",
    "says",
    "then",
    "locked",
    "challenge",
    "text",
    "opening",
    "ending",
];

/// Applies `table`, which maps ids to translations, to the `entries` of the kind `tag`.
pub(super) fn translate_entries<'a>(tag: &str, entries: &mut [Node<'a>], table: Node<'a>, context: &mut LoadContext) {
    let Value::Table(translations) = table.value else {
        let message = format!("this is written [translation.{}.ID], in single brackets", get_kind_name(tag));
        context.report_error(table.span, message, None);
        return;
    };
    for TableEntry { key: id, key_span, node: translation } in translations {
        let Some(index) = context.resolve_index(tag, &id, key_span) else { continue };
        if entries[index].as_table().is_empty() {
            continue;
        }
        if let Some(name) = translation.get("name").and_then(Node::as_str) {
            context.registry.add_alias(tag, index as u32, name);
        }
        apply_translation(&mut entries[index], translation, context);
    }
}

/// Replaces the text in `original` with that of `translation`. Tables are matched by key, and lists by index.
pub(super) fn apply_translation<'a>(original: &mut Node<'a>, translation: Node<'a>, context: &mut LoadContext) {
    let actual_value = translation.describe_value();
    match (&mut original.value, translation.value) {
        (Value::Table(original_entries), Value::Table(translated_entries)) => {
            for translated_entry in translated_entries {
                translate_key(original_entries, translated_entry, context);
            }
        }
        (Value::List(original_items), Value::List(translated_items))
            if original_items.len() == translated_items.len() =>
        {
            for (original_item, translated_item) in original_items.iter_mut().zip(translated_items) {
                apply_translation(original_item, translated_item, context);
            }
        }
        (Value::List(original_items), _) => {
            let message = format!("expected a list of {}, as the original has", original_items.len());
            let help = "write {} for one that needs no translation".to_owned();
            context.report_error(translation.span, message, help);
        }
        _ => {
            let message = format!("expected a table of translated text, found {actual_value}");
            context.report_error(translation.span, message, None);
        }
    }
}

fn translate_key<'a>(
    original_entries: &mut Vec<TableEntry<'a>>,
    translated: TableEntry<'a>,
    context: &mut LoadContext,
) {
    match original_entries.iter_mut().find(|original| original.key == translated.key) {
        Some(original) if is_table_or_table_list(&original.node) => {
            apply_translation(&mut original.node, translated.node, context)
        }
        _ if !TRANSLATABLE_KEYS.contains(&&*translated.key) => {
            let message = format!("`{}` cannot be translated: it is not a text key of this entry", translated.key);
            context.report_error(translated.key_span, message, format_suggestion(&translated.key, TRANSLATABLE_KEYS));
        }
        Some(original) => *original = translated,
        None => original_entries.push(translated),
    }
}

fn is_table_or_table_list(node: &Node) -> bool {
    matches!(node.get_item_or_self(0).value, Value::Table(_))
}
