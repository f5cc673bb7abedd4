//! The type checks and conversions of the deserializer. Nothing here is generic over the target type.

use std::borrow::Cow;
use std::cell::RefCell;

use super::error::{DeserializeError, ErrorTarget};
use super::pass::DeserializePass;
use crate::document::{Node, TableEntry, Value, get_kind_name, normalize_name};

const NULL_KEYWORD: &str = "none";
pub(super) const PLACEHOLDER_INTEGER: i64 = 1;
/// Valid as a name, a sentence, a color and a row of pixels.
const PLACEHOLDER_TEXT: &str = "#000000";
/// Below this magnitude, a float without a fraction is accepted as an integer.
const MAX_INTEGRAL_FLOAT: f64 = 1e15;

pub(super) type Result<T> = std::result::Result<T, DeserializeError>;

/// The keys that a table may have: those of its type, and of the types that share it through `+` fields.
pub(super) type AllowedKeys = RefCell<Vec<&'static [&'static str]>>;

/// The source of a value. One deserializer handles all three, so serde's code for each type is instantiated once.
#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    Node(&'a Node<'a>),
    /// A default value of the requested type, which replaces a value that has already been reported.
    Placeholder,
    /// A `"none"` inside an `Option`. It is an id if the requested kind has that entry, and otherwise null.
    NullKeyword,
}

/// A key and a value to pass to a map visitor.
#[derive(Clone, Copy)]
pub(super) enum MapEntry<'a> {
    Explicit(&'a TableEntry<'a>),
    /// A key that has been reported as missing. Its value is a placeholder.
    Missing(&'static str),
    /// A key whose value is read from the table's own input: a `+` field, or any field of a placeholder.
    Flattened(&'static str),
}

pub(super) enum EnumInput<'a> {
    /// A unit variant, written as its name.
    Name(Cow<'a, str>),
    /// A table whose key is the variant's name.
    Entry(MapEntry<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct NodeDeserializer<'a> {
    input: Input<'a>,
    pass: &'a DeserializePass<'a>,
    /// Set if the value shares its parent's table.
    parent_keys: Option<&'a AllowedKeys>,
}

impl<'a> NodeDeserializer<'a> {
    /// A deserializer for `node`, or for a placeholder if an earlier pass failed on `node`.
    pub fn new(node: &'a Node<'a>, pass: &'a DeserializePass<'a>) -> Self {
        let input = if pass.has_error_at(node, ErrorTarget::Value) { Input::Placeholder } else { Input::Node(node) };
        Self { input, pass, parent_keys: None }
    }

    pub fn with_input(self, input: Input<'a>) -> Self {
        Self { input, pass: self.pass, parent_keys: None }
    }

    pub fn enter_child(self, child: &'a Node<'a>) -> Self {
        Self::new(child, self.pass)
    }

    /// Whether an earlier pass failed on the key of `entry`. A key has no placeholder, so the entry is skipped.
    pub fn has_invalid_key(self, entry: MapEntry) -> bool {
        matches!(entry, MapEntry::Explicit(entry) if self.pass.has_error_at(&entry.node, ErrorTarget::Key))
    }

    /// The node to read, or `None` for a placeholder.
    pub fn get_node(self) -> Result<Option<&'a Node<'a>>> {
        match self.input {
            Input::Node(node) => Ok(Some(node)),
            Input::Placeholder => Ok(None),
            Input::NullKeyword => Err(DeserializeError::new_null_keyword()),
        }
    }

    pub fn read_bool(self) -> Result<bool> {
        let Some(node) = self.get_node()? else { return Ok(false) };
        match node.value {
            Value::Bool(boolean) => Ok(boolean),
            _ => Err(build_type_error(node, "true or false")),
        }
    }

    /// A unit value is written `true`.
    pub fn read_unit(self) -> Result<()> {
        let Some(node) = self.get_node()? else { return Ok(()) };
        match node.value {
            Value::Bool(true) => Ok(()),
            _ => Err(build_type_error(node, "`true`")),
        }
    }

    pub fn read_integer(self, min: i128, max: i128) -> Result<i128> {
        let Some(node) = self.get_node()? else { return Ok(PLACEHOLDER_INTEGER.into()) };
        let value = match node.value {
            Value::Int(number) => number,
            Value::Float(number) if number.fract() == 0.0 && number.abs() < MAX_INTEGRAL_FLOAT => number as i128,
            _ => return Err(build_type_error(node, "a whole number")),
        };
        if !(min..=max).contains(&value) {
            return Err(DeserializeError::new(format!("{value} is out of range: expected {min} to {max}"), None));
        }
        Ok(value)
    }

    /// An integer is converted to text.
    pub fn read_text(self) -> Result<Cow<'a, str>> {
        let Some(node) = self.get_node()? else { return Ok(PLACEHOLDER_TEXT.into()) };
        node.to_id().ok_or_else(|| build_type_error(node, "text in quotes"))
    }

    /// The deserializer for the value inside `Some`.
    pub fn read_option(self) -> Result<Option<Self>> {
        let Some(node) = self.get_node()? else { return Ok(None) };
        if node.as_str() != Some(NULL_KEYWORD) {
            return Ok((!node.is_null()).then_some(self));
        }
        // Serde reveals the requested kind only after `Some` has been chosen.
        let can_be_id = self.pass.registry.has_id_of_any_kind(NULL_KEYWORD)
            && !self.pass.null_addresses.contains(&node.get_address());
        Ok(can_be_id.then_some(self.with_input(Input::NullKeyword)))
    }

    /// The index of an entry if `type_name` is the tag of a kind, or `None` for an ordinary newtype struct.
    pub fn read_id(self, type_name: &str) -> Result<Option<u32>> {
        let registry = self.pass.registry;
        match self.input {
            Input::NullKeyword => match registry.get_index(type_name, NULL_KEYWORD) {
                Some(index) => Ok(Some(index)),
                None => Err(DeserializeError::new_null_keyword()),
            },
            _ if !type_name.contains('.') => Ok(None),
            Input::Placeholder => Ok(Some(0)),
            Input::Node(node) => match node.to_id() {
                Some(id) => Ok(Some(registry.resolve_index(type_name, &id, self.pass.should_suggest)?)),
                None => Err(build_type_error(node, &format!("the id of one {}", get_kind_name(type_name)))),
            },
        }
    }

    pub fn read_list(self) -> Result<&'a [Node<'a>]> {
        let Some(node) = self.get_node()? else { return Ok(&[]) };
        match &node.value {
            Value::List(items) => Ok(items),
            Value::Table(_) => {
                let help = "a list of tables is written with double brackets: [[name]]";
                Err(build_type_error(node, "a list").with_help(Some(help.to_owned())))
            }
            _ => Err(build_type_error(node, "a list in square brackets")),
        }
    }

    /// The items of a list of exactly `length`. Empty for a placeholder.
    pub fn read_tuple(self, length: usize) -> Result<&'a [Node<'a>]> {
        let Some(node) = self.get_node()? else { return Ok(&[]) };
        match &node.value {
            Value::List(items) if items.len() == length => Ok(items),
            Value::List(items) => {
                let message = format!("expected a list of {length}, found a list of {}", items.len());
                Err(DeserializeError::new(message, None))
            }
            _ => Err(build_type_error(node, &format!("a list of {length}"))),
        }
    }

    pub fn read_map(self) -> Result<Vec<MapEntry<'a>>> {
        let Some(node) = self.get_node()? else { return Ok(Vec::new()) };
        match &node.value {
            Value::Table(entries) => Ok(entries.iter().map(MapEntry::Explicit).collect()),
            _ => Err(build_type_error(node, "a table")),
        }
    }

    /// The entries for a struct with `fields`.
    pub fn read_struct(self, fields: &'static [&'static str]) -> Result<Vec<MapEntry<'a>>> {
        let Some(node) = self.get_node()? else {
            return Ok(fields.iter().copied().map(MapEntry::Flattened).collect());
        };
        let Value::Table(table_entries) = &node.value else {
            return Err(build_type_error(node, "a table").with_help(format_table_example(fields)));
        };
        let mut entries = Vec::with_capacity(fields.len());
        let is_field = |entry: &&TableEntry| fields.contains(&&*entry.key) && !is_flattened(&entry.key);
        entries.extend(table_entries.iter().filter(is_field).map(MapEntry::Explicit));
        entries.extend(self.pass.iter_missing_keys(node).filter(|key| fields.contains(key)).map(MapEntry::Missing));
        entries.extend(fields.iter().copied().filter(|key| is_flattened(key)).map(MapEntry::Flattened));
        Ok(entries)
    }

    /// Allows `fields` in this table, and returns the deserializer for its `+` fields. `own_keys` collects the allowed
    /// keys unless the table is shared with a parent.
    pub fn allow_fields(self, fields: &'static [&'static str], own_keys: &'a AllowedKeys) -> Self {
        let allowed_keys = self.parent_keys.unwrap_or(own_keys);
        allowed_keys.borrow_mut().push(fields);
        Self { parent_keys: Some(allowed_keys), ..self }
    }

    /// Records the keys that are not in `own_keys`. For a shared table, the outermost struct does this.
    pub fn record_unknown_keys(self, own_keys: &AllowedKeys) {
        if let Input::Node(table) = self.input
            && self.parent_keys.is_none()
        {
            let key_lists = own_keys.borrow();
            let allowed_keys = key_lists.iter().copied().flatten().copied().filter(|key| !is_flattened(key));
            self.pass.record_unknown_keys(table, allowed_keys);
        }
    }

    pub fn read_enum(self, variants: &'static [&'static str]) -> Result<EnumInput<'a>> {
        let Some(node) = self.get_node()? else { return Ok(EnumInput::Entry(MapEntry::Flattened(variants[0]))) };
        if let Some(name) = node.to_id() {
            return Ok(EnumInput::Name(find_variant(&name, variants).map_or(name, Cow::from)));
        }
        let format_variants = || format!("one of: {}", variants.join(", "));
        let Value::Table(entries) = &node.value else { return Err(build_type_error(node, &format_variants())) };
        if let Some(parent_keys) = self.parent_keys {
            parent_keys.borrow_mut().push(variants);
        }
        // In a shared table, only a key that names a variant belongs to the enum.
        let mut candidates =
            entries.iter().filter(|entry| self.parent_keys.is_none() || variants.contains(&&*entry.key));
        match (candidates.next(), candidates.next()) {
            (Some(entry), None) => Ok(EnumInput::Entry(MapEntry::Explicit(entry))),
            _ => Err(DeserializeError::new(format!("this needs exactly {}", format_variants()), None)),
        }
    }
}

fn is_flattened(field: &str) -> bool {
    field.starts_with('+')
}

/// The variant that equals `name`, or else one that equals it after normalization.
fn find_variant(name: &str, variants: &[&'static str]) -> Option<&'static str> {
    let exact_match = variants.iter().find(|variant| **variant == name);
    exact_match.or_else(|| variants.iter().find(|variant| normalize_name(variant) == normalize_name(name))).copied()
}

fn build_type_error(node: &Node, expected: &str) -> DeserializeError {
    let is_quoted_literal =
        node.as_str().is_some_and(|text| text.parse::<i64>().is_ok() || text.parse::<bool>().is_ok());
    let help = is_quoted_literal.then(|| "leave out the quotes".to_owned());
    DeserializeError::new(format!("expected {expected}, found {}", node.describe_value()), help)
}

/// Help text that shows an inline table with the first two `fields`.
fn format_table_example(fields: &[&str]) -> Option<String> {
    let keys = fields.iter().filter(|key| !is_flattened(key)).take(2);
    let assignments = Vec::from_iter(keys.map(|key| format!("{key} = ...")));
    (!assignments.is_empty()).then(|| format!("write it like {{ {} }}", assignments.join(", ")))
}
