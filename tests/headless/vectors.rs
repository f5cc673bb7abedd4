//! Reference cases with externally computed results, passed unmodified to `drawsnear batch`.
//!
//! `tests/vectors` holds a sample. Set `DRAWSNEAR_VECTORS` to a directory to run its `.jsonl` files instead.

use std::path::{Path, PathBuf};

use drawsnear::analysis::simulation::OUTCOME_KEYS;
use serde_json::Value;

use crate::support::create_command;

fn parse_json_lines(text: &str) -> Vec<Value> {
    text.lines().filter(|line| !line.trim().is_empty()).map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn is_expected_result(case: &Value, result: &Value) -> bool {
    let mut expected = case["expect"].as_object().unwrap().iter();
    if case["op"] != "dq1.odds" {
        return expected.all(|(key, value)| result.get(key) == Some(value));
    }
    let get_probability = |key: &str| result[key].as_f64().unwrap_or(f64::NAN);
    expected.all(|(key, value)| (get_probability(key) - value.as_f64().unwrap()).abs() <= 1e-9)
        && (OUTCOME_KEYS.map(get_probability).iter().sum::<f64>() - 1.0).abs() <= 1e-9
}

#[test]
fn batch_results_match_all_vectors() {
    let sample_directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/vectors");
    let directory = std::env::var_os("DRAWSNEAR_VECTORS").map_or(sample_directory, PathBuf::from);
    let entry_paths = directory.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        entry_paths.filter(|path| path.extension().is_some_and(|extension| extension == "jsonl")).collect();
    assert!(!paths.is_empty(), "no vectors in {}", directory.display());
    for path in paths {
        let output = create_command().arg("batch").arg(&path).output().unwrap();
        let cases = parse_json_lines(&std::fs::read_to_string(&path).unwrap());
        let results = parse_json_lines(&String::from_utf8(output.stdout).unwrap());
        for (index, (case, result)) in cases.iter().zip(&results).enumerate() {
            assert!(is_expected_result(case, result), "case {} of {}\n{case}\n{result}", index + 1, path.display());
        }
        assert_eq!((results.len(), output.status.code()), (cases.len(), Some(0)));
    }
}
