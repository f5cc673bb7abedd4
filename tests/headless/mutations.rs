//! Each `Mutation`: its effect, its errors and its use in a group.

use drawsnear::battle::{
    ActiveState, Allegiance, Attribute, AttributeValue, BattleError, Battler, BattlerId, Buff, Controller, Cost,
    ItemId, Mutation, StateId,
};
use drawsnear::content::party::Stat;
use drawsnear::content::{Cell, Column};

use crate::support::{
    ANN, BAT, BO, BUILT_IN, PartyFixture, RAT, StubFixture, create_damage, create_heal, create_kill, create_roster,
};

fn find_item(id: &str) -> ItemId {
    ItemId::Party(BUILT_IN.names.find(id).unwrap())
}

fn create_attribute_change(target: BattlerId, name: &str, amount: i64) -> Mutation {
    Mutation::ChangeAttribute { source: Some(ANN), target, attribute: Attribute::from_name(name), amount }
}

fn create_payment(cost: Cost, amount: i64) -> Mutation {
    Mutation::PayCost { actor: ANN, cost, amount }
}

fn create_sleep(target: BattlerId, duration_turns: Option<i64>) -> Mutation {
    Mutation::ApplyState { source: None, target, state_id: StateId::Asleep, duration_turns }
}

fn create_strength_buff(target: BattlerId, amount: i64) -> Mutation {
    Mutation::ApplyBuff { source: None, target, buff_id: Stat::Str, amount, duration_turns: Some(3) }
}

#[test]
fn hp_is_clamped_to_valid_range() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.assert_mutation_events(create_damage(RAT, 3), "Ann hits Rat 3 physical =7");
    fixture.assert_mutation_events(create_heal(RAT, 50), "Ann heals Rat 3 =10");
    fixture.assert_mutation_events(create_damage(RAT, 50), "Ann hits Rat 50 physical =0; Ann knocks out Rat");
    fixture.assert_mutation_events(Mutation::Revive { target: RAT, hp: 0 }, "Rat revives =1");
    fixture.assert_mutation_events(Mutation::Kill { target: RAT, killer: Some(BO) }, "Bo knocks out Rat");
    fixture.assert_mutation_events(Mutation::Revive { target: RAT, hp: 50 }, "Rat revives =10");
}

#[test]
fn immortal_battler_stays_active_at_zero_hp() {
    let mut roster = create_roster();
    roster[RAT].is_immortal = true;
    let mut fixture = StubFixture::new(roster);
    fixture.assert_mutation_events(create_damage(RAT, 50), "Ann hits Rat 50 physical =0");
    fixture.assert_turn_order("| Ann Bo Rat");
}

#[test]
fn battler_without_hp_ignores_damage_heal_and_kill() {
    let stone = Battler::new("Stone", Controller::Ai);
    let stone_id = BattlerId(4);
    let mut fixture = StubFixture::new(create_roster().with_faction("stones", Allegiance::Neutral, [stone]));
    for mutation in [create_damage(stone_id, 5), create_heal(stone_id, 5), create_kill(stone_id)] {
        fixture.assert_mutation_events(mutation, "");
    }
    assert!(fixture.battle.field.roster[stone_id].is_active());
}

#[test]
fn engine_stores_states_and_buffs_without_interpreting_them() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.assert_mutation_events(create_sleep(RAT, None), "system applies Asleep to Rat");
    fixture.assert_mutation_events(create_sleep(RAT, Some(2)), "system applies Asleep to Rat for 2");
    fixture.assert_mutation_events(create_strength_buff(RAT, 1), "system buffs Rat str 1 for 3");
    fixture.assert_mutation_events(create_strength_buff(RAT, -40), "system buffs Rat str -40 for 3");
    fixture.assert_turn_order("| Ann Bo Rat Bat | Ann");
    let battler = &fixture.battle.field.roster[RAT];
    assert_eq!(battler.states, [ActiveState { state_id: StateId::Asleep, remaining_turns: Some(2) }]);
    assert_eq!(battler.buffs, [Buff { buff_id: Stat::Str, amount: -40, remaining_turns: Some(3) }]);
    for (state_event, buff_event) in [("Rat loses Asleep", "Rat loses buff str"), ("", "")] {
        fixture.assert_mutation_events(Mutation::RemoveState { target: RAT, state_id: StateId::Asleep }, state_event);
        fixture.assert_mutation_events(Mutation::RemoveBuff { target: RAT, buff_id: Stat::Str }, buff_event);
    }
}

#[test]
fn attribute_change_and_payment_report_new_value() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.field.inventory.insert(find_item("salve"), 2);
    fixture.assert_mutation_events(create_attribute_change(ANN, "mp", 9), "Ann adds 3 mp to Ann =8");
    fixture.assert_mutation_events(create_payment(Cost::Attribute(Attribute::Mp), 8), "Ann spends 8 mp =0");
    fixture.assert_mutation_events(create_payment(Cost::Item(find_item("salve")), 1), "Ann spends 1 salve =1");
    fixture.assert_mutation_events(
        create_attribute_change(RAT, "hp", -10),
        "Ann hits Rat 10 drain =0; Ann knocks out Rat",
    );
}

#[test]
fn custom_attribute_changes_and_missing_attribute_is_ignored() {
    let mut roster = create_roster();
    roster[BO].set_attribute(Attribute::from_name("faith"), AttributeValue { current: 1, max: 5 });
    let mut fixture = StubFixture::new(roster);
    fixture.assert_mutation_events(create_attribute_change(BO, "faith", 2), "Ann adds 2 faith to Bo =3");
    fixture.assert_mutation_events(create_attribute_change(RAT, "faith", 2), "");
    assert_eq!(fixture.battle.field.roster[RAT].get_attribute(&Attribute::from_name("faith")), None);
}

#[test]
fn gain_effect_scales_with_user_attribute_and_skips_target_without_mp() {
    let mut fixture = PartyFixture::with_heroes("ann bo", "foes = [{ monster = 'rat' }]");
    fixture
        .as_party_battle_mut()
        .apply_mutation(Mutation::PayCost { actor: ANN, cost: Cost::Attribute(Attribute::Mp), amount: 9 })
        .unwrap();
    // Ann has a faith of 7. Bo has neither faith nor MP.
    let expected = "Ann spends 9 mp =1; Ann: gain-mp > Ann, Bo; Ann adds 7 mp to Ann =8; Bo NoEffect";
    fixture.assert_turn(&["gain-mp"], &[0; 4], expected);
    fixture.assert_turn(&["gain-mp"], &[0; 4], "Bo: gain-mp > Ann, Bo; Bo adds 0 mp to Ann =8; Bo NoEffect");
}

#[test]
fn move_swaps_with_cell_occupant() {
    let mut roster = create_roster();
    roster.assign_cells();
    let mut fixture = StubFixture::new(roster);
    let create_move = |column, lane| Mutation::Move { target: ANN, cell: Cell { column, lane } };
    fixture.assert_mutation_events(
        create_move(Column::Front, 0),
        "Ann moves front 1 > front 0; Bo moves front 0 > front 1",
    );
    fixture.assert_mutation_events(create_move(Column::Back, 2), "Ann moves front 0 > back 2");
    fixture.assert_rejected(BattleError::InvalidCell, |battle| battle.apply_mutation(create_move(Column::Back, 3)));
    fixture.assert_rejected(BattleError::InvalidCell, |battle| battle.apply_mutation(create_move(Column::Aisle, 0)));
}

#[test]
fn flee_during_turn_ends_battle() {
    let mut fixture = StubFixture::new(create_roster());
    fixture.battle.begin_turn().unwrap();
    fixture.assert_mutation_events(
        Mutation::Flee(ANN),
        "round starts; Ann starts turn; Ann flees; Ann drops decide; Fled",
    );
}

#[test]
fn invalid_mutations_are_rejected_alone_and_in_group() {
    let mut fixture = StubFixture::new(create_roster());
    let unknown_id = BattlerId(9);
    fixture.assert_mutation_events(create_kill(BAT), "system knocks out Bat");
    fixture.assert_mutation_events(Mutation::Escape(BO), "Bo escapes");
    let cases = [
        (create_damage(unknown_id, 1), BattleError::UnknownBattler(unknown_id)),
        (Mutation::Kill { target: RAT, killer: Some(unknown_id) }, BattleError::UnknownBattler(unknown_id)),
        (create_damage(RAT, -1), BattleError::NegativeAmount),
        (create_heal(RAT, -1), BattleError::NegativeAmount),
        (create_payment(Cost::Attribute(Attribute::Mp), -1), BattleError::NegativeAmount),
        (Mutation::Revive { target: BAT, hp: -1 }, BattleError::NegativeAmount),
        (create_damage(BAT, 1), BattleError::KnockedOut),
        (create_heal(BAT, 1), BattleError::KnockedOut),
        (create_kill(BAT), BattleError::KnockedOut),
        (Mutation::Escape(BAT), BattleError::KnockedOut),
        (Mutation::Revive { target: RAT, hp: 1 }, BattleError::NotKnockedOut),
        (Mutation::Appear(RAT), BattleError::BattlerNotHidden),
        (Mutation::Escape(BO), BattleError::BattlerHidden),
        (Mutation::Flee(BO), BattleError::BattlerHidden),
        (Mutation::Move { target: ANN, cell: Cell { column: Column::Front, lane: 0 } }, BattleError::InvalidCell),
        (create_payment(Cost::Attribute(Attribute::Mp), 6), BattleError::InsufficientResources),
        (create_payment(Cost::Item(find_item("picnic")), 1), BattleError::InsufficientResources),
    ];
    for (mutation, expected_error) in cases {
        fixture.assert_rejected(expected_error, |battle| battle.apply_mutation(mutation.clone()));
        fixture
            .assert_rejected(expected_error, |battle| battle.apply_mutation_group([create_damage(RAT, 1), mutation]));
    }
}

#[test]
fn group_applies_each_mutation_then_emits_summary_event() {
    let mut fixture = StubFixture::new(create_roster());
    let mut assert_group_events = |mutations: [Mutation; 2], expected_events: &[&str]| {
        fixture.battle.apply_mutation_group(mutations).unwrap();
        fixture.assert_events(&format!("{}; group({})", expected_events.join(";"), expected_events.join(" + ")));
    };
    assert_group_events(
        [create_damage(RAT, 2), create_damage(BAT, 3)],
        &["Ann hits Rat 2 physical =8", "Ann hits Bat 3 physical =7"],
    );
    assert_group_events([create_heal(RAT, 9), create_heal(BAT, 1)], &["Ann heals Rat 2 =10", "Ann heals Bat 1 =8"]);
    assert_group_events(
        [create_sleep(ANN, None), create_sleep(RAT, None)],
        &["system applies Asleep to Ann", "system applies Asleep to Rat"],
    );
    assert_group_events(
        [create_strength_buff(ANN, 1), create_strength_buff(RAT, 1)],
        &["system buffs Ann str 1 for 3", "system buffs Rat str 1 for 3"],
    );
    assert_group_events(
        [RAT, BAT].map(|target| Mutation::RemoveState { target, state_id: StateId::Asleep }),
        &["Rat loses Asleep"],
    );
    assert_group_events(
        [RAT, BAT].map(|target| Mutation::RemoveBuff { target, buff_id: Stat::Str }),
        &["Rat loses buff str"],
    );
}
