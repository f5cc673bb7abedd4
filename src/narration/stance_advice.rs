//! Explains an enemy's stances. The sentences are derived from the rules, so they hold for any pack.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Narrator;
use crate::battle::{Action, Event, Notice, StancePosition};
use crate::content::TextKey;
use crate::content::dq1::{Effect, MoveEffect, Stance, StrikeEffect, Trigger};
use crate::rules::dq1::{ENEMY_ID, HERO_ID, Hero, Matchup};

/// A move with at least this `power` is worth a turn of defending.
const MIN_HEAVY_POWER: i64 = 180;
/// A spell with a resistance below this, in 16ths, is worth casting.
const MAX_USEFUL_RESISTANCE: i64 = 8;
const MAX_CAUSE_COUNT: usize = 2;

/// Each answer to `stance`: its sentence, and the command that the sentence names, if the hero has one.
fn list_answers(matchup: &Matchup, stance: &Stance, is_silenced: bool) -> Vec<(TextKey, Option<Action>)> {
    let data = matchup.data;
    let spell_actions = matchup.hero.iter_spells(data).map(Action::Spell);
    let actions: Vec<_> = matchup.hero.iter_techniques(data).map(Action::Technique).chain(spell_actions).collect();
    let find_strike = |effect| {
        actions
            .iter()
            .copied()
            .find(|&action| matchup.get_strike(action).is_some_and(|strike| strike.effect == Some(effect)))
    };
    let find_spell = |effect| {
        actions
            .iter()
            .copied()
            .find(|&action| matchup.get_ability(action).is_some_and(|ability| ability.effect == effect))
    };
    let find_reaction = |trigger| stance.transitions.iter().find(|transition| transition.trigger == Some(trigger));
    let moves = stance.moves.iter().flatten().map(|&move_id| &data.moves[move_id]);
    let moves: Vec<_> = moves.filter(|enemy_move| !is_silenced || !enemy_move.is_spell()).collect();
    let is_counter = find_reaction(Trigger::Hit).is_some_and(|transition| transition.at_once);
    let is_waiting = stance.moves.is_some() && moves.is_empty();
    let is_muted = is_waiting && stance.moves.as_ref().is_some_and(|move_ids| !move_ids.is_empty());
    let can_interrupt = !is_muted && find_reaction(Trigger::Interrupt).is_some_and(|transition| !transition.at_once);
    let is_blockable = moves.iter().any(|enemy_move| {
        let is_heavy = enemy_move.power.is_none_or(|power| *power >= MIN_HEAVY_POWER);
        enemy_move.effect == MoveEffect::Damage && is_heavy && matchup.can_block(Some(enemy_move))
    });
    let can_sleep = *stance.resist_sleep.unwrap_or(matchup.enemy.resist.sleep) < MAX_USEFUL_RESISTANCE;
    let can_silence =
        *matchup.enemy.resist.stopspell < MAX_USEFUL_RESISTANCE && moves.iter().any(|enemy_move| enemy_move.is_spell());
    let is_open = is_waiting && !is_counter && !stance.shielded && !stance.airborne;
    let answers = [
        (is_counter, TextKey::AdviceCounter, Some(Action::Attack)),
        (stance.shielded, TextKey::AdvicePierce, find_strike(StrikeEffect::Pierce)),
        (stance.airborne, TextKey::AdviceReach, find_strike(StrikeEffect::Reach)),
        (can_interrupt, TextKey::AdviceInterrupt, find_strike(StrikeEffect::Interrupt)),
        (can_silence, TextKey::AdviceSilence, find_spell(Effect::Silence)),
        (can_sleep, TextKey::AdviceSleep, find_spell(Effect::Sleep)),
        (is_blockable, TextKey::AdviceDefend, Some(Action::Guard)),
        (is_open, TextKey::AdviceOpen, find_strike(StrikeEffect::Reckless)),
    ];
    answers.into_iter().filter(|&(applies, ..)| applies).map(|(_, key, action)| (key, action)).collect()
}

impl Narrator<'_, '_> {
    /// The line that announces the stance of a duel's enemy at `position`.
    pub fn format_tell(self, position: StancePosition) -> Option<String> {
        let stance = self.bout.as_duel()?.rules.matchup.get_stance(position)?;
        Some(self.format_template(ENEMY_ID, &stance.tell, &[]))
    }

    /// What the hero can do about the stance at `position`. Empty if it needs no particular answer.
    pub fn describe_answers(self, position: StancePosition, is_silenced: bool) -> Vec<String> {
        let text = &self.content.text;
        let Some(matchup) = self.bout.as_duel().map(|duel| &duel.rules.matchup) else { return Vec::new() };
        let Some(stance) = matchup.get_stance(position) else { return Vec::new() };
        let format_answer = |(key, action): (TextKey, Option<Action>)| {
            let name = self.bout.rules.get_action_info(HERO_ID, action?).map_or("", |info| info.name);
            Some(text.format_message(key, &[("name", &name)]))
        };
        let mut sentences: Vec<_> =
            list_answers(matchup, stance, is_silenced).into_iter().filter_map(format_answer).collect();
        if !stance.weak_to.is_empty() {
            let names: Vec<&str> = stance.weak_to.iter().map(|&id| &*matchup.data.elements[id].name).collect();
            sentences
                .push(text.format_message(TextKey::AdviceWeak, &[("names", &names.join(text.get(TextKey::Comma)))]));
        }
        sentences
    }

    /// The causes of a defeat: wounds from before the battle, and the announced stances that were followed by the most
    /// damage to the hero, with their answers. Empty if the enemy has no pattern.
    pub fn explain_defeat(self) -> Vec<String> {
        let Some(matchup) = self.bout.as_duel().map(|duel| &duel.rules.matchup) else { return Vec::new() };
        if matchup.enemy.pattern.is_none() {
            return Vec::new();
        }
        let text = &self.content.text;
        let mut paragraphs = Vec::new();
        let Hero { hp, max_hp, .. } = &matchup.hero;
        if 2 * hp <= *max_hp {
            paragraphs.push(text.format_message(TextKey::AdviceWounded, &[("hp", hp), ("max", max_hp)]));
        }
        let mut causes = Vec::from_iter(self.sum_damage_by_stance().into_iter().filter_map(|(stance, damage)| {
            Some((damage, self.format_tell(stance)?, self.describe_answers(stance, false)))
        }));
        causes.retain(|(_, _, answers)| !answers.is_empty());
        causes.sort_by_key(|&(damage, ..)| Reverse(damage));
        for (damage, tell, answers) in causes.into_iter().take(MAX_CAUSE_COUNT - paragraphs.len()) {
            paragraphs.push(text.format_message(TextKey::AdviceCause, &[("amount", &damage), ("line", &tell)]));
            paragraphs.push(answers.join(" "));
        }
        if paragraphs.is_empty() {
            paragraphs.push(text.format_message(TextKey::AdviceHeal, &[]));
        }
        paragraphs
    }

    /// The unblocked damage that the hero took after choosing a command against each stance.
    fn sum_damage_by_stance(self) -> BTreeMap<StancePosition, i64> {
        let mut damage_by_stance = BTreeMap::<StancePosition, i64>::new();
        let mut current_stance = None;
        let mut announced_stance = None;
        let mut is_blocked = false;
        for record in self.bout.field.history() {
            match record.event {
                Event::StanceChanged { stance, .. } => {
                    current_stance = Some(StancePosition { turn_count: 0, ..stance })
                }
                Event::ActionStarted { actor: HERO_ID, .. } => {
                    announced_stance = current_stance;
                    is_blocked = false;
                }
                Event::Notice { notice: Notice::Guarded, .. } => is_blocked = true,
                Event::Damaged { hit, .. }
                    if hit.target == HERO_ID
                        && !is_blocked
                        && let Some(stance) = announced_stance =>
                {
                    *damage_by_stance.entry(stance).or_default() += hit.amount;
                }
                _ => {}
            }
        }
        damage_by_stance
    }
}
