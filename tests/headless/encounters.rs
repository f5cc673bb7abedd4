//! The initial roster of a party fight, and the validation of fight definitions.

use drawsnear::battle::{Attribute, CommandError};

use crate::support::{PartyFixture, load_test_set};

#[test]
fn monster_count_ranges_are_rolled_in_listed_order() {
    let fight_toml =
        "foes = [{ monster = 'rat', count = [1, 3] }, { monster = 'imp' }, { monster = 'bat', count = [0, 2] }]";
    assert_eq!(
        PartyFixture::with_start_events("ann", fight_toml, &[0, 0], "battle starts").format_roster(),
        "Ann, Rat A, Imp B"
    );
    assert_eq!(
        PartyFixture::with_start_events("ann", fight_toml, &[1, 2], "battle starts").format_roster(),
        "Ann, Rat A, Rat B, Imp C, Bat D, Bat E"
    );
}

#[test]
fn battle_start_rolls_tp_and_applies_states_and_buffs() {
    let fight_toml =
        "foes = [{ monster = 'elk', states = ['no-action'], buffs = ['str', 'str'], debuffs = ['agi'], buff_turns = 4 }]
        [[monster]]\nid = 'elk'\nname = 'Elk'\nlike = 'rat'\nkeep_tp = false";
    let expected = "battle starts; system applies no-action to Elk for 2
        system buffs Elk str 1 for 4; system buffs Elk str 2 for 4; system buffs Elk agi -1 for 4";
    let fixture = PartyFixture::with_start_events("ann", fight_toml, &[49], expected);
    assert_eq!(fixture.battle.field.roster[fixture.find_battler("Elk")].get_current_value(&Attribute::Tp), 24);
}

#[test]
fn hidden_monster_is_untargetable_until_its_round() {
    let mut fixture = PartyFixture::new("grid = true\nfoes = [{ monster = 'rat' }, { monster = 'bat', hidden = 2 }]");
    fixture.assert_command_rejected("zap > Bat B", CommandError::InvalidTarget);
    fixture.assert_turn(&["wait"], &[], "Ann: wait");
    fixture.assert_turn(&[], &[], "Rat A: wait");
    fixture.assert_turn(&["wait"], &[], "Bat B appears at front 0; Ann: wait");
    fixture.assert_turn(&[], &[], "Rat A: wait");
    fixture.assert_turn(&[], &[], "Bat B: wait");
}

#[test]
fn battlers_without_cell_fill_own_side_front_to_back() {
    let fight_toml = "grid = true
        hero_cells = [['back', 2]]
        foes = [{ monster = 'rat', count = 3 }, { monster = 'bat', cells = [['front', 0]] }]
        faction = [{ name = 'Imps', members = [{ monster = 'imp' }] }]";
    assert_eq!(
        PartyFixture::with_heroes("ann bo", fight_toml).format_roster(),
        "Ann back 2, Bo front 1, Rat A front 1, Rat B front 2, Rat C middle 1, Bat D front 0, Imp E front 1"
    );
}

#[test]
fn hidden_monster_appears_in_configured_cell() {
    let mut fixture = PartyFixture::new(
        "grid = true\nfoes = [{ monster = 'rat' }, { monster = 'bat', hidden = 1, cells = [['front', 1]] }]",
    );
    fixture.assert_turn(&["wait"], &[], "Bat B appears at front 1; Ann: wait");
    assert_eq!(fixture.format_roster(), "Ann front 1, Rat A front 0, Bat B front 1");
}

#[test]
fn invalid_fight_definitions_fail_to_load() {
    let cases = [
        (
            "foes = [{ monster = 'rat', count = 2, cells = [['back', 0], ['back', 0]] }]",
            "two monsters would stand in one",
        ),
        ("foes = [{ monster = 'rat' }]\nhero_cells = [['back', 0], ['back', 0]]", "two heroes would stand in one"),
        ("foes = [{ monster = 'rat', count = [1, 7] }]", "could have 7 monsters"),
        ("foes = [{ monster = 'rat', count = 9 }, { monster = 'bat' }]", "could have 10 monsters"),
        ("foes = [{ monster = 'rat', count = [0, 2] }]", "could start with no foe"),
        ("foes = [{ monster = 'rat', hidden = 2 }]", "could start with no foe"),
        ("faction = [{ name = 'Rats', neutral = true, members = [{ monster = 'rat' }] }]", "could start with no foe"),
        (
            "foes = [{ monster = 'rat' }]\nidols = [{ idol = 'moon-well', lane = 0 }, { idol = 'gale-totem', lane = 0 }]",
            "two idols would stand in one lane",
        ),
    ];
    for (fight_toml, expected_message) in cases {
        let error = load_test_set("ann", &format!("grid = true\n{fight_toml}")).map(drop).unwrap_err().to_string();
        assert!(error.contains(expected_message) && error.contains("test.toml"), "{fight_toml}\n{error}");
    }
}
