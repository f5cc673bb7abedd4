//! Time and memory use scale with the input. These tests limit memory; `cargo bench` measures time.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use drawsnear::campaign::journey::{DIRECTIONS, Journey, Pace, RouteMap};
use drawsnear::content::Content;
use drawsnear::dice::Dice;

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::NEW_JOURNEY_INPUT;
use crate::support::process::CommandOutput;
use crate::support::sandbox::Sandbox;

/// Runs the binary with its data segment limited to `limit_mib`.
#[cfg(target_os = "linux")]
fn run_with_memory_limit(sandbox: &Sandbox, limit_mib: u32, arguments: &str) -> CommandOutput {
    let script = format!("ulimit -d {}; exec \"$0\" {arguments}", limit_mib << 10);
    CommandOutput::from_command(&mut sandbox.create_shell_command(&script))
}

#[test]
#[cfg(target_os = "linux")]
fn millions_of_syntax_errors_are_truncated_to_first_hundred() {
    let sandbox = Sandbox::new();
    for line in ["=\n", "a = b\n", "[[enemy]]\n=\n"] {
        sandbox.write_file("p.toml", line.repeat((16 << 20) / line.len()));
        let stderr = run_with_memory_limit(&sandbox, 500, "check p.toml").expect_failure(1);
        assert_contains_all(&stderr, &["of which the first 100 are shown"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn millions_of_tables_are_rejected_with_stated_limit() {
    let sandbox = Sandbox::new();
    let dotted_keys = (0..400_000).map(|index| format!("k{index}.a.b.c.d.e=1\n")).collect();
    for pack in [format!("enemy = [{}]", "{a=1},".repeat(2_700_000)), dotted_keys] {
        sandbox.write_file("p.toml", pack);
        assert_contains_all(
            &run_with_memory_limit(&sandbox, 500, "check p.toml").expect_failure(1),
            &["the maximum is 500000 opening brackets"],
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn walking_allocates_no_memory_for_other_maps() {
    let sandbox = Sandbox::new();
    let squares = format!("{}\n", ".".repeat(512)).repeat(512);
    let mut maps_pack = format!("[[map]]\nid = 'm'\nlike = 'isle'\nsquares = '''\n{squares}'''\n");
    maps_pack.extend((0..58).map(|index| format!("[[map]]\nid = 'm{index}'\nlike = 'm'\n")));
    sandbox.write_file("maps.toml", maps_pack);
    sandbox.write_file("input", format!("{NEW_JOURNEY_INPUT}set out\nwest\n"));
    let output = run_with_memory_limit(&sandbox, 200, "--pack isle.toml --pack maps.toml --plain < input");
    assert_contains_all(&output.expect_success(), &["The Wild"]);
}

#[test]
fn incremental_route_map_stays_valid_and_matches_fresh_search_cost() {
    let content = Content::built_in().unwrap();
    let mut journey = Journey::new(&content, None, Pace::Brisk, 0).unwrap();
    let mut dice = Dice::seeded(0);
    while let Some(goal) = journey.find_next_goal() {
        let target_square = journey.location_index.get_square(goal.spot);
        let mut route_map = RouteMap::new(&journey, target_square);
        for _ in 0..40 {
            let next_square = journey.position.offset_by(DIRECTIONS[dice.roll_below("direction", 4) as usize]);
            if journey.get_terrain_damage(next_square).is_some()
                && journey.location_index.find_spot(next_square).is_none()
            {
                journey.position = next_square;
            }
            route_map.extend_to_hero(&journey);
            let sum_costs =
                |route: &[_]| route.iter().map(|&square| 1 + journey.get_terrain_damage(square).unwrap()).sum::<i64>();
            let route = Vec::from_iter(route_map.iter_steps(&journey));
            assert!(route_map.is_valid_for(&journey, target_square));
            assert_eq!(
                (route.last(), sum_costs(&route)),
                (Some(&target_square), sum_costs(&journey.find_route_to_goal()))
            );
        }
        journey.visited_spot_ids.insert(goal.spot);
    }
}

#[test]
fn autoplay_streams_one_line_per_run() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.create_command("autoplay -n 100000 --seed 7 --json").stdout(Stdio::piped()).spawn().unwrap();
    let lines = Vec::from_iter(BufReader::new(child.stdout.take().unwrap()).lines().take(2).map(Result::unwrap));
    assert!(lines[0].starts_with("{\"seed\":7,") && lines[1].starts_with("{\"seed\":8,"), "{lines:?}");
    assert!(child.wait().unwrap().success(), "expected exit code 0 after stdout was closed");
}

#[test]
fn balance_simulates_duel_that_exceeds_solver_budget() {
    let sandbox = Sandbox::new();
    let boss_fields =
        "id = 'boss'\nlike = 'dragonlord-2'\nmax_hp = 9999\nsupport_move = { move = 'healmore', chance_in_4 = 2 }";
    sandbox.write_file("p.toml", format!("level = 30\n[[fight]]\nenemy = 'boss'\n[[enemy]]\n{boss_fields}"));
    let fight = sandbox.run_command("balance p.toml -l 30 --json").expect_json()[0]["fights"][0].take();
    assert_eq!((&fight["exact"], &fight["verdict"]), (&false.into(), &"hopeless".into()));
}
