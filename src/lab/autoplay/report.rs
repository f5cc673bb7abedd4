//! The statistics of an automatically played journey.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct AutoplayReport {
    #[serde(rename = "finished")]
    pub is_finished: bool,
    /// The next goal when the journey was aborted.
    #[serde(rename = "stopped_at")]
    pub unreached_goal_id: Option<String>,
    #[serde(rename = "battles")]
    pub battle_count: u32,
    /// The battles in which only attacks and heals were used.
    #[serde(rename = "basic_battles")]
    pub basic_battle_count: u32,
    #[serde(rename = "deaths")]
    pub death_count: u32,
    #[serde(rename = "stalemates")]
    pub stalemate_count: u32,
    pub level: i64,
    #[serde(rename = "steps")]
    pub step_count: u32,
    /// The maximum number of consecutive battles without a new level, piece of gear, enemy, map or town.
    #[serde(rename = "longest_drought")]
    pub max_battles_without_progress: u32,
    /// The number of uses of each command, in and outside battle.
    #[serde(rename = "commands")]
    pub command_counts: BTreeMap<String, u32>,
    /// The number of defeats by each enemy.
    #[serde(rename = "defeats")]
    pub defeat_counts: BTreeMap<String, u32>,
    #[serde(rename = "goals")]
    pub goal_snapshots: Vec<GoalSnapshot>,
}

impl AutoplayReport {
    pub(super) fn record_command(&mut self, command_text: &str) {
        *self.command_counts.entry(command_text.to_owned()).or_default() += 1;
    }

    pub(super) fn record_defeat(&mut self, enemy_id: &str) {
        *self.defeat_counts.entry(enemy_id.to_owned()).or_default() += 1;
    }
}

/// The hero's stats and the journey's totals when a goal was reached.
#[derive(Clone, Debug, Serialize)]
pub struct GoalSnapshot {
    #[serde(rename = "spot")]
    pub spot_id: String,
    pub level: i64,
    pub gold: i64,
    pub attack: i64,
    pub defense: i64,
    #[serde(rename = "battles")]
    pub battle_count: u32,
    #[serde(rename = "deaths")]
    pub death_count: u32,
    #[serde(rename = "steps")]
    pub step_count: u32,
    #[serde(rename = "longest_drought")]
    pub max_battles_without_progress: u32,
}
