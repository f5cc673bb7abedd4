//! `battle`, `sim`, `balance` and `autoplay` classify outcomes identically.

use drawsnear::campaign::journey::{Journey, Pace};
use drawsnear::content::Content;
use drawsnear::dice::Dice;
use drawsnear::document::SourceFile;
use drawsnear::lab::autoplay;

use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::ONE_WAY_ISLET_PACK;
use crate::support::sandbox::Sandbox;

/// Under the strategy `test`, each enemy has only one possible outcome, whose JSON key is the enemy's id.
const OUTCOME_PACK: &str = r#"
move = [{ id = "glare", name = "Glare", effect = "damage", amount = 0, breath = true }]
enemy = [
    { id = "base", like = "slime", strength = 900, agility = 0, dodge = 0, max_hp = 1, exp = 0, fixed_hp = true, attack_move = { move = "glare", chance_in_4 = 4 } },
    { id = "victory", like = "base" },
    { id = "defeat", like = "base", dodge = 64, strength = 9999, attack_move = "none", resist = { sleep = 16, hurt = 16 } },
    { id = "enemy_fled", like = "base", dodge = 64, strength = 0, resist = { sleep = 16, hurt = 16 } },
    { id = "stalemate", like = "base", dodge = 64, resist = { sleep = 16, hurt = 16 } },
    { id = "fled", like = "stalemate", max_hp = 50 },
]
strategy = [{ id = "test", rule = [{ do = "run", enemy_hp_at_least = 50 }] }]
"#;
const OUTCOMES: [&str; 5] = ["victory", "defeat", "fled", "enemy_fled", "stalemate"];

fn compute_run_outcome<'a>(fight_outcomes: &[&'a str]) -> &'a str {
    let terminal_outcome = fight_outcomes.iter().find(|outcome| ["defeat", "stalemate"].contains(outcome));
    let flee_outcome = ["fled", "enemy_fled"].into_iter().find(|outcome| fight_outcomes.contains(outcome));
    terminal_outcome.copied().or(flee_outcome).unwrap_or("victory")
}

#[test]
fn battle_sim_and_balance_agree_on_run_outcome() {
    let mut dice = Dice::seeded(10);
    let mut covered_outcomes = Vec::new();
    for seed in 0..15 {
        let mut fight_outcomes = Vec::from_fn(2 + seed % 2, |_| {
            OUTCOMES.get(dice.roll_below("fight", 12) as usize).copied().unwrap_or("victory")
        });
        fight_outcomes[0] = OUTCOMES[seed % OUTCOMES.len()];
        let expected_outcome = compute_run_outcome(&fight_outcomes);
        covered_outcomes.push(expected_outcome);
        let sandbox = Sandbox::new();
        let fight_entries: String =
            fight_outcomes.iter().map(|enemy_id| format!("[[fight]]\nenemy = '{enemy_id}'\n")).collect();
        sandbox.write_file("enemies.toml", OUTCOME_PACK);
        sandbox.write_file("set.toml", format!("level = 2\n{fight_entries}"));
        let flags = format!("set --pack enemies.toml --pack set.toml --strategy test --seed {seed}");

        assert_eq!(
            sandbox.run_command(&format!("sim {flags} -n 3 --json")).expect_json()[expected_outcome],
            1.0,
            "{fight_outcomes:?}"
        );

        let report = sandbox.run_command(&format!("balance {flags} -n 3 -l 2 --json")).expect_json()[0].take();
        let to_probability = |is_certain: bool| f64::from(u8::from(is_certain));
        assert_eq!(report["cleared"]["win"], to_probability(expected_outcome == "victory"), "{fight_outcomes:?}");
        assert_eq!(
            report["cleared"]["enemy_fled"],
            to_probability(expected_outcome == "enemy_fled"),
            "{fight_outcomes:?}"
        );
        for (index, &outcome) in fight_outcomes.iter().enumerate() {
            assert!(
                (report["fights"][index]["win"].as_f64().unwrap() - to_probability(outcome == "victory")).abs() < 1e-9
            );
        }

        let transcript = sandbox.run_with_input(&format!("battle {flags} --plain"), "x\n".repeat(30));
        let expected_title = match expected_outcome {
            "defeat" => "Defeat\n",
            "stalemate" => "Stalemate\n",
            "fled" => "The set is not cleared\n",
            _ => "The last fight is over!\n",
        };
        assert_contains_all(&transcript, &[expected_title]);
        assert_eq!(transcript.contains("Not every foe stayed"), expected_outcome == "enemy_fled", "{fight_outcomes:?}");
    }
    assert!(OUTCOMES.iter().all(|outcome| covered_outcomes.contains(outcome)), "{covered_outcomes:?}");
}

#[test]
fn autoplay_finishes_only_if_guard_is_defeated() {
    for (seed, outcome) in (0..).zip(OUTCOMES) {
        let world_pack = ONE_WAY_ISLET_PACK.replace("guard = \"slime\"", &format!("guard = \"{outcome}\""));
        let content = Content::with_packs(vec![vec![
            SourceFile::new("enemies.toml", OUTCOME_PACK),
            SourceFile::new("world.toml", world_pack),
        ]])
        .unwrap();
        let report = autoplay::play_with_action_limit(
            8,
            Journey::new(&content, None, Pace::Brisk, seed).unwrap(),
            None,
            &mut |_, _| (),
        );
        assert!(report.battle_count > 0, "{outcome}: {report:?}");
        assert_eq!(report.is_finished, outcome == "victory", "{outcome}: {report:?}");
    }
}
