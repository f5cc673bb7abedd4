//! Loading valid and invalid packs and strategy files.

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::CAVE_PACK;
use crate::support::sandbox::Sandbox;

/// Loads `pack` as `bad.toml`, asserts that loading fails, and returns stderr.
#[track_caller]
fn expect_load_errors(pack: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write_file("bad.toml", pack);
    sandbox.run_command("sim slime --pack bad.toml").expect_failure(1)
}

#[test]
fn example_set_is_simulated_to_completion() {
    let report = Sandbox::new().run_command("sim --pack cave.toml -n 200 --json").expect_json();
    assert_eq!((&report["against"], &report["level"]), (&"cave".into(), &4.into()));
    assert_eq!(report["lost_at"].as_array().unwrap().len(), 3);
    assert!(report["victory"].as_f64().unwrap() > 0.5, "{report}");
}

#[test]
fn all_errors_are_reported_with_location_and_suggestion() {
    let stderr = expect_load_errors(
        "[[enemy]]\nid = \"a\"\nlike = \"slim\"\n\n[[enemy]]\nid = \"b\"\nlike = \"slime\"\nstrenght = 3\nmax_hp = 0\n",
    );
    assert_contains_all(&stderr, &["bad.toml:3:8", "no enemy called `slim`", "did you mean `slime`?"]);
    assert_contains_all(&stderr, &["bad.toml:8:1", "unknown key `strenght`", "did you mean `strength`?"]);
    assert_contains_all(&stderr, &["bad.toml:9:10", "expected 1 to 9999", "3 mistakes"]);
}

#[test]
fn unknown_keys_are_errors_at_every_nesting_depth() {
    for (pack, expected_substrings) in [
        ("[[enemie]]\nid = \"a\"\n", ["bad.toml:1:3", "`enemy`"]),
        ("[[fight]]\nenemy = \"slime\"\ncanrun = false\n", ["bad.toml:3:1", "`can_run`"]),
        ("[[enemy]]\nid = \"a\"\nlike = \"slime\"\nresist = { slep = 1 }\n", ["bad.toml:4:12", "`sleep`"]),
        ("[[monster]]\nid = \"a\"\n", ["bad.toml:1:3", "rules = \"party\""]),
        ("[text.log]\natacks = \"Pow!\"\n", ["bad.toml:2:", "`log.attacks`"]),
    ] {
        assert_contains_all(&expect_load_errors(pack), &expected_substrings);
    }
}

#[test]
fn syntax_errors_and_like_cycles_are_reported() {
    assert_contains_all(&expect_load_errors("name = \"open\n"), &["bad.toml:1:"]);
    assert_contains_all(
        &expect_load_errors("[[enemy]]\nid = \"a\"\nlike = \"b\"\n[[enemy]]\nid = \"b\"\nlike = \"a\"\n"),
        &["forms a cycle"],
    );
}

#[test]
fn bom_crlf_and_utf16_do_not_change_results() {
    let sandbox = Sandbox::new();
    let run_simulation = || sandbox.run_command("sim --pack cave.toml -n 50 --json").expect_json();
    let expected_report = run_simulation();
    let windows_text = format!("\u{feff}{}", CAVE_PACK.replace('\n', "\r\n"));
    let utf16_bytes = Vec::from_iter(windows_text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [windows_text.into_bytes(), utf16_bytes] {
        sandbox.write_file("cave.toml", bytes);
        assert_eq!(run_simulation(), expected_report);
    }
}

#[test]
fn self_referencing_like_patches_built_in_entry() {
    let sandbox = Sandbox::new();
    sandbox.write_file("tough.toml", "[[enemy]]\nid = \"wolf\"\nlike = \"wolf\"\nmax_hp = 77\n");
    let report = sandbox.run_command("sim wolf -l 8 -n 10 --pack tough.toml").expect_success();
    assert_contains_all(&report, &["Wolf (wolf), max HP 77, strength 40"]);
}

#[test]
fn invalid_strategy_file_is_rejected() {
    let sandbox = Sandbox::new();
    for (strategy_text, expected_error) in [
        ("", "has no [[rule]]"),
        ("rules = \"party\"\n[[rule]]\ndo = \"attack\"\n", "is a strategy for `party` rules"),
        ("[[rule]]\ndo = \"heal\"\nhp_at_mots = 3\n", "did you mean `hp_at_most`?"),
    ] {
        sandbox.write_file("way.toml", strategy_text);
        assert_contains_all(
            &sandbox.run_command("sim wolf -l 8 -s way.toml").expect_failure(1),
            &["way.toml", expected_error],
        );
    }
}

#[test]
fn party_uses_strategy_file() {
    let sandbox = Sandbox::new();
    sandbox.write_file("way.toml", "rules = \"party\"\n[[rule]]\ndo = \"run\"\n");
    let events = sandbox.run_command("battle --pack posts.toml --seed 1 --strategy way.toml --json").expect_success();
    assert_contains_all(&events, &["The party gets away."]);
}

#[test]
fn misspelled_like_key_causes_no_missing_key_errors() {
    let stderr = expect_load_errors("[[enemy]]\nid = \"a\"\nliek = \"slime\"\n");
    assert_contains_all(&stderr, &["bad.toml:3:1", "did you mean `like`?"]);
    assert!(!stderr.contains("missing"), "{stderr}");
}

#[test]
fn syntax_from_other_formats_gets_specific_help() {
    for (pack, expected_help) in [
        ("[[fight]]\nenemy = 'slime'\nrest = yes\n", "true or false"),
        ("[fight]\nenemy = 'slime'\n[fight]\nenemy = 'wolf'\n", "[[fight]]"),
        ("[[sprite]]\nid = 'a'\npng = \"art\\lich.png\"\n", "with / between"),
        ("[[sprite]]\nid = 'a'\npng = \"art\\big.png\"\n", "with / between"),
        ("[[enemy]]\nid = 'a'\nlike = 'slime'\nsprite = 'art/a.png'\n", "define a [[sprite]]"),
        ("[[enemy]]\nid = 'a'\nlike = 'slime'\nattack_move = 'hurt'\n", "{ move = ..., chance_in_4 = ... }"),
        ("rules = 'party'\n[[state]]\nid = 'a'\nname = 'A'\nturns = 2\n", "release = \"round-end\""),
    ] {
        assert_contains_all(&expect_load_errors(pack), &[expected_help]);
    }
}

#[test]
fn directory_errors_account_for_sibling_files() {
    let check_directory = |files: &[(&str, &str)]| {
        let sandbox = Sandbox::new();
        for (file_name, contents) in files {
            sandbox.write_file(&format!("bog/{file_name}"), contents);
        }
        assert_contains_all(&sandbox.run_command("battle bog").expect_failure(1), &["write --pack before it"]);
        sandbox.run_command("check bog").expect_failure(1)
    };
    let fight_file = ("a.toml", "rules = 'party'\n[[fight]]\nfoes = [{ monster = 'toad' }]\n");
    let stderr = check_directory(&[fight_file, ("b.toml", "[[monster]]\nid = 'toad'\n[[skill]]\nid = 'croak'\n")]);
    assert_eq!(stderr.matches("error").count(), 1, "{stderr}");
    let enemy_entry = "[[enemy]]\nid = 'a'\nlike = 'slime'\n";
    assert_contains_all(
        &check_directory(&[("a - Copy.toml", enemy_entry), ("a.toml", enemy_entry)]),
        &["the other is in a - Copy.toml"],
    );
    assert_contains_all(
        &check_directory(&[("a.toml", enemy_entry), ("fr.toml.txt", "")]),
        &["fr.toml.txt ends in .txt"],
    );
}
