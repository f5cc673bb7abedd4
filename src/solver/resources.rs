//! The hero's remaining MP and items.

/// MP, and one byte per kind of consumable item. It represents both what the hero has and what a command costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resources {
    pub mp: i64,
    pub(super) packed_item_counts: u64,
}

impl Resources {
    pub const MAX_ITEM_KINDS: usize = 8;

    /// Shifts `item_count` into its byte of `packed_item_counts`.
    #[inline]
    pub(super) fn pack_item_count(slot_index: usize, item_count: u64) -> u64 {
        item_count << (8 * slot_index)
    }

    #[inline]
    pub fn get_item_count(self, slot_index: usize) -> usize {
        (self.packed_item_counts >> (8 * slot_index) & 0xff) as usize
    }

    pub fn has_items(self) -> bool {
        self.packed_item_counts != 0
    }

    /// `cost` must contain at most one item, so that multiplying by `0xff` gives the mask of that item's byte.
    #[inline(always)]
    pub fn can_afford(self, cost: Resources) -> bool {
        self.mp >= cost.mp
            && (cost.packed_item_counts == 0 || self.packed_item_counts & (cost.packed_item_counts * 0xff) != 0)
    }

    #[inline(always)]
    pub fn subtract_cost(self, cost: Resources) -> Self {
        Self { mp: self.mp - cost.mp, packed_item_counts: self.packed_item_counts - cost.packed_item_counts }
    }
}
