//! The map screen's prompt, for `--plain`.

use super::actions::MenuPage;
use super::screen::{MapScreen, MapView};
use crate::content::TextKey;
use crate::tui::widgets::prompt::Prompt;

impl MapScreen<'_> {
    pub fn build_prompt(&self) -> Prompt {
        let mut prompt = match self.render_next_message() {
            Some(message) if message.speaker.is_empty() => Prompt::from_lines([message.body]),
            Some(message) => Prompt::from_lines([format!("{}: {}", message.speaker, message.body)]),
            None => self.build_view_prompt(),
        };
        if !prompt.choices.is_empty() {
            prompt.status_lines = vec![self.format_stats_line(), self.format_goal_line()];
        }
        prompt
    }

    fn build_view_prompt(&self) -> Prompt {
        match &self.view {
            MapView::Bestiary(menu) => Prompt::from_lines(self.format_bestiary(menu)),
            MapView::OverviewMap => Prompt::from_lines(self.format_overview()),
            MapView::Terrain if let Some(top_page) = self.page_stack.last() => Prompt {
                is_brief: top_page.page == MenuPage::Town,
                ..Prompt::from_dialog(&top_page.dialog).with_back_key()
            },
            MapView::Terrain => Prompt::from_choices([self.describe_location()], self.build_walk_choices()),
        }
    }

    /// The map's name, and a line for each landmark.
    fn format_overview(&self) -> Vec<String> {
        let mut lines = vec![self.journey.get_current_map().name.to_string()];
        for landmark in self.list_landmarks() {
            lines.push(format!("{}: {}", landmark.name, self.format_relative_position(landmark.square)));
        }
        lines
    }

    fn format_stats_line(&self) -> String {
        let stats =
            self.format_status_values().map(|value| format!("{} {}", self.get_text(value.label_key), value.text));
        format!("{}: {}", self.format_hero_name(), stats.join(self.get_text(TextKey::Comma)))
    }

    fn format_goal_line(&self) -> String {
        let Some(goal) = self.journey.find_next_goal() else { return self.format_text(TextKey::FieldNoGoal, &[]) };
        let goal_text = self.format_text(TextKey::PlainGoal, &[("goal", &goal.text)]);
        format!("{goal_text} {}", self.format_level_warning(goal))
    }

    fn describe_location(&self) -> String {
        let message_key = if self.journey.is_in_darkness() { TextKey::PlainInTheDark } else { TextKey::PlainHere };
        self.format_text(message_key, &[("place", self.journey.get_location_name())])
    }
}
