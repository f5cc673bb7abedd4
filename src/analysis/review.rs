//! Measures a player's duels against optimal play.
//!
//! Most commands keep the chance of victory near 100%, so they are compared in HP: a victory is worth the HP that is
//! left, plus what the remaining MP and items could heal, plus the hero's maximum HP. Any other end is worth nothing.

use serde::{Deserialize, Serialize};

use crate::battle::Action;
use crate::campaign::PlayedBattle;
use crate::content::Content;
use crate::content::dq1::Effect;
use crate::rules::dq1::{Duel, Hero, HpPair, Matchup, StatusFlags};
use crate::session::BattleSession;
use crate::solver::{Budget, PromptQuery, Resources, SolverError, evaluate_commands};
use crate::strategy::duel::build_full_tables;

/// The solver's operations for one attempt at one battle, which take a second or two.
const REVIEW_BUDGET: u64 = 2_500_000_000;
/// If a battle is too large, optimal play gets only what the player spent, and this much more.
const SPARE_MP: i64 = 6;
const SPARE_ITEM_COUNT: i64 = 1;

/// A grade for a finished enemy set. The best compares as the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Rank {
    D,
    C,
    B,
    A,
    S,
}

impl Rank {
    /// Each rank above D, and the loss ratio that it must stay under.
    const LOSS_RATIO_LIMITS: [(Self, f64); 4] = [(Self::S, 0.06), (Self::A, 0.15), (Self::B, 0.3), (Self::C, 0.6)];

    /// `loss_ratio` is a result of [`compute_loss_ratio`].
    pub fn from_loss_ratio(loss_ratio: f64) -> Self {
        Self::LOSS_RATIO_LIMITS.into_iter().find(|&(_, limit)| loss_ratio < limit).map_or(Self::D, |(rank, _)| rank)
    }

    /// The next better rank, and its limit on the loss ratio.
    pub fn get_next(self) -> Option<(Self, f64)> {
        Self::LOSS_RATIO_LIMITS.into_iter().rfind(|&(rank, _)| rank > self)
    }
}

/// One command, compared with the best at its prompt.
#[derive(Clone, Copy, Debug)]
pub struct TurnReview {
    /// From 1.
    pub turn_number: usize,
    pub flags: StatusFlags,
    pub action: Action,
    pub best_action: Action,
    /// The expected HP by which `best_action` is better.
    pub hp_loss: f64,
}

#[derive(Clone, Debug)]
pub struct BattleReview {
    pub turns: Vec<TurnReview>,
    pub hero_max_hp: i64,
}

/// The state at one prompt, and the command that the player gave there.
struct PlayedTurn {
    hero: Hero,
    flags: StatusFlags,
    enemy_hp: i64,
    action: Action,
}

/// `None` if the battle is too large to solve, or is no duel.
pub fn review_battle(content: &Content, battle: &PlayedBattle) -> Option<BattleReview> {
    let mut session = BattleSession::without_history(content, &battle.setup);
    let mut turns = Vec::new();
    session.start();
    for &command in &battle.commands {
        let duel = session.battle.as_duel()?;
        let hero = duel.rules.get_current_hero(&duel.field);
        let enemy_hp = Duel::get_hp_pair(&duel.field).enemy_hp;
        turns.push(PlayedTurn { hero, flags: Duel::get_status_flags(&duel.field), enemy_hp, action: command.action });
        session.submit(command).ok()?;
    }
    let duel = session.battle.as_duel()?;
    let matchup = &duel.rules.matchup;
    let final_hero = duel.rules.get_current_hero(&duel.field);
    let reviews = review_turns(matchup, &turns, &Hero::default()).or_else(|_| {
        let items = final_hero.items.iter().map(|(&item_id, count)| (item_id, (count - SPARE_ITEM_COUNT).max(0)));
        review_turns(
            matchup,
            &turns,
            &Hero { mp: (final_hero.mp - SPARE_MP).max(0), items: items.collect(), ..Hero::default() },
        )
    });
    Some(BattleReview { turns: reviews.ok()?, hero_max_hp: matchup.hero.max_hp })
}

/// Optimal play may not use the MP and the items of `reserve`.
fn review_turns(matchup: &Matchup, turns: &[PlayedTurn], reserve: &Hero) -> Result<Vec<TurnReview>, SolverError> {
    let mut tables = build_full_tables(matchup)?;
    let mut queries = Vec::new();
    for PlayedTurn { hero, flags, enemy_hp, .. } in turns {
        let get_item_count = |item_id| hero.get_item_count(item_id) - reserve.get_item_count(item_id);
        queries.push(PromptQuery {
            node_index: tables[0].ensure_prompt_node(matchup, *flags)?,
            hp_pair: HpPair { hero_hp: hero.hp, enemy_hp: *enemy_hp },
            resources: tables[0].build_resources(hero.mp - reserve.mp, get_item_count),
        });
    }
    let Some(first_query) = queries.first() else { return Ok(Vec::new()) };
    let table = &tables[0];
    let hp_per_mp = matchup.get_hp_per_mp();
    let abilities = table.item_ids.iter().map(|&item_id| &matchup.data.items[item_id].ability);
    let hp_per_item: Vec<_> =
        abilities.map(|ability| if ability.effect == Effect::Heal { ability.get_mean_amount() } else { 0.0 }).collect();
    let compute_worth = |hp: i64, resources: Resources| {
        let item_worth: f64 =
            (0..).zip(&hp_per_item).map(|(slot, hp)| resources.get_item_count(slot) as f64 * hp).sum();
        (matchup.hero.max_hp + hp) as f64 + hp_per_mp * resources.mp as f64 + item_worth
    };
    let max_worth = compute_worth(matchup.hero.max_hp, first_query.resources);
    let victory_value = &|hp, resources| compute_worth(hp, resources) / max_worth;
    let values_by_turn = evaluate_commands(&tables, &queries, Some(victory_value), &Budget::new(REVIEW_BUDGET))?;
    let review_turn = |((turn_number, turn), values): ((usize, &PlayedTurn), Vec<Option<f64>>)| {
        let candidates = table.commands.iter().zip(values).filter_map(|(&action, value)| Some((action, value?)));
        // A command that the table lacks, such as putting an item on, is not reviewed.
        let (action, value) = candidates.clone().find(|&(action, _)| action == turn.action)?;
        let (best_action, best_value) = candidates.reduce(|best, other| if other.1 > best.1 { other } else { best })?;
        Some(TurnReview {
            turn_number,
            flags: turn.flags,
            action,
            best_action,
            hp_loss: (best_value - value) * max_worth,
        })
    };
    Ok((1..).zip(turns).zip(values_by_turn).filter_map(review_turn).collect())
}

/// The HP that the player gave away per fight, as a fraction of the hero's maximum. `reviews` include the battles that
/// were lost and tried again.
pub fn compute_loss_ratio<'r>(reviews: impl Iterator<Item = &'r BattleReview>, fight_count: usize) -> f64 {
    let sum_loss_ratio =
        |review: &BattleReview| review.turns.iter().map(|turn| turn.hp_loss).sum::<f64>() / review.hero_max_hp as f64;
    reviews.map(sum_loss_ratio).sum::<f64>() / fight_count as f64
}
