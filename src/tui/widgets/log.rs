//! The battle log, which reveals its last message gradually, wraps and scrolls.

use std::collections::VecDeque;
use std::mem;

use unicode_segmentation::UnicodeSegmentation;

use crate::content::art::Rgb;
use crate::tui::geometry::Area;
use crate::tui::render::canvas::Canvas;
use crate::tui::render::colors::GRAY;
use crate::tui::render::text_layout::wrap_text;

/// The size of the history. Older messages are dropped.
const MAX_MESSAGES: usize = 1000;

#[derive(Clone, Debug)]
struct LogMessage {
    text: String,
    /// `None` selects the canvas's foreground.
    color: Option<Rgb>,
}

/// Each `usize` count is a number of messages at the end of `messages`.
#[derive(Clone, Debug, Default)]
pub struct MessageLog {
    messages: VecDeque<LogMessage>,
    /// The visible length of the last message. `None` shows all of it.
    pub revealed_grapheme_count: Option<usize>,
    /// The messages of the current action, which are not dimmed.
    highlighted_count: usize,
    /// Whether the next message starts a new action.
    is_paragraph_pending: bool,
    /// The messages of the current battle. Earlier ones appear only in the history.
    battle_message_count: usize,
    /// The messages since the player's last command.
    pub unread_count: usize,
    /// The messages since the last call to [`Self::take_unprinted`].
    unprinted_count: usize,
}

impl MessageLog {
    pub fn push(&mut self, text: String, color: Option<Rgb>) {
        self.messages.push_back(LogMessage { text, color });
        self.messages.retain_back(MAX_MESSAGES);
        if mem::take(&mut self.is_paragraph_pending) {
            self.highlighted_count = 0;
        }
        self.highlighted_count += 1;
        self.battle_message_count += 1;
        self.unread_count += 1;
        self.unprinted_count = (self.unprinted_count + 1).min(self.messages.len());
    }

    pub fn take_unprinted_messages(&mut self) -> Vec<String> {
        let start_index = self.messages.len() - mem::take(&mut self.unprinted_count);
        self.messages.range(start_index..).map(|message| message.text.clone()).collect()
    }

    /// Makes the next message dim all earlier ones.
    pub fn start_paragraph(&mut self) {
        self.is_paragraph_pending = true;
    }

    /// Clears the window for a new battle, and keeps the history.
    pub fn clear_window(&mut self) {
        self.highlighted_count = 0;
        self.battle_message_count = 0;
        self.unread_count = 0;
    }

    /// Whether the unread messages fit in `area`.
    pub fn can_fit_unread_messages(&self, area: Area) -> bool {
        let unread_messages = self.messages.iter().rev().take(self.unread_count);
        let line_count: usize = unread_messages.map(|message| wrap_text(&message.text, area.width).len()).sum();
        line_count <= area.height as usize
    }

    /// The text and color of every message. Those that have been read are gray.
    pub fn list_messages(&self) -> Vec<(String, Option<Rgb>)> {
        let read_count = self.messages.len().saturating_sub(self.unread_count);
        self.messages
            .iter()
            .enumerate()
            .map(|(index, message)| (message.text.clone(), if index < read_count { Some(GRAY) } else { message.color }))
            .collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let max_line_count = area.height.max(0) as usize;
        let newest_messages = self.messages.iter().rev().take(self.battle_message_count.min(max_line_count));
        let mut lines = Vec::new();
        for (reverse_index, message) in newest_messages.enumerate() {
            let grapheme_limit = self.revealed_grapheme_count.filter(|_| reverse_index == 0).unwrap_or(usize::MAX);
            let is_highlighted = reverse_index < self.highlighted_count;
            let color = if is_highlighted { message.color.unwrap_or(canvas.foreground) } else { GRAY };
            let revealed_lines = iter_revealed_lines(&message.text, area.width, grapheme_limit);
            lines.splice(..0, revealed_lines.map(|line| (line, color)));
        }
        let start_index = lines.len().saturating_sub(max_line_count);
        for (y, (line, color)) in (0..).zip(&lines[start_index..]) {
            canvas.draw_text(area.get_row(y), line, *color);
        }
    }
}

/// The first `grapheme_limit` graphemes of `text`, in lines. The whole text is wrapped before it is truncated, so that
/// no word moves to the next line as it is revealed.
fn iter_revealed_lines(text: &str, width: i32, grapheme_limit: usize) -> impl Iterator<Item = String> {
    let mut remaining_count = grapheme_limit;
    wrap_text(text, width).into_iter().map_while(move |line| {
        let revealed_text: String = line.graphemes(true).take(remaining_count).collect();
        // The line break counts as one grapheme.
        remaining_count = remaining_count.saturating_sub(line.graphemes(true).count() + 1);
        (!revealed_text.is_empty()).then_some(revealed_text)
    })
}
