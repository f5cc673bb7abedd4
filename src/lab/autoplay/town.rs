//! Decisions in a town: resting, shopping and taking the coach.

use super::player::{Autoplayer, RoutePurpose};
use crate::campaign::journey::Journey;
use crate::content::dq1::{Dq1Data, Effect};
use crate::content::world::{ShopItem, Spot};
use crate::document::Id;
use crate::rules::dq1::Hero;

/// The score of a useful consumable item. A gear upgrade scores more.
const CONSUMABLE_SCORE: i64 = 1;

struct PurchaseCandidate {
    town_id: Id<Spot>,
    shop_item_id: Id<ShopItem>,
    score: i64,
}

fn compute_gear_score(data: &Dq1Data, hero: &Hero) -> i64 {
    let has_spell_resistance = hero.armor.is_some_and(|armor_id| data.armor[armor_id].resists_spells);
    3 * hero.compute_attack(data) + 2 * hero.compute_defense(data) + 4 * i64::from(has_spell_resistance)
}

impl Autoplayer<'_> {
    /// If the hero is in a town: rests, shops in every visited town, and takes the coach to the town that is nearest
    /// to the next goal.
    pub fn visit_town(&mut self) {
        if self.journey.get_current_town().is_none() {
            return;
        }
        let town_ids = self.list_towns_by_inn_price();
        self.rest_if_needed(town_ids[0]);
        while let Some(purchase) = self.find_best_purchase() {
            self.travel_to_town(purchase.town_id);
            if self.journey.buy_item(purchase.shop_item_id).is_ok() {
                self.report.record_command("buy");
            }
        }
        if let Some(nearest_town_id) = town_ids.into_iter().min_by_key(|&town_id| self.count_steps_to_goal(town_id)) {
            self.travel_to_town(nearest_town_id);
        }
        self.route.clear();
        self.route_purpose = RoutePurpose::Goal;
    }

    fn list_towns_by_inn_price(&self) -> Vec<Id<Spot>> {
        let mut towns: Vec<_> = self.journey.iter_visited_towns().collect();
        towns.sort_by_key(|(_, town)| town.inn);
        towns.into_iter().map(|(town_id, _)| town_id).collect()
    }

    /// Stays at the current town's inn, or at that of `cheapest_town_id` if the hero cannot afford it.
    fn rest_if_needed(&mut self, cheapest_town_id: Id<Spot>) {
        let hero = &self.journey.hero;
        if hero.hp >= hero.max_hp && hero.mp >= hero.max_mp {
            return;
        }
        let can_afford_current_inn = self.journey.get_current_town().is_some_and(|town| *town.inn <= hero.gold);
        if !can_afford_current_inn {
            self.travel_to_town(cheapest_town_id);
        }
        if self.journey.stay_at_inn().is_ok() {
            self.report.record_command("inn");
        }
    }

    /// The length of the route from `town_id` to the next goal, or `usize::MAX` if there is none.
    fn count_steps_to_goal(&self, town_id: Id<Spot>) -> usize {
        let location_index = &self.journey.location_index;
        let goal_square = self.journey.find_next_goal().map(|goal| location_index.get_square(goal.spot));
        let journey_from_town = Journey { position: location_index.get_square(town_id), ..self.journey.clone() };
        journey_from_town.find_route(|square| Some(square) == goal_square).map_or(usize::MAX, |route| route.len())
    }

    fn travel_to_town(&mut self, town_id: Id<Spot>) {
        if town_id != self.journey.last_town_id && self.journey.travel_by_coach(town_id).is_ok() {
            self.report.record_command("coach");
        }
    }

    /// Whether a visited town sells an affordable gear upgrade.
    pub fn can_buy_better_gear(&self) -> bool {
        self.find_best_purchase().is_some_and(|purchase| purchase.score > CONSUMABLE_SCORE)
    }

    /// The purchase with the highest score in any visited town. A tie prefers the last town.
    fn find_best_purchase(&self) -> Option<PurchaseCandidate> {
        let candidates = self.journey.iter_visited_towns().flat_map(|(town_id, town)| {
            town.sells.iter().filter_map(move |&shop_item_id| {
                Some(PurchaseCandidate { town_id, shop_item_id, score: self.score_purchase(shop_item_id)? })
            })
        });
        candidates.max_by_key(|candidate| (candidate.score, candidate.town_id == self.journey.last_town_id))
    }

    /// Returns `None` if `shop_item_id` cannot be bought, or its score is not positive.
    fn score_purchase(&self, shop_item_id: Id<ShopItem>) -> Option<i64> {
        let Journey { content, hero, .. } = &self.journey;
        let quote = self.journey.quote_purchase(shop_item_id);
        if quote.error.is_some() {
            return None;
        }
        let mut score =
            compute_gear_score(&content.dq1, &quote.hero_after_purchase) - compute_gear_score(&content.dq1, hero);
        // A consumable may cost at most a third of the hero's gold.
        if 3 * quote.price <= hero.gold && self.is_useful_consumable(shop_item_id) {
            score += CONSUMABLE_SCORE;
        }
        (score > 0).then_some(score)
    }

    /// Whether `shop_item_id` heals, or gives light to a hero that has no other source of it.
    fn is_useful_consumable(&self, shop_item_id: Id<ShopItem>) -> bool {
        let content = self.journey.content;
        let ShopItem::Item(item_id) = content.world.shop_items[shop_item_id] else { return false };
        match content.dq1.items[item_id].ability.effect {
            Effect::Heal => true,
            Effect::Light => {
                !self.journey.list_abilities().iter().any(|ability| ability.properties.effect == Effect::Light)
            }
            _ => false,
        }
    }
}
