//! A battle's commands, with a checkpoint after each. Saves and replays both store one.

use serde::{Deserialize, Serialize};

use super::checkpoint::Checkpoint;
use super::divergence::{Divergence, DivergenceReason};
use super::error::MissingContentError;
use super::ids::StoredId;
use crate::battle::{Action, BattlerId, Command, ItemId};
use crate::content::{Cell, Content};
use crate::document::IdRegistry;
use crate::pack::RuleSet;
use crate::session::{BattleSession, BattleSetup};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum StoredAction {
    Attack,
    Guard,
    Wait,
    #[serde(rename = "run")]
    Flee,
    Escape,
    /// A duel's spell, or a party's skill.
    Skill(StoredId),
    Technique(StoredId),
    Item(StoredId),
    Step(Cell),
}

impl StoredAction {
    fn new(registry: &IdRegistry, action: Action) -> Self {
        match action {
            Action::Attack => Self::Attack,
            Action::Guard => Self::Guard,
            Action::Wait => Self::Wait,
            Action::Flee => Self::Flee,
            Action::Escape => Self::Escape,
            Action::Step(cell) => Self::Step(cell),
            Action::Spell(id) => Self::Skill(StoredId::new(registry, id)),
            Action::Technique(id) => Self::Technique(StoredId::new(registry, id)),
            Action::Move(id) => Self::Skill(StoredId::new(registry, id)),
            Action::Skill(id) => Self::Skill(StoredId::new(registry, id)),
            Action::Item(ItemId::Dq1(id)) => Self::Item(StoredId::new(registry, id)),
            Action::Item(ItemId::Party(id)) => Self::Item(StoredId::new(registry, id)),
        }
    }

    fn to_action(&self, registry: &IdRegistry, rule_set: RuleSet) -> Result<Action, MissingContentError> {
        Ok(match (self, rule_set) {
            (Self::Attack, _) => Action::Attack,
            (Self::Guard, _) => Action::Guard,
            (Self::Wait, _) => Action::Wait,
            (Self::Flee, _) => Action::Flee,
            (Self::Escape, _) => Action::Escape,
            (Self::Technique(id), _) => Action::Technique(id.resolve(registry)?),
            (Self::Step(cell), _) => Action::Step(*cell),
            (Self::Skill(id), RuleSet::Dq1) => Action::Spell(id.resolve(registry)?),
            (Self::Skill(id), RuleSet::Party) => Action::Skill(id.resolve(registry)?),
            (Self::Item(id), RuleSet::Dq1) => Action::Item(ItemId::Dq1(id.resolve(registry)?)),
            (Self::Item(id), RuleSet::Party) => Action::Item(ItemId::Party(id.resolve(registry)?)),
        })
    }
}

/// One command, and the state after it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct RecordedStep {
    #[serde(rename = "do")]
    action: StoredAction,
    /// The target's index in the roster.
    #[serde(rename = "target", skip_serializing_if = "Option::is_none")]
    target_index: Option<usize>,
    #[serde(rename = "then")]
    checkpoint: Checkpoint,
}

impl RecordedStep {
    pub fn new(registry: &IdRegistry, command: Command, checkpoint: Checkpoint) -> Self {
        let target_index = command.target.map(|BattlerId(index)| index);
        Self { action: StoredAction::new(registry, command.action), target_index, checkpoint }
    }

    /// Submits the command to `session`, and verifies the resulting state against the checkpoint.
    fn replay_command(&self, content: &Content, session: &mut BattleSession) -> Result<(), DivergenceReason> {
        let action = self.action.to_action(&content.names, session.battle.rules.get_rule_set())?;
        if let Err(error) = session.submit(Command { action, target: self.target_index.map(BattlerId) }) {
            let command_text = session.battle.format_command(content, action.into());
            return Err(DivergenceReason::RejectedCommand { command_text, error });
        }
        self.checkpoint.verify_battle(&session.battle)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct BattleRecord {
    #[serde(rename = "start")]
    pub initial_checkpoint: Checkpoint,
    pub steps: Vec<RecordedStep>,
}

impl BattleRecord {
    /// Plays the battle of `setup` with `commands` to record it. It stops at the first rejected command.
    pub fn new(content: &Content, setup: &BattleSetup, commands: &[Command]) -> Self {
        let mut session = BattleSession::without_history(content, setup);
        session.start();
        let initial_checkpoint = Checkpoint::new(&session.battle);
        let mut steps = Vec::new();
        for &command in commands {
            if session.submit(command).is_err() {
                break;
            }
            steps.push(RecordedStep::new(&content.names, command, Checkpoint::new(&session.battle)));
        }
        Self { initial_checkpoint, steps }
    }

    /// Plays the battle of `setup` up to the end of the record, or to the first divergence from it.
    pub fn replay_battle<'c>(
        &self,
        content: &'c Content,
        setup: &BattleSetup,
    ) -> (BattleSession<'c>, Option<Divergence>) {
        let mut session = BattleSession::restore(content, setup, &[]);
        if let Err(reason) = self.initial_checkpoint.verify_battle(&session.battle) {
            return (session, Some(Divergence { command_number: 0, round_number: 0, reason }));
        }
        for (command_number, step) in (1..).zip(&self.steps) {
            let round_number = session.battle.field.round_number();
            if let Err(reason) = step.replay_command(content, &mut session) {
                return (session, Some(Divergence { command_number, round_number, reason }));
            }
        }
        (session, None)
    }
}
