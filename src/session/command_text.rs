//! The text form of commands, which scripts and replays use.

use super::Bout;
use crate::battle::{Action, BattlerId, Command};
use crate::content::{Cell, Column, Content, party};
use crate::document::{LoadError, format_suggestion, normalize_name};

impl Bout<'_> {
    /// A hero's command as scripts write it: `attack`, `fire > Mossling B`, `step > back 1`.
    pub fn format_command(&self, content: &Content, command: Command) -> String {
        if let Action::Step(cell) = command.action {
            return format!("step > {}", format_cell(cell));
        }
        let command_word = self.rules.get_command_word(&content.names, command.action).unwrap_or_default();
        match command.target {
            Some(target) => format!("{command_word} > {}", self.format_battler_name(target)),
            None => command_word.to_owned(),
        }
    }

    /// The inverse of [`Bout::format_command`].
    pub fn parse_command(&self, content: &Content, text: &str) -> Result<Command, LoadError> {
        let Some((command_word, target_text)) = text.split_once(" > ") else {
            return Ok(self.rules.parse_command_word(&content.names, text)?.into());
        };
        if matches!(self, Self::Party(_)) && normalize_name(command_word) == "step" {
            if let Some(cell) = parse_cell(target_text) {
                return Ok(Action::Step(cell).into());
            }
            // A pack may define a skill named `step`, whose target is a battler instead of a cell.
            if !content.names.has_match::<party::Command>(command_word) {
                return Err(LoadError::new(format!(
                    "invalid cell `{target_text}`: a step is written like `step > back 1`, with a lane from 0 to 2"
                )));
            }
        }
        let action = self.rules.parse_command_word(&content.names, command_word)?;
        Ok(action.with_target(self.find_battler_by_name(target_text)?))
    }

    /// An exact match of `target_name` takes precedence over a normalized one.
    fn find_battler_by_name(&self, target_name: &str) -> Result<BattlerId, LoadError> {
        let names: Vec<_> =
            self.field.roster.iter_ids().map(|battler_id| self.format_battler_name(battler_id)).collect();
        let battler_index = names
            .iter()
            .position(|name| name == target_name)
            .or_else(|| names.iter().position(|name| normalize_name(name) == normalize_name(target_name)));
        battler_index.map(BattlerId).ok_or_else(|| {
            let suggestion = format_suggestion(target_name, names.iter().map(String::as_str)).unwrap_or_default();
            LoadError::new(format!("no battler is named `{target_name}`; {suggestion}"))
        })
    }
}

fn format_cell(cell: Cell) -> String {
    let column = match cell.column {
        Column::Front => "front",
        Column::Middle => "middle",
        Column::Back => "back",
        Column::Aisle => "aisle",
    };
    format!("{column} {}", cell.lane)
}

fn parse_cell(text: &str) -> Option<Cell> {
    Cell::iter_side_cells().find(|&cell| normalize_name(&format_cell(cell)) == normalize_name(text))
}
