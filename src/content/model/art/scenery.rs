//! The scenery of a fight.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::definition::{Backdrop, Tile};
use super::grid::{Symbol, SymbolGrid};
use crate::document::Id;

/// Where a fight happens.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Place {
    /// What stands behind the monsters.
    pub backdrop: Id<Backdrop>,
    /// The tile of each symbol of the map.
    pub legend: BTreeMap<Symbol, Id<Tile>>,
    /// The land shown behind the windows.
    pub map: SymbolGrid,
}
