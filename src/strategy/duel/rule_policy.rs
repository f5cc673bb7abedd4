//! A list of rules, compiled for one transition table.

use rand::Rng;

use crate::content::dq1::{Dq1Data, Enemy, Rule};
use crate::rules::dq1::{HeroStance, HpPair, StatusFlags};
use crate::solver::{ATTACK_INDEX, BattleBatch, Policy, Resources, Sampler, TransitionTable};

/// A rule specialized for one node: its conditions on the status flags are already evaluated.
#[derive(Clone, Copy, Debug)]
struct CompiledRule {
    command_index: usize,
    min_hero_hp: i64,
    max_hero_hp: i64,
    min_enemy_hp: i64,
    max_enemy_hp: i64,
    /// The command's cost, with MP raised to the rule's `mp_at_least`.
    required_resources: Resources,
}

impl CompiledRule {
    /// Returns `None` if `rule` cannot match at a node with `flags`, or if its command is not in `table`.
    fn compile(
        rule: &Rule,
        flags: StatusFlags,
        data: &Dq1Data,
        enemy: &Enemy,
        table: &TransitionTable,
    ) -> Option<Self> {
        let command_index = table.commands.iter().position(|&action| action == data.commands[rule.command].into())?;
        let flag_conditions = [
            (rule.hero_silenced, flags.is_hero_silenced),
            (rule.enemy_asleep, flags.is_enemy_asleep),
            (rule.enemy_silenced, flags.is_enemy_silenced),
            (rule.flute_sleeps, enemy.flute_sleeps),
            (rule.focused, flags.hero_stance == HeroStance::Focused),
        ];
        if !is_stance_matched(rule, flags, data, enemy) {
            return None;
        }
        if flag_conditions.iter().any(|&(expected, actual)| expected == Some(!actual)) {
            return None;
        }
        let mut min_hero_hp = 0;
        let mut max_hero_hp = rule.hp_at_most.map_or(i64::MAX, |hp| *hp);
        if let Some(percent) = rule.hp_percent_at_most {
            max_hero_hp = max_hero_hp.min(table.max_hp.hero_hp * *percent / 100);
        }
        match rule.in_danger {
            Some(true) => max_hero_hp = max_hero_hp.min(table.get_max_enemy_damage(flags)),
            Some(false) => min_hero_hp = table.get_max_enemy_damage(flags) + 1,
            None => {}
        }
        let mut required_resources = table.command_costs[command_index];
        required_resources.mp = required_resources.mp.max(*rule.mp_at_least.unwrap_or_default());
        Some(Self {
            command_index,
            min_hero_hp,
            max_hero_hp,
            min_enemy_hp: *rule.enemy_hp_at_least.unwrap_or_default(),
            max_enemy_hp: rule.enemy_hp_at_most.map_or(i64::MAX, |hp| *hp),
            required_resources,
        })
    }
}

/// Whether the conditions of `rule` on the enemy's stance and phase hold.
fn is_stance_matched(rule: &Rule, flags: StatusFlags, data: &Dq1Data, enemy: &Enemy) -> bool {
    let stance =
        flags.enemy_stance.and_then(|position| data.get_stance(enemy, position.phase_index, position.stance_index));
    rule.phase.is_none_or(|phase| *phase == flags.enemy_stance.map_or(0, |position| position.phase_index.into()))
        && rule.stance.as_ref().is_none_or(|stance_id| stance.is_some_and(|stance| stance.id == *stance_id))
        && rule.pose.is_none_or(|pose| stance.is_some_and(|stance| stance.pose == pose) && !flags.is_enemy_asleep)
}

/// The precomputed command for one node and one hero HP. It is valid if the hero has at least `min_mp`.
#[derive(Clone, Copy, Debug)]
struct FastPathEntry {
    command_index: u16,
    /// `u16::MAX`, which no hero has, if the command also depends on items or on the enemy's HP.
    min_mp: u16,
}

impl FastPathEntry {
    fn new(rules: &[CompiledRule], hero_hp: i64, table: &TransitionTable) -> Self {
        let Some(rule) = rules.iter().find(|rule| (rule.min_hero_hp..=rule.max_hero_hp).contains(&hero_hp)) else {
            return Self { command_index: ATTACK_INDEX as u16, min_mp: 0 };
        };
        let is_mp_only = !rule.required_resources.has_items()
            && rule.min_enemy_hp <= 1
            && rule.max_enemy_hp >= table.max_hp.enemy_hp;
        let min_mp = match u16::try_from(rule.required_resources.mp) {
            Ok(required_mp) if is_mp_only => required_mp,
            _ => u16::MAX,
        };
        Self { command_index: rule.command_index as u16, min_mp }
    }
}

/// A list of rules, compiled for one transition table.
#[derive(Clone, Debug)]
pub struct RulePolicy {
    rules_by_node: Vec<Vec<CompiledRule>>,
    /// Indexed by hero HP, then node.
    fast_path_table: Vec<FastPathEntry>,
}

impl RulePolicy {
    pub(super) fn new(rules: &[Rule], data: &Dq1Data, enemy: &Enemy, table: &TransitionTable) -> Self {
        let compile_rules = |(node_index, flags)| {
            let rules = if table.is_prompt(node_index) { rules } else { &[] };
            let mut node_rules: Vec<_> =
                rules.iter().filter_map(|rule| CompiledRule::compile(rule, flags, data, enemy, table)).collect();
            // Trailing attack rules are redundant, because the attack is the fallback.
            while node_rules.pop_if(|rule| rule.command_index == ATTACK_INDEX).is_some() {}
            node_rules
        };
        let rules_by_node: Vec<_> = table.iter_node_flags().enumerate().map(compile_rules).collect();
        let mut fast_path_table = Vec::new();
        for hero_hp in 0..=table.max_hp.hero_hp {
            fast_path_table
                .extend(rules_by_node.iter().map(|node_rules| FastPathEntry::new(node_rules, hero_hp, table)));
        }
        Self { rules_by_node, fast_path_table }
    }

    /// Calls [`Sampler::simulate_batch`], with a faster loop if the policy only attacks.
    pub(super) fn simulate_batch(&self, sampler: &Sampler, batch: &mut BattleBatch, rng: &mut impl Rng) -> u64 {
        if self.rules_by_node.iter().all(Vec::is_empty) {
            sampler.simulate_batch(&AlwaysAttack, batch, rng)
        } else {
            sampler.simulate_batch(self, batch, rng)
        }
    }

    #[inline(never)]
    fn find_matching_command(&self, node_index: usize, hp_pair: HpPair, resources: Resources) -> usize {
        let is_matched = |rule: &&CompiledRule| {
            hp_pair.hero_hp <= rule.max_hero_hp
                && resources.can_afford(rule.required_resources)
                && hp_pair.hero_hp >= rule.min_hero_hp
                && (rule.min_enemy_hp..=rule.max_enemy_hp).contains(&hp_pair.enemy_hp)
        };
        self.rules_by_node[node_index].iter().find(is_matched).map_or(ATTACK_INDEX, |rule| rule.command_index)
    }
}

impl Policy for RulePolicy {
    #[inline(always)]
    fn choose_command(&self, node_index: usize, hp_pair: HpPair, resources: Resources) -> usize {
        match self.fast_path_table.get(hp_pair.hero_hp as usize * self.rules_by_node.len() + node_index) {
            Some(entry) if resources.mp >= entry.min_mp.into() => entry.command_index.into(),
            _ => {
                std::hint::cold_path();
                self.find_matching_command(node_index, hp_pair, resources)
            }
        }
    }
}

/// The policy of an empty list of rules. The sampler never calls it.
struct AlwaysAttack;

impl Policy for AlwaysAttack {
    const IS_ATTACK_ONLY: bool = true;

    #[inline(always)]
    fn choose_command(&self, _: usize, _: HpPair, _: Resources) -> usize {
        ATTACK_INDEX
    }
}
