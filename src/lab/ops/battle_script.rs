//! Plays a battle from a list of commands.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::battle::{BattlerId, Command};
use crate::content::Content;
use crate::dice::Dice;
use crate::document::{Diagnostic, Node, SourceSpan};
use crate::lab::report::get_outcome_key;
use crate::lab::spec::Diagnostics;
use crate::narration::{DebugLayer, Narrator, build_debug_view, serialize_event};
use crate::session::{BattleSession, Bout};

/// The arguments that `dq1.battle` and `party.battle` share.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct BattleScript {
    commands: Vec<String>,
    #[serde(rename = "log")]
    should_include_log: bool,
    #[serde(rename = "events")]
    should_include_events: bool,
    #[serde(rename = "debug")]
    debug_layers: Vec<DebugLayer>,
    #[serde(skip)]
    command_spans: Vec<SourceSpan>,
}

/// The result keys that `dq1.battle` and `party.battle` share.
#[derive(Serialize)]
pub struct ScriptReport {
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Value>>,
    #[serde(rename = "debug", skip_serializing_if = "Option::is_none")]
    debug_view: Option<Value>,
}

impl BattleScript {
    /// Records the span of each command in `args`, for diagnostics.
    pub fn with_spans(self, args: &Node) -> Self {
        let command_spans = args.get_or_self("commands").as_list().iter().map(|command| command.span).collect();
        Self { command_spans, ..self }
    }

    /// Moves `dice` out, for a new battle to own. [`BattleScript::play`] moves them back.
    pub fn take_dice(&self, dice: &mut Dice) -> Dice {
        let dice = std::mem::replace(dice, Dice::seeded(0));
        if self.debug_layers.is_empty() { dice } else { dice.with_logging() }
    }

    /// Submits one command at each prompt, and moves the battle's dice back into `dice`.
    ///
    /// `on_prompt` is called at every prompt. The command that it returns is used only after the script's last one.
    pub fn play(
        &self,
        content: &Content,
        session: &mut BattleSession,
        dice: &mut Dice,
        mut on_prompt: impl FnMut(&Bout, BattlerId) -> Option<Command>,
    ) -> Result<ScriptReport, Diagnostics> {
        if !self.should_include_log && !self.should_include_events && self.debug_layers.is_empty() {
            session.battle.field.disable_history();
        }
        let commands = self.parse_commands(content, &session.battle)?;
        let mut prompt_count = 0;
        let status = session.play(|battle, actor| {
            if battle.field.dice.is_script_exhausted() {
                return None;
            }
            let fallback_command = on_prompt(battle, actor);
            let scripted_command = commands.get(prompt_count).copied();
            prompt_count += 1;
            scripted_command.or(fallback_command)
        });
        let report = self.build_report(content, session);
        std::mem::swap(dice, &mut session.battle.field.dice);
        match status {
            Err(error) if prompt_count <= commands.len() => {
                let command_index = prompt_count - 1;
                let message = format!("`{}` cannot be given here: {error}", self.commands[command_index]);
                Err(self.create_command_diagnostics(command_index, message))
            }
            // A rejected fallback command leaves the battle unfinished.
            _ => Ok(report),
        }
    }

    fn parse_commands(&self, content: &Content, battle: &Bout) -> Result<Vec<Command>, Diagnostics> {
        let parse_command = |(command_index, text): (usize, &String)| {
            battle
                .parse_command(content, text)
                .map_err(|error| self.create_command_diagnostics(command_index, error.to_string()))
        };
        self.commands.iter().enumerate().map(parse_command).collect()
    }

    fn create_command_diagnostics(&self, command_index: usize, message: String) -> Diagnostics {
        let diagnostic = Diagnostic::new(self.command_spans[command_index], message);
        vec![Diagnostic { key_path: format!("commands[{command_index}]"), ..diagnostic }]
    }

    fn build_report(&self, content: &Content, session: &BattleSession) -> ScriptReport {
        let narrator = Narrator { content, bout: &session.battle };
        let events = session.battle.field.history().iter().map(|record| serialize_event(narrator, record));
        ScriptReport {
            outcome: get_outcome_key(session.get_result()),
            log: self.should_include_log.then(|| narrator.log()),
            events: self.should_include_events.then(|| events.collect()),
            debug_view: (!self.debug_layers.is_empty()).then(|| build_debug_view(narrator, &self.debug_layers)),
        }
    }
}
