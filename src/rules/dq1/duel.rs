//! Runs a duel on the engine, by applying the result of each pure step as mutations.

use std::collections::BTreeSet;

use super::{ActionDelta, Hero, HeroStance, HpPair, Matchup, NextTurn, StatusFlags};
use crate::battle::{
    Action, Allegiance, AlternatingTurns, Attribute, AttributeValue, Battle, BattleState, Battler, BattlerId, Command,
    CommandError, Controller, Cost, Event, Hit, ItemId, Mutation, Notice, Outcome, Roster, Rules, StancePosition,
    StateId,
};
use crate::content::dq1::{Effect, Element, Enemy, MoveEffect};
use crate::dice::Dice;
use crate::document::Id;
use crate::rules::ExpAndGold;

/// The hero of every duel.
pub const HERO_ID: BattlerId = BattlerId(0);
/// The enemy of every duel.
pub const ENEMY_ID: BattlerId = BattlerId(1);

fn get_opponent(battler_id: BattlerId) -> BattlerId {
    if battler_id == HERO_ID { ENEMY_ID } else { HERO_ID }
}

/// Selects the mutation that an [`ActionDelta`] is applied as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ActionEffect {
    Damage {
        kind: &'static str,
    },
    Heal,
    ApplyState(StateId),
    /// It changes only the stances, or ends the battle.
    None,
}

/// The `dq1` rules, for one hero and one enemy.
pub struct Duel<'c> {
    pub matchup: Matchup<'c>,
    /// The experience and gold won. The gold is negative if the enemy has stolen some.
    pub reward: ExpAndGold,
    /// The elements of the enemy's `weak_to` that the hero has struck it with.
    pub found_weaknesses: BTreeSet<Id<Element>>,
}

impl<'c> Duel<'c> {
    /// A battle that is ready to start.
    pub fn battle(matchup: Matchup<'c>, dice: Dice) -> Battle<Self> {
        let Matchup { hero, enemy, .. } = &matchup;
        let hero_battler = Battler::new(hero.name.as_ref().map_or("", |name| name.as_str()), Controller::Human)
            .with_attribute(Attribute::Hp, AttributeValue { current: hero.hp, max: hero.max_hp })
            .with_attribute(Attribute::Mp, AttributeValue { current: hero.mp, max: hero.max_mp })
            .with_attribute(Attribute::Agi, AttributeValue::from_max(hero.agility));
        let enemy_battler = Battler::new(&*enemy.name, Controller::Ai)
            .with_attribute(Attribute::Hp, AttributeValue::from_max(*enemy.max_hp))
            .with_attribute(Attribute::Agi, AttributeValue::from_max(*enemy.agility));
        let roster = Roster::default().with_faction("hero", Allegiance::Player, [hero_battler]).with_faction(
            "enemy",
            Allegiance::Hostile,
            [enemy_battler],
        );
        let inventory = hero.items.iter().map(|(&item_id, &count)| (item_id.into(), count)).collect();
        let mut battle = Battle::new(
            Self { matchup, reward: ExpAndGold::default(), found_weaknesses: BTreeSet::new() },
            roster,
            Box::new(AlternatingTurns::default()),
            dice,
        );
        battle.field.inventory = inventory;
        battle
    }

    /// The current states of both sides.
    pub fn get_status_flags(state: &BattleState) -> StatusFlags {
        let has_state = |battler_id: BattlerId, state_id| state.roster[battler_id].find_state(state_id).is_some();
        StatusFlags {
            is_hero_asleep: has_state(HERO_ID, StateId::Asleep),
            is_hero_silenced: has_state(HERO_ID, StateId::Silenced),
            is_enemy_asleep: has_state(ENEMY_ID, StateId::Asleep),
            is_enemy_silenced: has_state(ENEMY_ID, StateId::Silenced),
            hero_stance: [HeroStance::Defending, HeroStance::Focused, HeroStance::Reckless]
                .into_iter()
                .find(|stance| stance.to_state_id().is_some_and(|state_id| has_state(HERO_ID, state_id)))
                .unwrap_or_default(),
            enemy_stance: state.roster[ENEMY_ID].stance,
        }
    }

    /// The current HP of both sides.
    pub fn get_hp_pair(state: &BattleState) -> HpPair {
        HpPair { hero_hp: state.roster[HERO_ID].hp().current, enemy_hp: state.roster[ENEMY_ID].hp().current }
    }

    /// The hero with its current HP, MP and items, before any reward.
    pub fn get_current_hero(&self, state: &BattleState) -> Hero {
        let items = state
            .inventory
            .iter()
            .filter(|(_, count)| **count > 0)
            .filter_map(|(item_id, &count)| Some((item_id.as_dq1()?, count)))
            .collect();
        Hero {
            hp: state.roster[HERO_ID].hp().current,
            mp: state.roster[HERO_ID].get_current_value(&Attribute::Mp),
            items,
            ..self.matchup.hero.clone()
        }
    }

    /// The hero with the battle's reward, and the enemy's next form, if any.
    ///
    /// A level-up is deferred until after the last form, so that all forms face the same stats, as in the exact odds.
    pub fn compute_hero_and_next_form(battle: &Battle<Self>) -> (Hero, Option<Id<Enemy>>) {
        let Self { ref matchup, reward: ExpAndGold { exp, gold }, .. } = battle.rules;
        let mut hero = battle.rules.get_current_hero(&battle.field);
        let next_form = matchup.enemy.next_form.filter(|_| battle.outcome() == Some(Outcome::Victory));
        if next_form.is_some() {
            hero.add_exp_and_gold(exp, gold);
        } else {
            hero.add_reward(matchup.data, exp, gold);
        }
        (hero, next_form)
    }

    /// The type of effect that `action` has if it succeeds.
    fn classify_action(&self, action: Action) -> ActionEffect {
        if let Action::Move(move_id) = action {
            let enemy_move = &self.matchup.data.moves[move_id];
            return match enemy_move.effect {
                MoveEffect::Heal => ActionEffect::Heal,
                MoveEffect::Sleep => ActionEffect::ApplyState(StateId::Asleep),
                MoveEffect::Silence => ActionEffect::ApplyState(StateId::Silenced),
                MoveEffect::Flee => ActionEffect::None,
                MoveEffect::Damage if enemy_move.physical => ActionEffect::Damage { kind: "melee" },
                MoveEffect::Damage if enemy_move.breath => ActionEffect::Damage { kind: "breath" },
                MoveEffect::Damage => ActionEffect::Damage { kind: "magic" },
            };
        }
        match self.matchup.get_ability(action).map(|ability| ability.effect) {
            Some(Effect::Heal) => ActionEffect::Heal,
            Some(Effect::Sleep | Effect::Lull) => ActionEffect::ApplyState(StateId::Asleep),
            Some(Effect::Silence) => ActionEffect::ApplyState(StateId::Silenced),
            Some(_) => ActionEffect::Damage { kind: "magic" },
            None if matches!(action, Action::Guard | Action::Wait) => ActionEffect::None,
            None => ActionEffect::Damage { kind: "melee" },
        }
    }

    fn pay_action_cost(&mut self, state: &mut BattleState, action: Action) {
        let mp_cost = self.matchup.get_mp_cost(action);
        if mp_cost > 0 {
            state.apply_if_valid(Mutation::PayCost {
                actor: HERO_ID,
                cost: Cost::Attribute(Attribute::Mp),
                amount: mp_cost,
            });
        }
        if let Action::Item(ItemId::Dq1(item_id)) = action {
            let is_newly_worn = self.matchup.get_ability(action).is_some_and(|ability| ability.effect == Effect::Wear)
                && !self.matchup.hero.worn_items.contains(&item_id);
            if is_newly_worn || self.matchup.get_consumed_item(action).is_some() {
                state.apply_if_valid(Mutation::PayCost { actor: HERO_ID, cost: Cost::Item(item_id.into()), amount: 1 });
            }
            if is_newly_worn {
                self.matchup.hero.worn_items.push(item_id);
            }
        }
    }

    fn apply_delta(&self, state: &mut BattleState, actor: BattlerId, action: Action, delta: ActionDelta) {
        if let Some(notice) = delta.notice {
            let is_about_actor = matches!(notice, Notice::Silenced | Notice::FleeFailed);
            state.emit_notice(if is_about_actor { actor } else { get_opponent(actor) }, notice);
        } else if let Some(mutation) = self.build_mutation(actor, action, delta) {
            if let Some(modifier) = delta.modifier {
                state.emit_notice(get_opponent(actor), modifier);
            }
            state.apply_if_valid(mutation);
        }
        if state.compute_outcome().is_some() {
            return;
        }
        if actor == ENEMY_ID && delta.enemy_hp_delta < 0 {
            state.apply_if_valid(Mutation::Damage(Hit::new(HERO_ID, ENEMY_ID, -delta.enemy_hp_delta, "reflected")));
        }
        let has_line = state.compute_outcome().is_none() && self.apply_stances(state, delta.flags);
        if delta.next_turn == if actor == HERO_ID { NextTurn::Hero } else { NextTurn::Enemy } {
            if actor == ENEMY_ID || delta.flags.is_enemy_asleep {
                state.emit_notice(actor, Notice::ExtraAction);
            } else if !has_line {
                state.emit_notice(ENEMY_ID, Notice::Staggered);
            }
            state.grant_extra_action(actor).ok();
        }
    }

    /// Changes the stances of both sides to those of `flags`. Returns whether the enemy's new stance has a line.
    fn apply_stances(&self, state: &mut BattleState, flags: StatusFlags) -> bool {
        if self.matchup.enemy.pattern.is_none() {
            return false;
        }
        let old_flags = Self::get_status_flags(state);
        if flags.hero_stance != old_flags.hero_stance {
            if let Some(state_id) = old_flags.hero_stance.to_state_id() {
                state.apply_if_valid(Mutation::RemoveState { target: HERO_ID, state_id });
            }
            if let Some(state_id) = flags.hero_stance.to_state_id() {
                let source = Some(HERO_ID);
                state.apply_if_valid(Mutation::ApplyState { source, target: HERO_ID, state_id, duration_turns: None });
            }
        }
        let Some(stance) = flags.enemy_stance.filter(|_| flags.enemy_stance != old_flags.enemy_stance) else {
            return false;
        };
        state.apply_if_valid(Mutation::SetStance { target: ENEMY_ID, stance });
        let lines = self.list_stance_lines(old_flags.enemy_stance, stance);
        for line in lines.into_iter().flatten() {
            state.emit_event(Event::Spoke { battler_id: ENEMY_ID, template: line.to_owned() });
        }
        lines.iter().any(Option::is_some)
    }

    /// The line of the phase that begins at `position`, and that of its stance.
    fn list_stance_lines(&self, old_position: Option<StancePosition>, position: StancePosition) -> [Option<&str>; 2] {
        let is_new_phase = old_position.map_or(0, |old_position| old_position.phase_index) != position.phase_index;
        let phase = is_new_phase.then(|| &self.matchup.enemy.phases[usize::from(position.phase_index) - 1]);
        let stance = self.matchup.get_stance(position).filter(|_| position.turn_count == 0);
        [phase.and_then(|phase| phase.says.as_deref()), stance.and_then(|stance| stance.says.as_deref())]
    }

    /// Takes the hero's gold if `action` is a move that steals, and the enemy has fled with it.
    fn apply_theft(&mut self, state: &mut BattleState, action: Action) {
        let Action::Move(move_id) = action else { return };
        let stolen_gold = self.matchup.hero.gold * *self.matchup.data.moves[move_id].steals / 100;
        if stolen_gold > 0 {
            self.reward.gold = -stolen_gold;
            state.emit_notice(ENEMY_ID, Notice::StoleGold(stolen_gold));
        }
    }

    /// `None` if `delta` changes nothing.
    fn build_mutation(&self, actor: BattlerId, action: Action, delta: ActionDelta) -> Option<Mutation> {
        let opponent = get_opponent(actor);
        let get_hp_delta = |battler_id| if battler_id == HERO_ID { delta.hero_hp_delta } else { delta.enemy_hp_delta };
        Some(match (delta.next_turn, self.classify_action(action)) {
            (NextTurn::Ended(Outcome::Fled), _) => Mutation::Flee(actor),
            (NextTurn::Ended(_), _) => Mutation::Escape(actor),
            (_, ActionEffect::ApplyState(state_id)) => {
                Mutation::ApplyState { source: Some(actor), target: opponent, state_id, duration_turns: None }
            }
            (_, ActionEffect::None) => return None,
            (_, ActionEffect::Heal) => {
                Mutation::Heal { source: Some(actor), target: actor, amount: get_hp_delta(actor) }
            }
            (_, ActionEffect::Damage { kind }) => {
                let damage = -get_hp_delta(opponent);
                if damage <= 0 {
                    return None;
                }
                Mutation::Damage(Hit { is_critical: delta.is_critical, ..Hit::new(actor, opponent, damage, kind) })
            }
        })
    }
}

impl Rules for Duel<'_> {
    fn on_battle_start(&mut self, state: &mut BattleState, _: bool) -> Option<BattlerId> {
        let enemy_hp = self.matchup.roll_initial_enemy_hp(&mut state.dice);
        state.set_attribute(ENEMY_ID, Attribute::Hp, enemy_hp, *self.matchup.enemy.max_hp).ok();
        let first_turn = self.matchup.roll_first_turn(&mut state.dice);
        let flags = self.matchup.roll_initial_flags(first_turn, &mut state.dice);
        self.apply_stances(state, flags);
        match first_turn {
            NextTurn::Hero => return Some(HERO_ID),
            NextTurn::Enemy => state.emit_notice(ENEMY_ID, Notice::Ambush),
            NextTurn::Ended(_) => {
                state.apply_if_valid(Mutation::Escape(ENEMY_ID));
            }
        }
        Some(ENEMY_ID)
    }

    fn on_turn_start(&mut self, state: &mut BattleState, actor: BattlerId) {
        let flags = Self::get_status_flags(state);
        let new_flags = if actor == HERO_ID {
            self.matchup.roll_hero_wake(flags, &mut state.dice)
        } else {
            self.matchup.roll_enemy_wake(flags, &mut state.dice)
        };
        self.apply_stances(state, new_flags);
        let is_still_asleep = if actor == HERO_ID { new_flags.is_hero_asleep } else { new_flags.is_enemy_asleep };
        if is_still_asleep {
            state.emit_notice(actor, Notice::CannotAct);
        } else {
            state.apply_if_valid(Mutation::RemoveState { target: actor, state_id: StateId::Asleep });
        }
    }

    fn plan_action_count(&mut self, state: &mut BattleState, actor: BattlerId) -> usize {
        state.roster[actor].find_state(StateId::Asleep).is_none().into()
    }

    /// Only the hero can chain extra actions, and the rules set no limit on that.
    fn get_max_actions_per_turn(&self) -> u32 {
        u32::MAX
    }

    fn choose_command(&mut self, state: &mut BattleState, actor: BattlerId) -> Option<Command> {
        if actor != ENEMY_ID {
            return None;
        }
        let is_low_hp = Self::get_hp_pair(state).enemy_hp <= self.matchup.get_low_hp_threshold();
        Some(self.matchup.choose_enemy_action(Self::get_status_flags(state), is_low_hp, &mut state.dice).into())
    }

    fn check_command(&self, state: &BattleState, _: BattlerId, command: Command) -> Result<(), CommandError> {
        let mp = state.roster[HERO_ID].get_current_value(&Attribute::Mp);
        self.matchup.check_action(command.action, mp, |item_id| state.get_item_count(item_id))
    }

    fn execute_command(&mut self, state: &mut BattleState, actor: BattlerId, Command { action, .. }: Command, _: bool) {
        let target = if self.classify_action(action) == ActionEffect::Heal { actor } else { get_opponent(actor) };
        state.emit_event(Event::ActionStarted { actor, action, targets: vec![target] });
        let flags = Self::get_status_flags(state);
        let delta = if actor == HERO_ID {
            self.pay_action_cost(state, action);
            self.matchup.resolve_hero_action(flags, action, &mut state.dice)
        } else {
            self.apply_theft(state, action);
            self.matchup.resolve_enemy_action(flags, action, Self::get_hp_pair(state).enemy_hp, &mut state.dice)
        };
        if delta.modifier == Some(Notice::ElementWeakness) {
            let element_id = self.matchup.get_element(action);
            self.found_weaknesses.extend(element_id.filter(|id| self.matchup.enemy.weak_to.contains(id)));
        }
        self.apply_delta(state, actor, action, delta);
        state.emit_event(Event::ActionEnded { actor });
    }

    fn on_battle_end(&mut self, state: &mut BattleState, outcome: Outcome) {
        if outcome == Outcome::Victory && self.matchup.enemy.gives_rewards {
            self.reward = self.matchup.roll_reward(&mut state.dice);
            let ExpAndGold { exp, gold } = self.reward;
            state.emit_event(Event::Rewarded { exp, gold, item_ids: Vec::new() });
        }
    }
}
