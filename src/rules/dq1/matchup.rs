//! The steps of a duel as pure functions. The engine runs them with seeded dice, and the solver with enumerating dice.

use super::{ActionDelta, Hero, HeroStance, HpPair, NextTurn, StatusFlags, formulas};
use crate::battle::{Action, CommandError, ItemId, Notice, Outcome};
use crate::content::dq1::{AbilityProperties, Armor, Dq1Data, Effect, Enemy, EnemyActionRule, Item, Move, MoveEffect};
use crate::dice::Dice;
use crate::document::Id;
use crate::rules::ExpAndGold;

/// The data that is constant throughout a duel.
#[derive(Clone, Debug)]
pub struct Matchup<'c> {
    pub data: &'c Dq1Data,
    /// The hero at the start of the duel.
    pub hero: Hero,
    pub enemy: Enemy,
    pub can_run: bool,
}

impl<'c> Matchup<'c> {
    /// A matchup of `hero` and one form of an enemy, in which fleeing is allowed.
    pub fn new(data: &'c Dq1Data, hero: Hero, enemy: Enemy) -> Self {
        Self { data, hero, enemy, can_run: true }
    }

    /// The maximum HP of both sides.
    pub fn get_max_hp_pair(&self) -> HpPair {
        HpPair { hero_hp: self.hero.max_hp, enemy_hp: *self.enemy.max_hp }
    }

    /// The enemy heals itself at this HP or less.
    pub fn get_low_hp_threshold(&self) -> i64 {
        *self.enemy.max_hp / 4
    }

    /// The enemy HPs at or below which its turn may differ, in descending order.
    pub fn list_hp_thresholds(&self) -> Vec<i64> {
        if self.enemy.pattern.is_none() {
            return vec![self.get_low_hp_threshold()];
        }
        let transitions = self.data.iter_stances(&self.enemy).flat_map(|stance| &stance.transitions);
        let transition_percents = transitions.filter_map(|transition| transition.hp_percent_at_most);
        let percents = transition_percents.chain(self.enemy.phases.iter().map(|phase| phase.hp_percent_at_most));
        let mut thresholds: Vec<_> = percents.map(|percent| self.scale_enemy_hp(*percent)).collect();
        if self.enemy.support_move.is_some_and(|rule| self.data.moves[rule.move_id].effect == MoveEffect::Heal) {
            thresholds.push(self.get_low_hp_threshold());
        }
        thresholds.sort_unstable_by(|left, right| right.cmp(left));
        thresholds.dedup();
        thresholds
    }

    pub(super) fn get_hero_armor(&self) -> Option<&'c Armor> {
        self.hero.armor.map(|armor_id| &self.data.armor[armor_id])
    }

    /// The spell or item behind one of the hero's actions.
    pub fn get_ability(&self, action: Action) -> Option<&'c AbilityProperties> {
        match action {
            Action::Spell(spell_id) => Some(&self.data.spells.get(spell_id)?.ability),
            Action::Item(ItemId::Dq1(item_id)) => Some(&self.data.items.get(item_id)?.ability),
            _ => None,
        }
    }

    /// 0 unless `action` is a spell or a technique.
    pub fn get_mp_cost(&self, action: Action) -> i64 {
        match action {
            Action::Spell(spell_id) => self.data.spells.get(spell_id).map_or(0, |spell| *spell.mp),
            Action::Technique(id) => self.data.techniques.get(id).map_or(0, |technique| *technique.mp),
            _ => 0,
        }
    }

    pub fn is_attack_or_heal(&self, action: Action) -> bool {
        action == Action::Attack || self.get_ability(action).is_some_and(|ability| ability.effect == Effect::Heal)
    }

    /// The mean HP that one MP restores with the hero's most efficient spell. 1 if it has no healing spell.
    pub fn get_hp_per_mp(&self) -> f64 {
        let spells = self.hero.iter_spells(self.data).map(|spell_id| &self.data.spells[spell_id]);
        let heal_spells = spells.filter(|spell| spell.ability.effect == Effect::Heal);
        heal_spells.map(|spell| spell.ability.get_mean_amount() / *spell.mp as f64).reduce(f64::max).unwrap_or(1.0)
    }

    /// The item that `action` consumes, if any.
    pub fn get_consumed_item(&self, action: Action) -> Option<Id<Item>> {
        let Action::Item(ItemId::Dq1(item_id)) = action else { return None };
        (!self.get_ability(action)?.effect.is_reusable()).then_some(item_id)
    }

    /// Whether the hero may perform `action`, given its `mp` and its inventory.
    pub fn check_action(
        &self,
        action: Action,
        mp: i64,
        get_item_count: impl Fn(Id<Item>) -> i64,
    ) -> Result<(), CommandError> {
        Err(match action {
            Action::Flee if !self.can_run => CommandError::CannotFlee,
            Action::Attack | Action::Flee => return Ok(()),
            Action::Guard | Action::Technique(_) if self.enemy.pattern.is_none() => CommandError::NeedsPattern,
            Action::Guard => return Ok(()),
            Action::Technique(id) if self.hero.iter_techniques(self.data).any(|known_id| known_id == id) => {
                return (self.get_mp_cost(action) <= mp).ok_or(CommandError::InsufficientMp);
            }
            Action::Spell(spell_id)
                if self.hero.iter_spells(self.data).all(|known_spell_id| known_spell_id != spell_id) =>
            {
                CommandError::UnknownAction
            }
            Action::Item(ItemId::Dq1(item_id)) if get_item_count(item_id) == 0 => CommandError::OutOfStock,
            _ => match self.get_ability(action) {
                None => CommandError::UnknownAction,
                Some(ability) if !ability.effect.is_usable_in_battle() => CommandError::NotUsableInBattle,
                Some(_) if self.get_mp_cost(action) > mp => CommandError::InsufficientMp,
                Some(_) => return Ok(()),
            },
        })
    }

    /// The actions that are legal for the hero at the start of the duel.
    pub fn list_legal_actions(&self) -> Vec<Action> {
        let spell_actions = self.hero.iter_spells(self.data).map(Action::Spell);
        let item_actions = self.hero.items.keys().map(|&item_id| Action::Item(item_id.into()));
        // Techniques are loaded on first use, which a classic duel avoids.
        let technique_ids = self.enemy.pattern.into_iter().flat_map(|_| self.hero.iter_techniques(self.data));
        let tactical_actions = technique_ids.map(Action::Technique).chain([Action::Guard]);
        let all_actions = [Action::Attack]
            .into_iter()
            .chain(tactical_actions)
            .chain(spell_actions)
            .chain(item_actions)
            .chain([Action::Flee]);
        let get_item_count = |item_id| self.hero.get_item_count(item_id);
        all_actions.filter(|&action| self.check_action(action, self.hero.mp, get_item_count).is_ok()).collect()
    }

    /// The HP that the enemy starts with.
    pub fn roll_initial_enemy_hp(&self, dice: &mut Dice) -> i64 {
        if self.enemy.fixed_hp { *self.enemy.max_hp } else { formulas::roll_enemy_hp(*self.enemy.max_hp, dice) }
    }

    /// Rolls whether the enemy flees at the start, and otherwise which side acts first.
    pub fn roll_first_turn(&self, dice: &mut Dice) -> NextTurn {
        if self.roll_enemy_flee(dice) {
            NextTurn::Ended(Outcome::EnemyFled)
        } else if formulas::roll_initiative(self.hero.agility, *self.enemy.agility, dice) {
            NextTurn::Hero
        } else {
            NextTurn::Enemy
        }
    }

    /// The flags of the first turn, which belongs to `first_turn`.
    pub fn roll_initial_flags(&self, first_turn: NextTurn, dice: &mut Dice) -> StatusFlags {
        let enemy_stance = if first_turn == NextTurn::Hero { self.roll_opening_stance(0, dice) } else { None };
        StatusFlags { enemy_stance, ..StatusFlags::default() }
    }

    fn roll_enemy_flee(&self, dice: &mut Dice) -> bool {
        formulas::roll_enemy_flee(self.hero.strength, *self.enemy.strength, dice)
    }

    /// Runs at the start of the hero's turn. If the hero is still asleep afterwards, it loses the turn.
    pub fn roll_hero_wake(&self, flags: StatusFlags, dice: &mut Dice) -> StatusFlags {
        StatusFlags {
            is_hero_asleep: flags.is_hero_asleep && dice.roll_byte("hero wakes", |roll| roll % 2 == 0),
            ..flags
        }
    }

    /// Runs at the start of the enemy's turn. Quirk: a multiple of 4 is redrawn, so the enemy wakes 1 time in 3.
    pub fn roll_enemy_wake(&self, flags: StatusFlags, dice: &mut Dice) -> StatusFlags {
        let is_still_asleep = flags.is_enemy_asleep
            && dice.roll_byte_until("enemy wakes", |roll| (roll % 4 != 0).then_some(roll % 4 != 1));
        if is_still_asleep { flags.end_round() } else { StatusFlags { is_enemy_asleep: false, ..flags } }
    }

    /// The effect of a legal `action` whose cost has been paid.
    pub fn resolve_hero_action(&self, flags: StatusFlags, action: Action, dice: &mut Dice) -> ActionDelta {
        let no_change = ActionDelta::without_hp_change(flags, NextTurn::Enemy);
        let delta = match (action, self.get_ability(action)) {
            _ if let Some(strike) = self.get_strike(action) => self.resolve_strike(action, strike, no_change, dice),
            (Action::Attack, _) => self.resolve_hero_attack(no_change, dice),
            (Action::Flee, _) => self.resolve_hero_flee(no_change, dice),
            (Action::Guard, _) => {
                ActionDelta { flags: StatusFlags { hero_stance: HeroStance::Defending, ..flags }, ..no_change }
            }
            (Action::Spell(_), _) if flags.is_hero_silenced => no_change.with_notice(Notice::Silenced),
            (_, Some(ability)) => {
                self.modify_hero_damage(action, 100, self.resolve_hero_ability(ability, no_change, dice))
            }
            (_, None) => no_change,
        };
        self.apply_reaction(flags, action, delta, dice)
    }

    fn resolve_hero_flee(&self, no_change: ActionDelta, dice: &mut Dice) -> ActionDelta {
        let has_fled = no_change.flags.is_enemy_asleep
            || formulas::roll_hero_flee(self.hero.agility, *self.enemy.agility, *self.enemy.run_group, dice);
        if has_fled {
            ActionDelta { next_turn: NextTurn::Ended(Outcome::Fled), ..no_change }
        } else {
            no_change.with_notice(Notice::FleeFailed)
        }
    }

    pub(super) fn resolve_hero_attack(&self, no_change: ActionDelta, dice: &mut Dice) -> ActionDelta {
        let attack = self.hero.compute_attack(self.data);
        let is_critical = !self.enemy.crit_immune && formulas::roll_critical_hit(dice);
        let damage = if is_critical {
            formulas::roll_critical_damage(attack, dice)
        } else {
            formulas::roll_hero_damage(attack, *self.enemy.agility, dice)
        };
        if damage == 0 {
            no_change.with_notice(Notice::Missed)
        } else if !no_change.flags.is_enemy_asleep && formulas::roll_dodge(*self.enemy.dodge, dice) {
            no_change.with_notice(Notice::Evaded)
        } else {
            ActionDelta { enemy_hp_delta: -damage, is_critical, ..no_change }
        }
    }

    fn resolve_hero_ability(
        &self,
        ability: &AbilityProperties,
        no_change: ActionDelta,
        dice: &mut Dice,
    ) -> ActionDelta {
        let resistances = self.enemy.resist;
        let resistance = match ability.effect {
            Effect::Damage => Some(resistances.hurt),
            Effect::Sleep => {
                let stance = self.get_active_stance(no_change.flags);
                Some(stance.and_then(|stance| stance.resist_sleep).unwrap_or(resistances.sleep))
            }
            Effect::Silence => Some(resistances.stopspell),
            _ => None,
        };
        if resistance.is_some_and(|resistance| formulas::roll_resistance(*resistance, dice)) {
            return no_change.with_notice(Notice::Resisted);
        }
        let sleep_delta =
            ActionDelta::without_hp_change(StatusFlags { is_enemy_asleep: true, ..no_change.flags }, NextTurn::Hero);
        match ability.effect {
            Effect::Heal => ActionDelta { hero_hp_delta: formulas::roll_amount(ability.amount, dice), ..no_change },
            Effect::Damage => ActionDelta { enemy_hp_delta: -formulas::roll_amount(ability.amount, dice), ..no_change },
            Effect::Sleep => sleep_delta,
            Effect::Lull if self.enemy.flute_sleeps => sleep_delta,
            Effect::Silence => {
                ActionDelta { flags: StatusFlags { is_enemy_silenced: true, ..no_change.flags }, ..no_change }
            }
            Effect::Wear => no_change,
            _ => no_change.with_notice(Notice::NoEffect),
        }
    }

    /// The action of an enemy that is awake.
    /// `is_low_hp` is whether its HP is at most [`Matchup::get_low_hp_threshold`].
    pub fn choose_enemy_action(&self, flags: StatusFlags, is_low_hp: bool, dice: &mut Dice) -> Action {
        if self.roll_enemy_flee(dice) {
            return Action::Escape;
        }
        match self.get_active_stance(flags).and_then(|stance| stance.moves.as_deref()) {
            Some([]) => return Action::Wait,
            Some(move_ids) => {
                return Action::Move(move_ids[dice.roll_between("move", 0, move_ids.len() as i64 - 1) as usize]);
            }
            None => {}
        }
        let get_chance_in_4 = |rule: Option<EnemyActionRule>| rule.map_or(0, |rule| *rule.chance_in_4);
        let is_applicable = |rule: EnemyActionRule| match self.data.moves[rule.move_id].effect {
            MoveEffect::Sleep => !flags.is_hero_asleep,
            MoveEffect::Silence => !flags.is_hero_silenced,
            MoveEffect::Heal => is_low_hp,
            MoveEffect::Damage | MoveEffect::Flee => true,
        };
        // Each byte is drawn even if the enemy has no such move.
        if dice.roll_byte("support move", |roll| (roll / 16) % 4 < get_chance_in_4(self.enemy.support_move))
            && let Some(rule) = self.enemy.support_move
            && is_applicable(rule)
        {
            return Action::Move(rule.move_id);
        }
        if dice.roll_byte("attack move", |roll| roll % 4 < get_chance_in_4(self.enemy.attack_move))
            && let Some(rule) = self.enemy.attack_move
        {
            return Action::Move(rule.move_id);
        }
        Action::Attack
    }

    /// The effect of the enemy's `action`, which it makes with `enemy_hp`, including its next stance.
    pub fn resolve_enemy_action(
        &self,
        flags: StatusFlags,
        action: Action,
        enemy_hp: i64,
        dice: &mut Dice,
    ) -> ActionDelta {
        let no_change = ActionDelta::without_hp_change(flags, NextTurn::Hero);
        let enemy_move = if let Action::Move(move_id) = action { Some(&self.data.moves[move_id]) } else { None };
        let delta = match (action, enemy_move) {
            (Action::Escape, _) => ActionDelta { next_turn: NextTurn::Ended(Outcome::EnemyFled), ..no_change },
            (Action::Wait, _) => no_change,
            (_, Some(enemy_move)) => self.resolve_enemy_move(enemy_move, no_change, dice),
            (_, None) => no_change.with_hero_damage(self.roll_enemy_attack(dice)),
        };
        if self.enemy.pattern.is_none() || matches!(delta.next_turn, NextTurn::Ended(_)) {
            return delta;
        }
        let delta = self.modify_enemy_damage(enemy_move, delta);
        let enemy_stance = self.roll_next_stance(flags, enemy_hp, dice);
        ActionDelta { flags: StatusFlags { enemy_stance, ..delta.flags.end_round() }, ..delta }
    }

    fn roll_enemy_attack(&self, dice: &mut Dice) -> i64 {
        formulas::roll_enemy_damage(*self.enemy.strength, self.hero.compute_defense(self.data), dice)
    }

    fn resolve_enemy_move(&self, enemy_move: &Move, no_change: ActionDelta, dice: &mut Dice) -> ActionDelta {
        let flags = no_change.flags;
        match enemy_move.effect {
            _ if flags.is_enemy_silenced && enemy_move.is_spell() => no_change.with_notice(Notice::Silenced),
            MoveEffect::Flee => ActionDelta { next_turn: NextTurn::Ended(Outcome::EnemyFled), ..no_change },
            // Without this, a stance that casts sleep would grant itself extra actions for ever.
            MoveEffect::Sleep if flags.is_hero_asleep => no_change.with_notice(Notice::NoEffect),
            MoveEffect::Sleep => {
                ActionDelta::without_hp_change(StatusFlags { is_hero_asleep: true, ..flags }, NextTurn::Enemy)
            }
            MoveEffect::Silence if formulas::roll_hero_silence(self.get_hero_armor(), dice) => {
                ActionDelta { flags: StatusFlags { is_hero_silenced: true, ..flags }, ..no_change }
            }
            MoveEffect::Silence => no_change.with_notice(Notice::Resisted),
            MoveEffect::Heal => {
                ActionDelta { enemy_hp_delta: formulas::roll_amount(enemy_move.amount, dice), ..no_change }
            }
            MoveEffect::Damage => no_change.with_hero_damage(match enemy_move.power {
                Some(power) => {
                    let damage = self.roll_enemy_attack(dice) * *power / 100;
                    formulas::reduce_move_damage(damage, enemy_move, self.get_hero_armor())
                }
                None => formulas::roll_move_damage(enemy_move, self.get_hero_armor(), dice),
            }),
        }
    }

    /// The experience and gold of a victory.
    pub fn roll_reward(&self, dice: &mut Dice) -> ExpAndGold {
        if !self.enemy.gives_rewards {
            return ExpAndGold::default();
        }
        ExpAndGold { exp: *self.enemy.exp, gold: formulas::roll_gold(*self.enemy.gold, dice) }
    }
}
