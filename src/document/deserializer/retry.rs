//! Repeats deserialization until every error is found.

use serde::de::DeserializeOwned;

use super::error::{DeserializeError, ErrorDetails, ErrorTarget};
use super::input::NodeDeserializer;
use super::pass::{DeserializePass, MAX_ERRORS_PER_ENTRY};
use crate::document::{Diagnostic, IdRegistry, Node};

/// Deserializes `node` as a `T`, resolving ids in `registry`. The error lists every diagnostic.
pub fn deserialize_node<T: DeserializeOwned>(node: &Node, registry: &IdRegistry) -> Result<T, Vec<Diagnostic>> {
    deserialize_with_suggestions(node, registry, true)
}

/// Like [`deserialize_node`]. `should_suggest` enables the search for similar keys and ids.
pub(crate) fn deserialize_with_suggestions<T: DeserializeOwned>(
    node: &Node,
    registry: &IdRegistry,
    should_suggest: bool,
) -> Result<T, Vec<Diagnostic>> {
    let mut value = None;
    let diagnostics = run_passes(node, DeserializePass::new(registry, should_suggest), &mut |deserializer| {
        value = Some(T::deserialize(deserializer)?);
        Ok(())
    });
    match value {
        Some(value) if diagnostics.is_empty() => Ok(value),
        _ => Err(diagnostics),
    }
}

/// Calls `deserialize_value` until it succeeds or fails with no new error, and returns the diagnostics of all passes.
fn run_passes(
    root: &Node,
    mut pass: DeserializePass,
    deserialize_value: &mut dyn FnMut(NodeDeserializer) -> Result<(), DeserializeError>,
) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    while errors.len() < MAX_ERRORS_PER_ENTRY {
        pass.unknown_key_errors.get_mut().clear();
        let Err(error) = deserialize_value(NodeDeserializer::new(root, &pass)) else { break };
        let error = error.with_location(root, root.span).into_details();
        if error.is_null_keyword {
            pass.null_addresses.extend(error.site.node_address);
        } else if pass.error_sites.contains(&error.site) {
            // The placeholder is invalid too, so no later pass can get further.
            break;
        } else {
            pass.error_sites.push(error.site);
            errors.push(error);
        }
    }
    collect_diagnostics(root, errors, pass.unknown_key_errors.into_inner())
}

fn collect_diagnostics(
    root: &Node,
    mut errors: Vec<ErrorDetails>,
    unknown_key_errors: Vec<ErrorDetails>,
) -> Vec<Diagnostic> {
    // A misspelled key is reported as unknown, and not also as missing.
    errors.retain(|error| {
        error.site.target == ErrorTarget::Value || unknown_key_errors.iter().all(|other| other.site != error.site)
    });
    let mut diagnostics = Vec::new();
    for error in errors.into_iter().chain(unknown_key_errors) {
        let key_path = error.site.node_address.and_then(|address| root.find_key_path(address)).unwrap_or_default();
        diagnostics.push(Diagnostic { key_path: key_path.trim_start_matches('.').to_owned(), ..error.diagnostic });
    }
    diagnostics
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::document::{BoundedInt, EntryKind, Id};

    #[derive(Debug, Deserialize)]
    struct Creature {
        #[serde(rename = "+stats")]
        stats: Stats,
        name: Option<String>,
        prey: Option<Id<Creature>>,
    }

    #[derive(Debug, Deserialize)]
    struct Stats {
        strength: BoundedInt<1, 99>,
        #[serde(default)]
        rolls: Vec<u8>,
    }

    impl EntryKind for Creature {
        const TAG: &'static str = ".creature";
    }

    fn parse_creature(text: &str, ids: &[&str]) -> Result<Creature, Vec<String>> {
        let mut registry = IdRegistry::default();
        for id in ids {
            registry.declare_id(Creature::TAG, id, "");
        }
        let root = Node::from_toml(text, 0, &mut Vec::new()).unwrap();
        deserialize_node(&root, &registry).map_err(|errors| errors.iter().map(Diagnostic::to_string).collect())
    }

    #[test]
    fn flattened_fields_and_ids_are_deserialized() {
        let creature = parse_creature("strength = 5\nrolls = [1, 2]\nprey = 'Rat'", &["wolf", "rat"]).unwrap();
        assert_eq!(*creature.stats.strength, 5);
        assert_eq!(creature.stats.rolls, [1, 2]);
        assert_eq!(creature.prey, Some(Id::new(1)));
    }

    #[test]
    fn all_errors_are_reported_at_once() {
        let errors = parse_creature("prey = 'ratt'\nstrength = 0\nrolls = [1, '2']\nnmae = 'Wolf'", &["rat"]);
        let expected = [
            "prey: there is no creature called `ratt`; did you mean `rat`?",
            "strength: 0 is out of range: expected 1 to 99",
            "rolls[1]: expected a whole number, found the text \"2\"; leave out the quotes",
            "unknown key `nmae`; did you mean `name`?",
        ];
        assert_eq!(errors.unwrap_err(), expected);
    }

    #[test]
    fn misspelled_required_key_is_reported_once() {
        let errors = parse_creature("strenght = 5", &[]).unwrap_err();
        assert_eq!(errors, ["unknown key `strenght`; did you mean `strength`?"]);
    }

    #[test]
    fn none_is_null_unless_it_is_an_id_of_the_expected_kind() {
        let text = "strength = 5\nname = 'none'\nprey = 'none'";
        assert_eq!(parse_creature(text, &["rat"]).unwrap().prey, None);
        let creature = parse_creature(text, &["none"]).unwrap();
        assert_eq!(creature.prey, Some(Id::new(0)));
        assert_eq!(creature.name, None);
    }

    #[test]
    fn error_count_is_limited() {
        let errors = parse_creature(&format!("strength = 5\nrolls = [{}]", "256,".repeat(100)), &[]).unwrap_err();
        assert_eq!(errors.len(), MAX_ERRORS_PER_ENTRY);
    }
}
