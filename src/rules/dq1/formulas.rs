//! The `dq1` formulas. Each draws a byte exactly where the original game does, even if the result is certain.

use crate::content::dq1::{Armor, Dq1Data, Enemy, Move, Terrain};
use crate::dice::Dice;
use crate::document::{BoundedRange, Id};

/// A quarter to a half of `base_damage`.
fn compute_attack_damage(base_damage: i64, roll: i64) -> i64 {
    (base_damage + (base_damage + 1) * roll / 256) / 4
}

/// One attack in 32 is a critical hit, which the original game calls an excellent move.
pub fn roll_critical_hit(dice: &mut Dice) -> bool {
    dice.roll_byte("excellent move", |roll| roll % 32 == 0)
}

/// More than half of `attack`, up to all of it, regardless of the enemy's agility.
pub fn roll_critical_damage(attack: i64, dice: &mut Dice) -> i64 {
    dice.roll_byte("excellent damage", |roll| attack - (attack / 2) * roll / 256)
}

/// The damage of the hero's normal attack.
/// Quirk: a `base_damage` below 2 deals 0 or 1 at random, so one of 2 or 3 can deal less than one of 1.
pub fn roll_hero_damage(attack: i64, enemy_agility: i64, dice: &mut Dice) -> i64 {
    let base_damage = attack - enemy_agility / 2;
    dice.roll_byte(
        "hero's blow",
        |roll| if base_damage >= 2 { compute_attack_damage(base_damage, roll) } else { roll % 2 },
    )
}

/// `dodge_rate` is in 64ths.
pub fn roll_dodge(dodge_rate: i64, dice: &mut Dice) -> bool {
    dice.roll_byte("dodge", |roll| roll % 64 < dodge_rate)
}

/// Whether the enemy's attack uses the low-damage formula. Repel uses the same condition.
pub fn is_enemy_weak(enemy_strength: i64, defense: i64) -> bool {
    enemy_strength - defense / 2 <= enemy_strength / 2
}

/// The damage of the enemy's normal attack.
pub fn roll_enemy_damage(strength: i64, defense: i64, dice: &mut Dice) -> i64 {
    let is_weak = is_enemy_weak(strength, defense);
    dice.roll_byte("enemy's blow", |roll| {
        if is_weak {
            ((strength / 2 + 1) * roll / 256 + 2) / 3
        } else {
            compute_attack_damage(strength - defense / 2, roll)
        }
    })
}

fn roll_agility_check(hero_agility: i64, enemy_score: i64, dice: &mut Dice) -> bool {
    dice.roll_byte("hero's pace", |roll| hero_agility * roll >= enemy_score)
}

/// Whether the hero flees from an enemy that is awake.
/// Quirk: `run_group` masks the enemy's byte to its low bits, and group 2 adds two masked bytes.
pub fn roll_hero_flee(hero_agility: i64, enemy_agility: i64, run_group: i64, dice: &mut Dice) -> bool {
    let mut roll_enemy_byte = |modulus: i64| dice.roll_byte("enemy's pace", |roll| roll % modulus);
    let multiplier = match run_group {
        1 => roll_enemy_byte(64),
        2 => roll_enemy_byte(64) + roll_enemy_byte(32),
        3 => roll_enemy_byte(128),
        _ => roll_enemy_byte(256),
    };
    roll_agility_check(hero_agility, enemy_agility * multiplier, dice)
}

/// Whether the hero acts first. It is the flee check of group 1, regardless of the enemy's group.
pub fn roll_initiative(hero_agility: i64, enemy_agility: i64, dice: &mut Dice) -> bool {
    roll_hero_flee(hero_agility, enemy_agility, 1, dice)
}

/// Whether the enemy flees. Quirk: it compares strength and not attack, so weapons have no effect.
pub fn roll_enemy_flee(hero_strength: i64, enemy_strength: i64, dice: &mut Dice) -> bool {
    hero_strength / 2 >= enemy_strength && dice.roll_byte("enemy flees", |roll| roll % 4 == 0)
}

/// An enemy starts with up to a quarter less than its maximum.
pub fn roll_enemy_hp(max_hp: i64, dice: &mut Dice) -> i64 {
    dice.roll_byte("enemy's HP", |roll| max_hp - max_hp * roll / 1024)
}

/// The gold reward: from three quarters of `gold` to just under all of it.
pub fn roll_gold(gold: i64, dice: &mut Dice) -> i64 {
    dice.roll_byte("gold", |roll| gold * (192 + roll % 64) / 256)
}

/// The amount of a spell, an item or a move.
pub fn roll_amount(range: Option<BoundedRange<9999>>, dice: &mut Dice) -> i64 {
    let BoundedRange { min, max } = range.unwrap_or_default();
    dice.roll_byte("amount", |roll| min + roll % (max - min + 1))
}

/// `resistance` is in 16ths.
pub fn roll_resistance(resistance: i64, dice: &mut Dice) -> bool {
    dice.roll_byte("resist", |roll| roll % 16 < resistance)
}

/// An attack move's damage.
pub fn roll_move_damage(enemy_move: &Move, armor: Option<&Armor>, dice: &mut Dice) -> i64 {
    reduce_move_damage(roll_amount(enemy_move.amount, dice), enemy_move, armor)
}

/// Quirk: armor divides before it multiplies, so 8 becomes 4.
pub fn reduce_move_damage(damage: i64, enemy_move: &Move, armor: Option<&Armor>) -> i64 {
    let is_reduced = armor.is_some_and(|armor| {
        (enemy_move.breath && armor.resists_breath) || (enemy_move.is_spell() && armor.resists_spells)
    });
    if is_reduced { damage / 3 * 2 } else { damage }
}

/// Succeeds 1 time in 2, unless `armor` blocks silence.
pub fn roll_hero_silence(armor: Option<&Armor>, dice: &mut Dice) -> bool {
    !armor.is_some_and(|armor| armor.blocks_silence) && dice.roll_byte("silence", |roll| roll % 2 == 1)
}

/// The encounter check of one step, in a zone with `enemies`.
/// `repel_defense` is the hero's defense while repel is active.
pub fn roll_encounter(
    data: &Dq1Data,
    (enemies, is_sparse): (&[Id<Enemy>; 5], bool),
    terrain: &Terrain,
    is_odd_tile: bool,
    repel_defense: Option<i64>,
    dice: &mut Dice,
) -> Option<Id<Enemy>> {
    let rate_denominator = terrain.even_one_in.filter(|_| !is_odd_tile).unwrap_or(terrain.one_in);
    let has_encounter = dice.roll_byte("encounter", |roll| roll % *rate_denominator == 0)
        && (!is_sparse || dice.roll_byte("sparse zone", |roll| roll % *terrain.sparse_one_in == 0));
    if !has_encounter {
        return None;
    }
    let enemy_id = dice.roll_byte_until("enemy", |roll| enemies.get(roll as usize % 8).copied());
    let is_repelled = repel_defense.is_some_and(|defense| is_enemy_weak(*data.enemies[enemy_id].strength, defense));
    (!is_repelled).then_some(enemy_id)
}
