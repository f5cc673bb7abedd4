//! Implements serde's traits. These methods are instantiated for every visitor, so they only delegate.

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::{DeserializeError, ErrorTarget};
use super::input::{AllowedKeys, EnumInput, Input, MapEntry, NodeDeserializer, PLACEHOLDER_INTEGER, Result};
use crate::document::{Node, Value};

macro_rules! define_integer_methods {
    ($($method:ident => $visit_method:ident($integer:ty)),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit_method(self.read_integer(<$integer>::MIN.into(), <$integer>::MAX.into())? as $integer)
        }
    )*};
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_> {
    type Error = DeserializeError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Some(node) = self.get_node()? else { return visitor.visit_i64(PLACEHOLDER_INTEGER) };
        match node.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(boolean) => visitor.visit_bool(boolean),
            Value::Int(number) if number > i64::MAX.into() => self.deserialize_u64(visitor),
            Value::Int(_) => self.deserialize_i64(visitor),
            Value::Float(number) => visitor.visit_f64(number),
            Value::Text(_) => self.deserialize_str(visitor),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    define_integer_methods! {
        deserialize_u8 => visit_u8(u8),
        deserialize_u16 => visit_u16(u16),
        deserialize_u32 => visit_u32(u32),
        deserialize_u64 => visit_u64(u64),
        deserialize_i64 => visit_i64(i64)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.read_bool()?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(&self.read_text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.read_option()? {
            Some(deserializer) => visitor.visit_some(deserializer),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.read_unit()?;
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, type_name: &'static str, visitor: V) -> Result<V::Value> {
        match self.read_id(type_name)? {
            Some(index) => visitor.visit_u32(index),
            None => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let items = self.read_list()?;
        visitor.visit_seq(ListAccess { deserializer: self, items, next_index: 0, length: items.len() })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(ListAccess { deserializer: self, items: self.read_tuple(length)?, next_index: 0, length })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(TableAccess::new(self, self.read_map()?))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let own_keys = AllowedKeys::default();
        let entries = self.read_struct(fields)?;
        let result = visitor.visit_map(TableAccess::new(self.allow_fields(fields, &own_keys), entries));
        if result.is_ok() {
            self.record_unknown_keys(&own_keys);
        }
        result
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.read_enum(variants)? {
            EnumInput::Name(name) => visitor.visit_enum(StrDeserializer::new(&name)),
            EnumInput::Entry(entry) => {
                visitor.visit_enum(MapAccessDeserializer::new(TableAccess::new(self, vec![entry])))
            }
        }
    }

    serde::forward_to_deserialize_any!(i8 i16 i32 f32 f64 char bytes byte_buf unit_struct tuple_struct ignored_any);
}

struct ListAccess<'a> {
    deserializer: NodeDeserializer<'a>,
    /// Empty for a placeholder, which yields `length` placeholders.
    items: &'a [Node<'a>],
    next_index: usize,
    length: usize,
}

impl<'a> ListAccess<'a> {
    /// Advances to the next item, and returns its deserializer.
    fn enter_next_item(&mut self) -> Option<NodeDeserializer<'a>> {
        if self.next_index == self.length {
            return None;
        }
        let item = self.items.get(self.next_index);
        self.next_index += 1;
        Some(item.map_or(self.deserializer, |item| self.deserializer.enter_child(item)))
    }

    fn locate_item_error(&self, error: DeserializeError) -> DeserializeError {
        match self.items.get(self.next_index - 1) {
            Some(item) => error.with_location(item, item.span),
            None => error,
        }
    }
}

impl<'de> SeqAccess<'de> for ListAccess<'_> {
    type Error = DeserializeError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(deserializer) = self.enter_next_item() else { return Ok(None) };
        match seed.deserialize(deserializer) {
            Ok(item) => Ok(Some(item)),
            Err(error) => Err(self.locate_item_error(error)),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.length - self.next_index)
    }
}

struct TableAccess<'a> {
    deserializer: NodeDeserializer<'a>,
    remaining_entries: std::vec::IntoIter<MapEntry<'a>>,
    current_entry: MapEntry<'a>,
    /// The key of `current_entry`, as a node that can be deserialized.
    current_key: Node<'a>,
}

impl<'a> TableAccess<'a> {
    fn new(deserializer: NodeDeserializer<'a>, entries: Vec<MapEntry<'a>>) -> Self {
        Self {
            deserializer,
            remaining_entries: entries.into_iter(),
            current_entry: MapEntry::Missing(""),
            current_key: Node::default(),
        }
    }

    /// Advances to the next entry, and returns the deserializer for its key.
    fn enter_next_key(&mut self) -> Option<NodeDeserializer<'_>> {
        self.current_entry = self.remaining_entries.find(|&entry| !self.deserializer.has_invalid_key(entry))?;
        let key = match self.current_entry {
            MapEntry::Explicit(entry) => &*entry.key,
            MapEntry::Missing(key) | MapEntry::Flattened(key) => key,
        };
        self.current_key = Value::Text(key.into()).into();
        Some(self.deserializer.with_input(Input::Node(&self.current_key)))
    }

    fn enter_value(&self) -> NodeDeserializer<'a> {
        match self.current_entry {
            MapEntry::Explicit(entry) => self.deserializer.enter_child(&entry.node),
            MapEntry::Missing(_) => self.deserializer.with_input(Input::Placeholder),
            MapEntry::Flattened(_) => self.deserializer,
        }
    }

    fn locate_key_error(&self, error: DeserializeError) -> DeserializeError {
        match self.current_entry {
            MapEntry::Explicit(entry) => error.with_target(ErrorTarget::Key).with_location(&entry.node, entry.key_span),
            MapEntry::Missing(_) | MapEntry::Flattened(_) => error,
        }
    }

    fn locate_value_error(&self, error: DeserializeError) -> DeserializeError {
        match self.current_entry {
            MapEntry::Explicit(entry) => error.with_location(&entry.node, entry.node.span),
            MapEntry::Missing(key) => error.with_target(ErrorTarget::MissingKey(key)),
            MapEntry::Flattened(_) => error,
        }
    }
}

impl<'de> MapAccess<'de> for TableAccess<'_> {
    type Error = DeserializeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(deserializer) = self.enter_next_key() else { return Ok(None) };
        match seed.deserialize(deserializer) {
            Ok(key) => Ok(Some(key)),
            Err(error) => Err(self.locate_key_error(error)),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        match seed.deserialize(self.enter_value()) {
            Ok(value) => Ok(value),
            Err(error) => Err(self.locate_value_error(error)),
        }
    }
}
