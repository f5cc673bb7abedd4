//! Which enemies a journey has at its pace.

use std::collections::BTreeSet;

use super::state::{Journey, Pace};
use crate::content::dq1::{Element, Enemy};
use crate::content::world::{Spot, Substitution};
use crate::document::Id;

impl Journey<'_> {
    fn get_substitutions(&self) -> &[Substitution] {
        if self.pace == Pace::Brisk { &self.definition.brisk_enemies } else { &[] }
    }

    /// The enemy that is met in place of `enemy_id`, which guards `guarded_spot_id` or else roams a region.
    pub fn resolve_enemy(&self, enemy_id: Id<Enemy>, guarded_spot_id: Option<Id<Spot>>) -> Id<Enemy> {
        let find_substitution =
            |spot_id| self.get_substitutions().iter().find(|entry| entry.enemy == enemy_id && entry.spot == spot_id);
        find_substitution(guarded_spot_id).or_else(|| find_substitution(None)).map_or(enemy_id, |entry| entry.with)
    }

    /// The first form of each guard.
    pub fn list_guards(&self) -> BTreeSet<Id<Enemy>> {
        let spots = self.content.world.spots.iter();
        spots.filter_map(|(spot_id, spot)| Some(self.resolve_enemy(spot.guard?, Some(spot_id)))).collect()
    }

    /// The first form of each enemy of a random encounter.
    pub fn list_roaming_enemies(&self) -> BTreeSet<Id<Enemy>> {
        let enemy_ids = self.content.world.regions.iter().flat_map(|(_, region)| region.enemies);
        enemy_ids.map(|enemy_id| self.resolve_enemy(enemy_id, None)).collect()
    }

    /// Whether any enemy of the journey has a pattern, which gives a use to techniques and to some gear.
    pub fn has_patterns(&self) -> bool {
        self.list_bestiary_enemies().into_iter().any(|enemy_id| self.content.dq1.enemies[enemy_id].pattern.is_some())
    }

    /// The rows of the bestiary: every form that can be met, and every one that has been.
    pub fn list_bestiary_enemies(&self) -> BTreeSet<Id<Enemy>> {
        let first_form_ids = self.list_roaming_enemies().into_iter().chain(self.list_guards());
        let form_ids = first_form_ids.flat_map(|enemy_id| self.content.dq1.iter_form_ids(enemy_id));
        form_ids.chain(self.bestiary.keys().copied()).collect()
    }

    /// The weaknesses of `enemy_id` that the hero has found.
    pub fn list_found_weaknesses(&self, enemy_id: Id<Enemy>) -> Vec<Id<Element>> {
        self.found_weaknesses.iter().filter(|&&(id, _)| id == enemy_id).map(|&(_, element_id)| element_id).collect()
    }
}
