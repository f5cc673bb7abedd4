//! Maps [`Resources`] to layer indexes. Resources never increase, so transitions between layers are acyclic.

use super::error::SolverError;
use super::limits::{MAX_LAYERS, MAX_MEMORY_BYTES, MAX_STATES};
use super::resources::Resources;
use super::table::TransitionTable;

/// A mixed-radix encoding of all resources up to the initial ones. Paying a cost lowers the layer index.
#[derive(Clone, Debug)]
pub(super) struct ResourceLayers {
    /// What one item of each slot adds to the layer index; the last entry is for one MP.
    strides: Vec<usize>,
    /// By layer index.
    pub is_reachable: Vec<bool>,
    /// The largest amount by which one command lowers the layer index.
    pub max_index_decrement: usize,
}

impl ResourceLayers {
    /// All `tables` must have the same commands, and therefore the same costs.
    pub fn new(tables: &[TransitionTable], initial_resources: Resources) -> Result<Self, SolverError> {
        let mut strides = vec![1_usize];
        for slot_index in 0..tables[0].item_ids.len() {
            strides.push(strides[slot_index].saturating_mul(initial_resources.get_item_count(slot_index) + 1));
        }
        let layer_count = strides[strides.len() - 1].saturating_mul(initial_resources.mp as usize + 1);
        if layer_count > MAX_LAYERS {
            return Err(SolverError::TooLarge);
        }
        let mut layers = Self { strides, is_reachable: vec![false; layer_count], max_index_decrement: 0 };
        layers.mark_reachable_layers(&tables[0].command_costs);
        layers.check_size_limits(tables)?;
        Ok(layers)
    }

    pub fn get_layer_count(&self) -> usize {
        self.is_reachable.len()
    }

    fn mark_reachable_layers(&mut self, command_costs: &[Resources]) {
        let layer_count = self.get_layer_count();
        self.is_reachable[layer_count - 1] = true;
        for layer_index in (0..layer_count).rev() {
            let resources = self.decode_resources(layer_index);
            for &cost in command_costs {
                if self.is_reachable[layer_index] && resources.can_afford(cost) {
                    let index_decrement = self.encode_resources(cost);
                    self.is_reachable[layer_index - index_decrement] = true;
                    self.max_index_decrement = self.max_index_decrement.max(index_decrement);
                }
            }
        }
    }

    fn check_size_limits(&self, tables: &[TransitionTable]) -> Result<(), SolverError> {
        let reachable_count = self.is_reachable.iter().filter(|&&is_reachable| is_reachable).count();
        let state_count: usize =
            tables.iter().map(|table| table.get_layer_size().saturating_mul(reachable_count)).sum();
        let resident_layer_count = reachable_count.min(self.max_index_decrement + 1);
        let max_layer_size = tables.iter().map(TransitionTable::get_layer_size).max().unwrap_or(0);
        let resident_bytes = max_layer_size * size_of::<f64>() * resident_layer_count;
        // One value per layer and hero HP is carried from one form to the next.
        let carryover_bytes = self.get_layer_count() * (tables[0].max_hp.hero_hp as usize + 1) * size_of::<f64>();
        if state_count > MAX_STATES || resident_bytes.max(carryover_bytes) > MAX_MEMORY_BYTES {
            return Err(SolverError::TooLarge);
        }
        Ok(())
    }

    /// Returns the layer index of `resources`.
    #[inline]
    pub fn encode_resources(&self, resources: Resources) -> usize {
        let slot_count = self.strides.len() - 1;
        let item_offset: usize =
            (0..slot_count).map(|slot_index| resources.get_item_count(slot_index) * self.strides[slot_index]).sum();
        item_offset + resources.mp as usize * self.strides[slot_count]
    }

    /// The inverse of [`Self::encode_resources`].
    pub fn decode_resources(&self, layer_index: usize) -> Resources {
        let mut packed_item_counts = 0;
        for (slot_index, &[stride, next_stride]) in self.strides.array_windows().enumerate() {
            let item_count = layer_index % next_stride / stride;
            packed_item_counts += Resources::pack_item_count(slot_index, item_count as u64);
        }
        let mp_stride = self.strides[self.strides.len() - 1];
        Resources { mp: (layer_index / mp_stride) as i64, packed_item_counts }
    }
}
