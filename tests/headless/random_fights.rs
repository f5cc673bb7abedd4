//! Invariants of party fights, checked on generated packs under every turn system.

use std::collections::BTreeSet;

use drawsnear::battle::{Action, Battle, Command, Event, Progress, Roster};
use drawsnear::campaign::Gauntlet;
use drawsnear::content::Content;
use drawsnear::content::party::{KO_STATE_ID, TurnSystemKind};
use drawsnear::dice::Dice;
use drawsnear::document::SourceFile;
use drawsnear::rules::party::{Encounter, PartyRules};
use drawsnear::strategy::auto;

use crate::support::{RANDOM_FIGHT_COUNT, generate_random_pack};

const PACK_COUNT: u64 = 60;
const MAX_TURN_COUNT: u32 = 3000;
const TURN_SYSTEMS: [TurnSystemKind; 4] =
    [TurnSystemKind::Alternate, TurnSystemKind::Speed, TurnSystemKind::Faction, TurnSystemKind::Charge];

/// Asserts the invariants that `roster` must satisfy when `event` is emitted.
fn assert_invariants(roster: &Roster, event: &Event) {
    for battler_id in roster.iter_ids() {
        let battler = &roster[battler_id];
        assert!(battler.attributes.iter().all(|(_, value)| (0..=value.max).contains(&value.current)), "{battler:?}");
        if let Some(cell) = battler.cell
            && !battler.is_hidden
        {
            let occupant = roster.find_occupant(battler.faction, cell);
            assert_eq!(occupant, Some(battler_id), "two battlers occupy {cell:?} at {event:?}");
        }
    }
    if let Event::TurnStarted { actor } | Event::CommandRequested { actor } | Event::ActionStarted { actor, .. } =
        *event
    {
        assert!(roster[actor].is_active(), "{event:?} of {:?}", roster[actor]);
    }
    if let Event::TurnEnded { .. } = event {
        for battler in roster.iter_ids().map(|id| &roster[id]).filter(|battler| battler.hp().max > 0) {
            let knockout_flags = [battler.hp().current == 0, battler.find_state(KO_STATE_ID).is_some()];
            assert_eq!(knockout_flags, [battler.is_knocked_out; 2], "{battler:?}");
            assert!(!battler.is_knocked_out || battler.states.len() == 1 && battler.buffs.is_empty(), "{battler:?}");
        }
    }
}

/// Returns the command of `auto::choose` with probability 0.5, and otherwise a random valid command.
fn choose_command(battle: &Battle<PartyRules>, command_dice: &mut Dice) -> Command {
    let state = &battle.field;
    let actor = battle.prompted_actor().unwrap();
    if command_dice.roll_chance("auto", 50) {
        return auto::choose(battle, actor, true);
    }
    let skill_actions = battle.rules.get_stats(actor).skills.iter().map(|&skill_id| Action::Skill(skill_id));
    let item_actions = state.inventory.keys().map(|&item_id| Action::Item(item_id));
    let mut commands = Vec::new();
    for action in skill_actions.chain(item_actions).chain([Action::Attack, Action::Guard]) {
        commands.extend(state.roster.iter_ids().map(|target| action.with_target(target)));
    }
    commands.extend(battle.rules.iter_step_cells(state, actor).map(|cell| Command::from(Action::Step(cell))));
    commands.push(Action::Flee.into());
    commands.retain(|&command| battle.check(command).is_ok());
    commands[command_dice.roll_below("command", commands.len() as i64) as usize]
}

fn run_battle<'content>(
    encounter: Encounter<'_, 'content>,
    seed: u64,
    configure_battle: fn(&mut Battle<PartyRules>),
) -> Battle<PartyRules<'content>> {
    let mut battle = encounter.into_battle(Dice::seeded(seed));
    let mut command_dice = Dice::seeded(!seed);
    configure_battle(&mut battle);
    while matches!(battle.advance().unwrap(), Progress::Asking(_)) && battle.field.turn_count() < MAX_TURN_COUNT {
        battle.submit(choose_command(&battle, &mut command_dice)).unwrap();
    }
    battle
}

fn format_final_state(battle: &Battle<PartyRules>) -> String {
    let state = &battle.field;
    let progress = (state.status(), state.turn_count(), state.dice.draw_count());
    format!("{:?}", (progress, &state.roster, &state.inventory, &battle.rules.rewards))
}

#[test]
fn random_fights_terminate_preserve_invariants_and_are_deterministic() {
    let mut outcomes = BTreeSet::new();
    for pack_seed in 0..PACK_COUNT {
        let pack_file = SourceFile::new("random.toml", generate_random_pack(pack_seed));
        let content = Content::with_packs(vec![vec![pack_file]]).unwrap_or_else(|error| panic!("{error}"));
        let run = Gauntlet::new(&content, content.names.find("random").unwrap(), None, None, 0);
        for turn_system in TURN_SYSTEMS {
            for (fight_index, fight) in content.party.sets[run.set_id].fights.iter().enumerate() {
                // If the test fails, the last such line of its captured output identifies the case.
                println!("pack {pack_seed}, fight {fight_index}, {turn_system:?}");
                let encounter = Encounter {
                    data: &content.party,
                    fight,
                    default_turn_system: turn_system,
                    members: &run.members,
                    inventory: &run.inventory,
                };
                let seed = pack_seed * RANDOM_FIGHT_COUNT as u64 + fight_index as u64;
                let checked_battle = run_battle(encounter, seed, |battle| {
                    battle.field.add_listener(|roster, event, _| assert_invariants(roster, event));
                });
                let outcome = checked_battle.outcome().expect("the battle ends within `MAX_TURN_COUNT` turns");
                assert_eq!(checked_battle.field.history().last().unwrap().event, Event::BattleEnded { outcome });
                let repeated_battle = run_battle(encounter, seed, |_| ());
                assert!(checked_battle.field.history() == repeated_battle.field.history());
                let unrecorded_battle = run_battle(encounter, seed, |battle| battle.field.disable_history());
                assert_eq!(format_final_state(&checked_battle), format_final_state(&unrecorded_battle));
                outcomes.insert(outcome);
            }
        }
    }
    assert_eq!(outcomes.len(), 4, "the packs must produce all four outcomes: {outcomes:?}");
}
