//! The stored forms of runs through an enemy set.

use serde::{Deserialize, Serialize};

use super::battle_record::BattleRecord;
use super::error::OpenError;
use super::heroes::{StoredHero, StoredMember, restore_party, store_party};
use super::ids::{
    FightNumber, StoredCounts, StoredId, StoredSeed, resolve_counts, resolve_fight_index, resolve_ids, store_counts,
    store_fight_index, store_ids,
};
use super::stored_setup::StoredSetup;
use crate::campaign::{Duels, FleeFlags, Gauntlet, PlayedBattle, RetryCheckpoint};
use crate::content::{Content, dq1};
use crate::document::{BoundedInt, Id};

#[derive(Deserialize, Serialize)]
pub(super) struct StoredGauntlet {
    #[serde(rename = "set")]
    set_id: StoredId,
    #[serde(rename = "fight")]
    fight_number: FightNumber,
    members: Vec<StoredMember>,
    #[serde(rename = "stock")]
    inventory: StoredCounts,
    gold: BoundedInt<0, 999_999_999_999>,
    #[serde(rename = "offer")]
    offered_reward_ids: Vec<StoredId>,
    seed: StoredSeed,
    #[serde(rename = "battles")]
    battle_count: u32,
    #[serde(rename = "escapes", default)]
    flee_flags: FleeFlags,
}

impl StoredGauntlet {
    pub fn new(run: &Gauntlet) -> Self {
        let registry = &*run.content.names;
        Self {
            set_id: StoredId::new(registry, run.set_id),
            fight_number: store_fight_index(run.fight_index),
            members: store_party(registry, &run.members),
            inventory: store_counts(registry, &run.inventory),
            gold: BoundedInt::new_clamped(run.gold),
            offered_reward_ids: store_ids(registry, &run.offered_reward_ids),
            seed: StoredSeed(run.seed),
            battle_count: run.battle_count as u32,
            flee_flags: run.flee_flags,
        }
    }

    pub fn to_gauntlet<'c>(&self, content: &'c Content) -> Result<Gauntlet<'c>, OpenError> {
        let registry = &*content.names;
        let initial_run = Gauntlet::new(content, self.set_id.resolve(registry)?, None, None, self.seed.into());
        Ok(Gauntlet {
            fight_index: resolve_fight_index(&self.set_id, self.fight_number, initial_run.fight_range.len())?,
            members: restore_party(registry, &self.members)?,
            inventory: resolve_counts(registry, &self.inventory)?,
            gold: *self.gold,
            offered_reward_ids: resolve_ids(registry, &self.offered_reward_ids)?,
            battle_count: self.battle_count.into(),
            flee_flags: self.flee_flags,
            ..initial_run
        })
    }
}

#[derive(Deserialize, Serialize)]
struct StoredBattle {
    #[serde(rename = "fight")]
    fight_number: FightNumber,
    setup: StoredSetup,
    record: BattleRecord,
}

impl StoredBattle {
    fn new(content: &Content, battle: &PlayedBattle) -> Self {
        Self {
            fight_number: store_fight_index(battle.fight_index),
            setup: StoredSetup::new(&content.names, &battle.setup),
            record: BattleRecord::new(content, &battle.setup, &battle.commands),
        }
    }

    /// `None` if the content has changed so that the battle would go differently.
    fn to_battle(&self, content: &Content) -> Option<PlayedBattle> {
        let setup = self.setup.to_setup(content).ok()?;
        let (session, divergence) = self.record.replay_battle(content, &setup);
        let fight_index = *self.fight_number as usize - 1;
        divergence.is_none().then(|| PlayedBattle { fight_index, commands: session.commands().to_vec(), setup })
    }
}

#[derive(Deserialize, Serialize)]
pub(super) struct StoredDuels {
    #[serde(rename = "set")]
    set_id: StoredId,
    #[serde(rename = "fight")]
    fight_number: FightNumber,
    hero: StoredHero,
    /// The form that is fought next.
    #[serde(rename = "enemy")]
    enemy_id: StoredId,
    /// With `retry_enemy_id`, the run's [`RetryCheckpoint`].
    #[serde(rename = "first_hero")]
    retry_hero: StoredHero,
    #[serde(rename = "first_enemy")]
    retry_enemy_id: StoredId,
    #[serde(rename = "follows_levels")]
    should_apply_fight_levels: bool,
    seed: StoredSeed,
    #[serde(rename = "battles")]
    battle_count: u32,
    #[serde(rename = "escapes")]
    flee_flags: FleeFlags,
    #[serde(rename = "played", default)]
    played_battles: Vec<StoredBattle>,
}

impl StoredDuels {
    pub fn new(run: &Duels, set_id: Id<dq1::EnemySet>) -> Self {
        let registry = &*run.content.names;
        Self {
            set_id: StoredId::new(registry, set_id),
            fight_number: store_fight_index(run.fight_index),
            hero: StoredHero::new(registry, &run.hero),
            enemy_id: StoredId::new(registry, run.enemy_id),
            retry_hero: StoredHero::new(registry, &run.retry_checkpoint.hero),
            retry_enemy_id: StoredId::new(registry, run.retry_checkpoint.enemy_id),
            should_apply_fight_levels: run.should_apply_fight_levels,
            played_battles: run.played_battles.iter().map(|battle| StoredBattle::new(run.content, battle)).collect(),
            seed: StoredSeed(run.seed),
            battle_count: run.battle_count as u32,
            flee_flags: run.flee_flags,
        }
    }

    pub fn to_duels<'c>(&self, content: &'c Content) -> Result<Duels<'c>, OpenError> {
        let registry = &*content.names;
        let retry_hero = self.retry_hero.to_hero(registry)?;
        let set_id = self.set_id.resolve(registry)?;
        let mut run =
            Duels::from_set(content, set_id, retry_hero.clone(), self.should_apply_fight_levels, self.seed.into());
        run.fight_index = resolve_fight_index(&self.set_id, self.fight_number, run.fights.len())?;
        run.battle_count = self.battle_count.into();
        run.flee_flags = self.flee_flags;
        run.played_battles = self.played_battles.iter().filter_map(|battle| battle.to_battle(content)).collect();
        if let Ok(retry_enemy_id) = self.retry_enemy_id.resolve(registry)
            && run.fights[run.fight_index].get_possible_enemies().contains(&retry_enemy_id)
            && let Ok(enemy_id) = self.enemy_id.resolve(registry)
        {
            run.hero = self.hero.to_hero(registry)?;
            run.enemy_id = enemy_id;
            run.retry_checkpoint = RetryCheckpoint { enemy_id: retry_enemy_id, hero: retry_hero };
        } else {
            // The pack has changed this fight's enemy, so the fight restarts.
            run.hero = retry_hero;
            run.prepare_fight();
        }
        Ok(run)
    }
}
