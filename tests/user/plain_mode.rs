//! `--plain`: the whole game over stdin and stdout.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use drawsnear::dice::Dice;

use crate::support::assertions::{assert_contains_all, assert_contains_in_order};
use crate::support::fixtures::{NEW_JOURNEY_INPUT, PLAIN_ISLE_ARGUMENTS};
use crate::support::json::to_strings;
#[cfg(unix)]
use crate::support::process::send_signal;
use crate::support::sandbox::Sandbox;

const PLAIN_WOLF_ARGUMENTS: &str = "battle wolf --level 8 --seed 1 --plain";

#[test]
fn duel_and_replay_transcripts_match_engine_log() {
    let sandbox = Sandbox::new();
    let transcript = sandbox
        .run_with_input(&format!("{PLAIN_WOLF_ARGUMENTS} --record ."), "2\nhurt\n".to_owned() + &"fight\n".repeat(30));
    assert_contains_in_order(
        &transcript,
        &["HP 46/46", "1. Fight\n2. Spell\n3. Item\n4. Run\n", "2. Hurt (2 MP)", "0. Back"],
    );
    let replay_report = sandbox.run_command("replay battle-1.json --json").expect_json();
    let log_lines = to_strings(&replay_report["log"]);
    assert_contains_all(&log_lines.join("\n"), &["casts Hurt", "Victory!"]);
    assert_contains_in_order(&transcript, &log_lines);
    assert_eq!(
        sandbox.run_with_input("replay battle-1.json --plain", ""),
        log_lines.join("\n") + "\nThe replay ends here.\n"
    );
}

#[test]
fn advisor_annotates_choices_with_odds() {
    let transcript = Sandbox::new().run_with_input(PLAIN_WOLF_ARGUMENTS, "o\n");
    assert_contains_in_order(&transcript, &["> o", "Wolf: HP", "1. Fight (wins ", "4. Run (wins 18.6%, flee 81%)"]);
}

#[test]
fn party_prompts_support_stepping_targeting_and_undo() {
    let input = "to battle\nstep\nmiddle of lane 2\nfight\nblade mantis b\n0\nauto\n";
    let transcript = Sandbox::new().run_with_input("battle gauntlet --fight 6 --seed 1 --plain", input);
    let first_prompts = ["What will Brannoc do?", "Where to?", "Oma: HP", "front of lane 2", "On whom?"];
    let later_prompts = ["2. Blade Mantis B (HP", "What will Wren do?", "> 0", "What will Brannoc do?", "Round 2"];
    assert_contains_in_order(
        &transcript,
        &[&["Round 1", "between the sides"], &first_prompts[..], &later_prompts].concat(),
    );
}

#[test]
fn journey_is_playable_from_first_town_to_ending() {
    let walk_input = "walk toward the goal\n";
    let town_input = "shop\nclub\nyes\nback\nset out\n";
    let input = format!("{NEW_JOURNEY_INPUT}{town_input}north\n{}m\n{walk_input}x\n", walk_input.repeat(3));
    let transcript = Sandbox::new().run_with_input(PLAIN_ISLE_ARGUMENTS, input);
    let town_lines = ["Mina steps off the boat.", "Goal: Find the chest.", "Mina buys the Club.", "You are in Quay."];
    let road_lines =
        ["1. Walk toward the goal (steps: 3)", "> north", "The way is blocked.", "The ground itself bites"];
    let cave_lines = ["with no light", "finds 30 gold", "passage to The Isle: 2 West", "None shall pass.", "Victory!"];
    assert_contains_in_order(
        &transcript,
        &[&town_lines[..], &road_lines, &cave_lines, &["The isle is saved.", "Thank you for playing."]].concat(),
    );
}

#[test]
fn look_for_fight_stops_at_first_encounter() {
    let transcript = Sandbox::new().run_with_input(
        PLAIN_ISLE_ARGUMENTS,
        format!("{NEW_JOURNEY_INPUT}set out\nwest\nlook for a fight\nx\nwalk to quay\n"),
    );
    assert_contains_in_order(
        &transcript,
        &["> look for a fight", "The Dummy bars the way!", "Victory!", "One street."],
    );
}

#[test]
fn single_fight_prompts_for_level() {
    let input = "single fight\nslime\na level higher\nback\nslime\na level higher\nto battle\n";
    let transcript = Sandbox::new().run_with_input("--plain", input);
    assert_contains_in_order(
        &transcript,
        &["Your level: 1", "Your level: 2", "Single fight", "Your level: 3", "Aren: LV 3"],
    );
}

#[test]
fn end_of_input_saves_game() {
    let sandbox = Sandbox::new();
    sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, format!("{NEW_JOURNEY_INPUT}set out\neast\n"));
    assert_contains_in_order(
        &sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, "continue\n1\n"),
        &["Mina, LV 1", "You are in The Path."],
    );
}

#[test]
#[cfg(unix)]
fn sigint_saves_game() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.create_command(PLAIN_ISLE_ARGUMENTS).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    write!(stdin, "{NEW_JOURNEY_INPUT}set out\neast\n").unwrap();
    let mut output_lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(output_lines.any(|line| line.unwrap() == "You are in The Path."));
    send_signal(child.id(), "INT");
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_contains_all(&sandbox.run_with_input(PLAIN_ISLE_ARGUMENTS, "continue\n1\n"), &["You are in The Path."]);
}

#[test]
fn invalid_input_prints_one_error_and_repeats_prompt() {
    let long_line = [b'1'; 100_000];
    for input_line in [&b"5"[..], b"0", b"-1", b"99999999999999999999999", b"j", b"\x1b[2J", b"\xff\xfe\0", &long_line]
    {
        let transcript = Sandbox::new().run_with_input(PLAIN_WOLF_ARGUMENTS, [input_line, b"\n"].concat());
        assert_eq!(
            [transcript.matches("not one of the choices").count(), transcript.matches("1. Fight").count()],
            [1, 2],
            "{transcript}"
        );
    }
    let input = NEW_JOURNEY_INPUT.replace("Mina", "Bartholomew\nBart");
    let transcript = Sandbox::new().run_with_input(PLAIN_ISLE_ARGUMENTS, input);
    assert_contains_in_order(&transcript, &["That will not do.", "Up to 8 characters", "Bart steps off"]);
}

#[test]
fn hotkey_can_be_rebound_and_text_speed_has_no_effect() {
    let transcript = Sandbox::new()
        .run_with_input(PLAIN_WOLF_ARGUMENTS, "q\nsettings\ntext speed\nkey: auto-battle\nzz\nz\ndone\nz\n");
    assert_contains_in_order(
        &transcript,
        &["(slow)", "That will not do.", "auto-battle (z)", "The Wolf is defeated.", "2. Quit"],
    );
}

#[test]
fn full_width_digits_select_choices() {
    assert_contains_in_order(
        &Sandbox::new().run_with_input(&format!("{PLAIN_WOLF_ARGUMENTS} --lang ja"), "２\n０\n"),
        &["どれにする？", "どうする？"],
    );
}

#[test]
fn ascii_flag_transliterates_output() {
    let input = NEW_JOURNEY_INPUT.replace("Mina", "Zoë") + "shop\n";
    let transcript = Sandbox::new().run_with_input(&format!("{PLAIN_ISLE_ARGUMENTS} --ascii"), input);
    assert_contains_all(&transcript, &["Zoe steps off", "Attack 3 -> 7"]);
    assert!(transcript.is_ascii());
}

#[test]
fn random_input_always_leads_to_another_prompt() {
    let lines = ["1", "1", "1", "1", "2", "2", "3", "4", "5", "6", "7", "8", "9", "0", "0", "", "?", "i", "m", "x"];
    let cases = [
        ("--plain --seed 0", "the borrowed fire\nslot 1: empty\n\nbrisk\n"),
        (PLAIN_ISLE_ARGUMENTS, NEW_JOURNEY_INPUT),
        ("battle gauntlet --plain --seed 2", ""),
        ("battle showcase --plain --seed 3", ""),
    ];
    for (input_seed, (arguments, initial_input)) in (0..).zip(cases) {
        let mut dice = Dice::seeded(input_seed);
        let random_input: String = (0..600).flat_map(|_| [lines[dice.roll_below("line", 20) as usize], "\n"]).collect();
        let transcript = Sandbox::new().run_with_input(arguments, initial_input.to_owned() + &random_input);

        let last_prompt = transcript.rsplit("\n> ").nth(1).unwrap();
        assert!(transcript.ends_with("> \n") || last_prompt.contains(". Quit"), "{last_prompt}");
        assert!(transcript.matches("\n> ").count() > 20, "{transcript}");
    }
}
