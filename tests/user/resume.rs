//! Quitting at any point and resuming, also in another language or with an extra pack, gives the same game.

use std::sync::LazyLock;

use drawsnear::campaign::journey::{DIRECTIONS, Journey, Pace};
use drawsnear::campaign::{Duels, Gauntlet, Run};
use drawsnear::content::{Content, TextKey};
use drawsnear::dice::Dice;
use drawsnear::document::SourceFile;
use drawsnear::rules::dq1::Hero;
use drawsnear::storage::{Game as SavedGame, Save, SaveSlot, get_journey_path, get_set_path, list_save_paths};
use drawsnear::strategy::duel::Strategy;
use drawsnear::tui::{Key, Options};

use crate::support::app_driver::{AppDriver, create_storage_options};
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::{ISLE_CONTENT, ISLE_PACK};
use crate::support::sandbox::Sandbox;

const MAX_STATE_COUNT: usize = 90;

/// Built-in, Japanese, and with an extra pack. That pack changes no built-in entry, but its spell shifts the command
/// index of every item.
static CONTENT_VARIANTS: LazyLock<[Content; 3]> = LazyLock::new(|| {
    let extra_file =
        SourceFile::new("extra.toml", "[[spell]]\nid = 'zap'\nlike = 'hurt'\nname = 'Zap'\n[[fight]]\nenemy = 'slime'");
    [
        Content::built_in().unwrap(),
        Content::with_packs_and_language(Vec::new(), "ja").unwrap(),
        Content::with_packs(vec![vec![extra_file]]).unwrap(),
    ]
});

static JAPANESE_ISLE_CONTENT: LazyLock<Content> = LazyLock::new(|| {
    Content::with_packs_and_language(vec![vec![SourceFile::new("isle.toml", ISLE_PACK)]], "ja").unwrap()
});

/// Starts a new `App`, and loads the only save in `sandbox`.
fn resume_game(sandbox: &Sandbox, content: &'static Content) -> AppDriver {
    let rules = content.dq1.strategies[content.names.find("caster").unwrap()].rules.clone();
    let options =
        Options { is_plain: true, duel_strategy: Some(Strategy::Rules(rules)), ..create_storage_options(sandbox) };
    let mut game = AppDriver::new(content, options);
    game.select(content.text.get(TextKey::TitleContinue)).press_key(Key::Confirm);
    game
}

/// Quits and drops `game`, which releases the lock on its save slot.
fn quit_game(mut game: AppDriver) {
    game.app.key(Key::Quit);
}

fn store_game(sandbox: &Sandbox, saved_game: SavedGame, content: &Content) {
    let save_directory = sandbox.create_storage_paths().save_directory;
    let path = match &saved_game {
        SavedGame::Journey(_) => get_journey_path(&save_directory, 0),
        SavedGame::Set(run) => get_set_path(&save_directory, content, run.get_whole_set().unwrap()),
    };
    let (mut slot, _) = SaveSlot::open(&path, content);
    slot.write(&Save::new(saved_game)).unwrap();
}

fn create_duel_set(set_id: &str, level: i64, seed: u64) -> SavedGame<'static> {
    let content = &CONTENT_VARIANTS[0];
    let hero = Hero::at_level(&content.dq1, level, None);
    SavedGame::Set(Run::Duels(Duels::from_set(content, content.names.find(set_id).unwrap(), hero, false, seed)))
}

fn create_party_set(set_id: &str, seed: u64) -> SavedGame<'static> {
    let content = &CONTENT_VARIANTS[0];
    SavedGame::Set(Run::Gauntlet(Gauntlet::new(content, content.names.find(set_id).unwrap(), None, None, seed)))
}

fn serialize_state(game: &AppDriver) -> String {
    game.app.create_save().unwrap().to_json().unwrap()
}

/// The keys to try until one changes the state. They depend only on `save`, and auto-battle gives every command.
fn list_candidate_keys(save: &Save) -> Vec<Key> {
    match &save.game {
        SavedGame::Journey(_) if !save.messages.is_empty() => vec![Key::Confirm],
        SavedGame::Journey(journey) if journey.pending_encounter.is_none() => {
            let next_square = journey.find_route_to_goal()[0];
            let direction = DIRECTIONS.into_iter().find(|&offset| journey.position.offset_by(offset) == next_square);
            let mut arrow_keys = [Key::Up, Key::Right, Key::Down, Key::Left].into_iter();
            let arrow_key = arrow_keys.find(|key| key.to_direction() == direction).unwrap();
            vec![arrow_key, Key::Back, arrow_key]
        }
        _ => [Key::Auto, Key::Auto, Key::Auto, Key::Auto, Key::Confirm].repeat(2),
    }
}

/// Presses keys until the serialized state differs from `previous_state`, and returns the new state.
fn advance_state(game: &mut AppDriver, previous_state: &str) -> String {
    for key in list_candidate_keys(&game.app.create_save().unwrap()) {
        game.app.key(key);
        let state = serialize_state(game);
        if state != previous_state {
            return state;
        }
    }
    panic!("no key changes the state {previous_state}");
}

/// Plays `initial_game`, quitting and resuming at `quit_percent` of its states, and returns every state.
fn record_states(initial_game: &SavedGame<'static>, quit_percent: i64, dice: &mut Dice) -> Vec<String> {
    let sandbox = Sandbox::new();
    let save_directory = sandbox.create_storage_paths().save_directory;
    store_game(&sandbox, initial_game.clone(), &CONTENT_VARIANTS[0]);
    let mut game = resume_game(&sandbox, &CONTENT_VARIANTS[0]);
    let mut states = vec![serialize_state(&game)];
    // Finishing a set deletes its save.
    while states.len() < MAX_STATE_COUNT && !list_save_paths(&save_directory).is_empty() {
        let previous_state = states.last().unwrap();
        if dice.roll_chance("quit", quit_percent) {
            quit_game(game);
            game = resume_game(&sandbox, &CONTENT_VARIANTS[dice.roll_below("content", 3) as usize]);
            assert_eq!(&serialize_state(&game), previous_state);
        }
        states.push(advance_state(&mut game, previous_state));
    }
    states
}

#[test]
fn resuming_at_any_prompt_gives_same_states() {
    for seed in 0..3 {
        for initial_game in [
            create_duel_set("woods", 5, seed),
            create_duel_set("throne", 19, seed),
            create_party_set("gauntlet", seed),
            create_party_set("showcase", seed),
            SavedGame::Journey(Journey::new(&CONTENT_VARIANTS[0], None, Pace::Authentic, seed).unwrap()),
        ] {
            let mut dice = Dice::seeded(seed);
            let expected_states = record_states(&initial_game, 0, &mut dice);
            assert!(expected_states.len() > 10, "{expected_states:?}");
            let actual_states = record_states(&initial_game, 40, &mut dice);
            for (state_index, (actual, expected)) in actual_states.iter().zip(&expected_states).enumerate() {
                assert_eq!(actual, expected, "seed {seed}, state {state_index}");
            }
        }
    }
}

#[test]
fn ending_resumes_from_final_victory_and_from_each_page() {
    let sandbox = Sandbox::new();
    let mut journey = Journey::new(&ISLE_CONTENT, None, Pace::Brisk, 1).unwrap();
    journey.hero.strength = 7;
    journey.buy_item(ISLE_CONTENT.names.find("copper-sword").unwrap()).unwrap();
    while journey.pending_encounter.is_none() {
        journey.move_hero((1, 0));
    }
    store_game(&sandbox, SavedGame::Journey(journey), &ISLE_CONTENT);
    let mut game = resume_game(&sandbox, &ISLE_CONTENT);
    game.confirm_until_visible("Victory", 50);
    for current_page in ["Victory", "The isle is saved.", "Thank you for playing."] {
        quit_game(game);
        game = resume_game(&sandbox, &ISLE_CONTENT);
        assert_contains_all(&game.render_text(), &[current_page]);
        let next_page = if current_page == "Victory" { "The isle is saved." } else { "Thank you for playing." };
        game.confirm_until_visible(next_page, 5);
    }
    quit_game(game);
    let screen = resume_game(&sandbox, &JAPANESE_ISLE_CONTENT).render_text();
    assert_contains_all(&screen, &[JAPANESE_ISLE_CONTENT.text.get(TextKey::EndingThanks)]);
}

#[test]
fn queued_command_can_be_undone_after_resuming() {
    let sandbox = Sandbox::new();
    let content = &CONTENT_VARIANTS[0];
    store_game(&sandbox, create_party_set("gauntlet", 1), content);
    resume_game(&sandbox, content)
        .select("To battle")
        .attack_default_target()
        .attack_default_target()
        .press_key(Key::Quit);
    let mut game = resume_game(&sandbox, content);
    assert_contains_all(&game.render_text(), &["✓ Brannoc", "✓ Wren"]);
    assert!(!game.press_key(Key::Back).is_text_visible("✓ Wren"));
}

#[test]
fn battle_log_is_reset_between_games() {
    let mut game = AppDriver::start_journey(Options::default());
    game.select("Set out").walk_until_encounter().confirm_until_visible("Arrows walk", 50);
    game.press_key(Key::Leave).select("Title screen").select("The Gauntlet");

    let screen = game.press_key(Key::ReadLog).render_text();
    assert!(screen.contains("Battle log") && !screen.contains("Dummy"), "{screen}");
}
