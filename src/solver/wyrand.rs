//! The sampler's random number generator.

/// The wyrand generator. It is faster than the generator that seeds it, which happens once per battle or batch.
pub(super) struct WyRand {
    state: u64,
}

impl WyRand {
    #[inline(always)]
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.state) * u128::from(self.state ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }
}
