//! Turn systems, which determine the turn order. Ties are broken by battler order.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::{Allegiance, Attribute, BattlerId, FactionId, Roster};
use crate::dice::Dice;

/// Determines the turn order. `examples/own_turn_system.rs` implements it outside the crate.
pub trait TurnSystem: Send {
    /// Called once, before [`Rules::on_battle_start`](super::Rules::on_battle_start).
    fn on_battle_start(&mut self, _roster: &Roster, _dice: &mut Dice) {}

    /// Called if the rule set specifies the first actor.
    fn set_first_actor(&mut self, _battler_id: BattlerId) {}

    /// Whether all commands are chosen at the start of a round, so that [`speed`](super::Battler::speed) is set
    /// before [`TurnSystem::begin_round`].
    fn has_planning_phase(&self) -> bool {
        false
    }

    /// Whether each battler guards until its first turn.
    fn has_initial_guard(&self) -> bool {
        false
    }

    /// Called before the first turn of each round.
    fn begin_round(&mut self, roster: &Roster);

    /// The next battler of this round, or `None` when the round is over.
    fn next(&mut self, roster: &Roster) -> Option<BattlerId>;

    /// Called after a battler's turn, including a forfeited one.
    fn on_turn_end(&mut self, _battler_id: BattlerId) {}

    /// Called when a battler is knocked out or hidden.
    fn removed(&mut self, battler_id: BattlerId);

    /// Called when a battler is revived or appears.
    fn on_battler_added(&mut self, _battler_id: BattlerId) {}

    /// The upcoming turn order, as far as it is known.
    fn preview(&self, roster: &Roster) -> Vec<BattlerId>;
}

/// Implements the methods of a system that fills `turn_queue` from `compute_turn_order` when a round begins.
macro_rules! impl_queued_round {
    () => {
        fn begin_round(&mut self, roster: &Roster) {
            self.turn_queue = self.compute_turn_order(roster).into();
        }

        fn next(&mut self, _: &Roster) -> Option<BattlerId> {
            self.turn_queue.pop_front()
        }

        fn removed(&mut self, battler_id: BattlerId) {
            self.turn_queue.retain(|&queued_id| queued_id != battler_id);
        }

        fn preview(&self, roster: &Roster) -> Vec<BattlerId> {
            let next_round = if self.has_planning_phase() { Vec::new() } else { self.compute_turn_order(roster) };
            self.turn_queue.iter().copied().chain(next_round).collect()
        }
    };
}

/// Cycles through the battlers in battler order.
#[derive(Debug, Default)]
pub struct AlternatingTurns {
    first_actor: Option<BattlerId>,
    turn_queue: VecDeque<BattlerId>,
}

impl AlternatingTurns {
    fn compute_turn_order(&self, roster: &Roster) -> Vec<BattlerId> {
        let mut turn_order: Vec<_> = roster.active().collect();
        turn_order.sort_by_key(|&battler_id| Some(battler_id) < self.first_actor);
        turn_order
    }
}

impl TurnSystem for AlternatingTurns {
    impl_queued_round!();

    fn set_first_actor(&mut self, battler_id: BattlerId) {
        self.first_actor = Some(battler_id);
    }
}

/// All commands are chosen first, and then execute in descending order of speed.
#[derive(Debug, Default)]
pub struct SpeedTurns {
    turn_queue: VecDeque<BattlerId>,
}

impl SpeedTurns {
    fn compute_turn_order(&self, roster: &Roster) -> Vec<BattlerId> {
        let mut turn_order: Vec<_> = roster.active().collect();
        turn_order.sort_by_key(|&battler_id| Reverse(roster[battler_id].speed));
        turn_order
    }
}

impl TurnSystem for SpeedTurns {
    impl_queued_round!();

    fn has_planning_phase(&self) -> bool {
        true
    }
}

/// Faction by faction from a random first one, neutral ones last. Within a faction, by descending agility.
#[derive(Debug, Default)]
pub struct FactionTurns {
    first_faction: Option<FactionId>,
    turn_queue: VecDeque<BattlerId>,
}

impl FactionTurns {
    fn compute_turn_order(&self, roster: &Roster) -> Vec<BattlerId> {
        let mut turn_order: Vec<_> = roster.active().collect();
        turn_order.sort_by_key(|&battler_id| {
            let faction = roster[battler_id].faction;
            let is_neutral = roster.allegiance(battler_id) == Allegiance::Neutral;
            let is_before_first_faction = !is_neutral && Some(faction) < self.first_faction;
            let agility = roster[battler_id].get_current_value(&Attribute::Agi);
            (is_neutral, is_before_first_faction, faction, Reverse(agility))
        });
        turn_order
    }
}

impl TurnSystem for FactionTurns {
    impl_queued_round!();

    fn on_battle_start(&mut self, roster: &Roster, dice: &mut Dice) {
        let non_neutral_factions =
            roster.factions().iter().enumerate().filter(|(_, faction)| faction.allegiance != Allegiance::Neutral);
        self.first_faction =
            dice.choose_weighted("first faction", non_neutral_factions.map(|(index, _)| (FactionId(index), 1)));
    }

    fn has_initial_guard(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug)]
struct Gauge {
    battler_id: BattlerId,
    charge: i64,
}

/// Each battler's gauge fills at the rate of its agility, and the battler with the fullest gauge acts.
#[derive(Clone, Debug, Default)]
pub struct ChargeTurns {
    /// In battler order.
    gauges: Vec<Gauge>,
    remaining_turns: usize,
}

impl ChargeTurns {
    const GAUGE_THRESHOLD: i64 = 1000;

    /// Fills all gauges until one is full, and returns its battler.
    fn advance_gauges(&mut self, roster: &Roster) -> Option<BattlerId> {
        let get_fill_rate = |gauge: &Gauge| roster[gauge.battler_id].get_current_value(&Attribute::Agi).max(1);
        let count_ticks_until_full = |gauge: &Gauge| {
            let missing_charge = (Self::GAUGE_THRESHOLD - gauge.charge).max(0);
            let fill_rate = get_fill_rate(gauge);
            (missing_charge + fill_rate - 1) / fill_rate
        };
        let tick_count = self.gauges.iter().map(count_ticks_until_full).min()?;
        for gauge in &mut self.gauges {
            gauge.charge += tick_count * get_fill_rate(gauge);
        }
        // Unlike `max_by_key`, `min_by_key` returns the first of equal elements.
        let fullest_gauge = self.gauges.iter_mut().min_by_key(|gauge| Reverse(gauge.charge))?;
        fullest_gauge.charge -= Self::GAUGE_THRESHOLD;
        Some(fullest_gauge.battler_id)
    }
}

impl TurnSystem for ChargeTurns {
    fn on_battle_start(&mut self, roster: &Roster, _: &mut Dice) {
        self.gauges = roster.active().map(|battler_id| Gauge { battler_id, charge: 0 }).collect();
    }

    fn begin_round(&mut self, _: &Roster) {
        self.remaining_turns = self.gauges.len();
    }

    fn next(&mut self, roster: &Roster) -> Option<BattlerId> {
        self.remaining_turns = self.remaining_turns.checked_sub(1)?;
        self.advance_gauges(roster)
    }

    fn removed(&mut self, battler_id: BattlerId) {
        self.gauges.retain(|gauge| gauge.battler_id != battler_id);
    }

    fn on_battler_added(&mut self, battler_id: BattlerId) {
        let gauge_index = self.gauges.partition_point(|gauge| gauge.battler_id < battler_id);
        self.gauges.insert(gauge_index, Gauge { battler_id, charge: 0 });
    }

    fn preview(&self, roster: &Roster) -> Vec<BattlerId> {
        let mut simulation = self.clone();
        std::iter::from_fn(|| simulation.advance_gauges(roster)).take(2 * self.gauges.len()).collect()
    }
}
