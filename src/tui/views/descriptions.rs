//! Text that describes a hero, an ability or gear.

use crate::content::dq1::{AbilityProperties, Effect, Element};
use crate::content::world::ShopItem;
use crate::content::{Content, TextCatalog, TextKey};
use crate::document::Id;
use crate::rules::dq1::Hero;

/// The `about` text of a duel's spell or item, or else a description generated from its effect and amount.
pub fn describe_ability(text: &TextCatalog, ability: &AbilityProperties) -> String {
    if let Some(description) = &ability.about {
        return description.to_string();
    }
    let template_key = match ability.effect {
        Effect::Heal => TextKey::AboutHeal,
        Effect::Damage => TextKey::AboutDamage,
        Effect::Sleep => TextKey::AboutSleep,
        Effect::Silence => TextKey::AboutSilence,
        Effect::Lull => TextKey::AboutLull,
        Effect::Wear => TextKey::AboutWear,
        Effect::Lure => TextKey::AboutLure,
        Effect::Light => TextKey::AboutLight,
        Effect::Outside => TextKey::AboutOutside,
        Effect::Return => TextKey::AboutReturn,
        Effect::Repel => TextKey::AboutRepel,
    };
    let amount = ability.amount.unwrap_or_default();
    text.format_message(template_key, &[("least", &amount.min), ("most", &amount.max)])
}

/// Two lines about a duel's hero: its stats, then its gear.
pub fn format_hero_stats(content: &Content, hero: &Hero) -> [String; 2] {
    let stats_line = content.text.format_message(
        TextKey::StatusStats,
        &[
            ("strength", &hero.strength),
            ("agility", &hero.agility),
            ("attack", &hero.compute_attack(&content.dq1)),
            ("defense", &hero.compute_defense(&content.dq1)),
        ],
    );
    [stats_line, format_gear(content, hero)]
}

fn format_gear(content: &Content, hero: &Hero) -> String {
    let data = &content.dq1;
    let mut gear_names: Vec<&str> = Vec::new();
    gear_names.extend(hero.weapon.map(|weapon_id| &*data.weapons[weapon_id].gear.name));
    gear_names.extend(hero.armor.map(|armor_id| &*data.armor[armor_id].gear.name));
    gear_names.extend(hero.shield.map(|shield_id| &*data.shields[shield_id].gear.name));
    gear_names.extend(hero.worn_items.iter().map(|&item_id| &*data.items[item_id].ability.name));
    if gear_names.is_empty() {
        content.text.format_message(TextKey::StatusNoGear, &[])
    } else {
        gear_names.join(content.text.get(TextKey::Comma))
    }
}

/// What `gear` does against an enemy with a pattern, as sentences.
pub fn describe_tactical_gear(content: &Content, gear: ShopItem) -> Vec<String> {
    let data = &content.dq1;
    let text = &content.text;
    let mut sentences = Vec::new();
    match gear {
        ShopItem::Weapon(weapon_id) => {
            let weapon = &data.weapons[weapon_id];
            sentences.extend(format_elements(content, TextKey::GearElement, weapon.element.as_slice()));
            let mut techniques = data.techniques.iter().map(|(_, technique)| technique);
            if let Some(technique) =
                techniques.find(|technique| weapon.effect.is_some() && technique.effect == weapon.effect)
            {
                sentences.push(text.format_message(TextKey::GearEffect, &[("name", &technique.name)]));
            }
        }
        ShopItem::Armor(armor_id) => {
            sentences.extend(format_elements(content, TextKey::GearResists, &data.armor[armor_id].resists))
        }
        ShopItem::Shield(shield_id) => {
            let shield = &data.shields[shield_id];
            sentences.extend(shield.blocks_spells.then(|| text.format_message(TextKey::GearBlocksSpells, &[])));
            if *shield.reflects > 0 {
                sentences.push(text.format_message(TextKey::GearReflects, &[("percent", &*shield.reflects)]));
            }
        }
        ShopItem::Item(_) => {}
    }
    sentences
}

/// The sentence of `key` with the names of `element_ids`, unless there are none.
pub fn format_elements(content: &Content, key: TextKey, element_ids: &[Id<Element>]) -> Option<String> {
    let names: Vec<&str> = element_ids.iter().map(|&element_id| &*content.dq1.elements[element_id].name).collect();
    let name_list = names.join(content.text.get(TextKey::Comma));
    (!names.is_empty()).then(|| content.text.format_message(key, &[("names", &name_list)]))
}
