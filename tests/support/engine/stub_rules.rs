//! A minimal `Rules` implementation, for testing the engine without a real rule set.

use drawsnear::battle::{
    Action, Attribute, BattleState, BattlerId, Command, CommandError, Controller, Hit, Mutation, Rules, TurnPhase,
};

/// An attack deals 4 damage, `Action::Guard` is always invalid, and AI battlers wait.
#[derive(Default)]
pub struct StubRules {
    pub first_actor: Option<BattlerId>,
    /// The name of each callback that the engine invoked, and the phase at that time.
    pub calls: Vec<(&'static str, TurnPhase)>,
}

impl Rules for StubRules {
    fn on_battle_start(&mut self, _: &mut BattleState, _: bool) -> Option<BattlerId> {
        self.first_actor
    }

    fn on_round_start(&mut self, state: &mut BattleState) {
        self.calls.push(("round start", state.phase()));
    }

    fn on_round_end(&mut self, state: &mut BattleState) {
        self.calls.push(("round end", state.phase()));
    }

    fn on_turn_start(&mut self, state: &mut BattleState, _: BattlerId) {
        self.calls.push(("turn start", state.phase()));
    }

    fn on_turn_end(&mut self, state: &mut BattleState, _: BattlerId) {
        self.calls.push(("turn end", state.phase()));
    }

    fn choose_command(&mut self, state: &mut BattleState, actor: BattlerId) -> Option<Command> {
        self.calls.push(("decide", state.phase()));
        (state.roster[actor].controller == Controller::Ai).then_some(Action::Wait.into())
    }

    fn check_command(&self, _: &BattleState, _: BattlerId, command: Command) -> Result<(), CommandError> {
        if command.action == Action::Guard { Err(CommandError::UnknownAction) } else { Ok(()) }
    }

    fn compute_speed(&mut self, state: &mut BattleState, actor: BattlerId) -> i64 {
        state.roster[actor].get_current_value(&Attribute::Agi)
    }

    fn execute_command(&mut self, state: &mut BattleState, actor: BattlerId, command: Command, _: bool) {
        self.calls.push(("act", state.phase()));
        if let Command { action: Action::Attack, target: Some(target) } = command {
            state.apply_if_valid(Mutation::Damage(Hit::new(actor, target, 4, "physical")));
        }
    }
}
