//! Generates the JSON Schema of what the node deserializer accepts.
//!
//! Schemars describes what plain serde accepts. `apply_deserializer_conventions` adds `+` fields and `"none"`.

use schemars::consts::meta_schemas::DRAFT07;
use schemars::generate::SchemaSettings;
use schemars::transform::transform_subschemas;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::bounded::{BoundedInt, BoundedRange, BoundedString};
use super::id::Id;

type JsonObject = Map<String, Value>;

/// The schema of the input that deserializes as a `T`.
pub fn generate_schema<T: JsonSchema>() -> Value {
    remove_root_keywords(create_generator().into_root_schema_for::<T>())
}

/// Like [`generate_schema`], with `description` replacing the type's doc comment.
pub fn generate_described_schema<T: JsonSchema>(description: &str) -> Value {
    let mut schema = generate_schema::<T>();
    schema["description"] = description.into();
    schema
}

/// Turns `schema` into a standalone document. TOML editors support draft 7 best.
pub fn build_root_schema(title: &str, schema: Value) -> Value {
    let mut root = json!({ "$schema": DRAFT07, "title": title });
    if let Value::Object(keywords) = schema {
        for (keyword, value) in keywords {
            root[keyword] = value;
        }
    }
    root
}

/// Equivalent to `false`, which Taplo reports on every key of the table. This is reported on the unknown key alone.
pub fn build_unknown_key_schema() -> Value {
    json!({ "not": { "title": "an unknown key" } })
}

pub(crate) fn iter_property_keys(schema: &Value) -> impl Iterator<Item = &String> {
    schema["properties"].as_object().into_iter().flat_map(Map::keys)
}

fn create_generator() -> SchemaGenerator {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.with_transform(apply_deserializer_conventions).into_generator()
}

fn remove_root_keywords(mut schema: Schema) -> Value {
    schema.remove("$schema");
    schema.remove("title");
    schema.into()
}

fn apply_deserializer_conventions(schema: &mut Schema) {
    transform_subschemas(&mut apply_deserializer_conventions, schema);
    let Some(schema) = schema.as_object_mut() else { return };
    schema.shift_remove("format");
    if schema.get("default").is_some_and(|default| default.is_null() || default == "") {
        schema.shift_remove("default");
    }
    allow_unquoted_numeric_variants(schema);
    flatten_and_close_table(schema);
    replace_null_with_none(schema);
}

/// A variant such as `"256"` may be written without quotes.
fn allow_unquoted_numeric_variants(schema: &mut JsonObject) {
    let Some(Value::Array(variants)) = schema.get_mut("enum") else { return };
    let numbers = Vec::from_iter(variants.iter().filter_map(|variant| variant.as_str()?.parse::<i64>().ok()));
    if !numbers.is_empty() {
        variants.extend(numbers.into_iter().map(Value::from));
        schema.shift_remove("type");
    }
}

fn clone_array(value: Option<&Value>) -> Vec<Value> {
    value.and_then(Value::as_array).cloned().unwrap_or_default()
}

/// Merges each `+` field into its table, and rejects unknown keys.
fn flatten_and_close_table(schema: &mut JsonObject) {
    let Some(Value::Object(fields)) = schema.get("properties").cloned() else { return };
    // The keys of a map, such as stats, inherit the description of the map.
    let map_description = schema.get("description").filter(|_| schema.contains_key("additionalProperties")).cloned();
    let mut properties = JsonObject::new();
    let mut required_keys = clone_array(schema.get("required"));
    for (key, mut field) in fields {
        if !key.starts_with('+') {
            if let Some(description) = &map_description
                && let Some(field) = field.as_object_mut()
            {
                field.entry("description").or_insert(description.clone());
            }
            properties.insert(key, field);
            continue;
        }
        required_keys.retain(|required_key| *required_key != *key);
        required_keys.extend(clone_array(field.get("required")));
        properties.extend(field["properties"].as_object().cloned().unwrap_or_default());
        // Each variant of a flattened enum is a key of the table, which requires exactly one of them.
        let variants: JsonObject =
            clone_array(field.get("oneOf")).iter().filter_map(convert_variant_to_property).collect();
        if !variants.is_empty() {
            schema.insert("oneOf".into(), variants.keys().map(|key| json!({ "required": [key] })).collect());
            properties.extend(variants);
        }
    }
    schema.insert("properties".into(), properties.into());
    if required_keys.is_empty() {
        schema.shift_remove("required");
    } else {
        schema.insert("required".into(), required_keys.into());
    }
    schema.insert("additionalProperties".into(), build_unknown_key_schema());
}

/// The key and schema of `variant`: `{ push = true }` for a unit variant, `{ buff = "str" }` for a newtype variant.
fn convert_variant_to_property(variant: &Value) -> Option<(String, Value)> {
    let unit_name = variant["const"].as_str();
    let key = unit_name.or_else(|| iter_property_keys(variant).next().map(String::as_str))?;
    let mut property = if unit_name.is_some() { json!({ "const": true }) } else { variant["properties"][key].clone() };
    property["description"] = variant["description"].clone();
    Some((key.to_owned(), property))
}

fn replace_null_with_none(schema: &mut JsonObject) {
    if schema.get("type").is_some_and(|type_name| type_name == "null") {
        schema.clear();
        schema.insert("const".into(), "none".into());
    }
    let Some(Value::Array(type_names)) = schema.get_mut("type") else { return };
    let Some(null_index) = type_names.iter().position(|type_name| type_name == "null") else { return };
    type_names.remove(null_index);
    if *type_names == ["object"] {
        // With `anyOf`, an editor would report the whole table for an error in one key.
        type_names.push("string".into());
        schema.insert("pattern".into(), "^none$".into());
        return;
    }
    if let Some(Value::Array(variants)) = schema.get_mut("enum") {
        variants.retain(|variant| !variant.is_null());
    }
    let description = schema.shift_remove_entry("description");
    let alternatives = json!([schema, { "const": "none" }]);
    *schema = JsonObject::from_iter(description);
    schema.insert("anyOf".into(), alternatives);
}

/// Implements `JsonSchema` for types whose deserialization is not derived.
macro_rules! implement_json_schema {
    ($(impl[$($generics:tt)*] $type:ty = $schema:expr;)*) => {$(
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    )*};
}
pub(crate) use implement_json_schema;

implement_json_schema! {
    impl[const MIN: i64, const MAX: i64] BoundedInt<MIN, MAX> = build_integer_schema(MIN, MAX);
    impl[const LIMIT: i64] BoundedRange<LIMIT> = build_range_schema(LIMIT);
    impl[const MAX_WIDTH: usize] BoundedString<MAX_WIDTH> = build_string_schema(MAX_WIDTH);
    impl[T] Id<T> = build_id_schema();
}

fn build_integer_schema(min: i64, max: i64) -> Schema {
    json_schema!({ "type": "integer", "minimum": min, "maximum": max })
}

fn build_range_schema(limit: i64) -> Schema {
    json_schema!({
        "type": ["integer", "array"],
        "minimum": 0,
        "maximum": limit,
        "items": build_integer_schema(0, limit),
        "minItems": 2,
        "maxItems": 2,
    })
}

fn build_string_schema(max_length: usize) -> Schema {
    json_schema!({ "type": "string", "minLength": 1, "maxLength": max_length })
}

fn build_id_schema() -> Schema {
    json_schema!({ "type": ["string", "integer"] })
}
