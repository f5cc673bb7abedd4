//! The mutable state of a battle: roster, dice, inventory, command queue, hooks and history.

use std::collections::{BTreeMap, VecDeque};

use serde::Serialize;

use super::{
    Allegiance, Attribute, AttributeValue, BattleError, Battler, BattlerId, Command, Event, EventRecord, Hit, ItemId,
    Mutation, Notice, Outcome, QueueEntry, QueuedCommand, Roster,
};
use crate::dice::Dice;

/// The stage of a battle's lifecycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BattleStatus {
    NotStarted,
    #[serde(rename = "waiting")]
    BetweenTurns,
    #[serde(rename = "executing")]
    ExecutingTurn,
    Ended(Outcome),
}

/// The stage of the current turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnPhase {
    #[serde(rename = "between")]
    Idle,
    Ready,
    Acting,
    Finished,
}

/// The decision of a before-hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Proceed,
    Cancel,
}

type DamageHook = Box<dyn FnMut(&Roster, &mut Hit) -> Verdict + Send>;
type HealHook = Box<dyn FnMut(&Roster, Option<BattlerId>, BattlerId, &mut i64) -> Verdict + Send>;
type EventListener = Box<dyn FnMut(&Roster, &Event, &mut Vec<Mutation>) + Send>;

/// The part of a battle that a rule set can read and change.
pub struct BattleState {
    /// A direct change emits no event. Use a [`Mutation`] for any change that listeners must see.
    pub roster: Roster,
    pub dice: Dice,
    /// The count of each item that the player faction has.
    pub inventory: BTreeMap<ItemId, i64>,
    pub(super) status: BattleStatus,
    pub(super) phase: TurnPhase,
    pub(super) round_number: u32,
    pub(super) turn_count: u32,
    pub(super) current_actor: Option<BattlerId>,
    pub(super) queue: VecDeque<QueueEntry>,
    pub(super) history: Option<Vec<EventRecord>>,
    pub(super) damage_hooks: Vec<DamageHook>,
    pub(super) heal_hooks: Vec<HealHook>,
    pub(super) listeners: Vec<EventListener>,
    /// The mutations that listeners have requested, each with its depth in the reaction chain.
    pub(super) reactions: VecDeque<(Mutation, u32)>,
    pub(super) reaction_depth: u32,
    /// The battlers that became active or inactive since the turn system was last notified.
    pub(super) pending_roster_changes: Vec<BattlerId>,
    /// The battlers that forfeit their turn in this round because of a forced command.
    pub(super) forfeited_battlers: Vec<BattlerId>,
    pub(super) is_turn_end_skipped: bool,
    pub(super) has_party_fled: bool,
}

impl BattleState {
    pub(super) fn new(roster: Roster, dice: Dice) -> Self {
        Self {
            roster,
            dice,
            inventory: BTreeMap::new(),
            status: BattleStatus::NotStarted,
            phase: TurnPhase::Idle,
            round_number: 0,
            turn_count: 0,
            current_actor: None,
            queue: VecDeque::new(),
            history: Some(Vec::new()),
            damage_hooks: Vec::new(),
            heal_hooks: Vec::new(),
            listeners: Vec::new(),
            reactions: VecDeque::new(),
            reaction_depth: 0,
            pending_roster_changes: Vec::new(),
            forfeited_battlers: Vec::new(),
            is_turn_end_skipped: false,
            has_party_fled: false,
        }
    }

    /// The stage of the battle's lifecycle.
    pub fn status(&self) -> BattleStatus {
        self.status
    }

    /// The stage of the current turn.
    pub fn phase(&self) -> TurnPhase {
        self.phase
    }

    /// The first round is 1.
    pub fn round_number(&self) -> u32 {
        self.round_number
    }

    /// How many turns have begun.
    pub fn turn_count(&self) -> u32 {
        self.turn_count
    }

    /// The battler whose turn is in progress.
    pub fn current_actor(&self) -> Option<BattlerId> {
        self.current_actor
    }

    /// The pending entries, front first.
    pub fn queue(&self) -> impl Iterator<Item = &QueueEntry> + Clone {
        self.queue.iter()
    }

    /// The pending commands of `actor`.
    pub fn iter_queued_commands(&self, actor: BattlerId) -> impl Iterator<Item = Command> + Clone {
        self.queue().filter(move |entry| entry.actor == actor).filter_map(QueueEntry::get_command)
    }

    /// Every event so far. Empty after [`BattleState::disable_history`].
    pub fn history(&self) -> &[EventRecord] {
        self.history.as_deref().unwrap_or_default()
    }

    /// Stops recording events, which speeds up simulations.
    pub fn disable_history(&mut self) {
        self.history = None;
    }

    /// The count of `item_id` in the inventory.
    pub fn get_item_count(&self, item_id: impl Into<ItemId>) -> i64 {
        self.inventory.get(&item_id.into()).copied().unwrap_or(0)
    }

    /// Adds a hook that may change or cancel damage. Hooks run in the order that they were added.
    pub fn before_damage(&mut self, hook: impl FnMut(&Roster, &mut Hit) -> Verdict + Send + 'static) {
        self.damage_hooks.push(Box::new(hook));
    }

    /// Adds a hook that receives the source and target of a heal, and may change its amount or cancel it.
    pub fn add_heal_hook(
        &mut self,
        hook: impl FnMut(&Roster, Option<BattlerId>, BattlerId, &mut i64) -> Verdict + Send + 'static,
    ) {
        self.heal_hooks.push(Box::new(hook));
    }

    /// Adds an event listener. The mutations that it pushes are applied after the current mutation is complete.
    pub fn add_listener(&mut self, listener: impl FnMut(&Roster, &Event, &mut Vec<Mutation>) + Send + 'static) {
        self.listeners.push(Box::new(listener));
    }

    /// Whether a listener or the history would receive an event.
    pub fn has_listeners(&self) -> bool {
        self.history.is_some() || !self.listeners.is_empty()
    }

    /// Sends `event` to the listeners and the history. Does nothing unless the battle is running.
    #[inline]
    pub fn emit_event(&mut self, event: Event) {
        if self.has_listeners() && self.require_running().is_ok() {
            self.dispatch_event(event);
        }
    }

    pub(super) fn dispatch_event(&mut self, event: Event) {
        let mut requested_mutations = Vec::new();
        for listener in &mut self.listeners {
            listener(&self.roster, &event, &mut requested_mutations);
        }
        self.reactions.extend(requested_mutations.into_iter().map(|mutation| (mutation, self.reaction_depth + 1)));
        if let Some(history) = &mut self.history {
            history.push(EventRecord { round_number: self.round_number, turn_number: self.turn_count, event });
        }
    }

    /// Emits an [`Event::Notice`].
    pub fn emit_notice(&mut self, battler_id: BattlerId, notice: Notice) {
        self.emit_event(Event::Notice { battler_id, notice });
    }

    /// Sets an attribute, with `current` clamped to `0..=max`. A change emits [`Event::AttributeSet`].
    pub fn set_attribute(
        &mut self,
        target: BattlerId,
        attribute: Attribute,
        current: i64,
        max: i64,
    ) -> Result<(), BattleError> {
        self.require_running()?;
        self.require_battler(target)?;
        if max < 0 {
            return Err(BattleError::NegativeAmount);
        }
        let value = AttributeValue { current: current.clamp(0, max), max };
        if self.roster[target].get_attribute(&attribute) != Some(value) {
            self.roster[target].set_attribute(attribute.clone(), value);
            self.emit_event(Event::AttributeSet { target, attribute, value });
        }
        Ok(())
    }

    /// Gives `actor` one more action, at the front of the queue.
    pub fn grant_extra_action(&mut self, actor: BattlerId) -> Result<(), BattleError> {
        self.require_active(actor)?;
        self.insert_entry(0, actor, QueuedCommand::Decide);
        Ok(())
    }

    /// Replaces the queue entries of `actor` with `command`, which executes next. If `actor` has not had its turn in
    /// this round, it forfeits that turn.
    pub fn force_command(&mut self, actor: BattlerId, command: Command) -> Result<(), BattleError> {
        self.require_active(actor)?;
        if let Some(target) = command.target {
            self.require_battler(target)?;
        }
        self.drop_entries(|entry| entry.actor == actor);
        self.forfeited_battlers.push(actor);
        // Consecutive forced commands execute in the order in which they were forced.
        let queue_index =
            self.queue().take_while(|entry| matches!(entry.queued_command, QueuedCommand::Forced(_))).count();
        self.insert_entry(queue_index, actor, QueuedCommand::Forced(command));
        Ok(())
    }

    pub(super) fn require_running(&self) -> Result<(), BattleError> {
        match self.status {
            BattleStatus::NotStarted => Err(BattleError::NotStarted),
            BattleStatus::Ended(_) => Err(BattleError::AlreadyEnded),
            BattleStatus::BetweenTurns | BattleStatus::ExecutingTurn => Ok(()),
        }
    }

    pub(super) fn require_battler(&self, battler_id: BattlerId) -> Result<&Battler, BattleError> {
        self.roster.get(battler_id).ok_or(BattleError::UnknownBattler(battler_id))
    }

    fn require_active(&self, battler_id: BattlerId) -> Result<(), BattleError> {
        self.require_running()?;
        match self.require_battler(battler_id)? {
            battler if battler.is_knocked_out => Err(BattleError::KnockedOut),
            battler if battler.is_hidden => Err(BattleError::BattlerHidden),
            _ => Ok(()),
        }
    }

    /// Skips [`Rules::on_turn_end`](super::Rules::on_turn_end) for the current turn, so that nothing expires in it.
    pub fn skip_turn_end(&mut self) {
        self.is_turn_end_skipped = true;
    }

    fn insert_entry(&mut self, queue_index: usize, actor: BattlerId, queued_command: QueuedCommand) {
        self.queue.insert(queue_index, QueueEntry { actor, queued_command, is_due: true });
        self.emit_event(Event::CommandQueued { actor, queued_command });
    }

    /// Removes the queue entries that match `should_drop` without executing them, and emits an event for each.
    pub fn drop_entries(&mut self, should_drop: impl Fn(&QueueEntry) -> bool) {
        while let Some(entry) = self.queue.iter().position(&should_drop).and_then(|index| self.queue.remove(index)) {
            self.emit_event(Event::CommandDropped { actor: entry.actor, queued_command: entry.queued_command });
        }
    }

    /// The outcome, if the battle is decided. Neutral battlers are ignored.
    pub fn compute_outcome(&self) -> Option<Outcome> {
        let roster = &self.roster;
        let mut heroes = roster.iter_by_allegiance(Allegiance::Player).map(|hero_id| &roster[hero_id]);
        let mut enemies = roster.iter_by_allegiance(Allegiance::Hostile).map(|enemy_id| &roster[enemy_id]);
        if self.has_party_fled {
            Some(Outcome::Fled)
        } else if !heroes.clone().any(Battler::is_active) {
            Some(if heroes.any(|hero| hero.has_escaped) { Outcome::Fled } else { Outcome::Defeat })
        } else if !enemies.clone().any(Battler::is_active) {
            Some(if enemies.any(|enemy| enemy.is_knocked_out) { Outcome::Victory } else { Outcome::EnemyFled })
        } else {
            None
        }
    }
}
