//! The battle lifecycle: rejected calls, turn phases, the end check and the report.

use drawsnear::battle::{
    Action, Allegiance, AlternatingTurns, Attribute, BattleError, BattleReport, BattleStatus, BattlerId, ChargeTurns,
    CommandError, Event, Mutation, Notice, Outcome, Progress, Roster, StepStatus, TurnPhase,
};

use crate::support::{ANN, BAT, BO, RAT, StubFixture, create_battler, create_damage, create_kill, create_roster};

#[test]
fn calls_before_start_are_rejected() {
    let mut fixture = StubFixture::new_unstarted(create_roster(), AlternatingTurns::default(), &[]);
    fixture.assert_rejected(BattleError::NotStarted, |battle| battle.apply_mutation(create_damage(RAT, 1)));
    fixture.assert_rejected(BattleError::NotStarted, |battle| battle.apply_mutation_group([]));
    fixture.assert_rejected(BattleError::NotStarted, |battle| battle.begin_turn());
    fixture.assert_rejected(BattleError::NotStarted, |battle| battle.end_turn());
    fixture.assert_rejected(BattleError::NotStarted, |battle| battle.submit(Action::Wait));
    fixture.assert_rejected(BattleError::NotStarted, |battle| battle.end(Outcome::Fled));
    assert_state_changes_rejected(&mut fixture, BattleError::NotStarted, RAT);
    fixture.battle.field.emit_notice(RAT, Notice::Missed);
    assert_eq!((fixture.battle.check_battle_end(), fixture.battle.build_report()), (None, None));
    assert_eq!(fixture.battle.field.history(), []);
}

fn assert_state_changes_rejected(fixture: &mut StubFixture, expected_error: BattleError, battler_id: BattlerId) {
    fixture.assert_rejected(expected_error, |battle| battle.field.set_attribute(battler_id, Attribute::Hp, 1, 1));
    assert_queue_changes_rejected(fixture, expected_error, battler_id);
}

fn assert_queue_changes_rejected(fixture: &mut StubFixture, expected_error: BattleError, battler_id: BattlerId) {
    fixture.assert_rejected(expected_error, |battle| battle.field.grant_extra_action(battler_id));
    fixture.assert_rejected(expected_error, |battle| battle.field.force_command(battler_id, Action::Wait.into()));
}

#[test]
fn extra_and_forced_actions_require_active_battler() {
    let mut fixture = StubFixture::new(create_roster());
    let unknown_id = BattlerId(9);
    fixture.battle.apply_mutation(create_kill(RAT)).unwrap();
    fixture.battle.apply_mutation(Mutation::Escape(BO)).unwrap();
    assert_queue_changes_rejected(&mut fixture, BattleError::KnockedOut, RAT);
    assert_queue_changes_rejected(&mut fixture, BattleError::BattlerHidden, BO);
    assert_state_changes_rejected(&mut fixture, BattleError::UnknownBattler(unknown_id), unknown_id);
    fixture.assert_rejected(BattleError::UnknownBattler(unknown_id), |battle| {
        battle.field.force_command(ANN, Action::Attack.with_target(unknown_id))
    });
    fixture
        .assert_rejected(BattleError::NegativeAmount, |battle| battle.field.set_attribute(ANN, Attribute::Hp, 0, -1));
}

#[test]
fn start_requires_exactly_one_player_faction() {
    let no_player_roster = Roster::default().with_faction("monsters", Allegiance::Hostile, [create_battler("Rat", 1)]);
    for roster in
        [no_player_roster, create_roster().with_faction("more", Allegiance::Player, [create_battler("Cy", 1)])]
    {
        StubFixture::new_unstarted(roster, AlternatingTurns::default(), &[])
            .assert_rejected(BattleError::NoPlayerFaction, |battle| battle.start());
    }
}

#[test]
fn out_of_order_calls_are_rejected() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.assert_rejected(BattleError::AlreadyStarted, |battle| battle.start());
    fixture.assert_rejected(BattleError::AlreadyStarted, |battle| battle.set_turns(Box::new(ChargeTurns::default())));
    fixture.assert_rejected(BattleError::NoTurnInProgress, |battle| battle.end_turn());
    fixture.assert_rejected(BattleError::NoTurnInProgress, |battle| battle.execute_turn());
    fixture.assert_rejected(BattleError::NotAwaitingCommand, |battle| battle.submit(Action::Wait));
    fixture.battle.begin_turn().unwrap();
    fixture.assert_rejected(BattleError::TurnInProgress, |battle| battle.begin_turn());
}

#[test]
fn begin_turn_requires_active_battler() {
    let mut fixture = StubFixture::new(create_roster());
    for battler_id in [ANN, BO, RAT, BAT] {
        fixture.battle.field.roster[battler_id].is_hidden = true;
    }
    fixture.assert_rejected(BattleError::NoActiveBattler, |battle| battle.begin_turn());
}

#[test]
fn calls_after_end_are_rejected() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.begin_turn().unwrap();
    fixture.battle.end(Outcome::Fled).unwrap();
    fixture.assert_events("round starts; Ann starts turn; Ann drops decide; Fled");
    assert_eq!(fixture.battle.field.current_actor(), None);
    fixture.assert_rejected(BattleError::AlreadyStarted, |battle| battle.start());
    fixture.assert_rejected(BattleError::AlreadyEnded, |battle| battle.apply_mutation(create_damage(RAT, 1)));
    fixture.assert_rejected(BattleError::AlreadyEnded, |battle| battle.apply_mutation_group([create_damage(RAT, 1)]));
    fixture.assert_rejected(BattleError::AlreadyEnded, |battle| battle.begin_turn());
    fixture.assert_rejected(BattleError::AlreadyEnded, |battle| battle.end_turn());
    fixture.assert_rejected(BattleError::AlreadyEnded, |battle| battle.submit(Action::Wait));
    fixture.assert_rejected(BattleError::AlreadyEnded, |battle| battle.end(Outcome::Victory));
    assert_state_changes_rejected(&mut fixture, BattleError::AlreadyEnded, RAT);
    fixture.battle.field.emit_notice(RAT, Notice::Missed);
    assert_eq!(fixture.battle.field.history().last().unwrap().event, Event::BattleEnded { outcome: Outcome::Fled });
}

#[test]
fn invalid_command_leaves_turn_in_progress() {
    let mut fixture = StubFixture::new(create_roster());
    assert_eq!(fixture.battle.advance(), Ok(Progress::Asking(ANN)));
    fixture.assert_rejected(CommandError::UnknownAction.into(), |battle| battle.submit(Action::Guard));
    fixture.assert_rejected(BattleError::UnknownBattler(BattlerId(9)), |battle| {
        battle.submit(Action::Attack.with_target(BattlerId(9)))
    });
    fixture.battle.submit(Action::Attack.with_target(RAT)).unwrap();
    assert_eq!(fixture.battle.advance(), Ok(Progress::Asking(ANN)));
    fixture.assert_events(
        "round starts; Ann starts turn; Ann is prompted; Ann queues attack > Rat; Bo queues decide
         Rat queues decide; Bat queues decide
         Ann hits Rat 4 physical =6; Ann ends turn
         Bo starts turn; Bo queues wait; Bo ends turn; Rat starts turn; Rat queues wait; Rat ends turn
         Bat starts turn; Bat queues wait; Bat ends turn; round ends
         round starts; Ann starts turn; Ann is prompted",
    );
}

fn create_two_battler_fixture() -> StubFixture {
    let roster = Roster::default().with_faction("heroes", Allegiance::Player, [create_battler("Ann", 1)]);
    StubFixture::new(roster.with_faction("monsters", Allegiance::Hostile, [create_battler("Rat", 1)]))
}

#[test]
fn rule_callbacks_follow_round_turn_and_phase_order() {
    let battle = &mut create_two_battler_fixture().battle;
    for _ in 0..2 {
        battle.begin_turn().unwrap();
        assert_eq!(battle.field.status(), BattleStatus::ExecutingTurn);
        assert_eq!(battle.execute_turn(), Ok(StepStatus::Completed(())));
        battle.end_turn().unwrap();
        assert_eq!((battle.field.status(), battle.field.current_actor()), (BattleStatus::BetweenTurns, None));
    }
    battle.begin_turn().unwrap();
    let turn_calls = [
        ("turn start", TurnPhase::Ready),
        ("decide", TurnPhase::Ready),
        ("act", TurnPhase::Acting),
        ("turn end", TurnPhase::Finished),
    ];
    let round_calls = [("round end", TurnPhase::Idle), ("round start", TurnPhase::Idle)];
    assert_eq!(
        battle.rules.calls,
        [&round_calls[1..], &turn_calls, &turn_calls, &round_calls, &turn_calls[..1]].concat()
    );
}

#[test]
fn skip_turn_end_applies_to_one_turn() {
    let mut fixture = create_two_battler_fixture();
    fixture.battle.begin_turn().unwrap();
    fixture.battle.field.skip_turn_end();
    fixture.battle.end_turn().unwrap();
    fixture.assert_turn_order("Rat");
    let calls: Vec<_> = fixture.battle.rules.calls.iter().map(|&(name, _)| name).collect();
    assert_eq!(calls, ["round start", "turn start", "turn start", "turn end"]);
}

#[test]
fn actor_knocked_out_during_own_turn_skips_to_turn_end() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.advance().unwrap();
    fixture.battle.apply_mutation(create_kill(ANN)).unwrap();
    assert_eq!(fixture.battle.execute_turn(), Ok(StepStatus::Completed(())));
    fixture.battle.end_turn().unwrap();
    fixture.assert_events(
        "round starts; Ann starts turn; Ann is prompted; system knocks out Ann; Ann drops decide; Ann ends turn",
    );
}

#[test]
fn battle_without_prompts_or_damage_stalls() {
    assert_eq!(create_two_battler_fixture().battle.advance(), Ok(Progress::Stalled));
}

#[test]
fn end_check_determines_outcome() {
    let cases = [
        ([create_kill(RAT), create_kill(BAT)], "system knocks out Rat", "system knocks out Bat; Victory"),
        ([create_kill(RAT), Mutation::Escape(BAT)], "system knocks out Rat", "Bat escapes; Victory"),
        ([Mutation::Escape(RAT), Mutation::Escape(BAT)], "Rat escapes", "Bat escapes; EnemyFled"),
        ([create_kill(ANN), create_kill(BO)], "system knocks out Ann", "system knocks out Bo; Defeat"),
        ([Mutation::Escape(ANN), create_kill(BO)], "Ann escapes", "system knocks out Bo; Fled"),
        ([create_kill(ANN), Mutation::Flee(BO)], "system knocks out Ann", "Bo flees; Fled"),
    ];
    for ([first_mutation, second_mutation], first_events, second_events) in cases {
        let mut fixture = StubFixture::new(create_roster());
        fixture.assert_mutation_events(first_mutation, first_events);
        fixture.assert_mutation_events(second_mutation, second_events);
    }
}

#[test]
fn simultaneous_knockout_of_both_sides_is_defeat() {
    let mut fixture = create_two_battler_fixture();
    fixture.battle.apply_mutation_group([create_kill(BattlerId(1)), create_kill(ANN)]).unwrap();
    fixture.assert_events(
        "system knocks out Rat; system knocks out Ann; group(system knocks out Rat + system knocks out Ann); Defeat",
    );
}

#[test]
fn victory_requires_all_hostile_factions_and_ignores_neutrals() {
    let wolf_id = BattlerId(4);
    let cow_id = BattlerId(5);
    let roster = create_roster().with_faction("wolves", Allegiance::Hostile, [create_battler("Wolf", 1)]);
    let roster = roster.with_faction("neutrals", Allegiance::Neutral, [create_battler("Cow", 1)]);
    let list_enemies =
        |battler_id| roster.iter_ids().filter(|&other_id| roster.are_enemies(battler_id, other_id)).collect::<Vec<_>>();
    assert_eq!([ANN, RAT, cow_id].map(list_enemies), [vec![RAT, BAT, wolf_id], vec![ANN, BO, wolf_id], vec![]]);
    let mut fixture = StubFixture::new(roster);
    fixture.assert_mutation_events(create_kill(RAT), "system knocks out Rat");
    fixture.assert_mutation_events(create_kill(BAT), "system knocks out Bat");
    fixture.assert_mutation_events(create_kill(wolf_id), "system knocks out Wolf; Victory");
}

#[test]
fn check_battle_end_detects_direct_state_mutation() {
    let mut fixture = create_two_battler_fixture();
    fixture.battle.field.apply_mutation(create_kill(ANN)).unwrap();
    assert_eq!(fixture.battle.check_battle_end(), Some(Outcome::Defeat));
    fixture.assert_events("system knocks out Ann; Defeat");
}

#[test]
fn report_contains_survivors_and_events_with_round_and_turn_numbers() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.apply_mutation_group([create_kill(BO), create_kill(BAT)]).unwrap();
    fixture.assert_turn_order("| Ann Rat | Ann");
    fixture.assert_mutation_events(create_kill(RAT), "system knocks out Rat; Victory");
    let BattleReport { outcome, turn_count, round_count, survivors, history } = fixture.battle.build_report().unwrap();
    assert_eq!((outcome, turn_count, round_count, survivors), (Outcome::Victory, 3, 2, vec![ANN]));
    let event_counts: Vec<_> = history
        .chunk_by(|previous, next| {
            previous.round_number == next.round_number && previous.turn_number == next.turn_number
        })
        .map(|records| (records[0].round_number, records[0].turn_number, records.len()))
        .collect();
    assert_eq!(event_counts, [(0, 0, 4), (1, 0, 1), (1, 1, 3), (1, 2, 4), (2, 2, 1), (2, 3, 5)]);
}
