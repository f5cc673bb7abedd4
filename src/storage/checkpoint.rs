//! A summary of a battle's state, which is stored after each command to detect changed content.

use serde::{Deserialize, Serialize};

use super::divergence::DivergenceReason;
use crate::battle::{Attribute, BattlerId, Outcome};
use crate::session::Bout;

/// The state of a battle at a prompt, or at its end.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Checkpoint {
    /// Indexed by battler.
    hp: Vec<i64>,
    /// Indexed by battler.
    mp: Vec<i64>,
    #[serde(rename = "draws")]
    roll_count: u64,
    outcome: Option<Outcome>,
    /// The `(exp, gold)` of a victory.
    reward: Option<(i64, i64)>,
}

impl Checkpoint {
    pub fn new(battle: &Bout) -> Self {
        let roster = &battle.field.roster;
        let list_values =
            |attribute| roster.iter_ids().map(|battler_id| roster[battler_id].get_current_value(&attribute)).collect();
        let outcome = battle.outcome();
        let reward = battle.rules.get_reward();
        Self {
            hp: list_values(Attribute::Hp),
            mp: list_values(Attribute::Mp),
            roll_count: battle.field.dice.draw_count() as u64,
            outcome,
            reward: (outcome == Some(Outcome::Victory)).then_some((reward.exp, reward.gold)),
        }
    }

    /// Returns the first difference between this checkpoint and `battle` as an error.
    pub fn verify_battle(&self, battle: &Bout) -> Result<(), DivergenceReason> {
        let actual = Self::new(battle);
        if *self == actual {
            return Ok(());
        }
        if self.hp.len() != actual.hp.len() {
            return Err(DivergenceReason::BattlerCount { expected: self.hp.len(), actual: actual.hp.len() });
        }
        verify_attribute(battle, "hp", &self.hp, &actual.hp)?;
        verify_attribute(battle, "mp", &self.mp, &actual.mp)?;
        if let Some(expected_reward) = self.reward
            && let Some(actual_reward) = actual.reward
            && expected_reward != actual_reward
        {
            return Err(DivergenceReason::Reward { expected: expected_reward, actual: actual_reward });
        }
        if self.outcome != actual.outcome {
            return Err(DivergenceReason::Outcome { expected: self.outcome, actual: actual.outcome });
        }
        Err(DivergenceReason::RollCount { expected: self.roll_count, actual: actual.roll_count })
    }
}

fn verify_attribute(
    battle: &Bout,
    attribute_name: &'static str,
    expected_values: &[i64],
    actual_values: &[i64],
) -> Result<(), DivergenceReason> {
    for (battler_index, (&expected, &actual)) in expected_values.iter().zip(actual_values).enumerate() {
        if expected != actual {
            let display_name = battle.format_battler_name(BattlerId(battler_index));
            // The hero of a duel may have no name.
            let battler_name = if display_name.is_empty() { "hero".to_owned() } else { display_name };
            return Err(DivergenceReason::AttributeValue { battler_name, attribute_name, expected, actual });
        }
    }
    Ok(())
}
