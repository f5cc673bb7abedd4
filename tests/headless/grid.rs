//! The five effects of grid position: target weights, blocking, melee penalty, areas and movement.

use drawsnear::battle::CommandError;

use crate::support::{ATTACK_ROLLS, PartyFixture, SKILL_ROLLS};

/// Rats A, B and C occupy lane 1 from front to back, and Rat D occupies the back of lane 0.
fn create_grid_fixture(hero_ids: &str, hero_cells: &str) -> PartyFixture {
    let rats_toml = "{ monster = 'rat', count = 4, cells = [['front', 1], ['middle', 1], ['back', 1], ['back', 0]] }";
    PartyFixture::with_heroes(hero_ids, &format!("grid = true\nhero_cells = [{hero_cells}]\nfoes = [{rats_toml}]"))
}

#[test]
fn random_target_weights_columns_four_three_two() {
    for (roll, letter) in [(3, 'A'), (4, 'B'), (6, 'B'), (7, 'C'), (8, 'C'), (9, 'D')] {
        let mut fixture = create_grid_fixture("ann", "");
        fixture.assert_turn(
            &["zap"],
            &[roll, 0, 0],
            &format!("Ann: zap > Rat {letter}; Ann hits Rat {letter} 10 magic =90"),
        );
        assert_eq!(fixture.get_draw_bounds()[0], 11);
    }
}

#[test]
fn only_melee_is_blocked_and_only_by_active_battlers() {
    let mut fixture = create_grid_fixture("ann bo", "");
    fixture.assert_command_rejected("attack > Rat B", CommandError::TargetBlocked);
    fixture.assert_command_rejected("melee-skill > Rat C", CommandError::TargetBlocked);
    fixture.assert_turn(
        &["ranged-skill > Rat C"],
        &SKILL_ROLLS,
        "Ann: ranged-skill > Rat C; Ann hits Rat C 10 ranged =90",
    );
    fixture.assert_turn(&["attack > Rat C"], &ATTACK_ROLLS, "Bo: attack > Rat C; Bo hits Rat C 20 ranged =70");

    let mut fixture = create_grid_fixture("ann", "");
    fixture.set_hp("Rat A", 0);
    fixture.assert_command_rejected("melee-skill > Rat C", CommandError::TargetBlocked);
    fixture.assert_turn(&["melee-skill"], &[2, 0, 0], "Ann: melee-skill > Rat B; Ann hits Rat B 10 melee =90");
    assert_eq!(fixture.get_draw_bounds()[0], 5);
}

#[test]
fn melee_damage_drops_25_percent_per_back_column_battler() {
    let cases = [
        ("middle", "Rat A", "20 melee =80"),
        ("back", "Rat A", "15 melee =85 was 20"),
        ("front", "Rat D", "15 melee =85 was 20"),
        ("back", "Rat D", "11 melee =89 was 20"),
    ];
    for (column, target, expected_damage) in cases {
        let mut fixture = create_grid_fixture("ann", &format!("['{column}', 1]"));
        let command = format!("attack > {target}");
        fixture.assert_turn(
            &[&command],
            &ATTACK_ROLLS,
            &format!("Ann: {command}; Ann hits {target} {expected_damage}"),
        );
    }
}

#[test]
fn area_skill_hits_active_battlers_in_lane_or_column() {
    let mut fixture = create_grid_fixture("cy", "");
    fixture.set_hp("Rat B", 0);
    fixture.assert_turn(
        &["lane-zap > Rat C", "column-zap > Rat D"],
        &[0; 9],
        "Cy: lane-zap > Rat A, Rat C; Cy hits Rat A 10 magic =90; Cy hits Rat C 10 magic =90
         Cy: column-zap > Rat C, Rat D; Cy hits Rat C 10 magic =80; Cy hits Rat D 10 magic =90",
    );
}

#[test]
fn step_is_free_once_per_turn_and_swaps_with_knocked_out_ally() {
    let mut fixture = create_grid_fixture("ann bo", "['front', 1], ['middle', 1]");
    fixture.set_hp("Bo", 0);
    fixture.assert_command_rejected("step > middle 0", CommandError::InvalidStep);
    fixture.assert_command_rejected("step > back 1", CommandError::InvalidStep);
    fixture.submit_command("step > middle 1");
    fixture.assert_command_rejected("step > back 1", CommandError::InvalidStep);
    fixture.submit_command("extra-action");
    fixture.assert_command_rejected("step > back 1", CommandError::InvalidStep);
    let expected =
        "Ann moves front 1 > middle 1; Bo moves middle 1 > front 1; Ann: extra-action; Ann ExtraAction; Ann: wait";
    fixture.assert_turn(&["wait"], &[], expected);
    for letter in ["A", "B", "C", "D"] {
        fixture.assert_turn(&[], &[], &format!("Rat {letter}: wait"));
    }
    fixture.assert_turn(&["step > back 1", "wait"], &[], "Ann moves middle 1 > back 1; Ann: wait");
}

#[test]
fn push_and_pull_move_target_one_column() {
    create_grid_fixture("cy", "").assert_turn(
        &["push > Rat A", "pull > Rat D"],
        &[0; 5],
        "Cy: push > Rat A; Rat A moves front 1 > middle 1; Rat B moves middle 1 > front 1
         Cy: pull > Rat D; Rat D moves back 0 > middle 0",
    );
    create_grid_fixture("cy", "").assert_turn(
        &["push > Rat D", "pull > Rat A"],
        &[0; 5],
        "Cy: push > Rat D; Rat D NoEffect; Cy: pull > Rat A; Rat A NoEffect",
    );
}

#[test]
fn area_and_push_have_no_effect_without_grid() {
    PartyFixture::with_heroes("cy", "foes = [{ monster = 'rat', count = 4 }]").assert_turn(
        &["lane-zap > Rat D", "push > Rat A"],
        &[0; 5],
        "Cy: lane-zap > Rat D; Cy hits Rat D 10 magic =90; Cy: push > Rat A; Rat A NoEffect",
    );
}
