//! A pack that loads must never cause a panic, however extreme its values, even if `check` would reject it.

use std::ops::Range;
use std::time::Duration;

use drawsnear::analysis::simulation;
use drawsnear::campaign::journey::{Journey, Pace};
use drawsnear::campaign::{Duels, Gauntlet, Run};
use drawsnear::content::{Content, dq1};
use drawsnear::dice::Dice;
use drawsnear::lab::{autoplay, check, grind};
use drawsnear::rules::dq1::{Hero, Matchup};
use drawsnear::storage::{Game, Save};
use drawsnear::strategy::duel::{Plan, Strategy};
use drawsnear::tui::{App, Key, Options, Shades, Speed};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::support::generate_extreme_pack;

/// Duels with more states than this skip the exact solver.
const MAX_SOLVED_STATE_COUNT: i64 = 200_000;

/// Reads `DRAWSNEAR_SEEDS`, such as `100..400`. The default is `0..8`.
fn read_seed_range() -> Range<u64> {
    let range_text = std::env::var("DRAWSNEAR_SEEDS").unwrap_or_else(|_| "0..8".into());
    let (start, end) = range_text.split_once("..").unwrap();
    start.parse().unwrap()..end.parse().unwrap()
}

fn load_pack(seed: u64) -> &'static Content {
    // If a test fails, the last such line of its captured output identifies the pack.
    println!("pack {seed}");
    let content = Content::with_packs(vec![generate_extreme_pack(seed)]).unwrap_or_else(|error| panic!("{error}"));
    Box::leak(Box::new(content))
}

fn create_duel_run(content: &Content, seed: u64) -> Duels<'_> {
    let set = &content.dq1.sets[content.names.find("duels").unwrap()];
    Duels::new(content, &set.fights[seed as usize % 8..], None, Hero::at_level(&content.dq1, 1, None), true, seed)
}

fn create_party_run(content: &Content, fight_index: usize, seed: u64) -> Gauntlet<'_> {
    let run = Gauntlet::new(content, content.names.find("party").unwrap(), Some(fight_index), None, seed);
    Gauntlet { fight_range: fight_index..8, ..run }
}

fn estimate_state_count(data: &dq1::Dq1Data, matchup: &Matchup) -> i64 {
    let hero = &matchup.hero;
    let enemy_hp: i64 = data.iter_forms(&matchup.enemy).map(|form| *form.max_hp).sum();
    let item_count: i64 = hero.items.values().sum();
    hero.max_hp * enemy_hp * (hero.mp + 1) * (item_count + 1)
}

#[test]
fn extreme_duels_simulate_and_solve() {
    let mut solved_count = 0;
    for seed in read_seed_range() {
        let content = load_pack(seed);
        let data = &content.dq1;
        let rules = &data.strategies[content.names.find::<dq1::Strategy>("generated").unwrap()].rules;
        let rule_strategy = Strategy::Rules(rules.clone());
        for enemy_index in 0..8 {
            let enemy = data.enemies[content.names.find(&format!("e{enemy_index}")).unwrap()].clone();
            let hero = Hero::at_level(data, 1 + enemy_index * enemy_index * 2, None);
            let matchup = Matchup::new(data, hero, enemy);
            let is_solvable = estimate_state_count(data, &matchup) <= MAX_SOLVED_STATE_COUNT;
            let mut strategies = vec![&rule_strategy, &Strategy::Auto];
            if is_solvable {
                strategies.push(&Strategy::Optimal);
            }
            for strategy in strategies {
                let Ok(plan) = Plan::new(&matchup, strategy) else { continue };
                assert_eq!(simulation::simulate_duels(&plan, 20, seed, &|_| ()).get_sample_count(), 20);
                if is_solvable && let Ok(odds) = plan.odds() {
                    let total = odds.victory + odds.defeat + odds.fled + odds.enemy_fled + odds.stalemate;
                    assert!((total - 1.0).abs() < 1e-6, "e{enemy_index}: {odds:?}");
                    solved_count += 1;
                }
            }
        }
        let run = create_duel_run(content, seed);
        if let Ok(stats) = simulation::simulate_duel_sets(&run, &rule_strategy, 2, seed, &|_| ()) {
            assert_eq!(stats.get_sample_count(), 2);
        }
        let zones = grind::rank_zones(content, &Hero::at_level(data, 5, None), &rule_strategy, 3, seed).unwrap();
        assert!(zones.iter().all(|zone| zone.exp_per_minute.is_finite()));
    }
    assert!(solved_count >= read_seed_range().count());
}

#[test]
fn extreme_party_fights_simulate() {
    for seed in read_seed_range() {
        let content = load_pack(seed);
        let strategy = &content.party.strategies[content.names.find("auto").unwrap()];
        for fight_index in [0, 3, 6] {
            let run = create_party_run(content, fight_index, seed);
            assert_eq!(simulation::simulate_gauntlets(&run, strategy, 1, seed, &|_| ()).get_sample_count(), 1);
        }
    }
}

#[test]
fn autoplay_never_reaches_goal_that_check_reports_unreachable() {
    let mut finished_count = 0;
    // Few extreme journeys can be finished, so this test doubles the seed range.
    let seeds = read_seed_range();
    for seed in seeds.start..seeds.end + (seeds.end - seeds.start) {
        let content = load_pack(seed);
        let pace = if seed % 2 == 0 { Pace::Brisk } else { Pace::Authentic };
        let journey = Journey::new(content, None, pace, seed).unwrap();
        let report = autoplay::play_with_action_limit(60, journey, None, &mut |_, journey| {
            let save_json = Save::new(Game::Journey(journey.clone())).to_json().unwrap();
            assert_eq!(Save::from_json(&save_json, content).unwrap().to_json().unwrap(), save_json);
        });
        finished_count += u32::from(report.is_finished);
        let check_result = check::run_checks(vec![generate_extreme_pack(seed)]);
        let diagnostics = check_result.err().map_or_default(|error| error.to_string());
        let goal_id = content.names.get_id_str(content.world.journey.as_ref().unwrap().goals[1].spot);
        assert!(!(report.is_finished && diagnostics.contains(&format!("the goal `{goal_id}` cannot be reached"))));
    }
    assert!(finished_count > 0);
}

/// Sends `key_count` random keys, and checks the rendered screen before each.
fn press_random_keys(app: &mut App, seed: u64, key_count: usize) {
    use Key::*;
    let keys =
        [Confirm, Confirm, Confirm, Confirm, Up, Down, Down, Left, Right, Right, Back, Inspect, ReadLog, Map, Auto];
    let screen_sizes = [(80, 24), (80, 24), (131, 47)];
    let mut dice = Dice::seeded(seed);
    for _ in 0..key_count {
        let (width, height) = screen_sizes[dice.roll_below("size", 3) as usize];
        let screen = render_screen(app, width, height);
        assert!(!screen.trim().is_empty() && !screen.contains(char::is_control));
        app.key(keys[dice.roll_below("key", keys.len() as i64) as usize]);
        app.tick(Duration::from_millis(dice.roll_below("time", 700) as u64));
    }
}

fn render_screen(app: &mut App, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    app.draw(&mut buffer, if width > 80 { Shades::Monochrome } else { Shades::Many });
    buffer.content.iter().map(|cell| cell.symbol()).collect()
}

/// Moves the title menu's cursor to `label`. Returns `false` if 20 key presses do not reach it.
fn select_title_entry(app: &mut App, label: &str) -> bool {
    for _ in 0..20 {
        app.key(Key::Down);
        if render_screen(app, 80, 24).contains(&format!("▶ {label}")) {
            return true;
        }
    }
    false
}

#[test]
fn tui_renders_extreme_packs_under_random_input() {
    for seed in read_seed_range() {
        let content = load_pack(seed);
        let speed = if seed % 2 == 0 { Speed::Normal } else { Speed::Instant };
        let create_app = || App::new(content, Options { speed, seed, is_debug: seed % 3 == 0, ..Options::default() });
        let duel_run = create_duel_run(content, seed);
        let party_run = create_party_run(content, seed as usize % 8, seed);
        for run in [Run::Duels(duel_run), Run::Gauntlet(party_run)] {
            let mut app = create_app();
            app.start(run);
            press_random_keys(&mut app, seed, 80);
        }
        let mut app = create_app();
        assert!(select_title_entry(&mut app, "Extremes"));
        // Confirm the journey, the save slot, the hero name and the pace.
        for _ in 0..4 {
            app.key(Key::Confirm);
        }
        press_random_keys(&mut app, seed, 150);
    }
}
