//! Times `check` on packs of 1,000 and 10,000 entries, and on the known worst cases. It prints two tables of
//! `docs/speed.md`.

use std::hint::black_box;
use std::time::Instant;

use drawsnear::campaign::journey::{Journey, Pace, RouteMap};
use drawsnear::content::Content;
use drawsnear::document::SourceFile;
use drawsnear::lab::check;

const REPETITION_COUNT: usize = 5;

/// A generated pack: `header`, followed by many entries.
struct PackCase {
    name: &'static str,
    is_valid: bool,
    header: &'static str,
    /// `@` is replaced by the entry's number, and `&` by the previous number.
    entry_template: &'static str,
}

const PACK_CASES: [PackCase; 7] = [
    PackCase {
        name: "Enemies",
        is_valid: true,
        header: "",
        entry_template: "[[enemy]]\nid = 'e@'\nname = 'E@'\nsprite = 'slime'\nstrength = 5\nagility = 3\nmax_hp = 9\nexp = 1\ngold = 2\n",
    },
    PackCase {
        name: "One chain of `like`",
        is_valid: true,
        header: "[[enemy]]\nid = 'e0'\nlike = 'slime'\n",
        entry_template: "[[enemy]]\nid = 'e@'\nlike = 'e&'\n",
    },
    PackCase {
        name: "Party fights",
        is_valid: true,
        header: "rules = 'party'\n",
        entry_template: "[[fight]]\nfoes = [{ monster = 'mossling' }]\n",
    },
    PackCase {
        name: "Maps with two spots, in a row",
        is_valid: true,
        header: WORLD_HEADER,
        entry_template: MAP_TEMPLATE,
    },
    PackCase {
        name: "Unknown ids",
        is_valid: false,
        header: "",
        entry_template: "[[enemy]]\nid = 'enemy-number-@'\nlike = 'enemy-nombre-@'\n",
    },
    PackCase {
        name: "Unknown keys and wrong numbers",
        is_valid: false,
        header: "",
        entry_template: "[[enemy]]\nid = 'e@'\nlike = 'slime'\nstrenght = 3\nmax_hp = 0\n",
    },
    PackCase { name: "Syntax errors", is_valid: false, header: "", entry_template: "[[enemy]]\nid = 'e@\n" },
];

const WORLD_HEADER: &str = "
    journey = { name = 'J', about = 'J', home = 'in0', gold = 0, opening = [], ending = [], goals = [{ spot = 'in1', text = 'Go', level = 1 }] }
    ground = [{ id = 'g', tile = 'grass', terrain = 'swamp' }]
    region = [{ id = 'r', name = 'R', place = 'meadow', level = 1, enemies = ['slime', 'slime', 'slime', 'slime', 'slime'] }]
    [[map]]
    id = 'm0'
    name = 'M'
    legend = { I = 'g', O = 'g', x = 'g' }
    squares = 'IxxxxxxO'
    regions = { r = 'r' }
    region_map = 'r'
    [[spot]]
    id = 'in0'
    map = 'm0'
    mark = 'I'
    town = { name = 'T', about = 'T', inn = 1 }
";

const MAP_TEMPLATE: &str = "
    [[map]]
    id = 'm@'
    like = 'm0'
    [[spot]]
    id = 'out&'
    map = 'm&'
    mark = 'O'
    needs = 'in&'
    leads_to = 'in@'
    [[spot]]
    id = 'in@'
    map = 'm@'
    mark = 'I'
";

/// Returns the shortest time of `check` on a pack with `entry_count` entries.
fn measure_check_ms(case: &PackCase, entry_count: u32) -> u128 {
    let mut pack_text = case.header.to_owned();
    for number in 1..=entry_count {
        pack_text += &case.entry_template.replace('@', &number.to_string()).replace('&', &(number - 1).to_string());
    }
    let source = SourceFile::new("big.toml", pack_text);
    let durations_ms = (0..REPETITION_COUNT).map(|_| {
        let start_time = Instant::now();
        let is_valid = black_box(check::run_checks(vec![vec![source.clone()]])).is_ok();
        assert_eq!(is_valid, case.is_valid, "{}", case.name);
        start_time.elapsed().as_millis()
    });
    durations_ms.min().unwrap_or_default()
}

/// Builds 60 maps of 512×512, with the hero's home in the center and the goal in a corner.
fn build_large_world() -> Content {
    let empty_rows = format!("{}\n", "x".repeat(512)).repeat(255);
    let home_row = format!("{}I{}\n", "x".repeat(255), "x".repeat(256));
    let goal_row = format!("{}O\n", "x".repeat(511));
    let squares = format!("'''\n{empty_rows}{home_row}{empty_rows}{goal_row}'''");
    let mut pack_text = WORLD_HEADER.replace("'IxxxxxxO'", &squares).replace("terrain = 'swamp'", "terrain = 'grass'");
    pack_text += "[[spot]]\nid = 'in1'\nmap = 'm0'\nmark = 'O'\n";
    pack_text.extend((1..60).map(|number| format!("[[map]]\nid = 'm{number}'\nlike = 'm0'\n")));
    Content::with_packs(vec![vec![SourceFile::new("world.toml", pack_text)]]).unwrap()
}

/// Returns the longest time of 200 steps away from the goal.
fn measure_off_route_step_ms() -> f64 {
    let content = build_large_world();
    let mut journey = Journey::new(&content, None, Pace::Brisk, 0).unwrap();
    let goal_square = journey.location_index.get_square(journey.definition.goals[0].spot);
    let mut route_map = RouteMap::new(&journey, goal_square);
    route_map.extend_to_hero(&journey);
    let mut max_duration_ms: f64 = 0.0;
    for _ in 0..200 {
        let start_time = Instant::now();
        journey.pending_encounter = None;
        journey.move_hero((-1, 0));
        route_map.extend_to_hero(&journey);
        assert!(black_box(route_map.count_steps(&journey)) > 512);
        max_duration_ms = max_duration_ms.max(1000.0 * start_time.elapsed().as_secs_f64());
    }
    max_duration_ms
}

fn print_worst_cases() {
    println!("\n| Input | Time |\n|---|---|");
    let cases = [
        ("lines that hold only `=`", "=\n".repeat(8 << 20)),
        ("inline tables", format!("enemy = [{}]", "{a=1},".repeat(2_700_000))),
    ];
    for (name, pack_text) in cases {
        let start_time = Instant::now();
        assert!(check::run_checks(vec![vec![SourceFile::new("big.toml", pack_text)]]).is_err());
        println!("| `check` on 16 MB of {name} | {} ms |", start_time.elapsed().as_millis());
    }
    let step_ms = measure_off_route_step_ms();
    println!("| The slowest step off the compass's route, on one of 60 maps of 512×512 | {step_ms:.2} ms |");
}

fn main() {
    println!("| Pack | 1,000 | 10,000 |\n|---|---|---|");
    for case in &PACK_CASES {
        let small_pack_ms = measure_check_ms(case, 1_000);
        let large_pack_ms = measure_check_ms(case, 10_000);
        println!("| {} | {small_pack_ms} ms | {large_pack_ms} ms |", case.name);
    }
    print_worst_cases();
}
