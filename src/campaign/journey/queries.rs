//! Facts that the rules derive from a journey's state, for a front end to show.

use super::state::Journey;
use super::town::PurchaseQuote;
use crate::content::world::{Npc, Spot, Town};
use crate::document::{DisplayName, DisplayText, Id};

impl<'c> Journey<'c> {
    /// The name of the current town, or else of the current region.
    pub fn get_location_name(&self) -> &'c DisplayName {
        self.get_current_town().map_or(&self.get_current_region().name, |town| &town.name)
    }

    /// Whether the hero is on a dark map without a light.
    pub fn is_in_darkness(&self) -> bool {
        self.get_current_map().dark && self.light_radius == 0
    }

    pub fn has_full_hp_and_mp(&self) -> bool {
        self.hero.hp == self.hero.max_hp && self.hero.mp == self.hero.max_mp
    }

    /// The gold that the hero lacks for the inn of `town`. It is not positive if the hero can pay.
    pub fn compute_inn_shortfall(&self, town: &Town) -> i64 {
        *town.inn - self.hero.gold
    }

    /// The gold that the hero lacks for `quote`, after the trade-in. It is not positive if the hero can pay.
    pub fn compute_purchase_shortfall(&self, quote: &PurchaseQuote) -> i64 {
        quote.price - quote.trade_in_value - self.hero.gold
    }

    /// The visited towns, except the one that the hero entered last.
    pub fn iter_coach_destinations(&self) -> impl Iterator<Item = (Id<Spot>, &'c Town)> {
        self.iter_visited_towns().filter(|&(spot_id, _)| spot_id != self.last_town_id)
    }

    /// `person.then` once the spot `person.after` has been visited, and `person.says` otherwise.
    pub fn select_speech<'p>(&self, person: &'p Npc) -> &'p DisplayText {
        let has_visited_spot = person.after.is_some_and(|spot_id| self.visited_spot_ids.contains(&spot_id));
        person.then.as_ref().filter(|_| has_visited_spot).unwrap_or(&person.says)
    }
}
