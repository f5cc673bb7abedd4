//! Scenarios: requests written in TOML, with their expected results.

use serde_json::{Value, json};

use super::ops;
use super::spec::{Diagnostics, create_diagnostics};
use crate::content::Content;
use crate::document::schema::{
    build_root_schema, build_unknown_key_schema, generate_described_schema, generate_schema,
};
use crate::document::{
    Diagnostic, LoadError, Node, SourceFile, Value as NodeValue, deserialize_node, format_suggestion,
};

/// The maximum difference between numbers that match, unless a scenario sets `tolerance`.
const DEFAULT_TOLERANCE: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct ScenarioResult {
    pub name: String,
    /// `None` if the scenario passed.
    pub failure: Option<LoadError>,
}

/// Runs every `[[scenario]]` in `source`. Returns an error only if the file is not a list of scenarios.
pub fn run_file(content: &Content, source: &SourceFile) -> Result<Vec<ScenarioResult>, LoadError> {
    let create_error = |diagnostics| LoadError::from_diagnostics(diagnostics, std::slice::from_ref(source));
    let scenarios = parse_scenarios(source).map_err(create_error)?;
    let mut results = Vec::new();
    for (index, mut scenario) in scenarios.into_iter().enumerate() {
        let name = take_name(&mut scenario).unwrap_or_else(|| format!("scenario {}", index + 1));
        let failure = run_scenario(content, scenario).err().map(create_error);
        results.push(ScenarioResult { name, failure });
    }
    Ok(results)
}

fn parse_scenarios(source: &SourceFile) -> Result<Vec<Node<'_>>, Diagnostics> {
    let mut diagnostics = Vec::new();
    let Some(mut root) = Node::from_toml(&source.text, 0, &mut diagnostics) else { return Err(diagnostics) };
    let scenario_list = root.take("scenario").unwrap_or_default();
    for entry in root.as_table() {
        let suggestion = format_suggestion(&entry.key, ["scenario"]);
        diagnostics.push(Diagnostic::new(entry.key_span, format!("unknown key `{}`", entry.key)).with_help(suggestion));
    }
    if !diagnostics.is_empty() {
        return Err(diagnostics);
    }
    match scenario_list.value {
        NodeValue::List(scenarios) if !scenarios.is_empty() => Ok(scenarios),
        _ => {
            let diagnostic = Diagnostic::new(scenario_list.span, "there are no scenarios here");
            Err(vec![diagnostic.with_help("start each with a line [[scenario]]".to_owned())])
        }
    }
}

/// Takes `name` from `scenario`. Returns `None` if it is missing or blank.
fn take_name(scenario: &mut Node) -> Option<String> {
    // `LoadError` replaces the characters that are unsafe on a terminal.
    let name = LoadError::new(scenario.take("name")?.to_id()?).to_string();
    (!name.trim().is_empty()).then_some(name)
}

fn run_scenario(content: &Content, mut scenario: Node) -> Result<(), Diagnostics> {
    let Some(expected) = scenario.take("expect").filter(|expected| !expected.as_table().is_empty()) else {
        return Err(create_diagnostics(&scenario, "", "a scenario needs an `expect` table with at least one key"));
    };
    let tolerance = match scenario.take("tolerance") {
        Some(node) => deserialize_node(&node, &content.names)?,
        None => DEFAULT_TOLERANCE,
    };
    let actual = ops::execute_request(content, scenario)?;
    let mut mismatches = Vec::new();
    compare_values(&expected, &actual, "", tolerance, &mut mismatches);
    mismatches.is_empty().ok_or(mismatches)
}

/// Appends a diagnostic for each difference. `actual` may have extra table keys, but not extra list items.
fn compare_values(expected: &Node, actual: &Value, key_path: &str, tolerance: f64, mismatches: &mut Diagnostics) {
    match (&expected.value, actual) {
        (NodeValue::Table(expected_entries), Value::Object(actual_fields)) => {
            for entry in expected_entries {
                if let Some(actual_value) = actual_fields.get(&*entry.key) {
                    let entry_path = format!("{key_path}.{}", entry.key);
                    compare_values(
                        &entry.node,
                        actual_value,
                        entry_path.trim_start_matches('.'),
                        tolerance,
                        mismatches,
                    );
                } else {
                    let suggestion = format_suggestion(&entry.key, actual_fields.keys().map(String::as_str));
                    let message = format!("the result has no `{}`", entry.key);
                    mismatches.push(Diagnostic::new(entry.key_span, message).with_help(suggestion));
                }
            }
        }
        (NodeValue::List(expected_items), Value::Array(actual_items)) if expected_items.len() == actual_items.len() => {
            for (index, (expected_item, actual_item)) in expected_items.iter().zip(actual_items).enumerate() {
                compare_values(expected_item, actual_item, &format!("{key_path}[{index}]"), tolerance, mismatches);
            }
        }
        // TOML has no null.
        (_, Value::Null) if expected.as_str() == Some("none") => {}
        _ => {
            let expected_value = convert_to_json(expected);
            let is_match = match (expected_value.as_f64(), actual.as_f64()) {
                (Some(expected_number), Some(actual_number)) => (expected_number - actual_number).abs() <= tolerance,
                _ => expected_value == *actual,
            };
            if !is_match {
                let message = format!("`{key_path}`: expected {expected_value}, actual {actual}");
                mismatches.push(Diagnostic::new(expected.span, message));
            }
        }
    }
}

fn convert_to_json(node: &Node) -> Value {
    match &node.value {
        NodeValue::Null => Value::Null,
        NodeValue::Bool(boolean) => json!(boolean),
        NodeValue::Int(integer) => i64::try_from(*integer).map_or(json!(*integer as f64), Value::from),
        NodeValue::Float(float) => json!(float),
        NodeValue::Text(text) => json!(text),
        NodeValue::List(items) => items.iter().map(convert_to_json).collect(),
        NodeValue::Table(entries) => {
            Value::Object(entries.iter().map(|entry| (entry.key.to_string(), convert_to_json(&entry.node))).collect())
        }
    }
}

/// The JSON Schema of a scenario file. `args` and `expect` accept any keys, since those depend on the op.
pub fn build_schema() -> Value {
    type JsonObject = serde_json::Map<String, Value>;
    let mut scenario_schema = generate_schema::<ops::RequestHeader>();
    scenario_schema["description"] = "A request, and what its result must be.".into();
    scenario_schema["required"] = json!(["op", "expect"]);
    let properties = &mut scenario_schema["properties"];
    properties["op"]["enum"] = ops::iter_ops().map(|op| op.name).collect();
    properties["name"] = generate_described_schema::<String>("What the report calls it.");
    properties["args"] = generate_described_schema::<JsonObject>("The op's arguments.");
    properties["expect"] = generate_described_schema::<JsonObject>("What the result must hold. It may hold more.");
    properties["tolerance"] = generate_described_schema::<f64>("How close decimal numbers must be.");
    properties["tolerance"]["default"] = DEFAULT_TOLERANCE.into();
    let list_schema =
        json!({ "description": "The scenarios, in order.", "type": "array", "items": scenario_schema, "minItems": 1 });
    let file_schema = json!({
        "type": "object",
        "properties": { "scenario": list_schema },
        "required": ["scenario"],
        "additionalProperties": build_unknown_key_schema(),
    });
    build_root_schema("Scenarios for drawsnear", file_schema)
}
