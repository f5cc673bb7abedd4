//! Generates the rules that Auto chooses among. They depend on the effect of each spell and item, never on its id.

use std::cmp::Reverse;

use crate::battle::Action;
use crate::content::dq1::{Effect, Enemy, Rule, StatValue};
use crate::document::BoundedInt;
use crate::rules::dq1::{Matchup, StatusFlags};
use crate::solver::TransitionTable;

/// The candidate HP thresholds of a heal, as percentages of the enemy's maximum damage.
const HEAL_THRESHOLD_PERCENTS: [i64; 10] = [90, 0, 45, 60, 70, 80, 95, 100, 130, 180];
/// Resistances are in sixteenths, so this value is immunity.
const FULL_RESISTANCE: i64 = 16;

/// One search variable: exactly one of its variants is selected.
pub(super) struct Decision {
    /// Each variant is a short list of rules. The first is the initial selection.
    pub variants: Vec<Vec<Rule>>,
    /// Whether its second variant may be useful only in combination with that of another tactic.
    pub is_tactic: bool,
}

impl Decision {
    pub fn new(variants: Vec<Vec<Rule>>) -> Self {
        Self { variants, is_tactic: false }
    }

    fn new_tactic(variants: Vec<Vec<Rule>>) -> Self {
        Self { variants, is_tactic: true }
    }
}

pub(super) fn get_effect(matchup: &Matchup, action: Action) -> Option<Effect> {
    matchup.get_ability(action).map(|ability| ability.effect)
}

pub(super) fn get_mean_amount(matchup: &Matchup, action: Action) -> i64 {
    let amount = matchup.get_ability(action).and_then(|ability| ability.amount).unwrap_or_default();
    amount.min.midpoint(amount.max)
}

/// The commands that a searched strategy may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CommandScope {
    All,
    AttacksAndHeals,
}

/// Returns the attack, then the hero's best few commands of each useful effect, then Defend and the techniques.
///
/// The items do not depend on the enemy, so all plans of one hero count them in the same slots.
pub(super) fn select_commands(matchup: &Matchup, scope: CommandScope) -> Vec<Action> {
    let legal_actions = matchup.list_legal_actions();
    let mut commands = vec![Action::Attack];
    commands.extend(select_best_actions(matchup, &legal_actions, Effect::Heal));
    if scope == CommandScope::All {
        for effect in [Effect::Damage, Effect::Lull, Effect::Sleep, Effect::Silence] {
            commands.extend(select_best_actions(matchup, &legal_actions, effect));
        }
        commands.extend(legal_actions.iter().filter(|action| matches!(action, Action::Guard | Action::Technique(_))));
    }
    commands
}

/// Returns the most MP-efficient spell and the strongest item with `effect`, strongest first. For healing and damage
/// it also includes the two strongest spells and a second item.
fn select_best_actions(matchup: &Matchup, legal_actions: &[Action], effect: Effect) -> Vec<Action> {
    let mut actions: Vec<_> =
        legal_actions.iter().copied().filter(|&action| get_effect(matchup, action) == Some(effect)).collect();
    actions.sort_by_key(|&action| (Reverse(get_mean_amount(matchup, action)), matchup.get_mp_cost(action)));
    let has_amount = matches!(effect, Effect::Heal | Effect::Damage);
    let spell_count = if has_amount { 2 } else { 0 };
    let item_count = if has_amount { 2 } else { 1 };
    let spells = actions.iter().copied().filter(|action| matches!(action, Action::Spell(_)));
    let items = actions.iter().copied().filter(|action| matches!(action, Action::Item(_)));
    let most_efficient_spell =
        spells.clone().max_by_key(|&spell| 1000 * get_mean_amount(matchup, spell).max(1) / matchup.get_mp_cost(spell));
    let best_actions: Vec<_> =
        spells.take(spell_count).chain(most_efficient_spell).chain(items.take(item_count)).collect();
    actions.retain(|action| best_actions.contains(action));
    actions.dedup();
    actions
}

/// Generates the decisions for one form of the enemy.
pub(super) struct RuleGenerator<'a> {
    pub matchup: &'a Matchup<'a>,
    pub enemy: &'a Enemy,
    pub table: &'a TransitionTable,
    pub scope: CommandScope,
}

impl RuleGenerator<'_> {
    /// Lists the decisions in the order in which their rules are evaluated.
    pub fn list_decisions(&self) -> Vec<Decision> {
        let can_sleep = *self.enemy.resist.sleep < FULL_RESISTANCE;
        let can_silence = *self.enemy.resist.stopspell < FULL_RESISTANCE && self.has_silenced_node();
        let heal_actions = self.list_actions(Effect::Heal);
        let sleep_actions = if can_sleep { self.list_actions(Effect::Sleep) } else { Vec::new() };
        let flute_actions = if self.enemy.flute_sleeps { self.list_actions(Effect::Lull) } else { Vec::new() };
        let silence_actions = if can_silence { self.list_actions(Effect::Silence) } else { Vec::new() };
        let heal_cost = heal_actions.iter().map(|&action| self.matchup.get_mp_cost(action)).max().unwrap_or(0);

        let mut decisions = Vec::from_iter((self.scope == CommandScope::All).then(|| self.create_finishing_decision()));
        // Putting the enemy to sleep gives the hero another action immediately, so it may precede healing.
        for &action in &flute_actions {
            decisions.push(Decision::new(vec![vec![self.create_sleep_rule(action)]]));
        }
        decisions.extend(sleep_actions.iter().map(|&action| self.create_early_sleep_decision(action)));
        if !sleep_actions.is_empty() || !flute_actions.is_empty() {
            decisions.extend(heal_actions.iter().map(|&action| self.create_safe_heal_decision(action)));
        }
        for &action in &silence_actions {
            decisions.push(Decision::new_tactic(vec![Vec::new(), vec![self.create_silence_rule(action)]]));
        }
        decisions.extend(heal_actions.iter().map(|&action| self.create_heal_decision(action)));
        decisions.extend(silence_actions.iter().map(|&action| self.create_silence_decision(action)));
        for &action in &sleep_actions {
            let rule = self.create_sleep_rule(action);
            let mut decision = self.create_spell_decision(&rule, action, heal_cost);
            if can_silence {
                decision.variants.push(vec![Rule { enemy_silenced: Some(false), ..rule }]);
            }
            decisions.push(decision);
        }
        let attack_damage = self.table.get_mean_damage(Action::Attack);
        for action in self.list_actions(Effect::Damage) {
            if self.table.get_mean_damage(action) > attack_damage {
                let rule = self.create_rule(action);
                let mut decision = self.create_spell_decision(&rule, action, heal_cost);
                decision.variants.push(vec![Rule { in_danger: Some(true), ..rule }]);
                decisions.push(decision);
            }
        }
        decisions
    }

    pub fn list_actions(&self, effect: Effect) -> Vec<Action> {
        self.table.commands.iter().copied().filter(|&action| get_effect(self.matchup, action) == Some(effect)).collect()
    }

    fn has_silenced_node(&self) -> bool {
        self.table.iter_node_flags().any(|flags| flags.is_enemy_silenced)
    }

    /// Creates a rule with no condition, except that a spell requires the hero not to be silenced.
    pub fn create_rule(&self, action: Action) -> Rule {
        let mut commands = self.matchup.data.commands.iter();
        let (command_id, _) =
            commands.find(|(_, command)| Action::from(**command) == action).expect("every spell and item is a command");
        Rule { hero_silenced: matches!(action, Action::Spell(_)).then_some(false), ..Rule::new(command_id) }
    }

    fn create_sleep_rule(&self, action: Action) -> Rule {
        Rule { enemy_asleep: Some(false), ..self.create_rule(action) }
    }

    fn create_silence_rule(&self, action: Action) -> Rule {
        Rule { enemy_silenced: Some(false), ..self.create_rule(action) }
    }

    /// Restricts `rule` to hero HPs of at most `damage_percent` of the enemy's maximum damage, and at most
    /// `max_threshold`. Silence may change that damage, so there is one rule for each value of `enemy_silenced`.
    fn apply_hp_threshold(&self, rule: &Rule, damage_percent: i64, max_threshold: i64) -> Vec<Rule> {
        let mut rules = Vec::new();
        for is_enemy_silenced in [false, true] {
            let flags = StatusFlags {
                is_enemy_silenced: is_enemy_silenced && self.has_silenced_node(),
                ..StatusFlags::default()
            };
            let threshold = (self.table.get_max_enemy_damage(flags) * damage_percent / 100).min(max_threshold);
            if threshold > 0 {
                rules.push(Rule {
                    hp_at_most: Some(BoundedInt::new_clamped(threshold)),
                    enemy_silenced: Some(is_enemy_silenced),
                    ..rule.clone()
                });
            }
        }
        rules
    }

    /// Returns the highest hero HP at which `heal_action` is not mostly overheal.
    pub fn get_max_heal_threshold(&self, heal_action: Action) -> i64 {
        let max_hp = self.table.max_hp.hero_hp;
        max_hp - (get_mean_amount(self.matchup, heal_action) / 2).min(max_hp / 3).max(1)
    }

    /// Returns `percent` of the enemy's maximum HP.
    fn scale_enemy_hp(&self, percent: i64) -> StatValue {
        BoundedInt::new_clamped(self.table.max_hp.enemy_hp * percent / 100)
    }

    /// The variants are the HP thresholds at which to heal.
    fn create_heal_decision(&self, heal_action: Action) -> Decision {
        let rule = self.create_rule(heal_action);
        let mut threshold_percents = HEAL_THRESHOLD_PERCENTS;
        // A heal that restores no more than the enemy's mean damage only delays defeat, so the search starts at 0.
        if get_mean_amount(self.matchup, heal_action) as f64 <= self.table.get_mean_enemy_damage() {
            threshold_percents.swap(0, 1);
        }
        let max_threshold = self.get_max_heal_threshold(heal_action);
        let mut variants =
            threshold_percents.map(|percent| self.apply_hp_threshold(&rule, percent, max_threshold)).to_vec();
        // Healing as early as possible is useful against an enemy that has been made harmless.
        variants.insert(1, vec![Rule { hp_at_most: Some(BoundedInt::new_clamped(max_threshold)), ..rule }]);
        Decision { variants, is_tactic: matches!(heal_action, Action::Spell(_)) }
    }

    /// The variants are the kill probabilities at which dealing damage takes priority over all other rules.
    fn create_finishing_decision(&self) -> Decision {
        let mut damage_actions = vec![Action::Attack];
        damage_actions.extend(self.list_actions(Effect::Damage));
        let list_rules = |kill_probability: f64| {
            let mut rules = Vec::new();
            let mut attack_killable_hp = 0;
            for &action in &damage_actions {
                let killable_hp = self.table.get_killable_hp(action, kill_probability);
                // The attack comes first and is free, so another action must kill at a higher HP.
                if killable_hp > attack_killable_hp {
                    let enemy_hp_at_most = Some(BoundedInt::new_clamped(killable_hp));
                    rules.push(Rule { enemy_hp_at_most, ..self.create_rule(action) });
                    if action == Action::Attack {
                        attack_killable_hp = killable_hp;
                    }
                }
            }
            rules
        };
        Decision::new(vec![Vec::new(), list_rules(0.85), list_rules(0.6), list_rules(0.4)])
    }

    /// The variants are the HP thresholds at which to heal while the enemy is asleep.
    fn create_safe_heal_decision(&self, heal_action: Action) -> Decision {
        let rule = Rule { enemy_asleep: Some(true), ..self.create_rule(heal_action) };
        let max_threshold = self.get_max_heal_threshold(heal_action);
        let variants = [0, 70, 100, 150, 250].map(|percent| self.apply_hp_threshold(&rule, percent, max_threshold));
        Decision::new(variants.into())
    }

    /// The variants cast sleep before healing: never; when the next hit could kill; or always.
    fn create_early_sleep_decision(&self, sleep_action: Action) -> Decision {
        let rule = self.create_sleep_rule(sleep_action);
        Decision::new(vec![Vec::new(), self.apply_hp_threshold(&rule, 100, i64::MAX), vec![rule]])
    }

    /// The variants silence the enemy: never; always; while it is asleep; or shortly before it starts to heal.
    fn create_silence_decision(&self, silence_action: Action) -> Decision {
        let rule = self.create_silence_rule(silence_action);
        let asleep_rule = Rule { enemy_asleep: Some(true), ..rule.clone() };
        let low_hp_rule = Rule { enemy_hp_at_most: Some(self.scale_enemy_hp(65)), ..rule.clone() };
        Decision::new_tactic(vec![Vec::new(), vec![rule], vec![asleep_rule], vec![low_hp_rule]])
    }

    /// The variants apply `rule`: never; always; above an enemy HP threshold; or only while the MP for one or three
    /// heals of `heal_cost` would remain.
    fn create_spell_decision(&self, rule: &Rule, action: Action, heal_cost: i64) -> Decision {
        let mut variants = vec![Vec::new(), vec![rule.clone()]];
        for percent in [25, 45, 65] {
            variants.push(vec![Rule { enemy_hp_at_least: Some(self.scale_enemy_hp(percent)), ..rule.clone() }]);
        }
        let mp_cost = self.matchup.get_mp_cost(action);
        if mp_cost > 0 && heal_cost > 0 {
            for heal_count in [1, 3] {
                let mp_at_least = Some(BoundedInt::new_clamped(mp_cost + heal_count * heal_cost));
                variants.push(vec![Rule { mp_at_least, ..rule.clone() }]);
            }
        }
        Decision::new_tactic(variants)
    }
}
