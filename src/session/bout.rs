//! A battle of either rule set.

use std::ops::{Deref, DerefMut};

use crate::battle::{Battle, BattlerId};
use crate::rules::BattleInfo;
use crate::rules::dq1::Duel;
use crate::rules::party::PartyRules;

/// A battle under either rule set. It derefs to the engine's [`Battle`].
#[allow(clippy::large_enum_variant, reason = "only one value exists at a time")]
pub enum Bout<'c> {
    Duel(Battle<Duel<'c>>),
    Party(Battle<PartyRules<'c>>),
}

impl<'c> Deref for Bout<'c> {
    type Target = Battle<dyn BattleInfo + 'c>;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Duel(battle) => battle,
            Self::Party(battle) => battle,
        }
    }
}

impl DerefMut for Bout<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Duel(battle) => battle,
            Self::Party(battle) => battle,
        }
    }
}

impl<'c> Bout<'c> {
    /// The battle, if it is a duel.
    pub fn as_duel(&self) -> Option<&Battle<Duel<'c>>> {
        if let Self::Duel(battle) = self { Some(battle) } else { None }
    }

    /// The battle, if it is a party battle.
    pub fn as_party(&self) -> Option<&Battle<PartyRules<'c>>> {
        if let Self::Party(battle) = self { Some(battle) } else { None }
    }

    /// A battler's name, followed by its letter if it has one.
    pub fn format_battler_name(&self, battler_id: BattlerId) -> String {
        let battler = &self.field.roster[battler_id];
        battler.letter.map_or_else(|| battler.name.clone(), |letter| format!("{} {letter}", battler.name))
    }
}
