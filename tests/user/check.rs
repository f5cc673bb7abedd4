//! The errors that `drawsnear check` reports.

use serde_json::json;

use crate::support::assertions::assert_contains_all;
use crate::support::diagnostics::list_check_errors;
use crate::support::fixtures::{ISLE_PACK, resolve_repository_path};
use crate::support::process::CommandOutput;
use crate::support::sandbox::Sandbox;

/// Asserts that checking `files` gives exactly one error for each of `expected_prefixes`, in order.
#[track_caller]
fn assert_check_errors(files: &[(&str, &str)], expected_prefixes: &[&str]) {
    let errors = list_check_errors(files);
    assert_eq!(errors.len(), expected_prefixes.len(), "{errors:#?}");
    assert!(errors.iter().zip(expected_prefixes).all(|(error, prefix)| error.starts_with(prefix)), "{errors:#?}");
}

#[test]
fn built_in_packs_and_examples_pass() {
    let sandbox = Sandbox::new();
    for (directory, expected_kind) in [("config", "[[spot]]"), ("assets", "[[sprite]]")] {
        let mut command = sandbox.create_command("check");
        command.current_dir(resolve_repository_path(directory));
        let stdout = CommandOutput::from_command(&mut command).expect_success();
        assert_contains_all(&stdout, &["No mistakes in . (", expected_kind]);
    }
    assert_contains_all(
        &sandbox.run_command("check cave.toml").expect_success(),
        &["No mistakes in cave.toml (1 file): ", "3 [[fight]]"],
    );
    let report = sandbox.run_command("check --pack isle.toml --json").expect_json();
    assert_eq!((&report["ok"], &report["holds"]["[[spot]]"]), (&json!(true), &json!(5)));
}

#[test]
fn other_commands_print_same_diagnostics() {
    let sandbox = Sandbox::new();
    sandbox.write_file("bad.toml", "[[enemy]]\nid = 'a'\nlike = 'slim'\n[[spell]]\nid = 'b\n");
    let stderr = sandbox.run_command("check bad.toml").expect_failure(1);
    assert_contains_all(&stderr, &["bad.toml:3:8", "3 | like = 'slim'", "^^^^^^", "bad.toml:5:", "2 mistakes"]);
    assert_eq!(stderr, sandbox.run_command("sim slime --pack bad.toml").expect_failure(1));
}

#[test]
fn empty_or_missing_pack_fails() {
    let sandbox = Sandbox::new();
    sandbox.write_file("empty.toml", "");
    assert_contains_all(&sandbox.run_command("check empty.toml").expect_failure(1), &["empty.toml defines nothing"]);
    let output = sandbox.run_command("check nowhere --json");
    assert_eq!(output.exit_code, Some(1));
    assert_contains_all(&output.stdout, &[r#""file":null"#, "cannot read nowhere"]);
}

#[test]
fn syntax_error_neither_masks_nor_causes_other_errors() {
    let dependent_file =
        "[[enemy]]\nid = 'kin'\nlike = 'Big Rat'\n[[fight]]\nenemy = 'rat'\n[[fight]]\nenemy = 'wolff'\n";
    let out_of_range_entry = "[[enemy]]\nid = 'z'\nlike = 'slime'\nmax_hp = 0\n";
    for malformed_entry in [
        "[[enemy]]\nid = 'rat'\nname = 'Big Rat'\nlike = 'slime\n",
        "[[enemy]]\nid = rat\nname = 'Big Rat'\nlike = 'slime'\n",
        "[[enemy]]\nid = 'rat'\nname = 'Big Rat'\nstrength 3\n",
        "[[enemy]]\nid = 'rat'\nname = 'Big Rat'\nresist = { sleep = 1\n",
        "[[enemy]\nid = 'rat'\nname = 'Big Rat'\nlike = 'slime'\n",
    ] {
        let malformed_file = format!("{malformed_entry}{out_of_range_entry}");
        assert_check_errors(
            &[("a.toml", &malformed_file), ("b.toml", dependent_file)],
            &["a.toml:", "a.toml:8:10 0 is out of range", "b.toml:7:9 there is no enemy called `wolff`"],
        );
    }
    for invalid_header in ["name = 'open\n", "rules = 'partly'\n"] {
        let invalid_file = format!("{invalid_header}[[enemy]]\nid = 'rat'\nname = 'Big Rat'\nlike = 'slime'\n");
        assert_check_errors(&[("a.toml", &invalid_file), ("b.toml", dependent_file)], &["a.toml:1:", "b.toml:7:9"]);
    }
    assert_check_errors(&[("a.toml", "level = 3\n[[fight]]\nenemy = slime\n")], &["a.toml:3:9"]);
    assert_check_errors(&[("a.toml", "level = 3\n[[fight]\nenemy = 'slime'\n")], &["a.toml:2:"]);
    assert_check_errors(&[("a.toml", "name: Den\n[[fight]]\nenemy = 'wolff'\n")], &["a.toml:1:", "a.toml:3:9"]);
    assert_check_errors(&[("a.toml", "rules party\n[[monster]]\nid = 'a'\n")], &["a.toml:1:"]);
}

#[test]
fn invalid_level_row_gives_one_error() {
    let pack = "levels = [{ exp = 0, strength = 1, agility = 1, max_hp = 0, max_mp = 0 }]";
    assert_check_errors(&[("a.toml", pack)], &["a.toml:1:58 0 is out of range"]);
}

#[test]
fn copy_paste_artifacts_get_specific_errors() {
    for (pack, expected_error) in
        [("name\u{a0}= 'a'", "U+00A0"), ("name = “a”", "curly quotes"), ("```toml", "Markdown")]
    {
        assert_contains_all(&list_check_errors(&[("a.toml", pack)]).concat(), &[expected_error]);
    }
}

#[test]
fn name_lookup_normalizes_unicode() {
    let pack = "[[enemy]]\nid = 'a'\nname = 'Caf\u{e9}'\nlike = 'ｓｌｉｍｅ'\n[[fight]]\nenemy = 'cafe\u{301}'";
    assert_check_errors(&[("a.toml", pack)], &[]);
}

#[test]
fn pixel_grid_errors_point_to_their_rows() {
    let pack =
        "[[sprite]]\nid = 'a'\npalette = { x = '#ffffff' }\npixels = '''\n  xx\n\n  xxx\n  x?x\n  xéx\n  ?xx'''\n";
    for pack in [pack.to_owned(), pack.replace('\n', "\r\n"), pack.replace("'''", "\"\"\"")] {
        assert_check_errors(
            &[("a.toml", &pack)],
            &[
                "a.toml:5:3 row 1 is 2 wide, but the others are 3",
                "a.toml:8:4 `?` (row 3, column 2) is not in the palette",
                "a.toml:9:4 row 4 may contain only ASCII",
            ],
        );
    }
}

#[test]
fn each_unknown_placeholder_gets_suggestion() {
    assert_check_errors(
        &[("a.toml", "[text.log]\ncasts = '{Acter} casts {nam} at {zzz}'")],
        &[
            "a.toml:2:9 unknown placeholder `{Acter}`; did you mean `{Actor}`?",
            "a.toml:2:9 unknown placeholder `{nam}`; did you mean `{name}`?",
            "a.toml:2:9 unknown placeholder `{zzz}`; this sentence may use: {actor}, {name}",
        ],
    );
}

#[test]
fn unselected_translation_is_validated() {
    let translation = "language = 'fr'\n[translation.enemy.slim]\nname = 'Gluant'";
    assert_check_errors(&[("fr.toml", translation)], &["fr.toml:2:20 there is no enemy called `slim`"]);
}

#[test]
fn unreachable_spots_fail_check_but_not_loading() {
    let patch_isle_pack = |original: &str, replacement: &str| ISLE_PACK.replace(original, replacement);
    let walled_pack = patch_isle_pack("~E.T..G~", "~E.T.~G~");
    assert_check_errors(
        &[("a.toml", &walled_pack)],
        &[
            "a.toml:10:81 the goal `isle-guard` cannot be reached",
            "a.toml:101:8 the spot `isle-guard` cannot be reached; no open ground or passage leads to it from `quay`",
        ],
    );
    let sandbox = Sandbox::new();
    sandbox.write_file("walled.toml", walled_pack);
    sandbox.run_command("sim slime -n 1 --pack walled.toml").expect_success();

    // The guard requires the chest, and blocks the only route to it.
    let errors = list_check_errors(&[("a.toml", &patch_isle_pack("~E.T..G~", "~E.G..T~"))]);
    assert_eq!(errors.len(), 4);
    assert_contains_all(&errors[3], &["a.toml:102:9", "it needs `isle-chest`, which cannot be done first"]);

    let misordered_pack = patch_isle_pack("~E.T..G~", "~E.G..T~").replace("needs = \"isle-chest\"", "");
    assert_check_errors(
        &[("a.toml", &misordered_pack)],
        &["a.toml:10:19 the goal `isle-chest` can be reached only after a later"],
    );

    // The spot `far` is behind a passage square, which a route cannot cross.
    let extended_pack = patch_isle_pack("~..Q.%C~", "~.Q.%CX~")
        .replace("C = \"isle-land\"", "C = \"isle-land\", X = \"isle-land\"")
        + "[[spot]]\nid = 'far'\nmap = 'isle'\nmark = 'X'\n";
    assert_check_errors(
        &[("a.toml", &extended_pack.replace("leads_to = \"isle-mouth\"", ""))],
        &["a.toml:108:8 the spot `far`"],
    );
    assert_check_errors(&[("a.toml", &extended_pack)], &[]);
}

#[test]
fn non_terminating_duel_is_error() {
    let invulnerable_enemy = "[[move]]\nid = 'sigh'\nname = 'Sigh'\neffect = 'damage'\namount = 0\n\
        [[enemy]]\nid = 'mist'\nlike = 'slime'\nstrength = 999\ndodge = 64\nresist = { sleep = 16, hurt = 16 }\n\
        attack_move = { move = 'sigh', chance_in_4 = 4 }\n";
    let fight_entry = "\n[[fight]]\nenemy = 'mist'\n";
    assert_check_errors(
        &[("a.toml", &format!("level = 1\n{invulnerable_enemy}{fight_entry}"))],
        &["a.toml:8:6 a duel with `mist` cannot end"],
    );

    // Only a spell can damage this enemy, and a level 1 hero has none.
    let spell_vulnerable_enemy = invulnerable_enemy.replace("hurt = 16", "hurt = 0");
    assert_check_errors(
        &[("a.toml", &format!("level = 1\n{spell_vulnerable_enemy}{fight_entry}"))],
        &["a.toml:16:9 at level 1, a duel with"],
    );
    assert_check_errors(&[("a.toml", &format!("level = 4\n{spell_vulnerable_enemy}{fight_entry}"))], &[]);
}

#[test]
fn non_terminating_party_fight_is_error() {
    let build_pack = |monster_fields: &str| {
        let fight_entry = "[[fight]]\nfoes = [{ monster = 'a' }]";
        format!("rules = 'party'\n{fight_entry}\n[[monster]]\nid = 'a'\nlike = 'mossling'\n{monster_fields}")
    };
    let idle_actions = "actions = [{ do = 'wait' }]\n";
    for monster_fields in ["immortal = true", "max_hp = 99999\nhp_regen = 100"] {
        assert_check_errors(
            &[("a.toml", &build_pack(&format!("{idle_actions}{monster_fields}")))],
            &["a.toml:3:8 this fight cannot end"],
        );
    }
    for monster_fields in [
        format!("{idle_actions}pdef = 9999"),
        "immortal = true\natk = 99".to_owned(),
        "immortal = true\nactions = [{ do = 'escape', round = [50, 0] }]".to_owned(),
    ] {
        assert_check_errors(&[("a.toml", &build_pack(&monster_fields))], &[]);
    }
}
