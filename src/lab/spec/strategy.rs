//! Reads a duel's strategy.

use super::diagnostics::Diagnostics;
use crate::content::{Content, dq1};
use crate::document::{EntryKind, Id, Node, deserialize_node, format_suggestion, normalize_name};
use crate::strategy::duel::Strategy;

/// Reads a strategy: the id of one in a pack, `"auto"`, `"basic"`, `"optimal"`, or a list of rules.
pub fn read_strategy(content: &Content, node: &Node) -> Result<Strategy, Diagnostics> {
    let Some(name) = node.as_str() else { return Ok(Strategy::Rules(deserialize_node(node, &content.names)?)) };
    // A pack's strategy shadows a keyword of the same name.
    let is_keyword = |keyword: &str| normalize_name(name) == keyword && !content.names.has_match::<dq1::Strategy>(name);
    if is_keyword("auto") {
        return Ok(Strategy::Auto);
    }
    if is_keyword("basic") {
        return Ok(Strategy::Basic);
    }
    if is_keyword("optimal") {
        return Ok(Strategy::Optimal);
    }
    match deserialize_node::<Id<dq1::Strategy>>(node, &content.names) {
        Ok(strategy_id) => Ok(Strategy::Rules(content.dq1.strategies[strategy_id].rules.clone())),
        Err(diagnostics) => {
            let valid_names = content.names.iter_ids(dq1::Strategy::TAG).chain(["auto", "basic", "optimal"]);
            let suggestion = format_suggestion(name, valid_names);
            Err(diagnostics.into_iter().map(|diagnostic| diagnostic.with_help(suggestion.clone())).collect())
        }
    }
}
