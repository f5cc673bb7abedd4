//! The JSON schemas that editors validate TOML files with.

use serde_json::Value;

use crate::support::fixtures::resolve_repository_path;
use crate::support::sandbox::Sandbox;

fn fetch_schema(schema_kind: &str) -> Value {
    Sandbox::new().run_command(&format!("schema {schema_kind}")).expect_json()
}

struct SchemaValidator {
    schemas: boon::Schemas,
    schema_index: boon::SchemaIndex,
}

impl SchemaValidator {
    fn new(schema_kind: &str) -> Self {
        let mut schemas = boon::Schemas::new();
        let mut compiler = boon::Compiler::new();
        compiler.add_resource("urn:schema", fetch_schema(schema_kind)).unwrap();
        let schema_index = compiler.compile("urn:schema", &mut schemas).unwrap();
        Self { schemas, schema_index }
    }

    fn validate_toml(&self, toml_text: &str) -> Result<(), String> {
        let document = toml::from_str(toml_text).unwrap();
        self.schemas.validate(&document, self.schema_index).map_err(|error| format!("{error:#}"))
    }
}

#[test]
fn every_built_in_file_and_example_matches_schema() {
    let pack_validator = SchemaValidator::new("");
    let scenario_validator = SchemaValidator::new("scenario");
    let strategy_validator = SchemaValidator::new("strategy");
    let settings_validator = SchemaValidator::new("settings");
    let mut file_count = 0;
    for directory in ["config", "assets", "examples", "tests"] {
        for entry in walkdir::WalkDir::new(resolve_repository_path(directory)) {
            let path = entry.unwrap().into_path();
            let file_name = path.file_name().unwrap().to_str().unwrap();
            let validator = match file_name {
                _ if !file_name.ends_with(".toml") => continue,
                _ if path.parent().unwrap().ends_with("scenarios") => &scenario_validator,
                _ if file_name.starts_with("settings") => &settings_validator,
                "strategy.toml" => &strategy_validator,
                _ => &pack_validator,
            };
            assert_eq!(validator.validate_toml(&std::fs::read_to_string(&path).unwrap()), Ok(()), "{path:?}");
            file_count += 1;
        }
    }
    assert!(file_count > 60, "only {file_count} files were found");
}

#[test]
fn schema_and_loader_accept_same_packs() {
    let validator = SchemaValidator::new("pack");
    let sandbox = Sandbox::new();
    let format_enemy = |fields: &str| format!("[[enemy]]\nid = 'a'\nlike = 'magician'\n{fields}");
    let format_skill = |fields: &str| format!("rules = 'party'\n[[skill]]\nid = 'a'\nname = 'A'\n{fields}");
    for (valid_pack, invalid_pack) in [
        (format_enemy("strength = 3"), format_enemy("strenght = 3")),
        (format_enemy("max_hp = 1"), format_enemy("max_hp = 0")),
        (format_enemy("resist = { sleep = 1 }"), format_enemy("resist = { slep = 1 }")),
        (format_enemy("attack_move = 'none'"), format_enemy("attack_move = 'nothing'")),
        (format_enemy("attack_move = { chance_in_4 = 1 }"), format_enemy("").replace("like", "name")),
        (format_enemy(""), format_enemy("").replace("id = 'a'", "")),
        (format_skill("elements = ['fire']"), format_skill("element = ['fire']")),
        (format_skill("area = 'none'"), format_skill("area = 'row'")),
        (format_skill("effects = [{ push = true }]"), format_skill("effects = [{ push = true, pull = true }]")),
        (
            format_skill("effects = [{ force = { do = 'guard' } }]"),
            format_skill("effects = [{ force = { aim = 'user' } }]"),
        ),
        (format_skill(""), format_skill("").replace("name = 'A'", "")),
        (format_skill(""), format_skill("").replace("party", "dq1")),
        ("level = 3\n[[fight]]\nenemy = 'slime'".into(), "level = 3".into()),
        ("[text.log]\nattacks = 'Pow!'".into(), "[text.log]\natacks = 'Pow!'".into()),
    ] {
        for (pack, is_valid) in [(valid_pack, true), (invalid_pack, false)] {
            sandbox.write_file("pack.toml", &pack);
            let is_loaded = sandbox.run_command("sim slime -l 1 -n 1 --pack pack.toml").exit_code == Some(0);
            assert_eq!((validator.validate_toml(&pack).is_ok(), is_loaded), (is_valid, is_valid), "{pack}");
        }
    }
}

#[test]
fn settings_strategy_and_scenario_schemas_reject_misspelled_key() {
    for (schema_kind, toml_text, key) in [
        ("settings", "colours = 256\n[keys]\nlook = 'z'", "look"),
        ("strategy", "[[rule]]\ndo = 'heal'\nhp_at_most = 3", "hp_at_most"),
        ("scenario", "[[scenario]]\nop = 'dq1.gold'\nseed = 1\nexpect = { gold = 1 }", "seed"),
    ] {
        let validator = SchemaValidator::new(schema_kind);
        assert_eq!(validator.validate_toml(toml_text), Ok(()));
        assert!(validator.validate_toml(&toml_text.replace(key, &key[1..])).is_err(), "{schema_kind}");
    }
}

fn collect_undescribed_paths(path: &str, schema: &Value, undescribed_paths: &mut Vec<String>) {
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        if property["description"].as_str().or(property["$ref"].as_str()).is_none_or(str::is_empty) {
            undescribed_paths.push(format!("{path}/{key}"));
        }
    }
    // The `else` branch of an entry only repeats the keys that are required without `like`.
    let is_entry = schema["if"]["required"][0] == "like";
    for (key, subschema) in schema.as_object().into_iter().flatten() {
        if !is_entry || key != "else" {
            collect_undescribed_paths(&format!("{path}/{key}"), subschema, undescribed_paths);
        }
    }
    for element in schema.as_array().into_iter().flatten() {
        collect_undescribed_paths(path, element, undescribed_paths);
    }
}

#[test]
fn schemas_have_descriptions_defaults_and_ranges() {
    let mut undescribed_paths = Vec::new();
    for schema_kind in ["pack", "scenario", "strategy", "settings"] {
        collect_undescribed_paths(schema_kind, &fetch_schema(schema_kind), &mut undescribed_paths);
    }
    assert_eq!(undescribed_paths, [""; 0]);

    let skill_properties = &fetch_schema("pack")["then"]["properties"]["skill"]["items"]["properties"];
    assert_eq!(["default", "minimum", "maximum"].map(|key| &skill_properties["variance"][key]), [15, 0, 100]);
    assert_eq!(skill_properties["scope"]["default"], "foe");
}

#[test]
fn misspelled_key_gives_one_error_at_that_key() {
    fn collect_locations(error: &boon::ValidationError, locations: &mut Vec<String>) {
        if error.causes.is_empty() {
            locations.push(error.instance_location.to_string());
        }
        for cause in &error.causes {
            collect_locations(cause, locations);
        }
    }
    let enemy_entry = "[[enemy]]\nid = 'a'\nlike = 'slime'\n";
    for (schema_kind, toml_text, expected_location) in [
        ("pack", format!("{enemy_entry}strenght = 3"), "/enemy/0/strenght"),
        ("pack", format!("{enemy_entry}support_move = {{ chanse = 1 }}"), "/enemy/0/support_move/chanse"),
        ("pack", "rules = 'party'\nmonster = [{ id = 'a', like = 'b', nme = 'A' }]".into(), "/monster/0/nme"),
        ("strategy", "[[rule]]\ndo = 'heal'\nhp_atmost = 3".into(), "/rule/0/hp_atmost"),
        ("strategy", "[[rule]]\ndo = 'attack'\nfoes_at_least = 2\ntaget = 'weakest'".into(), "/rule/0/taget"),
        ("settings", "colour = 256".into(), "/colour"),
    ] {
        let validator = SchemaValidator::new(schema_kind);
        let document = toml::from_str(&toml_text).unwrap();
        let mut locations = Vec::new();
        collect_locations(&validator.schemas.validate(&document, validator.schema_index).unwrap_err(), &mut locations);
        assert_eq!(locations, [expected_location]);
    }
}
