//! The `dq1` formulas as ops.

use serde::{Deserialize, Serialize};

use super::definition::{Op, PreparedOp, serialize_field, serialize_result};
use crate::battle::Action;
use crate::content::Content;
use crate::content::dq1::{Armor, Command, Effect, Move, MoveEffect, Spell, StatValue, Terrain, Zone};
use crate::document::{BoundedInt, Id, Node, deserialize_node};
use crate::lab::spec::{self, Diagnostics, create_diagnostics};
use crate::rules::dq1::{Hero, HpPair, Matchup, StatusFlags, formulas, get_level_for_exp};

/// Defines an op that needs no validation beyond its argument types, and whose result has one key. The syntax is
/// `name, description, |content, dice, arg: Type, ...| result_key: expression`.
macro_rules! define_formula {
    (
        $name:literal,
        $description:literal,
        |$content:pat_param, $dice:pat_param, $($(#[$attribute:meta])* $arg:ident: $arg_type:ty),*|
        $result_key:ident: $value:expr
    ) => {
        Op {
            name: $name,
            description: $description,
            arg_names: &[$(stringify!($arg)),*],
            result_key: stringify!($result_key),
            prepare: |content, args| {
                #[derive(Deserialize)]
                struct Args { $($(#[$attribute])* $arg: $arg_type),* }
                let Args { $($arg),* } = deserialize_node(&args, &content.names)?;
                let $content = content;
                Ok(Box::new(move |$dice| Ok(serialize_field!($result_key: $value))))
            },
        }
    };
}

pub static OPS: &[Op] = &[
    define_formula!("dq1.hero-attack", "The damage of the hero's ordinary blow",
        |_, dice, attack: StatValue, enemy_agility: StatValue|
        damage: formulas::roll_hero_damage(*attack, *enemy_agility, dice)),
    define_formula!("dq1.excellent-move", "The damage of an excellent move",
        |_, dice, attack: StatValue|
        damage: formulas::roll_critical_damage(*attack, dice)),
    define_formula!("dq1.dodge", "Whether an enemy that is awake dodges",
        |_, dice, dodge: BoundedInt<0, 64>|
        dodged: formulas::roll_dodge(*dodge, dice)),
    define_formula!("dq1.enemy-attack", "The damage of an enemy's blow",
        |_, dice, enemy_strength: StatValue, defense: StatValue|
        damage: formulas::roll_enemy_damage(*enemy_strength, *defense, dice)),
    define_formula!("dq1.run", "Whether the hero gets away from an enemy that is awake",
        |_, dice, hero_agility: StatValue, enemy_agility: StatValue, run_group: BoundedInt<1, 4>|
        escaped: formulas::roll_hero_flee(*hero_agility, *enemy_agility, *run_group, dice)),
    define_formula!("dq1.initiative", "Whether the hero goes first",
        |_, dice, hero_agility: StatValue, enemy_agility: StatValue|
        hero_first: formulas::roll_initiative(*hero_agility, *enemy_agility, dice)),
    define_formula!("dq1.enemy-flees", "Whether an enemy flees, at one check",
        |_, dice, hero_strength: StatValue, enemy_strength: StatValue|
        flees: formulas::roll_enemy_flee(*hero_strength, *enemy_strength, dice)),
    define_formula!("dq1.enemy-hp", "The HP that an enemy starts with",
        |_, dice, max_hp: StatValue|
        hp: formulas::roll_enemy_hp(*max_hp, dice)),
    define_formula!("dq1.gold", "The gold of a victory",
        |_, dice, gold: BoundedInt<0, 65535>|
        gold: formulas::roll_gold(*gold, dice)),
    define_formula!("dq1.enemy-stopspell", "Whether an enemy's stopspell silences the hero",
        |content, dice, armor: Option<Id<Armor>>|
        success: formulas::roll_hero_silence(armor.map(|armor_id| &content.dq1.armor[armor_id]), dice)),
    define_formula!("dq1.level", "The level that an amount of experience reaches",
        |content, _, exp: BoundedInt<0, { i64::MAX }>|
        level: get_level_for_exp(&content.dq1, *exp)),
    Op {
        name: "dq1.encounter",
        description: "The enemy that one step meets, if any",
        arg_names: &["zone", "terrain", "odd_tile", "overworld", "repel", "defense"],
        result_key: "enemy",
        prepare: prepare_encounter,
    },
    Op {
        name: "dq1.hero-heal",
        description: "The hero's HP after heal, healmore or a herb",
        arg_names: &["source", "hp", "max_hp"],
        result_key: "hp",
        prepare: prepare_hero_heal,
    },
    Op {
        name: "dq1.hero-spell",
        description: "Whether a spell gets past a resistance, and its damage",
        arg_names: &["spell", "resist"],
        result_key: "damage",
        prepare: prepare_hero_spell,
    },
    Op {
        name: "dq1.enemy-move",
        description: "The damage of an enemy's spell or breath, after armor",
        arg_names: &["move", "armor"],
        result_key: "damage",
        prepare: prepare_enemy_move,
    },
    Op {
        name: "dq1.enemy-heal",
        description: "An enemy's HP after its heal or healmore",
        arg_names: &["move", "hp", "max_hp"],
        result_key: "hp",
        prepare: prepare_enemy_heal,
    },
    Op {
        name: "dq1.hero-stats",
        description: "A hero's stats and spells, by name, level and gear",
        arg_names: &["name", "level", "weapon", "armor", "shield", "dragon_scale"],
        result_key: "",
        prepare: prepare_hero_stats,
    },
];

fn prepare_encounter<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        zone: Id<Zone>,
        terrain: Id<Terrain>,
        #[serde(default, rename = "odd_tile")]
        is_odd_tile: bool,
        #[serde(default, rename = "overworld")]
        is_overworld: bool,
        #[serde(default, rename = "repel")]
        is_repel_active: bool,
        #[serde(default)]
        defense: StatValue,
    }
    let args: Args = deserialize_node(&args, &content.names)?;
    let data = &content.dq1;
    let zone = &data.zones[args.zone];
    let terrain = &data.terrain[args.terrain];
    let repel_defense = (args.is_repel_active && args.is_overworld).then_some(*args.defense);
    Ok(Box::new(move |dice| {
        let enemy_id = formulas::roll_encounter(
            data,
            (&zone.enemies, zone.sparse),
            terrain,
            args.is_odd_tile,
            repel_defense,
            dice,
        );
        Ok(serialize_field!(enemy: enemy_id.map(|enemy_id| content.names.get_id_str(enemy_id))))
    }))
}

/// Applies the engine's HP cap to `hp + amount`.
fn compute_healed_hp(hp: i64, max_hp: i64, amount: i64) -> i64 {
    let max_values = HpPair { hero_hp: max_hp, enemy_hp: 1 };
    let (healed_values, _) = max_values.apply_deltas(HpPair { hero_hp: hp, enemy_hp: 1 }, amount, 0);
    healed_values.hero_hp
}

fn prepare_hero_heal<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        source: Id<Command>,
        hp: StatValue,
        max_hp: StatValue,
    }
    let Args { source, hp, max_hp } = deserialize_node(&args, &content.names)?;
    let ability = match content.dq1.commands[source] {
        Command::Spell(spell_id) => Some(&content.dq1.spells[spell_id].ability),
        Command::Item(item_id) => Some(&content.dq1.items[item_id].ability),
        _ => None,
    };
    let Some(ability) = ability.filter(|ability| ability.effect == Effect::Heal) else {
        return Err(create_diagnostics(&args, "source", "this does not heal"));
    };
    Ok(Box::new(move |dice| {
        let amount = formulas::roll_amount(ability.amount, dice);
        Ok(serialize_field!(hp: compute_healed_hp(*hp, *max_hp, amount)))
    }))
}

fn prepare_hero_spell<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        #[serde(rename = "spell")]
        spell_id: Id<Spell>,
        #[serde(rename = "resist")]
        resistance: BoundedInt<0, 16>,
    }
    #[derive(Serialize)]
    struct SpellReport {
        #[serde(rename = "success")]
        is_success: bool,
        damage: i64,
    }
    let Args { spell_id, resistance } = deserialize_node(&args, &content.names)?;
    let data = &content.dq1;
    let is_offensive = matches!(data.spells[spell_id].ability.effect, Effect::Damage | Effect::Sleep | Effect::Silence);
    // Only the target's resistances affect the result, so any enemy can be the target.
    let mut enemy = match data.enemies.iter().next() {
        Some((_, enemy)) if is_offensive => enemy.clone(),
        _ => return Err(create_diagnostics(&args, "spell", "this is not cast on the enemy")),
    };
    enemy.resist.hurt = resistance;
    enemy.resist.sleep = resistance;
    enemy.resist.stopspell = resistance;
    let matchup = Matchup::new(data, Hero::default(), enemy);
    Ok(Box::new(move |dice| {
        let effect = matchup.resolve_hero_action(StatusFlags::default(), Action::Spell(spell_id), dice);
        Ok(serialize_result(SpellReport { is_success: effect.notice.is_none(), damage: -effect.enemy_hp_delta }))
    }))
}

fn prepare_enemy_move<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        #[serde(rename = "move")]
        move_id: Id<Move>,
        #[serde(rename = "armor")]
        armor_id: Option<Id<Armor>>,
    }
    let Args { move_id, armor_id } = deserialize_node(&args, &content.names)?;
    let enemy_move = &content.dq1.moves[move_id];
    if enemy_move.effect != MoveEffect::Damage {
        return Err(create_diagnostics(&args, "move", "this does no damage"));
    }
    if enemy_move.power.is_some() {
        return Err(create_diagnostics(&args, "move", "this has no `amount`: its `power` scales a normal attack"));
    }
    let armor = armor_id.map(|armor_id| &content.dq1.armor[armor_id]);
    Ok(Box::new(move |dice| Ok(serialize_field!(damage: formulas::roll_move_damage(enemy_move, armor, dice)))))
}

fn prepare_enemy_heal<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Deserialize)]
    struct Args {
        #[serde(rename = "move")]
        move_id: Id<Move>,
        hp: StatValue,
        max_hp: StatValue,
    }
    let Args { move_id, hp, max_hp } = deserialize_node(&args, &content.names)?;
    let enemy_move = &content.dq1.moves[move_id];
    if enemy_move.effect != MoveEffect::Heal {
        return Err(create_diagnostics(&args, "move", "this does not heal"));
    }
    Ok(Box::new(move |dice| {
        let amount = formulas::roll_amount(enemy_move.amount, dice);
        Ok(serialize_field!(hp: compute_healed_hp(*hp, *max_hp, amount)))
    }))
}

fn prepare_hero_stats<'c>(content: &'c Content, args: Node) -> Result<PreparedOp<'c>, Diagnostics> {
    #[derive(Serialize)]
    struct HeroStatsReport<'c> {
        strength: i64,
        agility: i64,
        max_hp: i64,
        max_mp: i64,
        attack: i64,
        defense: i64,
        #[serde(rename = "spells")]
        spell_ids: Vec<&'c str>,
    }
    let data = &content.dq1;
    let hero = spec::read_hero(content, &args, false)?;
    let report = HeroStatsReport {
        strength: hero.strength,
        agility: hero.agility,
        max_hp: hero.max_hp,
        max_mp: hero.max_mp,
        attack: hero.compute_attack(data),
        defense: hero.compute_defense(data),
        spell_ids: hero.iter_spells(data).map(|spell_id| content.names.get_id_str(spell_id)).collect(),
    };
    Ok(Box::new(move |_| Ok(serialize_result(&report))))
}
