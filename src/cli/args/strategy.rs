//! `--strategy`: an id, a keyword or the path of a TOML file.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::value::convert_to_node;
use crate::cli::error::{CliError, CliResult};
use crate::cli::output::print_stderr;
use crate::content::{Content, dq1, party};
use crate::document::{LoadError, SourceFile};
use crate::lab::check::dead_rules::{self, DeadRule};
use crate::lab::spec;
use crate::pack::RuleSet;
use crate::strategy::duel::Strategy;

/// Valid under either rule set.
pub const DEFAULT_STRATEGY: &str = "auto";

#[derive(Deserialize)]
struct StrategyFile<T> {
    #[serde(rename = "rules")]
    rule_set: Option<RuleSet>,
    #[serde(rename = "rule", default = "Vec::new")]
    rules: Vec<T>,
}

/// A strategy's id takes precedence over a file of the same name.
fn is_strategy_path(content: &Content, name_or_path: &str, rule_set: RuleSet) -> bool {
    let is_id = match rule_set {
        RuleSet::Dq1 => content.names.get_by_id::<dq1::Strategy>(name_or_path).is_some(),
        RuleSet::Party => content.names.get_by_id::<party::Strategy>(name_or_path).is_some(),
    };
    let path = Path::new(name_or_path);
    !is_id && (path.extension().is_some() || path.components().count() > 1)
}

fn read_strategy_file<T: DeserializeOwned>(
    content: &Content,
    path: &str,
    expected_rule_set: RuleSet,
) -> CliResult<Vec<T>> {
    let file: StrategyFile<T> = SourceFile::open(Path::new(path))?.parse(&content.names)?;
    if let Some(rule_set) = file.rule_set
        && rule_set != expected_rule_set
    {
        return Err(CliError::new(format!(
            "{path} is a strategy for `{}` rules, and this fight has `{}` rules",
            rule_set.as_str(),
            expected_rule_set.as_str()
        )));
    }
    if file.rules.is_empty() {
        return Err(CliError::new(format!("{path} has no [[rule]]; for plain attacks, use --strategy attack")));
    }
    Ok(file.rules)
}

fn warn_dead_rules(path: &str, dead_rules: Vec<DeadRule>) {
    for DeadRule { index, reason } in dead_rules {
        // `LoadError` replaces the characters in `path` that are unsafe on a terminal.
        print_stderr(LoadError::new(format!("warning: {path}: rule {} can never apply: {reason}", index + 1)));
    }
}

/// Also accepts a JSON list of rules.
pub fn load_duel_strategy(content: &Content, name_or_path: &str) -> CliResult<Strategy> {
    if is_strategy_path(content, name_or_path, RuleSet::Dq1) {
        let rules = read_strategy_file(content, name_or_path, RuleSet::Dq1)?;
        warn_dead_rules(name_or_path, dead_rules::find_dead_duel_rules(content, &rules));
        return Ok(Strategy::Rules(rules));
    }
    let strategy_spec = name_or_path.parse().ok().filter(Value::is_array).unwrap_or_else(|| name_or_path.into());
    Ok(spec::read_strategy(content, &convert_to_node(&strategy_spec)?)?)
}

pub fn load_party_strategy(content: &Content, name_or_path: &str) -> CliResult<party::Strategy> {
    if is_strategy_path(content, name_or_path, RuleSet::Party) {
        let rules = read_strategy_file(content, name_or_path, RuleSet::Party)?;
        warn_dead_rules(name_or_path, dead_rules::find_dead_party_rules(content, &rules));
        return Ok(party::Strategy { rules });
    }
    Ok(content.party.strategies[content.names.find(name_or_path)?].clone())
}
