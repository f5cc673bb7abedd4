//! No ordinary action loses saved progress.

use std::fs;

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::{CONTINUE_INPUT, NEW_JOURNEY_INPUT, PLAIN_ISLE_ARGUMENTS};
use crate::support::sandbox::Sandbox;

const DEN_PACK: &str = "name = 'Ogre Den'\nlevel = 20\n[[fight]]\nenemy = 'sandbag'\n[[fight]]\nenemy = 'ogre'\n[[fight]]\nenemy = 'ogre'\n";
const DEN_ARGUMENTS: &str = "--pack duels.toml --pack den.toml --plain";

/// Creates a save of the `den` set, one command into its second fight.
fn create_sandbox_with_den_save() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_file("den.toml", DEN_PACK);
    assert_contains_all(
        &sandbox.run_with_input(&format!("battle den {DEN_ARGUMENTS} --seed 1"), "fight\nfight\n"),
        &["2/3", "The Ogre takes"],
    );
    sandbox
}

#[test]
fn save_requires_only_content_that_it_references() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, NEW_JOURNEY_INPUT);
    assert_contains_all(
        &sandbox.run_with_input(&format!("{PLAIN_ISLE_ARGUMENTS} --pack cave.toml"), CONTINUE_INPUT),
        &["Quay"],
    );
    fs::rename(sandbox.resolve_path("isle.toml"), sandbox.resolve_path("renamed.toml")).unwrap();
    assert_contains_all(
        &sandbox.run_with_input("--pack renamed.toml --plain", CONTINUE_INPUT),
        &["Mina: LV 1", "One street."],
    );
}

#[test]
fn journey_save_is_rejected_by_different_journey() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input("--plain", NEW_JOURNEY_INPUT.replace("the isle", "the borrowed fire"));
    assert_contains_all(&sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, "continue\n"), &["belongs to another journey"]);
}

#[test]
fn unloadable_slot_can_be_deleted_after_confirmation() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, NEW_JOURNEY_INPUT);
    let delete_input = "continue\ndelete a save\nslot 1: cannot be opened here\n";
    assert_contains_all(
        &sandbox.run_with_input("--plain", format!("{delete_input}no\n")),
        &["add the --pack", "Delete this save?", "1. No"],
    );
    assert!(sandbox.get_save_path("journey-1.json").exists());
    let transcript = sandbox.run_with_input("--plain", format!("{delete_input}yes, delete it\n"));
    assert!(!transcript.rsplit("Title screen").next().unwrap().contains("Continue"), "{transcript}");
    assert!(!sandbox.get_save_path("journey-1.json").exists());
}

#[test]
fn format_1_party_save_and_replay_load_in_any_language() {
    for language in ["en", "ja"] {
        let sandbox = Sandbox::new();
        sandbox.write_save("party.json", include_str!("stored/party-ja-format-1.json"));
        sandbox.run_with_input(&format!("--plain --lang {language}"), "1\n1\n");
        let save: serde_json::Value = sandbox.read_save("party.json").parse().unwrap();
        assert_eq!((&save["format"], save["battle"]["steps"].as_array().unwrap().len()), (&2.into(), 5));
        assert_contains_all(
            &sandbox.run_with_input("battle gauntlet --plain", "continue\n"),
            &["Round 2", "Mossling A: HP 12/105"],
        );

        sandbox.write_file("replay.json", include_str!("stored/replay-party-ja-format-1.json"));
        assert_contains_all(
            &sandbox.run_command(&format!("replay replay.json --verify --lang {language}")).expect_success(),
            &["matches"],
        );
    }
}

#[test]
fn party_replay_verifies_in_another_language() {
    let sandbox = Sandbox::new();
    sandbox.run_command("battle gauntlet --fight 6 --seed 2 --json --record .").expect_success();
    assert_contains_all(&sandbox.run_command("replay battle-1.json --verify --lang ja").expect_success(), &["matches"]);
}

#[test]
fn each_enemy_set_has_separate_save() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input("battle showcase --seed 1 --plain", "to battle\nwait\n");
    sandbox.run_with_input("battle gauntlet --seed 1 --plain", "to battle\nx\n1\nto battle\nx\n1\n");
    assert_contains_all(&sandbox.run_with_input("--plain", "continue\n"), &["fight 3 of 12", "fight 1 of"]);
}

#[test]
fn duel_set_is_saved_and_listed_by_name() {
    let sandbox = create_sandbox_with_den_save();
    assert_contains_all(
        &sandbox.run_with_input(DEN_ARGUMENTS, CONTINUE_INPUT),
        &["Ogre Den, fight 2 of 3", "The Ogre takes", "What will"],
    );
}

#[test]
fn restarting_saved_set_needs_confirmation_and_seeded_run_does_not_overwrite() {
    let sandbox = create_sandbox_with_den_save();
    let expected_save = sandbox.read_save("dq1/den.json");
    assert_contains_all(
        &sandbox.run_with_input(&format!("battle den {DEN_ARGUMENTS}"), "start over\n"),
        &["1. Continue", "Overwrite", "1. No"],
    );
    let transcript = sandbox.run_with_input(&format!("battle den {DEN_ARGUMENTS} --seed 2"), "fight\nq\n");
    assert_contains_all(&transcript, &["this one is not saved", "The Sandbag takes", "If you leave, it is lost"]);
    assert_eq!(sandbox.read_save("dq1/den.json"), expected_save);
}

#[test]
fn saved_battle_restarts_when_its_content_changes() {
    let sandbox = create_sandbox_with_den_save();
    sandbox.write_file("strong.toml", "[[enemy]]\nid = 'ogre'\nlike = 'ogre'\nstrength = 9999");
    let transcript =
        sandbox.run_with_input(&format!("{DEN_ARGUMENTS} --pack strong.toml"), format!("{CONTINUE_INPUT}1\n"));
    assert_contains_all(&transcript, &["content has changed", "What will"]);
    assert!(!transcript.contains("falls"), "{transcript}");
    assert_contains_all(&sandbox.read_save("dq1/den.json"), &["\"battles\":1", "\"battle\":null"]);
}

#[test]
fn save_beyond_end_of_shortened_set_is_rejected_with_cause() {
    let sandbox = create_sandbox_with_den_save();
    sandbox.write_file("den.toml", "[[fight]]\nenemy = 'sandbag'");
    let transcript = sandbox.run_with_input(DEN_ARGUMENTS, "continue\n");
    assert_contains_all(&transcript, &["fight 2 of `den`", "now ends at fight 1"]);
    assert!(!transcript.to_lowercase().contains("damaged"), "{transcript}");
}

#[test]
fn none_is_valid_name_and_id() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, NEW_JOURNEY_INPUT.replace("Mina", "none"));
    assert_contains_all(&sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, CONTINUE_INPUT), &["none: LV 1"]);
    sandbox.write_save("journey-1.json", include_str!("stored/journey-named-none-format-1.json"));
    assert_contains_all(&sandbox.run_with_input("--plain", CONTINUE_INPUT), &["none: LV 1"]);
    assert_eq!(sandbox.run_command("odds slime -l 1 --name none --json").expect_json()["hero"]["name"], "none");

    sandbox.write_file(
        "p.toml",
        "[[enemy]]\nid = 'none'\nlike = 'slime'\nattack_move = 'none'\n[[fight]]\nenemy = 'none'",
    );
    sandbox.run_command("battle --pack p.toml --json --record .").expect_success();
    assert_contains_all(
        &sandbox.run_command("replay battle-1.json --verify --pack p.toml").expect_success(),
        &["matches"],
    );
    assert!(
        sandbox.run_command("odds none --pack p.toml -l 5 --weapon none --json").expect_json()["hero"]["weapon"]
            .is_null()
    );
}

#[test]
fn go_home_counts_as_defeat_unless_hero_is_trapped() {
    let sandbox = Sandbox::new();
    let go_home_input = "menu\ngive up and go home\nyes\n";
    let arguments = format!("--plain --seed 1 --pack {}", sandbox.copy_faulty_pack("one-way-islet"));
    let transcript = sandbox
        .run_with_input(&arguments, format!("gull rock\nslot 1: empty\nMina\nbrisk\nset out\nwest\n{go_home_input}"));
    assert_contains_all(&transcript, &["for nothing"]);
    assert_contains_all(
        &sandbox.read_save("journey-1.json"),
        &["\"at\":[\"rock\",2,1]", "\"gold\":120", "\"deaths\":0"],
    );

    sandbox.run_with_input(
        PLAIN_ISLE_ARGUMENTS,
        format!("the isle\nslot 2: empty\nMina\nbrisk\nset out\neast\n{go_home_input}"),
    );
    assert_contains_all(
        &sandbox.read_save("journey-2.json"),
        &["\"at\":[\"isle\",3,0]", "\"gold\":100", "\"deaths\":1"],
    );
}
