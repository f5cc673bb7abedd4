//! Resolves the name of an enemy or an enemy set.

use std::path::Path;

use crate::cli::error::{CliError, CliResult};
use crate::content::{Content, dq1, party};
use crate::document::{EntryKind, Id, format_suggestion, normalize_name};
use crate::pack::RuleSet;

pub const JOURNEY_ONLY_MESSAGE: &str = "the pack has a journey, and no [[fight]]; play it with \
    `drawsnear --pack PATH`, and measure it with `drawsnear autoplay --pack PATH`";

#[derive(Clone, Copy)]
pub enum Opponent {
    Enemy(Id<dq1::Enemy>),
    DuelSet(Id<dq1::EnemySet>),
    PartySet(Id<party::EnemySet>),
}

impl Opponent {
    /// The order of precedence is a set in the user's packs, then an enemy, then a built-in set.
    pub fn find(content: &Content, name: &str) -> CliResult<Self> {
        let registry = &content.names;
        let user_set = content.user_sets.iter().rfind(|(_, set_id)| normalize_name(set_id) == normalize_name(name));
        match user_set.map(|(rule_set, _)| rule_set) {
            None if registry.has_match::<dq1::Enemy>(name) => Ok(Self::Enemy(registry.find(name)?)),
            None | Some(RuleSet::Dq1) if registry.has_match::<dq1::EnemySet>(name) => {
                Ok(Self::DuelSet(registry.find(name)?))
            }
            _ if registry.has_match::<party::EnemySet>(name) => Ok(Self::PartySet(registry.find(name)?)),
            _ => Err(CliError::new(describe_unknown_name(content, name))),
        }
    }

    /// The only set in the user's packs.
    pub fn find_pack_set(content: &Content) -> CliResult<Self> {
        match &content.user_sets[..] {
            [(_, set_id)] => Self::find(content, set_id),
            [] if content.has_user_journey => Err(CliError::new(JOURNEY_ONLY_MESSAGE)),
            [] => Err(CliError::new("name an enemy or an enemy set, or give a --pack that has a [[fight]]")),
            user_sets => {
                let set_ids = Vec::from_iter(user_sets.iter().map(|(_, set_id)| set_id.as_str())).join(", ");
                Err(CliError::new(format!("the pack has several enemy sets; name one of: {set_ids}")))
            }
        }
    }

    /// Empty `names` selects the pack's set, and `all` selects every `dq1` enemy that has no pattern.
    pub fn find_all(content: &Content, names: &[String]) -> CliResult<Vec<Self>> {
        match names {
            [] => Ok(vec![Self::find_pack_set(content)?]),
            [name] if name == "all" && !content.names.has_match::<dq1::Enemy>(name) => {
                let classic_enemies = content.dq1.enemies.iter().filter(|(_, enemy)| enemy.pattern.is_none());
                Ok(classic_enemies.map(|(enemy_id, _)| Self::Enemy(enemy_id)).collect())
            }
            _ => names.iter().map(|name| Self::find(content, name)).collect(),
        }
    }

    pub fn get_id(self, content: &Content) -> &str {
        match self {
            Self::Enemy(enemy_id) => content.names.get_id_str(enemy_id),
            Self::DuelSet(set_id) => content.names.get_id_str(set_id),
            Self::PartySet(set_id) => content.names.get_id_str(set_id),
        }
    }
}

fn describe_unknown_name(content: &Content, name: &str) -> String {
    if content.names.has_match::<party::Monster>(name) {
        return format!(
            "`{name}` is a party monster, which is met only in a set; name the set, and pick a fight with --fight"
        );
    }
    if Path::new(name).exists() {
        return format!("`{name}` is a file or a directory; write --pack before it");
    }
    let kind_tags = [dq1::Enemy::TAG, dq1::EnemySet::TAG, party::EnemySet::TAG];
    let valid_ids = kind_tags.into_iter().flat_map(|tag| content.names.iter_ids(tag));
    let suggestion = format_suggestion(&normalize_name(name), valid_ids).unwrap_or_default();
    format!("there is no enemy or enemy set called `{name}`; {suggestion}")
}
