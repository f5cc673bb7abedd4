//! The battle screen as plain text: each battler's status, and the available commands.

use super::command_input::{CommandInput, SelectionCursor, iter_step_options};
use super::layout::LayoutKind;
use super::screen::BattleScreen;
use crate::battle::{Action, BattlerId};
use crate::content::{Cell, Column, TextKey};
use crate::rules::MenuCommand;
use crate::rules::dq1::HERO_ID;
use crate::tui::input::keys::Key;
use crate::tui::widgets::menu::{Menu, MenuRow};
use crate::tui::widgets::prompt::{ExpectedInput, Prompt, build_choices};

/// A numbered choice. Its value is the key sequence that selects it.
type Choice = MenuRow<Vec<Key>>;

impl BattleScreen<'_> {
    pub fn take_new_messages(&mut self) -> Vec<String> {
        self.timeline.log.take_unprinted_messages()
    }

    pub fn build_prompt(&self) -> Prompt {
        if self.advisor.is_computing() {
            return Prompt { expected_input: ExpectedInput::Tick, ..Prompt::default() };
        }
        let Some(input) = &self.command_input else { return Prompt::default() };
        let (question_key, choices) = match (&input.cursor, &input.submenu) {
            (Some(SelectionCursor::Target { menu, .. }), _) => (TextKey::PlainTarget, self.build_target_choices(menu)),
            (Some(SelectionCursor::Step { .. }), _) => (TextKey::PlainStep, self.build_step_choices(input)),
            (None, Some(submenu)) => (
                TextKey::PlainWhich,
                self.build_choices_with_advice(submenu, |row_action, action| row_action == action),
            ),
            (None, None) => {
                (TextKey::PlainOrders, self.build_choices_with_advice(&input.main_menu, MenuCommand::has_action))
            }
        };
        let question = self.create_narrator().format_message(input.actor, question_key, &[]);
        let tell = self.format_tell().filter(|_| input.is_main_menu_active());
        let can_go_back = !input.is_main_menu_active() || self.session.can_undo();
        Prompt {
            status_lines: self.build_status_lines(),
            back_key: can_go_back.then_some(Key::Back),
            is_brief: input.is_main_menu_active(),
            ..Prompt::from_choices(tell.into_iter().chain([question]), choices)
        }
    }

    /// The choices of `menu`. In a duel, each is annotated with the advisor's win probability.
    fn build_choices_with_advice<Value: Copy>(
        &self,
        menu: &Menu<Value>,
        has_action: impl Fn(Value, Action) -> bool,
    ) -> Vec<Choice> {
        let mut choices = build_choices(menu);
        if self.session.battle.as_duel().is_none() {
            return choices;
        }
        for (choice, row) in choices.iter_mut().zip(&menu.rows) {
            if let Some(label) = self.advisor.format_win_probability(|action| has_action(row.value, action)) {
                let advice_key = if label.is_best { TextKey::PlainBestChance } else { TextKey::PlainChance };
                let advice = self.content.text.format_message(advice_key, &[("chance", &label.text)]);
                let escape = self.format_escape_chance().filter(|_| has_action(row.value, Action::Flee));
                choice.annotation =
                    self.join_with_commas([choice.annotation.clone(), advice, escape.unwrap_or_default()]);
            }
        }
        choices
    }

    fn build_target_choices(&self, target_menu: &Menu<BattlerId>) -> Vec<Choice> {
        let mut choices = build_choices(target_menu);
        for (choice, row) in choices.iter_mut().zip(&target_menu.rows) {
            choice.annotation = self.format_attributes(row.value);
            choice.description = self.format_element_summary(row.value);
        }
        choices
    }

    fn build_step_choices(&self, input: &CommandInput) -> Vec<Choice> {
        let Some(origin) = self.session.battle.field.roster[input.actor].cell else { return Vec::new() };
        iter_step_options(origin)
            .map(|step| MenuRow::new(vec![step.key, Key::Confirm], self.format_cell(step.destination)))
            .collect()
    }

    /// Empty `parts` are skipped.
    fn join_with_commas(&self, parts: impl IntoIterator<Item = String>) -> String {
        let non_empty_parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        non_empty_parts.join(self.content.text.get(TextKey::Comma))
    }

    fn format_cell(&self, cell: Cell) -> String {
        let column_key = match cell.column {
            Column::Front => TextKey::PlainFront,
            Column::Middle => TextKey::PlainMiddle,
            Column::Back => TextKey::PlainRear,
            Column::Aisle => TextKey::PlainAisle,
        };
        self.content.text.format_message(column_key, &[("lane", &(cell.lane + 1))])
    }

    /// The fight's title and a line for each battler. The party layout adds the round and the turn order.
    fn build_status_lines(&self) -> Vec<String> {
        let roster = &self.timeline.roster;
        let narrator = self.create_narrator();
        let is_party_layout = self.layout.kind == LayoutKind::Party;
        let mut lines = vec![self.format_fight_title()];
        if is_party_layout {
            lines.push(self.format_round_label());
        }
        for battler_id in roster.iter_ids() {
            let battler = &roster[battler_id];
            if battler.is_active() || narrator.is_hero(battler_id) && !battler.is_hidden {
                lines.extend(self.format_battler_status(battler_id));
            }
        }
        if is_party_layout && !self.session.battle.has_planning_phase() {
            let names = self.list_upcoming_actors().into_iter().map(|actor| narrator.get_battler_name(actor));
            let turn_order = self.join_with_commas(names);
            if !turn_order.is_empty() {
                lines.push(format!("{}: {turn_order}", self.content.text.get(TextKey::StatusNext)));
            }
        }
        lines
    }

    fn format_fight_title(&self) -> String {
        let mut parts = vec![self.get_fight_name().to_owned()];
        if !self.fight_counter_label.is_empty() {
            parts
                .push(self.content.text.format_message(TextKey::PlainFight, &[("counter", &self.fight_counter_label)]));
        }
        self.join_with_commas(parts)
    }

    /// Everything that the screen shows about a battler. `None` if that is only its name.
    fn format_battler_status(&self, battler_id: BattlerId) -> Option<String> {
        let text = &self.content.text;
        let narrator = self.create_narrator();
        let battler = &self.timeline.roster[battler_id];
        let mut parts = Vec::new();
        match &self.timeline.duel_hero {
            Some(hero) if battler_id == HERO_ID => {
                parts.push(format!("{} {}", text.get(TextKey::StatusLv), hero.level));
                parts.push(self.format_attributes(battler_id));
            }
            // Only the advisor reveals the HP of a duel's enemy.
            Some(_) if !self.advisor.is_enabled => {}
            _ => parts.push(self.format_attributes(battler_id)),
        }
        if let Some(cell) = battler.cell {
            parts.push(self.format_cell(cell));
            if let Some(lane_offset) = self.session.battle.rules.get_lane_offset(&self.timeline.roster, battler_id) {
                parts.push(text.format_message(TextKey::PlainHeading, &[("lane", &(cell.lane + lane_offset + 1))]));
            }
        }
        parts.extend(battler.states.iter().map(|state| narrator.get_state_name(state.state_id).to_owned()));
        parts.extend(battler.buffs.iter().map(|buff| self.format_buff(buff)));
        let status = self.join_with_commas(parts);
        (!status.is_empty()).then(|| format!("{}: {status}", narrator.get_battler_name(battler_id)))
    }
}
