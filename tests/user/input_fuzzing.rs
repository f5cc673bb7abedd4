//! Fuzzes `App` with random keys, clicks and resizes on the fake clock.

use std::collections::BTreeSet;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent, MouseEventKind};
use drawsnear::campaign::journey::{Journey, Pace};
use drawsnear::dice::Dice;
use drawsnear::document::SourceFile;
use drawsnear::storage::{Game as SavedGame, Replay, Save, SaveSlot};
use drawsnear::tui::{Key, Options, Speed};
use ratatui::layout::{Position, Size};

use crate::support::app_driver::{AppDriver, LEFT_CLICK, ONE_MINUTE, RIGHT_CLICK, TICK_DURATION, create_mouse_event};
use crate::support::fixtures::{BATTLE_CONTENT, FORMAT_1_REPLAY, ISLE_CONTENT, create_hero};
use crate::support::sandbox::Sandbox;
use crate::support::screen::{SCREEN_HEIGHT, SCREEN_WIDTH, format_buffer};

const MIN_TOTAL_INPUTS: usize = 100_000;
const MAX_INPUTS_PER_GAME: usize = 400;
const SCENARIO_COUNT: usize = 10;
const DEFAULT_SIZE: Size = Size::new(SCREEN_WIDTH, SCREEN_HEIGHT);

/// For each screen, a text that appears on no other screen.
const SCREEN_MARKERS: [&str; 43] = [
    // The title and its dialogs.
    "v sound  ? help",
    "Your level:",
    "Screen shake",
    "Type the character",
    "─ Continue ─",
    "Choose a slot",
    "Overwrite this save?",
    "Your name",
    "The pace",
    // Overlays.
    "─ Help ─",
    "Leave?",
    "Replay saved as",
    "the game needs 80×24",
    // Battles.
    "─ Command ─",
    "─ Spell ─",
    "─ Item ─",
    "─ Skill ─",
    "─ Field ─",
    "Weak to",
    "Point to a cell",
    "Auto is playing",
    "Battle log",
    "A closer look ─",
    "•flow",
    "To battle",
    "Choose a reward",
    "Try again",
    "experience and",
    " Replay ─",
    // The journey.
    "steps off the boat",
    "Arrows walk",
    "─ Menu ─",
    "@ you",
    "─ Bestiary",
    "Time on the road",
    "One street.",
    "─ Talk ─",
    "─ Pilot ─",
    "Buy the",
    "Sell one",
    "─ Coach ─",
    "The isle is saved.",
    "Thank you for playing.",
];

type SetupStep = fn(&mut AppDriver) -> &mut AppDriver;

const NEW_JOURNEY_STEPS: &[SetupStep] = &[
    |game| game.select("The Isle"),
    |game| game.dismiss_page("Your name"),
    |game| game.select("Brisk"),
    |game| game.dismiss_page("steps off the boat"),
];
const COACH_STEPS: &[SetupStep] =
    &[|game| game.select("Continue"), |game| game.select("Slot 1"), |game| game.select("Coach")];
const TITLE_MENU_STEPS: &[SetupStep] = &[
    |game| game.focus_row("Single fight"),
    |game| game.select("Single fight"),
    |game| game.press_key(Key::Back).select("The Borrowed Fire"),
    |game| game.select("Slot 1"),
];
const LEAVE_TOWN_STEPS: &[SetupStep] = &[|game| game.select("Set out")];
const CONFIRM_STEP: SetupStep = |game| game.press_key(Key::Confirm);
const ENDING_STEPS: &[SetupStep] =
    &[|game| game.press_keys(&[Key::Confirm; 4]), CONFIRM_STEP, CONFIRM_STEP, CONFIRM_STEP, CONFIRM_STEP];

/// Random input rarely reaches some screens, so each game starts with a prefix of the steps toward one of them.
fn start_game(game_index: usize, sandbox: &Sandbox) -> AppDriver {
    let variant_index = game_index / SCENARIO_COUNT;
    let options = Options {
        seed: game_index as u64,
        speed: if variant_index % 7 < 3 { Speed::Normal } else { Speed::Instant },
        is_debug: variant_index.is_multiple_of(11),
        ..Options::default()
    };
    let storage_options = Options { storage_paths: Some(sandbox.create_storage_paths()), ..options.clone() };
    let (mut game, setup_steps): (_, &[SetupStep]) = match game_index % SCENARIO_COUNT {
        0 => (AppDriver::new(&ISLE_CONTENT, options), NEW_JOURNEY_STEPS),
        1 => (start_with_late_game_save(sandbox, storage_options), COACH_STEPS),
        2 => (start_with_late_game_save(sandbox, storage_options), TITLE_MENU_STEPS),
        3 => (AppDriver::start_journey(options), LEAVE_TOWN_STEPS),
        4 => (start_at_last_guard(options), ENDING_STEPS),
        5 => (AppDriver::start_duel("magician", create_hero(1 + variant_index as i64 % 7), options), &[]),
        6 => (AppDriver::start_party_set("gauntlet", None, storage_options), &[]),
        7 => (AppDriver::start_party_set("gauntlet", Some(variant_index % 12), options), &[]),
        8 => (AppDriver::start_party_set("showcase", None, options), &[]),
        _ => (start_replay(options), &[]),
    };
    let step_count = variant_index % (setup_steps.len() + 1);
    for apply_step in &setup_steps[..step_count] {
        apply_step(&mut game);
    }
    game
}

/// Opens the title screen with a save of the built-in journey: in the home town, at level 15, with all towns visited.
fn start_with_late_game_save(sandbox: &Sandbox, options: Options) -> AppDriver {
    let mut journey = Journey::new(&BATTLE_CONTENT, None, Pace::Brisk, 1).unwrap();
    journey.hero = create_hero(15);
    let town_spots = BATTLE_CONTENT.world.spots.iter().filter(|(_, spot)| spot.town.is_some());
    journey.visited_spot_ids.extend(town_spots.map(|(spot_id, _)| spot_id));
    let (mut slot, _) = SaveSlot::open(&sandbox.get_save_path("journey-1.json"), &BATTLE_CONTENT);
    slot.write(&Save::new(SavedGame::Journey(journey))).unwrap();
    AppDriver::new(&BATTLE_CONTENT, options)
}

fn start_at_last_guard(options: Options) -> AppDriver {
    let mut game = AppDriver::start_journey(options);
    game.select("Set out").press_keys(&[Key::Right; 5]).dismiss_page("finds 30 gold").press_keys(&[Key::Right; 3]);
    game
}

fn start_replay(options: Options) -> AppDriver {
    let mut game = AppDriver::new(&BATTLE_CONTENT, options);
    game.app.play_replay(&Replay::open(&SourceFile::new("replay", FORMAT_1_REPLAY), &BATTLE_CONTENT).unwrap());
    game
}

fn pick_element<Element: Copy>(dice: &mut Dice, elements: &[Element]) -> Element {
    elements[dice.roll_below("element", elements.len() as i64) as usize]
}

fn generate_key_event(dice: &mut Dice) -> KeyEvent {
    use KeyCode::*;
    KeyEvent::from(match dice.roll_below("key category", 20) {
        0..7 => Enter,
        7..16 => pick_element(dice, &[Up, Down, Down, Left, Right]),
        16..18 => pick_element(dice, &[Esc, Esc, Backspace, Tab]),
        _ => Char(pick_element(dice, &Vec::from_iter("?rixmtveqo15 zZéロ🐉".chars()))),
    })
}

/// The position may be up to 3 cells outside `screen_size`.
fn generate_mouse_event(dice: &mut Dice, screen_size: Size) -> MouseEvent {
    let x = dice.roll_below("x", i64::from(screen_size.width) + 3) as u16;
    let y = dice.roll_below("y", i64::from(screen_size.height) + 3) as u16;
    let kinds = [LEFT_CLICK, LEFT_CLICK, LEFT_CLICK, RIGHT_CLICK, MouseEventKind::ScrollUp, MouseEventKind::ScrollDown];
    create_mouse_event(pick_element(dice, &kinds), Position::new(x, y))
}

fn generate_screen_size(dice: &mut Dice) -> Size {
    match dice.roll_below("size category", 8) {
        0 => Size::new(dice.roll_below("width", 90) as u16, dice.roll_below("height", 30) as u16),
        1 | 2 => Size::new(dice.roll_between("width", 80, 170) as u16, dice.roll_between("height", 24, 50) as u16),
        _ => DEFAULT_SIZE,
    }
}

#[derive(PartialEq)]
enum InputKind {
    Resize,
    Mouse,
    Key,
}

struct Fuzzer {
    dice: Dice,
    total_input_count: usize,
    unvisited_markers: BTreeSet<&'static str>,
}

impl Fuzzer {
    fn send_random_inputs(&mut self, game: &mut AppDriver, game_index: usize) {
        let mut screen_size = DEFAULT_SIZE;
        for input_index in 0..MAX_INPUTS_PER_GAME {
            let input_kind = match self.dice.roll_below("input kind", 100) {
                ..2 => InputKind::Resize,
                2..12 => InputKind::Mouse,
                _ => InputKind::Key,
            };
            if input_kind == InputKind::Resize {
                screen_size = generate_screen_size(&mut self.dice);
            }
            // A mouse event needs the hit regions of a rendered frame. A key does not, and rendering is slow.
            if input_kind != InputKind::Key || input_index == 0 {
                let frame = format_buffer(&game.render_at_size(screen_size.width, screen_size.height));
                let is_too_small = screen_size.width < SCREEN_WIDTH || screen_size.height < SCREEN_HEIGHT;
                assert!(frame.contains('╯') || is_too_small, "game {game_index} rendered no window:\n{frame}");
                self.unvisited_markers.retain(|marker| !frame.contains(marker));
            }
            match input_kind {
                InputKind::Resize => {}
                InputKind::Mouse => game.app.handle_mouse_event(generate_mouse_event(&mut self.dice, screen_size)),
                InputKind::Key => game.app.handle_key_event(generate_key_event(&mut self.dice)),
            }
            game.advance_clock(TICK_DURATION * self.dice.roll_below("tick count", 150) as u32);
            self.total_input_count += 1;
            if game.app.has_quit() {
                break;
            }
        }
    }
}

/// Closes any open menus. If a battle then awaits a command, asserts that auto-battle finishes it.
#[track_caller]
fn assert_battle_can_finish(game: &mut AppDriver, game_index: usize) {
    game.render_buffer();
    for _ in 0..6 {
        game.app.key(Key::Back);
        game.advance_clock(ONE_MINUTE);
    }
    if game.app.has_quit() || !["─ Command ─", "Guard  "].iter().any(|marker| game.is_text_visible(marker)) {
        return;
    }
    game.app.key(Key::Auto);
    let has_finished = (0..200).any(|_| {
        for _ in 0..20 {
            game.advance_clock(ONE_MINUTE);
        }
        game.is_text_visible("Enter go on")
    });
    assert!(has_finished, "the battle of game {game_index} did not finish:\n{}", game.render_text());
}

#[track_caller]
fn assert_menus_can_quit(game: &mut AppDriver, game_index: usize) {
    for _ in 0..2 {
        if game.press_key(Key::Leave).is_text_visible("Leave?") {
            game.select("Quit");
        }
    }
    assert!(game.app.has_quit(), "game {game_index} did not quit:\n{}", game.render_text());
}

#[test]
fn random_input_reaches_every_screen_and_never_soft_locks() {
    let mut fuzzer = Fuzzer { dice: Dice::seeded(7), total_input_count: 0, unvisited_markers: SCREEN_MARKERS.into() };
    for game_index in 0.. {
        let sandbox = Sandbox::new();
        let mut game = start_game(game_index, &sandbox);
        fuzzer.send_random_inputs(&mut game, game_index);
        assert_battle_can_finish(&mut game, game_index);
        assert_menus_can_quit(&mut game, game_index);
        if fuzzer.total_input_count >= MIN_TOTAL_INPUTS {
            break;
        }
    }
    assert!(fuzzer.unvisited_markers.is_empty(), "screens not reached: {:?}", fuzzer.unvisited_markers);
}
