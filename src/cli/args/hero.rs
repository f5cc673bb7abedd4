//! The arguments that override a duel hero's stats and gear.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::value::convert_to_node;
use crate::cli::error::{CliError, CliResult};
use crate::content::Content;
use crate::lab::spec;
use crate::rules::dq1::Hero;

/// Serializes to the `hero` table of a request.
#[derive(clap::Args, Serialize)]
#[command(next_help_heading = "The hero of a duel (what is not given comes from the level and its kit)")]
pub struct HeroArgs {
    /// 1 to 8 characters; a name stunts two stats
    #[arg(long)]
    name: Option<String>,
    #[arg(long, value_name = "N")]
    strength: Option<i64>,
    #[arg(long, value_name = "N")]
    agility: Option<i64>,
    #[arg(long, value_name = "N")]
    max_hp: Option<i64>,
    #[arg(long, value_name = "N")]
    pub hp: Option<i64>,
    #[arg(long, value_name = "N")]
    mp: Option<i64>,
    /// An id, or `none`
    #[arg(long, value_name = "ID")]
    weapon: Option<String>,
    #[arg(long, value_name = "ID")]
    armor: Option<String>,
    #[arg(long, value_name = "ID")]
    shield: Option<String>,
    #[arg(long = "dragon-scale", id = "dragon_scale", value_name = "BOOL")]
    #[arg(num_args = 0..=1, default_missing_value = "true")]
    #[serde(rename = "dragon_scale")]
    has_dragon_scale: Option<bool>,
    #[arg(long = "herbs", id = "herbs", value_name = "N")]
    #[serde(rename = "herbs")]
    pub herb_count: Option<i64>,
    #[arg(long = "flute", id = "flute", value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    #[serde(rename = "flute")]
    has_flute: Option<bool>,
}

impl HeroArgs {
    /// The arguments that are present, by request key.
    fn collect_overrides(&self) -> Map<String, Value> {
        let Value::Object(mut overrides) = json!(self) else { unreachable!("a struct serializes to an object") };
        overrides.retain(|_, value| !value.is_null());
        overrides
    }

    pub fn build_hero(&self, content: &Content, level: i64) -> CliResult<Hero> {
        let mut hero_spec = self.collect_overrides();
        hero_spec.insert("level".to_owned(), level.into());
        Ok(spec::read_hero(content, &convert_to_node(&hero_spec.into())?, true)?)
    }

    /// Returns an error if any argument is present, since none applies to a party.
    pub fn reject_for_party(&self) -> CliResult {
        let overrides = self.collect_overrides();
        let Some(key) = overrides.keys().next() else { return Ok(()) };
        let flag_name = key.replace('_', "-");
        Err(CliError::new(format!("--{flag_name} is for the hero of a duel; a party takes only --level")))
    }
}
