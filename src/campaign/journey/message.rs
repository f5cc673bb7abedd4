//! Pending messages for the player. A message holds ids and indexes, so it can be saved and shown in any language.

use serde::{Deserialize, Serialize};

use super::event::JourneyEvent;
use super::state::Journey;
use crate::content::world::{ShopItem, Spot};
use crate::document::Id;

/// One page that waits for a key press. It is generic over the id types so that a save can use text ids.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum JourneyMessage<SpotId = Id<Spot>, ShopItemId = Id<ShopItem>> {
    /// The page of the opening with this index.
    Opening(usize),
    /// The page of the ending with this index.
    Ending(usize),
    Statistics,
    Challenge(SpotId),
    Locked(SpotId),
    Reached(SpotId),
    Loot(Vec<Loot<ShopItemId>>),
    Died {
        gold_lost: i64,
    },
    CoachAvailable,
    /// The dialogue of the person with this index in the current town.
    Speech(usize),
    Status,
}

/// Gold or an item that was found at a spot.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Loot<ShopItemId = Id<ShopItem>> {
    Gold(i64),
    #[serde(rename = "kept")]
    Item(ShopItemId),
    /// The item was converted to this amount of gold.
    Traded(ShopItemId, i64),
}

impl<SpotId, ShopItemId> JourneyMessage<SpotId, ShopItemId> {
    /// Converts the message's ids to other types. Returns `None` if any conversion does.
    pub fn map_ids<NewSpotId, NewShopItemId>(
        &self,
        convert_spot_id: impl Fn(&SpotId) -> Option<NewSpotId>,
        convert_item_id: impl Fn(&ShopItemId) -> Option<NewShopItemId>,
    ) -> Option<JourneyMessage<NewSpotId, NewShopItemId>> {
        let convert_loot = |loot: &Loot<ShopItemId>| match loot {
            Loot::Gold(gold) => Some(Loot::Gold(*gold)),
            Loot::Item(item_id) => Some(Loot::Item(convert_item_id(item_id)?)),
            Loot::Traded(item_id, gold) => Some(Loot::Traded(convert_item_id(item_id)?, *gold)),
        };
        Some(match self {
            Self::Opening(page_index) => JourneyMessage::Opening(*page_index),
            Self::Ending(page_index) => JourneyMessage::Ending(*page_index),
            Self::Statistics => JourneyMessage::Statistics,
            Self::Challenge(spot_id) => JourneyMessage::Challenge(convert_spot_id(spot_id)?),
            Self::Locked(spot_id) => JourneyMessage::Locked(convert_spot_id(spot_id)?),
            Self::Reached(spot_id) => JourneyMessage::Reached(convert_spot_id(spot_id)?),
            Self::Loot(loot) => JourneyMessage::Loot(loot.iter().map(convert_loot).collect::<Option<_>>()?),
            Self::Died { gold_lost } => JourneyMessage::Died { gold_lost: *gold_lost },
            Self::CoachAvailable => JourneyMessage::CoachAvailable,
            Self::Speech(person_index) => JourneyMessage::Speech(*person_index),
            Self::Status => JourneyMessage::Status,
        })
    }
}

impl Journey<'_> {
    /// The messages for the `events` of one action, in display order.
    pub fn list_messages(&self, events: &[JourneyEvent]) -> Vec<JourneyMessage> {
        let mut messages = Vec::new();
        let mut loot = Vec::new();
        for &event in events {
            match event {
                JourneyEvent::EncounterStarted => {
                    if let Some(spot_id) = self.pending_encounter.and_then(|encounter| encounter.guarded_spot_id) {
                        messages.push(JourneyMessage::Challenge(spot_id));
                    }
                }
                JourneyEvent::Locked(spot_id) => messages.push(JourneyMessage::Locked(spot_id)),
                JourneyEvent::SpotReached(spot_id) => messages.push(JourneyMessage::Reached(spot_id)),
                JourneyEvent::GoldFound(gold) => loot.push(Loot::Gold(gold)),
                JourneyEvent::ItemFound(item_id) => loot.push(Loot::Item(item_id)),
                JourneyEvent::ItemTraded(item_id, gold) => loot.push(Loot::Traded(item_id, gold)),
                JourneyEvent::Died { gold_lost } => {
                    messages.push(JourneyMessage::Died { gold_lost });
                    if self.iter_visited_towns().count() > 1 {
                        messages.push(JourneyMessage::CoachAvailable);
                    }
                }
                JourneyEvent::Blocked
                | JourneyEvent::TerrainDamage(_)
                | JourneyEvent::RepelExpired
                | JourneyEvent::FullyRestored
                | JourneyEvent::PassageEntered
                | JourneyEvent::TownEntered(_) => {}
            }
        }
        if !loot.is_empty() {
            messages.push(JourneyMessage::Loot(loot));
        }
        if self.definition.goals.last().is_some_and(|goal| events.contains(&JourneyEvent::SpotReached(goal.spot))) {
            messages.extend((0..self.definition.ending.len()).map(JourneyMessage::Ending));
            messages.push(JourneyMessage::Statistics);
        }
        messages
    }
}
