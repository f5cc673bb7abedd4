//! Positions on the grid. In a battle without a grid no battler has a cell, and position has no effect.

use super::{Allegiance, BattlerId, FactionId, Roster};
use crate::content::{Cell, Column};

impl Roster {
    /// The battler in `cell` of the side of `faction`, or of the aisle. A knocked-out battler occupies its cell; a
    /// hidden one does not.
    pub fn find_occupant(&self, faction: FactionId, cell: Cell) -> Option<BattlerId> {
        let is_on_same_side =
            |battler_id: BattlerId| cell.column == Column::Aisle || self[battler_id].faction == faction;
        self.iter_ids().find(|&battler_id| {
            self[battler_id].cell == Some(cell) && !self[battler_id].is_hidden && is_on_same_side(battler_id)
        })
    }

    /// The first unoccupied cell of the side of `faction`.
    pub fn find_free_cell(&self, faction: FactionId) -> Option<Cell> {
        Cell::iter_side_cells().find(|&cell| self.find_occupant(faction, cell).is_none())
    }

    /// Assigns a cell, front to back, to each visible non-neutral battler that has none. Cells that are already
    /// assigned to hidden battlers stay reserved.
    pub fn assign_cells(&mut self) {
        for battler_id in self.iter_ids() {
            if self[battler_id].cell.is_none()
                && !self[battler_id].is_hidden
                && self.allegiance(battler_id) != Allegiance::Neutral
            {
                let is_reserved = |cell| {
                    self.iter_ids()
                        .any(|ally_id| self.are_allies(battler_id, ally_id) && self[ally_id].cell == Some(cell))
                };
                self[battler_id].cell = Cell::iter_side_cells().find(|&cell| !is_reserved(cell));
            }
        }
    }

    /// The battler's weight in random targeting.
    pub fn get_target_weight(&self, battler_id: BattlerId) -> i64 {
        match self[battler_id].cell.map(|cell| cell.column) {
            Some(Column::Middle) => 3,
            Some(Column::Back) => 2,
            _ => 4,
        }
    }

    /// Whether an active ally is ahead of the battler in its lane.
    pub fn is_behind_ally(&self, battler_id: BattlerId) -> bool {
        let Some(cell) = self[battler_id].cell.filter(|cell| matches!(cell.column, Column::Middle | Column::Back))
        else {
            return false;
        };
        let is_ahead = |other_cell: Cell| other_cell.lane == cell.lane && other_cell.column < cell.column;
        self.active().any(|other_id| self.are_allies(battler_id, other_id) && self[other_id].cell.is_some_and(is_ahead))
    }

    /// Whether the battler is in the back column of its side.
    pub fn is_in_back_column(&self, battler_id: BattlerId) -> bool {
        self[battler_id].cell.is_some_and(|cell| cell.column == Column::Back)
    }
}
