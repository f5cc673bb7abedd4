//! Encounters: rolling one, building its battle, and applying the result.

use super::event::JourneyEvent;
use super::state::{Journey, Pace, PendingEncounter};
use crate::battle::{Battle, Outcome};
use crate::campaign::transition::RunTransition;
use crate::content::dq1::{Enemy, Terrain};
use crate::content::world::Spot;
use crate::dice::derive_seed;
use crate::document::Id;
use crate::rules::ExpAndGold;
use crate::rules::dq1::{Duel, formulas};
use crate::session::BattleSetup;

/// At [`Pace::Brisk`], this many steps after a battle have no random encounter.
const ENCOUNTER_COOLDOWN_STEPS: u32 = 5;

impl Journey<'_> {
    /// Rolls for a random encounter at the hero's position, whose terrain is `terrain`.
    pub(super) fn roll_encounter(&mut self, terrain: &Terrain) -> Option<Id<Enemy>> {
        let data = &self.content.dq1;
        let region = self.get_current_region();
        let mut dice = self.create_next_dice();
        let is_repel_active = self.remaining_repel_steps > 0 && !self.get_current_map().dark;
        let repel_defense = is_repel_active.then(|| self.hero.compute_defense(data));
        let is_odd_square = (self.position.x + self.position.y) % 2 == 1;
        let enemy_id =
            formulas::roll_encounter(data, (&region.enemies, false), terrain, is_odd_square, repel_defense, &mut dice)?;
        let is_allowed_by_pace = match self.pace {
            Pace::Authentic => true,
            Pace::Brisk => {
                self.steps_since_battle > ENCOUNTER_COOLDOWN_STEPS
                    && dice.roll_chance("pace", *region.encounter_percent)
            }
        };
        is_allowed_by_pace.then_some(enemy_id)
    }

    /// `enemy_id` is the enemy that the region or the spot names.
    pub(super) fn start_encounter(&mut self, enemy_id: Id<Enemy>, guarded_spot_id: Option<Id<Spot>>) {
        self.start_form(self.resolve_enemy(enemy_id, guarded_spot_id), guarded_spot_id);
    }

    fn start_form(&mut self, enemy_id: Id<Enemy>, guarded_spot_id: Option<Id<Spot>>) {
        // Gives each battle its own seed.
        self.advance_seed_counter();
        self.bestiary.entry(enemy_id).or_default();
        self.pending_encounter = Some(PendingEncounter { enemy_id, guarded_spot_id });
        self.steps_since_battle = 0;
    }

    /// The setup of the battle of `pending_encounter`, if there is one.
    pub fn build_setup(&self) -> Option<BattleSetup> {
        let encounter = self.pending_encounter?;
        let region = self.get_current_region();
        let square = encounter.guarded_spot_id.map_or(self.position, |spot_id| self.location_index.get_square(spot_id));
        let place_id = self.get_ground(square).and_then(|ground| ground.place).unwrap_or(region.place);
        let reward_percent = match self.pace {
            Pace::Brisk => ExpAndGold { exp: *region.exp_percent, gold: *region.gold_percent },
            Pace::Authentic => ExpAndGold::FULL_PERCENT,
        };
        Some(BattleSetup::Duel {
            hero: self.hero.clone(),
            enemy_id: encounter.enemy_id,
            can_run: true,
            place: Some(place_id),
            reward_percent,
            seed: derive_seed(!self.seed, self.seed_counter),
        })
    }

    /// Updates the journey from a finished `battle`, and returns the transition and the resulting events. A battle
    /// with no outcome is a stalemate.
    ///
    /// The hero enters a guarded spot only after a victory.
    pub fn apply_battle_result(&mut self, battle: &Battle<Duel>) -> (RunTransition, Vec<JourneyEvent>) {
        let Some(encounter) = self.pending_encounter.take() else {
            return (RunTransition::NextFight, Vec::new());
        };
        self.stats.battle_count = self.stats.battle_count.saturating_add(1);
        self.found_weaknesses.extend(battle.rules.found_weaknesses.iter().map(|&id| (encounter.enemy_id, id)));
        let (hero, next_form_id) = Duel::compute_hero_and_next_form(battle);
        self.hero_after_reward = Some(hero.clone());
        self.hero = hero;
        if battle.outcome() == Some(Outcome::Defeat) {
            return (RunTransition::Lost, vec![self.apply_death()]);
        }
        let is_victory = battle.outcome() == Some(Outcome::Victory);
        if is_victory && let Some(victory_count) = self.bestiary.get_mut(&encounter.enemy_id) {
            *victory_count = victory_count.saturating_add(1);
        }
        if let Some(next_form_id) = next_form_id {
            self.start_form(next_form_id, encounter.guarded_spot_id);
            return (RunTransition::NextForm, Vec::new());
        }
        let was_finished = self.is_finished();
        let events = match encounter.guarded_spot_id {
            Some(spot_id) if is_victory => self.enter_spot(spot_id),
            _ => Vec::new(),
        };
        let has_just_finished = self.is_finished() && !was_finished;
        let transition = if has_just_finished { RunTransition::Cleared } else { RunTransition::NextFight };
        (transition, events)
    }
}
