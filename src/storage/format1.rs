//! Migration from format 1, which wrote commands as text with the target's display name: `attack > Cinder Imp A`.
//!
//! It did not record the language of those names, so each language of the content is tried.

use serde::Deserialize;

use super::battle_record::{BattleRecord, RecordedStep};
use super::checkpoint::Checkpoint;
use super::error::OpenError;
use super::stored_setup::StoredSetup;
use crate::battle::Command;
use crate::content::Content;
use crate::document::LoadError;
use crate::session::{BattleSession, BattleSetup};

/// The key that a format 1 save has instead of `battle`. Its `game` is a subset of format 2's.
#[derive(Deserialize)]
pub(super) struct SaveBattleV1 {
    commands: Vec<String>,
}

impl SaveBattleV1 {
    /// Returns `None` if the commands no longer lead to a prompt, as they did when they were saved.
    pub fn migrate_commands(&self, content: &Content, setup: &BattleSetup) -> Option<Vec<Command>> {
        let commands = parse_commands(content, setup, &self.commands).ok()?;
        let session = BattleSession::restore(content, setup, &commands);
        (commands.is_empty() || session.get_result().is_none()).then_some(commands)
    }
}

/// A format 1 replay. Its `setup` and its checkpoints are the same as format 2's.
#[derive(Deserialize)]
pub(super) struct ReplayV1 {
    pub setup: StoredSetup,
    #[serde(rename = "start")]
    initial_checkpoint: Checkpoint,
    steps: Vec<ReplayStepV1>,
}

#[derive(Deserialize)]
struct ReplayStepV1 {
    #[serde(rename = "do")]
    command_text: String,
    #[serde(rename = "then")]
    checkpoint: Checkpoint,
}

impl ReplayV1 {
    /// Keeps the stored checkpoints, so that a divergence is still detected.
    pub fn into_record(self, content: &Content, setup: &BattleSetup) -> Result<BattleRecord, OpenError> {
        let command_texts: Vec<_> = self.steps.iter().map(|step| step.command_text.clone()).collect();
        let commands = parse_commands(content, setup, &command_texts).map_err(OpenError::InvalidCommand)?;
        let migrate_step =
            |(step, command): (ReplayStepV1, _)| RecordedStep::new(&content.names, command, step.checkpoint);
        let steps = self.steps.into_iter().zip(commands).map(migrate_step).collect();
        Ok(BattleRecord { initial_checkpoint: self.initial_checkpoint, steps })
    }
}

/// Battlers have the same indexes in every language, so commands that are parsed in one are valid in all.
fn parse_commands(content: &Content, setup: &BattleSetup, command_texts: &[String]) -> Result<Vec<Command>, LoadError> {
    let parse_all_commands = |content: &Content| {
        let battle = setup.bout(content);
        command_texts.iter().map(|text| battle.parse_command(content, text)).collect::<Result<Vec<_>, _>>()
    };
    let error = match parse_all_commands(content) {
        Ok(commands) => return Ok(commands),
        Err(error) => error,
    };
    for language in &content.languages {
        // A language's files may add entries, which would change the meaning of the ids in `setup`.
        if let Ok(translated_content) = content.reload_with_language(language)
            && translated_content.names.has_same_ids(&content.names)
            && let Ok(commands) = parse_all_commands(&translated_content)
        {
            return Ok(commands);
        }
    }
    Err(error)
}
