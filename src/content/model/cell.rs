//! Positions on the battle grid.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::BoundedInt;

/// A column of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Column {
    Front,
    Middle,
    Back,
    /// The column that all sides share, where idols stand.
    #[serde(skip_deserializing)]
    Aisle,
}

impl Column {
    /// The columns of one side, from the front.
    pub const SIDE_COLUMNS: [Self; 3] = [Self::Front, Self::Middle, Self::Back];

    /// The column `step_count` further back on the same side. A negative `step_count` moves forward.
    pub fn shift_back(self, step_count: i64) -> Option<Self> {
        let depth = usize::try_from(self.get_depth()? + step_count).ok()?;
        Self::SIDE_COLUMNS.get(depth).copied()
    }

    /// The distance from the front column. `None` for the aisle.
    fn get_depth(self) -> Option<i64> {
        match self {
            Self::Front => Some(0),
            Self::Middle => Some(1),
            Self::Back => Some(2),
            Self::Aisle => None,
        }
    }
}

/// Written `["front", 1]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize, JsonSchema)]
#[serde(from = "(Column, BoundedInt<0, 2>)", into = "(Column, i64)")]
#[schemars(with = "(Column, BoundedInt<0, 2>)")]
pub struct Cell {
    pub column: Column,
    pub lane: i64,
}

impl Cell {
    /// The cells of one side, in the order in which they are assigned by default.
    pub fn iter_side_cells() -> impl Iterator<Item = Self> + Clone {
        Column::SIDE_COLUMNS.into_iter().flat_map(|column| [1, 0, 2].map(|lane| Self { column, lane }))
    }

    /// Whether `other` is a valid cell one step away on the same side.
    pub fn is_adjacent_to(self, other: Self) -> bool {
        let Some(depth) = self.column.get_depth() else { return false };
        let Some(other_depth) = other.column.get_depth() else { return false };
        (0..3).contains(&other.lane) && (depth - other_depth).abs() + (self.lane - other.lane).abs() == 1
    }
}

impl From<(Column, BoundedInt<0, 2>)> for Cell {
    fn from((column, lane): (Column, BoundedInt<0, 2>)) -> Self {
        Self { column, lane: *lane }
    }
}

impl From<Cell> for (Column, i64) {
    fn from(cell: Cell) -> Self {
        (cell.column, cell.lane)
    }
}
