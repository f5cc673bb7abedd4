//! The debug view, as JSON. Building it makes no random draw and changes no state.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Narrator;
use crate::battle::{BattleState, BattlerId, EventRecord, Faction, Roster};
use crate::session::Bout;

/// The JSON keys whose numbers are battler indexes.
const BATTLER_KEYS: [&str; 9] = ["who", "actor", "source", "target", "targets", "killer", "asking", "coming", "covers"];

/// How many of the latest events and draws are shown.
const MAX_RECENT_ENTRIES: usize = 20;

/// One part of the debug view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum DebugLayer {
    Flow,
    Battler,
    Grid,
    Events,
    Draws,
}

impl DebugLayer {
    /// In the order of their hotkeys, 1 to 5.
    pub const ALL: [Self; 5] = [Self::Flow, Self::Battler, Self::Grid, Self::Events, Self::Draws];

    /// The layer's JSON key.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Flow => "flow",
            Self::Battler => "battler",
            Self::Grid => "grid",
            Self::Events => "events",
            Self::Draws => "draws",
        }
    }
}

/// An object with one key for each of `layers`. The `draws` layer is empty unless the dice were built with
/// [`Dice::with_logging`](crate::dice::Dice::with_logging).
pub fn build_debug_view(narrator: Narrator, layers: &[DebugLayer]) -> Value {
    let mut view = Map::new();
    for &layer in layers {
        let serialized_layer = serialize_layer(narrator.bout, layer);
        view.insert(layer.as_str().to_owned(), replace_indexes_with_names(narrator, "", serialized_layer));
    }
    Value::Object(view)
}

/// An event as JSON, with content ids and battler names instead of indexes.
pub fn serialize_event(narrator: Narrator, record: &EventRecord) -> Value {
    replace_indexes_with_names(narrator, "", json!(record))
}

fn serialize_layer(battle: &Bout, layer: DebugLayer) -> Value {
    let state = &battle.field;
    match layer {
        DebugLayer::Flow => serialize_flow(battle),
        DebugLayer::Battler => state.roster.iter_ids().map(|battler_id| serialize_battler(state, battler_id)).collect(),
        DebugLayer::Grid => serialize_grid(battle),
        DebugLayer::Events => json!(get_recent_entries(state.history())),
        DebugLayer::Draws => json!(get_recent_entries(state.dice.get_draws())),
    }
}

fn serialize_flow(battle: &Bout) -> Value {
    let state = &battle.field;
    json!({
        "life": state.status(),
        "round": state.round_number(),
        "turn": state.turn_count(),
        "faction": state.current_actor().map(|actor| get_faction(&state.roster, actor)),
        "who": state.current_actor(),
        "phase": state.phase(),
        "asking": battle.prompted_actor(),
        "coming": battle.preview_turn_order(),
        "queue": state.queue().collect::<Vec<_>>(),
    })
}

fn serialize_battler(state: &BattleState, battler_id: BattlerId) -> Value {
    let battler = &state.roster[battler_id];
    let attributes: Map<_, _> =
        battler.attributes.iter().map(|(attribute, value)| (attribute.as_str().to_owned(), json!(value))).collect();
    json!({
        "who": battler_id,
        "faction": get_faction(&state.roster, battler_id),
        "active": battler.is_active(),
        "attributes": attributes,
        "states": battler.states,
        "buffs": battler.buffs,
        "queue": state.iter_queued_commands(battler_id).collect::<Vec<_>>(),
        "cell": battler.cell,
    })
}

fn serialize_grid(battle: &Bout) -> Value {
    let roster = &battle.field.roster;
    let is_on_grid = |&battler_id: &BattlerId| !roster[battler_id].is_hidden && roster[battler_id].cell.is_some();
    let serialize_position = |battler_id: BattlerId| {
        json!({
            "who": battler_id,
            "cell": roster[battler_id].cell,
            "screened": roster.is_behind_ally(battler_id),
            "heading": battle.rules.get_lane_offset(roster, battler_id),
        })
    };
    roster.iter_ids().filter(is_on_grid).map(serialize_position).collect()
}

fn get_faction(roster: &Roster, battler_id: BattlerId) -> &Faction {
    &roster.factions()[roster[battler_id].faction.0]
}

fn get_recent_entries<T>(entries: &[T]) -> &[T] {
    &entries[entries.len().saturating_sub(MAX_RECENT_ENTRIES)..]
}

/// Replaces each content index with its id in the pack, and each battler index with the battler's name.
/// `key` is the key under which the enclosing object holds `value`.
fn replace_indexes_with_names(narrator: Narrator, key: &str, value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(|item| replace_indexes_with_names(narrator, key, item)).collect(),
        Value::Object(fields) => {
            if let Some(Value::String(kind)) = fields.get("kind")
                && let Some(index) = fields.get("index")
            {
                let entry_id =
                    index.as_u64().and_then(|index| narrator.content.names.iter_ids(kind).nth(index as usize));
                return entry_id.into();
            }
            let resolve_field = |(key, value): (String, Value)| {
                let value = replace_indexes_with_names(narrator, &key, value);
                (key, value)
            };
            Value::Object(fields.into_iter().map(resolve_field).collect())
        }
        Value::Number(number) if BATTLER_KEYS.contains(&key) => {
            number.as_u64().map(|index| narrator.get_battler_name(BattlerId(index as usize))).into()
        }
        scalar => scalar,
    }
}
