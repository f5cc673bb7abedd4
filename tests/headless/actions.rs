//! Action costs, guarding, extra actions and forced actions.

use drawsnear::battle::CommandError;

use crate::support::{ATTACK_ROLLS, PartyFixture, SKILL_ROLLS};

const RAT_FIGHT: &str = "foes = [{ monster = 'rat' }]";

#[test]
fn attack_emits_full_event_sequence() {
    PartyFixture::new(RAT_FIGHT).assert_full_turn(
        &["attack > Rat"],
        &ATTACK_ROLLS,
        "round starts; Ann starts turn; Ann is prompted; Ann queues attack > Rat; Rat queues decide
         Ann: attack > Rat; Ann hits Rat 20 melee =80; Rat has tp 10/100; Ann has tp 5/100
         Ann ends action; Ann ends turn",
    );
}

#[test]
fn unusable_command_is_rejected_with_specific_error() {
    let mut fixture = PartyFixture::new(RAT_FIGHT);
    fixture.assert_command_rejected("unlearned-zap", CommandError::UnknownAction);
    fixture.assert_command_rejected("tp-zap", CommandError::InsufficientTp);
    fixture.assert_command_rejected("menu-zap", CommandError::NotUsableInBattle);
    fixture.assert_command_rejected("tent", CommandError::NotUsableInBattle);
    fixture.assert_command_rejected("revive-ally", CommandError::InvalidTarget);
    fixture.assert_command_rejected("attack > Ann", CommandError::InvalidTarget);
    fixture.assert_command_rejected("step > front 0", CommandError::InvalidStep);
    fixture.apply_state("Ann", "no-magic");
    fixture.assert_command_rejected("zap", CommandError::Silenced);
    fixture.assert_turn(&["melee-skill > Rat"], &SKILL_ROLLS, "Ann: melee-skill > Rat; Ann hits Rat 10 melee =90");
}

#[test]
fn cost_is_paid_before_hit_roll() {
    let mut fixture = PartyFixture::new(&format!(
        "{RAT_FIGHT}\n[[skill]]\nid = 'inaccurate-zap'\nlike = 'zap'\nhit = 50\nmp_cost = 6"
    ));
    let skill_id = fixture.content.names.find("inaccurate-zap").unwrap();
    fixture.as_party_battle_mut().rules.battler_stats[0].skills.push(skill_id);
    fixture.assert_turn(&["inaccurate-zap > Rat"], &[50], "Ann: inaccurate-zap > Rat; Ann spends 6 mp =4; Rat Missed");
    fixture.assert_turn(&[], &[], "Rat: wait");
    fixture.assert_command_rejected("mp-zap", CommandError::InsufficientMp);
    fixture.assert_turn(&["attack > Rat"], &ATTACK_ROLLS, "Ann: attack > Rat; Ann hits Rat 20 melee =80");
    fixture.assert_turn(&[], &[], "Rat: wait");
    fixture.assert_turn(
        &["tp-zap > Rat"],
        &SKILL_ROLLS,
        "Ann: tp-zap > Rat; Ann spends 5 tp =0; Ann hits Rat 10 magic =70",
    );
}

#[test]
fn last_item_cannot_be_queued_twice_or_reused() {
    let mut fixture = PartyFixture::with_heroes("ann bo", &format!("turns = 'speed'\n{RAT_FIGHT}"));
    fixture.set_hp("Bo", 50);
    fixture.submit_command("bun > Bo");
    fixture.assert_command_rejected("bun > Bo", CommandError::OutOfStock);
    fixture.assert_turn(&["wait"], &[2, 1, 0], "Ann: bun > Bo; Ann spends 1 bun =0; Ann heals Bo 30 =80");
    fixture.assert_turn(&[], &[], "Bo: wait");
    fixture.assert_turn(&[], &[], "Rat: wait");
    fixture.assert_command_rejected("bun > Bo", CommandError::OutOfStock);
}

#[test]
fn action_that_became_unusable_fails_without_cost() {
    PartyFixture::with_heroes("cy", RAT_FIGHT).assert_turn(
        &["mp-zap > Rat", "mp-zap > Rat"],
        &[0, 0, 0],
        "Cy: mp-zap > Rat; Cy spends 6 mp =4; Cy hits Rat 10 magic =90; Cy ActionFailed",
    );
}

#[test]
fn guard_lasts_from_queueing_until_next_command() {
    let mut fixture = PartyFixture::new("turns = 'speed'\nfoes = [{ monster = 'attacker' }]");
    // Rolls: the attacker's action and target, both speeds, and then its attack.
    fixture.assert_turn(
        &["guard"],
        &[0, 0, 0, 9, 0, 99, 1, 0, 0],
        "Attacker: attack > Ann; Ann Guarded; Attacker hits Ann 10 melee =90",
    );
    fixture.assert_turn(&[], &[], "Ann: guard");
    fixture.assert_turn(
        &["wait"],
        &[&[0, 0, 0, 9][..], &ATTACK_ROLLS].concat(),
        "Attacker: attack > Ann; Attacker hits Ann 20 melee =70",
    );
}

#[test]
fn extra_action_depends_on_chance_roll() {
    PartyFixture::with_heroes("cy", RAT_FIGHT).assert_turn(&["wait", "guard"], &[49], "Cy: wait; Cy: guard");
    PartyFixture::with_heroes("cy", RAT_FIGHT).assert_turn(&["wait"], &[50], "Cy: wait");
}

#[test]
fn extra_action_effect_prompts_immediately() {
    let mut fixture = PartyFixture::new(&format!("turns = 'speed'\n{RAT_FIGHT}"));
    fixture.assert_turn(&["extra-action", "guard"], &[9, 0], "Ann: extra-action; Ann ExtraAction; Ann: guard");
}

#[test]
fn exempt_effect_skips_turn_end_state_removal() {
    let mut fixture = PartyFixture::new(RAT_FIGHT);
    fixture.apply_state("Ann", "ends-with-turn");
    fixture.assert_turn(&["exempt"], &[], "Ann: exempt");
    fixture.assert_turn(&[], &[], "Rat: wait");
    fixture.assert_turn(&["wait"], &[], "Ann: wait; Ann loses ends-with-turn");
}

#[test]
fn forced_action_runs_next_despite_restriction_and_consumes_turn() {
    let mut fixture = PartyFixture::new("foes = [{ monster = 'rat', states = ['no-action'] }]");
    fixture.assert_turn(
        &["force-attack > Rat"],
        &[&SKILL_ROLLS[..], &ATTACK_ROLLS].concat(),
        "Ann: force-attack > Rat; Rat queues forced attack > Ann; Rat: attack > Ann; Rat hits Ann 20 melee =80",
    );
    fixture.assert_full_turn(
        &["wait"],
        &[],
        "round ends; round starts; Ann starts turn; Ann is prompted; Ann queues wait
         Rat queues decide; Ann: wait; Ann ends action; Ann ends turn",
    );
    fixture.assert_turn(&[], &[], "Rat CannotAct");
}

#[test]
fn forced_action_replaces_queued_commands_and_ignores_insufficient_mp() {
    let mut fixture = PartyFixture::with_heroes("ann bo", &format!("turns = 'speed'\n{RAT_FIGHT}"));
    fixture.assert_turn(
        &["force-mp-zap > Bo", "guard"],
        &[2, 1, 0, 0, 0, 0, 0, 0],
        "Ann: force-mp-zap > Bo; Bo drops guard; Bo queues forced mp-zap; Bo: mp-zap > Rat; Bo hits Rat 10 magic =90",
    );
    assert!(!fixture.as_party_battle_mut().rules.battler_stats[1].is_guarding);
    fixture.assert_turn(&[], &[], "Rat: wait");
}

#[test]
fn forced_action_can_target_last_target() {
    PartyFixture::with_heroes("cy", "foes = [{ monster = 'rat', count = 2 }]").assert_turn(
        &["zap > Rat B", "force-zap"],
        &[0; 5],
        "Cy: zap > Rat B; Cy hits Rat B 10 magic =90
         Cy: force-zap; Cy queues forced zap > Rat B; Cy: zap > Rat B; Cy hits Rat B 10 magic =80",
    );
}

#[test]
fn simultaneous_forced_actions_run_in_battler_order() {
    PartyFixture::new("foes = [{ monster = 'rat', count = 2 }]").assert_turn(
        &["force-guard"],
        &[0; 4],
        "Ann: force-guard > Rat A, Rat B; Rat A queues forced guard; Rat B queues forced guard
         Rat A: guard; Rat B: guard",
    );
}
