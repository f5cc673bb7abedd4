//! The four turn systems. Agility: Ann 10, Bo 30, Rat 20, Bat 30.

use drawsnear::battle::{
    Action, Allegiance, AlternatingTurns, ChargeTurns, Controller, FactionTurns, Mutation, Progress, Roster,
    SpeedTurns, TurnPhase,
};

use crate::support::{
    ANN, ATTACK_ROLLS, BAT, BO, PartyFixture, RAT, StubFixture, create_battler, create_kill, create_roster,
};

/// No battler is prompted, so `begin_turn` completes under every turn system.
fn create_ai_roster() -> Roster {
    let mut roster = create_roster();
    roster[ANN].controller = Controller::Ai;
    roster
}

#[test]
fn alternating_turns_follow_roster_order_from_first_actor() {
    StubFixture::new(create_roster()).assert_turn_order("| Ann Bo Rat Bat | Ann Bo");
    let mut fixture = StubFixture::new_unstarted(create_roster(), AlternatingTurns::default(), &[]);
    fixture.battle.rules.first_actor = Some(RAT);
    fixture.battle.start().unwrap();
    fixture.assert_turn_order("| Rat Bat Ann Bo | Rat Bat");
}

#[test]
fn speed_turns_collect_all_commands_then_run_fastest_first() {
    let mut fixture = StubFixture::with_turns(create_roster(), SpeedTurns::default(), &[]);
    assert_eq!(fixture.battle.advance(), Ok(Progress::Asking(ANN)));
    assert_eq!(fixture.battle.field.phase(), TurnPhase::Idle);
    fixture.battle.submit(Action::Attack.with_target(RAT)).unwrap();
    fixture.battle.advance().unwrap();
    fixture.assert_events(
        "round starts; Ann is prompted; Ann queues attack > Rat; Bo queues wait; Rat queues wait; Bat queues wait
         Bo starts turn; Bo ends turn; Bat starts turn; Bat ends turn; Rat starts turn; Rat ends turn
         Ann starts turn; Ann hits Rat 4 physical =6; Ann ends turn; round ends; round starts; Ann is prompted",
    );
}

#[test]
fn party_battler_speed_is_minimum_over_its_actions() {
    let mut fixture = PartyFixture::with_heroes("cy", "turns = 'speed'\nfoes = [{ monster = 'rat' }]");
    // One draw for the extra action, then 50 + 21 + 100 and 50 + 3 against the rat's 50 + 4.
    fixture.assert_turn(&["fast-zap > Rat", "wait"], &[0, 21, 3, 4], "Rat: wait");
    fixture.assert_turn(&[], &[0, 0], "Cy: fast-zap > Rat; Cy hits Rat 10 magic =90; Cy: wait");
}

#[test]
fn faction_turns_start_at_random_faction_and_end_with_neutrals() {
    let create_faction_roster = || {
        let roster = create_roster().with_faction("neutrals", Allegiance::Neutral, [create_battler("Cow", 99)]);
        roster.with_faction("wolves", Allegiance::Hostile, [create_battler("Wolf", 1)])
    };
    for (roll, order) in
        [(0, "Bo Ann Bat Rat Wolf Cow"), (1, "Bat Rat Wolf Bo Ann Cow"), (2, "Wolf Bo Ann Bat Rat Cow")]
    {
        let mut fixture = StubFixture::with_turns(create_faction_roster(), FactionTurns::default(), &[roll]);
        fixture.assert_turn_order(&format!("| {order} | {order}"));
        assert_eq!(fixture.battle.field.dice.draw_count(), 1);
    }
}

#[test]
fn faction_turns_guard_every_battler_until_its_first_turn() {
    let mut fixture = PartyFixture::with_start_events(
        "ann",
        "turns = 'faction'\nfoes = [{ monster = 'rat' }]",
        &[0],
        "battle starts",
    );
    fixture.assert_turn(
        &["attack > Rat"],
        &[0, 99, 1, 0, 0],
        "Ann: attack > Rat; Rat Guarded; Ann hits Rat 10 melee =90",
    );
    fixture.assert_turn(&[], &[], "Rat: wait");
    fixture.assert_turn(&["attack > Rat"], &ATTACK_ROLLS, "Ann: attack > Rat; Ann hits Rat 20 melee =70");
}

#[test]
fn charge_turns_select_highest_gauge() {
    // At tick 34 Bo and Bat have 1020, at 50 Rat has 1000, at 67 Bo and Bat 1010, and at 100 all four 1000.
    let mut fixture = StubFixture::with_turns(create_roster(), ChargeTurns::default(), &[]);
    assert_eq!(fixture.battle.preview_turn_order(), [BO, BAT, RAT, BO, BAT, ANN, BO, RAT]);
    fixture.assert_turn_order("| Bo Bat Rat Bo | Bat Ann Bo Rat | Bat");
}

#[test]
fn charge_gauge_fills_at_zero_agility() {
    let roster = Roster::default().with_faction("heroes", Allegiance::Player, [create_battler("Ann", 0)]);
    let roster = roster.with_faction("monsters", Allegiance::Hostile, [create_battler("Rat", 2)]);
    StubFixture::with_turns(roster, ChargeTurns::default(), &[]).assert_turn_order("| Rat Ann | Rat Rat");
}

#[test]
fn knockout_removes_battler_from_order_and_revival_grants_no_turn() {
    let cases = [
        (StubFixture::new(create_roster()), "| Ann Bo", "Rat | Ann Bo Rat Bat"),
        (StubFixture::with_turns(create_ai_roster(), SpeedTurns::default(), &[]), "| Bo", "Rat Ann | Bo Bat Rat Ann"),
        (StubFixture::with_turns(create_roster(), FactionTurns::default(), &[0]), "| Bo", "Ann Rat | Bo Ann Bat Rat"),
    ];
    for (mut fixture, order_before, order_after) in cases {
        fixture.assert_turn_order(order_before);
        // Bo has had its turn, and Bat has not.
        for target in [BO, BAT] {
            fixture.battle.apply_mutation(create_kill(target)).unwrap();
            assert!(!fixture.battle.preview_turn_order().contains(&target));
            fixture.battle.apply_mutation(Mutation::Revive { target, hp: 1 }).unwrap();
        }
        fixture.assert_turn_order(order_after);
    }
}

#[test]
fn charge_gauge_resets_on_revival() {
    let mut fixture = StubFixture::with_turns(create_roster(), ChargeTurns::default(), &[]);
    fixture.assert_turn_order("| Bo");
    fixture.assert_mutation_events(create_kill(BAT), "system knocks out Bat");
    fixture.assert_mutation_events(Mutation::Revive { target: BAT, hp: 1 }, "Bat revives =1");
    fixture.assert_turn_order("Rat Bo Bat");
}

#[test]
fn appearing_battler_joins_order_next_round() {
    let mut roster = create_roster();
    roster[BAT].is_hidden = true;
    let mut fixture = StubFixture::new(roster);
    fixture.assert_turn_order("| Ann");
    fixture.assert_mutation_events(Mutation::Appear(BAT), "Bat appears");
    fixture.assert_mutation_events(Mutation::Escape(BO), "Bo escapes");
    fixture.assert_turn_order("Rat | Ann Rat Bat");
}
