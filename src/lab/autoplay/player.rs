//! The state of the automatic player. The sibling modules add its decisions.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::report::{AutoplayReport, GoalSnapshot};
use crate::campaign::journey::{Journey, Square};
use crate::content::dq1::Enemy;
use crate::content::world::Goal;
use crate::document::Id;
use crate::strategy::duel::Strategy;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoutePurpose {
    /// To rest in a town or at a spring, at any distance.
    Retreat,
    /// To nearby treasure, rest or better gear.
    Detour,
    /// To a region in which to gain levels.
    Train,
    Goal,
}

pub struct Autoplayer<'c> {
    pub journey: Journey<'c>,
    pub report: AutoplayReport,
    /// The remaining squares to step onto.
    pub route: VecDeque<Square>,
    pub route_purpose: RoutePurpose,
    /// The strategy of every battle. With `None`, one is chosen for each.
    pub fixed_strategy: Option<Strategy>,
    /// The strategy that was last chosen against each enemy.
    pub strategy_by_enemy: HashMap<Id<Enemy>, Strategy>,
    /// Defeats, stalemates and undefeated guards since the last goal. Every two raise the target level by one.
    pub failure_count: i64,
    pub battles_without_progress: u32,
    /// A sum that changes with each new level, piece of gear, enemy, map or town.
    pub progress_score: usize,
}

impl<'c> Autoplayer<'c> {
    pub fn new(journey: Journey<'c>, fixed_strategy: Option<Strategy>) -> Self {
        Self {
            fixed_strategy,
            journey,
            report: AutoplayReport::default(),
            route: VecDeque::new(),
            route_purpose: RoutePurpose::Goal,
            strategy_by_enemy: HashMap::default(),
            failure_count: 0,
            battles_without_progress: 0,
            progress_score: 0,
        }
    }

    /// Records a snapshot for `goal`, and resets the state that applies to one goal.
    pub fn complete_goal(&mut self, goal: &Goal) {
        let Journey { content, hero, stats, .. } = &self.journey;
        self.report.goal_snapshots.push(GoalSnapshot {
            spot_id: content.names.get_id_str(goal.spot).to_owned(),
            level: hero.level,
            gold: hero.gold,
            attack: hero.compute_attack(&content.dq1),
            defense: hero.compute_defense(&content.dq1),
            battle_count: stats.battle_count,
            death_count: stats.death_count,
            step_count: stats.step_count,
            max_battles_without_progress: self.report.max_battles_without_progress,
        });
        self.failure_count = 0;
        self.route.clear();
    }

    pub fn into_report(self) -> AutoplayReport {
        let Self { journey, report, .. } = self;
        let registry = &journey.content.names;
        AutoplayReport {
            is_finished: journey.is_finished(),
            unreached_goal_id: journey.find_next_goal().map(|goal| registry.get_id_str(goal.spot).to_owned()),
            battle_count: journey.stats.battle_count,
            death_count: journey.stats.death_count,
            level: journey.hero.level,
            step_count: journey.stats.step_count,
            ..report
        }
    }
}
