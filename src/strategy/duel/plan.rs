//! Compiles a duel strategy for one matchup.

use super::candidates::{CommandScope, RuleGenerator, select_commands};
use super::policy::DuelPolicy;
use super::rule_policy::RulePolicy;
use super::search::{SearchMode, find_rules};
use super::tables::{build_full_tables, build_tables, list_rule_commands};
use crate::battle::{Action, Attribute, Battle};
use crate::content::dq1::Rule;
use crate::rules::dq1::{Duel, HERO_ID, Hero, Matchup, StatusFlags};
use crate::solver::{
    Budget, Odds, Policy, Resources, SolverError, TransitionTable, compute_odds, compute_optimal_policies,
};

/// How a duel's commands are chosen.
#[derive(Clone, Debug)]
pub enum Strategy {
    /// Uses the first rule that matches, and otherwise attacks.
    Rules(Vec<Rule>),
    /// The default. It selects spells and items by their effects. Against a pattern it uses only what a player sees.
    Auto,
    /// Like `Auto`, with only attacks and heals.
    Basic,
    /// Maximizes the probability of victory, with knowledge of the enemy's HP.
    Optimal,
}

/// A strategy compiled for a matchup. `tables` and `policies` have one entry per form of its enemy.
#[derive(Clone, Debug)]
pub struct Plan {
    pub tables: Vec<TransitionTable>,
    pub policies: Vec<DuelPolicy>,
    /// The hero's HP at the start of the battle.
    pub initial_hp: i64,
    pub initial_resources: Resources,
}

impl Plan {
    /// Builds the transition tables of `matchup`, and solves them if `strategy` is [`Strategy::Optimal`].
    pub fn new(matchup: &Matchup, strategy: &Strategy) -> Result<Self, SolverError> {
        Self::build(matchup, strategy, None)
    }

    /// Like [`Self::new`], for a battle at a prompt with `flags`, which `strategy` itself may never reach.
    pub fn from_prompt(matchup: &Matchup, strategy: &Strategy, flags: StatusFlags) -> Result<Self, SolverError> {
        Self::build(matchup, strategy, Some(flags))
    }

    fn build(matchup: &Matchup, strategy: &Strategy, prompt_flags: Option<StatusFlags>) -> Result<Self, SolverError> {
        let RuleSelection { rules_by_form, commands } = match strategy {
            Strategy::Optimal => return Self::build_optimal(matchup, &Budget::unlimited()),
            Strategy::Auto => search_rules(matchup, CommandScope::All, SearchMode::Full)?,
            Strategy::Basic => search_rules(matchup, CommandScope::AttacksAndHeals, SearchMode::Full)?,
            Strategy::Rules(rules) => RuleSelection {
                rules_by_form: vec![rules.clone(); matchup.data.iter_forms(&matchup.enemy).count()],
                commands: list_rule_commands(matchup, rules),
            },
        };
        // Auto distinguishes a silenced enemy only if silence changes that enemy's actions.
        let should_track_silence = matches!(strategy, Strategy::Rules(_));
        let mut tables = build_tables(matchup, &commands, should_track_silence)?;
        if let Some(flags) = prompt_flags {
            tables[0].ensure_prompt_node(matchup, flags)?;
        }
        Ok(Self::from_rules(matchup, tables, &rules_by_form))
    }

    /// Builds an Auto plan with a shorter search, which suffices to decide whether the duel is fair.
    pub(crate) fn build_for_screening(matchup: &Matchup) -> Result<Self, SolverError> {
        let RuleSelection { rules_by_form, commands } =
            search_rules(matchup, CommandScope::All, SearchMode::Screening)?;
        Ok(Self::from_rules(matchup, build_tables(matchup, &commands, false)?, &rules_by_form))
    }

    /// Builds the optimal plan. Fails if solving exceeds `budget`.
    pub fn build_optimal(matchup: &Matchup, budget: &Budget) -> Result<Self, SolverError> {
        let plan = Self::from_rules(matchup, build_full_tables(matchup)?, &[]);
        let policies = compute_optimal_policies(&plan.tables, plan.initial_resources, budget)?;
        Ok(Self { policies: policies.into_iter().map(DuelPolicy::Optimal).collect(), ..plan })
    }

    /// Compiles one list of rules per form against existing `tables`.
    pub fn from_rules(matchup: &Matchup, tables: Vec<TransitionTable>, rules_by_form: &[Vec<Rule>]) -> Self {
        let hero = &matchup.hero;
        let mut policies = Vec::new();
        for ((form, table), rules) in matchup.data.iter_forms(&matchup.enemy).zip(&tables).zip(rules_by_form) {
            policies.push(DuelPolicy::Rules(RulePolicy::new(rules, matchup.data, form, table)));
        }
        let initial_resources = tables[0].build_resources(hero.mp, |item_id| hero.get_item_count(item_id));
        Self { tables, policies, initial_hp: hero.hp, initial_resources }
    }

    /// Computes the exact odds of this plan.
    pub fn odds(&self) -> Result<Odds, SolverError> {
        self.solve_odds(&Budget::unlimited())
    }

    /// Like [`Self::odds`], but fails if solving exceeds `budget`.
    pub fn solve_odds(&self, budget: &Budget) -> Result<Odds, SolverError> {
        compute_odds(&self.tables, &self.policies, self.initial_hp, self.initial_resources, budget)
    }

    /// Returns the action for the current prompt of `battle`, which must be against the first form and must have
    /// followed this plan from its start. At a prompt that the plan does not cover, the hero attacks.
    pub fn choose_action(&self, battle: &Battle<Duel>) -> Action {
        let table = &self.tables[0];
        let state = &battle.field;
        let Some(node_index) = table.find_prompt_node(Duel::get_status_flags(state)) else { return Action::Attack };
        let mp = state.roster[HERO_ID].get_current_value(&Attribute::Mp);
        let resources = table.build_resources(mp, |item_id| state.get_item_count(item_id));
        table.commands[self.policies[0].choose_command(node_index, Duel::get_hp_pair(state), resources)]
    }
}

/// The rules for each form, and the commands that their tables need.
struct RuleSelection {
    rules_by_form: Vec<Vec<Rule>>,
    commands: Vec<Action>,
}

/// Returns the rules that Auto follows against each form.
pub fn find_auto_rules(matchup: &Matchup) -> Result<Vec<Vec<Rule>>, SolverError> {
    Ok(search_rules(matchup, CommandScope::All, SearchMode::Full)?.rules_by_form)
}

fn search_rules(matchup: &Matchup, scope: CommandScope, mode: SearchMode) -> Result<RuleSelection, SolverError> {
    let matchup = &Matchup { hero: quantize_hp_and_mp(&matchup.hero), ..matchup.clone() };
    let mut commands = select_commands(matchup, scope);
    let mut tables = build_tables(matchup, &commands, false)?;
    let mut decisions = Vec::new();
    for (enemy, table) in matchup.data.iter_forms(&matchup.enemy).zip(&tables) {
        let generator = RuleGenerator { matchup, enemy, table, scope };
        decisions.push(if table.has_pattern { generator.list_pattern_decisions() } else { generator.list_decisions() });
    }
    if tables[0].has_pattern {
        let variants = decisions.iter().flatten().flat_map(|decision| &decision.variants);
        retain_used_commands(matchup, &mut commands, variants.flatten());
        tables = build_tables(matchup, &commands, false)?;
    }
    let rules_by_form = find_rules(matchup, &tables, decisions, mode);
    retain_used_commands(matchup, &mut commands, rules_by_form.iter().flatten());
    Ok(RuleSelection { rules_by_form, commands })
}

/// Each spell and technique adds to the solver's state count. Unused items stay, so that the slots of `Resources` are
/// stable.
fn retain_used_commands<'r>(
    matchup: &Matchup,
    commands: &mut Vec<Action>,
    rules: impl Iterator<Item = &'r Rule> + Clone,
) {
    let is_used = |action| rules.clone().any(|rule| Action::from(matchup.data.commands[rule.command]) == action);
    commands.retain(|&action| matches!(action, Action::Attack | Action::Item(_)) || is_used(action));
}

/// Rounds HP and MP up to a multiple of a third of their maximum, so that Auto's plans can be reused.
pub(super) fn quantize_hp_and_mp(hero: &Hero) -> Hero {
    let round_up = |value: i64, max_value: i64| {
        (0..=3).map(|third_count| max_value * third_count / 3).find(|&rounded| rounded >= value).unwrap_or(value)
    };
    Hero { hp: round_up(hero.hp, hero.max_hp), mp: round_up(hero.mp, hero.max_mp), ..hero.clone() }
}
