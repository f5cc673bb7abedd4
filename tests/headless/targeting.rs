//! Target resolution: retargeting, restrictions, counterattack, reflection and cover.

use drawsnear::battle::CommandError;

use crate::support::{ATTACK_ROLLS, PartyFixture, SKILL_ROLLS};

#[test]
fn inactive_target_is_replaced_by_first_active_faction_member() {
    let fight_toml =
        "foes = [{ monster = 'rat' }]\nfaction = [{ name = 'Bats', members = [{ monster = 'bat', count = 2 }] }]";
    let knockout_events = "Cy: lethal-zap > Bat C; Cy hits Bat C 100 magic =0; Cy knocks out Bat C";
    let commands = ["lethal-zap > Bat C", "zap > Bat C"];
    let mut fixture = PartyFixture::with_heroes("cy", fight_toml);
    fixture.assert_turn(&commands, &[0; 5], &format!("{knockout_events}; Cy: zap > Bat B; Cy hits Bat B 10 magic =90"));

    let mut fixture = PartyFixture::with_heroes("cy", fight_toml);
    fixture.set_hp("Bat B", 0);
    fixture.assert_turn(&commands, &[0; 5], &format!("{knockout_events}; Cy: zap > Rat A; Cy hits Rat A 10 magic =90"));
}

#[test]
fn action_fails_when_no_valid_target_remains() {
    let mut fixture = PartyFixture::with_heroes("cy bo", "foes = [{ monster = 'rat' }]");
    fixture.set_hp("Bo", 0);
    fixture.assert_turn(
        &["revive-ally > Bo", "revive-ally > Bo"],
        &[0; 3],
        "Cy: revive-ally > Bo; Bo revives =10; Cy ActionFailed",
    );
    fixture.assert_turn(&[], &[], "Rat: wait");
}

#[test]
fn hostile_factions_can_target_each_other_but_not_neutrals() {
    let mut fixture = PartyFixture::new(
        "foes = [{ monster = 'attacker' }]
         faction = [
             { name = 'Bats', neutral = true, members = [{ monster = 'bat' }] },
             { name = 'Rats', members = [{ monster = 'rat' }] },
         ]",
    );
    fixture.assert_command_rejected("attack > Bat B", CommandError::InvalidTarget);
    fixture.assert_turn(&["wait"], &[], "Ann: wait");
    fixture.assert_turn(
        &[],
        &[&[0, 4][..], &ATTACK_ROLLS].concat(),
        "Attacker A: attack > Rat C; Attacker A hits Rat C 20 melee =80",
    );
    assert_eq!(fixture.get_draw_bounds()[1], 8);
}

#[test]
fn restricted_hero_attacks_random_target_without_prompt() {
    let cases: [(_, &[u16], _); 5] = [
        ("attack-foes", &[4], "Rat B"),
        ("attack-allies", &[4], "Bo"),
        ("attack-anyone", &[0, 3], "Rat A"),
        ("attack-anyone", &[1, 7], "Bo"),
        ("attack-allies", &[3], "Ann"),
    ];
    for (state_id, target_rolls, target) in cases {
        let mut fixture = PartyFixture::with_heroes("ann bo", "foes = [{ monster = 'rat', count = 2 }]");
        fixture.apply_state("Ann", state_id);
        let shock_rolls: &[u16] = if target == "Ann" { &[0] } else { &[] };
        fixture.assert_turn(
            &[],
            &[target_rolls, &ATTACK_ROLLS, shock_rolls].concat(),
            &format!("Ann: attack > {target}; Ann hits {target} 20 melee =80"),
        );
    }
}

#[test]
fn restriction_drops_queued_commands() {
    let mut fixture = PartyFixture::new("turns = 'speed'\nfoes = [{ monster = 'attacker' }]");
    let expected =
        "Ann: inflict-no-action > Attacker; Attacker drops attack > Ann; Ann applies no-action to Attacker for 2";
    fixture.assert_turn(&["inflict-no-action > Attacker"], &[0, 0, 9, 0, 0, 0], expected);
    fixture.assert_turn(&[], &[], "Attacker CannotAct");
    // Only Ann rolls for speed in this round.
    fixture.assert_turn(&["wait"], &[0], "Ann: wait");
}

fn create_rat_fixture(states: &str) -> PartyFixture {
    PartyFixture::new(&format!("foes = [{{ monster = 'rat', states = [{states}] }}]"))
}

#[test]
fn counterattack_replaces_physical_action_and_cannot_be_countered() {
    let mut fixture = create_rat_fixture("'countering'");
    fixture.apply_state("Ann", "countering");
    // The last roll of each physical hit is the `shock_chance` roll for the target's state.
    let expected = "Ann: melee-skill > Rat; Rat Counterattack; Rat hits Ann 20 melee =80";
    fixture.assert_turn(&["melee-skill > Rat"], &[&[49][..], &ATTACK_ROLLS, &[0]].concat(), expected);
    create_rat_fixture("'countering'").assert_turn(
        &["melee-skill > Rat"],
        &[50, 0, 0, 0],
        "Ann: melee-skill > Rat; Ann hits Rat 10 melee =90",
    );
    create_rat_fixture("'countering'").assert_turn(
        &["zap > Rat"],
        &SKILL_ROLLS,
        "Ann: zap > Rat; Ann hits Rat 10 magic =90",
    );
    create_rat_fixture("'countering', 'no-action'").assert_turn(
        &["melee-skill > Rat"],
        &[0; 4],
        "Ann: melee-skill > Rat; Ann hits Rat 10 melee =90",
    );
}

#[test]
fn magic_is_reflected_at_most_once() {
    let mut fixture = create_rat_fixture("'reflecting'");
    fixture.apply_state("Ann", "reflecting");
    fixture.assert_turn(&["zap > Rat"], &[49, 0, 0], "Ann: zap > Rat; Rat Reflected; Ann hits Ann 10 magic =90");
    create_rat_fixture("'reflecting'").assert_turn(
        &["zap > Rat"],
        &[50, 0, 0],
        "Ann: zap > Rat; Ann hits Rat 10 magic =90",
    );
    create_rat_fixture("'reflecting'").assert_turn(
        &["melee-skill > Rat"],
        &[0; 3],
        "Ann: melee-skill > Rat; Ann hits Rat 10 melee =90",
    );
}

#[test]
fn first_eligible_ally_covers_target_below_25_percent_hp() {
    let fight_toml = "foes = [
        { monster = 'rat' },
        { monster = 'bat', states = ['covering', 'no-action'] },
        { monster = 'bat', count = 2, states = ['covering', 'reflecting'] },
    ]";
    for (hp, expected_events) in
        [(25, "Ann hits Rat A 10 magic =15"), (24, "Bat C covers Rat A; Ann hits Bat C 10 magic =90")]
    {
        let mut fixture = PartyFixture::new(fight_toml);
        fixture.set_hp("Rat A", hp);
        fixture.assert_turn(&["zap > Rat A"], &SKILL_ROLLS, &format!("Ann: zap > Rat A; {expected_events}"));
    }
}
