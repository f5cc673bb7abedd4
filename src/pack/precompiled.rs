//! The fast paths for loading the built-in pack.
//!
//! The build script converts the TOML to JSON, and moves the body of each entry to a separate string. With no user
//! pack, loading declares only the ids, and a body is deserialized on first access. A test in `content` compares the
//! results with the TOML's.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::inheritance::{ParentReference, inherit_from_parent};
use crate::document::{EntryKind, IdRegistry, Node, Value, deserialize_node};

const FILES_JSON: &str = include_str!(concat!(env!("OUT_DIR"), "/files.json"));
const BODIES_JSON: &str = include_str!(concat!(env!("OUT_DIR"), "/bodies.json"));

static ID_REGISTRY: OnceLock<Arc<IdRegistry>> = OnceLock::new();

/// The stem and the top-level table of each file.
pub(super) fn parse_files() -> Vec<(&'static str, Node<'static>)> {
    serde_json::from_str(FILES_JSON).unwrap_or_default()
}

/// Like [`parse_files`], with every body in place of its header, except the translations into other languages.
pub(super) fn parse_complete_files(language: &str) -> Vec<(&'static str, Node<'static>)> {
    let mut files = parse_files();
    for (_, root) in &mut files {
        if root.get("language").and_then(Node::as_str) == Some(language) {
            replace_header(root);
        } else if root.take("body").is_none()
            && let Value::Table(table_entries) = &mut root.value
        {
            for table_entry in table_entries {
                if let Value::List(entries) = &mut table_entry.node.value {
                    entries.iter_mut().for_each(replace_header);
                }
            }
        }
    }
    files
}

fn replace_header(header: &mut Node<'static>) {
    if let Some(body) = get_body_offset(header).and_then(parse_json_at) {
        *header = body;
    }
}

fn get_body_offset(header: &Node) -> Option<usize> {
    match header.get("body")?.value {
        Value::Int(offset) => Some(offset as usize),
        _ => None,
    }
}

fn parse_json_at(body_offset: usize) -> Option<Node<'static>> {
    Node::deserialize(&mut serde_json::Deserializer::from_str(&BODIES_JSON[body_offset..])).ok()
}

/// Stores the ids that the bodies refer to. They are the same in every load.
pub(super) fn cache_registry(registry: &Arc<IdRegistry>) {
    ID_REGISTRY.get_or_init(|| registry.clone());
}

/// The offset in `BODIES_JSON` of each of `entries`. `None` if their bodies are inline, as those of enemy sets are.
pub(super) fn collect_body_offsets(entries: &[Node]) -> Option<Vec<usize>> {
    entries.iter().map(get_body_offset).collect()
}

pub(super) fn load_entry<T: EntryKind + DeserializeOwned>(body_offsets: &[usize], index: usize) -> Option<T> {
    let registry = ID_REGISTRY.get()?;
    deserialize_node(&parse_body(registry, T::TAG, body_offsets, index)?, registry).ok()
}

/// Parses the entry at `index` and resolves its `like`. The built-in pack has one layer and no cycles.
fn parse_body(registry: &IdRegistry, tag: &str, body_offsets: &[usize], index: usize) -> Option<Node<'static>> {
    let mut entry = parse_json_at(body_offsets[index])?;
    entry.take("id");
    if let Some(parent) = ParentReference::take_from(&mut entry, "like") {
        let parent_index = registry.resolve_index(tag, &parent.query, false).ok()?;
        inherit_from_parent(&mut entry, &parse_body(registry, tag, body_offsets, parent_index as usize)?);
    }
    Some(entry)
}
