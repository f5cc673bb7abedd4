//! Idols: each acts on the battlers of all factions in its lane, and then moves along the aisle.

use super::arithmetic::divide_floor;
use super::{BattlerRole, PartyRules};
use crate::battle::{Action, Allegiance, BattleState, BattlerId, Event, Hit, Mutation, Roster};
use crate::content::party::{Idol, IdolMovement, IdolReach};
use crate::content::{Cell, Column};

impl<'c> PartyRules<'c> {
    /// `None` unless the battler is an idol.
    pub fn get_idol(&self, battler_id: BattlerId) -> Option<&'c Idol> {
        if let BattlerRole::Idol(idol_id) = self.get_stats(battler_id).role {
            Some(&self.data.idols[idol_id])
        } else {
            None
        }
    }

    /// The battlers that the idol `actor` would affect now.
    pub fn list_idol_targets(&self, roster: &Roster, actor: BattlerId) -> Vec<BattlerId> {
        let Some(idol) = self.get_idol(actor) else { return Vec::new() };
        let Some(idol_cell) = roster[actor].cell else { return Vec::new() };
        let is_in_reach = |&target: &BattlerId| {
            let Some(cell) = roster[target].cell else { return false };
            if cell.lane != idol_cell.lane || cell.column == Column::Aisle {
                return false;
            }
            match idol.reach {
                IdolReach::Swapped => cell.column != Column::Middle,
                IdolReach::Foremost => !roster.is_behind_ally(target),
                _ => true,
            }
        };
        roster.active().filter(is_in_reach).collect()
    }

    /// The damage that `idol` deals to `target`.
    pub fn compute_idol_damage(&self, battle: &BattleState, idol: &Idol, target: BattlerId) -> i64 {
        let damage = idol.damage_share.map_or(0, |divisor| (battle.roster[target].hp().max / *divisor).max(1));
        let (_, element_rate) = self.find_best_element_rate(battle, target, idol.element.as_slice());
        divide_floor(damage * element_rate, 100)
    }

    pub(super) fn execute_idol_action(&mut self, battle: &mut BattleState, actor: BattlerId) {
        let Some(idol) = self.get_idol(actor) else { return };
        let targets = self.list_idol_targets(&battle.roster, actor);
        battle.emit_event(Event::ActionStarted { actor, action: Action::Attack, targets: targets.clone() });
        if idol.reach == IdolReach::Swapped {
            swap_front_and_back(battle, &targets);
        }
        for target in targets {
            let hit = Hit::new(actor, target, self.compute_idol_damage(battle, idol, target), "idol");
            self.take_damage(battle, Hit { element_id: idol.element, ..hit }, false);
            if let Some(divisor) = idol.heal_share
                && battle.roster[target].is_active()
            {
                let amount = battle.roster[target].hp().max / *divisor;
                battle.apply_if_valid(Mutation::Heal { source: Some(actor), target, amount });
            }
            self.inflict_states(battle, Some(actor), target, &idol.inflicts);
            self.apply_effects(battle, actor, target, &idol.effects);
        }
        battle.emit_event(Event::ActionEnded { actor });
    }

    /// The direction of the next move of the idol `actor`: -1 toward lane 0, 0 or 1. `None` if it is random.
    pub fn compute_idol_direction(&self, roster: &Roster, actor: BattlerId) -> Option<i64> {
        let lane = roster[actor].cell?.lane;
        match self.get_idol(actor)?.moves {
            IdolMovement::Heading if lane == 1 => Some(self.get_stats(actor).idol_direction),
            IdolMovement::Heading => Some(1 - lane),
            IdolMovement::Weakest => {
                let target_cell = find_lowest_hp_ratio(roster).and_then(|target| roster[target].cell);
                Some(target_cell.map_or(0, |cell| (cell.lane - lane).signum()))
            }
            IdolMovement::Random => None,
            IdolMovement::Never => Some(0),
        }
    }

    pub(super) fn move_idol(&mut self, battle: &mut BattleState, actor: BattlerId) {
        let Some(from) = battle.roster[actor].cell else { return };
        let direction = self
            .compute_idol_direction(&battle.roster, actor)
            .unwrap_or_else(|| battle.dice.roll_below("idol's drift", 3) - 1);
        self.get_stats_mut(actor).idol_direction = direction;
        let cell = Cell { lane: from.lane + direction, ..from };
        if battle.roster.find_occupant(battle.roster[actor].faction, cell).is_none() {
            battle.apply_if_valid(Mutation::Move { target: actor, cell });
        }
    }
}

/// Moves each of `targets` from the front column to the back one, or from any other to the front one.
fn swap_front_and_back(battle: &mut BattleState, targets: &[BattlerId]) {
    // All destinations are computed first, because one move can displace another target.
    let mut mutations = Vec::new();
    for &target in targets {
        if let Some(cell) = battle.roster[target].cell {
            let column = if cell.column == Column::Front { Column::Back } else { Column::Front };
            mutations.push(Mutation::Move { target, cell: Cell { column, ..cell } });
        }
    }
    for mutation in mutations {
        battle.apply_if_valid(mutation);
    }
}

/// The first active, non-neutral battler with the lowest ratio of HP to maximum HP.
fn find_lowest_hp_ratio(roster: &Roster) -> Option<BattlerId> {
    let candidates = roster.active().filter(|&battler_id| roster.allegiance(battler_id) != Allegiance::Neutral);
    candidates.min_by(|&first_id, &second_id| {
        let first_hp = roster[first_id].hp();
        let second_hp = roster[second_id].hp();
        (first_hp.current * second_hp.max).cmp(&(second_hp.current * first_hp.max))
    })
}
