//! The non-interactive commands: `batch`, `formula`, `test`, `sim`, `odds` and `grind`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;

use serde_json::{Value, json};

use crate::support::assertions::assert_contains_all;
use crate::support::json::to_f64;
use crate::support::process::{CommandOutput, TIMEOUT};
use crate::support::sandbox::Sandbox;

const ATTACK_REQUEST: &str = r#"{"op":"dq1.hero-attack","args":{"attack":40,"enemy_agility":20},"rolls":[255]}"#;
const ATTACK_SCENARIO: &str = "[[scenario]]\nop = \"dq1.hero-attack\"\nargs = { attack = 40, enemy_agility = 20 }\n\
    rolls = [255]\nexpect = { damage = 15 }\n";

#[test]
fn batch_continues_after_invalid_requests() {
    let sandbox = Sandbox::new();
    let invalid_cases = [
        ("nonsense".to_owned(), "not JSON"),
        ("[".to_owned(), "on one line"),
        (ATTACK_REQUEST.replace("hero-attack", "hero-atack"), "did you mean `dq1.hero-attack`?"),
        (ATTACK_REQUEST.replace("[255]", "[]"), "too few"),
        (ATTACK_REQUEST.replace("[255]", "[256]"), "0 to 255"),
        (ATTACK_REQUEST.replace("enemy_agility", "agility"), "unknown key `agility`"),
    ];
    let invalid_requests = invalid_cases.each_ref().map(|(request, _)| request.as_str()).join("\n");
    sandbox.write_file("in.jsonl", format!("{invalid_requests}\n\n{ATTACK_REQUEST}\r\n"));
    let output = sandbox.run_command("batch in.jsonl");
    let responses: Vec<Value> = output.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(output.exit_code, Some(1));
    assert_eq!(responses[invalid_cases.len()..], [json!({ "damage": 15, "rolls_used": 1 })]);
    for (index, (response, (_, expected_error))) in responses.iter().zip(invalid_cases).enumerate() {
        assert_eq!(response["line"], index + 1);
        assert_contains_all(response["error"].as_str().unwrap(), &[expected_error]);
    }
}

#[test]
fn batch_flushes_each_response_before_reading_next_request() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.create_command("batch").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let reader = BufReader::new(child.stdout.take().unwrap());
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(reader.lines().next()));
    writeln!(child.stdin.as_ref().unwrap(), "{ATTACK_REQUEST}").unwrap();
    let response = receiver.recv_timeout(TIMEOUT);
    assert!(child.wait().unwrap().success());
    assert_eq!(response.unwrap().unwrap().unwrap(), r#"{"damage":15,"rolls_used":1}"#);
}

#[test]
fn formula_lists_evaluates_and_charts_ops() {
    let sandbox = Sandbox::new();
    assert_contains_all(
        &sandbox.run_command("formula").expect_success(),
        &["dq1.hero-attack", "--enemy-agility", "party.skill"],
    );
    let run_attack_formula =
        |flags: &str| sandbox.run_command(&format!("formula hero-attack --attack 40 --enemy-agility 20 {flags}"));
    assert_eq!(run_attack_formula("--rolls 0 --json").expect_json(), json!({ "damage": 7, "rolls_used": 1 }));
    assert_contains_all(&run_attack_formula("").expect_success(), &["least 7, greatest 15, mean 10.859", "█"]);
    let chart = run_attack_formula("--json").expect_json();
    assert_eq!(chart["distribution"].as_array().unwrap().iter().map(|row| to_f64(&row["chance"])).sum::<f64>(), 1.0);
    let flee_chart = sandbox.run_command("formula run --hero-agility 30 --enemy-agility 40").expect_success();
    assert_contains_all(&flee_chart, &["group 1   83.47%", "group 4   37.60%"]);
}

#[test]
fn failing_scenario_reports_expected_actual_and_line_number() {
    let sandbox = Sandbox::new();
    sandbox.write_file("good.toml", ATTACK_SCENARIO);
    assert_contains_all(&sandbox.run_command("test good.toml").expect_success(), &["1 passed, 0 failed"]);
    sandbox.write_file("bad.toml", ATTACK_SCENARIO.replace("15", "14"));
    let output = sandbox.run_command("test good.toml bad.toml");
    assert_eq!(output.exit_code, Some(1));
    assert_contains_all(&output.stdout, &["expected 14, actual 15", "bad.toml:5:", "1 passed, 1 failed"]);
}

#[test]
fn failing_scenario_exits_with_1_when_stdout_is_closed() {
    let sandbox = Sandbox::new();
    sandbox.write_file("bad.toml", ATTACK_SCENARIO.replace("15", "14"));
    let (_, closed_pipe) = std::io::pipe().unwrap();
    assert_eq!(
        CommandOutput::from_command(sandbox.create_command("test bad.toml").stdout(closed_pipe)).exit_code,
        Some(1)
    );
}

#[test]
fn sim_result_depends_on_seed_but_not_thread_count() {
    let sandbox = Sandbox::new();
    for arguments in ["wolf -l 6 -n 50000", "--pack cave.toml -n 600", "gauntlet --fight 1 -s attack -n 200"] {
        let run_simulation = |seed, thread_count| {
            let mut command = sandbox.create_command(&format!("sim {arguments} --seed {seed} --json"));
            let mut report = CommandOutput::from_command(command.env("RAYON_NUM_THREADS", thread_count)).expect_json();
            report["seed"].take();
            report
        };
        let report = run_simulation(7, "1");
        assert_eq!(report, run_simulation(7, "2"));
        assert_ne!(report, run_simulation(8, "2"));
    }
}

#[test]
fn exact_odds_sum_to_one_and_match_simulation() {
    let sandbox = Sandbox::new();
    let arguments = "dragonlord-2 --level 18 --strategy strategy.toml --json";
    let odds = sandbox.run_command(&format!("odds {arguments}")).expect_json();
    let simulation = sandbox.run_command(&format!("sim {arguments}")).expect_json();
    assert!((to_f64(&odds["victory"]) - 0.320).abs() < 0.0005, "{odds}");
    assert!((to_f64(&odds["victory"]) - to_f64(&simulation["victory"])).abs() < 0.01, "{simulation}");
    let total_probability: f64 =
        ["victory", "defeat", "fled", "enemy_fled", "stalemate"].map(|key| to_f64(&odds[key])).iter().sum();
    assert!((total_probability - 1.0).abs() < 1e-9);
}

#[test]
fn readme_contains_current_odds_output() {
    let report = Sandbox::new().run_command("odds dragonlord-2 --level 18").expect_success();
    assert_contains_all(&report, &["43.69%", "healmore mostly at 44 HP or less"]);
    assert_contains_all(include_str!("../../README.md"), &[&report]);
}

#[test]
fn non_terminating_battle_is_stalemate() {
    let sandbox = Sandbox::new();
    sandbox.write_file("flute.toml", "[[rule]]\ndo = \"flute\"\n");
    for subcommand in ["odds", "sim -n 5"] {
        let output = sandbox
            .run_command(&format!("{subcommand} golem -l 30 --with agility=0,strength=200 -s flute.toml --json"));
        assert_eq!(output.expect_json()["stalemate"], 1.0);
    }
}

#[test]
fn sweep_prints_json_table_csv_or_heat_map() {
    let sandbox = Sandbox::new();
    let run_sweep =
        |format_flag: &str| sandbox.run_command(&format!("odds wolf Skeleton --level 5..7 -s attack {format_flag}"));
    let reports = run_sweep("--json").expect_json();
    let actual_matchups =
        reports.as_array().unwrap().iter().map(|report| format!("{} {}", report["against"], report["level"]));
    let expected_matchups =
        ["wolf", "skeleton"].into_iter().flat_map(|enemy_id| (5..=7).map(move |level| format!("{enemy_id:?} {level}")));
    assert_eq!(actual_matchups.collect::<Vec<_>>(), expected_matchups.collect::<Vec<_>>());
    assert!(to_f64(&reports[0]["victory"]) < to_f64(&reports[2]["victory"]));

    assert_eq!(run_sweep("").expect_success().lines().filter(|line| line.contains('%')).count(), 6);
    let csv = run_sweep("--csv").expect_success();
    assert!(csv.starts_with("against,level,strategy,victory,") && csv.lines().count() == 7, "{csv}");
    assert_contains_all(&run_sweep("--heat").expect_success(), &["5    6    7\nwolf ", "\nskeleton "]);
}

#[test]
fn csv_escapes_spreadsheet_formulas() {
    let sandbox = Sandbox::new();
    sandbox.write_file("odd.toml", "[[enemy]]\nid = \"=1+1\"\nlike = \"slime\"\n");
    let csv = sandbox.run_command("sim =1+1 --pack odd.toml --name @SUM -l 1 -n 10 --csv").expect_success();
    assert_contains_all(&csv, &["\n'=1+1,1,", ",'@SUM,"]);
    assert!(!csv.split([',', '\n']).any(|cell| cell.starts_with(['=', '@'])), "{csv}");
}

#[test]
fn grind_sorts_all_zones_by_descending_rate() {
    let sandbox = Sandbox::new();
    for (flag, rate_key) in [("", "exp_per_minute"), ("--gold", "gold_per_minute")] {
        let report = sandbox.run_command(&format!("grind --level 10 -n 500 --json {flag}")).expect_json();
        let rates: Vec<_> = report["zones"].as_array().unwrap().iter().map(|zone| to_f64(&zone[rate_key])).collect();
        assert!(
            rates.len() == 20 && rates[0] > 0.0 && rates.is_sorted_by(|previous, next| previous >= next),
            "{rates:?}"
        );
    }
}

#[test]
fn grind_applies_hero_flags() {
    let sandbox = Sandbox::new();
    let get_reported_hero = |flags: &str| {
        sandbox.run_command(&format!("grind --level 10 -n 10 --json {flags}")).expect_json()["hero"].take()
    };
    assert_eq!(get_reported_hero("")["items"], json!({}));
    let hero = get_reported_hero("--herbs 5 --mp 3");
    assert_eq!((&hero["items"], &hero["max_mp"]), (&json!({ "herb": 5 }), &json!(3)));
}

#[test]
fn input_errors_exit_with_1_and_usage_errors_with_2() {
    let sandbox = Sandbox::new();
    for (arguments, exit_code, expected_error) in [
        ("sim wolff", 1, "did you mean `wolf`?"),
        ("battle mossling", 1, "party monster"),
        ("sim wolf --level 31", 1, "the highest level is 30"),
        ("sim wolf --with fast", 1, "KEY=VALUE"),
        ("sim wolf --with maxhp=3", 1, "did you mean `max_hp`?"),
        ("sim gauntlet --herbs 2", 1, "a party takes only --level"),
        ("odds gauntlet", 1, "use `sim`"),
        ("odds wolf -l 20 --with max_hp=9999 --max-hp 9999 --mp 9999", 1, "use `sim`"),
        ("grind --level 5 --hp 3", 1, "--max-hp"),
        ("formula hero-attack --attack 4", 1, "`enemy_agility` is missing"),
        ("batch .", 1, "cannot read ."),
        ("test none.toml", 1, "cannot read none.toml"),
        ("--pack none.toml", 1, "cannot read none.toml"),
        ("dance", 2, "dance"),
        ("sim wolf --level 9..3", 2, "15..20"),
        ("sim wolf --json --csv", 2, "--csv"),
        ("grind", 2, "--level"),
        ("formula hero-attack --luck 3", 2, "--luck"),
        ("--seed 1 battle", 2, "goes after the command's name"),
    ] {
        assert_contains_all(&sandbox.run_command(arguments).expect_failure(exit_code), &[expected_error]);
    }
}
