//! The list of battlers and factions.

use std::ops::{Index, IndexMut};

use super::{Allegiance, Battler, BattlerId, Faction, FactionId};

/// All battlers, in battler order: factions as listed, then members as listed.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    factions: Vec<Faction>,
    battlers: Vec<Battler>,
}

impl Roster {
    /// Appends a faction and its `members`.
    pub fn with_faction(
        mut self,
        name: impl Into<String>,
        allegiance: Allegiance,
        members: impl IntoIterator<Item = Battler>,
    ) -> Self {
        let faction = FactionId(self.factions.len());
        self.factions.push(Faction { name: name.into(), allegiance });
        self.battlers.extend(members.into_iter().map(|member| Battler { faction, ..member }));
        self
    }

    /// In the order of their [`FactionId`]s.
    pub fn factions(&self) -> &[Faction] {
        &self.factions
    }

    /// `None` if `battler_id` is out of range.
    pub fn get(&self, battler_id: BattlerId) -> Option<&Battler> {
        self.battlers.get(battler_id.0)
    }

    /// All battlers in battler order, including knocked-out and hidden ones.
    pub fn iter_ids(&self) -> impl DoubleEndedIterator<Item = BattlerId> + ExactSizeIterator + Clone + use<> {
        (0..self.battlers.len()).map(BattlerId)
    }

    /// The battlers that are neither hidden nor knocked out.
    pub fn active(&self) -> impl Iterator<Item = BattlerId> + Clone {
        self.iter_ids().filter(|&battler_id| self[battler_id].is_active())
    }

    /// The allegiance of the battler's faction.
    pub fn allegiance(&self, battler_id: BattlerId) -> Allegiance {
        self.factions[self[battler_id].faction.0].allegiance
    }

    /// The battlers with `allegiance`, active or not.
    pub fn iter_by_allegiance(&self, allegiance: Allegiance) -> impl Iterator<Item = BattlerId> + Clone {
        self.iter_ids().filter(move |&battler_id| self.allegiance(battler_id) == allegiance)
    }

    /// Whether both battlers belong to the same faction.
    #[inline]
    pub fn are_allies(&self, first_id: BattlerId, second_id: BattlerId) -> bool {
        self[first_id].faction == self[second_id].faction
    }

    /// Whether the battlers belong to different factions, neither of which is neutral.
    #[inline]
    pub fn are_enemies(&self, first_id: BattlerId, second_id: BattlerId) -> bool {
        !self.are_allies(first_id, second_id)
            && self.allegiance(first_id) != Allegiance::Neutral
            && self.allegiance(second_id) != Allegiance::Neutral
    }

    /// Assigns the letters A, B, C in battler order to battlers that share a name.
    pub(super) fn label_duplicate_names(&mut self) {
        for battler_id in self.iter_ids() {
            let duplicates = self.iter_ids().filter(|&other_id| self[other_id].name == self[battler_id].name);
            let has_duplicate_name = duplicates.clone().count() > 1;
            let letter_index = duplicates.filter(|&other_id| other_id < battler_id).count();
            self[battler_id].letter = if has_duplicate_name { ('A'..='Z').nth(letter_index) } else { None };
        }
    }
}

impl Index<BattlerId> for Roster {
    type Output = Battler;

    fn index(&self, battler_id: BattlerId) -> &Battler {
        &self.battlers[battler_id.0]
    }
}

impl IndexMut<BattlerId> for Roster {
    fn index_mut(&mut self, battler_id: BattlerId) -> &mut Battler {
        &mut self.battlers[battler_id.0]
    }
}
