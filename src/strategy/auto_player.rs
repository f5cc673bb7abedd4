//! Chooses commands for a battle of either rule set.

use super::duel::{Plan, Strategy};
use super::{auto, party};
use crate::battle::{BattlerId, Command};
use crate::content::party::Strategy as PartyStrategy;
use crate::rules::dq1::Matchup;
use crate::session::Bout;
use crate::solver::SolverError;

/// An automatic player for one battle. It caches the [`Plan`] of its first duel, so each duel needs a new player.
#[derive(Clone, Debug)]
pub struct AutoPlayer {
    duel_strategy: Strategy,
    party_strategy: Option<PartyStrategy>,
    plan: Option<Plan>,
}

impl AutoPlayer {
    /// `duel_strategy` defaults to [`Strategy::Auto`], and `party_strategy` to [`auto::choose`] with steps allowed.
    pub fn new(duel_strategy: Option<&Strategy>, party_strategy: Option<&PartyStrategy>) -> Self {
        Self {
            duel_strategy: duel_strategy.cloned().unwrap_or(Strategy::Auto),
            party_strategy: party_strategy.cloned(),
            plan: None,
        }
    }

    /// Builds the plan now if `bout` is a duel, so that a [`SolverError`] is reported before the battle starts.
    pub fn prepare_plan(&mut self, bout: &Bout) -> Result<(), SolverError> {
        if let Bout::Duel(battle) = bout {
            self.get_or_build_plan(&battle.rules.matchup)?;
        }
        Ok(())
    }

    /// Returns a legal command for `actor`, the hero that `bout` is waiting for.
    pub fn choose_command(&mut self, bout: &Bout, actor: BattlerId) -> Result<Command, SolverError> {
        Ok(match bout {
            Bout::Duel(battle) => self.get_or_build_plan(&battle.rules.matchup)?.choose_action(battle).into(),
            Bout::Party(battle) => match &self.party_strategy {
                Some(strategy) => party::choose_command(strategy, battle, actor),
                None => auto::choose(battle, actor, true),
            },
        })
    }

    fn get_or_build_plan(&mut self, matchup: &Matchup) -> Result<&Plan, SolverError> {
        match &mut self.plan {
            Some(plan) => Ok(plan),
            empty_slot => Ok(empty_slot.insert(Plan::new(matchup, &self.duel_strategy)?)),
        }
    }
}
