//! The cues that announce level-ups after a battle.

use super::Cue;
use super::animation::AnimationKind;
use crate::campaign::{Duels, Gauntlet, Run};
use crate::content::dq1::Technique;
use crate::content::{Content, TextKey};
use crate::rules::dq1::{Hero, Matchup};
use crate::rules::party::PartyMember;
use crate::session::Bout;
use crate::tui::render::colors::GOLD;

/// The cues of the level-ups between two states of a run, before and after `battle`.
pub fn build_level_up_cues(old_run: &Run, new_run: &Run, battle: &Bout) -> Vec<Cue> {
    let content = new_run.content();
    match (old_run, new_run) {
        (_, Run::Duels(Duels { hero_after_reward: Some(new_hero), .. })) if let Some(duel) = battle.as_duel() => {
            build_hero_level_up_cues(content, &duel.rules.matchup, new_hero)
        }
        (Run::Gauntlet(old_gauntlet), Run::Gauntlet(new_gauntlet)) => {
            build_party_level_up_cues(content, old_gauntlet, new_gauntlet)
        }
        _ => Vec::new(),
    }
}

fn build_opening_cues() -> Vec<Cue> {
    vec![Cue::NewParagraph, Cue::StartAnimation(AnimationKind::LevelUp.with_target(None))]
}

fn build_party_level_up_cues(content: &Content, old_gauntlet: &Gauntlet, new_gauntlet: &Gauntlet) -> Vec<Cue> {
    let member_pairs = old_gauntlet.members.iter().zip(&new_gauntlet.members);
    let messages: Vec<_> =
        member_pairs.filter_map(|(old_member, new_member)| format_level_up(content, old_member, new_member)).collect();
    if messages.is_empty() {
        return Vec::new();
    }
    let mut cues = build_opening_cues();
    cues.extend(messages.into_iter().map(|message| Cue::from_colored_message(message, GOLD)));
    cues.push(Cue::WaitForKey);
    cues
}

/// `None` if the member's level has not increased.
fn format_level_up(content: &Content, old_member: &PartyMember, new_member: &PartyMember) -> Option<String> {
    let data = &content.party;
    let old_stats = old_member.build_stats(data);
    let new_stats = new_member.build_stats(data);
    if new_stats.level <= old_stats.level {
        return None;
    }
    let new_skill_names: Vec<_> = new_stats
        .skills
        .iter()
        .filter(|skill_id| !old_stats.skills.contains(skill_id))
        .map(|&skill_id| &*data.skills[skill_id].properties.name)
        .collect();
    let message_key = if new_skill_names.is_empty() { TextKey::GrowthLevel } else { TextKey::GrowthLevelAndSkill };
    let hero_name = &data.heroes[new_member.hero_id].name;
    let skill_list = new_skill_names.join(content.text.get(TextKey::Comma));
    Some(
        content
            .text
            .format_message(message_key, &[("actor", hero_name), ("level", &new_stats.level), ("name", &skill_list)]),
    )
}

/// The cues of a duel hero's level-up. Empty if the level has not increased.
pub fn build_hero_level_up_cues(content: &Content, matchup: &Matchup, new_hero: &Hero) -> Vec<Cue> {
    let old_hero = &matchup.hero;
    if new_hero.level <= old_hero.level {
        return Vec::new();
    }
    let data = &content.dq1;
    let text = &content.text;
    let hero_name = new_hero.name.as_ref().map_or(text.get(TextKey::Hero), |name| name.as_str());
    let level_message = text.format_message(TextKey::GrowthLevel, &[("actor", &hero_name), ("level", &new_hero.level)]);
    let mut cues = build_opening_cues();
    cues.push(Cue::from_colored_message(level_message, GOLD));
    cues.push(Cue::UpdateHero(Box::new(new_hero.clone())));

    let stat_gains = [
        (TextKey::GrowthStrength, new_hero.strength - old_hero.strength),
        (TextKey::GrowthAgility, new_hero.agility - old_hero.agility),
        (TextKey::GrowthMaxHp, new_hero.max_hp - old_hero.max_hp),
        (TextKey::GrowthMaxMp, new_hero.max_mp - old_hero.max_mp),
    ];
    let gain_labels: Vec<_> = stat_gains
        .into_iter()
        .filter(|&(_, amount)| amount > 0)
        .map(|(label_key, amount)| text.format_message(label_key, &[("amount", &amount)]))
        .collect();
    if !gain_labels.is_empty() {
        cues.push(Cue::from_message(gain_labels.join(text.get(TextKey::Comma))));
    }
    let new_spell_ids = new_hero.iter_spells(data).filter(|&id| old_hero.iter_spells(data).all(|old_id| old_id != id));
    for spell_id in new_spell_ids {
        let spell_name = &data.spells[spell_id].ability.name;
        let message = text.format_message(TextKey::GrowthLearns, &[("actor", &hero_name), ("name", spell_name)]);
        cues.push(Cue::from_message(message));
    }
    // A player of classic duels has no use for a technique.
    for technique_id in matchup.enemy.pattern.into_iter().flat_map(|_| new_hero.iter_techniques(data)) {
        let Technique { name, about, level, .. } = &data.techniques[technique_id];
        if **level > old_hero.level {
            let message = text.format_message(TextKey::GrowthLearns, &[("actor", &hero_name), ("name", name)]);
            cues.push(Cue::from_message(format!("{message} {about}")));
        }
    }
    cues.push(Cue::WaitForKey);
    cues
}
