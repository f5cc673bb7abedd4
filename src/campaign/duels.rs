//! One hero's run through a `dq1` enemy set.

use std::sync::Arc;

use super::transition::{FleeFlags, RunTransition};
use crate::battle::{Battle, Command, Outcome};
use crate::content::Content;
use crate::content::art::Place;
use crate::content::dq1::{Enemy, EnemySet, Fight};
use crate::dice::{Dice, derive_seed};
use crate::document::Id;
use crate::rules::ExpAndGold;
use crate::rules::dq1::{Duel, Hero};
use crate::session::BattleSetup;

/// Limits the size of a save. Battles beyond it do not count toward the rank.
const MAX_RECORDED_COMMANDS: usize = 1000;

/// The state at the start of a fight, which a defeat restores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RetryCheckpoint {
    /// The enemy's first form.
    pub enemy_id: Id<Enemy>,
    pub hero: Hero,
}

/// A finished battle, from which a run's rank is computed.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedBattle {
    pub fight_index: usize,
    pub setup: BattleSetup,
    pub commands: Vec<Command>,
}

/// A hero and its progress through a list of fights.
#[derive(Clone, Debug)]
pub struct Duels<'c> {
    pub content: &'c Content,
    /// `Some` if `fights` is a whole enemy set.
    pub set_id: Option<Id<EnemySet>>,
    pub fights: Arc<[Fight]>,
    pub fight_index: usize,
    pub hero: Hero,
    /// The hero just after the last battle's reward, before any rest; `None` after a defeat.
    pub hero_after_reward: Option<Hero>,
    pub flee_flags: FleeFlags,
    /// The battles that [`Duels::record_battle`] has been given.
    pub played_battles: Vec<PlayedBattle>,
    /// Whether the hero is raised to each fight's `level` and `exp`.
    pub(crate) should_apply_fight_levels: bool,
    /// The scenery of fights that have no `place`.
    default_place_id: Option<Id<Place>>,
    pub(crate) enemy_id: Id<Enemy>,
    pub(crate) retry_checkpoint: RetryCheckpoint,
    pub(crate) seed: u64,
    pub(crate) battle_count: u64,
}

impl<'c> Duels<'c> {
    /// Starts a run through `fights`, which must not be empty.
    pub fn new(
        content: &'c Content,
        fights: &[Fight],
        default_place_id: Option<Id<Place>>,
        hero: Hero,
        should_apply_fight_levels: bool,
        seed: u64,
    ) -> Self {
        let enemy_id = fights[0].get_possible_enemies()[0];
        let mut run = Self {
            content,
            set_id: None,
            flee_flags: FleeFlags::default(),
            played_battles: Vec::new(),
            fights: fights.into(),
            fight_index: 0,
            hero_after_reward: None,
            retry_checkpoint: RetryCheckpoint { enemy_id, hero: hero.clone() },
            hero,
            should_apply_fight_levels,
            default_place_id,
            enemy_id,
            seed,
            battle_count: 0,
        };
        run.prepare_fight();
        run
    }

    /// Starts a run through all the fights of the set `set_id`.
    pub fn from_set(
        content: &'c Content,
        set_id: Id<EnemySet>,
        hero: Hero,
        should_apply_fight_levels: bool,
        seed: u64,
    ) -> Self {
        let set = &content.dq1.sets[set_id];
        let run = Self::new(content, &set.fights, set.place, hero, should_apply_fight_levels, seed);
        Self { set_id: Some(set_id), ..run }
    }

    pub(super) fn with_content(self, content: &Content) -> Duels<'_> {
        Duels {
            content,
            set_id: self.set_id,
            fights: self.fights,
            fight_index: self.fight_index,
            hero: self.hero,
            hero_after_reward: self.hero_after_reward,
            flee_flags: self.flee_flags,
            played_battles: self.played_battles,
            should_apply_fight_levels: self.should_apply_fight_levels,
            default_place_id: self.default_place_id,
            enemy_id: self.enemy_id,
            retry_checkpoint: self.retry_checkpoint,
            seed: self.seed,
            battle_count: self.battle_count,
        }
    }

    pub(super) fn with_seed(&self, seed: u64) -> Self {
        let mut run = Self { seed, ..self.clone() };
        run.prepare_fight();
        run
    }

    /// Applies the current fight's `level`, `exp` and `rest`, rolls its enemy, and records the retry checkpoint.
    pub(crate) fn prepare_fight(&mut self) {
        let data = &self.content.dq1;
        let fight = &self.fights[self.fight_index];
        if self.should_apply_fight_levels {
            if let Some(level) = fight.level
                && *level > self.hero.level
            {
                self.hero = Hero { gold: self.hero.gold, ..Hero::at_level(data, *level, self.hero.name.take()) };
            }
            if *fight.exp > self.hero.exp {
                self.hero.add_reward(data, *fight.exp - self.hero.exp, 0);
            }
        }
        if fight.rest {
            self.hero.restore_hp_and_mp();
        }
        let enemy_ids = fight.get_possible_enemies();
        let mut dice = Dice::seeded(derive_seed(!self.seed, self.fight_index as u64));
        let enemy_index = dice.roll_between("one of", 0, enemy_ids.len() as i64 - 1) as usize;
        self.enemy_id = enemy_ids[enemy_index];
        self.retry_checkpoint = RetryCheckpoint { enemy_id: self.enemy_id, hero: self.hero.clone() };
    }

    /// The setup of the next battle.
    pub fn setup(&self) -> BattleSetup {
        let fight = &self.fights[self.fight_index];
        BattleSetup::Duel {
            hero: self.hero.clone(),
            enemy_id: self.enemy_id,
            can_run: fight.can_run,
            place: fight.place.or(self.default_place_id),
            reward_percent: ExpAndGold::FULL_PERCENT,
            seed: derive_seed(self.seed, self.battle_count),
        }
    }

    /// Keeps the `commands` of the current battle, before its result is applied. A single fight keeps none.
    pub fn record_battle(&mut self, commands: &[Command]) {
        let stored_count: usize = self.played_battles.iter().map(|battle| battle.commands.len() + 1).sum();
        if self.set_id.is_some() && stored_count + commands.len() < MAX_RECORDED_COMMANDS {
            let battle =
                PlayedBattle { fight_index: self.fight_index, setup: self.setup(), commands: commands.to_vec() };
            self.played_battles.push(battle);
        }
    }

    /// Updates the run from a finished `battle`. A defeat or a stalemate resets the fight, with full HP and MP.
    pub fn apply_battle_result(&mut self, battle: &Battle<Duel>) -> RunTransition {
        self.battle_count += 1;
        self.hero_after_reward = None;
        let Some(outcome) = battle.outcome().filter(|&outcome| outcome != Outcome::Defeat) else {
            self.enemy_id = self.retry_checkpoint.enemy_id;
            self.hero = self.retry_checkpoint.hero.clone();
            self.hero.restore_hp_and_mp();
            return RunTransition::Lost;
        };
        self.flee_flags.record_outcome(outcome);
        let (hero, next_form_id) = Duel::compute_hero_and_next_form(battle);
        self.hero_after_reward = Some(hero.clone());
        self.hero = hero;
        if let Some(next_form_id) = next_form_id {
            self.enemy_id = next_form_id;
            return RunTransition::NextForm;
        }
        if self.fight_index + 1 == self.fights.len() {
            return RunTransition::Cleared;
        }
        self.fight_index += 1;
        self.prepare_fight();
        RunTransition::NextFight
    }
}
