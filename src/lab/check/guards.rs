//! Finds guards that the hero may be unable to defeat. Only a victory lets the hero enter a guarded spot.

use foldhash::HashMap;

use super::termination::can_duel_end;
use crate::analysis::simulation;
use crate::campaign::journey::Journey;
use crate::content::Inspector;
use crate::content::dq1::{Dq1Data, Enemy};
use crate::document::Id;
use crate::rules::dq1::{Hero, Matchup};
use crate::session::BattleResult;
use crate::strategy::duel::{Plan, Strategy};

const SAMPLE_BATTLE_COUNT: u64 = 1000;
/// Each enemy costs one simulation.
const MAX_CHECKED_ENEMIES: usize = 200;

/// `journey.visited_spots` must contain every reachable spot.
pub fn check_guards(inspector: &mut Inspector, journey: &Journey) {
    let content = journey.content;
    let max_level = content.dq1.levels.len() as i64;
    let mut is_beatable_by_enemy = HashMap::default();
    for &spot_id in &journey.visited_spot_ids {
        let Some(guard_id) = content.world.spots[spot_id].guard else { continue };
        let is_spot_built_in = inspector.get_pack_index(spot_id) == 0;
        if is_spot_built_in && inspector.get_pack_index(guard_id) == 0 {
            continue;
        }
        if is_beatable_by_enemy.len() == MAX_CHECKED_ENEMIES {
            break;
        }
        let is_beatable = *is_beatable_by_enemy
            .entry(guard_id)
            .or_insert_with(|| can_defeat_enemy(&content.dq1, guard_id, max_level));
        let guard_name = content.names.get_id_str(guard_id);
        let message = if !is_beatable {
            format!("the guard `{guard_name}` is never beaten, even at level {max_level} with its kit")
        } else if let Some(goal) = journey.definition.goals.iter().find(|goal| goal.spot == spot_id)
            && !can_duel_end(content, guard_id, *goal.level)
        {
            format!("at this goal's level, {}, a duel with the guard `{guard_name}` cannot end", *goal.level)
        } else {
            continue;
        };
        let help = "the hero can enter a guarded spot only after a victory".to_owned();
        if is_spot_built_in {
            inspector.create_validator(guard_id).report_warning("", message, help);
        } else {
            inspector.create_validator(spot_id).report_warning("guard", message, help);
        }
    }
}

/// Whether Auto wins any sampled duel at `level`. A matchup that cannot be planned counts as winnable.
fn can_defeat_enemy(data: &Dq1Data, enemy_id: Id<Enemy>, level: i64) -> bool {
    let matchup = Matchup::new(data, Hero::at_level(data, level, None), data.enemies[enemy_id].clone());
    let Ok(plan) = Plan::new(&matchup, &Strategy::Auto) else { return true };
    let stats = simulation::run_quick_sample(&plan, SAMPLE_BATTLE_COUNT);
    stats.outcome_counts[BattleResult::Victory as usize] > 0
}
