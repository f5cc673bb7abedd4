//! Accessors for JSON reports. Each panics if the value has another type.

use serde_json::Value;

#[track_caller]
pub fn to_f64(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
pub fn to_strings(array: &Value) -> Vec<&str> {
    array.as_array().unwrap().iter().map(|element| element.as_str().unwrap()).collect()
}
