//! The examples in the pack authors' documentation work, and its reference lists every key.

use std::collections::BTreeSet;
use std::fs;

use drawsnear::content::schema::build_pack_schema;
use serde_json::Value;

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::resolve_repository_path;
use crate::support::sandbox::Sandbox;

fn read_doc_page(name: &str) -> String {
    fs::read_to_string(resolve_repository_path(&format!("docs/{name}.md"))).unwrap().replace('\r', "")
}

/// The language tag and the code of each fenced block.
fn list_code_blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

#[test]
fn tutorial_steps_produce_documented_output() {
    let sandbox = Sandbox::new();
    let page = read_doc_page("tutorial");
    let pack_path = sandbox.resolve_path("cellar/cellar.toml");
    let mut outputs = Vec::new();
    for (language, code) in list_code_blocks(&page) {
        match (language, code.trim().trim_start_matches("drawsnear ")) {
            ("toml", _) => fs::write(&pack_path, fs::read_to_string(&pack_path).unwrap() + code).unwrap(),
            ("text", _) => assert_contains_all(outputs.last().map_or("", String::as_str), &[code]),
            (_, arguments) if arguments.starts_with("preview") => {
                outputs.push(sandbox.run_command(arguments).expect_failure(1))
            }
            (_, arguments) if arguments.starts_with("battle") => {
                outputs.push(sandbox.run_command(&format!("{arguments} --json")).expect_success())
            }
            (_, arguments) => outputs.push(sandbox.run_command(arguments).expect_success()),
        }
    }
    assert_contains_all(&outputs.concat(), &["needs a terminal", "Wickling bars the way"]);
    assert_eq!(outputs.len(), 5, "{outputs:?}");
    sandbox.run_command("balance cellar --deny hard,spike").expect_success();
}

#[test]
fn every_reference_example_passes_check() {
    let sandbox = Sandbox::new();
    let page = ["packs", "patterns"].map(read_doc_page).concat();
    let examples = list_code_blocks(&page);
    for (language, code) in &examples {
        assert_eq!(*language, "toml");
        sandbox.write_file("example.toml", code);
        let output = sandbox.run_command("check example.toml");
        assert_eq!(output.exit_code, Some(0), "{code}\n{}", output.stderr);
    }
    for kind in ["enemy", "monster", "fight", "skill", "state", "idol", "map", "pattern"] {
        assert!(examples.iter().any(|(_, code)| code.contains(&format!("[[{kind}]]"))), "no example of {kind}");
    }
}

/// Skips the keys of `[text]`, which the English text file documents.
fn collect_property_names<'a>(schema: &'a Value, property_names: &mut BTreeSet<&'a str>) {
    for element in schema.as_array().into_iter().flatten() {
        collect_property_names(element, property_names);
    }
    if let Some(properties) = schema["properties"].as_object() {
        property_names.extend(properties.keys().map(String::as_str));
    }
    for (key, subschema) in schema.as_object().into_iter().flatten() {
        if key != "text" {
            collect_property_names(subschema, property_names);
        }
    }
}

#[test]
fn reference_documents_every_schema_key() {
    let schema = build_pack_schema();
    let mut schema_keys = BTreeSet::new();
    collect_property_names(&schema, &mut schema_keys);
    assert!(schema_keys.is_superset(&["chance_in_4", "hero_cells", "region_map", "melody"].into()));

    let pages = ["packs", "patterns", "journey", "lab"].map(read_doc_page);
    let prose_sections = pages.iter().flat_map(|page| page.split("```").step_by(2));
    let code_spans = prose_sections.flat_map(|section| section.split('`').skip(1).step_by(2));
    let is_separator = |character: char| !character.is_alphanumeric() && !"_-".contains(character);
    let documented_keys = code_spans.flat_map(|span| span.split(is_separator)).collect();
    assert_eq!(Vec::from_iter(schema_keys.difference(&documented_keys)), [&""; 0]);
}
