//! The built-in enemies that have patterns meet their balance targets, at the levels that they are meant for.

use std::sync::LazyLock;

use drawsnear::analysis::simulation::{SimulationStats, simulate_duels};
use drawsnear::campaign::journey::{Journey, Pace};
use drawsnear::content::Content;
use drawsnear::content::dq1::{Enemy, EnemySet};
use drawsnear::document::Id;
use drawsnear::lab::autoplay;
use drawsnear::rules::dq1::{Hero, Matchup};
use drawsnear::session::BattleResult;
use drawsnear::strategy::duel::{Plan, Strategy};

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::built_in().unwrap());

fn create_journey(seed: u64) -> Journey<'static> {
    Journey::new(&CONTENT, None, Pace::Brisk, seed).unwrap()
}

/// The totals of `auto`, and those of `basic`.
fn simulate_both_strategies(enemy_id: Id<Enemy>) -> [SimulationStats; 2] {
    let enemy = CONTENT.dq1.enemies[enemy_id].clone();
    let hero = Hero::at_level(&CONTENT.dq1, *enemy.level.unwrap(), None);
    let matchup = Matchup::new(&CONTENT.dq1, hero, enemy);
    [Strategy::Auto, Strategy::Basic]
        .map(|strategy| simulate_duels(&Plan::new(&matchup, &strategy).unwrap(), 4000, 0, &|_| ()))
}

#[test]
fn each_guard_and_boss_defeats_basic_and_loses_to_auto() {
    let set_boss_ids = ["lamplighter", "bedtime", "debate"].map(|set_name| {
        let set = &CONTENT.dq1.sets[CONTENT.names.find::<EnemySet>(set_name).unwrap()];
        set.fights.last().unwrap().get_possible_enemies()[0]
    });
    for enemy_id in create_journey(0).list_guards().into_iter().chain(set_boss_ids) {
        let [auto_win_rate, basic_win_rate] =
            simulate_both_strategies(enemy_id).map(|stats| stats.get_outcome_rate(BattleResult::Victory));
        let enemy_name = CONTENT.names.get_id_str(enemy_id);
        assert!(auto_win_rate >= 0.85 && basic_win_rate <= 0.35, "{enemy_name}: {auto_win_rate}, {basic_win_rate}");
    }
}

#[test]
fn answers_save_third_of_hp_or_turns_against_most_monsters() {
    let enemy_ids = create_journey(0).list_roaming_enemies();
    let is_rewarding = |&&enemy_id: &&Id<Enemy>| {
        let [auto, basic] = simulate_both_strategies(enemy_id);
        3 * auto.hp_lost <= 2 * basic.hp_lost || 3 * auto.turn_count <= 2 * basic.turn_count
    };
    let rewarding_count = enemy_ids.iter().filter(is_rewarding).count();
    assert!(4 * rewarding_count >= 3 * enemy_ids.len(), "{rewarding_count} of {}", enemy_ids.len());
}

#[test]
fn brisk_journey_punishes_basic_strategy() {
    let report = autoplay::play_journey(create_journey(0), None, &mut |_, _| ());
    assert!(report.death_count <= 3 && 5 * report.basic_battle_count <= 2 * report.battle_count, "{report:?}");
    let report = autoplay::play_journey(create_journey(0), Some(Strategy::Basic), &mut |_, _| ());
    assert!(report.death_count >= 8 && 10 * report.basic_battle_count >= 9 * report.battle_count, "{report:?}");
}

#[test]
fn auto_takes_no_lethal_risk_at_any_hp_that_its_plan_covers() {
    let enemy = &CONTENT.dq1.enemies[CONTENT.names.find("teapot-ghost").unwrap()];
    for hp in [20, 25, 30] {
        let hero = Hero { hp, ..Hero::at_level(&CONTENT.dq1, 9, None) };
        let odds =
            Plan::new(&Matchup::new(&CONTENT.dq1, hero, enemy.clone()), &Strategy::Auto).unwrap().odds().unwrap();
        assert!(odds.defeat < 0.01, "at {hp} HP: {odds:?}");
    }
}
