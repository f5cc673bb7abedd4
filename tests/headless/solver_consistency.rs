//! The exact solver, the fast simulator and the engine must produce the same outcome distribution for a duel.

use drawsnear::analysis::simulation::{self, OUTCOME_KEYS};
use drawsnear::battle::{Outcome, Progress};
use drawsnear::campaign::{Bout, Duels, RunTransition};
use drawsnear::content::Content;
use drawsnear::content::dq1::{Enemy, Fight};
use drawsnear::dice::Dice;
use drawsnear::document::{BoundedInt, Node, SourceFile, deserialize_node};
use drawsnear::rules::dq1::{Duel, ENEMY_ID, Hero, Matchup};
use drawsnear::session::BattleResult;
use drawsnear::solver::SolverError;
use drawsnear::strategy::duel::{Plan, Strategy};

use crate::support::{BUILT_IN, create_kill};

/// An engine battle that needs more commands than this counts as a stalemate.
const MAX_COMMAND_COUNT: usize = 1000;

// Indexes into arrays in the order of `OUTCOME_KEYS`.
const VICTORY_INDEX: usize = Outcome::Victory as usize;
const STALEMATE_INDEX: usize = 4;

/// Enemy ids, each with a hero level that gives a balanced duel. Together they cover healing, sleep, silence, breath
/// attacks and fleeing.
const ENEMY_LEVELS: [(&str, i64); 10] = [
    ("slime", 6),
    ("magician", 4),
    ("wolf", 7),
    ("warlock", 7),
    ("wraith", 8),
    ("specter", 9),
    ("wolflord", 10),
    ("druinlord", 10),
    ("metal-slime", 10),
    ("magiwyvern", 11),
];

fn parse_strategy(rules_json: &str) -> Strategy {
    let node: Node = serde_json::from_str(rules_json).unwrap();
    Strategy::Rules(deserialize_node(&node, &BUILT_IN.names).unwrap())
}

/// Creates a matchup against the first form of `enemy_id`.
fn create_matchup(hero: Hero, enemy_id: &str) -> Matchup<'static> {
    let enemy = Enemy { next_form: None, ..BUILT_IN.dq1.enemies[BUILT_IN.names.find(enemy_id).unwrap()].clone() };
    Matchup::new(&BUILT_IN.dq1, hero, enemy)
}

fn generate_rules_json(hero: &Hero, dice: &mut Dice) -> String {
    let mut roll_hp_threshold = || dice.roll_between("hp", 1, hero.max_hp / 2);
    let mut rules = vec![
        format!(r#"{{ "do": "run", "hp_at_most": {} }}"#, roll_hp_threshold()),
        format!(r#"{{ "do": "heal", "hp_at_most": {} }}"#, roll_hp_threshold()),
        r#"{ "do": "herb", "in_danger": true }"#.into(),
        r#"{ "do": "sleep", "enemy_asleep": false, "hero_silenced": false }"#.into(),
        r#"{ "do": "stopspell", "enemy_silenced": false }"#.into(),
        format!(r#"{{ "do": "hurt", "enemy_hp_at_most": {} }}"#, roll_hp_threshold()),
    ];
    rules.retain(|_| dice.roll_chance("retain rule", 60));
    format!("[{}]", rules.join(", "))
}

fn count_engine_outcomes(matchup: &Matchup, plan: &Plan, battle_count: u64) -> [u64; 5] {
    let mut outcome_counts = [0; 5];
    for seed in 0..battle_count {
        let mut battle = Duel::battle(matchup.clone(), Dice::seeded(seed));
        battle.field.disable_history();
        for _ in 0..MAX_COMMAND_COUNT {
            let Progress::Asking(_) = battle.advance().unwrap() else { break };
            battle.submit(plan.choose_action(&battle)).unwrap();
        }
        outcome_counts[battle.outcome().map_or(STALEMATE_INDEX, |outcome| outcome as usize)] += 1;
    }
    outcome_counts
}

/// Asserts that the simulator's and the engine's outcome counts are within five standard errors of the exact
/// probabilities, and returns those probabilities.
pub fn assert_consistent_odds(matchup: &Matchup, strategy: &Strategy, battle_count: u64, label: &str) -> [f64; 5] {
    let plan = Plan::new(matchup, strategy).unwrap();
    let odds = plan.odds().unwrap();
    let exact_odds = [odds.victory, odds.defeat, odds.fled, odds.enemy_fled, odds.stalemate];
    assert!((exact_odds.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{label}: {exact_odds:?}");
    let simulator_counts = simulation::simulate_duels(&plan, 10 * battle_count, 1, &|_| ()).outcome_counts;
    let engine_counts = count_engine_outcomes(matchup, &plan, battle_count);
    for (method, outcome_counts) in [("simulator", simulator_counts), ("engine", engine_counts)] {
        let sample_count = outcome_counts.iter().sum::<u64>() as f64;
        for (index, outcome_key) in OUTCOME_KEYS.into_iter().enumerate() {
            let probability = exact_odds[index];
            let expected_count = sample_count * probability;
            let standard_error = (expected_count * (1.0 - probability)).abs().sqrt();
            let tolerance = if probability == 0.0 { 0.0 } else { 2.0 + 5.0 * standard_error };
            assert!(
                (outcome_counts[index] as f64 - expected_count).abs() <= tolerance,
                "{label}: {method} {outcome_key} {outcome_counts:?}, exact {exact_odds:?}"
            );
        }
    }
    exact_odds
}

#[test]
fn solver_simulator_and_engine_match_and_no_strategy_exceeds_optimal() {
    let mut dice = Dice::seeded(4);
    let mut max_odds = [0.0_f64; 5];
    for (enemy_id, level) in ENEMY_LEVELS {
        let mut hero = Hero::at_level(&BUILT_IN.dq1, level + dice.roll_between("level", -1, 1), None);
        hero.hp = dice.roll_between("hp", hero.max_hp / 3, hero.max_hp);
        hero.mp = dice.roll_between("mp", 0, hero.max_mp.min(16));
        hero.items = [(BUILT_IN.names.find("herb").unwrap(), dice.roll_between("herbs", 1, 2))].into();
        let matchup = create_matchup(hero.clone(), enemy_id);
        let label = format!("optimal against {enemy_id}");
        let optimal_odds = assert_consistent_odds(&matchup, &Strategy::Optimal, 1000, &label);
        assert!(optimal_odds[STALEMATE_INDEX] < 1e-9, "{label} can end in a stalemate");
        for _ in 0..3 {
            let rules_json = generate_rules_json(&hero, &mut dice);
            let label = format!("{rules_json} against {enemy_id}");
            let odds = assert_consistent_odds(&matchup, &parse_strategy(&rules_json), 1000, &label);
            assert!(odds[VICTORY_INDEX] <= optimal_odds[VICTORY_INDEX] + 1e-9, "{label} exceeds the optimal win rate");
            max_odds = std::array::from_fn(|index| max_odds[index].max(odds[index]));
        }
    }
    assert!(
        max_odds[..STALEMATE_INDEX].iter().all(|&probability| probability > 0.1),
        "each outcome must exceed probability 0.1 in some case: {max_odds:?}"
    );
}

#[test]
fn level_up_is_deferred_until_last_enemy_form_is_defeated() {
    let pack_toml = "[[enemy]]\nid = 'egg'\nlike = 'slime'\nexp = 3000\nnext_form = 'wolf'";
    let content = Content::with_packs(vec![vec![SourceFile::new("egg.toml", pack_toml)]]).unwrap();
    let data = &content.dq1;
    let enemy_id = content.names.find("egg").unwrap();
    let hero = Hero::at_level(data, 7, None);
    let matchup = Matchup::new(data, hero.clone(), data.enemies[enemy_id].clone());
    let strategy = Strategy::Rules(Vec::new());
    let exact_rate = Plan::new(&matchup, &strategy).unwrap().odds().unwrap().victory;
    let mut run = Duels::new(&content, &[Fight::against(enemy_id)], None, hero, false, 0);
    let stats = simulation::simulate_duel_sets(&run, &strategy, 2000, 1, &|_| ()).unwrap();
    let simulated_rate = stats.get_outcome_rate(BattleResult::Victory);
    assert!(
        exact_rate < 0.9 && (simulated_rate - exact_rate).abs() < 0.05,
        "simulated win rate {simulated_rate}, exact {exact_rate}"
    );

    let mut defeat_form = || {
        let Bout::Duel(mut battle) = run.setup().create_battle_with_dice(&content, Dice::from_rolls([255; 8])) else {
            unreachable!()
        };
        battle.start().unwrap();
        battle.apply_mutation(create_kill(ENEMY_ID)).unwrap();
        let transition = run.apply_battle_result(&battle);
        (transition, run.hero.level, run.hero.exp)
    };
    assert_eq!(
        [defeat_form(), defeat_form()],
        [(RunTransition::NextForm, 7, 3450), (RunTransition::Cleared, 11, 3466)]
    );
}

#[test]
fn flute_only_strategy_is_stalemate() {
    let items = [(BUILT_IN.names.find("fairy-flute").unwrap(), 1)].into();
    let matchup = create_matchup(Hero { items, ..Hero::at_level(&BUILT_IN.dq1, 14, None) }, "golem");
    let odds = assert_consistent_odds(&matchup, &parse_strategy(r#"[{ "do": "flute" }]"#), 20, "flute");
    assert!(odds[STALEMATE_INDEX] > 1.0 - 1e-9, "{odds:?}");
}

#[test]
fn duel_without_possible_damage_is_stalemate() {
    let mut matchup = create_matchup(Hero { strength: 1, ..Hero::without_gear(&BUILT_IN.dq1, 1, None) }, "slime");
    matchup.enemy.strength = BoundedInt::from_const::<1>();
    matchup.enemy.dodge = BoundedInt::from_const::<64>();
    let odds = assert_consistent_odds(&matchup, &parse_strategy("[]"), 10, "no damage");
    assert!(odds[STALEMATE_INDEX] > 1.0 - 1e-9);
}

#[test]
fn oversized_state_space_returns_error_that_suggests_sim() {
    let hero = Hero { hp: 9999, max_hp: 9999, mp: 9999, max_mp: 9999, ..Hero::at_level(&BUILT_IN.dq1, 30, None) };
    let mut matchup = create_matchup(hero, "dragonlord-2");
    matchup.enemy.max_hp = BoundedInt::from_const::<9999>();
    for strategy in [Strategy::Optimal, parse_strategy(r#"[{ "do": "healmore", "hp_at_most": 50 }]"#)] {
        assert_eq!(Plan::new(&matchup, &strategy).and_then(|plan| plan.odds()).err(), Some(SolverError::TooLarge));
    }
    assert!(SolverError::TooLarge.to_string().contains("use `sim`"));
}
