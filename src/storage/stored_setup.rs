//! The stored form of a battle's setup.

use serde::{Deserialize, Serialize};

use super::error::OpenError;
use super::heroes::{StoredHero, StoredMember, restore_party, store_party};
use super::ids::{
    FightNumber, StoredCounts, StoredId, StoredSeed, resolve_counts, resolve_fight_index, resolve_optional_id,
    store_counts, store_fight_index,
};
use crate::content::Content;
use crate::document::{BoundedInt, IdRegistry};
use crate::rules::ExpAndGold;
use crate::session::BattleSetup;

type RewardPercent = BoundedInt<0, 100_000>;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(clippy::large_enum_variant, reason = "only one instance exists at a time")]
pub(super) enum StoredSetup {
    Dq1 {
        hero: StoredHero,
        #[serde(rename = "enemy")]
        enemy_id: StoredId,
        can_run: bool,
        #[serde(rename = "place")]
        place_id: Option<StoredId>,
        /// `(exp_percent, gold_percent)`.
        reward_percent: (RewardPercent, RewardPercent),
        seed: StoredSeed,
    },
    Party {
        #[serde(rename = "set")]
        set_id: StoredId,
        #[serde(rename = "fight")]
        fight_number: FightNumber,
        members: Vec<StoredMember>,
        #[serde(rename = "stock")]
        inventory: StoredCounts,
        seed: StoredSeed,
    },
}

impl StoredSetup {
    pub fn new(registry: &IdRegistry, setup: &BattleSetup) -> Self {
        match setup {
            BattleSetup::Duel { hero, enemy_id, can_run, place: place_id, reward_percent, seed } => {
                let ExpAndGold { exp: exp_percent, gold: gold_percent } = *reward_percent;
                Self::Dq1 {
                    hero: StoredHero::new(registry, hero),
                    enemy_id: StoredId::new(registry, *enemy_id),
                    can_run: *can_run,
                    place_id: place_id.map(|id| StoredId::new(registry, id)),
                    reward_percent: (BoundedInt::new_clamped(exp_percent), BoundedInt::new_clamped(gold_percent)),
                    seed: StoredSeed(*seed),
                }
            }
            BattleSetup::Party { set_id, fight_index, members, inventory, seed } => Self::Party {
                set_id: StoredId::new(registry, *set_id),
                fight_number: store_fight_index(*fight_index),
                members: store_party(registry, members),
                inventory: store_counts(registry, inventory),
                seed: StoredSeed(*seed),
            },
        }
    }

    pub fn to_setup(&self, content: &Content) -> Result<BattleSetup, OpenError> {
        let registry = &*content.names;
        match self {
            Self::Dq1 { hero, enemy_id, can_run, place_id, reward_percent, seed: StoredSeed(seed) } => {
                let (exp_percent, gold_percent) = *reward_percent;
                Ok(BattleSetup::Duel {
                    hero: hero.to_hero(registry)?,
                    enemy_id: enemy_id.resolve(registry)?,
                    can_run: *can_run,
                    place: resolve_optional_id(registry, place_id)?,
                    reward_percent: ExpAndGold { exp: *exp_percent, gold: *gold_percent },
                    seed: *seed,
                })
            }
            Self::Party { set_id: stored_set_id, fight_number, members, inventory, seed: StoredSeed(seed) } => {
                let set_id = stored_set_id.resolve(registry)?;
                let fight_count = content.party.sets[set_id].fights.len();
                Ok(BattleSetup::Party {
                    set_id,
                    fight_index: resolve_fight_index(stored_set_id, *fight_number, fight_count)?,
                    members: restore_party(registry, members)?,
                    inventory: resolve_counts(registry, inventory)?,
                    seed: *seed,
                })
            }
        }
    }
}
