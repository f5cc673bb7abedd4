//! How a monster selects among its `actions`.

use crate::support::PartyFixture;

fn create_chooser_fixture(actions: &str) -> PartyFixture {
    let monster_toml =
        format!("[[monster]]\nid = 'chooser'\nname = 'Chooser'\nlike = 'rat'\nmax_mp = 5\nactions = [{actions}]");
    PartyFixture::new(&format!("foes = [{{ monster = 'chooser' }}]\n{monster_toml}"))
}

/// Runs a round in which Ann waits, and asserts that the monster draws `roll` below `expected_bound` and selects
/// `expected_action`.
#[track_caller]
fn assert_selected_action(fixture: &mut PartyFixture, roll: u16, expected_bound: i64, expected_action: &str) {
    fixture.assert_turn(&["wait"], &[], "Ann: wait");
    fixture.assert_turn(&[], &[roll], &format!("Chooser: {expected_action}"));
    assert_eq!(fixture.get_draw_bounds(), [expected_bound]);
}

#[test]
fn top_three_ratings_have_weights_three_two_one() {
    let mut fixture = create_chooser_fixture(
        "{ do = 'escape', rating = 4 }, { do = 'guard', rating = 5 }, { do = 'wait', rating = 7 },
         { skill = 'set-flag', rating = 6 }",
    );
    for (roll, expected_action) in [(0, "guard"), (1, "wait"), (3, "wait"), (4, "set-flag"), (5, "set-flag")] {
        assert_selected_action(&mut fixture, roll, 6, expected_action);
    }
}

#[test]
fn action_can_require_round_number() {
    let mut fixture = create_chooser_fixture(
        "{ do = 'wait', rating = 1 }, { do = 'guard', round = [2, 3] }, { skill = 'set-flag', round = [3, 0] }",
    );
    for expected_action in ["wait", "guard", "set-flag", "wait", "guard", "wait"] {
        assert_selected_action(&mut fixture, 0, 3, expected_action);
    }
}

#[test]
fn action_can_require_hp_percent_level_or_flag() {
    let mut fixture = create_chooser_fixture(
        "{ do = 'wait', rating = 1, level = 1 }, { do = 'guard', rating = 4, hp_percent = 50 },
         { skill = 'exempt', rating = 7, flag = 'alarm' }, { do = 'escape', rating = 10, level = 2 }",
    );
    fixture.set_hp("Chooser", 51);
    assert_selected_action(&mut fixture, 0, 3, "wait");
    fixture.set_hp("Chooser", 50);
    assert_selected_action(&mut fixture, 0, 3, "guard");
    fixture.assert_turn(&["set-flag"], &[], "Ann: set-flag");
    fixture.assert_turn(&[], &[0], "Chooser: exempt");
}

#[test]
fn unusable_actions_are_excluded_and_fallback_is_wait() {
    let mut fixture = create_chooser_fixture("{ skill = 'mp-zap', rating = 10 }, { skill = 'set-flag', rating = 1 }");
    assert_selected_action(&mut fixture, 0, 3, "set-flag");
    fixture.apply_state("Chooser", "no-magic");
    fixture.assert_turn(&["wait"], &[], "Ann: wait");
    fixture.assert_turn(&[], &[], "Chooser: wait");
}
