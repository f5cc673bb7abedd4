//! Generates Auto's candidate rules against an enemy with a pattern. No rule depends on the enemy's HP.

use super::candidates::{CommandScope, Decision, RuleGenerator, get_effect, get_mean_amount};
use crate::battle::Action;
use crate::content::dq1::{Effect, Rule};
use crate::document::BoundedInt;
use crate::rules::dq1::{HeroStance, StatusFlags};
use crate::solver::{ATTACK_INDEX, Prices, estimate_command_costs};

/// The candidate prices of an MP, as fractions of the HP that it would heal.
const MP_PRICE_RATIOS: [f64; 3] = [0.8, 0.25, 2.5];
/// A prompt is safe for a heal if passing the turn there costs at most this fraction of what the heal restores.
const MAX_SAFE_PASS_RATIO: f64 = 0.75;
/// The candidate percentages of the hero's HP at which to heal: at a safe prompt, and at any other.
const HEAL_PERCENTS: [(i64, i64); 9] =
    [(40, 0), (0, 0), (25, 0), (55, 0), (75, 0), (25, 25), (40, 20), (55, 40), (75, 60)];

impl RuleGenerator<'_> {
    /// Lists the decisions in the order in which their rules are evaluated.
    pub fn list_pattern_decisions(&self) -> Vec<Decision> {
        let heal_actions = self.list_actions(Effect::Heal);
        let free_costs = self.estimate_costs(Prices::new(self.table, 0.0), false);
        let hp_per_mp = self.matchup.get_hp_per_mp();
        let mut decisions: Vec<_> =
            heal_actions.iter().map(|&action| self.create_pattern_heal_decision(action, &free_costs)).collect();
        if self.scope == CommandScope::All {
            let estimate_paid_costs = |prices| self.estimate_costs(prices, true);
            let prices = MP_PRICE_RATIOS.map(|ratio| Prices::new(self.table, ratio * hp_per_mp));
            let cautious_costs = estimate_paid_costs(prices[0].with_caution());
            let paid_costs = prices.map(estimate_paid_costs);
            let variants = paid_costs.iter().chain([&cautious_costs]);
            decisions
                .push(Decision::new(variants.map(|costs| self.list_answers(costs, &cautious_costs, true)).collect()));
            // These apply once the MP has run out.
            decisions.push(Decision::new(vec![self.list_answers(&free_costs, &cautious_costs, false)]));
        }
        decisions
    }

    /// Heals and consumable items are left to rules of their own.
    fn is_answer(&self, command_index: usize, can_spend_mp: bool) -> bool {
        let action = self.table.commands[command_index];
        get_effect(self.matchup, action) != Some(Effect::Heal)
            && self.matchup.get_consumed_item(action).is_none()
            && (can_spend_mp || self.matchup.get_mp_cost(action) == 0)
    }

    fn estimate_costs(&self, prices: Prices, can_spend_mp: bool) -> Vec<Vec<f64>> {
        estimate_command_costs(self.table, prices, |command_index| self.is_answer(command_index, can_spend_mp))
    }

    /// The index of the answer with the lowest of `costs`. A tie goes to the attack.
    fn find_best_answer(&self, costs: &[f64], can_spend_mp: bool) -> usize {
        let command_indexes = (0..costs.len()).filter(|&command_index| self.is_answer(command_index, can_spend_mp));
        command_indexes.min_by(|&left, &right| costs[left].total_cmp(&costs[right])).unwrap_or(ATTACK_INDEX)
    }

    /// The prompts, as node index and flags.
    fn iter_prompts(&self) -> impl Iterator<Item = (usize, StatusFlags)> {
        self.table.iter_node_flags().enumerate().filter(|&(node_index, _)| self.table.is_prompt(node_index))
    }

    /// A rule for each prompt, with its cheapest answer by `costs`. At an HP at which the enemy's reply to it could
    /// kill, the cheapest by `cautious_costs` comes first. Where a stance lasts several turns, the first rule decides.
    fn list_answers(&self, costs: &[Vec<f64>], cautious_costs: &[Vec<f64>], can_spend_mp: bool) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (node_index, flags) in self.iter_prompts() {
            let [(rule, max_damage), (cautious_rule, cautious_max_damage)] = [costs, cautious_costs].map(|costs| {
                let command_index = self.find_best_answer(&costs[node_index], can_spend_mp);
                let rule = self.create_prompt_rule(self.table.commands[command_index], flags);
                (rule, self.table.get_max_reply_damage(node_index, command_index))
            });
            if cautious_max_damage < max_damage {
                rules.push(Rule { hp_at_most: Some(BoundedInt::new_clamped(max_damage)), ..cautious_rule });
            }
            rules.push(rule);
        }
        rules
    }

    /// A rule that matches the prompts that look like the one with `flags`.
    fn create_prompt_rule(&self, action: Action, flags: StatusFlags) -> Rule {
        let position = flags.enemy_stance;
        let stance = position
            .and_then(|position| self.matchup.data.get_stance(self.enemy, position.phase_index, position.stance_index));
        Rule {
            stance: stance.map(|stance| stance.id.clone()),
            phase: position.map(|position| BoundedInt::new_clamped(position.phase_index.into())),
            focused: Some(flags.hero_stance == HeroStance::Focused),
            hero_silenced: Some(flags.is_hero_silenced),
            enemy_asleep: Some(flags.is_enemy_asleep),
            enemy_silenced: Some(flags.is_enemy_silenced),
            ..self.create_rule(action)
        }
    }

    /// The variants are the HP thresholds at which to heal. The last heals when the announced move could kill.
    fn create_pattern_heal_decision(&self, heal_action: Action, costs_by_node: &[Vec<f64>]) -> Decision {
        let max_threshold = self.get_max_heal_threshold(heal_action);
        let max_pass_cost = MAX_SAFE_PASS_RATIO * get_mean_amount(self.matchup, heal_action) as f64;
        let heal_index = self.table.commands.iter().position(|&action| action == heal_action).unwrap_or(ATTACK_INDEX);
        let list_rules = |get_threshold: &dyn Fn(bool, StatusFlags) -> i64| {
            let mut rules = Vec::new();
            for (node_index, flags) in self.iter_prompts() {
                let costs = &costs_by_node[node_index];
                let is_safe = costs[heal_index] - costs[self.find_best_answer(costs, false)] <= max_pass_cost;
                let threshold = get_threshold(is_safe, flags).min(max_threshold);
                if threshold > 0 && !(flags.is_hero_silenced && matches!(heal_action, Action::Spell(_))) {
                    let hp_at_most = Some(BoundedInt::new_clamped(threshold));
                    rules.push(Rule { hp_at_most, ..self.create_prompt_rule(heal_action, flags) });
                }
            }
            rules
        };
        let mut variants = Vec::from(HEAL_PERCENTS.map(|(safe_percent, unsafe_percent)| {
            list_rules(&|is_safe, _| {
                self.table.max_hp.hero_hp * if is_safe { safe_percent } else { unsafe_percent } / 100
            })
        }));
        variants.push(list_rules(&|_, flags| self.table.get_max_enemy_damage(flags)));
        Decision::new(variants)
    }
}
