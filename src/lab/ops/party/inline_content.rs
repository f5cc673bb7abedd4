//! States and elements that a request defines inline.

use crate::content::Content;
use crate::content::party::{Element, KO_STATE_ID, PartyData, State};
use crate::document::{EntryKind, IdRegistry, Node, Table, Value, deserialize_node};
use crate::lab::ops::definition::take_required_arg;
use crate::lab::spec::{Diagnostics, create_diagnostics, prefix_error_paths};

const MAX_STATE_DEFINITIONS: usize = 1000;

/// Replaces the packs' content for one request.
pub struct InlineContent {
    pub data: PartyData,
    pub registry: IdRegistry,
}

impl InlineContent {
    /// Takes `defs` from `args`. Returns `None` if there is no `defs` and the packs define every element in `args`.
    pub fn take_from_args(content: &Content, args: &mut Node) -> Result<Option<Self>, Diagnostics> {
        let mut element_ids = Vec::new();
        collect_element_ids(args, &mut element_ids);
        let has_unknown_element = element_ids.iter().any(|element_id| !content.names.has_match::<Element>(element_id));
        if args.get("defs").is_none() && !has_unknown_element {
            return Ok(None);
        }
        let mut registry = IdRegistry::default();
        for element_id in element_ids {
            registry.declare_id(Element::TAG, element_id, "");
        }
        let definitions = args.take("defs").unwrap_or_else(|| Value::List(Vec::new()).into());
        let states = prefix_error_paths("defs", define_states(content, definitions, &mut registry))?;
        Ok(Some(Self { data: PartyData { states, ..PartyData::default() }, registry }))
    }
}

/// Appends every element id that occurs in `node`, at any depth.
fn collect_element_ids<'n>(node: &'n Node, element_ids: &mut Vec<&'n str>) {
    for entry in node.as_table() {
        match &*entry.key {
            "elements" | "element_guards" => element_ids.extend(entry.node.as_list().iter().filter_map(Node::as_str)),
            "element_ranks" => element_ids.extend(entry.node.as_table().iter().map(|rank| &*rank.key)),
            _ => collect_element_ids(&entry.node, element_ids),
        }
    }
    for item in node.as_list() {
        collect_element_ids(item, element_ids);
    }
}

/// The built-in knockout state at index 0, followed by `definitions`.
fn define_states(
    content: &Content,
    mut definitions: Node,
    registry: &mut IdRegistry,
) -> Result<Table<State>, Diagnostics> {
    registry.declare_id(State::TAG, content.names.get_id_str(KO_STATE_ID), "");
    let state_count = definitions.as_list().len();
    if state_count > MAX_STATE_DEFINITIONS {
        let message = format!("{state_count} states exceed the maximum, {MAX_STATE_DEFINITIONS}");
        return Err(create_diagnostics(&definitions, "", message));
    }
    if let Value::List(items) = &mut definitions.value {
        for (expected_index, definition) in (1..).zip(items) {
            let state_id: String = deserialize_node(&take_required_arg(definition, "id")?, registry)?;
            if registry.declare_id(State::TAG, &state_id, "") != expected_index {
                return Err(create_diagnostics(definition, "", format!("the state `{state_id}` is already defined")));
            }
        }
    }
    let knockout_state = content.party.states[KO_STATE_ID].clone();
    let inline_states: Vec<State> = deserialize_node(&definitions, registry)?;
    let states: Table<State> = std::iter::once(knockout_state).chain(inline_states).collect();
    for (state_id, state) in states.iter() {
        if let Some((_, message)) = state.find_validation_error(&states) {
            return Err(create_diagnostics(
                &definitions,
                "",
                format!("`{}`: {message}", registry.get_id_str(state_id)),
            ));
        }
    }
    Ok(states)
}
