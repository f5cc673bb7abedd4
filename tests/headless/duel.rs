//! The command queue of a `dq1` duel. `vectors` tests the formulas and the order of dice draws.

use std::assert_matches;

use drawsnear::battle::{Action, Battle, BattleError, CommandError, Progress};
use drawsnear::dice::Dice;
use drawsnear::rules::dq1::{Duel, Hero, HeroName, Matchup};

use crate::support::{BUILT_IN, EventFormatter};

fn parse_hero_name(text: &str) -> Result<HeroName, String> {
    text.to_owned().try_into()
}

fn find_action(command_id: &str) -> Action {
    BUILT_IN.dq1.commands[BUILT_IN.names.find(command_id).unwrap()].into()
}

/// Starts a duel against `enemy_id` at maximum HP. Ann acts first, and has 22 strength, 20 agility, 46 HP, 29 MP and
/// only the flute.
fn start_duel(enemy_id: &str) -> Battle<Duel<'static>> {
    let data = &BUILT_IN.dq1;
    let names = &BUILT_IN.names;
    let items = [(names.find("fairy-flute").unwrap(), 1)].into();
    let hero = Hero { name: parse_hero_name("Ann").ok(), items, ..Hero::without_gear(data, 8, None) };
    let matchup = Matchup::new(data, hero, data.enemies[names.find(enemy_id).unwrap()].clone());
    let mut battle = Duel::battle(matchup, Dice::from_rolls([0, 1, 255, 255]));
    assert_matches!(battle.advance(), Ok(Progress::Asking(_)));
    assert!(!battle.field.dice.is_script_exhausted());
    battle
}

/// Submits `command_id`, and asserts that the events up to the next prompt match `expected` and consume all `rolls`.
#[track_caller]
fn assert_command_events(battle: &mut Battle<Duel>, command_id: &str, rolls: &[u16], expected: &str) {
    let start_index = battle.field.history().len();
    battle.field.dice = Dice::from_rolls(rolls);
    battle.submit(find_action(command_id)).unwrap();
    battle.advance().unwrap();
    EventFormatter { roster: &battle.field.roster, names: &BUILT_IN.names }
        .assert_events(&battle.field.history()[start_index..], expected);
    assert_eq!(battle.field.dice.draw_count(), rolls.len(), "draw count");
}

#[test]
fn hero_and_enemy_commands_run_from_one_queue() {
    assert_command_events(
        &mut start_duel("wolf"),
        "attack",
        &[1, 255, 63, 0, 0, 0],
        "Ann queues attack; Wolf queues decide; Ann: attack > Wolf; Ann hits Wolf 3 melee =31
         Ann ends action; Ann ends turn
         Wolf starts turn; Wolf queues attack; Wolf: attack > Ann; Wolf hits Ann 8 melee =38
         Wolf ends action; Wolf ends turn
         round ends; round starts; Ann starts turn; Ann is prompted",
    );
}

#[test]
fn enemy_queue_entry_is_dropped_after_knockout() {
    // Rolls: no critical hit, the damage, no dodge, and the gold. The slime draws none.
    assert_command_events(
        &mut start_duel("slime"),
        "attack",
        &[1, 0, 63, 0],
        "Ann queues attack; Slime queues decide; Ann: attack > Slime; Ann hits Slime 5 melee =0; Ann knocks out Slime
         Ann ends action; Slime drops decide; reward 1 exp, 1 gold; Victory",
    );
}

#[test]
fn enemy_queue_entry_is_dropped_after_hero_flees() {
    let expected =
        "Ann queues flee; Wolf queues decide; Ann: flee > Wolf; Ann flees; Ann ends action; Wolf drops decide; Fled";
    assert_command_events(&mut start_duel("wolf"), "run", &[0, 0], expected);
}

#[test]
fn sleep_queues_extra_hero_action_before_enemy_entry() {
    let battle = &mut start_duel("wolf");
    assert_command_events(
        battle,
        "sleep",
        &[15],
        "Ann queues sleep; Wolf queues decide; Ann: sleep > Wolf; Ann spends 2 mp =27; Ann applies Asleep to Wolf
         Ann ExtraAction; Ann queues decide; Ann ends action; Ann is prompted",
    );
    assert_command_events(
        battle,
        "attack",
        &[1, 255, 2],
        "Ann queues attack; Ann: attack > Wolf; Ann hits Wolf 3 melee =31; Ann ends action; Ann ends turn
         Wolf starts turn; Wolf CannotAct; Wolf ends turn; round ends; round starts; Ann starts turn; Ann is prompted",
    );
}

#[test]
fn consecutive_extra_actions_are_unlimited() {
    let mut battle = start_duel("golem");
    let initial_draw_count = battle.field.dice.draw_count();
    for _ in 0..200 {
        battle.submit(find_action("flute")).unwrap();
        battle.advance().unwrap();
    }
    assert_eq!((battle.field.turn_count(), battle.field.dice.draw_count()), (1, initial_draw_count));
}

#[test]
fn rejected_command_consumes_no_turn_or_roll() {
    let mut battle = start_duel("wolf");
    battle.rules.matchup.can_run = false;
    let take_snapshot =
        |battle: &Battle<Duel>| (battle.field.history().len(), battle.field.dice.draw_count(), battle.prompted_actor());
    let initial_snapshot = take_snapshot(&battle);
    for (command_id, expected_error) in [
        ("run", CommandError::CannotFlee),
        ("healmore", CommandError::UnknownAction),
        ("herb", CommandError::OutOfStock),
    ] {
        assert_eq!(battle.submit(find_action(command_id)), Err(BattleError::InvalidCommand(expected_error)));
        battle.advance().unwrap();
        assert_eq!(take_snapshot(&battle), initial_snapshot);
    }
}

#[test]
fn non_ascii_hero_name_has_deterministic_stat_growth() {
    let compute_stats = |text| {
        let hero = Hero::without_gear(&BUILT_IN.dq1, 8, Some(parse_hero_name(text).unwrap()));
        [hero.strength, hero.agility, hero.max_hp, hero.max_mp]
    };
    // The code points of these names sum to 5 and 7 modulo 16, which are the values of `B` and `D`.
    assert_eq!(compute_stats("トロ"), [22, 19, 46, 27]);
    assert_eq!(compute_stats("トロ"), compute_stats("B"));
    assert_eq!(compute_stats("Яи"), compute_stats("D"));
    assert!(parse_hero_name(&"e\u{301}".repeat(8)).is_ok());
    assert!(["", "ありがとうさようなら", "a\u{1b}"].into_iter().all(|text| parse_hero_name(text).is_err()));
}
