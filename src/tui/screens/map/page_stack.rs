//! Opens and closes menu pages, and applies the action of a selected row.

use super::actions::{MenuPage, PageAction, ScreenRequest};
use super::screen::{MapScreen, MapView, OpenPage};
use crate::campaign::journey::JourneyMessage;
use crate::content::TextKey;
use crate::content::dq1::{Command, Effect, Item};
use crate::content::world::{ShopItem, Spot};
use crate::document::Id;

fn get_use_message_key(effect: Effect) -> TextKey {
    match effect {
        // Of these, only `Heal` can be used outside a battle.
        Effect::Heal | Effect::Damage | Effect::Sleep | Effect::Silence | Effect::Lull => TextKey::FieldUsedHeal,
        Effect::Wear => TextKey::FieldUsedWear,
        Effect::Lure => TextKey::FieldUsedLure,
        Effect::Light => TextKey::FieldUsedLight,
        Effect::Outside => TextKey::FieldUsedOutside,
        Effect::Return => TextKey::FieldUsedReturn,
        Effect::Repel => TextKey::FieldUsedRepel,
    }
}

impl MapScreen<'_> {
    pub(super) fn open_page(&mut self, page: MenuPage) {
        self.page_stack.push(OpenPage { page, dialog: self.build_dialog(page) });
    }

    /// Closes every page after the hero may have moved, and opens the town's page if the hero is in a town.
    pub(super) fn reset_pages(&mut self) {
        self.page_stack.clear();
        self.update_route();
        if self.journey.get_current_town().is_some() {
            self.open_page(MenuPage::Town);
        }
    }

    pub(super) fn handle_page_action(&mut self, action: PageAction) {
        match action {
            PageAction::Open(page) => self.open_page(page),
            PageAction::Close => {
                self.page_stack.pop();
            }
            PageAction::ShowMap => self.view = MapView::OverviewMap,
            PageAction::ShowBestiary => self.view = MapView::Bestiary(self.build_bestiary_menu()),
            PageAction::Request(request) => self.pending_request = Some(request),
            PageAction::ShowStatus => self.queue_messages([JourneyMessage::Status]),
            PageAction::TalkTo(person_index) => self.queue_messages([JourneyMessage::Speech(person_index)]),
            PageAction::GoHome => self.go_home(),
            PageAction::StayAtInn => self.stay_at_inn(),
            PageAction::Buy(shop_item_id) => self.buy_item(shop_item_id),
            PageAction::Sell(item_id) => self.sell_item(item_id),
            PageAction::TakeCoach(spot_id) => self.take_coach(spot_id),
            PageAction::Use(command) => self.use_ability(command),
        }
    }

    fn go_home(&mut self) {
        self.page_stack.clear();
        let events = self.journey.forfeit_and_return_home();
        self.handle_events(&events);
        self.finish_action();
    }

    fn stay_at_inn(&mut self) {
        if self.journey.stay_at_inn().is_ok() {
            self.report_success("inn", self.format_text(TextKey::TownSlept, &[]));
            self.finish_action();
        }
    }

    fn buy_item(&mut self, shop_item_id: Id<ShopItem>) {
        if self.journey.buy_item(shop_item_id).is_ok() {
            let name = self.get_shop_item_name(shop_item_id);
            self.report_success("buy", self.format_text(TextKey::TownBought, &[("name", &name)]));
            self.finish_action();
        }
    }

    fn sell_item(&mut self, item_id: Id<Item>) {
        if self.journey.sell_item(item_id).is_ok() {
            self.report_success("buy", self.format_text(TextKey::TownSold, &[]));
            self.finish_action();
        }
    }

    fn take_coach(&mut self, destination_id: Id<Spot>) {
        if self.journey.travel_by_coach(destination_id).is_ok() {
            self.reset_pages();
            self.finish_action();
        }
    }

    fn use_ability(&mut self, command: Command) {
        let Ok(result) = self.journey.use_ability(command) else { return };
        let message = self.format_text(get_use_message_key(result.effect), &[("amount", &result.healed_hp)]);
        if result.effect == Effect::Heal {
            self.report_success("heal", message);
        } else {
            self.report_success("spell", message);
            self.reset_pages();
        }
        self.finish_action();
    }

    fn report_success(&mut self, sound_id: &'static str, message: String) {
        self.pending_sounds.push(sound_id);
        self.status_message = message;
    }

    /// Requests a save and updates the open pages, after an action has changed the journey.
    fn finish_action(&mut self) {
        self.pending_request = Some(ScreenRequest::Save);
        self.page_stack
            .retain(|open_page| !matches!(open_page.page, MenuPage::ConfirmBuy(_) | MenuPage::ConfirmSell(_)));
        self.rebuild_pages();
        self.show_success_on_focused_row();
    }

    /// Keeps each page's cursor, and closes the pages that have become empty.
    fn rebuild_pages(&mut self) {
        for page_index in 0..self.page_stack.len() {
            let open_page = &self.page_stack[page_index];
            let mut dialog = self.build_dialog(open_page.page);
            let last_row_index = dialog.menu.rows.len().saturating_sub(1);
            dialog.menu.cursor_index = open_page.dialog.menu.cursor_index.min(last_row_index);
            self.page_stack[page_index].dialog = dialog;
        }
        self.page_stack.retain(|open_page| !open_page.dialog.menu.rows.is_empty());
    }

    /// An action may disable its own row, whose `disabled_reason` would then look as if the action had failed.
    fn show_success_on_focused_row(&mut self) {
        let Some(top_page) = self.page_stack.last_mut() else { return };
        let menu = &mut top_page.dialog.menu;
        if let Some(row) = menu.rows.get_mut(menu.cursor_index)
            && !row.is_enabled()
            && !self.status_message.is_empty()
        {
            row.success_message = Some(self.status_message.clone());
        }
    }
}
