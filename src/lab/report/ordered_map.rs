//! A small map that preserves insertion order.

use serde::{Serialize, Serializer};

/// Serializes as a JSON object with its keys in insertion order.
#[derive(Clone, Debug, Default)]
pub struct OrderedMap<V> {
    entries: Vec<(String, V)>,
}

impl<V> OrderedMap<V> {
    /// A duplicate `key` replaces the value and keeps its position.
    pub fn insert(&mut self, key: &str, value: V) {
        match self.entries.iter_mut().find(|(existing_key, _)| existing_key == key) {
            Some((_, existing_value)) => *existing_value = value,
            None => self.entries.push((key.to_owned(), value)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        self.entries.iter().map(|(key, value)| (key.as_str(), value))
    }
}

impl<V: Serialize> Serialize for OrderedMap<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
