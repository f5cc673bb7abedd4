//! The baseline: a `dq1` duel as one bare loop, with no engine, events, content or statistics.
//!
//! The hero casts healmore at `heal_threshold` HP or less, and otherwise attacks. The formulas are duplicated here on
//! purpose. The loop's logic must not change, so that measurements stay comparable.

/// xoshiro256++, read one byte at a time.
struct Dice {
    state: [u64; 4],
    buffered_bytes: u64,
    buffered_count: u32,
}

impl Dice {
    #[inline(always)]
    fn draw_byte(&mut self) -> i32 {
        if self.buffered_count == 0 {
            let state = &mut self.state;
            self.buffered_bytes = state[0].wrapping_add(state[3]).rotate_left(23).wrapping_add(state[0]);
            let shifted_word = state[1] << 17;
            state[2] ^= state[0];
            state[3] ^= state[1];
            state[1] ^= state[2];
            state[0] ^= state[3];
            state[2] ^= shifted_word;
            state[3] = state[3].rotate_left(45);
            self.buffered_count = 8;
        }
        let byte = (self.buffered_bytes & 255) as i32;
        self.buffered_bytes >>= 8;
        self.buffered_count -= 1;
        byte
    }
}

/// The hero's stats, followed from `can_enemy_flee` on by the enemy's. A flag is 0 or 1.
///
/// An `_in_4` or `_in_64` field is a probability, and a `_mask` field selects the random bits added to a minimum.
#[derive(Clone, Copy)]
pub struct DuelParameters {
    pub attack: i32,
    pub defense: i32,
    pub agility: i32,
    pub max_hp: i32,
    pub max_mp: i32,
    pub heal_threshold: i32,
    pub can_enemy_flee: i32,
    pub enemy_strength: i32,
    pub enemy_agility: i32,
    pub enemy_max_hp: i32,
    pub has_fixed_hp: i32,
    pub dodge_in_64: i32,
    pub is_crit_immune: i32,
    pub sleep_in_4: i32,
    pub heal_in_4: i32,
    pub min_heal: i32,
    pub heal_mask: i32,
    pub move_in_4: i32,
    pub min_move_damage: i32,
    pub move_damage_mask: i32,
    pub is_move_resisted: i32,
}

/// Returns the fraction of battles won.
#[inline(never)]
pub fn simulate_battles(duel: DuelParameters, battle_count: u64) -> f64 {
    let DuelParameters { attack, defense, agility, max_hp, max_mp, heal_threshold, can_enemy_flee, .. } = duel;
    let DuelParameters {
        enemy_strength, enemy_agility, enemy_max_hp, has_fixed_hp, dodge_in_64, is_crit_immune, ..
    } = duel;
    let DuelParameters {
        sleep_in_4,
        heal_in_4,
        min_heal,
        heal_mask,
        move_in_4,
        min_move_damage,
        move_damage_mask,
        is_move_resisted,
        ..
    } = duel;
    let hero_base_damage = attack - enemy_agility / 2;
    let enemy_base_damage = enemy_strength - defense / 2;
    let state = [0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9, 0x94d049bb133111eb, 0x2545f4914f6cdd1d];
    let mut dice = Dice { state, buffered_bytes: 0, buffered_count: 0 };
    let mut victory_count = 0u64;

    'battle: for _ in 0..battle_count {
        let mut hp = max_hp;
        let mut mp = max_mp;
        let mut is_hero_asleep = false;
        let mut enemy_hp =
            if has_fixed_hp == 1 { enemy_max_hp } else { enemy_max_hp - ((enemy_max_hp * dice.draw_byte()) >> 10) };
        if can_enemy_flee == 1 && dice.draw_byte() & 3 == 0 {
            continue;
        }
        let mut can_hero_act = enemy_agility * (dice.draw_byte() & 63) <= agility * dice.draw_byte();
        loop {
            if can_hero_act && (!is_hero_asleep || dice.draw_byte() & 1 == 1) {
                is_hero_asleep = false;
                if hp <= heal_threshold && mp >= 10 {
                    mp -= 10;
                    hp = max_hp.min(hp + 85 + (dice.draw_byte() & 15));
                } else {
                    let damage = if is_crit_immune == 0 && dice.draw_byte() & 31 == 0 {
                        attack - ((attack / 2 * dice.draw_byte()) >> 8)
                    } else if hero_base_damage >= 2 {
                        (hero_base_damage + (((hero_base_damage + 1) * dice.draw_byte()) >> 8)) >> 2
                    } else {
                        dice.draw_byte() & 1
                    };
                    if damage > 0 && dice.draw_byte() & 63 >= dodge_in_64 {
                        enemy_hp -= damage;
                        if enemy_hp <= 0 {
                            victory_count += 1;
                            continue 'battle;
                        }
                    }
                }
            }
            can_hero_act = true;
            if can_enemy_flee == 1 && dice.draw_byte() & 3 == 0 {
                continue 'battle;
            }
            let support_roll = (dice.draw_byte() >> 4) & 3;
            if support_roll < sleep_in_4 && !is_hero_asleep {
                is_hero_asleep = true;
                can_hero_act = false;
            } else if support_roll < heal_in_4 && enemy_hp <= enemy_max_hp / 4 {
                enemy_hp = enemy_max_hp.min(enemy_hp + min_heal + (dice.draw_byte() & heal_mask));
            } else {
                hp -= if dice.draw_byte() & 3 < move_in_4 {
                    let damage = min_move_damage + (dice.draw_byte() & move_damage_mask);
                    if is_move_resisted == 1 { damage / 3 * 2 } else { damage }
                } else if enemy_base_damage > enemy_strength / 2 {
                    (enemy_base_damage + (((enemy_base_damage + 1) * dice.draw_byte()) >> 8)) >> 2
                } else {
                    ((((enemy_strength / 2 + 1) * dice.draw_byte()) >> 8) + 2) / 3
                };
                if hp <= 0 {
                    continue 'battle;
                }
            }
        }
    }
    victory_count as f64 / battle_count as f64
}
