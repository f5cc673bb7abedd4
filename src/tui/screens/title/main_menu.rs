//! The rows of the title screen's menu.

use crate::campaign::SetId;
use crate::content::{Content, TextKey, dq1, party};
use crate::document::Id;
use crate::pack::RuleSet;
use crate::storage::Records;
use crate::tui::widgets::menu::{Menu, MenuRow};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TitleAction {
    Continue,
    DuelSet(Id<dq1::EnemySet>),
    PartySet(Id<party::EnemySet>),
    Journey,
    SingleFights,
    Settings,
    Quit,
}

pub fn build_main_menu(content: &Content, has_saves: bool, records: &Records) -> Menu<TitleAction> {
    let text = &content.text;
    let mut rows = build_set_rows(content, records);

    // The two long games follow the user's own sets and the easiest one, which is the quickest way into a fight.
    let insert_index = rows.len().min(content.user_sets.len() + usize::from(!content.has_user_journey));
    if let Some(offset) = rows[insert_index..].iter().position(|row| matches!(row.value, TitleAction::PartySet(_))) {
        rows[insert_index..=insert_index + offset].rotate_right(1);
    }
    if let Some(journey) = &content.world.journey {
        let row = MenuRow::new(TitleAction::Journey, &journey.name).with_annotation(text.get(TextKey::TitleJourney));
        rows.insert(insert_index, row.with_description(Some(&journey.about)));
    }

    let build_row = |action, label_key, description_key| {
        MenuRow::new(action, text.get(label_key)).with_description(Some(text.get(description_key)))
    };
    if has_saves {
        rows.insert(0, build_row(TitleAction::Continue, TextKey::TitleContinue, TextKey::TitleContinueAbout));
    }
    rows.push(build_row(TitleAction::SingleFights, TextKey::TitleSingle, TextKey::TitleSingleAbout));
    rows.push(build_row(TitleAction::Settings, TextKey::SettingsTitle, TextKey::SettingsTitleAbout));
    rows.push(MenuRow::new(TitleAction::Quit, text.get(TextKey::TitleQuit)));
    Menu::new(rows)
}

/// The user's sets, then the built-in ones. Within each, duel sets by level and then party sets.
fn build_set_rows(content: &Content, records: &Records) -> Vec<MenuRow<TitleAction>> {
    let format_annotation = |set_id, label: &str| match records.get_best_rank(content, set_id) {
        Some(Some(rank)) => format!("✓{rank:?} {label}"),
        Some(None) => format!("✓ {label}"),
        None => label.to_owned(),
    };
    let text = &content.text;
    let is_built_in = |rule_set: RuleSet, id: &str| !content.user_sets.contains(&(rule_set, id.to_owned()));
    let mut keyed_rows = Vec::new();
    for (id, set) in content.dq1.sets.iter() {
        let level_label =
            set.level.map_or_default(|level| text.format_message(TextKey::TitleLevel, &[("level", &*level)]));
        let row = MenuRow::new(TitleAction::DuelSet(id), &set.name)
            .with_annotation(format_annotation(SetId::Dq1(id), &level_label));
        let sort_key = (is_built_in(RuleSet::Dq1, content.names.get_id_str(id)), set.level.map_or(0, |level| *level));
        keyed_rows.push((sort_key, row.with_description(set.about.as_ref())));
    }
    for (id, set) in content.party.sets.iter() {
        let row = MenuRow::new(TitleAction::PartySet(id), &set.name)
            .with_annotation(format_annotation(SetId::Party(id), text.get(TextKey::TitleParty)));
        let sort_key = (is_built_in(RuleSet::Party, content.names.get_id_str(id)), i64::MAX);
        keyed_rows.push((sort_key, row.with_description(set.about.as_ref())));
    }
    keyed_rows.sort_by_key(|&(sort_key, _)| sort_key);
    keyed_rows.into_iter().map(|(_, row)| row).collect()
}
