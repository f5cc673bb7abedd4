//! Arithmetic on whole rows, written in forms that the compiler vectorizes.

use std::ops::Range;

/// A command replaces an earlier one only if it is better by this factor, which exceeds any rounding error.
pub(super) const MIN_IMPROVEMENT_FACTOR: f64 = 1.0 + 1e-13;
/// A row's width is a multiple of this.
pub(super) const BLOCK_SIZE: usize = 8;

/// `sums[i] += weight * terms[i]`
#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f64], weight: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
}

/// The sum of `weights[i] * values[i]`. `values` must be at least as long as `weights`.
#[inline(always)]
pub(super) fn compute_dot_product(weights: &[f64], values: &[f64]) -> f64 {
    let (weight_chunks, last_weights) = weights.as_chunks::<4>();
    let (value_chunks, last_values) = values[..weights.len()].as_chunks::<4>();
    let mut sums = [0.0; 4];
    for (weights, values) in weight_chunks.iter().zip(value_chunks) {
        sums = std::array::from_fn(|index| sums[index] + weights[index] * values[index]);
    }
    let last_sum: f64 = last_weights.iter().zip(last_values).map(|(weight, value)| weight * value).sum();
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + last_sum
}

/// `f64::max` without NaN handling, so that it compiles to one instruction.
#[inline(always)]
pub(super) fn select_max(left: f64, right: f64) -> f64 {
    if left > right { left } else { right }
}

/// One term of [`write_weighted_sum`].
#[derive(Clone, Copy)]
pub(super) struct WeightedRow<'a> {
    pub weight: f64,
    pub values: &'a [f64],
}

/// Overwrites `sums` with the weighted sum of `terms`. Adding four rows at a time avoids most of the stores.
#[inline(always)]
pub(super) fn write_weighted_sum<'a>(sums: &mut [f64], terms: impl Iterator<Item = WeightedRow<'a>>) {
    sums.fill(0.0);
    let mut pending_terms = [WeightedRow { weight: 0.0, values: &[] }; 4];
    let mut pending_count = 0;
    for term in terms {
        if pending_count > 0 && pending_terms[pending_count - 1].values.as_ptr() == term.values.as_ptr() {
            pending_terms[pending_count - 1].weight += term.weight;
            continue;
        }
        if pending_count == pending_terms.len() {
            add_four_rows(sums, &pending_terms);
            pending_count = 0;
        }
        pending_terms[pending_count] = term;
        pending_count += 1;
    }
    if pending_count == pending_terms.len() {
        add_four_rows(sums, &pending_terms);
    } else {
        for term in &pending_terms[..pending_count] {
            add_scaled(sums, term.weight, term.values);
        }
    }
}

#[inline(never)]
fn add_four_rows(sums: &mut [f64], &[row_0, row_1, row_2, row_3]: &[WeightedRow; 4]) {
    let columns = sums.iter_mut().zip(row_0.values).zip(row_1.values).zip(row_2.values).zip(row_3.values);
    columns.for_each(|((((sum, value_0), value_1), value_2), value_3)| {
        *sum += (row_0.weight * value_0 + row_1.weight * value_1) + (row_2.weight * value_2 + row_3.weight * value_3);
    });
}

/// One entry of an attack's damage distribution.
#[derive(Clone, Copy)]
pub(super) struct DamageOutcome {
    pub probability: f64,
    pub damage: usize,
}

/// A row that repeats its value at enemy HP 0 for negative HPs, so that applying damage is a shift with no clamping.
pub(super) struct PaddedRow {
    cells: Vec<f64>,
    width: usize,
}

impl PaddedRow {
    pub fn new(width: usize) -> Self {
        Self { cells: vec![0.0; 2 * width], width }
    }

    /// Copies `row`, with enough padding for `max_damage`.
    pub fn load_row(&mut self, row: &[f64], max_damage: usize) {
        let (padding, cells) = self.cells.split_at_mut(self.width);
        padding[self.width - max_damage.min(self.width)..].fill(row[0]);
        cells.copy_from_slice(row);
    }

    /// Returns, for each enemy HP, the value at that HP minus `damage`.
    #[inline(always)]
    pub fn get_shifted_row(&self, damage: usize) -> &[f64] {
        &self.cells[self.width.saturating_sub(damage)..][..self.width]
    }

    /// Replaces the values from enemy HP 1 upward with `compute_value(enemy_hp, hit_value)`, where `hit_value` is the
    /// sum of the values that `distribution` leads to from `enemy_hp`, weighted by probability.
    ///
    /// `distribution` must be sorted by ascending damage, and no damage may exceed the row's width.
    #[inline(always)]
    pub fn update_ascending(
        &mut self,
        distribution: &[DamageOutcome],
        mut compute_value: impl FnMut(usize, f64) -> f64,
    ) {
        let (small_hits, large_hits) =
            distribution.split_at(distribution.partition_point(|hit| hit.damage < BLOCK_SIZE));
        let cells = &mut self.cells[..];
        let zero_hp_index = self.width;
        for block_start in (zero_hp_index..cells.len()).step_by(BLOCK_SIZE) {
            // Large hits lead below the block, so they are summed for all of its cells at once.
            let mut large_hit_values = [0.0; BLOCK_SIZE];
            for hit in large_hits {
                add_scaled(&mut large_hit_values, hit.probability, &cells[block_start - hit.damage..][..BLOCK_SIZE]);
            }
            for index in block_start.max(zero_hp_index + 1)..block_start + BLOCK_SIZE {
                let hit_value = small_hits.iter().rfold(large_hit_values[index % BLOCK_SIZE], |sum, hit| {
                    sum + hit.probability * cells[index - hit.damage]
                });
                cells[index] = compute_value(index - zero_hp_index, hit_value);
            }
        }
    }
}

/// For each enemy HP, the best of the commands compared so far, and its value.
pub(super) struct BestCommands {
    pub values: Vec<f64>,
    /// `u64` has the width of `f64`, so that one vector loop updates both fields.
    pub command_indices: Vec<u64>,
}

impl BestCommands {
    pub fn new(width: usize) -> Self {
        Self { values: vec![0.0; width], command_indices: vec![0; width] }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.values.copy_from_slice(&other.values);
        self.command_indices.copy_from_slice(&other.command_indices);
    }

    /// Selects `command_index` wherever its value exceeds `min_ratio` times the best value.
    pub fn update_with_candidate(&mut self, command_index: usize, values: impl Iterator<Item = f64>, min_ratio: f64) {
        for ((best_value, best_index), value) in self.values.iter_mut().zip(&mut self.command_indices).zip(values) {
            let mask = u64::from(value > *best_value * min_ratio).wrapping_neg();
            *best_value = select_max(*best_value, value);
            *best_index ^= (*best_index ^ command_index as u64) & mask;
        }
    }
}

/// The expected visits to one option at the current hero HP.
#[derive(Clone, Default)]
pub(super) struct VisitRow {
    /// Indexed by enemy HP.
    pub counts: Vec<f64>,
    /// `counts` is zero outside this range.
    pub hp_range: Range<usize>,
}

impl VisitRow {
    #[inline(always)]
    pub fn add_visits(&mut self, enemy_hp: usize, count: f64) {
        self.counts[enemy_hp] += count;
        extend_range(&mut self.hp_range, enemy_hp..enemy_hp + 1);
    }
}

/// Extends `range` to contain `other`.
#[inline(always)]
pub(super) fn extend_range(range: &mut Range<usize>, other: Range<usize>) {
    *range = if range.start == range.end { other } else { range.start.min(other.start)..range.end.max(other.end) };
}
