//! Plays the battle of a pending encounter, and records its result.

use super::planner::{EncounterKind, choose_strategy};
use super::player::{Autoplayer, RoutePurpose};
use crate::battle::Action;
use crate::campaign::RunTransition;
use crate::campaign::journey::{Journey, PendingEncounter};
use crate::rules::dq1::Matchup;
use crate::session::{BattleResult, BattleSession, Bout};
use crate::strategy::duel::Plan;

impl<'c> Autoplayer<'c> {
    pub fn play_battle(&mut self, on_battle_end: &mut dyn FnMut(&Bout<'c>, &Journey)) {
        let content = self.journey.content;
        let Some(encounter) = self.journey.pending_encounter else { return };
        let Some(setup) = self.journey.build_setup() else { return };
        let mut session = BattleSession::new(setup.bout(content));
        let plan = session.battle.as_duel().and_then(|duel| self.choose_plan(encounter, &duel.rules.matchup));
        let result = session.run(|battle, _| {
            let action = match (&plan, battle.as_duel()) {
                (Some(plan), Some(duel)) => plan.choose_action(duel),
                _ => Action::Attack,
            };
            self.report.record_command(&battle.format_command(content, action.into()));
            Some(action.into())
        });
        let Some(duel) = session.battle.as_duel() else { return };
        let is_basic = session.commands().iter().all(|command| duel.rules.matchup.is_attack_or_heal(command.action));
        self.report.basic_battle_count += u32::from(is_basic);

        self.update_progress_score();
        let (transition, _) = self.journey.apply_battle_result(duel);
        on_battle_end(&session.battle, &self.journey);
        self.battles_without_progress += 1;
        self.report.max_battles_without_progress =
            self.report.max_battles_without_progress.max(self.battles_without_progress);
        self.update_progress_score();

        if transition == RunTransition::Lost {
            self.report.record_defeat(content.names.get_id_str(encounter.enemy_id));
            self.failure_count += 1;
            self.visit_town();
        } else if result == BattleResult::Stalemate {
            self.report.stalemate_count += 1;
            self.failure_count += 1;
        } else if encounter.guarded_spot_id.is_some() && result != BattleResult::Victory {
            self.failure_count += 1;
        }
    }

    fn choose_plan(&mut self, encounter: PendingEncounter, matchup: &Matchup) -> Option<Plan> {
        if let Some(strategy) = &self.fixed_strategy {
            return Plan::new(matchup, strategy).ok();
        }
        let kind = if encounter.guarded_spot_id.is_some() {
            EncounterKind::Guard
        } else if self.route_purpose == RoutePurpose::Retreat {
            EncounterKind::DuringRetreat
        } else {
            EncounterKind::Random
        };
        let previous_strategy = self.strategy_by_enemy.remove(&encounter.enemy_id);
        let evaluation = choose_strategy(&self.journey.content.dq1, matchup, kind, previous_strategy)?;
        self.strategy_by_enemy.insert(encounter.enemy_id, evaluation.strategy);
        Some(evaluation.plan)
    }

    /// Recomputes `progress_score`, and resets `battles_without_progress` if it has changed.
    fn update_progress_score(&mut self) {
        let Journey { content, hero, bestiary, explored_squares, .. } = &self.journey;
        let stat_total = hero.level + hero.compute_attack(&content.dq1) + hero.compute_defense(&content.dq1);
        let discovery_count = bestiary.len() + explored_squares.len() + self.journey.iter_visited_towns().count();
        let progress_score = stat_total as usize + discovery_count;
        if progress_score != self.progress_score {
            self.progress_score = progress_score;
            self.battles_without_progress = 0;
        }
    }
}
