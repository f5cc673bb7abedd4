//! The text of the journey's messages.

use super::play_time::format_play_time;
use super::screen::MapScreen;
use crate::campaign::journey::{JourneyMessage, Loot};
use crate::content::TextKey;
use crate::content::world::ShopItem;
use crate::document::{DisplayText, Id};
use crate::tui::views::descriptions::format_hero_stats;

/// A [`JourneyMessage`] in the selected language.
pub struct MessageText {
    /// Whether it is a page of the opening or the ending, which fills the screen.
    pub is_story: bool,
    /// Empty if the message has no speaker.
    pub speaker: String,
    pub body: String,
}

impl MapScreen<'_> {
    pub(super) fn get_shop_item_name(&self, shop_item_id: Id<ShopItem>) -> String {
        let content = self.journey.content;
        let listing = content.world.shop_items[shop_item_id].get_listing(&content.dq1);
        listing.map_or_default(|listing| listing.name.to_string())
    }

    /// Queues those of `messages` for which the content has text.
    pub(super) fn queue_messages(&mut self, messages: impl IntoIterator<Item = JourneyMessage>) {
        for message in messages {
            if self.render_message(&message).is_some() {
                self.messages.push_back(message);
            }
        }
    }

    pub(super) fn render_next_message(&self) -> Option<MessageText> {
        self.render_message(self.messages.front()?)
    }

    fn render_message(&self, message: &JourneyMessage) -> Option<MessageText> {
        let journey = &self.journey;
        let spots = &journey.content.world.spots;
        let fill_line = |line: &DisplayText| self.fill_template(line, &[]);
        let mut speaker = String::new();
        let body = match *message {
            JourneyMessage::Opening(page_index) => fill_line(journey.definition.opening.get(page_index)?),
            JourneyMessage::Ending(page_index) => fill_line(journey.definition.ending.get(page_index)?),
            JourneyMessage::Statistics => self.format_statistics(),
            JourneyMessage::Challenge(spot_id) => fill_line(spots[spot_id].challenge.as_ref()?),
            JourneyMessage::Locked(spot_id) => match &spots[spot_id].locked {
                Some(line) => fill_line(line),
                None => self.format_text(TextKey::FieldLocked, &[]),
            },
            JourneyMessage::Reached(spot_id) => fill_line(spots[spot_id].says.as_ref()?),
            JourneyMessage::Loot(ref loot_list) => {
                Vec::from_iter(loot_list.iter().map(|loot| self.format_loot(loot))).join(" ")
            }
            JourneyMessage::Died { gold_lost } => {
                let town_name = journey.get_current_town().map_or("", |town| &town.name);
                self.format_text(TextKey::FieldDied, &[("gold", &gold_lost), ("name", &town_name)])
            }
            JourneyMessage::CoachAvailable => self.format_text(TextKey::FieldCoachWaits, &[]),
            JourneyMessage::Speech(person_index) => {
                let person = journey.get_current_town()?.people.get(person_index)?;
                speaker = person.name.to_string();
                fill_line(journey.select_speech(person))
            }
            JourneyMessage::Status => {
                speaker = self.format_hero_name();
                self.format_hero_status()
            }
        };
        let is_story =
            matches!(message, JourneyMessage::Opening(_) | JourneyMessage::Ending(_) | JourneyMessage::Statistics);
        Some(MessageText { is_story, speaker, body })
    }

    fn format_hero_status(&self) -> String {
        let journey = &self.journey;
        let [stats_line, gear_line] = format_hero_stats(journey.content, &journey.hero);
        let play_time = format_play_time(journey.play_time);
        let progress_line = self.format_text(TextKey::FieldTime, &[("time", &play_time), ("exp", &journey.hero.exp)]);
        [stats_line, gear_line, progress_line].join("\n")
    }

    fn format_loot(&self, loot: &Loot) -> String {
        match *loot {
            Loot::Gold(gold) => self.format_text(TextKey::FieldGold, &[("gold", &gold)]),
            Loot::Item(shop_item_id) => {
                let message_key = match self.journey.content.world.shop_items[shop_item_id] {
                    ShopItem::Item(_) => TextKey::FieldFound,
                    ShopItem::Weapon(_) | ShopItem::Armor(_) | ShopItem::Shield(_) => TextKey::FieldFoundGear,
                };
                self.format_text(message_key, &[("name", &self.get_shop_item_name(shop_item_id))])
            }
            Loot::Traded(shop_item_id, gold) => {
                let name = self.get_shop_item_name(shop_item_id);
                self.format_text(TextKey::FieldTraded, &[("name", &name), ("gold", &gold)])
            }
        }
    }

    /// The ending's last page.
    fn format_statistics(&self) -> String {
        let journey = &self.journey;
        let stats = journey.stats;
        let play_time = format_play_time(journey.play_time);
        let enemy_count = journey.list_bestiary_enemies().len();
        let lines = [
            self.format_text(TextKey::EndingLevel, &[("level", &journey.hero.level), ("time", &play_time)]),
            self.format_text(
                TextKey::EndingDeeds,
                &[("steps", &stats.step_count), ("battles", &stats.battle_count), ("deaths", &stats.death_count)],
            ),
            self.format_text(TextKey::EndingBestiary, &[("met", &journey.bestiary.len()), ("count", &enemy_count)]),
            String::new(),
            self.format_text(TextKey::EndingThanks, &[]),
        ];
        lines.join("\n")
    }
}
