//! `drawsnear balance`, as used by a pack's author and by its CI.

use serde_json::{Value, json};

use crate::support::assertions::assert_contains_all;
use crate::support::json::to_f64;
use crate::support::sandbox::Sandbox;

const ROAD_PACK: &str = r#"
level = 4
[[fight]]
enemy = "slime"
[[fight]]
one_of = ["ghost", "ghost", "ghost", "skeleton"]
[[fight]]
enemy = "wolf"
[[fight]]
enemy = "wolf"
level = 7
"#;

fn create_sandbox_with_pack(file_name: &str, pack: &str) -> Sandbox {
    Sandbox::new().with_file(file_name, pack)
}

/// The value of `key` in each fight of `report`, as a JSON array.
fn collect_fight_values(report: &Value, key: &str) -> Value {
    report["fights"].as_array().unwrap().iter().map(|fight| fight[key].clone()).collect()
}

#[test]
fn each_fight_is_rated_at_its_own_level() {
    let sandbox = create_sandbox_with_pack("road.toml", ROAD_PACK);
    let report = &sandbox.run_command("balance road.toml -s careful --json").expect_json()[0];
    assert_eq!(collect_fight_values(report, "level"), json!([4, 4, 4, 7]));
    assert_eq!(collect_fight_values(report, "verdict"), json!(["trivial", "hard", "hopeless", "fair"]));
    assert_eq!(collect_fight_values(report, "spike"), json!([false, false, true, false]));
    assert_eq!(collect_fight_values(report, "fair_level"), json!([1, 5, 7, 7]));
    assert!(to_f64(&report["cleared"]["win"]) < 0.02);

    let stdout = sandbox.run_command("balance road.toml -s careful").expect_success();
    assert_contains_all(
        &stdout,
        &["Fight 1, Slime, is trivial at level 4", "Fight 2 may draw", "The cells are exact."],
    );
    assert_contains_all(
        &stdout,
        &["Fight 3, Wolf, is hopeless at level 4: it is fair at level 7.", "is a sudden spike", "[  0]"],
    );
}

#[test]
fn duel_victory_and_enemy_flee_rates_equal_exact_odds() {
    let sandbox = Sandbox::new();
    for (enemy_id, level, strategy_name) in
        [("slime", 9, "careful"), ("dragonlord-1", 18, "careful"), ("wolf", 5, "optimal")]
    {
        let odds = sandbox.run_command(&format!("odds {enemy_id} -l {level} -s {strategy_name} --json")).expect_json();
        let report =
            sandbox.run_command(&format!("balance {enemy_id} -l {level} -s {strategy_name} --json")).expect_json();
        let cell = &report[0]["fights"][0]["levels"][0];
        assert_eq!((&cell["level"], &cell["exact"]), (&json!(level), &json!(true)));
        assert_eq!([&cell["win"], &cell["enemy_fled"]], [&odds["victory"], &odds["enemy_fled"]]);
    }
}

#[test]
fn one_of_win_rate_is_weighted_mean_of_alternatives() {
    let fight = &create_sandbox_with_pack("road.toml", ROAD_PACK)
        .run_command("balance road.toml -s careful --json")
        .expect_json()[0]["fights"][1];
    let [ghost_win_rate, skeleton_win_rate] = [0, 1].map(|index| to_f64(&fight["one_of"][index]["win"]));
    assert!(
        skeleton_win_rate < 0.5
            && (to_f64(&fight["win"]) - (3.0 * ghost_win_rate + skeleton_win_rate) / 4.0).abs() < 1e-12,
        "{fight}"
    );
}

#[test]
fn fair_level_equals_default_level_of_sim() {
    let sandbox = Sandbox::new();
    sandbox.run_command("new all --from dq1").expect_success();
    let simulations = sandbox.run_command("sim all -n 1 --json").expect_json();
    let balance_reports = sandbox.run_command("balance all -l 1 --json").expect_json();
    let fights = balance_reports[0]["fights"].as_array().unwrap();
    assert_eq!(fights.len(), 39, "expected one fight for each enemy except the final form");
    for fight in fights {
        let has_same_enemy = |simulation: &&Value| simulation["against"] == fight["foes"][0];
        let simulation = simulations.as_array().unwrap().iter().find(has_same_enemy).unwrap();
        assert_eq!(fight["fair_level"], simulation["level"], "{}", fight["name"]);
    }
}

#[test]
fn duel_with_too_many_states_is_simulated() {
    let pack = "enemy = [{ id = 'ogre', like = 'golem', max_hp = 9999, strength = 300 }]
        levels = [{ exp = 0, strength = 900, agility = 10, max_hp = 9999, max_mp = 0 }]";
    let sandbox = create_sandbox_with_pack("giant.toml", pack);
    assert_contains_all(
        &sandbox.run_command("odds ogre -l 1 -s careful --pack giant.toml").expect_failure(1),
        &["too many states"],
    );
    let fight = &sandbox.run_command("balance giant.toml --json").expect_json()[0]["fights"][0];
    assert_eq!((&fight["exact"], &fight["battles"]), (&json!(false), &json!(4000)));
    assert!(to_f64(&fight["low"]) < to_f64(&fight["high"]));
}

#[test]
fn party_fight_is_simulated_and_matches_sim() {
    let sandbox = Sandbox::new();
    let pack = "rules = 'party'\n[[fight]]\nfoes = [{ monster = 'bridge-troll' }]";
    sandbox.write_file("troll.toml", pack);
    let fight = &sandbox.run_command("balance troll.toml -l 1 -n 60 --seed 3 --json").expect_json()[0]["fights"][0];
    let simulation = sandbox.run_command("sim --pack troll.toml -l 1 -n 60 --seed 3 --json").expect_json();
    assert_eq!((&fight["win"], &fight["exact"]), (&simulation["victory"], &json!(false)));
    assert_eq!(json!([fight["low"], fight["high"]]), simulation["intervals"]["victory"]);
}

#[test]
fn enemies_in_no_fight_are_rated_individually() {
    let sandbox = Sandbox::new();
    let duel_pack = r#"
        fight = [{ enemy = "met" }]
        enemy = [
            { id = "met", like = "slime" },
            { id = "egg", like = "slime", next_form = "hen" },
            { id = "hen", like = "wolf" },
            { id = "doom", like = "golem", strength = 9999, fixed_hp = true, max_hp = 900, flute_sleeps = false },
        ]
    "#;
    sandbox.write_file("zoo/pen.toml", duel_pack);
    sandbox.write_file("zoo/party.toml", "rules = 'party'\nmonster = [{ id = 'tuft', like = 'mossling' }]");
    let reports = sandbox.run_command("balance zoo --json").expect_json();
    assert_eq!(collect_fight_values(&reports[0], "foes"), json!([["met"]]));
    assert_eq!(
        (&reports[1]["set"], collect_fight_values(&reports[1], "foes")),
        (&json!(null), json!([["egg", "hen"], ["doom"]]))
    );
    assert_eq!(collect_fight_values(&reports[1], "fair_level"), json!([5, null]));
    assert_eq!((&reports[2]["rules"], collect_fight_values(&reports[2], "foes")), (&json!("party"), json!([["tuft"]])));
}

#[test]
fn thresholds_determine_exit_code() {
    let sandbox = create_sandbox_with_pack("road.toml", ROAD_PACK);
    sandbox.run_command("balance cave.toml --min-win 99 --min-clear 90% --deny trivial,hard,spike").expect_success();
    for (flags, expected_errors) in [
        ("--min-win 50", &["Fight 3"][..]),
        ("--deny trivial", &["Fight 1"]),
        ("--deny hard", &["Fight 2", "Fight 3"]),
        ("--deny hopeless,hard", &["Fight 2", "Fight 3"]),
        ("--deny spike --level 20", &["Fight 3"]),
        ("--min-clear 10", &["the set is cleared"]),
    ] {
        let output = sandbox.run_command(&format!("balance road.toml -s careful --json {flags}"));
        assert_eq!(
            (output.exit_code, output.stderr.lines().count()),
            (Some(1), expected_errors.len()),
            "{flags}: {}",
            output.stderr
        );
        assert_contains_all(&output.stderr, expected_errors);
        assert!(output.stdout.parse::<Value>().is_ok());
    }
}

#[test]
fn csv_has_one_row_per_fight_and_level_and_escapes_formulas() {
    let sandbox = create_sandbox_with_pack(
        "sly.toml",
        "fight = [{ enemy = 'x' }]\nenemy = [{ id = 'x', like = 'slime', name = '=A1,\"' }]",
    );
    let csv = sandbox.run_command("balance sly.toml --csv --level 2..4").expect_success();
    assert_eq!(csv.lines().count(), 4);
    assert_contains_all(&csv, &["set,fight,name,foes,level,win,", "sly,1,\"'=A1,\"\"\",x,3,"]);
}

#[test]
fn invalid_arguments_report_cause() {
    let sandbox = create_sandbox_with_pack("empty.toml", "");
    for (arguments, exit_code, expected_error) in [
        ("balance medow", 1, "did you mean `meadow`?"),
        ("balance gone.toml", 1, "cannot read gone.toml"),
        ("balance empty.toml", 1, "no fight and no enemy"),
        ("balance meadow -l 31..40", 1, "the highest level is 30"),
        ("balance posts.toml -s careful", 1, "no strategy called `careful`"),
        ("balance meadow -s optimal --min-clear 50", 1, "another strategy"),
        ("balance meadow --min-win NaN", 2, "from 0 to 100"),
    ] {
        assert_contains_all(&sandbox.run_command(arguments).expect_failure(exit_code), &[expected_error]);
    }
}

#[test]
fn short_level_table_clamps_built_in_sets_and_rejects_pack_fights() {
    let levels = "levels = [{ exp = 0, strength = 30, agility = 9, max_hp = 30, max_mp = 5 }]\n";
    let sandbox = create_sandbox_with_pack("short.toml", levels);
    assert_eq!(
        sandbox.run_command("balance throne --pack short.toml --json").expect_json()[0]["fights"][0]["level"],
        1
    );
    sandbox.write_file("short.toml", format!("{levels}fight = [{{ enemy = 'ghost', level = 2 }}]"));
    assert_contains_all(
        &sandbox.run_command("balance short.toml").expect_failure(1),
        &["short.toml:2:", "the highest level is 1"],
    );
}

#[test]
fn report_compares_basic_strategy_and_names_fights_without_decisions() {
    let sandbox =
        create_sandbox_with_pack("mixed.toml", "level = 2\nfight = [{ enemy = 'slime' }, { enemy = 'mill-ghost' }]");
    let report = &sandbox.run_command("balance mixed.toml --json").expect_json()[0];
    assert_eq!(collect_fight_values(report, "decisions_matter"), json!([false, true]));
    let basic_odds = sandbox.run_command("odds mill-ghost --strategy basic --json").expect_json();
    assert_eq!(report["fights"][1]["basic_win"], basic_odds["victory"]);
    assert_contains_all(
        &sandbox.run_command("balance mixed.toml").expect_success(),
        &["No decision matters against: Slime."],
    );
}

#[test]
fn cheap_victory_over_pattern_is_not_trivial_if_basic_pays_more() {
    let fight = &Sandbox::new().run_command("balance moon-moth --json").expect_json()[0]["fights"][0];
    assert!(to_f64(&fight["hp_lost"]) < 0.1 && to_f64(&fight["basic_hp_lost"]) > 0.1, "{fight}");
    assert_eq!(fight["verdict"], "fair");
}
