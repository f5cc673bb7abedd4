//! Experience and gold per minute in each zone, measured by simulating many consecutive fights there.

use rayon::prelude::*;
use serde::Serialize;

use crate::battle::{Action, Outcome};
use crate::content::Content;
use crate::content::dq1::{AbilityProperties, Dq1Data, Effect, Zone};
use crate::dice::{Dice, create_generator, derive_seed, enumerate_outcomes};
use crate::document::Id;
use crate::rules::ExpAndGold;
use crate::rules::dq1::{Hero, Matchup, formulas};
use crate::solver::{Sampler, SimulatedHero, SolverError};
use crate::strategy::duel::{Plan, Strategy};

const MS_PER_MINUTE: f64 = 60_000.0;

#[derive(Clone, Debug, Serialize)]
pub struct ZoneStats {
    #[serde(rename = "zone")]
    pub zone_id: String,
    #[serde(rename = "enemies")]
    pub enemy_ids: Vec<String>,
    pub exp_per_minute: f64,
    /// Net of inn prices and the gold lost on death.
    pub gold_per_minute: f64,
    pub fights_per_hour: f64,
    pub inn_trips_per_hour: f64,
    pub deaths_per_hour: f64,
    /// The probability that the hero dies in one fight.
    #[serde(rename = "risk")]
    pub death_probability: f64,
}

/// Sums over the fights in one zone.
#[derive(Default)]
struct ZoneTotals {
    elapsed_ms: f64,
    exp: f64,
    /// The net gold up to the last inn trip or death.
    secured_gold: f64,
    /// The gold won since then, half of which a death takes.
    carried_gold: f64,
    inn_trip_count: u64,
    death_count: u64,
}

/// Every zone, by descending experience per minute. `hero` never levels up, and regains its items at each inn.
pub fn rank_zones(
    content: &Content,
    hero: &Hero,
    strategy: &Strategy,
    fight_count: u64,
    seed: u64,
) -> Result<Vec<ZoneStats>, SolverError> {
    let zone_ids: Vec<_> = content.dq1.zones.iter().map(|(zone_id, _)| zone_id).collect();
    let results = zone_ids.into_par_iter().map(|zone_id| {
        let zone_seed = derive_seed(seed, zone_id.index().into());
        let totals = simulate_zone(&content.dq1, hero, strategy, &content.dq1.zones[zone_id], fight_count, zone_seed)?;
        Ok(build_zone_stats(content, zone_id, &totals, fight_count))
    });
    let mut zones = results.collect::<Result<Vec<_>, SolverError>>()?;
    zones.sort_by(|left, right| right.exp_per_minute.total_cmp(&left.exp_per_minute));
    Ok(zones)
}

fn build_zone_stats(content: &Content, zone_id: Id<Zone>, totals: &ZoneTotals, fight_count: u64) -> ZoneStats {
    let mut enemy_ids = content.dq1.zones[zone_id].enemies.to_vec();
    enemy_ids.sort_unstable();
    enemy_ids.dedup();
    let elapsed_minutes = totals.elapsed_ms / MS_PER_MINUTE;
    let compute_hourly_rate = |count: u64| count as f64 * 60.0 / elapsed_minutes;
    ZoneStats {
        zone_id: content.names.get_id_str(zone_id).to_owned(),
        enemy_ids: enemy_ids.into_iter().map(|enemy_id| content.names.get_id_str(enemy_id).to_owned()).collect(),
        exp_per_minute: totals.exp / elapsed_minutes,
        gold_per_minute: (totals.secured_gold + totals.carried_gold) / elapsed_minutes,
        fights_per_hour: compute_hourly_rate(fight_count),
        inn_trips_per_hour: compute_hourly_rate(totals.inn_trip_count),
        deaths_per_hour: compute_hourly_rate(totals.death_count),
        death_probability: totals.death_count as f64 / fight_count as f64,
    }
}

/// The mean number of steps between fights, when steps alternate between even and odd tiles.
fn compute_steps_per_fight(data: &Dq1Data, zone: &Zone) -> f64 {
    let terrain = &data.terrain[zone.terrain];
    let enumerate_encounters = |is_odd_tile| {
        enumerate_outcomes(|dice| {
            formulas::roll_encounter(data, (&zone.enemies, zone.sparse), terrain, is_odd_tile, None, dice).is_some()
        })
    };
    let outcomes = [false, true].into_iter().filter_map(enumerate_encounters).flatten();
    let encounters_per_two_steps: f64 =
        outcomes.filter_map(|(is_encounter, probability)| is_encounter.then_some(probability)).sum();
    2.0 / encounters_per_two_steps
}

/// The armor's regeneration minus the terrain's damage, over `step_count` steps.
fn compute_walking_hp_delta(data: &Dq1Data, hero: &Hero, zone: &Zone, step_count: f64) -> i64 {
    let armor = hero.armor.map(|armor_id| &data.armor[armor_id]);
    let is_immune = armor.is_some_and(|armor| armor.guards_steps);
    let damage_per_step = if is_immune { 0 } else { *data.terrain[zone.terrain].damage };
    let healing_per_step = armor.and_then(|armor| armor.heals_every).map_or(0.0, |interval| 1.0 / *interval as f64);
    (step_count * (healing_per_step - damage_per_step as f64)) as i64
}

/// The affordable healing spell that restores the most missing HP per MP, and its MP cost.
fn find_best_healing_spell<'c>(
    matchup: &Matchup<'c>,
    hero_state: &SimulatedHero,
) -> Option<(&'c AbilityProperties, i64)> {
    let missing_hp = matchup.hero.max_hp - hero_state.hp;
    let spells = matchup.hero.iter_spells(matchup.data).map(Action::Spell);
    spells
        .filter_map(|spell| Some((matchup.get_ability(spell)?, matchup.get_mp_cost(spell))))
        .filter(|(ability, mp_cost)| ability.effect == Effect::Heal && *mp_cost <= hero_state.resources.mp)
        .max_by_key(|(ability, mp_cost)| 1000 * ability.amount.unwrap_or_default().min.min(missing_hp) / mp_cost)
}

fn simulate_zone(
    data: &Dq1Data,
    hero: &Hero,
    strategy: &Strategy,
    zone: &Zone,
    fight_count: u64,
    seed: u64,
) -> Result<ZoneTotals, SolverError> {
    let config = &data.grind;
    let matchups = zone.enemies.map(|enemy_id| Matchup::new(data, hero.clone(), data.enemies[enemy_id].clone()));
    let plans = matchups.iter().map(|matchup| Plan::new(matchup, strategy)).collect::<Result<Vec<_>, _>>()?;
    let samplers: Vec<Vec<_>> = plans.iter().map(|plan| plan.tables.iter().map(Sampler::new).collect()).collect();
    let steps_per_fight = compute_steps_per_fight(data, zone);
    let walking_hp_delta = compute_walking_hp_delta(data, hero, zone, steps_per_fight);
    let walking_ms = steps_per_fight * *config.step_ms as f64;
    let inn_travel_ms = (*zone.steps_to_inn * *config.step_ms) as f64;
    let is_hp_low = |hp: i64| 100 * hp <= *config.heal_at_percent * hero.max_hp;
    let rested_state = SimulatedHero { hp: hero.max_hp, resources: plans[0].initial_resources, turn_count: 0 };

    let mut dice = Dice::seeded(seed);
    let mut generator = create_generator(!seed);
    let mut hero_state = rested_state;
    let mut totals = ZoneTotals::default();
    for _ in 0..fight_count {
        let enemy_index = dice.roll_below("enemy", zone.enemies.len() as i64) as usize;
        let plan = &plans[enemy_index];
        hero_state.hp = (hero_state.hp + walking_hp_delta).clamp(1, hero.max_hp);
        for ((sampler, policy), table) in samplers[enemy_index].iter().zip(&plan.policies).zip(&plan.tables) {
            if sampler.simulate_battle(policy, &mut hero_state, &mut generator) != Some(Outcome::Victory) {
                break;
            }
            let ExpAndGold { exp: mean_exp, gold: mean_gold } = table.mean_reward;
            totals.exp += mean_exp;
            totals.carried_gold += mean_gold;
        }
        let turn_count = i64::from(std::mem::take(&mut hero_state.turn_count));
        totals.elapsed_ms += walking_ms + (*config.battle_ms + turn_count * *config.turn_ms) as f64;

        while hero_state.hp > 0
            && is_hp_low(hero_state.hp)
            && let Some((ability, mp_cost)) = find_best_healing_spell(&matchups[0], &hero_state)
        {
            hero_state.hp = (hero_state.hp + formulas::roll_amount(ability.amount, &mut dice)).min(hero.max_hp);
            hero_state.resources.mp -= mp_cost;
            totals.elapsed_ms += *config.heal_ms as f64;
        }

        if hero_state.hp == 0 {
            totals.death_count += 1;
            totals.elapsed_ms += *config.death_ms as f64;
            totals.elapsed_ms += inn_travel_ms;
            totals.secured_gold += std::mem::take(&mut totals.carried_gold) / 2.0;
            hero_state = rested_state;
        } else if is_hp_low(hero_state.hp) {
            totals.inn_trip_count += 1;
            totals.elapsed_ms += *config.inn_ms as f64;
            totals.elapsed_ms += 2.0 * inn_travel_ms;
            totals.secured_gold += std::mem::take(&mut totals.carried_gold);
            totals.secured_gold -= *zone.inn_price as f64;
            hero_state = rested_state;
        }
    }
    Ok(totals)
}
