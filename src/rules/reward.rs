//! The two amounts that a victory gives.

/// A value for experience and one for gold: a reward, its mean, or the percents by which it is scaled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExpAndGold<T = i64> {
    pub exp: T,
    pub gold: T,
}

impl ExpAndGold {
    /// The percents that leave a reward unchanged.
    pub const FULL_PERCENT: Self = Self { exp: 100, gold: 100 };
}
