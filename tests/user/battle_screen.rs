//! The contents and timing of the battle screen, on the fake clock.

use std::time::Duration;

use drawsnear::dice::Dice;
use drawsnear::rules::dq1::Hero;
use drawsnear::tui::{Key, Options};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

use crate::support::app_driver::{AppDriver, ONE_MINUTE, TICK_DURATION, create_instant_options};
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::{BATTLE_CONTENT, create_hero};
use crate::support::screen::{find_text_position, format_buffer, list_visible_cells};

fn is_shaken(frame: &str) -> bool {
    find_text_position(frame, "LV  ") != Some(Position::new(3, 2))
}

fn start_duel_and_attack(enemy_id: &str, options: Options) -> AppDriver {
    let mut game = AppDriver::start_duel(enemy_id, Hero { hp: 99, max_hp: 99, ..create_hero(8) }, options);
    game.wait_for_command_menu();
    game.select("Fight");
    game
}

#[track_caller]
fn find_frame_index(frames: &[String], text: &str) -> usize {
    frames.iter().position(|frame| frame.contains(text)).unwrap_or_else(|| panic!("no frame shows `{text}`"))
}

#[test]
fn action_plays_message_animation_result_and_hp_change_in_order() {
    let frames = start_duel_and_attack("ogre", Options::default()).wait_for_command_menu();
    let shaken_indexes: Vec<_> = (0..frames.len()).filter(|&index| is_shaken(&frames[index])).collect();
    let result_line = frames[frames.len() - 1].split('│').find(|line| line.contains("Aren takes")).unwrap().trim();
    let frame_indexes = [
        find_frame_index(&frames, "Aren swings the Hand Axe."),
        find_frame_index(&frames, "The Ogre takes"),
        find_frame_index(&frames, "The Ogre strikes!"),
        shaken_indexes[0],
        shaken_indexes[shaken_indexes.len() - 1],
        find_frame_index(&frames, "Aren t"),
        find_frame_index(&frames, result_line),
        frames.iter().position(|frame| !frame.contains("99/99")).unwrap(),
    ];
    assert!(frame_indexes.is_sorted_by(|previous, next| previous < next), "{frame_indexes:?}");
    assert_eq!(TICK_DURATION * shaken_indexes.len() as u32, Duration::from_millis(400));
}

#[test]
fn hp_reaches_zero_before_defeat_message() {
    let frames = start_duel_and_attack("titan", Options::default()).wait_for_text("Enter go on");
    assert!(find_frame_index(&frames, " 0/99") < find_frame_index(&frames, "Aren falls"));
}

#[test]
fn reduced_motion_disables_shake() {
    let frames = start_duel_and_attack("ogre", Options { is_motion_reduced: true, ..Options::default() })
        .wait_for_command_menu();
    assert_contains_all(&frames[frames.len() - 1], &["Aren takes"]);
    assert!(!frames.iter().any(|frame| is_shaken(frame)));
}

#[test]
fn key_that_skips_text_does_not_select() {
    let mut game = AppDriver::start_duel("herald", create_hero(8), Options::default());
    assert!(!game.is_text_visible("at a time."));
    assert_contains_all(&game.press_key(Key::Confirm).render_text(), &["at a time."]);
    // With the clock stopped, only keys advance to the menu. The key that opens it must not also select Fight.
    for round_index in 0..2 {
        assert!((0..30).any(|_| game.press_key(Key::Confirm).is_text_visible("▶ Fight")));
        game.advance_clock(ONE_MINUTE);
        assert_eq!(game.render_text().matches("Aren swings the Hand Axe.").count(), round_index);
        game.press_key(Key::Confirm);
    }
}

#[test]
fn instant_speed_shows_all_messages_of_round() {
    let round_messages = ["Aren swings the Hand Axe.", "The Ogre takes", "The Ogre strikes!", "Aren takes", "▶ Fight"];
    assert_contains_all(&start_duel_and_attack("ogre", create_instant_options()).render_text(), &round_messages);

    let mut game = AppDriver::start_party_set("posts", None, create_instant_options());
    for _ in 0..4 {
        game.attack_default_target();
    }
    game.advance_clock(ONE_MINUTE);
    let round_messages =
        ["Brannoc strikes", "Wren strikes", "Isolde strikes", "Oma strikes", "Post B watches and waits."];
    assert_contains_all(&game.render_text(), &round_messages);
}

#[test]
fn borders_change_color_at_quarter_of_max_hp_plus_one() {
    for (hp, expected_color) in [(12, Color::Rgb(255, 255, 255)), (11, Color::Rgb(255, 104, 56))] {
        let buffer = AppDriver::start_duel("ogre", Hero { hp, max_hp: 40, ..create_hero(8) }, create_instant_options())
            .render_buffer();
        let corner_colors: Vec<_> =
            buffer.content.iter().filter(|cell| cell.symbol() == "╭").map(|cell| cell.fg).collect();
        assert_eq!(corner_colors, [expected_color; 4], "at {hp} HP");
    }
}

#[test]
fn every_screen_renders_at_every_size_and_is_restored() {
    let mut shaking_game = start_duel_and_attack("ogre", Options::default());
    shaking_game.wait_until(is_shaken);
    let mut games = vec![
        AppDriver::new(&BATTLE_CONTENT, create_instant_options()),
        shaking_game,
        AppDriver::start_party_set("gauntlet", Some(10), create_instant_options()),
    ];
    let debug_options = Options { is_debug: true, ..create_instant_options() };
    for hotkey in [None, Some(Key::Help), Some(Key::Inspect), Some(Key::Leave)] {
        let mut duel_game = AppDriver::start_duel("ogre", create_hero(20), debug_options.clone());
        let mut party_game = AppDriver::start_party_set("gauntlet", Some(11), debug_options.clone());
        party_game.select("To battle");
        if let Some(key) = hotkey {
            duel_game.press_key(key);
            party_game.press_key(key);
        } else {
            duel_game.select("Spell");
            party_game.select("Skill");
        }
        games.extend([duel_game, party_game]);
    }
    let small_sizes = (0..=83).flat_map(|width| (0..=26).map(move |height| (width, height)));
    let sizes: Vec<_> = small_sizes.chain([(80, 90), (300, 24), (121, 39), (122, 40), (250, 70), (1, 200)]).collect();
    for mut game in games {
        let expected_screen = game.render_text();
        for &(width, height) in &sizes {
            game.render_at_size(width, height);
        }
        assert_contains_all(&format_buffer(&game.render_at_size(79, 24)), &["79×24", "needs 80×24"]);
        assert_eq!(game.render_text(), expected_screen);
    }
}

#[test]
fn random_keys_always_render_window() {
    use Key::*;
    let keys = [Up, Down, Left, Right, Back, Help, ReadLog, Inspect, Advisor, Auto, Speed, SaveReplay, Leave, Other];
    let replay_directory = tempfile::tempdir().unwrap();
    for seed in 0..12 {
        let start_game = || {
            let record_directory = Some(replay_directory.path().to_owned());
            let options = Options { seed, is_debug: seed % 5 == 0, record_directory, ..Options::default() };
            match seed % 4 {
                0 => AppDriver::new(&BATTLE_CONTENT, options),
                1 => AppDriver::start_duel("magician", create_hero(4), options),
                2 => AppDriver::start_party_set("gauntlet", Some(seed as usize), options),
                _ => AppDriver::start_party_set("showcase", None, options),
            }
        };
        let mut game = start_game();
        let mut dice = Dice::seeded(seed);
        for press_index in 0..400 {
            let roll = dice.roll_below("key", 30) as usize;
            game.app.key(keys.get(roll).copied().unwrap_or(if roll < 28 {
                Confirm
            } else {
                Digit(press_index as u8 % 10)
            }));
            game.advance_clock(TICK_DURATION * dice.roll_below("time", 100) as u32);
            if game.app.has_quit() {
                game = start_game();
            }
            let screen =
                format_buffer(&game.render_at_size(
                    80 + dice.roll_below("width", 50) as u16,
                    24 + dice.roll_below("height", 20) as u16,
                ));
            assert!(screen.contains('╯'), "seed {seed}, press {press_index}:\n{screen}");
        }
    }
}

fn list_border_cells(buffer: &Buffer) -> Vec<(Position, &str)> {
    let symbols = list_visible_cells(buffer).into_iter().map(|(position, cell)| (position, cell.symbol()));
    symbols.filter(|(_, symbol)| ["│", "╭", "╮", "╰", "╯"].contains(symbol)).collect()
}

#[test]
fn wide_characters_do_not_overwrite_borders() {
    let create_calm_options = || Options { is_motion_reduced: true, ..Options::default() };
    let mut ascii_game = AppDriver::start_duel("ogre", create_hero(8), create_calm_options());
    let expected_frame = ascii_game.render_buffer();
    let name = Some("勇者トロの子孫🐉".to_owned().try_into().unwrap());
    let mut wide_game = AppDriver::start_duel("oni", Hero { name, ..create_hero(8) }, create_calm_options());
    for _ in 0..300 {
        let frame = wide_game.render_buffer();
        if format_buffer(&frame).contains("Fight") {
            break;
        }
        assert_eq!(list_border_cells(&frame), list_border_cells(&expected_frame), "\n{}", format_buffer(&frame));
        assert_eq!(format_buffer(&frame).contains('👩'), format_buffer(&frame).contains("👩‍👩‍👧"), "a grapheme was split");
        wide_game.advance_clock(TICK_DURATION);
    }
    assert_contains_all(&wide_game.render_text(), &["勇者トロ", "赤鬼👹の大将軍さま", "👩‍👩‍👧"]);
    for game in [&mut ascii_game, &mut wide_game] {
        game.wait_for_command_menu();
        game.select("Fight").wait_for_command_menu();
    }
    assert_eq!(list_border_cells(&wide_game.render_buffer()), list_border_cells(&ascii_game.render_buffer()));
}

#[test]
fn flashes_are_limited_to_three_per_second_and_disabled_by_reduced_motion() {
    let create_options = |is_flash_enabled, is_motion_reduced| {
        let mut options = Options { is_motion_reduced, ..Options::default() };
        options.settings.is_shake_enabled = false;
        options.settings.is_flash_enabled = is_flash_enabled;
        options
    };
    let start_duel: fn(Options) -> AppDriver = |options| AppDriver::start_duel("magician", create_hero(4), options);
    let start_party_battle = |options| AppDriver::start_party_set("gauntlet", Some(5), options);
    for start_game in [start_duel, start_party_battle] {
        let flag_pairs = [(true, false), (false, false), (true, true), (false, true)];
        let mut games =
            flag_pairs.map(|(is_flash_enabled, is_calm)| start_game(create_options(is_flash_enabled, is_calm)));
        for game in &mut games {
            game.press_keys(&[Key::Confirm, Key::Auto]);
        }
        // A frame contains a flash if it differs from the same frame with flashes disabled.
        let mut flash_flags = Vec::new();
        for _ in 0..500 {
            let [flash_frame, baseline_frame, reduced_motion_frame, reduced_motion_baseline_frame] =
                games.each_mut().map(|game| game.advance_clock(4 * TICK_DURATION).render_buffer());
            assert!(reduced_motion_frame == reduced_motion_baseline_frame);
            flash_flags.push(flash_frame != baseline_frame);
        }
        let count_flashes = |flags: &[bool]| flags.windows(2).filter(|pair| pair == &[false, true]).count();
        // 26 frames, 40 ms apart, span one second.
        let max_flash_count = flash_flags.windows(26).map(count_flashes).max().unwrap();
        assert!((1..=3).contains(&max_flash_count), "{max_flash_count} flashes in one second");
    }
}

#[test]
fn instant_speed_plays_whole_set_without_clock() {
    let mut game = AppDriver::start_party_set("posts", None, create_instant_options());
    assert!((0..500).any(|_| game.press_key(Key::Confirm).is_text_visible("Title screen")), "{}", game.render_text());
}

#[test]
fn retried_battle_resets_focus_to_fight() {
    let mut game = AppDriver::start_duel("titan", create_hero(8), create_instant_options());
    for _ in 0..20 {
        if game.is_text_visible("▶ Fight") {
            game.select("Spell").select("Hurt");
        } else if !game.is_text_visible("Try again") {
            game.press_key(Key::Confirm);
        }
    }
    assert_contains_all(&game.render_text(), &["Try again"]);
    assert_contains_all(&game.select("Try again").render_text(), &["bars the way", "▶ Fight"]);
}
