//! A screen's representation for `--plain`: its text, and the keys that each of its choices sends.

use std::iter;

use super::dialog::Dialog;
use super::menu::{Menu, MenuRow};
use crate::tui::input::keys::Key;

/// What a screen is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExpectedInput {
    /// The screen only has text to print.
    #[default]
    None,
    /// The advisor, or the review of a run, is still computing.
    Tick,
    Choice,
    Text,
}

#[derive(Default)]
pub struct Prompt {
    pub expected_input: ExpectedInput,
    /// The current state. Each line is printed only if the previous prompt did not have it.
    pub status_lines: Vec<String>,
    pub lines: Vec<String>,
    pub choices: Vec<MenuRow<Vec<Key>>>,
    /// The key that the Back choice sends. `None` omits that choice.
    pub back_key: Option<Key>,
    /// Whether the descriptions of `choices` are printed only on request, because the prompt is frequent.
    pub is_brief: bool,
}

impl Prompt {
    pub fn from_lines(lines: impl IntoIterator<Item = String>) -> Self {
        Self { lines: lines.into_iter().collect(), ..Self::default() }
    }

    pub fn from_choices(lines: impl IntoIterator<Item = String>, choices: Vec<MenuRow<Vec<Key>>>) -> Self {
        Self { expected_input: ExpectedInput::Choice, choices, ..Self::from_lines(lines) }
    }

    pub fn from_dialog<T: Clone>(dialog: &Dialog<T>) -> Self {
        let lines = iter::once(&dialog.title).chain(&dialog.paragraphs).cloned();
        Self::from_choices(lines, build_choices(&dialog.menu))
    }

    pub fn with_back_key(self) -> Self {
        Self { back_key: Some(Key::Back), ..self }
    }
}

/// Each row of `menu`, with the keys that select it as its value.
pub fn build_choices<T: Clone>(menu: &Menu<T>) -> Vec<MenuRow<Vec<Key>>> {
    let build_choice = |(row_index, row): (usize, &MenuRow<T>)| {
        MenuRow::new(Key::build_row_selection(row_index), &row.label)
            .with_annotation(&row.annotation)
            .with_description(Some(&row.description))
            .with_disabled_reason(row.disabled_reason.as_ref())
    };
    menu.rows.iter().enumerate().map(build_choice).collect()
}
