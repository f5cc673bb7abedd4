//! The three built-in idols.

use drawsnear::battle::{Attribute, CommandError, Cost, Mutation};

use crate::support::PartyFixture;

/// Ann is at the front of lane 1 and Bo at its back. Imp A is at the back of lane 1, and Rat B in lane 0.
fn create_idol_fixture(idols: &str) -> PartyFixture {
    let enemies = "{ monster = 'imp', cells = [['back', 1]] }, { monster = 'rat', cells = [['middle', 0]] }";
    let fight_toml =
        format!("grid = true\nhero_cells = [['front', 1], ['back', 1]]\nfoes = [{enemies}]\nidols = [{idols}]");
    PartyFixture::with_heroes("ann bo", &fight_toml)
}

/// Runs a round in which every battler waits, and asserts that the first idol's turn matches `expected`.
#[track_caller]
fn assert_idol_turn(fixture: &mut PartyFixture, rolls: &[u16], expected: &str) {
    for hero in ["Ann", "Bo"] {
        fixture.assert_turn(&["wait"], &[], &format!("{hero}: wait"));
    }
    for enemy in ["Imp A", "Rat B"] {
        fixture.assert_turn(&[], &[], &format!("{enemy}: wait"));
    }
    fixture.assert_turn(&[], rolls, expected);
}

const LANE_1_DAMAGE_EVENTS: &str = "Ember Brazier: attack > Ann, Imp A
    Ember Brazier hits Ann 20 idol fire =80; Ember Brazier hits Imp A 40 idol fire =60";

#[test]
fn brazier_damages_foremost_battlers_and_reverses_at_last_lane() {
    let mut fixture = create_idol_fixture("{ idol = 'ember-brazier', lane = 1 }");
    assert_idol_turn(&mut fixture, &[], &format!("{LANE_1_DAMAGE_EVENTS}; Ember Brazier moves aisle 1 > aisle 2"));
    assert_idol_turn(&mut fixture, &[], "Ember Brazier: attack; Ember Brazier moves aisle 2 > aisle 1");
    for name in ["Ann", "Imp A"] {
        fixture.set_hp(name, 100);
    }
    assert_idol_turn(&mut fixture, &[], &format!("{LANE_1_DAMAGE_EVENTS}; Ember Brazier moves aisle 1 > aisle 0"));
}

#[test]
fn idol_cannot_move_into_occupied_lane() {
    let mut fixture = create_idol_fixture("{ idol = 'ember-brazier', lane = 1 }, { idol = 'moon-well', lane = 2 }");
    assert_idol_turn(&mut fixture, &[], LANE_1_DAMAGE_EVENTS);
    fixture.assert_turn(&[], &[], "Moon Well: attack");
}

#[test]
fn attack_triggers_idol_without_movement_or_rolls() {
    let mut fixture = create_idol_fixture("{ idol = 'ember-brazier', lane = 1 }");
    fixture.assert_command_rejected("zap > Ember Brazier", CommandError::InvalidTarget);
    fixture.assert_turn(
        &["attack > Ember Brazier"],
        &[],
        &format!("Ann: attack > Ember Brazier; {LANE_1_DAMAGE_EVENTS}"),
    );
}

#[test]
fn well_heals_its_lane_and_moves_toward_weakest_battler() {
    let mut fixture = create_idol_fixture("{ idol = 'moon-well', lane = 1 }");
    let actor = fixture.find_battler("Ann");
    fixture
        .battle
        .apply_mutation(Mutation::PayCost { actor, cost: Cost::Attribute(Attribute::Mp), amount: 8 })
        .unwrap();
    for (name, hp) in [("Ann", 50), ("Bo", 95), ("Rat B", 55)] {
        fixture.set_hp(name, hp);
    }
    // Bo's maximum MP is 0.
    assert_idol_turn(
        &mut fixture,
        &[],
        "Moon Well: attack > Ann, Bo, Imp A; Moon Well heals Ann 10 =60; Moon Well adds 5 mp to Ann =7
         Moon Well heals Bo 5 =100; Moon Well heals Imp A 0 =100; Moon Well adds 0 mp to Imp A =100
         Moon Well moves aisle 1 > aisle 0",
    );
}

#[test]
fn totem_swaps_front_and_back_columns_and_moves_randomly() {
    let swap_events = "Gale Totem: attack > Ann, Bo, Imp A
        Ann moves front 1 > back 1; Bo moves back 1 > front 1; Imp A moves back 1 > front 1
        Gale Totem buffs Ann agi 1 for 2; Gale Totem buffs Bo agi 1 for 2; Gale Totem buffs Imp A agi 1 for 2";
    for (roll, move_event) in
        [(0, "Gale Totem moves aisle 1 > aisle 0"), (1, ""), (2, "Gale Totem moves aisle 1 > aisle 2")]
    {
        assert_idol_turn(
            &mut create_idol_fixture("{ idol = 'gale-totem', lane = 1 }"),
            &[roll],
            &format!("{swap_events}; {move_event}"),
        );
    }
    // The middle column is not swapped, and the idol cannot move below lane 0.
    assert_idol_turn(&mut create_idol_fixture("{ idol = 'gale-totem', lane = 0 }"), &[0], "Gale Totem: attack");
}
