//! Commands give correct results with their default options.

use std::collections::BTreeMap;

use drawsnear::analysis::fair_level;
use drawsnear::battle::{Action, Progress};
use drawsnear::content::Content;
use drawsnear::dice::Dice;
use drawsnear::rules::dq1::{Duel, Hero, Matchup};
use drawsnear::strategy::duel::{Plan, Strategy};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::support::assertions::assert_contains_all;
use crate::support::json::{to_f64, to_strings};
use crate::support::sandbox::Sandbox;

const SAMPLE_BATTLE_COUNT: u64 = 1500;

/// For each command id, the hero's HP at every prompt where that command was chosen.
type HpByCommand = BTreeMap<String, Vec<i64>>;

fn create_matchup<'c>(content: &'c Content, enemy_id: &str, level: i64) -> Matchup<'c> {
    let enemy = content.dq1.enemies[content.names.find(enemy_id).unwrap()].clone();
    Matchup::new(&content.dq1, Hero::at_level(&content.dq1, level, None), enemy)
}

#[test]
fn self_referencing_like_preserves_every_key() {
    let sandbox = Sandbox::new();
    let arguments = "odds dragonlord-1 -l 17 -s auto --json";
    let pack_name = sandbox.copy_faulty_pack("adjusted-boss");
    assert_eq!(
        sandbox.run_command(&format!("{arguments} --pack {pack_name}")).expect_json(),
        sandbox.run_command(arguments).expect_json()
    );

    sandbox.write_file(
        "p.toml",
        "[[item]]\nid = 'fairy-flute'\nlike = 'fairy-flute'\n[[enemy]]\nid = 'druinlord'\nlike = 'druinlord'",
    );
    assert_contains_all(
        &sandbox.run_command("odds golem -l 13 -s careful --pack p.toml").expect_success(),
        &[" flute"],
    );
    assert_eq!(
        sandbox.run_command("odds elder-gazer -s attack --pack p.toml --json").expect_json()["against"],
        "druinlord"
    );
}

fn sample_commands(content: &Content, matchup: &Matchup, plan: &Plan) -> HpByCommand {
    let mut hp_by_command = HpByCommand::new();
    for seed in 0..SAMPLE_BATTLE_COUNT {
        let mut battle = Duel::battle(matchup.clone(), Dice::seeded(seed));
        while let Progress::Asking(_) = battle.advance().unwrap() {
            let action = plan.choose_action(&battle);
            let (id, _) = content.dq1.commands.iter().find(|(_, command)| Action::from(**command) == action).unwrap();
            hp_by_command
                .entry(content.names.get_id_str(id).to_owned())
                .or_default()
                .push(Duel::get_hp_pair(&battle.field).hero_hp);
            battle.submit(action).unwrap();
        }
    }
    hp_by_command
}

fn parse_number_after(line: &str, prefix: &str) -> Option<f64> {
    let (_, suffix) = line.split_once(prefix)?;
    suffix.split([' ', '%']).next()?.parse().ok()
}

/// Compares the frequency, the HP threshold and the percentage in the advice `line` with the samples of `command_id`.
fn assert_advice_matches_samples(line: &str, command_id: &str, hp_by_command: &HpByCommand) {
    let hp_values = &hp_by_command[command_id];
    let uses_per_battle = hp_values.len() as f64 / SAMPLE_BATTLE_COUNT as f64;
    if line.starts_with("rarely") {
        assert!(uses_per_battle < 0.04, "{line}");
        return;
    }
    let stated_uses = parse_number_after(line, "(").unwrap();
    assert!((uses_per_battle - stated_uses).abs() < 0.05 + 0.1 * uses_per_battle, "{line}: {uses_per_battle}");

    let Some(hp_threshold) = parse_number_after(line, " at ") else { return };
    let hp_limit = if line.contains("mostly") { parse_number_after(line, "never above ") } else { Some(hp_threshold) };
    assert!(hp_values.iter().all(|&hp| hp_limit.is_none_or(|limit| hp as f64 <= limit)), "{line}");

    let is_low_hp = |hp: &&i64| **hp as f64 <= hp_threshold;
    let low_hp_use_count = hp_values.iter().filter(is_low_hp).count();
    assert!(2 * low_hp_use_count > hp_values.len(), "{line}");

    let low_hp_prompt_count = hp_by_command.values().flatten().filter(is_low_hp).count();
    let actual_percent = 100.0 * low_hp_use_count as f64 / low_hp_prompt_count as f64;
    let stated_percent = parse_number_after(line, ", on ").or(parse_number_after(line, "on under ")).unwrap_or(100.0);
    assert!((actual_percent - stated_percent).abs() < 5.0, "{line}: {actual_percent}");
}

#[test]
fn advice_matches_sampled_battles() {
    let sandbox = Sandbox::new();
    let content = Content::built_in().unwrap();
    let cases = [
        ("dragonlord-2", 18, "careful"),
        ("wolf", 4, "optimal"),
        ("wizard", 13, "auto"),
        ("werewolf", 12, "wary"),
        ("druinlord", 8, "optimal"),
    ];
    for (enemy_id, level, strategy_name) in cases {
        let strategy = match strategy_name {
            "optimal" => Strategy::Optimal,
            "auto" => Strategy::Auto,
            _ => Strategy::Rules(content.dq1.strategies[content.names.find(strategy_name).unwrap()].rules.clone()),
        };
        let matchup = create_matchup(&content, enemy_id, level);
        let hp_by_command = sample_commands(&content, &matchup, &Plan::new(&matchup, &strategy).unwrap());
        let report =
            sandbox.run_command(&format!("odds {enemy_id} -l {level} -s {strategy_name} --json")).expect_json();
        let advice_lines = to_strings(&report["advice"][enemy_id]);
        for command_id in hp_by_command.keys() {
            let line = advice_lines.iter().find(|line| line.split([' ', ',']).any(|word| word == command_id));
            let line = line.unwrap_or_else(|| panic!("`{command_id}` is missing from {advice_lines:?}"));
            assert_advice_matches_samples(line, command_id, &hp_by_command);
        }
    }
}

#[test]
fn fleeing_does_not_clear_set() {
    let sandbox = Sandbox::new();
    sandbox.write_file("ghosts.toml", "level = 1\n[[fight]]\nenemy = 'ghost'\n[[fight]]\nenemy = 'ghost'");
    let report = sandbox.run_command("sim --pack ghosts.toml -s run --json").expect_json();
    assert!(report["victory"] == 0.0 && to_f64(&report["fled"]) > 0.9, "{report}");
    let output = sandbox.run_command("balance ghosts.toml -s run --min-clear 90");
    assert_contains_all(&output.stderr, &["the set is cleared 0.0%"]);
}

#[test]
fn balance_reports_fleeing_enemies_separately_from_victories() {
    let sandbox = Sandbox::new();
    let arguments = format!("balance {}", sandbox.copy_faulty_pack("fleeing-foe"));
    let stdout = sandbox.run_command(&arguments).expect_success();
    assert_contains_all(&stdout, &["foe flees", "is elusive"]);
    assert!(!stdout.contains("trivial"), "{stdout}");
    let fight = sandbox.run_command(&format!("{arguments} --json")).expect_json()[0]["fights"][0].take();
    assert_eq!([&fight["win"], &fight["enemy_fled"]], [0.0, 1.0]);
}

#[test]
fn balance_reports_default_and_optimal_win_rates() {
    let sandbox = Sandbox::new();
    sandbox.write_file("boss.toml", "level = 18\n[[fight]]\nenemy = 'dragonlord-2'");
    let fight = sandbox.run_command("balance boss.toml -l 18 --json").expect_json()[0]["fights"][0].take();
    assert!(to_f64(&fight["win"]) > 0.37, "{fight}");
    assert!((to_f64(&fight["optimal_win"]) - 0.4369).abs() < 1e-4, "{fight}");
}

#[test]
fn default_strategy_and_auto_battle_cast_pack_spells() {
    let sandbox = Sandbox::new();
    let level_table = "levels = [{ exp = 0, strength = 4, agility = 30, max_hp = 40, max_mp = 30, spell = 'zap' }]";
    sandbox.write_file("zap.toml", format!("{level_table}\n{}", include_str!("packs/faulty/unlearned-spell.toml")));
    let simulate_win_rate = |flags: &str| {
        to_f64(&sandbox.run_command(&format!("sim wolf --pack zap.toml --json {flags}")).expect_json()["victory"])
    };
    assert!(simulate_win_rate("") > 0.9 && simulate_win_rate("-s careful") < 0.1);
    assert_contains_all(
        &sandbox.run_with_input("battle wolf --pack zap.toml --seed 1 --plain", "x\n"),
        &["casts Zap", "Victory"],
    );
}

#[test]
fn auto_battle_heals_after_manual_spell_outside_its_strategy() {
    let sandbox = Sandbox::new();
    sandbox.write_file("heal.toml", "[[rule]]\ndo = 'heal'");
    let transcript = sandbox
        .run_with_input("battle warlock -l 10 --hp 40 --seed 1 --plain --strategy heal.toml", "spell\nhush\nx\n");
    let (_, auto_battle_transcript) = transcript.split_once("casts Hush").unwrap();
    assert_contains_all(auto_battle_transcript, &["casts Heal"]);
}

#[test]
#[ignore = "slow: solves 80 duels optimally; .ci/run includes it"]
fn default_strategy_is_within_ten_percentage_points_of_optimal_against_classic_enemies() {
    let content = Content::built_in().unwrap();
    let enemies = Vec::from_iter(content.dq1.enemies.iter().filter(|(_, enemy)| enemy.pattern.is_none()));
    assert_eq!(enemies.len(), 40);
    enemies.par_iter().for_each(|&(id, enemy)| {
        let enemy_id = content.names.get_id_str(id);
        let fair_level = fair_level::find_fair_level(&content, enemy);
        for level in [fair_level, (fair_level - 2).max(1)] {
            let matchup = create_matchup(&content, enemy_id, level);
            let compute_win_rate = |strategy| Plan::new(&matchup, &strategy).unwrap().odds().unwrap().victory;
            let win_rate_gap = compute_win_rate(Strategy::Optimal) - compute_win_rate(Strategy::Auto);
            assert!(win_rate_gap < 0.1, "{enemy_id} at level {level}: auto is {win_rate_gap} below optimal");
        }
    });
}

#[test]
fn autoplay_passes_guard_only_by_victory() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.run_command(&format!("autoplay --json --pack {}", sandbox.copy_faulty_pack("stalemate-guard")));
    let report: Value = output.stdout.parse().unwrap();
    assert!(to_f64(&report["stalemates"]) > 0.0, "{report}");
    assert!(report["finished"] == false || to_f64(&report["level"]) > 1.0, "{report}");
}

#[test]
fn permanently_incapacitated_party_is_defeated_immediately() {
    let sandbox = Sandbox::new();
    let pack_name = sandbox.copy_faulty_pack("petrified-party");
    let transcript = sandbox.run_with_input(&format!("battle --pack {pack_name} --seed 1 --plain"), "wait\n".repeat(3));
    assert_contains_all(&transcript, &["Defeat", "Try again"]);
    assert!(transcript.lines().count() < 100, "{transcript}");

    // A state that expires, or that damage removes, is not permanent.
    for release_fields in ["release = 'round-end'\nrelease_chance = 50", "shock_chance = 100"] {
        sandbox.write_file(
            "state.toml",
            format!("rules = 'party'\n[[state]]\nid = 'stone'\nlike = 'stone'\n{release_fields}"),
        );
        let report = sandbox
            .run_command(&format!("sim --pack {pack_name} --pack state.toml -s attack -n 4 --json"))
            .expect_json();
        assert_eq!(report["defeat"], 0.0, "{report}");
    }
}

#[test]
fn batch_response_lists_forms_and_hero_with_default_gear() {
    let sandbox = Sandbox::new();
    let arguments = json!({ "hero": { "level": 18, "strength": 85 }, "enemy": "dragonlord-1", "strategy": "attack" });
    sandbox.write_file("request", json!({ "op": "dq1.odds", "args": arguments }).to_string());
    let response = sandbox.run_command("batch request").expect_json();
    assert_eq!(
        response["hero"],
        sandbox.run_command("odds dragonlord-1 -l 18 --strength 85 -s attack --json").expect_json()["hero"]
    );
    assert_eq!(response["hero"]["weapon"], "erdricks-sword");
    assert_eq!(
        [&response["forms"], &response["forms_not_fought"]],
        [&json!(["dragonlord-1"]), &json!(["dragonlord-2"])]
    );
}

#[test]
fn report_header_lists_spells_and_notes_default_level() {
    let sandbox = Sandbox::new();
    for subcommand in ["odds", "sim -n 10"] {
        let arguments = format!("{subcommand} dragonlord-2 --strength 85 -s attack");
        assert_contains_all(&sandbox.run_command(&arguments).expect_success(), &["spells: heal, hurt", "was chosen"]);
        assert!(!sandbox.run_command(&format!("{arguments} -l 18")).expect_success().contains("was chosen"));
    }
}
