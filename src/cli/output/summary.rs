//! The lines that describe a duel's combatants.

use serde::Serialize;

use crate::content::{Content, dq1};
use crate::lab::spec::list_later_forms;
use crate::rules::dq1::Hero;

/// The source of the hero's level, which determines the spells and the default gear.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LevelSource {
    /// `--level`.
    #[serde(rename = "given")]
    Argument,
    /// The enemy set, or its first fight.
    Set,
    /// The enemy's own `level`.
    Enemy,
    /// The lowest level at which the fight is fair.
    Fair,
}

impl LevelSource {
    pub fn from_enemy(level_arg: Option<i64>, enemy: &dq1::Enemy) -> Self {
        match (level_arg, enemy.level) {
            (Some(_), _) => Self::Argument,
            (None, Some(_)) => Self::Enemy,
            (None, None) => Self::Fair,
        }
    }

    pub fn from_set(level_arg: Option<i64>, set: &dq1::EnemySet) -> Self {
        if level_arg.is_some() {
            Self::Argument
        } else if set.level.is_some() || set.fights[0].level.is_some() {
            Self::Set
        } else {
            Self::Fair
        }
    }
}

fn format_gear_and_items(content: &Content, hero: &Hero) -> String {
    let names = &content.names;
    let gear_ids = [
        hero.weapon.map(|id| names.get_id_str(id)),
        hero.armor.map(|id| names.get_id_str(id)),
        hero.shield.map(|id| names.get_id_str(id)),
    ];
    let mut labels = Vec::from_iter(gear_ids.into_iter().flatten().map(str::to_owned));
    labels.extend(hero.worn_items.iter().map(|&id| names.get_id_str(id).to_owned()));
    labels.extend(hero.items.iter().map(|(&id, count)| format!("{count} {}", names.get_id_str(id))));
    if labels.is_empty() { "no gear".to_owned() } else { labels.join(", ") }
}

fn format_spells(content: &Content, hero: &Hero) -> String {
    let spell_ids = Vec::from_iter(hero.iter_spells(&content.dq1).map(|id| content.names.get_id_str(id)));
    if spell_ids.is_empty() { "none".to_owned() } else { spell_ids.join(", ") }
}

pub fn format_hero_summary(content: &Content, hero: &Hero, level_source: LevelSource) -> String {
    let Hero { level, hp, max_hp, mp, strength, agility, .. } = hero;
    let name_prefix = hero.name.as_ref().map_or_default(|name| format!("{}, ", name.as_str()));
    let attack = hero.compute_attack(&content.dq1);
    let defense = hero.compute_defense(&content.dq1);
    let mut lines = vec![
        format!(
            "Hero: {name_prefix}level {level}, HP {hp}/{max_hp}, MP {mp}, strength {strength}, agility {agility}, \
             attack {attack}, defense {defense}"
        ),
        format_gear_and_items(content, hero),
        format!("spells: {}", format_spells(content, hero)),
    ];
    if level_source == LevelSource::Fair {
        lines.push(format!("level {level} was chosen as the lowest fair one; --level gives another"));
    } else if level_source == LevelSource::Enemy {
        lines.push(format!("level {level} is the one that this enemy is meant for; --level gives another"));
    }
    lines.join("\n      ")
}

pub fn format_enemy_summary(content: &Content, enemy_id: &str, enemy: &dq1::Enemy) -> String {
    let mut lines = vec![format!(
        "Enemy: {} ({enemy_id}), max HP {}, strength {}, agility {}",
        enemy.name, *enemy.max_hp, *enemy.strength, *enemy.agility
    )];
    lines.extend(list_later_forms(content, enemy).iter().map(|form_id| format!("then its next form, {form_id}")));
    lines.join("\n       ")
}
