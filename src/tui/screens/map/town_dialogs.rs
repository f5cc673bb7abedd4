//! Builds the dialogs of a town's pages.

use super::actions::{MenuPage, PageAction};
use super::screen::MapScreen;
use crate::campaign::journey::{PurchaseQuote, TradeError};
use crate::content::TextKey;
use crate::content::dq1::{Armor, Effect, Item};
use crate::content::world::{ShopItem, Town};
use crate::document::Id;
use crate::tui::views::descriptions::{describe_ability, describe_tactical_gear};
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::menu::{Menu, MenuRow};

impl MapScreen<'_> {
    pub(super) fn build_town_dialog(&self, town: &Town) -> Dialog<PageAction> {
        let talk_row = self.build_submenu_row(MenuPage::Talk, TextKey::TownTalk, TextKey::TownNobody);
        let shop_row = self.build_submenu_row(MenuPage::Shop, TextKey::TownShop, TextKey::TownNothing);
        let sell_row = self.build_submenu_row(MenuPage::Sell, TextKey::TownSell, TextKey::TownNothing);
        let coach_row = self.build_submenu_row(MenuPage::Coach, TextKey::TownCoach, TextKey::TownNoCoach);
        let leave_row = self.build_row(PageAction::Close, TextKey::TownLeave);
        let rows = [
            self.add_description(talk_row, TextKey::TownTalkAbout),
            self.add_description(shop_row, TextKey::TownShopAbout),
            self.add_description(self.build_inn_row(town), TextKey::TownInnAbout),
            self.add_description(sell_row, TextKey::TownSellAbout),
            self.add_description(coach_row, TextKey::TownCoachAbout),
            self.add_description(leave_row, TextKey::TownLeaveAbout),
        ];
        Dialog::new(&town.name, vec![town.about.to_string()], Menu::new(rows))
    }

    /// A disabled `row` gets no description, because it shows its `disabled_reason` instead.
    fn add_description(&self, row: MenuRow<PageAction>, description_key: TextKey) -> MenuRow<PageAction> {
        let description = row.is_enabled().then(|| self.format_text(description_key, &[]));
        row.with_description(description)
    }

    fn build_inn_row(&self, town: &Town) -> MenuRow<PageAction> {
        let shortfall = self.journey.compute_inn_shortfall(town);
        let disabled_reason = if self.journey.has_full_hp_and_mp() {
            Some(self.format_text(TextKey::TownRested, &[]))
        } else {
            (shortfall > 0).then(|| self.format_shortfall(shortfall))
        };
        self.build_row(PageAction::StayAtInn, TextKey::TownInn)
            .with_annotation(self.format_price(*town.inn))
            .with_disabled_reason(disabled_reason)
    }

    pub(super) fn build_talk_dialog(&self, town: &Town) -> Dialog<PageAction> {
        let people = town.people.iter().enumerate();
        let rows = people.map(|(person_index, person)| MenuRow::new(PageAction::TalkTo(person_index), &person.name));
        self.build_list_dialog(TextKey::TownTalk, rows)
    }

    pub(super) fn build_coach_dialog(&self) -> Dialog<PageAction> {
        let destinations = self.journey.iter_coach_destinations();
        let rows = destinations.map(|(spot_id, town)| MenuRow::new(PageAction::TakeCoach(spot_id), &town.name));
        self.build_list_dialog(TextKey::TownCoach, rows)
    }

    pub(super) fn build_shop_dialog(&self, town: &Town) -> Dialog<PageAction> {
        let rows = town.sells.iter().map(|&shop_item_id| self.build_shop_row(shop_item_id));
        self.build_list_dialog(TextKey::TownShop, rows)
    }

    fn build_shop_row(&self, shop_item_id: Id<ShopItem>) -> MenuRow<PageAction> {
        let quote = self.journey.quote_purchase(shop_item_id);
        let disabled_reason = quote.error.map(|error| match error {
            TradeError::AlreadyOwned => self.format_text(TextKey::TownOwned, &[]),
            TradeError::InventoryFull => self.format_text(TextKey::TownNoRoom, &[]),
            TradeError::InsufficientGold | TradeError::NotAvailable => {
                self.format_shortfall(self.journey.compute_purchase_shortfall(&quote))
            }
        });
        MenuRow::new(PageAction::Open(MenuPage::ConfirmBuy(shop_item_id)), self.get_shop_item_name(shop_item_id))
            .with_annotation(self.format_price(quote.price))
            .with_description(Some(self.describe_shop_item(shop_item_id, &quote)))
            .with_disabled_reason(disabled_reason)
    }

    pub(super) fn build_confirm_buy_dialog(&self, shop_item_id: Id<ShopItem>) -> Dialog<PageAction> {
        let quote = self.journey.quote_purchase(shop_item_id);
        let name = self.get_shop_item_name(shop_item_id);
        let mut paragraphs = vec![
            self.format_text(TextKey::TownBuyIt, &[("name", &name), ("gold", &quote.price)]),
            self.describe_shop_item(shop_item_id, &quote),
        ];
        if quote.trade_in_value > 0 {
            paragraphs.push(self.format_text(TextKey::TownTradeIn, &[("gold", &quote.trade_in_value)]));
        }
        self.build_confirmation_dialog(TextKey::TownShop, paragraphs, PageAction::Buy(shop_item_id))
    }

    pub(super) fn build_sell_dialog(&self) -> Dialog<PageAction> {
        let journey = &self.journey;
        let rows = journey.hero.items.iter().filter_map(|(&item_id, item_count)| {
            let price = journey.get_sale_price(item_id)?;
            let label = format!("{} ×{item_count}", journey.content.dq1.items[item_id].ability.name);
            let row = MenuRow::new(PageAction::Open(MenuPage::ConfirmSell(item_id)), label);
            Some(row.with_annotation(self.format_price(price)))
        });
        self.build_list_dialog(TextKey::TownSell, rows)
    }

    pub(super) fn build_confirm_sell_dialog(&self, item_id: Id<Item>) -> Dialog<PageAction> {
        let name = &self.journey.content.dq1.items[item_id].ability.name;
        let price = self.journey.get_resale_price(ShopItem::Item(item_id)).unwrap_or(0);
        let question = self.format_text(TextKey::TownSellIt, &[("name", name), ("gold", &price)]);
        self.build_confirmation_dialog(TextKey::TownSell, vec![question], PageAction::Sell(item_id))
    }

    fn format_price(&self, gold: i64) -> String {
        self.format_text(TextKey::TownPrice, &[("gold", &gold)])
    }

    fn format_shortfall(&self, gold: i64) -> String {
        self.format_text(TextKey::TownTooDear, &[("gold", &gold)])
    }

    /// The effect of a usable item, or the stat change that gear or a wearable item would cause.
    fn describe_shop_item(&self, shop_item_id: Id<ShopItem>, quote: &PurchaseQuote) -> String {
        let content = self.journey.content;
        let data = &content.dq1;
        let shop_item = content.world.shop_items[shop_item_id];
        let mut sentences =
            if self.journey.has_patterns() { describe_tactical_gear(content, shop_item) } else { Vec::new() };
        let first_sentence = match shop_item {
            ShopItem::Weapon(_) => self.format_attack_change(quote),
            ShopItem::Armor(armor_id) => self.describe_armor(&data.armor[armor_id], quote),
            ShopItem::Item(item_id) if data.items[item_id].ability.effect != Effect::Wear => {
                let effect_text = describe_ability(&content.text, &data.items[item_id].ability);
                let item_count = self.journey.hero.get_item_count(item_id);
                format!("{effect_text} {}", self.format_text(TextKey::TownHeld, &[("count", &item_count)]))
            }
            ShopItem::Item(_) | ShopItem::Shield(_) => self.format_defense_change(quote),
        };
        sentences.insert(0, first_sentence);
        sentences.join(" ")
    }

    fn describe_armor(&self, armor: &Armor, quote: &PurchaseQuote) -> String {
        let mut description = self.format_defense_change(quote);
        for (has_property, property_key) in [
            (armor.resists_spells, TextKey::TownResistsSpells),
            (armor.resists_breath, TextKey::TownResistsBreath),
            (armor.heals_every.is_some(), TextKey::TownMends),
        ] {
            if has_property {
                description.push(' ');
                description.push_str(self.get_text(property_key));
            }
        }
        description
    }

    fn format_attack_change(&self, quote: &PurchaseQuote) -> String {
        let data = &self.journey.content.dq1;
        let old_attack = self.journey.hero.compute_attack(data);
        self.format_stat_change(TextKey::TownAttack, old_attack, quote.hero_after_purchase.compute_attack(data))
    }

    fn format_defense_change(&self, quote: &PurchaseQuote) -> String {
        let data = &self.journey.content.dq1;
        let old_defense = self.journey.hero.compute_defense(data);
        self.format_stat_change(TextKey::TownDefense, old_defense, quote.hero_after_purchase.compute_defense(data))
    }

    fn format_stat_change(&self, message_key: TextKey, old_value: i64, new_value: i64) -> String {
        let difference = format!("{:+}", new_value - old_value);
        self.format_text(message_key, &[("from", &old_value), ("to", &new_value), ("change", &difference)])
    }
}
