//! Converts events to cues. An action plays as its message, its animation, its result message, then the new values.

use std::time::Duration;

use super::Cue;
use super::animation::{Animation, AnimationKind};
use super::effects::Effect;
use crate::battle::{Action, BattlerId, Event, EventRecord, Hit, Notice, Outcome, StancePosition};
use crate::content::art::{Pose, Rgb};
use crate::content::dq1::StrikeEffect;
use crate::content::party::Element;
use crate::document::Id;
use crate::narration::Narrator;
use crate::rules::ActionCategory;
use crate::tui::render::colors::{BLUE, CYAN, DANGER_COLOR, GOLD, GREEN, ORANGE, VIOLET, WHITE};

/// The delay between a result and the next message.
const RESULT_PAUSE: Duration = Duration::from_millis(170);
const SHORT_PAUSE: Duration = Duration::from_millis(40);
/// The delay after a monster's line, which is longer than a result.
const SPEECH_PAUSE: Duration = Duration::from_millis(450);

/// How the message of a result event is presented. The fields are in playback order.
struct CueStyle {
    sound: Option<&'static str>,
    /// Reaches its impact before the message starts.
    blocking_animation: Option<Animation>,
    /// Runs while the message is revealed.
    concurrent_animation: Option<Animation>,
    message_color: Option<Rgb>,
    pause: Duration,
}

impl CueStyle {
    const DEFAULT: Self = Self {
        sound: None,
        blocking_animation: None,
        concurrent_animation: None,
        message_color: None,
        pause: RESULT_PAUSE,
    };

    fn push_cues(self, message: String, event_cue: Cue, cues: &mut Vec<Cue>) {
        cues.extend(self.sound.map(Cue::PlaySound));
        cues.extend(self.blocking_animation.map(Cue::PlayAnimation));
        cues.extend(self.concurrent_animation.map(Cue::StartAnimation));
        cues.extend([Cue::Message { text: message, color: self.message_color }, event_cue, Cue::Pause(self.pause)]);
    }
}

pub fn build_cues(narrator: Narrator, records: &[EventRecord]) -> Vec<Cue> {
    // States and buffs that are removed after this index expire with the battle, and get no message.
    let last_action_index = match narrator.bout.outcome() {
        Some(_) => records.iter().rposition(|record| !is_cleanup_event(narrator, &record.event)),
        None => None,
    };
    let mut cues = Vec::new();
    let mut inactive_ids = Vec::new();
    let mut current_action = None;
    for (index, EventRecord { event, round_number, .. }) in records.iter().enumerate() {
        let is_message_suppressed = match *event {
            Event::StateRemoved { target, .. } | Event::BuffRemoved { target, .. } => {
                last_action_index.is_some_and(|last_index| index > last_index) || inactive_ids.contains(&target)
            }
            Event::StateApplied { .. } | Event::BuffApplied { .. } => *round_number == 0,
            _ => false,
        };
        match *event {
            Event::KnockedOut { target, .. } | Event::Escaped { battler_id: target } => {
                shorten_last_pause(&mut cues);
                inactive_ids.push(target);
            }
            Event::CommandRequested { .. } => shorten_last_pause(&mut cues),
            Event::ActionStarted { action, .. } => current_action = Some(action),
            Event::StanceChanged { stance, .. } if is_threat(narrator, stance) => cues.push(Cue::PlaySound("warning")),
            Event::Revived { target, .. } => inactive_ids.retain(|&battler_id| battler_id != target),
            Event::TurnStarted { .. } | Event::Rewarded { .. } => cues.push(Cue::NewParagraph),
            _ => {}
        }
        match narrator.describe_event(event) {
            Some(message) if !is_message_suppressed => {
                push_event_cues(narrator, event, current_action, message, &mut cues)
            }
            _ => cues.push(Cue::ApplyEvent(event.clone())),
        }
        if let Event::BattleEnded { outcome } = *event {
            // A final boss emits no `Rewarded` event, which normally starts the victory animation.
            if outcome == Outcome::Victory && narrator.bout.rules.is_final_boss_fight() {
                cues.push(Cue::StartAnimation(AnimationKind::Victory.with_target(None)));
            }
            if outcome == Outcome::Defeat {
                cues.extend(
                    narrator.explain_defeat().into_iter().map(|sentence| Cue::from_colored_message(sentence, GOLD)),
                );
            }
            cues.push(Cue::WaitForKey);
        }
    }
    cues
}

/// Shortens the pause after the last message, because what follows gives time to read it.
fn shorten_last_pause(cues: &mut [Cue]) {
    if let Some(index) = cues.iter().rposition(|cue| matches!(cue, Cue::Pause(_) | Cue::Message { .. }))
        && matches!(cues[index], Cue::Pause(_))
    {
        cues[index] = Cue::Pause(SHORT_PAUSE);
    }
}

/// Whether a duel's enemy has just begun to prepare a move that must not be ignored.
fn is_threat(narrator: Narrator, position: StancePosition) -> bool {
    let stance = narrator.bout.as_duel().and_then(|duel| duel.rules.matchup.get_stance(position));
    position.turn_count == 0
        && stance.is_some_and(|stance| matches!(stance.pose, Pose::Windup | Pose::Chant | Pose::Flee))
}

/// The animation of a duel's `action`: that of its strike's effect, or else that of its element.
fn get_action_effect(narrator: Narrator, actor: BattlerId, action: Action) -> Option<AnimationKind> {
    let matchup = &narrator.bout.as_duel()?.rules.matchup;
    if action == Action::Attack && !narrator.is_hero(actor) {
        return None;
    }
    let strike_effect = matchup.get_strike(action).and_then(|strike| strike.effect).map(Effect::Strike);
    let element = matchup.get_element(action).map(|element_id| &matchup.data.elements[element_id]);
    match (strike_effect, element) {
        (Some(effect), _) => Some(AnimationKind::Effect(effect)),
        (None, Some(element)) => {
            Some(Effect::from_element(element).map_or(AnimationKind::Burst(element.colour), AnimationKind::Effect))
        }
        (None, None) => None,
    }
}

/// Whether the engine can emit `event` while it ends a battle.
fn is_cleanup_event(narrator: Narrator, event: &Event) -> bool {
    match *event {
        Event::Appeared { battler_id, .. } => narrator.is_hero(battler_id),
        Event::StateRemoved { .. }
        | Event::BuffRemoved { .. }
        | Event::AttributeSet { .. }
        | Event::CommandDropped { .. }
        | Event::Rewarded { .. }
        | Event::BattleEnded { .. } => true,
        _ => false,
    }
}

/// `action` is the one that `event` is part of.
fn push_event_cues(narrator: Narrator, event: &Event, action: Option<Action>, message: String, cues: &mut Vec<Cue>) {
    let event_cue = Cue::ApplyEvent(event.clone());
    match *event {
        Event::BattleStarted => cues.extend([
            Cue::StartAnimation(AnimationKind::Entrance.with_target(None)),
            event_cue,
            Cue::from_message(message),
            Cue::Pause(SHORT_PAUSE),
        ]),
        Event::ActionStarted { actor, action, .. } => {
            cues.extend([event_cue, Cue::from_message(message), build_action_start_cue(narrator, actor, action)]);
        }
        Event::Appeared { battler_id, .. } => cues.extend([
            event_cue,
            Cue::PlayAnimation(AnimationKind::Entrance.with_target(battler_id)),
            Cue::from_message(message),
            Cue::Pause(RESULT_PAUSE),
        ]),
        Event::Rewarded { .. } => cues.extend([
            Cue::StartAnimation(AnimationKind::Victory.with_target(None)),
            Cue::from_colored_message(message, GOLD),
            event_cue,
        ]),
        Event::BattleEnded { .. } => cues.extend([
            Cue::PlayAnimation(AnimationKind::Defeat.with_target(None)),
            event_cue,
            Cue::from_colored_message(message, DANGER_COLOR),
        ]),
        Event::KnockedOut { target, .. } if narrator.is_hero(target) => {
            cues.extend([event_cue, Cue::from_colored_message(message, DANGER_COLOR), Cue::Pause(RESULT_PAUSE)]);
        }
        Event::KnockedOut { target, .. } => {
            let dissolve_cue = Cue::PlayAnimation(AnimationKind::Dissolve.with_target(target));
            if narrator.bout.rules.get_battler_info(target).last_words.is_some() {
                let speech_cue = Cue::from_colored_message(message, ORANGE);
                cues.extend([speech_cue, Cue::Pause(2 * SPEECH_PAUSE), dissolve_cue, event_cue]);
            } else {
                cues.extend([dissolve_cue, event_cue, Cue::from_message(message), Cue::Pause(RESULT_PAUSE)]);
            }
        }
        Event::Spoke { .. } => cues.extend([Cue::from_colored_message(message, ORANGE), Cue::Pause(SPEECH_PAUSE)]),
        Event::Damaged { hit, .. } => {
            cues.extend(list_attack_animations(narrator, hit, action).map(Cue::StartAnimation));
            get_damage_style(narrator, hit, action).push_cues(message, event_cue, cues);
        }
        Event::Escaped { battler_id } => cues.extend([
            Cue::PlayAnimation(AnimationKind::Exit.with_target(battler_id)),
            event_cue,
            Cue::from_message(message),
            Cue::Pause(RESULT_PAUSE),
        ]),
        _ => get_result_style(narrator, event).push_cues(message, event_cue, cues),
    }
}

/// The cue after an action's message. It must not reveal the action's result.
fn build_action_start_cue(narrator: Narrator, actor: BattlerId, action: Action) -> Cue {
    let focus_kind = AnimationKind::Effect(Effect::Strike(StrikeEffect::Focus));
    if get_action_effect(narrator, actor, action) == Some(focus_kind) {
        return Cue::PlayAnimation(focus_kind.with_target(None));
    }
    match get_cast_color(narrator, actor, action) {
        Some(color) => Cue::PlayAnimation(AnimationKind::Glow(color).with_target(actor)),
        None if matches!(action, Action::Guard | Action::Wait | Action::Flee) => Cue::Pause(RESULT_PAUSE),
        None => Cue::Pause(SHORT_PAUSE),
    }
}

/// `None` if `action` has no cast animation.
fn get_cast_color(narrator: Narrator, actor: BattlerId, action: Action) -> Option<Rgb> {
    let rules = &narrator.bout.rules;
    let action_info = rules.get_action_info(actor, action)?;
    if let Some(idol) = rules.get_battler_info(actor).idol {
        Some(idol.colour)
    } else if matches!(action, Action::Move(_)) && action_info.category == ActionCategory::Magic {
        Some(VIOLET)
    } else if action_info.category == ActionCategory::Magic {
        Some(get_element_color(narrator, action_info.element_id).unwrap_or(CYAN))
    } else {
        None
    }
}

fn get_element_color(narrator: Narrator, element_id: Option<Id<Element>>) -> Option<Rgb> {
    narrator.content.party.elements.get(element_id?).map(|element| element.colour)
}

fn get_result_style(narrator: Narrator, event: &Event) -> CueStyle {
    let create_sparkle = |target: BattlerId, color| Some(AnimationKind::Sparkle(color).with_target(target));
    match *event {
        Event::Healed { target, amount, .. } => CueStyle {
            blocking_animation: create_sparkle(target, GREEN),
            concurrent_animation: Some(AnimationKind::FloatingNumber { amount, color: GREEN }.with_target(target)),
            message_color: Some(GREEN),
            ..CueStyle::DEFAULT
        },
        Event::Revived { target, .. } => CueStyle {
            blocking_animation: create_sparkle(target, GOLD),
            message_color: Some(GREEN),
            ..CueStyle::DEFAULT
        },
        Event::StateApplied { target, .. } => {
            CueStyle { blocking_animation: create_sparkle(target, VIOLET), ..CueStyle::DEFAULT }
        }
        Event::BuffApplied { target, amount, .. } => CueStyle {
            concurrent_animation: create_sparkle(target, if amount > 0 { GOLD } else { BLUE }),
            pause: SHORT_PAUSE,
            ..CueStyle::DEFAULT
        },
        Event::Notice { notice: Notice::ElementWeakness, .. } => {
            CueStyle { message_color: Some(GOLD), pause: Duration::ZERO, ..CueStyle::DEFAULT }
        }
        Event::Notice { notice: Notice::Guarded, .. } if narrator.bout.as_duel().is_some() => CueStyle {
            concurrent_animation: Some(AnimationKind::Effect(Effect::Block).with_target(None)),
            message_color: Some(GREEN),
            pause: Duration::ZERO,
            ..CueStyle::DEFAULT
        },
        Event::Notice {
            notice: Notice::Unblockable | Notice::CaughtOpen | Notice::FocusLost | Notice::Shielded,
            ..
        } => CueStyle { message_color: Some(ORANGE), pause: Duration::ZERO, ..CueStyle::DEFAULT },
        Event::Notice { notice: Notice::ElementResistance | Notice::ElementAbsorbed | Notice::Guarded, .. } => {
            CueStyle { pause: Duration::ZERO, ..CueStyle::DEFAULT }
        }
        Event::Notice {
            notice: Notice::Missed | Notice::Evaded | Notice::Resisted | Notice::FleeFailed | Notice::OutOfReach,
            ..
        } => CueStyle { sound: Some("miss"), ..CueStyle::DEFAULT },
        Event::Fled { .. } => CueStyle { sound: Some("escape"), ..CueStyle::DEFAULT },
        Event::BuffRemoved { .. } | Event::AttributeChanged { .. } | Event::Moved { .. } => {
            CueStyle { pause: SHORT_PAUSE, ..CueStyle::DEFAULT }
        }
        _ => CueStyle::DEFAULT,
    }
}

/// For a monster's hit on a hero: the monster's attack pose, and its move's effect over the whole scene.
fn list_attack_animations(narrator: Narrator, hit: Hit, action: Option<Action>) -> impl Iterator<Item = Animation> {
    let attacker = hit.source.filter(|&source| narrator.is_hero(hit.target) && !narrator.is_hero(source));
    let effect = attacker.zip(action).and_then(|(source, action)| get_action_effect(narrator, source, action));
    let pose_animation = attacker.map(|source| AnimationKind::Attack.with_target(source));
    pose_animation.into_iter().chain(effect.map(|kind| kind.with_target(None)))
}

fn get_damage_style(narrator: Narrator, hit: Hit, action: Option<Action>) -> CueStyle {
    let is_target_hero = narrator.is_hero(hit.target);
    let element_color = get_element_color(narrator, hit.element_id);
    let impact_kind = match hit.kind {
        "slip" if is_target_hero => AnimationKind::Sparkle(VIOLET),
        _ if is_target_hero => AnimationKind::Shake,
        "reflected" => AnimationKind::Burst(BLUE),
        _ if let Some(kind) =
            hit.source.zip(action).and_then(|(source, action)| get_action_effect(narrator, source, action)) =>
        {
            kind
        }
        "melee" | "ranged" => AnimationKind::Slash { is_double: hit.is_critical },
        "slip" => AnimationKind::Burst(element_color.unwrap_or(VIOLET)),
        _ => AnimationKind::Burst(element_color.unwrap_or(ORANGE)),
    };
    let critical_color = hit.is_critical.then_some(GOLD);
    let number_kind = AnimationKind::FloatingNumber { amount: hit.amount, color: critical_color.unwrap_or(WHITE) };
    CueStyle {
        blocking_animation: Some(impact_kind.with_target(hit.target)),
        concurrent_animation: Some(number_kind.with_target(hit.target)),
        message_color: critical_color,
        ..CueStyle::DEFAULT
    }
}
