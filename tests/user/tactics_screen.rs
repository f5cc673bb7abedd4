//! What the screen shows of a pattern, how fast a duel plays, and how a set ends.

use std::fs;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use drawsnear::campaign::{Duels, Run};
use drawsnear::content::{Content, dq1};
use drawsnear::document::SourceFile;
use drawsnear::rules::dq1::Hero;
use drawsnear::tui::{Key, Options, Speed};

use crate::support::app_driver::{
    AppDriver, ONE_MINUTE, TICK_DURATION, create_instant_options, create_storage_options,
};
use crate::support::fixtures::ISLE_PACK;
use crate::support::sandbox::Sandbox;

/// The number of polls of a background thread before a test fails.
const MAX_POLL_COUNT: usize = 6000;

static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    Content::with_packs(vec![vec![SourceFile::new("drill.toml", include_str!("packs/tactics.toml"))]]).unwrap()
});

fn start_duel(enemy_id: &str, level: i64, options: Options) -> AppDriver {
    let fights = [dq1::Fight::against(CONTENT.names.find(enemy_id).unwrap())];
    let duels = Duels::new(&CONTENT, &fights, None, Hero::at_level(&CONTENT.dq1, level, None), false, options.seed);
    let mut game = AppDriver::new(&CONTENT, options);
    game.app.start(Run::Duels(duels));
    game
}

#[track_caller]
fn wait_for_thread(game: &mut AppDriver, expected_text: &str) {
    for _ in 0..MAX_POLL_COUNT {
        if game.advance_clock(TICK_DURATION).is_text_visible(expected_text) {
            return;
        }
        thread::sleep(TICK_DURATION);
    }
    game.locate_text(expected_text);
}

fn measure_wait(game: &mut AppDriver, text: &str) -> Duration {
    TICK_DURATION * (game.wait_for_text(text).len() as u32 - 1)
}

/// The cells of the scene.
fn render_scene(game: &mut AppDriver) -> Vec<ratatui::buffer::Cell> {
    let buffer = game.render_buffer();
    (1..16).flat_map(|y| (19..61).map(move |x| (x, y))).map(|position| buffer[position].clone()).collect()
}

#[test]
fn stance_is_shown_before_each_choice_and_closer_look_names_its_answer() {
    let mut game = start_duel("brute", 8, create_instant_options());
    game.locate_text("The Brute raises both fists!");
    game.press_key(Key::Inspect).locate_text("Defend blocks most of it.");
    assert!(game.is_text_visible("It smells of dry straw.") && !game.is_text_visible("Weak to fire."));
    game.press_key(Key::Back).select("Defend").locate_text("The Brute is winded.");
    game.select("Tech").select("Flame Cut").press_key(Key::Inspect).locate_text("Weak to fire.");
}

#[test]
fn defeat_names_stance_that_caused_it_and_its_answer() {
    let mut game = start_duel("chanter", 5, create_instant_options());
    game.select("Fight").select("Fight").confirm_until_visible("Try again", 3);
    game.locate_text("You lost 40 HP after: It chants.");
    game.locate_text("Bash breaks it off.");
}

#[test]
fn defeat_names_wounds_from_before_battle() {
    let hero = Hero { hp: 5, ..Hero::at_level(&CONTENT.dq1, 5, None) };
    let mut game = AppDriver::start_duel("chairman", hero, create_instant_options());
    while game.is_text_visible("▶ Fight") {
        game.select("Fight");
    }
    game.confirm_until_visible("Try again", 3).locate_text("You came in with only 5 of 35 HP.");
}

#[test]
fn technique_description_is_shown_whole() {
    let mut game = start_duel("brute", 8, create_instant_options());
    game.select("Tech").focus_row("Focus").locate_text("hurt first.");
}

#[test]
fn hint_tells_what_new_level_teaches() {
    let mut game = AppDriver::new(&CONTENT, create_instant_options());
    game.select("Hero School");
    for _ in 0..3 {
        game.select("To battle").press_key(Key::Auto).confirm_until_visible("To battle", 200);
    }
    game.locate_text("Aren reaches level 2, and learns Pierce!");
}

#[test]
fn every_pose_of_every_duel_enemy_is_distinct() {
    let mut game = AppDriver::start_preview();
    game.press_key(Key::Confirm);
    for _ in 0..40 {
        let mut scenes = Vec::new();
        for _ in drawsnear::content::art::Pose::ALL {
            let scene = render_scene(&mut game);
            assert!(!scenes.contains(&scene), "{}", game.render_text());
            scenes.push(scene);
            game.press_key(Key::Right);
        }
        game.press_key(Key::Down);
    }
}

#[test]
fn idle_animation_follows_blink_and_stops_when_calm() {
    for is_motion_reduced in [false, true] {
        let mut game = start_duel("wolf", 8, Options { is_motion_reduced, ..create_instant_options() });
        game.advance_clock(ONE_MINUTE).press_key(Key::Other);
        let first_scene = render_scene(&mut game);
        let mut elapsed = Duration::ZERO;
        let mut scenes = Vec::new();
        while elapsed < Duration::from_secs(9) {
            let delay = game.app.get_redraw_delay();
            elapsed += delay;
            scenes.push(render_scene(game.advance_clock(delay)));
            assert!(game.is_text_visible("▶ Fight") || game.is_text_visible("· Fight"));
        }
        assert_eq!(scenes.len(), 20, "wake-ups in 9 seconds");
        let changed_count = scenes.iter().filter(|&scene| *scene != first_scene).count();
        assert_eq!(changed_count, if is_motion_reduced { 0 } else { 10 });
    }
}

#[test]
fn one_hit_battle_and_round_play_within_their_time_limits() {
    let measure_battle = |speed| {
        let mut game = start_duel("slime", 4, Options { speed, seed: 1, ..Options::default() });
        measure_wait(&mut game, "Fight") + measure_wait(game.select("Fight"), "Enter go on")
    };
    let [normal_duration, fast_duration] = [Speed::Normal, Speed::Fast].map(measure_battle);
    assert!(normal_duration <= Duration::from_millis(2500), "{normal_duration:?}");
    assert!(fast_duration > Duration::ZERO && fast_duration < normal_duration * 2 / 3, "{fast_duration:?}");
    for (enemy_id, command) in [("goldman", "Fight"), ("brute", "Fight"), ("brute", "Defend")] {
        let mut game = start_duel(enemy_id, 8, Options::default());
        game.wait_for_command_menu();
        let round_duration = measure_wait(game.select(command), "▶ Fight");
        assert!((500..=2000).contains(&round_duration.as_millis()), "{command} against {enemy_id}: {round_duration:?}");
    }
}

#[test]
fn advisor_labels_its_figures_and_gives_chance_to_escape() {
    let mut game = start_duel("brute", 8, create_instant_options());
    wait_for_thread(game.press_key(Key::Advisor), "Run flee 100%");
    game.locate_text("chance to win");
}

#[test]
fn notice_replaces_only_key_hints() {
    let mut game = start_duel("brute", 8, create_instant_options());
    let old_screen = game.advance_clock(ONE_MINUTE).press_key(Key::Other).render_text();
    let new_screen = game.press_key(Key::Sound).render_text();
    assert!(new_screen.lines().take(23).eq(old_screen.lines().take(23)), "{new_screen}");
    assert!(new_screen.lines().last().unwrap().contains("Sound: on"));
}

/// Wins the first fight of the drill by defending against each heavy blow, except for `mistake_count` of them.
fn win_first_fight(game: &mut AppDriver, mut mistake_count: usize) {
    let is_flawless = mistake_count == 0;
    game.select("Drill").dismiss_page("Watch its arms.");
    while !game.is_text_visible("Victory!") {
        if !game.is_text_visible("raises both fists") {
            let technique = if is_flawless && !game.is_text_visible("Focused") { "Focus" } else { "Lunge" };
            game.select("Tech").select(technique);
        } else if mistake_count > 0 {
            mistake_count -= 1;
            game.select("Fight");
        } else {
            game.select("Defend");
        }
    }
    game.confirm_until_visible("shut tight", 3);
}

fn win_last_fight(game: &mut AppDriver) {
    while !game.is_text_visible("Victory!") {
        game.select("Tech").select("Pierce");
    }
    wait_for_thread(game.confirm_until_visible("Title screen", 3), "Rank");
}

#[test]
fn cleared_set_gets_rank_that_covers_fights_before_resume_and_title_keeps_best() {
    let sandbox = Sandbox::new();
    let start_game = || AppDriver::new(&CONTENT, create_storage_options(&sandbox));
    win_first_fight(&mut start_game(), 1);
    let mut game = start_game();
    win_last_fight(game.select("Continue").select("Drill"));
    game.locate_text("Rank B");
    game.locate_text("Costliest: turn 1 against the Brute");
    game.select("Title screen").locate_text("✓B LV 10");

    win_first_fight(&mut game, 0);
    win_last_fight(&mut game);
    game.locate_text("Rank S");
    win_first_fight(game.select("Title screen"), 1);
    win_last_fight(&mut game);
    start_game().locate_text("✓S LV 10");
}

#[test]
fn unreadable_records_file_is_reported_and_kept() {
    let sandbox = Sandbox::new();
    let path = sandbox.create_storage_paths().records_file;
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, "{ damaged").unwrap();
    let mut game = AppDriver::new(&CONTENT, create_storage_options(&sandbox));
    win_first_fight(&mut game, 0);
    win_last_fight(&mut game);
    game.locate_text("The record could not be saved");
    assert_eq!(fs::read_to_string(path).unwrap(), "{ damaged");
}

#[test]
fn round_that_fits_log_opens_no_pager_at_instant_speed() {
    let mut game = start_duel("magician", 4, Options { seed: 8, ..create_instant_options() });
    game.locate_text("moves first!");
    assert!(!game.is_text_visible("Battle log") && !game.select("Fight").is_text_visible("Battle log"));
}

#[test]
fn bestiary_records_found_weakness_and_save_keeps_it() {
    static ISLE_CONTENT: LazyLock<Content> = LazyLock::new(|| {
        let isle_pack = ISLE_PACK.replacen("exp = 7", "exp = 7\npattern = 'brute'\nweak_to = ['fire', 'frost']", 1)
            + "\n[[technique]]\nid = 'flame-cut'\nlike = 'flame-cut'\nlevel = 1\nmp = 0\npower = 1000";
        let drill_file = SourceFile::new("drill.toml", include_str!("packs/tactics.toml"));
        Content::with_packs(vec![vec![SourceFile::new("isle.toml", isle_pack), drill_file]]).unwrap()
    });
    let sandbox = Sandbox::new();
    let mut game = AppDriver::new(&ISLE_CONTENT, create_storage_options(&sandbox));
    game.select("The Isle").select("Slot 1").dismiss_page("Your name").select("Brisk");
    game.dismiss_page("steps off the boat").select("Set out").walk_until_encounter();
    while !game.is_text_visible("Victory!") {
        game.select("Tech").select("Flame Cut");
    }
    game.confirm_until_visible("Arrows walk", 10);
    drop(game);

    let mut game = AppDriver::new(&ISLE_CONTENT, create_storage_options(&sandbox));
    game.select("Continue").press_key(Key::Confirm).confirm_until_visible("Arrows walk", 10);
    game.press_key(Key::Back).select("Bestiary").focus_row("Dummy").locate_text("Weak to fire.");
}
