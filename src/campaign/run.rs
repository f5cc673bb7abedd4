//! A run through an enemy set of either rule set.

use super::duels::Duels;
use super::gauntlet::Gauntlet;
use super::transition::RunTransition;
use crate::battle::Outcome;
use crate::content::{Content, dq1, party};
use crate::document::Id;
use crate::pack::RuleSet;
use crate::session::{BattleSetup, Bout};

/// The id of an enemy set of either rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetId {
    Dq1(Id<dq1::EnemySet>),
    Party(Id<party::EnemySet>),
}

impl SetId {
    /// The set's rule set, and its id as packs write it.
    pub fn resolve_name(self, content: &Content) -> (RuleSet, &str) {
        match self {
            Self::Dq1(id) => (RuleSet::Dq1, content.names.get_id_str(id)),
            Self::Party(id) => (RuleSet::Party, content.names.get_id_str(id)),
        }
    }
}

/// A run in progress, under either rule set.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "only one instance exists at a time")]
pub enum Run<'c> {
    Duels(Duels<'c>),
    Gauntlet(Gauntlet<'c>),
}

impl<'c> Run<'c> {
    /// The content that the run borrows.
    pub fn content(&self) -> &'c Content {
        match self {
            Self::Duels(run) => run.content,
            Self::Gauntlet(run) => run.content,
        }
    }

    /// The same run, borrowing `content` instead. `content` must be the run's own content or a copy of it.
    pub fn with_content(self, content: &Content) -> Run<'_> {
        match self {
            Self::Duels(run) => Run::Duels(run.with_content(content)),
            Self::Gauntlet(run) => Run::Gauntlet(run.with_content(content)),
        }
    }

    /// A copy with another `seed`. The run must not have started.
    pub fn with_seed(&self, seed: u64) -> Self {
        match self {
            Self::Duels(run) => Self::Duels(run.with_seed(seed)),
            Self::Gauntlet(run) => Self::Gauntlet(Gauntlet { seed, ..run.clone() }),
        }
    }

    /// The setup of the next battle.
    pub fn setup(&self) -> BattleSetup {
        match self {
            Self::Duels(run) => run.setup(),
            Self::Gauntlet(run) => run.setup(),
        }
    }

    /// Updates the run from a finished `battle`.
    pub fn apply_battle_result(&mut self, battle: &Bout) -> RunTransition {
        match (self, battle) {
            (Self::Duels(run), Bout::Duel(battle)) => run.apply_battle_result(battle),
            (Self::Gauntlet(run), Bout::Party(battle)) => run.apply_battle_result(battle),
            _ => RunTransition::Lost,
        }
    }

    /// The outcome of a run whose last fight is over. It is a victory only if neither side fled from any fight.
    pub fn get_outcome(&self) -> Outcome {
        let flee_flags = match self {
            Self::Duels(run) => run.flee_flags,
            Self::Gauntlet(run) => run.flee_flags,
        };
        if flee_flags.has_hero_fled {
            Outcome::Fled
        } else if flee_flags.has_enemy_fled {
            Outcome::EnemyFled
        } else {
            Outcome::Victory
        }
    }

    /// The id of the enemy set, if the run covers all of its fights.
    pub fn get_whole_set(&self) -> Option<SetId> {
        match self {
            Self::Duels(run) => run.set_id.map(SetId::Dq1),
            Self::Gauntlet(run) => {
                let set_fight_count = run.content.party.sets[run.set_id].fights.len();
                (run.fight_range.len() == set_fight_count).then_some(SetId::Party(run.set_id))
            }
        }
    }

    /// The `hint` of the next fight.
    pub fn get_hint(&self) -> Option<&str> {
        match self {
            Self::Duels(run) => run.fights[run.fight_index].hint.as_deref(),
            Self::Gauntlet(run) => run.get_current_fight().hint.as_deref(),
        }
    }

    /// The index of the next fight within the run.
    pub fn get_fight_index(&self) -> usize {
        match self {
            Self::Duels(run) => run.fight_index,
            Self::Gauntlet(run) => run.fight_index - run.fight_range.start,
        }
    }

    pub fn get_fight_count(&self) -> usize {
        match self {
            Self::Duels(run) => run.fights.len(),
            Self::Gauntlet(run) => run.fight_range.len(),
        }
    }
}
