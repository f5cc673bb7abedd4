//! The state machine for entering one command: the main menu, a submenu, then a target cursor or a step cursor.

use super::command_menus::{build_action_menu, build_main_menu, build_target_menu};
use crate::battle::{Action, BattlerId, Command};
use crate::content::Cell;
use crate::narration::Narrator;
use crate::rules::MenuCommand;
use crate::session::Bout;
use crate::tui::input::keys::Key;
use crate::tui::widgets::menu::Menu;

pub enum CommandInputOutcome {
    Submit(Command),
    /// Auto-battle for the rest of the round.
    Auto,
    /// Reverts the previous command.
    Undo,
}

pub enum SelectionCursor {
    /// `menu` lists the candidate targets of `action`.
    Target {
        action: Action,
        menu: Menu<BattlerId>,
    },
    Step {
        destination: Cell,
    },
}

/// The battler under the target cursor, and all battlers that the action would affect.
pub struct TargetSelection {
    pub focused_id: BattlerId,
    pub affected_ids: Vec<BattlerId>,
}

/// An adjacent cell, and the arrow key that selects it.
pub struct StepOption {
    pub key: Key,
    pub destination: Cell,
}

pub fn iter_step_options(origin: Cell) -> impl Iterator<Item = StepOption> {
    [Key::Right, Key::Left, Key::Up, Key::Down].into_iter().filter_map(move |key| {
        let (delta_x, delta_y) = key.to_direction()?;
        // The heroes' side is on the left of the board, so its front column is the rightmost.
        let column = origin.column.shift_back((-delta_x).into())?;
        let destination = Cell { column, lane: origin.lane + i64::from(delta_y) };
        origin.is_adjacent_to(destination).then_some(StepOption { key, destination })
    })
}

pub struct CommandInput {
    pub actor: BattlerId,
    pub main_menu: Menu<MenuCommand>,
    pub submenu: Option<Menu<Action>>,
    pub cursor: Option<SelectionCursor>,
}

impl CommandInput {
    pub fn new(narrator: Narrator, actor: BattlerId) -> Self {
        Self { actor, main_menu: build_main_menu(narrator, actor), submenu: None, cursor: None }
    }

    /// Returns `None` while the command is incomplete.
    pub fn handle_key(&mut self, key: Key, narrator: Narrator) -> Option<CommandInputOutcome> {
        if key == Key::Back {
            return self.handle_back_key();
        }
        match (&mut self.cursor, &mut self.submenu) {
            (Some(SelectionCursor::Target { action, menu }), _) => {
                // Monsters are drawn in a row and heroes in a column, so both axes move the cursor.
                let menu_key = match key {
                    Key::Left => Key::Up,
                    Key::Right => Key::Down,
                    _ => key,
                };
                let target = menu.handle_key(menu_key)?;
                Some(CommandInputOutcome::Submit(action.with_target(target)))
            }
            (Some(SelectionCursor::Step { destination }), _) => {
                let origin = narrator.bout.field.roster[self.actor].cell?;
                if let Some(step) = iter_step_options(origin).find(|step| step.key == key) {
                    *destination = step.destination;
                }
                let is_confirmed = key == Key::Confirm && *destination != origin;
                is_confirmed.then_some(CommandInputOutcome::Submit(Action::Step(*destination).into()))
            }
            (None, Some(submenu)) => {
                let action = submenu.handle_key(key)?;
                self.select_action(action, narrator)
            }
            (None, None) => {
                let menu_command = self.main_menu.handle_key(key)?;
                self.select_menu_command(menu_command, narrator)
            }
        }
    }

    /// Closes the cursor, or else the submenu. In the main menu, it requests an undo.
    fn handle_back_key(&mut self) -> Option<CommandInputOutcome> {
        if self.cursor.is_some() {
            self.cursor = None;
        } else if self.submenu.is_some() {
            self.submenu = None;
        } else {
            return Some(CommandInputOutcome::Undo);
        }
        None
    }

    fn select_menu_command(&mut self, menu_command: MenuCommand, narrator: Narrator) -> Option<CommandInputOutcome> {
        if let Some(action) = menu_command.to_action() {
            return self.select_action(action, narrator);
        }
        match menu_command {
            MenuCommand::Auto => return Some(CommandInputOutcome::Auto),
            MenuCommand::Step => {
                let origin = narrator.bout.field.roster[self.actor].cell?;
                self.cursor = Some(SelectionCursor::Step { destination: origin });
            }
            _ => self.submenu = Some(build_action_menu(narrator, self.actor, menu_command)),
        }
        None
    }

    /// Opens the target cursor, or submits `action` if it needs no target.
    fn select_action(&mut self, action: Action, narrator: Narrator) -> Option<CommandInputOutcome> {
        let Some(menu) = build_target_menu(narrator, self.actor, action) else {
            return Some(CommandInputOutcome::Submit(action.into()));
        };
        self.cursor = Some(SelectionCursor::Target { action, menu });
        None
    }

    pub fn is_main_menu_active(&self) -> bool {
        self.submenu.is_none() && self.cursor.is_none()
    }

    pub fn is_in_initial_state(&self) -> bool {
        self.is_main_menu_active() && self.main_menu.cursor_index == 0
    }

    pub fn get_submenu_title(&self) -> &str {
        self.main_menu.get_focused_row().map_or("", |row| &row.label)
    }

    pub fn get_target_menu(&self) -> Option<&Menu<BattlerId>> {
        if let Some(SelectionCursor::Target { menu, .. }) = &self.cursor { Some(menu) } else { None }
    }

    pub fn get_target_selection(&self, battle: &Bout) -> Option<TargetSelection> {
        let Some(SelectionCursor::Target { action, menu }) = &self.cursor else { return None };
        let focused_id = menu.get_focused_row()?.value;
        let affected_ids = battle.rules.list_affected_battlers(&battle.field, self.actor, *action, focused_id);
        Some(TargetSelection { focused_id, affected_ids })
    }
}
