//! Reads a duel's enemy.

use serde::Deserialize;

use super::diagnostics::{Diagnostics, create_diagnostics, prefix_error_paths};
use super::nullable::deserialize_some;
use crate::content::Content;
use crate::content::dq1::{Element, Enemy, EnemyActionRule, ExpOrGold, Pattern, Phase, StatValue};
use crate::document::{BoundedInt, Id, Node, Value, deserialize_node};

/// Overrides for the fields of an [`Enemy`] that have the same names.
#[derive(Deserialize)]
struct EnemyPatch {
    strength: Option<StatValue>,
    agility: Option<StatValue>,
    max_hp: Option<BoundedInt<1, 9999>>,
    #[serde(default)]
    resist: ResistPatch,
    dodge: Option<BoundedInt<0, 64>>,
    #[serde(default, deserialize_with = "deserialize_some")]
    support_move: Option<Option<EnemyActionRule>>,
    #[serde(default, deserialize_with = "deserialize_some")]
    attack_move: Option<Option<EnemyActionRule>>,
    exp: Option<ExpOrGold>,
    gold: Option<ExpOrGold>,
    run_group: Option<BoundedInt<1, 4>>,
    crit_immune: Option<bool>,
    flute_sleeps: Option<bool>,
    fixed_hp: Option<bool>,
    gives_rewards: Option<bool>,
    #[serde(default, deserialize_with = "deserialize_some")]
    next_form: Option<Option<Id<Enemy>>>,
    #[serde(default, deserialize_with = "deserialize_some")]
    pattern: Option<Option<Id<Pattern>>>,
    phases: Option<Vec<Phase>>,
    weak_to: Option<Vec<Id<Element>>>,
    resists: Option<Vec<Id<Element>>>,
}

#[derive(Default, Deserialize)]
struct ResistPatch {
    sleep: Option<BoundedInt<0, 16>>,
    stopspell: Option<BoundedInt<0, 16>>,
    hurt: Option<BoundedInt<0, 16>>,
}

/// A copy of `base_enemy` with the fields in `node` overridden.
pub fn patch_enemy(content: &Content, base_enemy: &Enemy, node: &Node) -> Result<Enemy, Diagnostics> {
    let patch: EnemyPatch = deserialize_node(node, &content.names)?;
    let mut enemy = base_enemy.clone();
    macro_rules! override_fields {
        ($($($field:ident).+),*) => {$(
            if let Some(value) = patch.$($field).+ {
                enemy.$($field).+ = value;
            }
        )*};
    }
    override_fields!(strength, agility, max_hp, resist.sleep, resist.stopspell, resist.hurt, dodge);
    override_fields!(support_move, attack_move, exp, gold, run_group);
    override_fields!(crit_immune, flute_sleeps, fixed_hp, gives_rewards, next_form);
    override_fields!(pattern, phases, weak_to, resists);
    validate_enemy(content, enemy, node)
}

fn validate_enemy(content: &Content, enemy: Enemy, node: &Node) -> Result<Enemy, Diagnostics> {
    match enemy.find_key_conflict(&content.dq1) {
        Some((key, message)) => Err(create_diagnostics(node, key, message)),
        None => Ok(enemy),
    }
}

fn resolve_enemy_id<'c>(content: &'c Content, id_node: &Node) -> Result<&'c Enemy, Diagnostics> {
    let enemy_id: Id<Enemy> = deserialize_node(id_node, &content.names)?;
    Ok(&content.dq1.enemies[enemy_id])
}

/// Reads an enemy from an id, a complete table, or a table with `like` and overrides.
pub fn read_enemy(content: &Content, mut node: Node) -> Result<Enemy, Diagnostics> {
    if !matches!(node.value, Value::Table(_)) {
        return resolve_enemy_id(content, &node).cloned();
    }
    // `id` and `name` are only labels, so invalid values are ignored.
    node.take("id");
    let name = node.take("name").and_then(|name| name.as_str()?.to_owned().try_into().ok());
    let enemy = match node.take("like") {
        Some(base_id) => {
            let base_enemy = prefix_error_paths("like", resolve_enemy_id(content, &base_id))?;
            patch_enemy(content, base_enemy, &node)?
        }
        None => validate_enemy(content, deserialize_node(&node, &content.names)?, &node)?,
    };
    Ok(Enemy { name: name.unwrap_or(enemy.name), ..enemy })
}

/// The ids of the forms that follow `enemy`.
pub fn list_later_forms<'c>(content: &'c Content, enemy: &Enemy) -> Vec<&'c str> {
    let Some(next_form_id) = enemy.next_form else { return Vec::new() };
    content.dq1.iter_form_ids(next_form_id).map(|form_id| content.names.get_id_str(form_id)).collect()
}
