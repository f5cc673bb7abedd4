//! The journey's rules, on the isle test pack.

use drawsnear::battle::{Action, Progress};
use drawsnear::campaign::journey::{FieldUseError, Journey, JourneyEvent, Pace, TradeError};
use drawsnear::campaign::{Bout, RunTransition};
use drawsnear::content::{Content, dq1};
use drawsnear::document::{EntryKind, Id};
use drawsnear::lab::autoplay;
use drawsnear::rules::dq1::{Hero, Matchup};
use drawsnear::strategy::duel::{Plan, Strategy};

use crate::support::fixtures::ISLE_CONTENT;

const EAST: (i32, i32) = (1, 0);
const WEST: (i32, i32) = (-1, 0);

fn find_id<Entry: EntryKind>(name: &str) -> Id<Entry> {
    ISLE_CONTENT.names.find(name).unwrap()
}

fn find_command(name: &str) -> dq1::Command {
    ISLE_CONTENT.dq1.commands[find_id(name)]
}

fn create_journey(pace: Pace) -> Journey<'static> {
    Journey::new(&ISLE_CONTENT, None, pace, 1).unwrap()
}

fn walk_steps(journey: &mut Journey, direction: (i32, i32), step_count: usize) -> Vec<JourneyEvent> {
    (0..step_count).flat_map(|_| journey.move_hero(direction)).collect()
}

/// Plays the pending encounter with attacks only, and applies its result.
fn play_encounter(journey: &mut Journey) -> (RunTransition, Vec<JourneyEvent>) {
    let Bout::Duel(mut battle) = journey.build_setup().unwrap().bout(&ISLE_CONTENT) else { panic!("expected a duel") };
    while let Progress::Asking(_) = battle.advance().unwrap() {
        battle.submit(Action::Attack).unwrap();
    }
    journey.apply_battle_result(&battle)
}

#[test]
fn only_brisk_pace_scales_rewards_and_grants_safe_steps() {
    let mut authentic_journey = create_journey(Pace::Authentic);
    authentic_journey.buy_item(find_id("club")).unwrap();
    assert_eq!(authentic_journey.move_hero(WEST), [JourneyEvent::EncounterStarted]);
    play_encounter(&mut authentic_journey);

    let mut brisk_journey = create_journey(Pace::Brisk);
    brisk_journey.buy_item(find_id("club")).unwrap();
    assert_eq!([WEST, WEST, EAST, WEST, EAST].map(|direction| brisk_journey.move_hero(direction)), [[]; 5]);
    assert_eq!(brisk_journey.move_hero(WEST), [JourneyEvent::EncounterStarted]);
    play_encounter(&mut brisk_journey);
    assert_eq!(
        (authentic_journey.hero.exp, brisk_journey.hero.exp, brisk_journey.bestiary[&find_id("dummy")]),
        (7, 14, 1)
    );
}

#[test]
fn swamp_damage_can_kill_and_death_halves_gold() {
    let mut journey = create_journey(Pace::Brisk);
    journey.hero.hp = 2;
    journey.hero.gold = 201;
    journey.remaining_repel_steps = 50;
    assert_eq!(
        walk_steps(&mut journey, EAST, 2),
        [JourneyEvent::TerrainDamage(2), JourneyEvent::Died { gold_lost: 101 }]
    );
    assert_eq!(journey.hero.hp, 15);
    assert_eq!(journey.hero.gold, 100);
    assert_eq!(journey.remaining_repel_steps, 0);
    assert!(journey.get_current_town().is_some());
}

#[test]
fn best_armor_heals_each_step_and_prevents_swamp_damage() {
    let mut journey = create_journey(Pace::Brisk);
    journey.hero.hp = 2;
    journey.hero.armor = Some(find_id("erdricks-armor"));
    assert_eq!(walk_steps(&mut journey, EAST, 2), []);
    assert_eq!(journey.hero.hp, 4);
}

#[test]
fn repel_prevents_weak_encounters_until_it_expires() {
    let mut journey = create_journey(Pace::Authentic);
    journey.hero = Hero::at_level(&ISLE_CONTENT.dq1, 15, None);
    journey.use_ability(find_command("repel")).unwrap();
    journey.move_hero(WEST);
    let events: Vec<_> =
        (1..127).flat_map(|step_number| journey.move_hero(if step_number % 2 == 1 { WEST } else { EAST })).collect();
    assert_eq!(events, [JourneyEvent::RepelExpired]);
    assert_eq!(journey.move_hero(WEST), [JourneyEvent::EncounterStarted]);
}

#[test]
fn shop_deducts_trade_in_value_of_old_weapon() {
    let mut journey = create_journey(Pace::Brisk);
    journey.buy_item(find_id("club")).unwrap();
    assert_eq!(
        [find_id("club"), find_id("copper-sword"), find_id("clothes")].map(|item_id| journey.buy_item(item_id)),
        [TradeError::AlreadyOwned, TradeError::InsufficientGold, TradeError::NotAvailable].map(Err)
    );
    journey.hero.gold = 150;
    journey.buy_item(find_id("copper-sword")).unwrap();
    assert_eq!((journey.hero.gold, journey.hero.compute_attack(&ISLE_CONTENT.dq1)), (0, 14));
}

#[test]
fn spells_and_items_apply_only_in_valid_locations_and_errors_cost_no_mp() {
    let mut journey = create_journey(Pace::Brisk);
    journey.hero = Hero::at_level(&ISLE_CONTENT.dq1, 15, None);
    let initial_mp = journey.hero.mp;
    let town_position = journey.position;
    for (spell_id, expected_error) in [
        ("heal", FieldUseError::HpAlreadyFull),
        ("hurt", FieldUseError::OnlyInBattle),
        ("radiant", FieldUseError::OnlyInCaves),
        ("outside", FieldUseError::OnlyInCaves),
    ] {
        assert_eq!(journey.use_ability(find_command(spell_id)), Err(expected_error), "{spell_id}");
    }
    assert_eq!(journey.hero.mp, initial_mp);

    walk_steps(&mut journey, EAST, 3);
    let distant_square = journey.position.offset_by((3, 0));
    assert!(journey.get_current_map().dark && !journey.is_visible(distant_square));
    journey.use_ability(find_command("radiant")).unwrap();
    assert!(journey.is_visible(distant_square));
    assert_eq!(journey.use_ability(find_command("return")), Err(FieldUseError::NotInCaves));
    journey.use_ability(find_command("outside")).unwrap();
    journey.use_ability(find_command("return")).unwrap();
    assert_eq!(journey.position, town_position);
    assert_eq!(journey.light_radius, 0);
    assert_eq!(journey.hero.mp, initial_mp - 3 - 6 - 8);

    journey.hero.items.insert(find_id("silver-harp"), 1);
    journey.use_ability(find_command("silver-harp")).unwrap();
    assert!(journey.build_setup().is_some());
}

#[test]
fn defeating_last_guard_finishes_journey() {
    let mut journey = create_journey(Pace::Brisk);
    assert!(walk_steps(&mut journey, EAST, 5).ends_with(&[
        JourneyEvent::SpotReached(find_id("isle-chest")),
        JourneyEvent::GoldFound(30),
        JourneyEvent::ItemFound(find_id("hand-axe"))
    ]));
    assert_eq!(&*journey.find_next_goal().unwrap().text, "Beat the guard.");
    assert_eq!(walk_steps(&mut journey, EAST, 3), [JourneyEvent::EncounterStarted]);
    assert_eq!(
        play_encounter(&mut journey),
        (RunTransition::Cleared, vec![JourneyEvent::SpotReached(find_id("isle-guard"))])
    );
    assert!(journey.is_finished() && journey.find_next_goal().is_none());
}

#[test]
fn autoplay_finishes_built_in_journey_at_level_where_attack_only_strategy_loses() {
    let content = Content::built_in().unwrap();
    for seed in [0, 1, 48] {
        let report =
            autoplay::play_journey(Journey::new(&content, None, Pace::Brisk, seed).unwrap(), None, &mut |_, _| ());
        assert!(report.is_finished && (100..=230).contains(&report.battle_count), "{report:?}");
        let boss = content.dq1.enemies[content.names.find("dragonlord-1").unwrap()].clone();
        let matchup = Matchup::new(&content.dq1, Hero::at_level(&content.dq1, report.level, None), boss);
        assert!(Plan::new(&matchup, &Strategy::Rules(Vec::new())).unwrap().odds().unwrap().victory < 0.05);
    }
}

#[test]
fn spell_item_or_sale_without_effect_is_rejected_and_consumes_nothing() {
    let mut journey = create_journey(Pace::Brisk);
    journey.hero = Hero::at_level(&ISLE_CONTENT.dq1, 20, None);
    journey.hero.items.extend(["wings", "dragons-scale", "fairy-water"].map(|item_id| (find_id(item_id), 1)));
    journey.use_ability(find_command("repel")).unwrap();
    journey.hero.gold = 65_535;
    let expected_hero = journey.hero.clone();
    for command_id in ["return", "wings", "dragons-scale", "repel", "fairy-water"] {
        assert_eq!(journey.use_ability(find_command(command_id)), Err(FieldUseError::NoEffect), "{command_id}");
    }
    assert!(journey.sell_item(find_id("wings")).is_err());
    assert_eq!(journey.hero, expected_hero);
}
