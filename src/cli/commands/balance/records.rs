//! The JSON and CSV formats of a balance report. Field order is key and column order.

use serde::Serialize;

use crate::analysis::fair_level::WinRate;
use crate::lab::balance::{BalanceReport, FightAnalysis};
use crate::pack::RuleSet;

/// Excludes `enemy_fled`, which follows other fields in some records.
#[derive(Serialize)]
struct WinRateFields {
    #[serde(rename = "win")]
    win_rate: f64,
    #[serde(rename = "exact")]
    is_exact: bool,
    #[serde(rename = "low")]
    lower_bound: f64,
    #[serde(rename = "high")]
    upper_bound: f64,
    #[serde(rename = "battles")]
    sample_count: u64,
    #[serde(rename = "stalemate")]
    stalemate_rate: f64,
}

impl WinRateFields {
    fn new(win_rate: WinRate) -> Self {
        Self {
            win_rate: win_rate.win_probability,
            is_exact: win_rate.sample_count == 0,
            lower_bound: win_rate.lower_bound,
            upper_bound: win_rate.upper_bound,
            sample_count: win_rate.sample_count,
            stalemate_rate: win_rate.stalemate_probability,
        }
    }
}

#[derive(Serialize)]
struct RatingFields {
    #[serde(rename = "hp_lost")]
    hp_loss_ratio: f64,
    fair_level: Option<i64>,
    #[serde(rename = "verdict")]
    rating: &'static str,
    #[serde(rename = "spike")]
    is_spike: bool,
    #[serde(rename = "optimal_win")]
    optimal_win_rate: Option<f64>,
}

impl RatingFields {
    fn new(fight: &FightAnalysis) -> Self {
        Self {
            hp_loss_ratio: fight.hp_loss_ratio,
            fair_level: fight.fair_level,
            rating: fight.rating.as_str(),
            is_spike: fight.is_spike,
            optimal_win_rate: fight.optimal_win_rate,
        }
    }
}

/// Each field is `None` for a party's fight.
#[derive(Serialize)]
struct BasicFields {
    #[serde(rename = "basic_win")]
    basic_win_rate: Option<f64>,
    #[serde(rename = "basic_hp_lost")]
    basic_hp_loss_ratio: Option<f64>,
    #[serde(rename = "basic_turns")]
    basic_turn_count: Option<f64>,
    #[serde(rename = "turns")]
    turn_count: Option<f64>,
    #[serde(rename = "saves")]
    saving: Option<f64>,
    #[serde(rename = "decisions_matter")]
    has_decisions: Option<bool>,
}

impl BasicFields {
    fn new(fight: &FightAnalysis) -> Self {
        let comparison = fight.basic_comparison;
        Self {
            basic_win_rate: comparison.map(|comparison| comparison.basic_win_rate.win_probability),
            basic_hp_loss_ratio: comparison.map(|comparison| comparison.basic_cost.hp_loss_ratio),
            basic_turn_count: comparison.map(|comparison| comparison.basic_cost.turn_count),
            turn_count: comparison.map(|comparison| comparison.cost.turn_count),
            saving: comparison.map(|comparison| comparison.compute_saving()),
            has_decisions: fight.has_decisions(),
        }
    }
}

#[derive(Serialize)]
struct WinRateRecord {
    /// `None` for a set's clear rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<i64>,
    #[serde(flatten)]
    win_rate: WinRateFields,
    #[serde(rename = "enemy_fled")]
    enemy_fled_rate: f64,
}

impl WinRateRecord {
    fn new(level: Option<i64>, win_rate: WinRate) -> Self {
        Self { level, win_rate: WinRateFields::new(win_rate), enemy_fled_rate: win_rate.enemy_fled_probability }
    }
}

#[derive(Serialize)]
struct FightRecord<'a> {
    name: &'a str,
    #[serde(rename = "foes")]
    enemy_ids: &'a [String],
    level: i64,
    #[serde(flatten)]
    win_rate: WinRateFields,
    #[serde(flatten)]
    rating: RatingFields,
    #[serde(rename = "enemy_fled")]
    enemy_fled_rate: f64,
    #[serde(flatten)]
    basic: BasicFields,
    #[serde(rename = "levels")]
    level_records: Vec<WinRateRecord>,
    #[serde(rename = "one_of")]
    candidates: Vec<FightRecord<'a>>,
}

impl<'a> FightRecord<'a> {
    fn new(fight: &'a FightAnalysis) -> Self {
        let level_records =
            fight.win_rate_by_level.iter().map(|(&level, &win_rate)| WinRateRecord::new(Some(level), win_rate));
        Self {
            name: &fight.name,
            enemy_ids: &fight.enemy_ids,
            level: fight.level,
            win_rate: WinRateFields::new(fight.win_rate),
            rating: RatingFields::new(fight),
            enemy_fled_rate: fight.win_rate.enemy_fled_probability,
            basic: BasicFields::new(fight),
            level_records: level_records.collect(),
            candidates: fight.candidates.iter().map(Self::new).collect(),
        }
    }
}

/// One item of the JSON list.
#[derive(Serialize)]
pub struct SetRecord<'a> {
    #[serde(rename = "set")]
    set_id: Option<&'a str>,
    #[serde(rename = "name")]
    set_name: Option<&'a str>,
    #[serde(rename = "rules")]
    rule_set: RuleSet,
    #[serde(rename = "strategy")]
    strategy_name: &'a str,
    #[serde(rename = "cleared")]
    clear_rate: Option<WinRateRecord>,
    fights: Vec<FightRecord<'a>>,
}

impl<'a> SetRecord<'a> {
    pub fn new(report: &'a BalanceReport, strategy_name: &'a str) -> Self {
        Self {
            set_id: report.set.as_ref().map(|set| set.id.as_str()),
            set_name: report.set.as_ref().map(|set| set.name.as_str()),
            rule_set: report.rule_set,
            strategy_name,
            clear_rate: report.clear_rate.map(|clear_rate| WinRateRecord::new(None, clear_rate)),
            fights: report.fights.iter().map(FightRecord::new).collect(),
        }
    }
}

/// One fight at one level.
#[derive(Serialize)]
pub struct CsvRow<'a> {
    #[serde(rename = "set")]
    set_id: Option<&'a str>,
    /// 1-based. `None` for an enemy that is in no set.
    #[serde(rename = "fight")]
    fight_number: Option<usize>,
    name: &'a str,
    #[serde(rename = "foes")]
    enemy_ids: &'a [String],
    level: i64,
    #[serde(flatten)]
    win_rate: WinRateFields,
    /// The level that `rating` is for.
    #[serde(rename = "own_level")]
    fight_level: i64,
    #[serde(flatten)]
    rating: RatingFields,
    #[serde(rename = "enemy_fled")]
    enemy_fled_rate: f64,
    #[serde(flatten)]
    basic: BasicFields,
}

pub fn build_csv_rows(report: &BalanceReport) -> Vec<CsvRow<'_>> {
    let set_id = report.set.as_ref().map(|set| set.id.as_str());
    let mut rows = Vec::new();
    for (fight_index, fight) in report.fights.iter().enumerate() {
        for (&level, &win_rate) in &fight.win_rate_by_level {
            rows.push(CsvRow {
                set_id,
                fight_number: set_id.is_some().then_some(fight_index + 1),
                name: &fight.name,
                enemy_ids: &fight.enemy_ids,
                level,
                win_rate: WinRateFields::new(win_rate),
                fight_level: fight.level,
                rating: RatingFields::new(fight),
                enemy_fled_rate: win_rate.enemy_fled_probability,
                basic: BasicFields::new(fight),
            });
        }
    }
    rows
}
