//! The journey in the binary on a pseudo-terminal.

use std::time::Duration;

use drawsnear::dice::Dice;
use drawsnear::storage::{Game, Save, SaveSlot, SlotContents};

use crate::support::fixtures::ISLE_CONTENT;
use crate::support::pty::{BACKSPACE, CTRL_C, ENTER, ESCAPE, LEFT, PtySession, RIGHT};
use crate::support::sandbox::Sandbox;

const ISLE_ARGUMENTS: &str = "--pack isle.toml --speed instant --calm --seed 1";

/// Starts a journey at the authentic pace, where every step in the isle's wild region starts an encounter.
fn start_authentic_journey(sandbox: &Sandbox) -> PtySession {
    let mut game = PtySession::spawn(sandbox, ISLE_ARGUMENTS);
    game.select_default("The Isle").wait_for_text("Choose a slot").select("Slot 1").wait_for_text("Your name");
    game.press_keys("Hawkq").wait_for_text("Hawkq_").press_keys(BACKSPACE).press_keys(ENTER);
    game.select("Authentic").dismiss_page("Hawk steps off the boat.").wait_for_text("One street.");
    game
}

fn extract_status_window(screen: &str) -> String {
    screen
        .lines()
        .take(11)
        .map(|row| row.chars().skip(1).take(16).collect::<String>())
        .filter(|row| row.starts_with('│'))
        .collect()
}

#[test]
fn journey_resumes_mid_battle_after_ctrl_c_and_saves_on_sigterm() {
    let sandbox = Sandbox::new();
    let mut game = start_authentic_journey(&sandbox);
    game.select("Shop").wait_for_text("Copper Sword").select("Club");
    game.wait_for_text("▶ No").select("Yes").wait_for_text("Gold 140");
    game.press_keys(ESCAPE)
        .wait_for_text("One street.")
        .press_keys(ESCAPE)
        .wait_for_text("Enter town")
        .press_keys(LEFT)
        .wait_for_text("▶ Fight");
    game.select("Fight").wait_for_text("swings the Club").press_keys("o").wait_for_text("/12");
    let screen_before_quit = game.get_screen_text();
    let scene_border = screen_before_quit.lines().nth(16).unwrap();
    let enemy_hp_label = scene_border.split(['─', '╰', '╯']).find(|segment| segment.contains("/12")).unwrap();
    assert_eq!(game.press_keys(CTRL_C).wait_for_exit(), 0);

    let mut game = PtySession::spawn(&sandbox, ISLE_ARGUMENTS);
    game.select_default("Continue").select("Slot 1: Hawk, LV 1");
    game.wait_for_text("▶ Fight").press_keys("o").wait_for_text(enemy_hp_label);
    assert_eq!(extract_status_window(&game.get_screen_text()), extract_status_window(&screen_before_quit));
    game.press_keys("x").dismiss_page("Victory!").dismiss_page("reaches level 2").wait_for_text("Find the chest.");
    assert_eq!(game.send_signal("TERM").wait_for_exit(), 0);
    PtySession::spawn(&sandbox, ISLE_ARGUMENTS).select_default("Continue").wait_for_text("Hawk, LV 2");
}

/// Resumes one journey 100 times, and kills it after a random delay each time.
fn assert_save_loads_after_each_kill(seed: u64) {
    let sandbox = Sandbox::new();
    let mut dice = Dice::seeded(seed);
    start_authentic_journey(&sandbox).press_keys(CTRL_C).wait_for_exit();
    let mut previous_step_count = 0;
    for _ in 0..100 {
        let mut game = PtySession::spawn(&sandbox, ISLE_ARGUMENTS);
        // Each step enters the town or starts a battle, and both write the save.
        let keys = [LEFT, RIGHT, ENTER, ENTER, BACKSPACE];
        let input = String::from_iter((0..150).map(|_| keys[dice.roll_below("key", 5) as usize]));
        game.select_default("Continue").select_default("Slot 1").press_keys(&input);
        std::thread::sleep(Duration::from_micros(dice.roll_below("delay", 30_000) as u64));
        game.send_signal("KILL").wait_for_exit();

        let (_, contents) = SaveSlot::open(&sandbox.get_save_path("journey-1.json"), &ISLE_CONTENT);
        let SlotContents::Loaded(Save { game: Game::Journey(journey), .. }) = contents else {
            panic!("expected a journey save, got {contents:?}")
        };
        assert!(journey.stats.step_count >= previous_step_count);
        previous_step_count = journey.stats.step_count;
    }
    assert!(previous_step_count > 0, "every process was killed before it saved a step");
}

#[test]
fn save_loads_after_sigkill_at_any_time() {
    std::thread::scope(|scope| {
        for seed in 0..2 {
            scope.spawn(move || assert_save_loads_after_each_kill(seed));
        }
    });
}
