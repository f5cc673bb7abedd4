//! The steps of a timeline, and their durations.

use std::time::Duration;

use unicode_segmentation::UnicodeSegmentation;

use super::animation::Animation;
use crate::battle::Event;
use crate::content::art::Rgb;
use crate::rules::dq1::Hero;
use crate::storage::Speed;

/// One step in the playback of a battle.
#[derive(Clone, Debug)]
pub enum Cue {
    /// Reveals `text` in the log, one character at a time. `color` defaults to the foreground color.
    Message {
        text: String,
        color: Option<Rgb>,
    },
    NewParagraph,
    /// Starts an animation, and blocks the next cue until its impact.
    PlayAnimation(Animation),
    /// Starts an animation without blocking the next cue.
    StartAnimation(Animation),
    /// Updates the displayed roster with the result of an event.
    ApplyEvent(Event),
    /// Replaces a duel's displayed hero after a level-up.
    UpdateHero(Box<Hero>),
    /// Plays a sound that belongs to no animation.
    PlaySound(&'static str),
    Pause(Duration),
    WaitForKey,
}

pub fn get_character_delay(speed: Speed) -> Duration {
    match speed {
        Speed::Slow => Duration::from_secs(1) / 30,
        Speed::Normal => Duration::from_secs(1) / 100,
        Speed::Fast => Duration::from_secs(1) / 240,
        Speed::Instant => Duration::ZERO,
    }
}

impl Cue {
    pub fn from_message(text: String) -> Self {
        Self::Message { text, color: None }
    }

    pub fn from_colored_message(text: String, color: Rgb) -> Self {
        Self::Message { text, color: Some(color) }
    }

    /// `None` for [`Cue::WaitForKey`].
    pub fn get_duration(&self, speed: Speed) -> Option<Duration> {
        Some(match self {
            Self::WaitForKey => return None,
            _ if speed == Speed::Instant => Duration::ZERO,
            Self::Message { text, .. } => get_character_delay(speed) * text.graphemes(true).count() as u32,
            Self::PlayAnimation(animation) => animation.kind.get_blocking_duration(speed == Speed::Fast),
            Self::Pause(duration) if speed == Speed::Slow => *duration * 4,
            Self::Pause(duration) if speed == Speed::Fast => *duration / 3,
            Self::Pause(duration) => *duration,
            _ => Duration::ZERO,
        })
    }
}
