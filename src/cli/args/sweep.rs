//! The arguments that `sim` and `odds` share.

use super::hero::HeroArgs;
use super::levels::LevelList;
use super::value::{convert_to_node, parse_value};
use crate::analysis::fair_level::resolve_enemy_level;
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::SweepFormat;
use crate::content::{Content, dq1};
use crate::document::Id;
use crate::lab::spec::{patch_enemy, prefix_error_paths};
use crate::rules::dq1::Matchup;

#[derive(clap::Args)]
#[group(multiple = false)]
struct FormatArgs {
    /// Print JSON: an object, or a list of them for a sweep
    #[arg(long = "json", id = "json")]
    is_json: bool,
    /// Print CSV
    #[arg(long = "csv", id = "csv")]
    is_csv: bool,
    /// Print a heat map of the chance of victory
    #[arg(long = "heat", id = "heat")]
    is_heat_map: bool,
}

#[derive(clap::Args)]
pub struct SweepArgs {
    /// Enemies or enemy sets, by id or name; `all` is every enemy
    #[arg(id = "against", value_name = "ENEMY")]
    pub opponent_names: Vec<String>,
    /// 8, 15..20 or 5,10,15 [default: the fight's own, or a fair one]
    #[arg(long = "level", short = 'l', id = "level", value_name = "LEVEL")]
    level_list: Option<LevelList>,
    /// Change the enemy's stats: max_hp=100,resist.sleep=0
    #[arg(long = "with", id = "with", value_name = "KEY=VALUE")]
    pub enemy_overrides: Vec<String>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    pub hero: HeroArgs,
}

impl SweepArgs {
    pub fn get_format(&self) -> SweepFormat {
        match self.format {
            FormatArgs { is_json: true, .. } => SweepFormat::Json,
            FormatArgs { is_csv: true, .. } => SweepFormat::Csv,
            FormatArgs { is_heat_map: true, .. } => SweepFormat::HeatMap,
            _ => SweepFormat::Text,
        }
    }

    /// Without `--level`, the only entry is `None`, which selects each opponent's default level.
    pub fn list_levels(&self) -> Vec<Option<i64>> {
        match &self.level_list {
            Some(level_list) => level_list.levels.iter().copied().map(Some).collect(),
            None => vec![None],
        }
    }

    /// `level` defaults to the fair level of the enemy, after `--with` is applied.
    pub fn build_matchup<'c>(
        &self,
        content: &'c Content,
        enemy_id: Id<dq1::Enemy>,
        level: Option<i64>,
    ) -> CliResult<Matchup<'c>> {
        let mut enemy = content.dq1.enemies[enemy_id].clone();
        for override_text in &self.enemy_overrides {
            let patch = parse_value(override_text);
            if !patch.is_object() {
                let message = format!("--with: expected KEY=VALUE, such as max_hp=100, but found `{override_text}`");
                return Err(CliError::new(message));
            }
            enemy = prefix_error_paths("--with", patch_enemy(content, &enemy, &convert_to_node(&patch)?))?;
        }
        let level = level.unwrap_or_else(|| resolve_enemy_level(content, &enemy));
        Ok(Matchup::new(&content.dq1, self.hero.build_hero(content, level)?, enemy))
    }
}
