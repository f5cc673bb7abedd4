//! The list of every fight that can be played on its own.

use crate::analysis::fair_level::resolve_enemy_level;
use crate::campaign::{Duels, Gauntlet, Run};
use crate::content::{Content, TextKey, dq1, party};
use crate::document::Id;
use crate::rules::dq1::{Hero, HeroName};
use crate::tui::input::keys::Key;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::{GOLD, GRAY};
use crate::tui::views::gallery::{draw_gallery, format_enemy_stats};
use crate::tui::widgets::menu::{Menu, MenuRow};
use crate::tui::widgets::prompt::{Prompt, build_choices};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SingleFight {
    /// `hero_level` is 0 until the row is first focused, because finding a fair level takes a few simulations.
    Duel {
        enemy_id: Id<dq1::Enemy>,
        hero_level: i64,
    },
    Party {
        set_id: Id<party::EnemySet>,
        fight_index: usize,
    },
}

impl SingleFight {
    pub fn create_run(self, content: &Content, hero_name: Option<HeroName>, seed: u64) -> Run<'_> {
        match self {
            Self::Duel { enemy_id, hero_level } => {
                let hero = Hero::at_level(&content.dq1, hero_level, hero_name);
                Run::Duels(Duels::new(content, &[dq1::Fight::against(enemy_id)], None, hero, false, seed))
            }
            Self::Party { set_id, fight_index } => {
                Run::Gauntlet(Gauntlet::new(content, set_id, Some(fight_index), None, seed))
            }
        }
    }
}

pub struct SingleFightList<'c> {
    content: &'c Content,
    menu: Menu<SingleFight>,
    /// In `--plain`, whether the prompt asks for the focused duel's level instead of listing the fights.
    is_choosing_level: bool,
}

impl<'c> SingleFightList<'c> {
    pub fn new(content: &'c Content) -> Self {
        let mut rows = Vec::new();
        for (enemy_id, enemy) in content.dq1.enemies.iter() {
            rows.push(MenuRow::new(SingleFight::Duel { enemy_id, hero_level: 0 }, &enemy.name));
        }
        for (set_id, set) in content.party.sets.iter() {
            for (fight_index, fight) in set.fights.iter().enumerate() {
                let label = fight.name.as_ref().unwrap_or(&set.name);
                let row = MenuRow::new(SingleFight::Party { set_id, fight_index }, label);
                rows.push(row.with_description(fight.hint.as_ref()));
            }
        }
        let mut list = Self { content, menu: Menu::new(rows), is_choosing_level: false };
        list.adjust_focused_level(0);
        list
    }

    /// Returns the fight, if `key` confirms one. Left and Right change a duel's level.
    pub fn handle_key(&mut self, key: Key) -> Option<SingleFight> {
        let fight = self.menu.handle_key(key);
        self.is_choosing_level = matches!(key, Key::FocusRow(_) | Key::Left | Key::Right);
        let (level_delta, _) = key.to_direction().unwrap_or_default();
        self.adjust_focused_level(level_delta.into());
        fight
    }

    fn adjust_focused_level(&mut self, level_delta: i64) {
        let Some(row) = self.menu.rows.get_mut(self.menu.cursor_index) else { return };
        let SingleFight::Duel { enemy_id, hero_level } = &mut row.value else { return };
        let new_level = match *hero_level {
            0 => resolve_enemy_level(self.content, &self.content.dq1.enemies[*enemy_id]),
            level => level + level_delta,
        };
        *hero_level = new_level.clamp(1, self.content.dq1.levels.len() as i64);
    }

    pub fn build_prompt(&self) -> Prompt {
        let text = &self.content.text;
        if self.is_choosing_level
            && let Some(row) = self.menu.get_focused_row()
            && let SingleFight::Duel { enemy_id, hero_level } = row.value
        {
            let lines = [
                format!("{}: {}", row.label, format_enemy_stats(text, &self.content.dq1.enemies[enemy_id])),
                text.format_message(TextKey::PlainYourLevel, &[("level", &hero_level)]),
            ];
            let choices = [
                (vec![Key::Confirm], TextKey::RunBegin),
                (vec![Key::Right], TextKey::PlainLevelUp),
                (vec![Key::Left], TextKey::PlainLevelDown),
            ];
            let prompt = Prompt::from_choices(lines, Menu::from_text_keys(text, choices).rows);
            return Prompt { back_key: Some(Key::Other), ..prompt };
        }
        // Choosing a duel only focuses it, so that its level is asked next.
        let mut choices = build_choices(&self.menu);
        for (row_index, row) in self.menu.rows.iter().enumerate() {
            if matches!(row.value, SingleFight::Duel { .. }) {
                choices[row_index].value = vec![Key::FocusRow(row_index)];
            }
        }
        let prompt = Prompt::from_choices([text.format_message(TextKey::TitleSingle, &[])], choices);
        Prompt { is_brief: true, ..prompt.with_back_key() }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let content = self.content;
        let text = &content.text;
        let Some(row) = self.menu.get_focused_row() else { return };
        let (place_id, sprite_ids) = match row.value {
            SingleFight::Duel { enemy_id, .. } => {
                let enemy = &content.dq1.enemies[enemy_id];
                (enemy.place, Vec::from_iter(enemy.sprite))
            }
            SingleFight::Party { set_id, fight_index } => {
                let set = &content.party.sets[set_id];
                let fight = &set.fights[fight_index];
                let sprite_ids = fight.iter_spawns().map(|spawn| content.party.monsters[spawn.monster].sprite);
                (fight.place.or(set.place), sprite_ids.collect())
            }
        };
        let title = text.get(TextKey::TitleSingle);
        let text_area = draw_gallery(canvas, content, title, &self.menu, place_id, &sprite_ids);
        canvas.draw_paragraph(text_area, &row.description, canvas.foreground);
        if let SingleFight::Duel { enemy_id, hero_level } = row.value {
            canvas.draw_text(text_area, &format_enemy_stats(text, &content.dq1.enemies[enemy_id]), GRAY);
            let level_label = text.format_message(TextKey::TitleYourLevel, &[("level", &hero_level)]);
            canvas.draw_text(text_area.get_row(2), &level_label, GOLD);
        }
    }
}
