//! `drawsnear grind`

use serde::Serialize;

use crate::cli::args::{DEFAULT_STRATEGY, HeroArgs, load_duel_strategy};
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::{
    LevelSource, format_hero_summary, format_percent, format_table, print_csv, print_json, print_line,
};
use crate::content::Content;
use crate::lab::grind::{ZoneStats, rank_zones};
use crate::lab::report::HeroReport;
use crate::rules::dq1::Hero;

#[derive(clap::Args)]
pub struct GrindArgs {
    #[arg(long, short, value_parser = clap::value_parser!(i64).range(1..=99))]
    level: i64,
    /// A name or a TOML file
    #[arg(long, short, default_value = DEFAULT_STRATEGY)]
    strategy: String,
    /// Rank by gold instead of experience
    #[arg(long = "gold", id = "gold")]
    should_rank_by_gold: bool,
    /// The fights simulated in each zone
    #[arg(long = "battles", short = 'n', id = "battles", value_name = "N", default_value_t = 50_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    fight_count: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long = "json", id = "json")]
    is_json: bool,
    /// Print CSV
    #[arg(long = "csv", id = "csv", conflicts_with = "json")]
    is_csv: bool,
    #[command(flatten)]
    hero: HeroArgs,
}

impl GrindArgs {
    fn build_hero(&self, content: &Content) -> CliResult<Hero> {
        if self.hero.hp.is_some() {
            return Err(CliError::new("--hp: the hero starts each zone at full HP; give --max-hp instead"));
        }
        let mut hero = self.hero.build_hero(content, self.level)?;
        hero.max_mp = hero.mp;
        // Every inn restocks items for free, so consumables are included only with `--herbs`.
        if self.hero.herb_count.is_none() {
            hero.items.retain(|&item_id, _| content.dq1.items[item_id].ability.effect.is_reusable());
        }
        Ok(hero)
    }
}

#[derive(Serialize)]
struct GrindReport<'a> {
    zones: &'a [ZoneStats],
    #[serde(rename = "strategy")]
    strategy_name: &'a str,
    hero: HeroReport<'a>,
}

pub fn run_command(content: &Content, args: GrindArgs) -> CliResult {
    let hero = args.build_hero(content)?;
    let strategy = load_duel_strategy(content, &args.strategy)?;
    let mut zones = rank_zones(content, &hero, &strategy, args.fight_count, args.seed)?;
    if args.should_rank_by_gold {
        zones.sort_by(|left, right| right.gold_per_minute.total_cmp(&left.gold_per_minute));
    }
    if args.is_json {
        print_json(&GrindReport { zones: &zones, strategy_name: &args.strategy, hero: HeroReport::new(content, &hero) })
    } else if args.is_csv {
        print_csv(&zones)
    } else {
        print_line(format_hero_summary(content, &hero, LevelSource::Argument))?;
        print_line(format!("Play: {}, {} fights in each zone, seed {}\n", args.strategy, args.fight_count, args.seed))?;
        print_line(format_zone_table(&zones))
    }
}

fn format_zone_table(zones: &[ZoneStats]) -> String {
    let header = ["zone", "worst enemy", "exp/min", "gold/min", "inns/h", "deaths/h", "risk/fight"];
    let rows = zones.iter().map(|zone| {
        vec![
            zone.zone_id.clone(),
            zone.enemy_ids.last().cloned().unwrap_or_default(),
            format!("{:.1}", zone.exp_per_minute),
            format!("{:.1}", zone.gold_per_minute),
            format!("{:.1}", zone.inn_trips_per_hour),
            format!("{:.1}", zone.deaths_per_hour),
            format_percent(zone.death_probability),
        ]
    });
    format_table(&header, rows, 2)
}
