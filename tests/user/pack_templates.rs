//! `drawsnear new`: starter packs, and copies of built-in packs.

use std::fs;
use std::path::Path;

use drawsnear::content::schema::build_pack_schema;
use drawsnear::content::{Content, TextCatalog};
use drawsnear::document::SourceFile;
use serde_json::Value;

use crate::support::assertions::assert_contains_all;
use crate::support::process::CommandOutput;
use crate::support::sandbox::Sandbox;

/// Asserts that the `#:schema` directive of each file in `pack_directory` names a copy of the current schema.
fn assert_files_reference_schema(pack_directory: &Path) {
    for file in SourceFile::open_pack(pack_directory).unwrap() {
        let schema_path = file.text.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        let schema_json = fs::read_to_string(Path::new(&file.path).with_file_name(schema_path)).unwrap();
        assert_eq!(schema_json.parse::<Value>().unwrap(), build_pack_schema());
    }
}

#[test]
fn starter_pack_is_playable_and_has_three_fair_fights() {
    for rule_set in ["dq1", "party"] {
        let sandbox = Sandbox::new();
        let stdout = sandbox.run_command(&format!("new cellar --rules {rule_set}")).expect_success();
        assert_contains_all(&stdout, &["cellar.toml", "drawsnear preview cellar", "drawsnear battle --pack cellar"]);
        assert_files_reference_schema(&sandbox.resolve_path("cellar"));

        let reports =
            sandbox.run_command("balance cellar --json --deny trivial,hard,spike --min-clear 80").expect_json();
        assert_eq!(reports.as_array().unwrap().len(), 1, "every monster is in a fight");
        assert_eq!((&reports[0]["set"], &reports[0]["rules"]), (&"cellar".into(), &rule_set.into()));
        assert_eq!(reports[0]["fights"].as_array().unwrap().len(), 3);
        assert_contains_all(
            &sandbox.run_command("battle --pack cellar --seed 1 --json").expect_success(),
            &["Wickling", "Victory!"],
        );
    }
}

#[test]
fn existing_files_are_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write_file("mine/monsters.toml", "# my work");
    assert_contains_all(&sandbox.run_command("new mine").expect_failure(1), &["monsters.toml already exists"]);
    assert_eq!(fs::read_dir(sandbox.resolve_path("mine")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(sandbox.resolve_path("mine/monsters.toml")).unwrap(), "# my work");
    assert_contains_all(&sandbox.run_command("new cave.toml").expect_failure(1), &["cannot write"]);
}

#[test]
fn any_directory_name_is_accepted() {
    let sandbox = Sandbox::new();
    for (directory_name, expected_text) in [
        ("My Pack", "preview 'My Pack'"),
        ("monsters", "fights.toml"),
        (".hidden", "fights.toml"),
        ("a/b/洞窟", "洞窟.toml"),
        ("v1.2", "v1.2.toml"),
        ("red\x1b[31m", "fights.toml"),
    ] {
        let stdout = CommandOutput::from_command(sandbox.create_command("new").arg(directory_name)).expect_success();
        assert!(stdout.contains(expected_text) && !stdout.contains('\x1b'), "{stdout}");
        assert_contains_all(
            &CommandOutput::from_command(sandbox.create_command("balance").arg(directory_name)).expect_success(),
            &["Every fight is fair"],
        );
    }
}

/// The parts of `Content` that affect the game, in a comparable form.
#[derive(PartialEq)]
struct ContentFingerprint {
    debug_output: String,
    text_catalog: TextCatalog,
}

impl From<Content> for ContentFingerprint {
    fn from(Content { dq1, party, world, art, sounds, text, .. }: Content) -> Self {
        Self { debug_output: format!("{dq1:?}{party:?}{world:?}{art:?}{sounds:?}"), text_catalog: text }
    }
}

#[test]
fn copy_of_built_in_pack_loads_identical_content() {
    let sandbox = Sandbox::new();
    let expected_fingerprint = ContentFingerprint::from(Content::built_in().unwrap());
    let stderr = sandbox.run_command("new x --from zzzzzz").expect_failure(1);
    let (_, pack_names) = stderr.trim().split_once("expected one of: ").unwrap();
    let mut copied_file_count = 0;
    for pack_name in pack_names.split(", ") {
        sandbox.run_command(&format!("new {pack_name} --from {pack_name}")).expect_success();
        let pack_directory = sandbox.resolve_path(pack_name);
        assert_files_reference_schema(&pack_directory);
        let fingerprint = ContentFingerprint::from(Content::open(&[&pack_directory]).unwrap());
        assert!(fingerprint == expected_fingerprint, "{pack_name}");
        copied_file_count += SourceFile::open_pack(&pack_directory).unwrap().len();
    }
    assert_eq!(copied_file_count, SourceFile::load_built_in().len(), "{pack_names} must cover every built-in file");
}
