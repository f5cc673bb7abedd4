//! Times the lab and a bare loop in the same run, and prints the lab's table of `docs/speed.md`.

#[path = "lab/bare.rs"]
mod bare;

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::time::Instant;

use bare::DuelParameters;
use drawsnear::analysis::simulation::{self, SimulationStats};
use drawsnear::campaign::Gauntlet;
use drawsnear::content::Content;
use drawsnear::content::dq1::{Dq1Data, EnemyActionRule, MoveEffect};
use drawsnear::document::Node;
use drawsnear::lab::spec;
use drawsnear::rules::dq1::{Hero, Matchup};
use drawsnear::session::BattleResult;
use drawsnear::strategy::duel::{Plan, Strategy};
use rayon::{ThreadPool, ThreadPoolBuilder};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const REPETITION_COUNT: usize = 5;
const BATTLE_COUNT: u64 = 2_000_000;
const PARTY_RUN_COUNT: u64 = 160;

#[derive(Clone, Copy, Debug)]
struct DuelCase {
    enemy_id: &'static str,
    hero_level: i64,
    /// The hero casts healmore at this HP or less. 0 means never.
    heal_threshold: i64,
}

const BOSS_CASE: DuelCase = DuelCase { enemy_id: "dragonlord-2", hero_level: 18, heal_threshold: 48 };
const DUEL_CASES: [DuelCase; 7] = [
    DuelCase { enemy_id: "slime", hero_level: 1, heal_threshold: 0 },
    DuelCase { enemy_id: "slime", hero_level: 20, heal_threshold: 0 },
    DuelCase { enemy_id: "metal-slime", hero_level: 17, heal_threshold: 0 },
    DuelCase { enemy_id: "green-dragon", hero_level: 13, heal_threshold: 0 },
    DuelCase { enemy_id: "starwyvern", hero_level: 17, heal_threshold: 40 },
    DuelCase { enemy_id: "red-dragon", hero_level: 19, heal_threshold: 50 },
    BOSS_CASE,
];

impl DuelCase {
    fn build_matchup(self, content: &Content) -> Result<Matchup<'_>> {
        let data = &content.dq1;
        let enemy_id = content.names.find(self.enemy_id).map_err(|error| error.message)?;
        Ok(Matchup::new(data, Hero::at_level(data, self.hero_level, None), data.enemies[enemy_id].clone()))
    }

    fn build_strategy(self, content: &Content) -> Result<Strategy> {
        let rules_json = match self.heal_threshold {
            0 => "[]".to_owned(),
            threshold => format!(r#"[{{"do": "healmore", "hp_at_most": {threshold}}}]"#),
        };
        let rules_node: Node = serde_json::from_str(&rules_json)?;
        Ok(spec::read_strategy(content, &rules_node).map_err(|error| format!("{error:?}"))?)
    }

    /// Converts this case to the input of the bare loop.
    fn build_parameters(self, content: &Content) -> Result<DuelParameters> {
        let Matchup { data, hero, enemy, .. } = &self.build_matchup(content)?;
        let sleep_move = MoveParameters::new(data, enemy.support_move, MoveEffect::Sleep);
        let heal_move = MoveParameters::new(data, enemy.support_move, MoveEffect::Heal);
        let damage_move = MoveParameters::new(data, enemy.attack_move, MoveEffect::Damage);
        let is_move_resisted = hero.armor.zip(enemy.attack_move).is_some_and(|(armor_id, action_rule)| {
            let armor = &data.armor[armor_id];
            if data.moves[action_rule.move_id].breath { armor.resists_breath } else { armor.resists_spells }
        });
        Ok(DuelParameters {
            attack: hero.compute_attack(data) as i32,
            defense: hero.compute_defense(data) as i32,
            agility: hero.agility as i32,
            max_hp: hero.max_hp as i32,
            max_mp: hero.mp as i32,
            heal_threshold: self.heal_threshold as i32,
            can_enemy_flee: (hero.strength / 2 >= *enemy.strength).into(),
            enemy_strength: *enemy.strength as i32,
            enemy_agility: *enemy.agility as i32,
            enemy_max_hp: *enemy.max_hp as i32,
            has_fixed_hp: enemy.fixed_hp.into(),
            dodge_in_64: *enemy.dodge as i32,
            is_crit_immune: enemy.crit_immune.into(),
            sleep_in_4: sleep_move.chance_in_4,
            heal_in_4: heal_move.chance_in_4,
            min_heal: heal_move.min_amount,
            heal_mask: heal_move.amount_mask,
            move_in_4: damage_move.chance_in_4,
            min_move_damage: damage_move.min_amount,
            move_damage_mask: damage_move.amount_mask,
            is_move_resisted: is_move_resisted.into(),
        })
    }
}

/// An enemy's move, in the form that the bare loop uses.
#[derive(Default)]
struct MoveParameters {
    chance_in_4: i32,
    min_amount: i32,
    amount_mask: i32,
}

impl MoveParameters {
    /// Returns zeros unless the move of `action_rule` has `effect`.
    fn new(data: &Dq1Data, action_rule: Option<EnemyActionRule>, effect: MoveEffect) -> Self {
        let Some(rule) = action_rule.filter(|rule| data.moves[rule.move_id].effect == effect) else {
            return Self::default();
        };
        let amount = data.moves[rule.move_id].amount.unwrap_or_default();
        Self {
            chance_in_4: *rule.chance_in_4 as i32,
            min_amount: amount.min as i32,
            amount_mask: (amount.max - amount.min) as i32,
        }
    }
}

fn measure_seconds<T>(run_workload: impl FnOnce() -> T) -> f64 {
    let start_time = Instant::now();
    black_box(run_workload());
    start_time.elapsed().as_secs_f64()
}

fn measure_median(mut take_measurement: impl FnMut() -> f64) -> f64 {
    let mut measurements = [(); REPETITION_COUNT].map(|()| take_measurement());
    measurements.sort_by(f64::total_cmp);
    measurements[REPETITION_COUNT / 2]
}

/// Returns the bare loop's seconds per million battles.
fn measure_baseline(parameters: DuelParameters) -> f64 {
    measure_seconds(|| bare::simulate_battles(black_box(parameters), BATTLE_COUNT)) * 1e6 / BATTLE_COUNT as f64
}

fn simulate_duels(matchup: &Matchup, strategy: &Strategy, battle_count: u64) -> Result<SimulationStats> {
    Ok(simulation::simulate_duels(&Plan::new(matchup, strategy)?, battle_count, 0, &|_| ()))
}

/// Returns this process's peak resident size. Only Linux reports it.
fn read_peak_memory_kib() -> Option<u64> {
    let status_text = fs::read_to_string("/proc/self/status").ok()?;
    let field_text = status_text.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    field_text.split_whitespace().next()?.parse().ok()
}

fn print_scripted_row(content: &Content, case: DuelCase) -> Result<()> {
    let matchup = case.build_matchup(content)?;
    let strategy = case.build_strategy(content)?;
    let parameters = case.build_parameters(content)?;
    let solve_odds = || Plan::new(&matchup, &strategy)?.odds();
    let run_simulation = || simulate_duels(&matchup, &strategy, BATTLE_COUNT);

    let expected_rate = solve_odds()?.victory;
    let baseline_rate = bare::simulate_battles(parameters, BATTLE_COUNT);
    let simulated_rate = run_simulation()?.get_outcome_rate(BattleResult::Victory);
    let tolerance = 4.0 / (BATTLE_COUNT as f64).sqrt();
    for actual_rate in [baseline_rate, simulated_rate] {
        let is_within_tolerance = (actual_rate - expected_rate).abs() < tolerance;
        assert!(is_within_tolerance, "{case:?}: expected win rate {expected_rate}, got {actual_rate}");
    }

    let sim_speed_ratio =
        measure_median(|| measure_baseline(parameters) / measure_seconds(run_simulation)) * BATTLE_COUNT as f64 / 1e6;
    let odds_time_ratio = measure_median(|| measure_seconds(solve_odds) / measure_baseline(parameters));
    let DuelCase { enemy_id, hero_level, heal_threshold } = case;
    let heal_label = if heal_threshold > 0 { format!(", healmore at {heal_threshold} HP") } else { String::new() };
    println!("| {enemy_id}, level {hero_level}{heal_label} | {sim_speed_ratio:.2}× | {odds_time_ratio:.3}× | |");
    Ok(())
}

fn print_optimal_row(content: &Content) -> Result<()> {
    let parameters = BOSS_CASE.build_parameters(content)?;
    let mut matchup = DuelCase { hero_level: 19, ..BOSS_CASE }.build_matchup(content)?;
    matchup.hero.items.insert(content.names.find("herb").map_err(|error| error.message)?, 6);
    let solve_odds = || Plan::new(&matchup, &Strategy::Optimal)?.odds();
    solve_odds()?;
    let odds_time_ratio = measure_median(|| measure_seconds(solve_odds) / measure_baseline(parameters));
    // The earlier cases use far less memory, so the process's peak is this case's.
    let memory_label = read_peak_memory_kib().map_or_default(|peak_kib| format!("{} MiB at peak", peak_kib / 1024));
    println!("| {}, level 19, 6 herbs, optimal play | | {odds_time_ratio:.1}× | {memory_label} |", BOSS_CASE.enemy_id);
    Ok(())
}

/// The bare loop has no patterns, so these are held against its [`BOSS_CASE`].
fn print_pattern_rows(content: &Content) -> Result<()> {
    let parameters = BOSS_CASE.build_parameters(content)?;
    for (enemy_id, hero_level) in [("pit-wolf", 8), ("cold-king", 19)] {
        let matchup = DuelCase { enemy_id, hero_level, heal_threshold: 0 }.build_matchup(content)?;
        let run_simulation = || simulate_duels(&matchup, &Strategy::Auto, BATTLE_COUNT);
        let solve_odds = || Plan::new(&matchup, &Strategy::Auto)?.odds();
        solve_odds()?;
        let sim_speed_ratio = measure_median(|| measure_baseline(parameters) / measure_seconds(run_simulation))
            * BATTLE_COUNT as f64
            / 1e6;
        let odds_time_ratio = measure_median(|| measure_seconds(solve_odds) / measure_baseline(parameters));
        println!(
            "| {enemy_id}, level {hero_level}, a pattern, `auto` | {sim_speed_ratio:.2}× | {odds_time_ratio:.3}× | |"
        );
    }
    Ok(())
}

fn print_party_row(content: &Content) -> Result<()> {
    let set_id = content.names.find("gauntlet").map_err(|error| error.message)?;
    let strategy_id = content.names.find("auto").map_err(|error| error.message)?;
    let strategy = &content.party.strategies[strategy_id];
    let gauntlet = Gauntlet::new(content, set_id, None, None, 0);
    let battles_per_second = measure_median(|| {
        let start_time = Instant::now();
        let stats = simulation::simulate_gauntlets(&gauntlet, strategy, PARTY_RUN_COUNT, 0, &|_| ());
        stats.battle_count as f64 / start_time.elapsed().as_secs_f64()
    });
    println!("| The `party` gauntlet, played by `auto` | | | {battles_per_second:.0} battles a second |");
    Ok(())
}

fn print_scaling_rows(content: &Content, single_thread_pool: &ThreadPool, two_thread_pool: &ThreadPool) -> Result<()> {
    let enemy_id = BOSS_CASE.enemy_id;
    let matchup = BOSS_CASE.build_matchup(content)?;
    let strategy = BOSS_CASE.build_strategy(content)?;
    let parameters = BOSS_CASE.build_parameters(content)?;

    let measure_simulation = || measure_seconds(|| simulate_duels(&matchup, &strategy, 4 * BATTLE_COUNT));
    let sim_speedup =
        measure_median(|| single_thread_pool.install(measure_simulation) / two_thread_pool.install(measure_simulation));
    println!("| {enemy_id}, `sim` on two threads | | | {sim_speedup:.2}× one thread |");

    // Two threads of a virtual machine may share one core, so this row shows the achievable speedup.
    let baseline_speedup = measure_median(|| {
        let serial_seconds = 2.0 * measure_baseline(parameters);
        let thread_seconds = two_thread_pool.broadcast(|_| measure_baseline(parameters));
        serial_seconds / thread_seconds.into_iter().fold(0.0, f64::max)
    });
    println!("| {enemy_id}, the bare loop on two threads | | | {baseline_speedup:.2}× one thread |");

    let millions_per_second = 1.0 / measure_median(|| measure_baseline(parameters));
    println!("| {enemy_id}, the bare loop itself | | | {millions_per_second:.1} million battles a second |");
    Ok(())
}

fn main() -> Result<()> {
    let content = Content::built_in().map_err(|error| error.to_string())?;
    let single_thread_pool = ThreadPoolBuilder::new().num_threads(1).build()?;
    let two_thread_pool = ThreadPoolBuilder::new().num_threads(2).build()?;
    println!("| Case | `sim` speed | `odds` time | Other |\n|---|---|---|---|");
    single_thread_pool.install(|| {
        for case in DUEL_CASES {
            print_scripted_row(&content, case)?;
        }
        print_optimal_row(&content)?;
        print_pattern_rows(&content)?;
        print_party_row(&content)
    })?;
    print_scaling_rows(&content, &single_thread_pool, &two_thread_pool)
}
