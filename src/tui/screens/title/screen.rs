//! The title screen's input and drawing.

use super::main_menu::{TitleAction, build_main_menu};
use super::single_fights::SingleFightList;
use crate::analysis::fair_level::resolve_set_level;
use crate::campaign::{Duels, Gauntlet, Run};
use crate::content::{Content, TextKey};
use crate::rules::dq1::Hero;
use crate::storage::Records;
use crate::tui::geometry::Area;
use crate::tui::input::keys::Key;
use crate::tui::options::Options;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{GOLD, GRAY};
use crate::tui::screens::handler::{ScreenContext, ScreenHandler, Transition};
use crate::tui::views::backdrop::draw_backdrop;
use crate::tui::widgets::menu::{Menu, MenuRow};
use crate::tui::widgets::prompt::{Prompt, build_choices};

pub struct TitleScreen<'c> {
    content: &'c Content,

    main_menu: Menu<TitleAction>,
    /// While it is open, it replaces the main menu.
    single_fight_list: Option<SingleFightList<'c>>,
}

impl<'c> TitleScreen<'c> {
    pub fn new(content: &'c Content, has_saves: bool, records: &Records) -> Self {
        Self { content, main_menu: build_main_menu(content, has_saves, records), single_fight_list: None }
    }

    /// Updates the marks of cleared sets. The cursor and the open list stay, unless the Continue row comes or goes.
    pub fn refresh_menu(&mut self, has_saves: bool, records: &Records) {
        let new_screen = Self::new(self.content, has_saves, records);
        if new_screen.main_menu.rows.len() == self.main_menu.rows.len() {
            self.main_menu.rows = new_screen.main_menu.rows;
        } else {
            *self = new_screen;
        }
    }

    fn handle_action(&mut self, action: TitleAction, mut context: ScreenContext) -> Option<Transition<'c>> {
        let content = self.content;
        Some(match action {
            TitleAction::DuelSet(set_id) => {
                let level = resolve_set_level(content, &content.dq1.sets[set_id]);
                let hero = Hero::at_level(&content.dq1, level, context.options.hero_name.clone());
                let run = Duels::from_set(content, set_id, hero, true, context.generate_run_seed());
                Transition::StartRun(Run::Duels(run).into())
            }
            TitleAction::PartySet(set_id) => {
                let run = Gauntlet::new(content, set_id, None, None, context.generate_run_seed());
                Transition::StartRun(Run::Gauntlet(run).into())
            }
            TitleAction::SingleFights => {
                self.single_fight_list = Some(SingleFightList::new(content));
                return None;
            }
            TitleAction::Continue => Transition::ShowSaves,
            TitleAction::Journey => Transition::NewJourney,
            TitleAction::Settings => Transition::ShowSettings,
            TitleAction::Quit => Transition::Quit,
        })
    }

    fn draw_row_details(&self, canvas: &mut Canvas, area: Area, row: &MenuRow<TitleAction>) {
        canvas.draw_text(area, &row.label, GOLD);
        let fight_count = match row.value {
            TitleAction::DuelSet(set_id) => self.content.dq1.sets[set_id].fights.len(),
            TitleAction::PartySet(set_id) => self.content.party.sets[set_id].fights.len(),
            _ => 0,
        };
        if fight_count > 1 {
            let count_label = self.content.text.format_message(TextKey::TitleFights, &[("count", &fight_count)]);
            canvas.draw_right_aligned(area, &count_label, GRAY);
        }
        let description_area = area.get_subarea(0, 2, area.width, area.height - 2);
        canvas.draw_paragraph(description_area, &row.description, canvas.foreground);
    }
}

impl<'c> ScreenHandler<'c> for TitleScreen<'c> {
    fn handle_key(&mut self, key: Key, mut context: ScreenContext) -> Option<Transition<'c>> {
        match (&mut self.single_fight_list, key) {
            (Some(_), Key::Back | Key::Leave) => {
                self.single_fight_list = None;
                None
            }
            (Some(list), _) => {
                let fight = list.handle_key(key)?;
                let hero_name = context.options.hero_name.clone();
                Some(Transition::StartRun(
                    fight.create_run(self.content, hero_name, context.generate_run_seed()).into(),
                ))
            }
            (None, Key::Leave) => Some(Transition::Quit),
            (None, _) => {
                let action = self.main_menu.handle_key(key)?;
                self.handle_action(action, context)
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Options) {
        if let Some(list) = &self.single_fight_list {
            return list.draw(canvas);
        }
        let panel_area = draw_backdrop(canvas, self.content, "title", true, self.main_menu.rows.len() as i32 + 2);
        let menu_area = canvas.draw_window(panel_area.get_subarea(1, 0, 36, panel_area.height), "");
        self.main_menu.draw(canvas, menu_area, true);
        let details_window = panel_area.get_subarea(37, 0, 42, panel_area.height);
        let details_area = canvas.draw_window(details_window, "").inset(1, 0);
        if let Some(row) = self.main_menu.get_focused_row() {
            self.draw_row_details(canvas, details_area, row);
        }
        canvas.draw_footer(details_window, self.content.text.get(TextKey::KeysTitle));
    }

    fn build_prompt(&self) -> Prompt {
        match &self.single_fight_list {
            Some(list) => list.build_prompt(),
            None => {
                let heading = self.content.text.format_message(TextKey::RunToTitle, &[]);
                Prompt::from_choices([heading], build_choices(&self.main_menu))
            }
        }
    }

    fn get_help_section(&self) -> Option<TextKey> {
        Some(TextKey::HelpDuel1)
    }

    fn get_music_track(&self) -> Option<&'static str> {
        Some("title")
    }
}
