//! Builds the dialog of a page: the main menu and its submenus here, and a town's pages in `town_dialogs`.

use super::actions::{MenuPage, PageAction, ScreenRequest};
use super::screen::MapScreen;
use crate::campaign::journey::{FieldUseError, HeroAbility};
use crate::content::TextKey;
use crate::content::dq1::Command;
use crate::tui::views::descriptions::describe_ability;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::{Menu, MenuRow};

fn get_error_key(error: FieldUseError) -> TextKey {
    match error {
        FieldUseError::NotAvailable => TextKey::UnusableNoneLeft,
        FieldUseError::InsufficientMp => TextKey::UnusableNoMp,
        FieldUseError::OnlyInBattle => TextKey::UnusableOnlyInBattle,
        FieldUseError::HpAlreadyFull => TextKey::UnusableNotHurt,
        FieldUseError::OnlyInCaves => TextKey::UnusableOnlyInCaves,
        FieldUseError::NotInCaves => TextKey::UnusableNotInCaves,
        FieldUseError::AlreadyLit => TextKey::UnusableBrightEnough,
        FieldUseError::NoEffect => TextKey::UnusableNoEffect,
    }
}

impl MapScreen<'_> {
    /// Outside a town, the main menu replaces a town's page.
    pub(super) fn build_dialog(&self, page: MenuPage) -> Dialog<PageAction> {
        match (page, self.journey.get_current_town()) {
            (MenuPage::Spells, _) => {
                self.build_ability_dialog(TextKey::MenuSpell, |command| matches!(command, Command::Spell(_)))
            }
            (MenuPage::Items, _) => {
                self.build_ability_dialog(TextKey::MenuItem, |command| matches!(command, Command::Item(_)))
            }
            (MenuPage::ConfirmGoHome, _) => self.build_go_home_dialog(),
            (MenuPage::Main, _) | (_, None) => self.build_main_dialog(),
            (MenuPage::Town, Some(town)) => self.build_town_dialog(town),
            (MenuPage::Talk, Some(town)) => self.build_talk_dialog(town),
            (MenuPage::Shop, Some(town)) => self.build_shop_dialog(town),
            (MenuPage::ConfirmBuy(shop_item_id), Some(_)) => self.build_confirm_buy_dialog(shop_item_id),
            (MenuPage::Sell, Some(_)) => self.build_sell_dialog(),
            (MenuPage::ConfirmSell(item_id), Some(_)) => self.build_confirm_sell_dialog(item_id),
            (MenuPage::Coach, Some(_)) => self.build_coach_dialog(),
        }
    }

    pub(super) fn build_row(&self, action: PageAction, label_key: TextKey) -> MenuRow<PageAction> {
        MenuRow::new(action, self.get_text(label_key))
    }

    /// A row that opens `page`. If `page` has no rows, it is disabled with the text of `empty_reason_key`.
    pub(super) fn build_submenu_row(
        &self,
        page: MenuPage,
        label_key: TextKey,
        empty_reason_key: TextKey,
    ) -> MenuRow<PageAction> {
        let is_empty = self.build_dialog(page).menu.rows.is_empty();
        self.build_row(PageAction::Open(page), label_key)
            .with_disabled_reason(is_empty.then(|| self.format_text(empty_reason_key, &[])))
    }

    pub(super) fn build_list_dialog(
        &self,
        title_key: TextKey,
        rows: impl IntoIterator<Item = MenuRow<PageAction>>,
    ) -> Dialog<PageAction> {
        Dialog::new(self.get_text(title_key), Vec::new(), Menu::new(rows))
    }

    /// A dialog whose cursor starts on No, and whose Yes applies `action`.
    pub(super) fn build_confirmation_dialog(
        &self,
        title_key: TextKey,
        paragraphs: Vec<String>,
        action: PageAction,
    ) -> Dialog<PageAction> {
        let rows = [self.build_row(PageAction::Close, TextKey::No), self.build_row(action, TextKey::Yes)];
        Dialog::new(self.get_text(title_key), paragraphs, Menu::new(rows))
    }

    fn build_main_dialog(&self) -> Dialog<PageAction> {
        let is_in_town = self.journey.get_current_town().is_some();
        let rows = [
            self.build_submenu_row(MenuPage::Spells, TextKey::MenuSpell, TextKey::UnusableNoSpells),
            self.build_submenu_row(MenuPage::Items, TextKey::MenuItem, TextKey::UnusableNoItems),
            self.build_row(PageAction::ShowMap, TextKey::FieldMap),
            self.build_row(PageAction::ShowStatus, TextKey::FieldStatus),
            self.build_row(PageAction::ShowBestiary, TextKey::FieldBestiary),
            self.build_row(PageAction::Request(ScreenRequest::ShowSettings), TextKey::SettingsTitle),
            self.build_row(PageAction::Open(MenuPage::ConfirmGoHome), TextKey::FieldGoHome)
                .with_disabled_reason(is_in_town.then(|| self.get_text(TextKey::FieldGoHomeByCoach))),
            self.build_row(PageAction::Request(ScreenRequest::Leave), TextKey::FieldLeave),
        ];
        self.build_list_dialog(TextKey::FieldMenu, rows)
    }

    fn build_go_home_dialog(&self) -> Dialog<PageAction> {
        let question_key = if self.journey.is_trapped() { TextKey::FieldGoHomeFree } else { TextKey::FieldGoHomeCost };
        let question = self.format_text(question_key, &[]);
        self.build_confirmation_dialog(TextKey::FieldGoHome, vec![question], PageAction::GoHome)
    }

    fn build_ability_dialog(&self, title_key: TextKey, is_listed: fn(Command) -> bool) -> Dialog<PageAction> {
        let mut abilities = self.journey.list_abilities();
        abilities.retain(|ability| is_listed(ability.command));
        abilities.sort_by_key(|ability| !ability.properties.effect.is_usable_on_map());
        self.build_list_dialog(title_key, abilities.into_iter().map(|ability| self.build_ability_row(ability)))
    }

    fn build_ability_row(&self, ability: HeroAbility) -> MenuRow<PageAction> {
        let HeroAbility { command, properties, mp_cost } = ability;
        let annotation = match command {
            Command::Item(item_id) => format!("×{}", self.journey.hero.get_item_count(item_id)),
            _ => format!("{mp_cost} {}", self.get_text(TextKey::StatusMp)),
        };
        let error = self.journey.check_ability(command).err();
        MenuRow::new(PageAction::Use(command), &properties.name)
            .with_annotation(annotation)
            .with_description(Some(describe_ability(&self.journey.content.text, properties)))
            .with_disabled_reason(error.map(|error| self.get_text(get_error_key(error))))
    }
}
