//! Inns, shops and the coach.

use super::event::JourneyEvent;
use super::state::Journey;
use crate::content::dq1::{Effect, Item};
use crate::content::world::{ShopItem, Spot, Town};
use crate::document::Id;
use crate::rules::dq1::Hero;

/// The largest item count that a save can store.
const MAX_ITEM_COUNT: i64 = 99;

/// Why a purchase, a sale, an inn stay or a coach ride is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TradeError {
    NotAvailable,
    InsufficientGold,
    AlreadyOwned,
    InventoryFull,
}

/// The cost and the result of buying a shop item.
#[derive(Clone, Debug)]
pub struct PurchaseQuote {
    pub price: i64,
    /// The gold that the shop pays for the replaced gear.
    pub trade_in_value: i64,
    pub hero_after_purchase: Hero,
    pub error: Option<TradeError>,
}

impl<'c> Journey<'c> {
    /// The town at the hero's position.
    pub fn get_current_town(&self) -> Option<&'c Town> {
        let spot_id = self.location_index.find_spot(self.position)?;
        self.content.world.spots[spot_id].town.as_ref()
    }

    fn get_price(&self, shop_item: ShopItem) -> Option<i64> {
        shop_item.get_listing(&self.content.dq1)?.price
    }

    fn get_stat_bonus(&self, shop_item: ShopItem) -> Option<i64> {
        Some(shop_item.get_listing(&self.content.dq1)?.stat_bonus)
    }

    /// Half the price of `shop_item`, or `None` if it has no price.
    pub fn get_resale_price(&self, shop_item: ShopItem) -> Option<i64> {
        self.get_price(shop_item).map(|price| price / 2)
    }

    /// Whether replacing `old_item` with `new_item` gains nothing.
    fn is_useless_replacement(&self, old_item: ShopItem, new_item: ShopItem) -> bool {
        if old_item == new_item {
            return true;
        }
        match (self.get_price(old_item), self.get_price(new_item)) {
            // Gear with no price cannot be traded in, so replacing it would discard it.
            (None, Some(_)) => true,
            // More expensive gear may have a special property that compensates for a lower bonus.
            (Some(old_price), Some(new_price)) => {
                new_price < old_price && self.get_stat_bonus(new_item) < self.get_stat_bonus(old_item)
            }
            (_, None) => false,
        }
    }

    /// Whether the item is equipped on receipt: it is wearable and not cursed.
    fn is_auto_equipped(&self, item_id: Id<Item>) -> bool {
        let item = &self.content.dq1.items[item_id];
        item.ability.effect == Effect::Wear && !item.cursed
    }

    /// Equips `hero` with `shop_item`, or adds it to the inventory. Returns the item that it replaces.
    fn give_item(&self, hero: &mut Hero, shop_item: ShopItem) -> Option<ShopItem> {
        match shop_item {
            ShopItem::Weapon(weapon_id) => hero.weapon.replace(weapon_id).map(ShopItem::Weapon),
            ShopItem::Armor(armor_id) => hero.armor.replace(armor_id).map(ShopItem::Armor),
            ShopItem::Shield(shield_id) => hero.shield.replace(shield_id).map(ShopItem::Shield),
            ShopItem::Item(item_id) if !self.is_auto_equipped(item_id) => {
                *hero.items.entry(item_id).or_default() += 1;
                None
            }
            ShopItem::Item(item_id) if hero.worn_items.contains(&item_id) => Some(shop_item),
            ShopItem::Item(item_id) => {
                hero.worn_items.push(item_id);
                None
            }
        }
    }

    /// Computes the cost and the result of buying `shop_item_id`, without buying it.
    pub fn quote_purchase(&self, shop_item_id: Id<ShopItem>) -> PurchaseQuote {
        let shop_item = self.content.world.shop_items[shop_item_id];
        let mut hero_after_purchase = self.hero.clone();
        let replaced_item = self.give_item(&mut hero_after_purchase, shop_item);
        let price = self.get_price(shop_item).unwrap_or(0);
        let trade_in_value = replaced_item.and_then(|old_item| self.get_resale_price(old_item)).unwrap_or(0);
        let error = if replaced_item.is_some_and(|old_item| self.is_useless_replacement(old_item, shop_item)) {
            Some(TradeError::AlreadyOwned)
        } else if let ShopItem::Item(item_id) = shop_item
            && hero_after_purchase.get_item_count(item_id) > *self.content.dq1.items[item_id].most
        {
            Some(TradeError::InventoryFull)
        } else if self.hero.gold + trade_in_value < price {
            Some(TradeError::InsufficientGold)
        } else {
            None
        };
        PurchaseQuote { price, trade_in_value, hero_after_purchase, error }
    }

    /// Buys `shop_item_id` in the current town. Gear is equipped immediately, and the replaced gear is traded in.
    pub fn buy_item(&mut self, shop_item_id: Id<ShopItem>) -> Result<(), TradeError> {
        if !self.get_current_town().is_some_and(|town| town.sells.contains(&shop_item_id)) {
            return Err(TradeError::NotAvailable);
        }
        let quote = self.quote_purchase(shop_item_id);
        if let Some(error) = quote.error {
            return Err(error);
        }
        self.hero = quote.hero_after_purchase;
        self.hero.add_reward(&self.content.dq1, 0, quote.trade_in_value - quote.price);
        Ok(())
    }

    /// The gold for selling one `item_id`. Returns `None` if that is 0, or would exceed the hero's gold limit.
    pub fn get_sale_price(&self, item_id: Id<Item>) -> Option<i64> {
        let price = self.get_resale_price(ShopItem::Item(item_id))?;
        let capped_gold = self.hero.compute_reward_totals(0, price).gold;
        (price > 0 && capped_gold == self.hero.gold + price).then_some(price)
    }

    /// Sells one `item_id` in the current town.
    pub fn sell_item(&mut self, item_id: Id<Item>) -> Result<(), TradeError> {
        if self.get_current_town().is_none() || self.hero.get_item_count(item_id) <= 0 {
            return Err(TradeError::NotAvailable);
        }
        let price = self.get_sale_price(item_id).ok_or(TradeError::NotAvailable)?;
        self.hero.consume_item(item_id);
        self.hero.add_reward(&self.content.dq1, 0, price);
        Ok(())
    }

    /// Gives the hero a found item. Better gear is equipped, and the replaced gear is traded in. An item that is of
    /// no use is converted to its resale price.
    pub(super) fn collect_loot(&mut self, shop_item_id: Id<ShopItem>) -> JourneyEvent {
        let data = &self.content.dq1;
        let quote = self.quote_purchase(shop_item_id);
        let resale_price = quote.price / 2;
        let is_rejected = match quote.error {
            Some(TradeError::AlreadyOwned) => true,
            // An item with no resale price is kept even beyond its `most`.
            Some(TradeError::InventoryFull) => {
                resale_price != 0 || quote.hero_after_purchase.items.values().any(|&count| count > MAX_ITEM_COUNT)
            }
            Some(TradeError::NotAvailable | TradeError::InsufficientGold) | None => false,
        };
        let compute_stat_total = |hero: &Hero| hero.compute_attack(data) + hero.compute_defense(data);
        if is_rejected || compute_stat_total(&quote.hero_after_purchase) < compute_stat_total(&self.hero) {
            self.hero.add_reward(data, 0, resale_price);
            return JourneyEvent::ItemTraded(shop_item_id, resale_price);
        }
        self.hero = quote.hero_after_purchase;
        self.hero.add_reward(data, 0, quote.trade_in_value);
        JourneyEvent::ItemFound(shop_item_id)
    }

    /// Pays the current town's inn, and restores HP and MP.
    pub fn stay_at_inn(&mut self) -> Result<(), TradeError> {
        let price = *self.get_current_town().ok_or(TradeError::NotAvailable)?.inn;
        if self.hero.gold < price {
            return Err(TradeError::InsufficientGold);
        }
        self.hero.gold -= price;
        self.hero.restore_hp_and_mp();
        Ok(())
    }

    /// The visited towns, each with the id of its spot.
    pub fn iter_visited_towns(&self) -> impl Iterator<Item = (Id<Spot>, &'c Town)> {
        let spots = &self.content.world.spots;
        self.visited_spot_ids.iter().filter_map(move |&spot_id| Some((spot_id, spots[spot_id].town.as_ref()?)))
    }

    /// Moves the hero from the current town to the visited town `destination_id`, free of charge.
    pub fn travel_by_coach(&mut self, destination_id: Id<Spot>) -> Result<(), TradeError> {
        let is_destination_visited = self.iter_visited_towns().any(|(town_id, _)| town_id == destination_id);
        if self.get_current_town().is_none() || !is_destination_visited {
            return Err(TradeError::NotAvailable);
        }
        self.teleport_to_town(destination_id);
        Ok(())
    }
}
