//! The data of the `party` rule set. The sibling modules implement its methods.

use super::BattlerStats;
use crate::battle::{BattleState, BattlerId};
use crate::content::party::{Identifier, Item, PartyData, Restriction};
use crate::document::Id;

/// The rewards of a victory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BattleRewards {
    pub exp: i64,
    pub gold: i64,
    pub items: Vec<Id<Item>>,
}

/// The `party` rule set, with its own data for each battler.
pub struct PartyRules<'c> {
    pub data: &'c PartyData,
    /// In battler order.
    pub battler_stats: Vec<BattlerStats<'c>>,
    pub can_run: bool,
    pub can_slip_kill: bool,
    pub rewards: BattleRewards,
    pub(super) flags: Vec<&'c Identifier>,
    pub(super) flee_failure_count: i64,
    /// Whether the heroes lose this round because they failed to flee.
    pub(super) has_flee_failed_this_round: bool,
}

impl<'c> PartyRules<'c> {
    /// `battler_stats` has one element for each battler, in battler order.
    pub fn new(data: &'c PartyData, battler_stats: Vec<BattlerStats<'c>>) -> Self {
        Self {
            data,
            battler_stats,
            can_run: true,
            can_slip_kill: true,
            rewards: BattleRewards::default(),
            flags: Vec::new(),
            flee_failure_count: 0,
            has_flee_failed_this_round: false,
        }
    }

    /// The rule set's data for a battler.
    pub fn get_stats(&self, battler_id: BattlerId) -> &BattlerStats<'c> {
        &self.battler_stats[battler_id.0]
    }

    pub(super) fn get_stats_mut(&mut self, battler_id: BattlerId) -> &mut BattlerStats<'c> {
        &mut self.battler_stats[battler_id.0]
    }

    /// Whether a battler is active and has no `no-action` restriction.
    pub(super) fn can_act(&self, battle: &BattleState, battler_id: BattlerId) -> bool {
        battle.roster[battler_id].is_active() && self.get_stats(battler_id).restriction != Restriction::NoAction
    }
}
