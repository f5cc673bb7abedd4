//! Round-trip properties of saves, replays and command text, over randomly played games of the built-in content.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Game, Replay, Save};
use crate::battle::{Action, Command};
use crate::campaign::journey::{DIRECTIONS, Journey, JourneyMessage, Pace};
use crate::campaign::{Duels, Gauntlet, Run, RunTransition};
use crate::content::Content;
use crate::dice::Dice;
use crate::rules::dq1::Hero;
use crate::session::{BattleSession, BattleSetup, Bout};

const MAX_COMMANDS_PER_BATTLE: usize = 60;

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::built_in().unwrap());

fn choose_element<T: Copy>(dice: &mut Dice, elements: &[T]) -> T {
    elements[dice.roll_below("element index", elements.len() as i64) as usize]
}

/// Every command that the prompted battler can submit; empty if no battler is prompted.
fn list_legal_commands(battle: &Bout) -> Vec<Command> {
    let Some(actor) = battle.prompted_actor() else { return Vec::new() };
    let mut actions = vec![Action::Attack, Action::Guard, Action::Wait, Action::Flee, Action::Escape];
    actions.extend(battle.rules.list_skills(actor));
    actions.extend(battle.field.inventory.keys().map(|&item_id| Action::Item(item_id)));
    let mut commands = Vec::new();
    for action in actions {
        commands.push(action.into());
        commands.extend(battle.field.roster.iter_ids().map(|target| action.with_target(target)));
    }
    let step_cells = battle.rules.list_step_cells(&battle.field, actor);
    commands.extend(step_cells.into_iter().map(|cell| Command::from(Action::Step(cell))));
    commands.retain(|&command| battle.check(command).is_ok());
    commands
}

/// Submits up to `max_command_count` random legal commands. Half are attacks, so that some battles are won.
fn play_random_battle(setup: &BattleSetup, dice: &mut Dice, max_command_count: usize) -> BattleSession<'static> {
    let mut session = BattleSession::restore(&CONTENT, setup, &[]);
    while session.get_result().is_none() && session.commands().len() < max_command_count {
        let mut commands = list_legal_commands(&session.battle);
        if dice.roll_chance("attack only", 50) && commands.iter().any(|command| command.action == Action::Attack) {
            commands.retain(|command| command.action == Action::Attack);
        }
        session.submit(choose_element(dice, &commands)).unwrap();
    }
    session
}

fn create_random_run(dice: &mut Dice, seed: u64) -> Run<'static> {
    let level = dice.roll_between("level", 1, 30);
    if dice.roll_chance("duels", 40) {
        let set_ids: Vec<_> = CONTENT.dq1.sets.iter().map(|(set_id, _)| set_id).collect();
        let set_id = choose_element(dice, &set_ids);
        let hero = Hero::at_level(&CONTENT.dq1, level, None);
        Run::Duels(Duels::from_set(&CONTENT, set_id, hero, dice.roll_chance("fight levels", 50), seed))
    } else {
        let set_ids: Vec<_> = CONTENT.party.sets.iter().map(|(set_id, _)| set_id).collect();
        Run::Gauntlet(Gauntlet::new(&CONTENT, choose_element(dice, &set_ids), None, Some(level), seed))
    }
}

/// A run of a random built-in set after up to `battle_count` random battles.
fn play_random_run(dice: &mut Dice, seed: u64, battle_count: usize) -> Run<'static> {
    let mut run = create_random_run(dice, seed);
    for _ in 0..battle_count {
        if let Run::Gauntlet(gauntlet) = &mut run
            && !gauntlet.offered_reward_ids.is_empty()
        {
            gauntlet.claim_reward(choose_element(dice, &gauntlet.offered_reward_ids));
        }
        let session = play_random_battle(&run.setup(), dice, MAX_COMMANDS_PER_BATTLE);
        if run.apply_battle_result(&session.battle) == RunTransition::Cleared {
            break;
        }
    }
    run
}

/// A journey after `action_count` random actions, and all the messages that they produced.
fn play_random_journey(dice: &mut Dice, seed: u64, action_count: usize) -> (Journey<'static>, Vec<JourneyMessage>) {
    let pace = choose_element(dice, &[Pace::Brisk, Pace::Authentic]);
    let mut journey = Journey::new(&CONTENT, None, pace, seed).unwrap();
    let mut messages = Vec::new();
    for _ in 0..action_count {
        let events = match journey.build_setup() {
            Some(setup) => {
                let session = play_random_battle(&setup, dice, MAX_COMMANDS_PER_BATTLE);
                let (_, events) = journey.apply_battle_result(session.battle.as_duel().unwrap());
                events
            }
            None => {
                if let Some(town) = journey.get_current_town() {
                    let _ = journey.buy_item(choose_element(dice, &town.sells));
                }
                journey.move_hero(choose_direction(dice, &journey))
            }
        };
        messages.extend(journey.list_messages(&events));
    }
    (journey, messages)
}

/// Usually the direction of the next goal, so that the hero reaches spots.
fn choose_direction(dice: &mut Dice, journey: &Journey) -> (i32, i32) {
    if dice.roll_chance("follow route", 70)
        && let Some(next_square) = journey.find_route_to_goal().first()
    {
        return (next_square.x - journey.position.x, next_square.y - journey.position.y);
    }
    choose_element(dice, &DIRECTIONS)
}

/// Compares every field except the content, and `hero_after_reward`, which only the result screen uses.
fn assert_games_equal(actual_game: &Game, expected_game: &Game) {
    match (actual_game, expected_game) {
        (Game::Journey(actual), Game::Journey(expected)) => {
            assert_eq!(actual.pace, expected.pace);
            assert_eq!(actual.hero, expected.hero);
            assert_eq!(actual.position, expected.position);
            assert_eq!(actual.visited_spot_ids, expected.visited_spot_ids);
            assert_eq!(actual.last_town_id, expected.last_town_id);
            assert_eq!(actual.last_outdoor_position, expected.last_outdoor_position);
            assert_eq!(actual.remaining_repel_steps, expected.remaining_repel_steps);
            assert_eq!(actual.light_radius, expected.light_radius);
            assert_eq!(actual.steps_since_battle, expected.steps_since_battle);
            assert_eq!(actual.explored_squares, expected.explored_squares);
            assert_eq!(actual.bestiary, expected.bestiary);
            assert_eq!(actual.pending_encounter, expected.pending_encounter);
            assert_eq!(actual.stats, expected.stats);
            assert_eq!(actual.play_time, expected.play_time);
            assert_eq!(actual.seed, expected.seed);
            assert_eq!(actual.seed_counter, expected.seed_counter);
        }
        (Game::Set(Run::Duels(actual)), Game::Set(Run::Duels(expected))) => {
            assert_eq!(actual.setup(), expected.setup());
            assert_eq!(actual.set_id, expected.set_id);
            assert_eq!(actual.fight_index, expected.fight_index);
            assert_eq!(actual.flee_flags, expected.flee_flags);
            assert_eq!(actual.should_apply_fight_levels, expected.should_apply_fight_levels);
            assert_eq!(actual.retry_checkpoint, expected.retry_checkpoint);
            assert_eq!(actual.seed, expected.seed);
            assert_eq!(actual.battle_count, expected.battle_count);
        }
        (Game::Set(Run::Gauntlet(actual)), Game::Set(Run::Gauntlet(expected))) => {
            assert_eq!(actual.setup(), expected.setup());
            assert_eq!(actual.fight_range, expected.fight_range);
            assert_eq!(actual.gold, expected.gold);
            assert_eq!(actual.offered_reward_ids, expected.offered_reward_ids);
            assert_eq!(actual.flee_flags, expected.flee_flags);
            assert_eq!(actual.seed, expected.seed);
            assert_eq!(actual.battle_count, expected.battle_count);
        }
        _ => panic!("the restored game is of another kind"),
    }
}

fn assert_save_round_trips(save: &Save) {
    let json = save.to_json().unwrap();
    let restored_save = Save::from_json(&json, &CONTENT).unwrap();
    assert_games_equal(&restored_save.game, &save.game);
    assert_eq!(restored_save.commands, save.commands);
    assert_eq!(restored_save.messages, save.messages);
    assert!(!restored_save.is_battle_restarted);
    assert_eq!(restored_save.to_json().unwrap(), json);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn run_save_round_trips(seed: u64, battle_count in 0..6_usize, command_count in 0..12_usize) {
        let mut dice = Dice::seeded(seed);
        let run = play_random_run(&mut dice, seed, battle_count);
        let commands = play_random_battle(&run.setup(), &mut dice, command_count).commands().to_vec();
        assert_save_round_trips(&Save { commands, ..Save::new(Game::Set(run)) });
    }

    #[test]
    fn journey_save_round_trips(seed: u64, action_count in 0..150_usize, command_count in 0..4_usize) {
        let mut dice = Dice::seeded(seed);
        let (journey, messages) = play_random_journey(&mut dice, seed, action_count);
        let commands = match journey.build_setup() {
            Some(setup) => play_random_battle(&setup, &mut dice, command_count).commands().to_vec(),
            None => Vec::new(),
        };
        assert_save_round_trips(&Save { commands, messages, ..Save::new(Game::Journey(journey)) });
    }

    #[test]
    fn replay_round_trips(seed: u64, battle_count in 0..4_usize, command_count in 0..MAX_COMMANDS_PER_BATTLE) {
        let mut dice = Dice::seeded(seed);
        let setup = play_random_run(&mut dice, seed, battle_count).setup();
        let session = play_random_battle(&setup, &mut dice, command_count);
        let json = Replay::from_commands(&CONTENT, setup.clone(), session.commands()).to_json(&CONTENT);

        let restored_replay = Replay::from_json(&json, &CONTENT).unwrap();
        let (replayed_session, divergence) = restored_replay.play(&CONTENT);
        assert_eq!(restored_replay.setup, setup);
        assert_eq!(divergence, None);
        assert_eq!(replayed_session.commands(), session.commands());
        assert_eq!(replayed_session.get_result(), session.get_result());
        assert_eq!(restored_replay.to_json(&CONTENT), json);
    }

    #[test]
    fn parse_command_inverts_format_command(seed: u64, battle_count in 0..4_usize, command_count in 0..8_usize) {
        let mut dice = Dice::seeded(seed);
        let setup = play_random_run(&mut dice, seed, battle_count).setup();
        let battle = play_random_battle(&setup, &mut dice, command_count).battle;
        for command in list_legal_commands(&battle) {
            let command_text = battle.format_command(&CONTENT, command);
            assert_eq!(battle.parse_command(&CONTENT, &command_text), Ok(command), "{command_text}");
        }
    }
}
