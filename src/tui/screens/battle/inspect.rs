//! Text that describes battlers: their attributes, element ranks, states and buffs.

use super::common_windows::format_fraction;
use super::screen::BattleScreen;
use crate::battle::{Attribute, BattlerId, Buff, StateId};
use crate::content::TextKey;
use crate::content::art::Rgb;
use crate::content::party::EfficacyRank;
use crate::content::world::ShopItem;
use crate::rules::dq1::{Duel, ENEMY_ID, HERO_ID};
use crate::tui::render::colors::{GOLD, VIOLET};
use crate::tui::views::descriptions::{describe_tactical_gear, format_hero_stats};
use crate::tui::views::gallery::{describe_enemy_traits, format_enemy_stats};
use crate::tui::views::pose_badge::get_pose_color;
use crate::tui::widgets::pager::Pager;

impl BattleScreen<'_> {
    /// In a duel, the enemy and then the hero. Otherwise every active battler, with its states and buffs explained.
    pub fn build_inspect_pager(&self) -> Pager {
        let mut paragraphs = Vec::new();
        if let Some(hero) = &self.timeline.duel_hero
            && let Some(duel) = self.session.battle.as_duel()
        {
            paragraphs.extend(self.build_enemy_paragraphs(&duel.rules));
            paragraphs.extend([(String::new(), None), (self.create_narrator().get_battler_name(HERO_ID), Some(GOLD))]);
            paragraphs.extend(format_hero_stats(self.content, hero).map(|line| (line, None)));
            if duel.rules.matchup.enemy.pattern.is_some() {
                let gear = [
                    hero.weapon.map(ShopItem::Weapon),
                    hero.armor.map(ShopItem::Armor),
                    hero.shield.map(ShopItem::Shield),
                ];
                let sentences = gear.into_iter().flatten().flat_map(|gear| describe_tactical_gear(self.content, gear));
                paragraphs.extend(sentences.map(|sentence| (sentence, None)));
            }
        } else {
            for battler_id in self.timeline.roster.active() {
                paragraphs.extend(self.build_battler_paragraphs(battler_id));
            }
        }
        Pager::new(self.content.text.get(TextKey::InspectTitle), paragraphs, 0)
    }

    /// What is known of a duel's enemy, what it is about to do, and what answers that.
    fn build_enemy_paragraphs(&self, duel: &Duel) -> Vec<(String, Option<Rgb>)> {
        let narrator = self.create_narrator();
        let enemy = &duel.matchup.enemy;
        let mut weaknesses = enemy.weak_to.clone();
        weaknesses.retain(|id| self.known_weaknesses.contains(id) || duel.found_weaknesses.contains(id));
        let mut paragraphs = vec![
            (narrator.get_battler_name(ENEMY_ID), Some(GOLD)),
            (format_enemy_stats(&self.content.text, enemy), None),
            (describe_enemy_traits(self.content, enemy, &weaknesses), None),
            (self.hint.clone().unwrap_or_default(), None),
        ];
        if let Some(tell) = self.format_tell()
            && let Some(stance) = self.timeline.roster[ENEMY_ID].stance
        {
            paragraphs.push((tell, Some(get_pose_color(self.get_resting_pose(ENEMY_ID)))));
            let is_silenced = self.timeline.roster[ENEMY_ID].find_state(StateId::Silenced).is_some();
            paragraphs.push((narrator.describe_answers(stance, is_silenced).join(" "), None));
        }
        paragraphs.retain(|(paragraph, _)| !paragraph.is_empty());
        paragraphs
    }

    fn build_battler_paragraphs(&self, battler_id: BattlerId) -> Vec<(String, Option<Rgb>)> {
        let battler = &self.timeline.roster[battler_id];
        let name = self.create_narrator().get_battler_name(battler_id);
        let mut paragraphs = vec![(format!("{name}  {}", self.format_attributes(battler_id)), Some(GOLD))];
        let summary =
            format!("{} {}", self.get_battler_description(battler_id), self.format_element_summary(battler_id));
        if !summary.trim().is_empty() {
            paragraphs.push((summary.trim().to_owned(), None));
        }
        let state_ids = battler.states.iter().filter_map(|state| state.state_id.as_party());
        for state in state_ids.filter_map(|state_id| self.content.party.states.get(state_id)) {
            paragraphs
                .push((format!("  {}: {}", state.name, state.about.as_deref().unwrap_or_default()), Some(VIOLET)));
        }
        for buff in &battler.buffs {
            paragraphs.push((format!("  {}", self.format_buff(buff)), Some(VIOLET)));
        }
        paragraphs
    }

    /// A battler's attributes as `name current/max`. Agility is omitted, and so is TP unless it is a hero.
    pub(super) fn format_attributes(&self, battler_id: BattlerId) -> String {
        let narrator = self.create_narrator();
        let mut labels = Vec::new();
        for (attribute, value) in &self.timeline.roster[battler_id].attributes {
            let is_visible = match attribute {
                Attribute::Agi => false,
                Attribute::Tp => narrator.is_hero(battler_id),
                _ => true,
            };
            if is_visible {
                labels.push(format!("{} {}", narrator.get_attribute_name(attribute), format_fraction(*value)));
            }
        }
        labels.join("  ")
    }

    /// The battler's `about` text, or an empty string.
    pub(super) fn get_battler_description(&self, battler_id: BattlerId) -> &str {
        self.session.battle.rules.get_battler_info(battler_id).description.unwrap_or_default()
    }

    /// The elements that a battler is weak to, resists and absorbs.
    pub(super) fn format_element_summary(&self, battler_id: BattlerId) -> String {
        let text = &self.content.text;
        let Some(element_ranks) = self.session.battle.rules.get_battler_info(battler_id).element_ranks else {
            return String::new();
        };
        let rank_groups = [
            (TextKey::AboutWeak, EfficacyRank::A..=EfficacyRank::B),
            (TextKey::AboutTough, EfficacyRank::D..=EfficacyRank::E),
            (TextKey::AboutAbsorbs, EfficacyRank::F..=EfficacyRank::F),
        ];
        let mut sentences = Vec::new();
        for (sentence_key, rank_range) in rank_groups {
            let element_names: Vec<_> = element_ranks
                .iter()
                .filter(|(_, rank)| rank_range.contains(rank))
                .map(|(&element_id, _)| &*self.content.party.elements[element_id].name)
                .collect();
            if !element_names.is_empty() {
                let name_list = element_names.join(text.get(TextKey::Comma));
                sentences.push(text.format_message(sentence_key, &[("names", &name_list)]));
            }
        }
        sentences.join(" ")
    }

    pub(super) fn format_buff(&self, buff: &Buff) -> String {
        let stat_label = self.create_narrator().get_stat_label(buff.buff_id);
        let signed_percent = format!("{:+}", self.session.battle.rules.get_buff_percent(buff));
        self.content.text.format_message(TextKey::AboutBuff, &[("stat", &stat_label), ("percent", &signed_percent)])
    }
}
