//! The exact solver, the fast simulator and the engine must agree on enemies with random patterns.

use drawsnear::analysis::advice::compute_advice;
use drawsnear::battle::Progress;
use drawsnear::content::Content;
use drawsnear::dice::Dice;
use drawsnear::document::{Node, SourceFile, deserialize_node};
use drawsnear::rules::dq1::{Duel, Hero, Matchup};
use drawsnear::solver::{Budget, compute_optimal_win_rate};
use drawsnear::strategy::duel::{Plan, Strategy};

use crate::solver_consistency::assert_consistent_odds;

const PACK_COUNT: u64 = 16;
const TRIGGERS: [&str; 10] =
    ["hit", "interrupt", "pierce", "reach", "weakness", "spell", "item", "sleep", "silence", "block"];
const COMMANDS: [&str; 12] =
    ["defend", "bash", "lunge", "pierce", "leap", "focus", "flame-cut", "hurt", "sleep", "stopspell", "heal", "herb"];
const MOVES_AND_GEAR: &str = r#"
move = [
    { id = "smash", name = "Smash", effect = "damage", power = 220, physical = true },
    { id = "hex", name = "Hex", effect = "damage", power = 150, element = "frost" },
    { id = "mend", name = "Mend", effect = "heal", amount = [3, 6] },
    { id = "bolt-off", name = "Bolt Off", effect = "flee", steals = 10 },
]
weapon = [{ id = "test-blade", name = "Test Blade", bonus = 2, element = "fire", effect = "reach" }]
armor = [{ id = "test-coat", name = "Test Coat", bonus = 2, resists = ["frost"], resists_spells = true }]
shield = [{ id = "test-spikes", name = "Test Spikes", bonus = 1, reflects = 40 }]
"#;

fn choose<'a>(dice: &mut Dice, choices: &[&'a str]) -> &'a str {
    choices[dice.roll_below("choice", choices.len() as i64) as usize]
}

fn generate_transition(dice: &mut Dice, stance_count: i64) -> String {
    let target_index = dice.roll_below("to", stance_count);
    let trigger = choose(dice, &TRIGGERS);
    let condition = match dice.roll_below("condition", 5) {
        0 => format!("hp_percent_at_most = {}", dice.roll_between("percent", 20, 80)),
        1 => "after_turns = 2".to_owned(),
        2 if trigger != "block" => format!("on = '{trigger}', at_once = true"),
        _ => format!("on = '{trigger}'"),
    };
    let chance = choose(dice, &["", "", ", chance = 30", ", chance = 75"]);
    format!("{{ to = 's{target_index}', {condition}{chance} }}")
}

fn generate_pattern(dice: &mut Dice, pattern_id: &str) -> String {
    let stance_count = dice.roll_between("stances", 2, 3);
    let mut toml = format!("[[pattern]]\nid = '{pattern_id}'\nopening = ['s0', 's1']\n");
    for stance_index in 0..stance_count {
        let move_choices = [
            "",
            "moves = []",
            "moves = ['smash']",
            "moves = ['hex', 'fire']",
            "moves = ['mend', 'smash']",
            "moves = ['sleep', 'stopspell', 'smash']",
            "moves = ['smash', 'hex', 'hurt', 'bolt-off']",
        ];
        // The first stance always attacks, so that most fights end.
        let moves = if stance_index == 0 { "" } else { choose(dice, &move_choices) };
        let defense_choices = [
            "",
            "shielded = true",
            "airborne = true",
            "takes_percent = 150",
            "weak_to = ['spark']",
            "resist_sleep = 0",
        ];
        let defense = choose(dice, &defense_choices);
        let [first, second] = [(); 2].map(|()| generate_transition(dice, stance_count));
        let last = format!("{{ to = 's{}', chance = 70 }}", (stance_index + 1) % stance_count);
        toml += &format!("[[pattern.stance]]\nid = 's{stance_index}'\ntell = 'Hm.'\n{moves}\n{defense}\n");
        toml += &format!("next = [{first}, {second}, {last}]\n");
    }
    toml
}

fn generate_content(dice: &mut Dice) -> Content {
    let enemy = format!(
        "[[enemy]]\nid = 'subject'\nlike = '{}'\npattern = 'first'\nstrength = {}\nagility = 60\nmax_hp = {}\n{}\n{}\n{}\n",
        choose(dice, &["wolf", "warlock", "drakeema"]),
        dice.roll_between("strength", 34, 44),
        dice.roll_between("max_hp", 14, 24),
        choose(dice, &["dodge = 0", "dodge = 6"]),
        choose(dice, &["weak_to = ['fire']", "resists = ['fire']", "resist = { sleep = 16, stopspell = 16 }"]),
        choose(dice, &["", "phases = [{ hp_percent_at_most = 50, pattern = 'second' }]"]),
    );
    let toml = [MOVES_AND_GEAR, &enemy, &generate_pattern(dice, "first"), &generate_pattern(dice, "second")].concat();
    Content::with_packs(vec![vec![SourceFile::new("random.toml", toml)]]).unwrap()
}

fn generate_matchup<'c>(dice: &mut Dice, content: &'c Content) -> Matchup<'c> {
    let names = &content.names;
    let mut hero = Hero::without_gear(&content.dq1, 10, None);
    hero.max_hp = 22;
    hero.hp = dice.roll_between("hp", 12, 22);
    hero.mp = dice.roll_between("mp", 0, 2) * 2;
    hero.strength = 46;
    hero.items = [(names.find("herb").unwrap(), 1)].into();
    hero.weapon = dice.roll_chance("weapon", 30).then(|| names.find("test-blade").unwrap());
    hero.armor = dice.roll_chance("armor", 50).then(|| names.find("test-coat").unwrap());
    hero.shield = dice.roll_chance("shield", 50).then(|| names.find("test-spikes").unwrap());
    Matchup::new(&content.dq1, hero, content.dq1.enemies[names.find("subject").unwrap()].clone())
}

/// Each rule depends on the hero's HP, so that few fights repeat one harmless command for ever.
fn generate_strategy(dice: &mut Dice, content: &Content) -> Strategy {
    let rules = Vec::from_fn(6, |rule_index| {
        let command = choose(dice, &COMMANDS);
        let hp_limit = dice.roll_between("hp", 8, 22);
        let stance_index = rule_index % 3;
        format!(
            r#"{{ "do": "{command}", "stance": "s{stance_index}", "hp_at_most": {hp_limit}, "enemy_asleep": false }}"#
        )
    });
    let json = format!("[{}]", rules.join(", "));
    let node: Node = serde_json::from_str(&json).unwrap();
    Strategy::Rules(deserialize_node(&node, &content.names).unwrap())
}

#[test]
fn odds_simulator_and_engine_match_and_no_strategy_exceeds_optimal() {
    let mut uncertain_count = 0;
    for seed in 0..PACK_COUNT {
        let dice = &mut Dice::seeded(seed);
        let content = generate_content(dice);
        let matchup = generate_matchup(dice, &content);
        let [optimal_win_rate, ..] =
            assert_consistent_odds(&matchup, &Strategy::Optimal, 400, &format!("optimal, seed {seed}"));
        let plan = Plan::new(&matchup, &Strategy::Optimal).unwrap();
        let value =
            compute_optimal_win_rate(&plan.tables, plan.initial_hp, plan.initial_resources, &Budget::unlimited());
        assert!((value.unwrap() - optimal_win_rate).abs() < 1e-9, "seed {seed}: {value:?}, {optimal_win_rate}");
        for strategy in [Strategy::Auto, Strategy::Basic, generate_strategy(dice, &content)] {
            let label = format!("{strategy:?}, seed {seed}");
            let [win_rate, ..] = assert_consistent_odds(&matchup, &strategy, 400, &label);
            assert!(win_rate <= optimal_win_rate + 1e-9, "{label} exceeds the optimal win rate");
            uncertain_count += u64::from((0.05..0.95).contains(&win_rate));
        }
    }
    assert!(uncertain_count > 2 * PACK_COUNT, "only {uncertain_count} cases have an uncertain outcome");
}

#[test]
fn advice_equals_odds_of_optimal_play_from_same_prompt() {
    for seed in 0..4 {
        let dice = &mut Dice::seeded(seed);
        let content = generate_content(dice);
        let matchup = generate_matchup(dice, &content);
        let plan = Plan::new(&matchup, &Strategy::Optimal).unwrap();
        let mut battle = Duel::battle(matchup.clone(), Dice::seeded(seed));
        while let Progress::Asking(_) = battle.advance().unwrap() {
            let current_matchup = Matchup { hero: battle.rules.get_current_hero(&battle.field), ..matchup.clone() };
            let flags = Duel::get_status_flags(&battle.field);
            let enemy_hp = Duel::get_hp_pair(&battle.field).enemy_hp;
            let advice = compute_advice(&current_matchup, flags, enemy_hp, &Budget::unlimited()).unwrap();
            let get_probability = |action| advice.win_probabilities.iter().find(|entry| entry.0 == action).unwrap().1;
            let action = plan.choose_action(&battle);
            assert!(
                advice.is_exact && (get_probability(advice.get_best_action()) - get_probability(action)).abs() < 1e-9
            );
            battle.submit(action).unwrap();
        }
    }
}
