//! The lifecycle of a battle: rounds, turns and the execution of the command queue.

use super::{
    Action, Allegiance, BattleError, BattleState, BattleStatus, BattlerId, Command, Controller, Event, EventRecord,
    Mutation, Outcome, QueueEntry, QueuedCommand, Roster, Rules, TurnPhase, TurnSystem,
};
use crate::dice::Dice;

/// [`Battle::advance`] reports [`Progress::Stalled`] after this many steps without a prompt.
pub const MAX_STEPS_WITHOUT_INPUT: u32 = 20_000;

/// Where [`Battle::advance`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Asking(BattlerId),
    Over(Outcome),
    /// See [`MAX_STEPS_WITHOUT_INPUT`].
    Stalled,
}

/// The result of one step of the lifecycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepStatus<T = ()> {
    Completed(T),
    /// The step waits for this battler's command. Call [`Battle::submit`], then repeat the step.
    AwaitingCommand(BattlerId),
    /// The battle ended during the step.
    BattleEnded,
}

/// The result of a battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BattleReport<'b> {
    pub outcome: Outcome,
    pub turn_count: u32,
    pub round_count: u32,
    pub survivors: Vec<BattlerId>,
    pub history: &'b [EventRecord],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RoundState {
    BetweenRounds,
    /// Holds the index of the first battler that has not planned yet.
    Planning(usize),
    InProgress,
}

/// One battle under the rules `R`. Call [`Battle::advance`] and [`Battle::submit`] alternately until it is over.
pub struct Battle<R: ?Sized> {
    pub field: BattleState,
    turn_system: Box<dyn TurnSystem>,
    round_state: RoundState,
    /// The battlers that have had a turn in this round.
    acted_battlers: Vec<BattlerId>,
    prompted_actor: Option<BattlerId>,
    action_count: u32,
    pub rules: R,
}

impl<R: Rules> Battle<R> {
    /// A battle that has not started, so that hooks can still be added and the turn system replaced.
    pub fn new(rules: R, mut roster: Roster, turn_system: Box<dyn TurnSystem>, dice: Dice) -> Self {
        roster.label_duplicate_names();
        Self {
            field: BattleState::new(roster, dice),
            turn_system,
            round_state: RoundState::BetweenRounds,
            acted_battlers: Vec::new(),
            prompted_actor: None,
            action_count: 0,
            rules,
        }
    }
}

impl<R: Rules + ?Sized> Battle<R> {
    /// Replaces the turn system of a battle that has not started.
    pub fn set_turns(&mut self, turn_system: Box<dyn TurnSystem>) -> Result<(), BattleError> {
        self.require_not_started()?;
        self.turn_system = turn_system;
        Ok(())
    }

    /// Starts the battle. Fails if it has already started, or unless there is exactly one player faction.
    pub fn start(&mut self) -> Result<(), BattleError> {
        self.require_not_started()?;
        let factions = self.field.roster.factions();
        let player_faction_count = factions.iter().filter(|faction| faction.allegiance == Allegiance::Player).count();
        if player_faction_count != 1 {
            return Err(BattleError::NoPlayerFaction);
        }
        self.field.status = BattleStatus::BetweenTurns;
        self.turn_system.on_battle_start(&self.field.roster, &mut self.field.dice);
        self.field.emit_event(Event::BattleStarted);
        if let Some(first_actor) = self.rules.on_battle_start(&mut self.field, self.turn_system.has_initial_guard()) {
            self.turn_system.set_first_actor(first_actor);
        }
        self.check_battle_end();
        Ok(())
    }

    fn require_not_started(&self) -> Result<(), BattleError> {
        (self.field.status == BattleStatus::NotStarted).ok_or(BattleError::AlreadyStarted)
    }

    /// Executes the queue until a command is needed or the battle is over. Starts the battle if necessary.
    pub fn advance(&mut self) -> Result<Progress, BattleError> {
        for _ in 0..MAX_STEPS_WITHOUT_INPUT {
            match self.field.status {
                BattleStatus::NotStarted => self.start()?,
                BattleStatus::BetweenTurns => {
                    if let StepStatus::AwaitingCommand(actor) = self.begin_turn()? {
                        return Ok(Progress::Asking(actor));
                    }
                }
                BattleStatus::ExecutingTurn => match self.execute_turn()? {
                    StepStatus::Completed(()) => self.end_turn()?,
                    StepStatus::AwaitingCommand(actor) => return Ok(Progress::Asking(actor)),
                    StepStatus::BattleEnded => {}
                },
                BattleStatus::Ended(outcome) => return Ok(Progress::Over(outcome)),
            }
        }
        Ok(Progress::Stalled)
    }

    /// The battler whose command is awaited.
    pub fn prompted_actor(&self) -> Option<BattlerId> {
        self.prompted_actor
    }

    /// Checks that `command` is legal for the prompted actor, and returns that actor.
    pub fn check(&self, command: Command) -> Result<BattlerId, BattleError> {
        self.field.require_running()?;
        let actor = self.prompted_actor.ok_or(BattleError::NotAwaitingCommand)?;
        if let Some(target) = command.target {
            self.field.require_battler(target)?;
        }
        self.rules.check_command(&self.field, actor, command)?;
        Ok(actor)
    }

    /// Submits the prompted actor's command. A rejected command takes no turn and makes no random draw.
    pub fn submit(&mut self, command: impl Into<Command>) -> Result<(), BattleError> {
        let command = command.into();
        let actor = self.check(command)?;
        if matches!(command.action, Action::Step(_)) {
            self.rules.execute_command(&mut self.field, actor, command, false);
            self.check_battle_end();
            return Ok(());
        }
        self.prompted_actor = None;
        self.assign_command(actor, command);
        if !self.turn_system.has_planning_phase() && self.field.has_listeners() {
            self.enqueue_ai_battlers();
        }
        Ok(())
    }

    /// Queues a `Decide` entry for each AI battler that acts before the next prompt.
    fn enqueue_ai_battlers(&mut self) {
        for actor in self.preview_turn_order() {
            if self.field.roster[actor].controller != Controller::Ai {
                break;
            }
            if self.field.queue().all(|entry| entry.actor != actor) {
                self.field.queue.push_back(QueueEntry::new_undecided(actor));
                self.field.emit_event(Event::CommandQueued { actor, queued_command: QueuedCommand::Decide });
            }
        }
    }

    /// The upcoming turn order, as far as it is known.
    pub fn preview_turn_order(&self) -> Vec<BattlerId> {
        self.turn_system.preview(&self.field.roster)
    }

    /// Whether all the heroes choose before any of them acts.
    pub fn has_planning_phase(&self) -> bool {
        self.turn_system.has_planning_phase()
    }

    /// Begins the next battler's turn, after ending the round and beginning another if necessary.
    ///
    /// A change of round can end the battle, or stop at a prompt of the planning phase.
    pub fn begin_turn(&mut self) -> Result<StepStatus<BattlerId>, BattleError> {
        self.field.require_running()?;
        if self.field.status == BattleStatus::ExecutingTurn {
            return Err(BattleError::TurnInProgress);
        }
        if self.field.roster.active().next().is_none() {
            return Err(BattleError::NoActiveBattler);
        }
        let status = self.select_next_actor()?;
        let StepStatus::Completed(actor) = status else { return Ok(status) };
        self.acted_battlers.push(actor);
        self.action_count = 0;
        let state = &mut self.field;
        state.status = BattleStatus::ExecutingTurn;
        state.phase = TurnPhase::Ready;
        state.current_actor = Some(actor);
        state.is_turn_end_skipped = false;
        state.turn_count += 1;
        state.emit_event(Event::TurnStarted { actor });
        self.rules.on_turn_start(state, actor);
        if self.check_battle_end().is_none() && self.field.roster[actor].is_active() {
            if !self.turn_system.has_planning_phase() {
                self.enqueue_actions(actor);
            }
            let queue = self.field.queue.make_contiguous();
            for entry in queue.iter_mut() {
                entry.is_due |= entry.actor == actor;
            }
            queue.sort_by_key(|entry| !entry.is_due);
        }
        Ok(status)
    }

    fn select_next_actor(&mut self) -> Result<StepStatus<BattlerId>, BattleError> {
        let mut started_round_count = 0;
        loop {
            match self.round_state {
                RoundState::BetweenRounds if started_round_count == 2 => return Err(BattleError::NoActiveBattler),
                RoundState::BetweenRounds => {
                    started_round_count += 1;
                    self.begin_round();
                }
                RoundState::Planning(next_battler_index) if self.turn_system.has_planning_phase() => {
                    if let Some(actor) = self.plan_round_from(next_battler_index) {
                        return Ok(StepStatus::AwaitingCommand(actor));
                    }
                }
                RoundState::Planning(_) => self.finalize_turn_order(),
                RoundState::InProgress => match self.turn_system.next(&self.field.roster) {
                    Some(actor)
                        if self.field.forfeited_battlers.contains(&actor) && !self.acted_battlers.contains(&actor) =>
                    {
                        self.acted_battlers.push(actor);
                        self.turn_system.on_turn_end(actor);
                    }
                    Some(actor) if self.field.roster.get(actor).is_some_and(|battler| battler.is_active()) => {
                        return Ok(StepStatus::Completed(actor));
                    }
                    Some(actor) => self.turn_system.removed(actor),
                    None => self.end_round(),
                },
            }
            if self.outcome().is_some() {
                return Ok(StepStatus::BattleEnded);
            }
        }
    }

    fn begin_round(&mut self) {
        self.field.round_number += 1;
        self.acted_battlers.clear();
        self.field.forfeited_battlers.clear();
        self.field.emit_event(Event::RoundStarted);
        self.rules.on_round_start(&mut self.field);
        self.round_state = RoundState::Planning(0);
        self.check_battle_end();
    }

    fn end_round(&mut self) {
        self.rules.on_round_end(&mut self.field);
        self.field.emit_event(Event::RoundEnded);
        self.round_state = RoundState::BetweenRounds;
        self.check_battle_end();
    }

    /// Plans the actions of the battlers from `next_battler_index` on.
    /// Returns the actor whose command is awaited, if any.
    fn plan_round_from(&mut self, next_battler_index: usize) -> Option<BattlerId> {
        if let Some(awaited_actor) = self.resolve_undecided_entries(|_| true) {
            return Some(awaited_actor);
        }
        for actor in self.field.roster.iter_ids().skip(next_battler_index) {
            self.round_state = RoundState::Planning(actor.0 + 1);
            if self.field.roster[actor].is_active() {
                self.enqueue_actions(actor);
                if let Some(awaited_actor) = self.resolve_undecided_entries(|_| true) {
                    return Some(awaited_actor);
                }
            }
        }
        for actor in self.field.roster.iter_ids() {
            self.field.roster[actor].speed = self.rules.compute_speed(&mut self.field, actor);
        }
        self.finalize_turn_order();
        if self.field.has_listeners() {
            let turn_order = self.preview_turn_order();
            let queue = self.field.queue.make_contiguous();
            queue.sort_by_key(|entry| turn_order.iter().position(|&actor| actor == entry.actor));
        }
        None
    }

    fn finalize_turn_order(&mut self) {
        self.turn_system.begin_round(&self.field.roster);
        self.round_state = RoundState::InProgress;
    }

    /// Replaces the queue entries of `actor` with one `Decide` for each of its actions.
    fn enqueue_actions(&mut self, actor: BattlerId) {
        self.field.queue.retain(|entry| entry.actor != actor);
        let action_count = self.rules.plan_action_count(&mut self.field, actor);
        self.field.queue.extend(std::iter::repeat_n(QueueEntry::new_undecided(actor), action_count));
    }

    /// Replaces each `Decide` entry that matches `should_resolve` with a command.
    /// Stops at the first one that needs a prompt, and returns its actor.
    fn resolve_undecided_entries(&mut self, should_resolve: impl Fn(&QueueEntry) -> bool) -> Option<BattlerId> {
        loop {
            let actor = self.field.queue().find(|entry| entry.is_undecided() && should_resolve(entry))?.actor;
            if self.prompted_actor == Some(actor) {
                return Some(actor);
            }
            match self.rules.choose_command(&mut self.field, actor) {
                Some(command) => self.assign_command(actor, command),
                None => {
                    self.prompted_actor = Some(actor);
                    self.field.emit_event(Event::CommandRequested { actor });
                }
            }
        }
    }

    fn assign_command(&mut self, actor: BattlerId, command: Command) {
        if let Some(entry) = self.field.queue.iter_mut().find(|entry| entry.actor == actor && entry.is_undecided()) {
            let queued_command = QueuedCommand::Command(command);
            entry.queued_command = queued_command;
            self.field.emit_event(Event::CommandQueued { actor, queued_command });
            self.rules.on_command_queued(&mut self.field, actor, command);
        }
    }

    /// Executes the due entries of the current turn in order.
    pub fn execute_turn(&mut self) -> Result<StepStatus, BattleError> {
        self.require_turn_in_progress()?;
        while self.action_count < self.rules.get_max_actions_per_turn()
            && self.field.status == BattleStatus::ExecutingTurn
        {
            if let Some(actor) = self.resolve_undecided_entries(|entry| entry.is_due) {
                return Ok(StepStatus::AwaitingCommand(actor));
            }
            let Some(entry) = self.field.queue.pop_front_if(|entry| entry.is_due) else { break };
            self.action_count += 1;
            self.field.phase = TurnPhase::Acting;
            if let Some(command) = entry.get_command() {
                let is_forced = matches!(entry.queued_command, QueuedCommand::Forced(_));
                self.rules.execute_command(&mut self.field, entry.actor, command, is_forced);
            }
            self.check_battle_end();
        }
        Ok(if self.outcome().is_some() { StepStatus::BattleEnded } else { StepStatus::Completed(()) })
    }

    /// Ends the current turn, and drops its remaining entries.
    pub fn end_turn(&mut self) -> Result<(), BattleError> {
        let actor = self.require_turn_in_progress()?;
        self.prompted_actor = None;
        self.field.drop_entries(|entry| entry.is_due);
        self.field.phase = TurnPhase::Finished;
        if !self.field.is_turn_end_skipped {
            self.rules.on_turn_end(&mut self.field, actor);
        }
        self.field.emit_event(Event::TurnEnded { actor });
        self.turn_system.on_turn_end(actor);
        self.leave_turn(BattleStatus::BetweenTurns);
        self.check_battle_end();
        Ok(())
    }

    fn leave_turn(&mut self, next_status: BattleStatus) {
        self.field.status = next_status;
        self.field.phase = TurnPhase::Idle;
        self.field.current_actor = None;
    }

    fn require_turn_in_progress(&self) -> Result<BattlerId, BattleError> {
        self.field.require_running()?;
        self.field.current_actor.ok_or(BattleError::NoTurnInProgress)
    }

    /// Applies `mutation` from outside the rule set, then checks for the end of the battle.
    pub fn apply_mutation(&mut self, mutation: Mutation) -> Result<(), BattleError> {
        self.field.apply_mutation(mutation)?;
        self.rules.sync_state(&mut self.field);
        self.check_battle_end();
        Ok(())
    }

    /// Applies `mutations` as a group from outside the rule set, then checks for the end of the battle.
    pub fn apply_mutation_group(&mut self, mutations: impl IntoIterator<Item = Mutation>) -> Result<(), BattleError> {
        self.field.apply_mutation_group(mutations)?;
        self.rules.sync_state(&mut self.field);
        self.check_battle_end();
        Ok(())
    }

    /// Applies pending reactions and roster changes, and ends the battle if it is decided.
    pub fn check_battle_end(&mut self) -> Option<Outcome> {
        if self.field.require_running().is_err() {
            return self.outcome();
        }
        if !self.field.listeners.is_empty() {
            self.field.process_reactions();
            self.rules.sync_state(&mut self.field);
        }
        self.process_roster_changes();
        let outcome = self.field.compute_outcome().or_else(|| self.rules.get_forced_outcome(&self.field))?;
        self.end(outcome).ok()?;
        Some(outcome)
    }

    /// Notifies the turn system of each battler that became active or inactive.
    fn process_roster_changes(&mut self) {
        for battler_id in std::mem::take(&mut self.field.pending_roster_changes) {
            self.turn_system.removed(battler_id);
            if self.field.roster[battler_id].is_active() {
                self.turn_system.on_battler_added(battler_id);
            } else {
                self.field.drop_entries(|entry| entry.actor == battler_id);
                if self.prompted_actor == Some(battler_id) {
                    self.prompted_actor = None;
                }
            }
        }
    }

    /// Ends the battle immediately, and drops all queue entries.
    pub fn end(&mut self, outcome: Outcome) -> Result<(), BattleError> {
        self.field.require_running()?;
        self.field.drop_entries(|_| true);
        self.rules.on_battle_end(&mut self.field, outcome);
        self.prompted_actor = None;
        self.leave_turn(BattleStatus::Ended(outcome));
        self.field.dispatch_event(Event::BattleEnded { outcome });
        Ok(())
    }

    /// `None` until the battle is over.
    pub fn outcome(&self) -> Option<Outcome> {
        if let BattleStatus::Ended(outcome) = self.field.status { Some(outcome) } else { None }
    }

    /// The result, once the battle is over.
    pub fn build_report(&self) -> Option<BattleReport<'_>> {
        let state = &self.field;
        let survivors = state.roster.iter_ids().filter(|&battler_id| {
            let battler = &state.roster[battler_id];
            !battler.is_knocked_out && (!battler.is_hidden || battler.has_escaped)
        });
        Some(BattleReport {
            outcome: self.outcome()?,
            turn_count: state.turn_count,
            round_count: state.round_number,
            survivors: survivors.collect(),
            history: state.history(),
        })
    }
}
