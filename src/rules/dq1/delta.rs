//! The small `Copy` values that describe a duel between actions, and the effect of an action on them.

use std::ops::Add;

use crate::battle::{Notice, Outcome, StancePosition, StateId};

/// What the hero's last command does to the next hit. It stays neutral against an enemy without a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum HeroStance {
    #[default]
    Neutral,
    Defending,
    Focused,
    Reckless,
}

impl HeroStance {
    /// The engine's state for this stance.
    pub fn to_state_id(self) -> Option<StateId> {
        match self {
            Self::Neutral => None,
            Self::Defending => Some(StateId::Defending),
            Self::Focused => Some(StateId::Focused),
            Self::Reckless => Some(StateId::Reckless),
        }
    }
}

/// The states of both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct StatusFlags {
    pub is_hero_asleep: bool,
    pub is_hero_silenced: bool,
    pub is_enemy_asleep: bool,
    pub is_enemy_silenced: bool,
    pub hero_stance: HeroStance,
    /// `None` for an enemy without a pattern, and during its ambush.
    pub enemy_stance: Option<StancePosition>,
}

impl StatusFlags {
    /// Ends the hero's stance, unless it is the one that outlasts the enemy's turn.
    pub fn end_round(self) -> Self {
        if self.hero_stance == HeroStance::Focused { self } else { Self { hero_stance: HeroStance::Neutral, ..self } }
    }
}

/// The side that acts next, or the outcome of the duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NextTurn {
    Hero,
    Enemy,
    Ended(Outcome),
}

/// The effect of an action, before HP is capped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActionDelta {
    pub next_turn: NextTurn,
    pub flags: StatusFlags,
    pub hero_hp_delta: i64,
    pub enemy_hp_delta: i64,
    /// Why the action had no effect.
    pub notice: Option<Notice>,
    /// Why its damage is more or less than usual.
    pub modifier: Option<Notice>,
    pub is_critical: bool,
}

impl ActionDelta {
    /// A delta that changes the HP of neither side.
    pub fn without_hp_change(flags: StatusFlags, next_turn: NextTurn) -> Self {
        Self { next_turn, flags, hero_hp_delta: 0, enemy_hp_delta: 0, notice: None, modifier: None, is_critical: false }
    }

    /// A `damage` of 0 is a miss.
    pub(super) fn with_hero_damage(self, damage: i64) -> Self {
        if damage == 0 { self.with_notice(Notice::Missed) } else { Self { hero_hp_delta: -damage, ..self } }
    }

    pub(super) fn with_notice(self, notice: Notice) -> Self {
        Self { notice: Some(notice), ..self }
    }
}

/// Both sides' HP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HpPair {
    pub hero_hp: i64,
    pub enemy_hp: i64,
}

impl HpPair {
    /// Adds the deltas to `current`, with `self` as the maximums. Returns the new HP, and the outcome if the duel ends.
    #[inline(always)]
    pub fn apply_deltas(self, current: HpPair, hero_hp_delta: i64, enemy_hp_delta: i64) -> (HpPair, Option<Outcome>) {
        let hero_hp = Self::add_capped(current.hero_hp, hero_hp_delta, self.hero_hp);
        let enemy_hp = Self::add_capped(current.enemy_hp, enemy_hp_delta, self.enemy_hp);
        (Self { hero_hp: hero_hp.max(0), enemy_hp: enemy_hp.max(0) }, Self::compute_outcome(hero_hp, enemy_hp))
    }

    /// `hp + delta`, capped at `max`. The result may be negative.
    /// This and [`Self::compute_outcome`] are generic because the simulator uses narrower integers.
    #[inline(always)]
    pub fn add_capped<T: Ord + Add<Output = T>>(hp: T, delta: T, max: T) -> T {
        (hp + delta).min(max)
    }

    /// The outcome, if either side has no HP left.
    #[inline(always)]
    pub fn compute_outcome<T: Ord + Default>(hero_hp: T, enemy_hp: T) -> Option<Outcome> {
        if hero_hp <= T::default() {
            Some(Outcome::Defeat)
        } else {
            (enemy_hp <= T::default()).then_some(Outcome::Victory)
        }
    }
}
