//! The JSON Schemas of pack files and strategy files.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::kind_table::{Form, Kind, iter_kinds};
use super::model::{dq1, party};
use crate::document::schema::{
    build_root_schema, build_unknown_key_schema, generate_described_schema, generate_schema, iter_property_keys,
};
use crate::document::{DisplayText, Id};
use crate::pack::{FIGHT_KEY, RuleSet};

type JsonObject = Map<String, Value>;

const ENGLISH_TEXT_TOML: &str = include_str!("../../config/text/en.toml");

/// The schema of a pack file of either rule set.
pub fn build_pack_schema() -> Value {
    let shared_properties = build_shared_properties();
    let dq1_file = build_pack_file_schema(RuleSet::Dq1, &shared_properties);
    let party_file = build_pack_file_schema(RuleSet::Party, &shared_properties);
    let mut schema = build_rule_set_selector(dq1_file, party_file);
    schema["definitions"] = shared_properties.into();
    build_root_schema("A drawsnear pack", schema)
}

/// The schema of a file of `[[rule]]` tables for either rule set.
pub fn build_strategy_schema() -> Value {
    let dq1_file = build_strategy_file_schema(RuleSet::Dq1, generate_schema::<dq1::Strategy>());
    let party_file = build_strategy_file_schema(RuleSet::Party, generate_schema::<party::Strategy>());
    // `rules` is optional here, so a rule with a key that only `party` has also selects that schema.
    let dq1_rule = &dq1_file["properties"]["rule"]["items"];
    let party_rule = &party_file["properties"]["rule"]["items"];
    let party_only_keys = iter_property_keys(party_rule).filter(|key| dq1_rule["properties"].get(key).is_none());
    let is_party_rule = json!({ "anyOf": Value::from_iter(party_only_keys.map(|key| json!({ "required": [key] }))) });
    let has_party_rule = json!({ "patternProperties": { "^rule$": { "contains": is_party_rule } } });
    let mut schema = build_rule_set_selector(dq1_file, party_file);
    schema["if"] = json!({ "anyOf": [schema["if"], has_party_rule, { "$ref": "#/then" }] });
    build_root_schema("A drawsnear strategy", schema)
}

fn build_strategy_file_schema(rule_set: RuleSet, mut schema: Value) -> Value {
    schema["properties"]["rules"] = build_rules_key_schema(rule_set);
    schema["required"] = json!(["rule"]);
    schema
}

/// Validates a file against the one schema that its `rules` key selects, so that an editor reports only its errors.
fn build_rule_set_selector(dq1_file: Value, party_file: Value) -> Value {
    json!({
        "if": { "properties": { "rules": build_rules_key_schema(RuleSet::Party) }, "required": ["rules"] },
        "then": party_file,
        "else": dq1_file,
        // Always valid. Taplo finds the keys to complete through `anyOf`, and not through `then` or `else`.
        "anyOf": [{}, { "$ref": "#/else" }, { "$ref": "#/then" }],
    })
}

fn build_rules_key_schema(rule_set: RuleSet) -> Value {
    json!({ "description": "The rule set that the file is for: `dq1` or `party`.", "const": rule_set })
}

/// The top-level keys that a file of any rule set may have.
fn build_shared_properties() -> JsonObject {
    let english = toml::from_str::<Value>(ENGLISH_TEXT_TOML).unwrap_or_default();
    let language = generate_described_schema::<String>("The language of the file's text, such as \"ja\".");
    let translation = generate_described_schema::<BTreeMap<String, JsonObject>>(
        "The pack's names and sentences in the file's `language`.",
    );
    let mut properties = build_kind_properties(&RuleSet::is_shared_tag);
    properties.insert("text".into(), build_text_schema(&english["text"]));
    properties.insert("language".into(), language);
    properties.insert("translation".into(), translation);
    properties
}

/// The top-level keys of the lists, and then the singletons, whose tag passes `is_included`.
fn build_kind_properties(is_included: &dyn Fn(&str) -> bool) -> JsonObject {
    let mut properties = JsonObject::new();
    for kind in iter_kinds(Form::List).filter(|kind| is_included(kind.tag)) {
        properties.insert(kind.get_key().into(), build_entry_list_schema(kind.build_schema()));
    }
    for kind in iter_kinds(Form::Singleton).filter(|kind| is_included(kind.tag)) {
        properties.insert(kind.get_key().into(), kind.build_schema());
    }
    properties
}

/// The keys of an enemy set are at the top level of a file, next to those of the kinds.
fn build_pack_file_schema(rule_set: RuleSet, shared_properties: &JsonObject) -> Value {
    let set_kind = iter_kinds(Form::Set).find(|kind| rule_set.is_owner_of(kind.tag));
    let mut schema = set_kind.map_or_default(Kind::build_schema);
    schema["properties"]["like"] =
        generate_described_schema::<String>("An enemy set that fills in every key that is left out.");
    let set_only_keys = iter_property_keys(&schema).filter(|key| !["name", "about", FIGHT_KEY].contains(&key.as_str()));
    schema["dependencies"] = set_only_keys.map(|key| (key.clone(), json!([FIGHT_KEY]))).collect();
    schema["description"] = format!("A file for `{}` rules.", rule_set.as_str()).into();
    schema["required"] = if rule_set == RuleSet::default() { json!([]) } else { json!(["rules"]) };
    schema["properties"]["rules"] = build_rules_key_schema(rule_set);
    for (key, property) in build_kind_properties(&|tag| rule_set.is_owner_of(tag)) {
        schema["properties"][key] = property;
    }
    for key in shared_properties.keys() {
        schema["properties"][key] = json!({ "$ref": format!("#/definitions/{key}") });
    }
    schema
}

/// The schema of a `[[key]]` list of `entry`. An entry requires an `id`, and nothing else if it has `like`.
fn build_entry_list_schema(mut entry: Value) -> Value {
    entry["if"] = json!({ "required": ["like"] });
    entry["else"] = take_requirements(&mut entry);
    entry["required"] = json!(["id"]);
    entry["properties"]["id"] =
        generate_described_schema::<Id<()>>("What others refer to it by. It replaces an earlier pack's entry.");
    entry["properties"]["like"] =
        generate_described_schema::<Id<()>>("An entry that fills in every key that is left out.");
    json!({ "description": entry["description"], "type": "array", "items": entry })
}

/// Removes and returns the required keys of a table and its nested tables, which `like` merges key by key.
fn take_requirements(schema: &mut Value) -> Value {
    let mut requirements = JsonObject::new();
    let mut nested_requirements = JsonObject::new();
    if let Some(schema) = schema.as_object_mut()
        && let Some(Value::Object(properties)) = schema.get_mut("properties")
    {
        for (key, property) in properties {
            let property_requirements = take_requirements(property);
            if property_requirements != json!({}) {
                nested_requirements.insert(key.clone(), property_requirements);
            }
        }
        requirements.extend(["required", "oneOf"].into_iter().filter_map(|keyword| schema.shift_remove_entry(keyword)));
    }
    if !nested_requirements.is_empty() {
        requirements.insert("properties".into(), nested_requirements.into());
    }
    requirements.into()
}

/// The built-in text defines the keys, and the `english` value of each is its description.
fn build_text_schema(english: &Value) -> Value {
    let Some(table) = english.as_object() else {
        let description = format!("In English: {}", english.as_str().unwrap_or_default());
        return generate_described_schema::<DisplayText>(&description);
    };
    json!({
        "description": "The game's sentences and labels. Each may use the placeholders of the one that it replaces.",
        "type": "object",
        "properties": Value::from_iter(table.iter().map(|(key, value)| (key, build_text_schema(value)))),
        "additionalProperties": build_unknown_key_schema(),
    })
}
