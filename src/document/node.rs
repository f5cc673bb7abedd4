//! The tree of a parsed TOML or JSON document, with the source span of each value.

use std::borrow::Cow;

use super::span::SourceSpan;

/// The size that `estimate_size_bytes` assumes for a node. It is a constant so that limits are the same everywhere.
const NODE_SIZE_BYTES: usize = 64;
const MAX_QUOTED_CHARS: usize = 40;

/// A value with its source span.
#[derive(Clone, Debug, Default)]
pub struct Node<'a> {
    pub value: Value<'a>,
    pub span: SourceSpan,
}

/// A TOML or JSON value.
#[derive(Clone, Debug, Default)]
pub enum Value<'a> {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Table(Vec<TableEntry<'a>>),
}

/// A key of a table, with its value.
#[derive(Clone, Debug)]
pub struct TableEntry<'a> {
    pub key: Cow<'a, str>,
    pub key_span: SourceSpan,
    pub node: Node<'a>,
}

impl<'a> Node<'a> {
    /// An empty table without a span.
    pub fn new_table() -> Self {
        Value::Table(Vec::new()).into()
    }

    /// Whether the value is [`Value::Null`].
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// The entries of a table. Empty for any other value.
    pub fn as_table(&self) -> &[TableEntry<'a>] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    /// The items of a list. Empty for any other value.
    pub fn as_list(&self) -> &[Node<'a>] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The value, if it is text.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The value as an id, which is text or an integer.
    pub fn to_id(&self) -> Option<Cow<'_, str>> {
        match self.value {
            Value::Int(number) => Some(number.to_string().into()),
            _ => self.as_str().map(Cow::from),
        }
    }

    /// The value of `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.as_table().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    /// The value of `key`, or else this node: the closest span for a diagnostic about `key`.
    pub fn get_or_self(&self, key: &str) -> &Node<'a> {
        self.get(key).unwrap_or(self)
    }

    /// The list item at `index`, or else this node.
    pub fn get_item_or_self(&self, index: usize) -> &Node<'a> {
        self.as_list().get(index).unwrap_or(self)
    }

    /// Removes `key` from a table, and returns its value.
    pub fn take(&mut self, key: &str) -> Option<Node<'a>> {
        let Value::Table(entries) = &mut self.value else { return None };
        let index = entries.iter().position(|entry| entry.key == key)?;
        Some(entries.remove(index).node)
    }

    /// Sets `key` in a table, as its last entry.
    pub fn set(&mut self, key: impl Into<Cow<'a, str>>, node: Node<'a>) {
        let key = key.into();
        self.take(&key);
        if let Value::Table(entries) = &mut self.value {
            entries.push(TableEntry { key, key_span: node.span, node });
        }
    }

    /// Copies the keys that this table lacks from `parent`, recursively, except the top-level `excluded_keys`.
    pub fn inherit_keys(&mut self, parent: &Node<'a>, excluded_keys: &[&str]) {
        let Value::Table(entries) = &mut self.value else { return };
        for parent_entry in parent.as_table().iter().filter(|entry| !excluded_keys.contains(&&*entry.key)) {
            match entries.iter_mut().find(|entry| entry.key == parent_entry.key) {
                Some(entry) => entry.node.inherit_keys(&parent_entry.node, &[]),
                None => entries.push(parent_entry.clone()),
            }
        }
    }

    fn iter_children(&self) -> impl Iterator<Item = &Node<'a>> {
        self.as_table().iter().map(|entry| &entry.node).chain(self.as_list())
    }

    /// The key count of the largest table in this subtree.
    pub(crate) fn compute_max_key_count(&self) -> usize {
        self.iter_children().map(Node::compute_max_key_count).fold(self.as_table().len(), usize::max)
    }

    /// The approximate memory use of this subtree. The result is the same on every platform.
    pub(crate) fn estimate_size_bytes(&self) -> usize {
        let text_bytes = self.as_str().map_or(0, str::len);
        let key_bytes: usize = self.as_table().iter().map(|entry| entry.key.len()).sum();
        let child_bytes: usize = self.iter_children().map(Node::estimate_size_bytes).sum();
        NODE_SIZE_BYTES + text_bytes + key_bytes + child_bytes
    }

    /// The path from this node to the node at `target_address`, such as `.hero.hp` or `.commands[2]`.
    pub(super) fn find_key_path(&self, target_address: usize) -> Option<String> {
        if self.get_address() == target_address {
            return Some(String::new());
        }
        for entry in self.as_table() {
            if let Some(subpath) = entry.node.find_key_path(target_address) {
                return Some(format!(".{}{subpath}", entry.key));
            }
        }
        for (index, item) in self.as_list().iter().enumerate() {
            if let Some(subpath) = item.find_key_path(target_address) {
                return Some(format!("[{index}]{subpath}"));
            }
        }
        None
    }

    /// Identifies the node within its tree. A span cannot, since JSON nodes have none.
    pub(super) fn get_address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Describes the value for an error message.
    pub(crate) fn describe_value(&self) -> String {
        match &self.value {
            Value::Null => "null".into(),
            Value::Bool(boolean) => format!("`{boolean}`"),
            Value::Int(number) => format!("the number {number}"),
            Value::Float(number) => format!("the decimal number {number:?}"),
            Value::Text(text) => format!("the text {:?}", String::from_iter(text.chars().take(MAX_QUOTED_CHARS))),
            Value::List(_) => "a list".into(),
            Value::Table(_) => "a table".into(),
        }
    }
}

impl<'a> From<Value<'a>> for Node<'a> {
    fn from(value: Value<'a>) -> Self {
        Self { value, span: SourceSpan::default() }
    }
}
