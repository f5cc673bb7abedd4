//! The end of a party fight: escape, fleeing, next forms and rewards.

use drawsnear::battle::{BattlerId, CommandError};

use crate::support::{PartyFixture, SKILL_ROLLS};

#[test]
fn escaping_monster_loses_states_and_gives_no_reward() {
    let mut fixture = PartyFixture::new("foes = [{ monster = 'escaper', states = ['no-exp'] }]");
    fixture.assert_turn(&["wait"], &[], "Ann: wait");
    fixture.assert_turn(&[], &[0], "Escaper: escape; Escaper escapes; Escaper loses no-exp; EnemyFled");
}

#[test]
fn escaped_hero_skips_turns_and_reappears_at_battle_end() {
    let mut fixture = PartyFixture::with_heroes("ann bo", "foes = [{ monster = 'rat' }]");
    fixture.set_hp("Rat", 20);
    fixture.assert_turn(&["expel-user"], &[], "Ann: expel-user; Ann escapes");
    fixture.assert_turn(&["zap > Rat"], &SKILL_ROLLS, "Bo: zap > Rat; Bo hits Rat 10 magic =10");
    fixture.assert_turn(&[], &[], "Rat: wait");
    let expected =
        "Bo: zap > Rat; Bo hits Rat 10 magic =0; Bo knocks out Rat; Ann appears; reward 0 exp, 0 gold; Victory";
    fixture.assert_turn(&["zap > Rat"], &SKILL_ROLLS, expected);
    PartyFixture::new("foes = [{ monster = 'rat' }]").assert_turn(
        &["expel-user"],
        &[],
        "Ann: expel-user; Ann escapes; Ann appears; Fled",
    );
}

#[test]
fn failed_flee_skips_all_hero_turns_and_raises_next_chance() {
    let mut fixture = PartyFixture::with_heroes("ann bo", "foes = [{ monster = 'rat' }]");
    fixture.assert_turn(&["run"], &[50], "Ann: flee; Ann FleeFailed");
    fixture.assert_full_turn(&[], &[], "Bo starts turn; Bo ends turn");
    fixture.assert_turn(&[], &[], "Rat: wait");
    fixture.assert_turn(&["run"], &[59], "Ann: flee; Ann flees; Fled");

    let mut fixture = PartyFixture::with_heroes("ann bo", "turns = 'speed'\nfoes = [{ monster = 'rat' }]");
    fixture.assert_turn(&["run", "attack > Rat"], &[2, 1, 0, 50], "Ann: flee; Ann FleeFailed; Bo drops attack > Rat");
}

#[test]
fn flee_chance_uses_mean_agility_of_active_battlers() {
    let hare_toml = "[[monster]]\nid = 'hare'\nname = 'Hare'\nlike = 'rat'\nagi = 151";
    let mut fixture =
        PartyFixture::new(&format!("foes = [{{ monster = 'rat' }}, {{ monster = 'hare', count = 2 }}]\n{hare_toml}"));
    fixture.set_hp("Hare C", 0);
    let battle = fixture.as_party_battle_mut();
    assert_eq!(battle.rules.compute_flee_percent(&battle.field), 25);
}

#[test]
fn flee_is_rejected_when_can_run_is_false() {
    PartyFixture::new("can_run = false\nfoes = [{ monster = 'rat' }]")
        .assert_command_rejected("run", CommandError::CannotFlee);
}

#[test]
fn only_knocked_out_monsters_give_rewards() {
    let mut fixture = PartyFixture::new("foes = [{ monster = 'rewarder', count = 3 }]");
    fixture.set_hp("Rewarder A", 0);
    fixture.set_hp("Rewarder C", 0);
    fixture.apply_state("Ann", "ends-with-battle");
    fixture.assert_turn(
        &["expel-target > Rewarder B"],
        &[0, 0, 30, 29],
        "Ann: expel-target > Rewarder B; Rewarder B escapes; Ann loses ends-with-battle
         reward 14 exp, 18 gold, bun; Victory",
    );
}

#[test]
fn knocked_out_and_no_exp_heroes_earn_no_exp() {
    let mut fixture = PartyFixture::with_heroes("ann bo cy", "foes = [{ monster = 'rat' }]");
    fixture.set_hp("Bo", 0);
    fixture.apply_state("Cy", "no-exp");
    fixture.set_hp("Rat", 0);
    let battle = fixture.as_party_battle_mut();
    assert_eq!([0, 1, 2].map(|index| battle.rules.can_earn_exp(&battle.field, BattlerId(index))), [true, false, false]);
}

#[test]
fn next_form_appears_in_same_cell_before_end_check() {
    let mut fixture = PartyFixture::new("grid = true\nfoes = [{ monster = 'grub', cells = [['back', 2]] }]");
    let format_knockout =
        |name| format!("Ann: lethal-zap-all > {name}; Ann hits {name} 100 magic =0; Ann knocks out {name}");
    fixture.assert_turn(
        &["lethal-zap-all"],
        &SKILL_ROLLS,
        &format!("{}; Moth appears at back 2", format_knockout("Grub")),
    );
    // Moth joins the turn order in the next round, in which Ann acts first.
    fixture.assert_turn(
        &["lethal-zap-all"],
        &SKILL_ROLLS,
        &format!("{}; reward 3 exp, 0 gold; Victory", format_knockout("Moth")),
    );
}
