//! The initial conditions of a battle.

use std::collections::BTreeMap;

use super::Bout;
use crate::content::art::Place;
use crate::content::{Content, dq1, party};
use crate::dice::Dice;
use crate::document::{BoundedInt, Id};
use crate::rules::ExpAndGold;
use crate::rules::dq1::{Duel, Hero, Matchup};
use crate::rules::party::{Encounter, PartyMember};

/// The initial combatants and the seed. Together with the commands, they determine the whole battle.
#[derive(Clone, Debug, PartialEq)]
pub enum BattleSetup {
    Duel {
        hero: Hero,
        enemy_id: Id<dq1::Enemy>,
        can_run: bool,
        place: Option<Id<Place>>,
        /// The percentages that scale the enemy's experience and its gold, in that order.
        reward_percent: ExpAndGold,
        seed: u64,
    },
    Party {
        set_id: Id<party::EnemySet>,
        fight_index: usize,
        members: Vec<PartyMember>,
        inventory: BTreeMap<Id<party::Item>, i64>,
        seed: u64,
    },
}

impl BattleSetup {
    /// The seed of the battle's dice.
    pub fn seed(&self) -> u64 {
        let (Self::Duel { seed, .. } | Self::Party { seed, .. }) = *self;
        seed
    }

    /// Builds the battle, with dice from [`BattleSetup::seed`].
    pub fn bout<'c>(&self, content: &'c Content) -> Bout<'c> {
        self.create_battle_with_dice(content, Dice::seeded(self.seed()))
    }

    /// Builds the battle with `dice` instead of the seed.
    pub fn create_battle_with_dice<'c>(&self, content: &'c Content, dice: Dice) -> Bout<'c> {
        match *self {
            Self::Duel { ref hero, enemy_id, can_run, reward_percent, .. } => {
                let mut enemy = content.dq1.enemies[enemy_id].clone();
                enemy.exp = BoundedInt::new_clamped(*enemy.exp * reward_percent.exp / 100);
                enemy.gold = BoundedInt::new_clamped(*enemy.gold * reward_percent.gold / 100);
                let matchup = Matchup::new(&content.dq1, hero.clone(), enemy);
                Bout::Duel(Duel::battle(Matchup { can_run, ..matchup }, dice))
            }
            Self::Party { set_id, fight_index, ref members, ref inventory, .. } => {
                let enemy_set = &content.party.sets[set_id];
                let encounter = Encounter {
                    data: &content.party,
                    fight: &enemy_set.fights[fight_index],
                    default_turn_system: enemy_set.turns,
                    members,
                    inventory,
                };
                Bout::Party(encounter.into_battle(dice))
            }
        }
    }

    /// The battle's scenery, if the setup or the content specifies one.
    pub fn get_place(&self, content: &Content) -> Option<Id<Place>> {
        match *self {
            Self::Duel { enemy_id, place, .. } => place.or(content.dq1.enemies[enemy_id].place),
            Self::Party { set_id, fight_index, .. } => {
                let enemy_set = &content.party.sets[set_id];
                enemy_set.fights[fight_index].place.or(enemy_set.place)
            }
        }
    }
}
