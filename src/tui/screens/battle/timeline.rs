//! Plays cues in order, and holds the battle's state as displayed so far.

use std::collections::VecDeque;
use std::time::Duration;

use super::animation::{Animation, AnimationKind, FRAME_INTERVAL};
use super::cue::{Cue, get_character_delay};
use crate::battle::{ActiveState, Attribute, AttributeValue, Battler, BattlerId, Buff, Cost, Event, Outcome, Roster};
use crate::dice::Dice;
use crate::rules::dq1::{HERO_ID, Hero};
use crate::session::Bout;
use crate::storage::Speed;
use crate::tui::widgets::log::MessageLog;

pub struct Timeline {
    cues: VecDeque<Cue>,
    /// The elapsed time of the first cue. `None` until it starts.
    cue_elapsed: Option<Duration>,
    pub log: MessageLog,
    pub animations: Vec<Animation>,
    /// The displayed battlers. They are updated cue by cue, so that no result is revealed early.
    pub roster: Roster,
    /// The displayed hero, if the battle is a duel.
    pub duel_hero: Option<Hero>,
    /// The battler whose turn is displayed.
    pub actor: Option<BattlerId>,
    pub round_number: u32,
    pub pending_sounds: Vec<&'static str>,
    pub outcome: Option<Outcome>,
    /// Separate from the battle's dice, so that animations cannot affect the result.
    animation_dice: Dice,
}

fn set_current_value(battler: &mut Battler, attribute: Attribute, current: i64) {
    let previous_value = battler.get_attribute(&attribute).unwrap_or_default();
    battler.set_attribute(attribute, AttributeValue { current, ..previous_value });
}

impl Timeline {
    pub fn new(battle: &Bout, seed: u64) -> Self {
        Self {
            cues: VecDeque::new(),
            cue_elapsed: None,
            log: MessageLog::default(),
            animations: Vec::new(),
            roster: battle.field.roster.clone(),
            duel_hero: battle.as_duel().map(|duel| duel.rules.matchup.hero.clone()),
            actor: None,
            round_number: 0,
            pending_sounds: Vec::new(),
            outcome: None,
            animation_dice: Dice::seeded(!seed),
        }
    }

    pub fn queue_cues(&mut self, cues: impl IntoIterator<Item = Cue>) {
        self.cues.extend(cues);
    }

    pub fn is_idle(&self) -> bool {
        self.cues.is_empty()
    }

    pub fn is_waiting_for_key(&self) -> bool {
        matches!(self.cues.front(), Some(Cue::WaitForKey))
    }

    pub fn is_playing_victory(&self) -> bool {
        self.animations.iter().any(|animation| animation.kind == AnimationKind::Victory)
    }

    /// The actors of the turns that are queued for playback.
    pub fn iter_pending_turns(&self) -> impl Iterator<Item = BattlerId> {
        self.cues.iter().filter_map(|cue| match cue {
            Cue::ApplyEvent(Event::TurnStarted { actor }) => Some(*actor),
            _ => None,
        })
    }

    pub fn sync_with_battle(&mut self, battle: &Bout) {
        self.roster.clone_from(&battle.field.roster);
        self.actor = battle.prompted_actor();
        self.round_number = battle.field.round_number();
    }

    /// Completes the current cue, if it has started. Later cues are not affected.
    pub fn skip_cue(&mut self) {
        if self.cue_elapsed.take().is_some() {
            if let Some(Cue::PlayAnimation(_)) = self.cues.pop_front() {
                self.animations.pop();
            }
            self.log.revealed_grapheme_count = None;
        }
    }

    pub fn tick(&mut self, elapsed: Duration, speed: Speed) {
        for animation in &mut self.animations {
            animation.elapsed += elapsed;
        }
        let mut remaining_time = elapsed;
        while let Some(cue) = self.cues.front() {
            let cue_duration = cue.get_duration(speed);
            let is_message = matches!(cue, Cue::Message { .. });
            if self.cue_elapsed.is_none() {
                self.start_cue(cue.clone(), remaining_time);
            }
            let cue_elapsed = self.cue_elapsed.unwrap_or_default() + remaining_time;
            let Some(excess_time) = cue_duration.and_then(|duration| cue_elapsed.checked_sub(duration)) else {
                self.cue_elapsed = Some(cue_elapsed);
                self.log.revealed_grapheme_count =
                    is_message.then(|| 1 + cue_elapsed.div_duration_f64(get_character_delay(speed)) as usize);
                break;
            };
            remaining_time = excess_time;
            self.cue_elapsed = None;
            self.log.revealed_grapheme_count = None;
            self.cues.pop_front();
        }
        self.animations.retain(|animation| animation.elapsed < animation.kind.get_duration());
    }

    /// Starts `cue` as if it had been playing for `elapsed`.
    fn start_cue(&mut self, cue: Cue, elapsed: Duration) {
        match cue {
            Cue::Message { text, color } => self.log.push(text, color),
            Cue::NewParagraph => self.log.start_paragraph(),
            Cue::PlayAnimation(animation) | Cue::StartAnimation(animation) => {
                self.pending_sounds.extend(animation.kind.get_sound());
                self.animations.retain(|older_animation| !animation.should_replace(older_animation));
                let seed = self.animation_dice.roll_below("animation seed", 1 << 32) as u64;
                self.animations.push(Animation { elapsed, seed, ..animation });
            }
            Cue::ApplyEvent(event) => self.apply_event(event),
            Cue::UpdateHero(hero) => {
                let battler = &mut self.roster[HERO_ID];
                battler.set_attribute(Attribute::Hp, AttributeValue { current: hero.hp, max: hero.max_hp });
                battler.set_attribute(Attribute::Mp, AttributeValue { current: hero.mp, max: hero.max_mp });
                self.duel_hero = Some(*hero);
            }
            Cue::PlaySound(sound) => self.pending_sounds.push(sound),
            Cue::Pause(_) | Cue::WaitForKey => {}
        }
    }

    fn apply_event(&mut self, event: Event) {
        let roster = &mut self.roster;
        match event {
            Event::RoundStarted => self.round_number += 1,
            Event::TurnStarted { actor } | Event::ActionStarted { actor, .. } => self.actor = Some(actor),
            Event::Damaged { hit, hp, .. } => set_current_value(&mut roster[hit.target], Attribute::Hp, hp),
            Event::Healed { target, hp, .. } | Event::Revived { target, hp } => {
                set_current_value(&mut roster[target], Attribute::Hp, hp);
                roster[target].is_knocked_out = false;
            }
            Event::KnockedOut { target, .. } => {
                set_current_value(&mut roster[target], Attribute::Hp, 0);
                roster[target].is_knocked_out = true;
            }
            Event::StateApplied { target, state_id, duration_turns, .. }
                if roster[target].find_state(state_id).is_none() =>
            {
                roster[target].states.push(ActiveState { state_id, remaining_turns: duration_turns });
            }
            Event::StateRemoved { target, state_id } => {
                roster[target].states.retain(|state| state.state_id != state_id)
            }
            Event::BuffApplied { target, buff_id, amount, duration_turns, .. } => {
                roster[target].buffs.retain(|buff| buff.buff_id != buff_id);
                roster[target].buffs.push(Buff { buff_id, amount, remaining_turns: duration_turns });
            }
            Event::BuffRemoved { target, buff_id } => roster[target].buffs.retain(|buff| buff.buff_id != buff_id),
            Event::AttributeChanged { target, attribute, new_value, .. } => {
                set_current_value(&mut roster[target], attribute, new_value);
            }
            Event::CostPaid { actor, cost: Cost::Attribute(attribute), remaining, .. } => {
                set_current_value(&mut roster[actor], attribute, remaining);
            }
            Event::AttributeSet { target, attribute, value } => roster[target].set_attribute(attribute, value),
            Event::Moved { target, to: destination, .. } => roster[target].cell = Some(destination),
            Event::StanceChanged { target, stance } => roster[target].stance = Some(stance),
            Event::Appeared { battler_id, cell } => {
                roster[battler_id].is_hidden = false;
                roster[battler_id].cell = cell;
            }
            Event::Escaped { battler_id } => roster[battler_id].is_hidden = true,
            Event::Rewarded { exp, gold, .. } => {
                if let Some(hero) = &mut self.duel_hero {
                    let totals = hero.compute_reward_totals(exp, gold);
                    hero.exp = totals.exp;
                    hero.gold = totals.gold;
                }
            }
            Event::BattleEnded { outcome } => {
                self.outcome = Some(outcome);
                self.actor = None;
            }
            _ => {}
        }
    }

    /// The time until the next change, or `None` if only a key can cause one.
    pub fn get_redraw_delay(&self, speed: Speed) -> Option<Duration> {
        let animation_delay = (!self.animations.is_empty()).then_some(FRAME_INTERVAL);
        self.get_cue_delay(speed).into_iter().chain(animation_delay).min()
    }

    /// The time until the current cue ends or reveals its next character.
    fn get_cue_delay(&self, speed: Speed) -> Option<Duration> {
        let cue = self.cues.front()?;
        let remaining_time = cue.get_duration(speed)?.saturating_sub(self.cue_elapsed.unwrap_or_default());
        Some(match cue {
            Cue::Message { .. } => remaining_time.min(get_character_delay(speed)),
            _ => remaining_time,
        })
    }
}
