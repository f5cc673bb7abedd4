//! Static dispatch over the kinds of duel policy.

use rand::Rng;

use super::rule_policy::RulePolicy;
use crate::rules::dq1::HpPair;
use crate::solver::{BattleBatch, OptimalPolicy, Policy, Resources, Sampler};

/// A strategy compiled for one form of an enemy.
#[derive(Clone, Debug)]
pub enum DuelPolicy {
    Rules(RulePolicy),
    Optimal(OptimalPolicy),
}

impl DuelPolicy {
    /// Calls [`Sampler::simulate_batch`] with the inner policy, so that its loop is monomorphized for each variant.
    pub fn simulate_batch(&self, sampler: &Sampler, batch: &mut BattleBatch, rng: &mut impl Rng) -> u64 {
        match self {
            Self::Rules(policy) => policy.simulate_batch(sampler, batch, rng),
            Self::Optimal(policy) => sampler.simulate_batch(policy, batch, rng),
        }
    }
}

impl Policy for DuelPolicy {
    #[inline(always)]
    fn choose_command(&self, node_index: usize, hp_pair: HpPair, resources: Resources) -> usize {
        match self {
            Self::Rules(policy) => policy.choose_command(node_index, hp_pair, resources),
            Self::Optimal(policy) => policy.choose_command(node_index, hp_pair, resources),
        }
    }
}
