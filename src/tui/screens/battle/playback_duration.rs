//! Measures how long a battle takes on screen.

use std::time::Duration;

use super::event_cues::build_cues;
use super::level_up::build_hero_level_up_cues;
use crate::content::Content;
use crate::narration::Narrator;
use crate::rules::dq1::Hero;
use crate::session::Bout;
use crate::storage::Speed;

/// The playback time of a whole battle and its level-up at normal speed, excluding the waits for a key.
pub fn compute_playback_duration<'c>(
    content: &'c Content,
    battle: &Bout<'c>,
    rewarded_hero: Option<&Hero>,
) -> Duration {
    let mut cues = build_cues(Narrator { content, bout: battle }, battle.field.history());
    if let Some(duel) = battle.as_duel()
        && let Some(rewarded_hero) = rewarded_hero
    {
        cues.extend(build_hero_level_up_cues(content, &duel.rules.matchup, rewarded_hero));
    }
    cues.iter().filter_map(|cue| cue.get_duration(Speed::Normal)).sum()
}
