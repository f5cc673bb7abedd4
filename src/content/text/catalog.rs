//! The merged `[text]` tables of all packs.

use foldhash::HashMap;

use super::key::TextKey;
use super::template::{TemplateArgs, find_unknown_placeholders, format_template, iter_placeholders};
use crate::document::{DisplayText, Node, SourceSpan, Value, format_suggestion};
use crate::pack::{Layer, LayeredNode, LoadContext};

pub(crate) const TEXT_TAG: &str = ".text";
/// Packs define their own attributes, so any key with this prefix is allowed.
const ATTRIBUTE_PREFIX: &str = "attribute.";
/// A table with a longer key is not flattened: no text has such a key, and each of its children would copy it.
const MAX_TABLE_KEY_BYTES: usize = 199;

/// The game's sentences and labels, in the selected language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextCatalog {
    templates: HashMap<String, DisplayText>,
}

impl TextCatalog {
    /// Merges `tables`. The built-in text defines the keys, and the placeholders that each may use.
    pub(crate) fn from_layers(tables: &[LayeredNode], context: &mut LoadContext) -> Self {
        let mut catalog = Self::default();
        let mut overrides = HashMap::default();
        for table in tables {
            let mut leaves = Vec::new();
            flatten_keys(&table.node, String::new(), &mut leaves);
            for (key, node) in leaves {
                let Some(template) = context.deserialize_node::<DisplayText>(node) else { continue };
                if table.layer == Layer::BASE || key.starts_with(ATTRIBUTE_PREFIX) {
                    catalog.templates.insert(key, template);
                } else if let Some(original) = catalog.templates.get(&key) {
                    validate_override(&template, original, node.span, context);
                    overrides.insert(key, template);
                } else {
                    catalog.report_unknown_key(&key, node.span, context);
                }
            }
        }
        catalog.templates.extend(overrides);
        catalog
    }

    fn report_unknown_key(&self, key: &str, span: SourceSpan, context: &mut LoadContext) {
        let mut help = None;
        if context.should_suggest() {
            let mut valid_keys = Vec::from_iter(self.templates.keys().map(String::as_str));
            valid_keys.sort_unstable();
            help = format_suggestion(key, valid_keys);
        }
        context.report_error(span, format!("there is no text called `{key}`"), help);
    }

    /// The label or template for `key`, with its placeholders unfilled.
    pub fn get(&self, key: TextKey) -> &str {
        self.templates.get(key.as_str()).map_or("", |template| template)
    }

    /// The display name of a pack-defined attribute, or `attribute_id` if it has none.
    pub fn get_attribute_name<'a>(&'a self, attribute_id: &'a str) -> &'a str {
        self.templates.get(&[ATTRIBUTE_PREFIX, attribute_id].concat()).map_or(attribute_id, |name| name)
    }

    /// The line of `first_key`, which ends in `.1`, followed by those of the keys that end in `.2`, `.3` and so on.
    pub fn iter_numbered_lines(&self, first_key: TextKey) -> impl Iterator<Item = &str> {
        let key_prefix = first_key.as_str().trim_end_matches(".1").to_owned();
        (1..).map_while(move |number| self.templates.get(&format!("{key_prefix}.{number}")).map(|line| &**line))
    }

    /// The template for `key`, with its placeholders filled from `args`.
    pub fn format_message(&self, key: TextKey, args: &TemplateArgs) -> String {
        format_template(self.get(key), args)
    }
}

/// Reports each placeholder of `template` that `original` lacks.
fn validate_override(template: &str, original: &str, span: SourceSpan, context: &mut LoadContext) {
    let lowercase_original = original.to_lowercase();
    let allowed_names = Vec::from_iter(iter_placeholders(&lowercase_original));
    for error in find_unknown_placeholders(template, &allowed_names) {
        context.report_error(span, error.message, error.help);
    }
}

/// Appends each value under `node` that is not a table to `leaves`, with its dotted key. `key` is that of `node`.
fn flatten_keys<'n, 'a>(node: &'n Node<'a>, key: String, leaves: &mut Vec<(String, &'n Node<'a>)>) {
    match &node.value {
        Value::Table(entries) if key.len() <= MAX_TABLE_KEY_BYTES => {
            for entry in entries {
                let child_key = if key.is_empty() { entry.key.to_string() } else { [&key, ".", &entry.key].concat() };
                flatten_keys(&entry.node, child_key, leaves);
            }
        }
        _ => leaves.push((key, node)),
    }
}
