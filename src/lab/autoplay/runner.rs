//! The main loop of autoplay.

use super::player::Autoplayer;
use super::report::AutoplayReport;
use crate::campaign::journey::Journey;
use crate::session::Bout;
use crate::strategy::duel::Strategy;

/// The journey is aborted when either limit is reached.
const MAX_ACTIONS: u32 = 300_000;
const MAX_FAILURES_PER_GOAL: i64 = 60;

/// Plays `journey` to its end. `on_battle_end` receives each finished battle, and the journey after its result.
/// Without `fixed_strategy`, each battle gets the strategy that suits the hero's situation.
pub fn play_journey<'c>(
    journey: Journey<'c>,
    fixed_strategy: Option<Strategy>,
    on_battle_end: &mut dyn FnMut(&Bout<'c>, &Journey),
) -> AutoplayReport {
    play_with_action_limit(MAX_ACTIONS, journey, fixed_strategy, on_battle_end)
}

/// Like [`play_journey`], but aborts after `max_action_count` actions.
pub fn play_with_action_limit<'c>(
    max_action_count: u32,
    journey: Journey<'c>,
    fixed_strategy: Option<Strategy>,
    on_battle_end: &mut dyn FnMut(&Bout<'c>, &Journey),
) -> AutoplayReport {
    let mut player = Autoplayer::new(journey, fixed_strategy);
    player.visit_town();
    for _ in 0..max_action_count {
        let Some(goal) = player.journey.find_next_goal() else { break };
        if player.failure_count >= MAX_FAILURES_PER_GOAL {
            break;
        }
        if player.journey.pending_encounter.is_some() {
            player.play_battle(on_battle_end);
        } else if !player.try_heal_or_light() && !player.try_advance_route(goal) {
            break;
        }
        if player.journey.visited_spot_ids.contains(&goal.spot) {
            player.complete_goal(goal);
        }
    }
    player.into_report()
}
