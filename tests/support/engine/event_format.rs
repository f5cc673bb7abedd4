//! A compact notation for events, so that a test can compare a complete event list.
//!
//! `=80` is the attribute's value after the event, `was 20` is the amount before hooks ran, `for 2` is a duration in
//! turns, and `system` is the source of an event whose `source` is `None`.

use std::fmt::Display;

use drawsnear::battle::{
    Action, BattlerId, Command, Cost, Event, EventRecord, ItemId, Mutation, Notice, QueuedCommand, Roster, StateId,
};
use drawsnear::content::Cell;
use drawsnear::document::IdRegistry;

pub struct EventFormatter<'a> {
    pub roster: &'a Roster,
    pub names: &'a IdRegistry,
}

impl EventFormatter<'_> {
    /// Asserts that `records` match `expected`, in which `;` or a line break separates events.
    #[track_caller]
    pub fn assert_events<'a>(&self, records: impl IntoIterator<Item = &'a EventRecord>, expected: &str) {
        let actual: Vec<_> = records.into_iter().map(|record| self.format_event(&record.event)).collect();
        let expected: Vec<_> = expected.split([';', '\n']).map(str::trim).filter(|text| !text.is_empty()).collect();
        assert_eq!(actual.join("; "), expected.join("; "));
    }

    fn format_name(&self, battler_id: BattlerId) -> String {
        let battler = &self.roster[battler_id];
        format!("{}{}", battler.name, format_optional(" ", battler.letter))
    }

    /// Formats the name of `subject`, or `system` for `None`, followed by `predicate`.
    fn format_clause(&self, subject: impl Into<Option<BattlerId>>, predicate: &str) -> String {
        match subject.into() {
            Some(battler_id) => format!("{} {predicate}", self.format_name(battler_id)),
            None => format!("system {predicate}"),
        }
    }

    fn format_item(&self, item_id: ItemId) -> String {
        match item_id {
            ItemId::Dq1(id) => self.names.get_id_str(id).to_owned(),
            ItemId::Party(id) => self.names.get_id_str(id).to_owned(),
        }
    }

    fn format_state(&self, state_id: StateId) -> String {
        match state_id.as_party() {
            Some(id) => self.names.get_id_str(id).to_owned(),
            None => format!("{state_id:?}"),
        }
    }

    fn format_action(&self, action: Action, targets: &[BattlerId]) -> String {
        let action_name = match action {
            Action::Spell(id) => self.names.get_id_str(id).to_owned(),
            Action::Move(id) => self.names.get_id_str(id).to_owned(),
            Action::Skill(id) => self.names.get_id_str(id).to_owned(),
            Action::Item(item_id) => self.format_item(item_id),
            _ => format!("{action:?}").to_lowercase(),
        };
        let target_names: Vec<_> = targets.iter().map(|&target| self.format_name(target)).collect();
        if targets.is_empty() { action_name } else { format!("{action_name} > {}", target_names.join(", ")) }
    }

    fn format_queued_command(&self, queued_command: QueuedCommand) -> String {
        match queued_command {
            QueuedCommand::Decide => "decide".into(),
            QueuedCommand::Command(Command { action, target }) => self.format_action(action, target.as_slice()),
            QueuedCommand::Forced(Command { action, target }) => {
                format!("forced {}", self.format_action(action, target.as_slice()))
            }
        }
    }

    fn format_cancellation(&self, mutation: Mutation) -> String {
        match mutation {
            Mutation::Damage(hit) => format!("cancelled {} damage to {}", hit.amount, self.format_name(hit.target)),
            Mutation::Heal { target, amount, .. } => {
                format!("cancelled {amount} healing to {}", self.format_name(target))
            }
            _ => panic!("{mutation:?} was cancelled, but only damage and healing have hooks"),
        }
    }

    fn format_event(&self, event: &Event) -> String {
        match event.clone() {
            Event::StanceChanged { stance, .. } => format!("stance {}", stance.stance_index),
            Event::Spoke { template, .. } => template,
            Event::BattleStarted => "battle starts".into(),
            Event::RoundStarted => "round starts".into(),
            Event::RoundEnded => "round ends".into(),
            Event::TurnStarted { actor } => self.format_clause(actor, "starts turn"),
            Event::TurnEnded { actor } => self.format_clause(actor, "ends turn"),
            Event::CommandRequested { actor } => self.format_clause(actor, "is prompted"),
            Event::CommandQueued { actor, queued_command } => {
                self.format_clause(actor, &format!("queues {}", self.format_queued_command(queued_command)))
            }
            Event::CommandDropped { actor, queued_command } => {
                self.format_clause(actor, &format!("drops {}", self.format_queued_command(queued_command)))
            }
            Event::ActionStarted { actor, action, targets } => {
                format!("{}: {}", self.format_name(actor), self.format_action(action, &targets))
            }
            Event::ActionEnded { actor } => self.format_clause(actor, "ends action"),
            Event::Damaged { hit, hp, original_hit } => {
                let element = format_optional(" ", hit.element_id.map(|id| self.names.get_id_str(id)));
                let critical_suffix = if hit.is_critical { " critical" } else { "" };
                let hook_suffix = format_optional(" was ", original_hit.map(|original_hit| original_hit.amount));
                let damage = format!("{} {}{element}{critical_suffix}", hit.amount, hit.kind);
                let target_name = self.format_name(hit.target);
                self.format_clause(hit.source, &format!("hits {target_name} {damage} ={hp}{hook_suffix}"))
            }
            Event::Healed { source, target, amount, hp, original_amount } => {
                let hook_suffix = format_optional(" was ", original_amount);
                self.format_clause(source, &format!("heals {} {amount} ={hp}{hook_suffix}", self.format_name(target)))
            }
            Event::KnockedOut { target, killer } => {
                self.format_clause(killer, &format!("knocks out {}", self.format_name(target)))
            }
            Event::Revived { target, hp } => self.format_clause(target, &format!("revives ={hp}")),
            Event::StateApplied { source, target, state_id, duration_turns } => {
                let state_name = self.format_state(state_id);
                let duration = format_optional(" for ", duration_turns);
                self.format_clause(source, &format!("applies {state_name} to {}{duration}", self.format_name(target)))
            }
            Event::StateRemoved { target, state_id } => {
                self.format_clause(target, &format!("loses {}", self.format_state(state_id)))
            }
            Event::BuffApplied { source, target, buff_id, amount, duration_turns } => {
                let target_name = self.format_name(target);
                let duration = format_optional(" for ", duration_turns);
                self.format_clause(source, &format!("buffs {target_name} {} {amount}{duration}", buff_id.as_str()))
            }
            Event::BuffRemoved { target, buff_id } => {
                self.format_clause(target, &format!("loses buff {}", buff_id.as_str()))
            }
            Event::AttributeChanged { source, target, attribute, amount, new_value } => {
                let target_name = self.format_name(target);
                self.format_clause(
                    source,
                    &format!("adds {amount} {} to {target_name} ={new_value}", attribute.as_str()),
                )
            }
            Event::AttributeSet { target, attribute, value } => {
                self.format_clause(target, &format!("has {} {}/{}", attribute.as_str(), value.current, value.max))
            }
            Event::Moved { target, from, to } => {
                self.format_clause(target, &format!("moves {} > {}", format_cell(from), format_cell(to)))
            }
            Event::CostPaid { actor, cost, amount, remaining } => {
                let resource_name = match cost {
                    Cost::Attribute(attribute) => attribute.as_str().to_owned(),
                    Cost::Item(item_id) => self.format_item(item_id),
                };
                self.format_clause(actor, &format!("spends {amount} {resource_name} ={remaining}"))
            }
            Event::Appeared { battler_id, cell } => {
                self.format_clause(battler_id, &format!("appears{}", format_optional(" at ", cell.map(format_cell))))
            }
            Event::Escaped { battler_id } => self.format_clause(battler_id, "escapes"),
            Event::Fled { battler_id } => self.format_clause(battler_id, "flees"),
            Event::MutationCancelled { mutation } => self.format_cancellation(mutation),
            Event::GroupApplied { events } => {
                let formatted_events: Vec<_> = events.iter().map(|event| self.format_event(event)).collect();
                format!("group({})", formatted_events.join(" + "))
            }
            Event::Notice { battler_id, notice: Notice::CoveredAlly(ally_id) } => {
                self.format_clause(battler_id, &format!("covers {}", self.format_name(ally_id)))
            }
            Event::Notice { battler_id, notice } => self.format_clause(battler_id, &format!("{notice:?}")),
            Event::Rewarded { exp, gold, item_ids } => {
                let item_list: String = item_ids.iter().map(|&id| format!(", {}", self.format_item(id))).collect();
                format!("reward {exp} exp, {gold} gold{item_list}")
            }
            Event::BattleEnded { outcome } => format!("{outcome:?}"),
        }
    }
}

/// Returns `prefix` followed by `value`, or an empty string for `None`.
pub fn format_optional(prefix: &str, value: Option<impl Display>) -> String {
    value.map_or_default(|value| format!("{prefix}{value}"))
}

pub fn format_cell(cell: Cell) -> String {
    format!("{:?} {}", cell.column, cell.lane).to_lowercase()
}
