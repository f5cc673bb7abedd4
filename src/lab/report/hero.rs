//! A duel's hero in a report.

use serde::Serialize;

use crate::content::Content;
use crate::rules::dq1::Hero;
use crate::storage::StoredHero;

/// A hero's stored fields, followed by the values derived from them.
#[derive(Serialize)]
pub struct HeroReport<'c> {
    #[serde(flatten)]
    hero: StoredHero,
    attack: i64,
    defense: i64,
    #[serde(rename = "spells")]
    spell_ids: Vec<&'c str>,
}

impl<'c> HeroReport<'c> {
    pub fn new(content: &'c Content, hero: &Hero) -> Self {
        Self {
            hero: StoredHero::new(&content.names, hero),
            attack: hero.compute_attack(&content.dq1),
            defense: hero.compute_defense(&content.dq1),
            spell_ids: hero.iter_spells(&content.dq1).map(|spell_id| content.names.get_id_str(spell_id)).collect(),
        }
    }
}
