//! Packs that load but cannot work as intended, for which `check` gives an error or a warning.

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::ONE_WAY_ISLET_PACK;
use crate::support::sandbox::Sandbox;

/// Asserts that `pack` passes `check`, and returns its warnings.
#[track_caller]
fn list_warnings(pack: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write_file("p.toml", pack);
    let report = sandbox.run_command("check p.toml --json").expect_json();
    let warnings = report["warnings"].as_array().unwrap();
    warnings.iter().map(|warning| format!("{}: {}", warning["message"], warning["help"])).collect()
}

#[track_caller]
fn assert_trap_error(pack: &str) {
    let sandbox = Sandbox::new();
    sandbox.write_file("p.toml", pack);
    assert_contains_all(
        &sandbox.run_command("check p.toml").expect_failure(1),
        &["after `stairs`, the hero can be trapped permanently"],
    );
}

#[test]
fn passage_that_can_trap_hero_is_error() {
    assert_trap_error(ONE_WAY_ISLET_PACK);
    // A return passage is unusable if there is no adjacent square to step onto it from.
    assert_trap_error(&format!("{ONE_WAY_ISLET_PACK}leads_to = 'stairs'"));
    let wide_pack =
        ONE_WAY_ISLET_PACK.replace("~~~~~~~~\n~SQ.L~I~\n~~~~~~~~", "SQ.L~I.X").replace("I = ", "X = \"grass\", I = ");
    let encounter_free_pack = wide_pack.replace("level = 1\n\n[[map]]", "level = 1\nencounter_percent = 0\n[[map]]");
    assert_trap_error(&encounter_free_pack);
    assert_contains_all(&list_warnings(&wide_pack)[0], &["only a defeat leads home"]);

    let exit_entry = "[[spot]]\nid = 'exit'\nmap = 'rock'\nmark = 'X'\nleads_to = 'quay'\n";
    assert!(list_warnings(&format!("{encounter_free_pack}{exit_entry}")).is_empty());
    assert!(list_warnings(&format!("{encounter_free_pack}leads_to = 'stairs'")).is_empty());
    // The hero can skip the exit's key, unless the entrance requires it too.
    let locked_exit_pack =
        format!("{encounter_free_pack}{exit_entry}needs = 'key'\n[[spot]]\nid = 'key'\nmap = 'rock'\nmark = 'K'")
            .replace("SQ.L", "SQKL")
            .replace("I = ", "K = \"grass\", I = ");
    assert_trap_error(&locked_exit_pack);
    assert!(list_warnings(&locked_exit_pack.replace("mark = \"S\"", "mark = \"S\"\nneeds = 'key'")).is_empty());
}

#[test]
fn warning_has_location_and_exit_code_0() {
    let sandbox = Sandbox::new();
    let output = sandbox.run_command(&format!("check {}", sandbox.copy_faulty_pack("unlearned-spell")));
    assert_eq!(output.exit_code, Some(0));
    assert_contains_all(&output.stderr, &["warning: no level teaches the spell `zap`", "unlearned-spell.toml:2:6"]);
}

#[test]
fn ineffective_entries_get_warnings() {
    let format_duel_strategy = |rules: &str| format!("[[strategy]]\nid = 's'\nrule = [{rules}]");
    let format_party_strategy = |rules: &str| format!("rules = 'party'\n{}", format_duel_strategy(rules));
    for (pack, expected_warning) in [
        (format_duel_strategy("{ do = 'radiant' }"), "cannot be used in battle"),
        (format_duel_strategy("{ do = 'dragons-scale' }"), "is worn"),
        (format_duel_strategy("{ do = 'attack' }, { do = 'heal' }"), "rule 1 is always followed first"),
        (
            format_duel_strategy("{ do = 'heal', hp_at_most = 20 }, { do = 'heal', hp_at_most = 10 }"),
            "rule 1 is always",
        ),
        (format_duel_strategy("{ do = 'hurt', enemy_hp_at_least = 9, enemy_hp_at_most = 8 }"), "is below 9"),
        (format_party_strategy("{ do = 'auto' }, { do = 'guard' }"), "rule 1 is always followed first"),
        (format_party_strategy("{ do = 'kindle', hero = 'brannoc' }"), "can learn `kindle`"),
        ("[[enemy]]\nid = 'a'\nlike = 'wolf'\nnext_form = 'slime'".to_owned(), "before its next form is beaten"),
        ("[[item]]\nid = 'tonic'\nlike = 'herb'\nname = 'Tonic'".to_owned(), "never get the item `tonic`"),
        ("rules = 'party'\n[[skill]]\nid = 'jab'\nname = 'Jab'".to_owned(), "nobody has the skill `jab`"),
    ] {
        let warnings = list_warnings(&pack);
        assert!(warnings.len() == 1 && warnings[0].contains(expected_warning), "{pack}\n{warnings:?}");
    }
    assert!(
        list_warnings(&format_duel_strategy("{ do = 'heal', hp_at_most = 10 }, { do = 'heal', hp_at_most = 20 }"))
            .is_empty()
    );
}

#[test]
fn guard_unbeatable_at_goal_level_gets_warning() {
    let pack = include_str!("packs/faulty/stalemate-guard.toml").replace("leads_to = \"islet\"", "leads_to = \"quay\"");
    let pack = pack.replace("[[spot]]\nid = \"islet\"\nmap = \"rock\"\nmark = \"I\"", "");
    assert_contains_all(&list_warnings(&pack).concat(), &["a duel with the guard `wall` cannot end"]);
}

#[test]
fn pack_at_stated_limits_is_accepted() {
    let sandbox = Sandbox::new();
    let format_enemies = |enemy_count| {
        String::from_iter((0..enemy_count).map(|index| format!("[[enemy]]\nid = 'e{index}'\nlike = 'slime'\n")))
    };
    sandbox.write_file("full.toml", format_enemies(50_000));
    sandbox.run_command("odds e49999 -l 1 --pack full.toml").expect_success();
    sandbox.write_file("full.toml", format_enemies(50_001));
    assert_contains_all(&sandbox.run_command("check full.toml").expect_failure(1), &["too many entries"]);

    let directory = format!("deep{}", "/d".repeat(16));
    sandbox.write_file(&format!("{directory}/p.toml"), format_enemies(1));
    sandbox.run_command("check deep").expect_success();
    sandbox.create_directory(&format!("{directory}/d"));
    assert_contains_all(&sandbox.run_command("check deep").expect_failure(1), &["16 directories deep"]);
}
