//! Validates and applies mutations, with their hooks, events and reactions.

use super::{ActiveState, Attribute, BattleError, BattleState, BattlerId, Buff, Cost, Event, Hit, Mutation, Verdict};
use crate::content::{Cell, Column};

/// Reactions that are deeper than this in a chain are discarded.
pub const MAX_REACTION_DEPTH: u32 = 16;

/// The result of adding to an attribute, after clamping to its range.
struct AttributeChange {
    amount: i64,
    new_value: i64,
}

impl BattleState {
    /// Applies `mutation` and then the reactions to it. Returns its event, or `None` if it had no effect.
    pub fn apply_mutation(&mut self, mutation: Mutation) -> Result<Option<Event>, BattleError> {
        self.validate_mutation(&mutation)?;
        let event = self.execute_mutation(mutation);
        self.process_reactions();
        Ok(event)
    }

    /// Like [`BattleState::apply_mutation`], but ignores an invalid `mutation`.
    pub fn apply_if_valid(&mut self, mutation: Mutation) -> Option<Event> {
        self.apply_mutation(mutation).ok().flatten()
    }

    /// Applies `mutations` in order, each with its own hooks and events, then emits one [`Event::GroupApplied`].
    pub fn apply_mutation_group(&mut self, mutations: impl IntoIterator<Item = Mutation>) -> Result<(), BattleError> {
        let mutations: Vec<_> = mutations.into_iter().collect();
        self.require_running()?;
        for mutation in &mutations {
            self.validate_mutation(mutation)?;
        }
        let mut events = Vec::new();
        for mutation in mutations {
            // An earlier mutation of the group may have made this one invalid.
            events.extend(self.execute_if_valid(mutation));
        }
        self.emit_event(Event::GroupApplied { events });
        self.process_reactions();
        Ok(())
    }

    pub(super) fn process_reactions(&mut self) {
        while let Some((mutation, depth)) = self.reactions.pop_front() {
            self.reaction_depth = depth;
            if depth <= MAX_REACTION_DEPTH {
                self.execute_if_valid(mutation);
            }
        }
        self.reaction_depth = 0;
    }

    fn validate_mutation(&self, mutation: &Mutation) -> Result<(), BattleError> {
        self.require_running()?;
        let (source, target) = mutation.get_source_and_target();
        if let Some(source) = source {
            self.require_battler(source)?;
        }
        let battler = self.require_battler(target)?;
        let is_valid_destination = |to: Cell| {
            (0..3).contains(&to.lane)
                && battler.cell.is_some_and(|from| (from.column == Column::Aisle) == (to.column == Column::Aisle))
        };
        Err(match *mutation {
            Mutation::Damage(Hit { amount: ..0, .. })
            | Mutation::Heal { amount: ..0, .. }
            | Mutation::PayCost { amount: ..0, .. }
            | Mutation::Revive { hp: ..0, .. } => BattleError::NegativeAmount,
            Mutation::Damage(_)
            | Mutation::Heal { .. }
            | Mutation::Kill { .. }
            | Mutation::Escape(_)
            | Mutation::Flee(_)
                if battler.is_knocked_out =>
            {
                BattleError::KnockedOut
            }
            Mutation::Revive { .. } if !battler.is_knocked_out => BattleError::NotKnockedOut,
            Mutation::Appear(_) if !battler.is_hidden => BattleError::BattlerNotHidden,
            Mutation::Escape(_) | Mutation::Flee(_) if battler.is_hidden => BattleError::BattlerHidden,
            Mutation::Move { cell, .. } if !is_valid_destination(cell) => BattleError::InvalidCell,
            Mutation::PayCost { cost: Cost::Item(item), amount, .. } if self.get_item_count(item) < amount => {
                BattleError::InsufficientResources
            }
            Mutation::PayCost { cost: Cost::Attribute(ref attribute), amount, .. }
                if battler.get_current_value(attribute) < amount =>
            {
                BattleError::InsufficientResources
            }
            _ => return Ok(()),
        })
    }

    /// Like [`BattleState::apply_if_valid`], but leaves the reactions queued.
    fn execute_if_valid(&mut self, mutation: Mutation) -> Option<Event> {
        self.validate_mutation(&mutation).ok()?;
        self.execute_mutation(mutation)
    }

    fn execute_mutation(&mut self, mutation: Mutation) -> Option<Event> {
        let event = match mutation {
            Mutation::Damage(hit) => return self.apply_damage(hit),
            Mutation::Heal { source, target, amount } => self.apply_healing(source, target, amount)?,
            Mutation::Kill { target, killer } => return self.apply_knockout(target, killer),
            Mutation::Revive { target, hp } => self.revive_battler(target, hp)?,
            Mutation::ApplyState { source, target, state_id, duration_turns } => {
                let states = &mut self.roster[target].states;
                match states.iter_mut().find(|active_state| active_state.state_id == state_id) {
                    Some(active_state) => active_state.remaining_turns = duration_turns,
                    None => states.push(ActiveState { state_id, remaining_turns: duration_turns }),
                }
                Event::StateApplied { source, target, state_id, duration_turns }
            }
            Mutation::RemoveState { target, state_id } => {
                self.roster[target].find_state(state_id)?;
                self.roster[target].states.retain(|active_state| active_state.state_id != state_id);
                Event::StateRemoved { target, state_id }
            }
            Mutation::ApplyBuff { source, target, buff_id, amount, duration_turns } => {
                self.roster[target].buffs.retain(|buff| buff.buff_id != buff_id);
                self.roster[target].buffs.push(Buff { buff_id, amount, remaining_turns: duration_turns });
                Event::BuffApplied { source, target, buff_id, amount, duration_turns }
            }
            Mutation::RemoveBuff { target, buff_id } => {
                self.roster[target].find_buff(buff_id)?;
                self.roster[target].buffs.retain(|buff| buff.buff_id != buff_id);
                Event::BuffRemoved { target, buff_id }
            }
            // HP changes go through `Damage` and `Heal`, which handle knockouts.
            Mutation::ChangeAttribute { source, target, attribute: Attribute::Hp, amount } => {
                let hp_mutation = if amount < 0 {
                    Mutation::Damage(Hit::new(source, target, amount.saturating_neg(), "drain"))
                } else {
                    Mutation::Heal { source, target, amount }
                };
                return self.execute_if_valid(hp_mutation);
            }
            Mutation::ChangeAttribute { source, target, attribute, amount } => {
                let AttributeChange { amount, new_value } = self.add_to_attribute(target, &attribute, amount)?;
                Event::AttributeChanged { source, target, attribute, amount, new_value }
            }
            Mutation::Move { target, cell } => return self.swap_cells(target, cell),
            Mutation::SetStance { target, stance } => {
                self.roster[target].stance = Some(stance);
                Event::StanceChanged { target, stance }
            }
            Mutation::PayCost { actor, cost, amount } => self.pay_cost(actor, cost, amount)?,
            Mutation::Appear(battler_id) => self.reveal_battler(battler_id),
            Mutation::Escape(battler_id) => {
                self.roster[battler_id].is_hidden = true;
                self.roster[battler_id].has_escaped = true;
                self.pending_roster_changes.push(battler_id);
                Event::Escaped { battler_id }
            }
            Mutation::Flee(battler_id) => {
                self.has_party_fled = true;
                Event::Fled { battler_id }
            }
        };
        self.emit_and_return_event(event)
    }

    fn emit_and_return_event(&mut self, event: Event) -> Option<Event> {
        if self.has_listeners() {
            self.emit_event(event.clone());
        }
        Some(event)
    }

    /// `None` if the battler lacks `attribute`.
    fn add_to_attribute(
        &mut self,
        battler_id: BattlerId,
        attribute: &Attribute,
        amount: i64,
    ) -> Option<AttributeChange> {
        let value = self.roster[battler_id].get_attribute_mut(attribute)?;
        let old_value = value.current;
        value.current = old_value.saturating_add(amount).min(value.max).max(0);
        Some(AttributeChange { amount: value.current - old_value, new_value: value.current })
    }

    fn apply_damage(&mut self, original_hit: Hit) -> Option<Event> {
        self.roster[original_hit.target].get_attribute(&Attribute::Hp)?;
        let mut hit = original_hit;
        for hook in &mut self.damage_hooks {
            if hook(&self.roster, &mut hit) == Verdict::Cancel {
                self.emit_event(Event::MutationCancelled { mutation: Mutation::Damage(original_hit) });
                return None;
            }
            hit = Hit { source: original_hit.source, target: original_hit.target, amount: hit.amount.max(0), ..hit };
        }
        let hp = self.add_to_attribute(hit.target, &Attribute::Hp, -hit.amount)?.new_value;
        let event = self.emit_and_return_event(Event::Damaged {
            hit,
            hp,
            original_hit: (hit != original_hit).then_some(original_hit),
        });
        if hp == 0 && !self.roster[hit.target].is_immortal {
            self.apply_knockout(hit.target, hit.source);
        }
        event
    }

    fn apply_healing(&mut self, source: Option<BattlerId>, target: BattlerId, original_amount: i64) -> Option<Event> {
        self.roster[target].get_attribute(&Attribute::Hp)?;
        let mut adjusted_amount = original_amount;
        for hook in &mut self.heal_hooks {
            if hook(&self.roster, source, target, &mut adjusted_amount) == Verdict::Cancel {
                self.emit_event(Event::MutationCancelled {
                    mutation: Mutation::Heal { source, target, amount: original_amount },
                });
                return None;
            }
            adjusted_amount = adjusted_amount.max(0);
        }
        let AttributeChange { amount, new_value: hp } =
            self.add_to_attribute(target, &Attribute::Hp, adjusted_amount)?;
        Some(Event::Healed {
            source,
            target,
            amount,
            hp,
            original_amount: (adjusted_amount != original_amount).then_some(original_amount),
        })
    }

    fn apply_knockout(&mut self, target: BattlerId, killer: Option<BattlerId>) -> Option<Event> {
        self.add_to_attribute(target, &Attribute::Hp, i64::MIN)?;
        self.roster[target].is_knocked_out = true;
        self.pending_roster_changes.push(target);
        self.emit_and_return_event(Event::KnockedOut { target, killer })
    }

    fn revive_battler(&mut self, target: BattlerId, hp: i64) -> Option<Event> {
        let hp = self.add_to_attribute(target, &Attribute::Hp, hp.max(1))?.new_value;
        self.roster[target].is_knocked_out = false;
        self.pending_roster_changes.push(target);
        Some(Event::Revived { target, hp })
    }

    fn pay_cost(&mut self, actor: BattlerId, cost: Cost, amount: i64) -> Option<Event> {
        let remaining = match &cost {
            Cost::Attribute(attribute) => self.add_to_attribute(actor, attribute, -amount)?.new_value,
            Cost::Item(item_id) => *self.inventory.entry(*item_id).and_modify(|count| *count -= amount).or_default(),
        };
        Some(Event::CostPaid { actor, cost, amount, remaining })
    }

    /// If the battler's cell is occupied, it takes the first free one.
    fn reveal_battler(&mut self, battler_id: BattlerId) -> Event {
        let faction = self.roster[battler_id].faction;
        if self.roster[battler_id].cell.is_some_and(|cell| self.roster.find_occupant(faction, cell).is_some()) {
            self.roster[battler_id].cell = self.roster.find_free_cell(faction);
        }
        self.roster[battler_id].is_hidden = false;
        self.roster[battler_id].has_escaped = false;
        self.pending_roster_changes.push(battler_id);
        Event::Appeared { battler_id, cell: self.roster[battler_id].cell }
    }

    fn swap_cells(&mut self, target: BattlerId, to: Cell) -> Option<Event> {
        let from = self.roster[target].cell.filter(|&from| from != to)?;
        let occupant = self.roster.find_occupant(self.roster[target].faction, to);
        self.roster[target].cell = Some(to);
        // Both cells change before any listener sees the roster.
        if let Some(occupant) = occupant {
            self.roster[occupant].cell = Some(from);
        }
        let event = self.emit_and_return_event(Event::Moved { target, from, to });
        if let Some(occupant) = occupant {
            self.emit_event(Event::Moved { target: occupant, from: to, to: from });
        }
        event
    }
}
