//! Rounding and variance.

use crate::dice::Dice;

/// Division that rounds toward negative infinity, as every division of these rules does.
pub(super) fn divide_floor(dividend: i64, divisor: i64) -> i64 {
    dividend.div_euclid(divisor)
}

/// Varies `damage` by up to `variance_percent` in either direction, with a triangular distribution.
pub(super) fn apply_variance(damage: i64, variance_percent: i64, dice: &mut Dice) -> i64 {
    if damage == 0 || variance_percent == 0 {
        return damage;
    }
    let amplitude = (damage.abs() * variance_percent / 100).max(1);
    damage + dice.roll_below("spread", amplitude + 1) + dice.roll_below("spread", amplitude + 1) - amplitude
}
