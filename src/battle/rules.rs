//! The interface between the engine and a rule set.

use super::{BattleState, BattlerId, Command, CommandError, Outcome};

/// A rule set: the formulas, and the effects of states, buffs and commands.
///
/// The engine checks for the end of the battle only after a method has returned, so an action always completes.
#[allow(unused_variables)]
pub trait Rules {
    /// Runs after `BattleStarted`, and may end the battle. Returns the first actor, if the rule set selects one.
    fn on_battle_start(&mut self, state: &mut BattleState, has_initial_guard: bool) -> Option<BattlerId> {
        None
    }

    /// Runs after `RoundStarted`.
    fn on_round_start(&mut self, state: &mut BattleState) {}

    /// Runs before `RoundEnded`.
    fn on_round_end(&mut self, state: &mut BattleState) {}

    /// Runs after `TurnStarted`.
    fn on_turn_start(&mut self, state: &mut BattleState, actor: BattlerId) {}

    /// Runs before `TurnEnded`, unless [`BattleState::skip_turn_end`] was called.
    fn on_turn_end(&mut self, state: &mut BattleState, actor: BattlerId) {}

    /// The number of actions that `actor` gets in this turn.
    fn plan_action_count(&mut self, state: &mut BattleState, actor: BattlerId) -> usize {
        1
    }

    /// The limit that stops an infinite loop of skills that force or grant one another.
    fn get_max_actions_per_turn(&self) -> u32 {
        64
    }

    /// The command of `actor`, or `None` to prompt its controller.
    fn choose_command(&mut self, state: &mut BattleState, actor: BattlerId) -> Option<Command>;

    /// Whether `command` is legal. Menus, strategies and replays all use this check.
    fn check_command(&self, state: &BattleState, actor: BattlerId, command: Command) -> Result<(), CommandError> {
        Ok(())
    }

    /// Runs after `command` has been stored in the queue.
    fn on_command_queued(&mut self, state: &mut BattleState, actor: BattlerId, command: Command) {}

    /// The speed of `actor`, computed at the end of the planning phase.
    fn compute_speed(&mut self, state: &mut BattleState, actor: BattlerId) -> i64 {
        0
    }

    /// Performs `command`. If `is_forced`, restrictions and costs do not prevent it.
    fn execute_command(&mut self, state: &mut BattleState, actor: BattlerId, command: Command, is_forced: bool);

    /// Updates the rule set's own data after mutations that it did not apply, such as reactions.
    fn sync_state(&mut self, state: &mut BattleState) {}

    /// An outcome that the rule set imposes although both sides have active battlers.
    fn get_forced_outcome(&self, state: &BattleState) -> Option<Outcome> {
        None
    }

    /// Grants rewards and cleans up, before `BattleEnded`.
    fn on_battle_end(&mut self, state: &mut BattleState, outcome: Outcome) {}
}
