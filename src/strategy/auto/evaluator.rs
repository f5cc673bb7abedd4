//! Estimates each battler's output and each hero's incoming damage. The scoring modules read these estimates.

use crate::battle::{Action, Allegiance, BattleState, BattlerId, Hit};
use crate::content::party::{Restriction, State, Traits};
use crate::document::Id;
use crate::rules::party::{ActionDefinition, BattlerRole, PartyRules};

/// Amounts are clamped to this, so that their products cannot overflow. It exceeds any battler's HP.
pub(super) const MAX_AMOUNT: i64 = 1_000_000;
/// The cap on the estimate of a battle's remaining rounds.
const MAX_REMAINING_ROUNDS: i64 = 12;

/// The HP of damage or healing that a battler produces in an average turn.
#[derive(Clone, Copy, Default)]
pub(super) struct TurnOutput {
    /// The output of a basic attack.
    pub attack: i64,
    /// The non-magic part of the average turn.
    pub weapon: i64,
    /// The magic part of the average turn.
    pub spell: i64,
}

impl TurnOutput {
    pub fn get_total(self) -> i64 {
        self.weapon + self.spell
    }

    fn add_amount(&mut self, definition: ActionDefinition, amount: i64) {
        if definition.is_magic() {
            self.spell += amount;
        } else {
            self.weapon += amount;
        }
    }
}

/// The damage that a hero may take this round.
#[derive(Clone, Copy, Default)]
pub(super) struct IncomingDamage {
    pub expected: i64,
    /// The largest single hit.
    pub max_hit: i64,
}

impl IncomingDamage {
    /// Adds a hit whose probability is `weight / total_weight`.
    fn add_hit(&mut self, damage: i64, weight: i64, total_weight: i64) {
        self.expected = (self.expected + damage * weight / total_weight).min(MAX_AMOUNT);
        self.max_hit = self.max_hit.max(damage);
    }
}

/// A harmful action that an enemy may take this round.
struct Threat<'c> {
    actor: BattlerId,
    definition: ActionDefinition<'c>,
    probability_percent: i64,
    /// Indexed by battler, before the distance penalty.
    damage_by_target: Vec<i64>,
}

/// Estimates for the current state of a battle. `projected_hp`, `turn_outputs` and `incoming_damage` are indexed by
/// battler.
pub(super) struct BattleEvaluator<'b, 'c> {
    pub rules: &'b PartyRules<'c>,
    pub state: &'b BattleState,
    pub active_heroes: Vec<BattlerId>,
    /// The expected HP after the heroes' queued commands have run.
    pub projected_hp: Vec<i64>,
    /// The states that those commands will inflict or cure.
    pub pending_state_changes: Vec<(BattlerId, Id<State>)>,
    pub turn_outputs: Vec<TurnOutput>,
    threats: Vec<Threat<'c>>,
    pub incoming_damage: Vec<IncomingDamage>,
    /// The score of an average turn: the mean damage of the heroes' attacks.
    pub base_turn_score: i64,
    pub remaining_rounds: i64,
    /// The expected damage over `remaining_rounds`, as a percentage of the heroes' HP.
    pub threat_percent: i64,
}

impl<'b, 'c> BattleEvaluator<'b, 'c> {
    pub fn new(rules: &'b PartyRules<'c>, state: &'b BattleState) -> Self {
        let roster = &state.roster;
        let hero_ids = roster.iter_by_allegiance(Allegiance::Player);
        let mut evaluator = Self {
            rules,
            state,
            active_heroes: hero_ids.filter(|&hero_id| roster[hero_id].is_active()).collect(),
            projected_hp: roster.iter_ids().map(|battler_id| roster[battler_id].hp().current).collect(),
            pending_state_changes: Vec::new(),
            turn_outputs: Vec::new(),
            threats: Vec::new(),
            incoming_damage: Vec::new(),
            base_turn_score: 1,
            remaining_rounds: 1,
            threat_percent: 0,
        };
        evaluator.turn_outputs =
            roster.iter_ids().map(|battler_id| evaluator.estimate_turn_output(battler_id)).collect();
        evaluator.project_queued_commands();
        evaluator.threats = evaluator.iter_enemies().flat_map(|enemy_id| evaluator.list_threats(enemy_id)).collect();
        evaluator.incoming_damage = evaluator.estimate_incoming_damage(state);
        evaluator.update_battle_estimates();
        evaluator
    }

    pub fn is_hero(&self, battler_id: BattlerId) -> bool {
        self.state.roster.allegiance(battler_id) == Allegiance::Player
    }

    /// Iterates over the active enemies.
    pub fn iter_enemies(&self) -> impl Iterator<Item = BattlerId> + Clone {
        let roster = &self.state.roster;
        roster.iter_by_allegiance(Allegiance::Hostile).filter(|&enemy_id| roster[enemy_id].is_active())
    }

    /// Converts a score from the perspective of `battler_id` to the party's.
    pub fn to_party_score(&self, battler_id: BattlerId, score: i64) -> i64 {
        if self.is_hero(battler_id) { score } else { -score }
    }

    /// Returns the damage to `target` if the action hits, before the distance penalty. A negative value heals.
    pub fn estimate_base_damage(&self, actor: BattlerId, target: BattlerId, definition: ActionDefinition<'c>) -> i64 {
        self.rules.compute_base_damage(self.state, actor, target, definition).clamp(-MAX_AMOUNT, MAX_AMOUNT)
    }

    /// Applies the distance penalty to `damage`, for the cells in `state`.
    pub fn scale_by_distance(
        &self,
        state: &BattleState,
        actor: BattlerId,
        target: BattlerId,
        definition: ActionDefinition,
        damage: i64,
    ) -> i64 {
        let hit = Hit::new(actor, target, damage, self.rules.get_damage_kind(actor, definition));
        if damage > 0 { PartyRules::apply_distance_penalty(&state.roster, &hit) } else { damage }
    }

    /// Returns the probability, in percent, that the action neither misses nor is evaded.
    pub fn compute_accuracy(&self, actor: BattlerId, target: BattlerId, definition: ActionDefinition) -> i64 {
        if matches!(definition, ActionDefinition::Item(_)) {
            return 100;
        }
        let no_evade_percent = self.rules.compute_no_evade_percent(self.state, actor, target, definition).clamp(0, 100);
        self.rules.compute_hit_percent(actor, definition).clamp(0, 100) * no_evade_percent / 100
    }

    /// Sums `get_percent` over a battler's traits, clamped to `0..=100`.
    pub fn sum_trait_chances(&self, battler_id: BattlerId, get_percent: impl Fn(&Traits) -> i64) -> i64 {
        self.rules.iter_traits(self.state, battler_id).map(get_percent).sum::<i64>().clamp(0, 100)
    }

    /// Returns the penalty for a hero having `hp` while facing `incoming_damage`. It grows quadratically with the
    /// missing HP, and has an extra term when this round's damage could knock the hero out.
    pub fn compute_risk_penalty(&self, hero_id: BattlerId, hp: i64, incoming_damage: IncomingDamage) -> i64 {
        let max_hp = self.state.roster[hero_id].hp().max.max(1);
        let missing_hp = (max_hp - hp + incoming_damage.expected).clamp(0, max_hp);
        let worst_case_damage = (incoming_damage.expected + incoming_damage.max_hit).max(1);
        let excess_damage = (worst_case_damage - hp).clamp(0, worst_case_damage);
        let knockout_penalty = (max_hp / 2 + 2 * self.base_turn_score) * excess_damage / worst_case_damage;
        missing_hp / 4 + missing_hp * missing_hp / max_hp + knockout_penalty
    }

    /// Estimates each hero's damage this round, for the cells in `state`.
    pub fn estimate_incoming_damage(&self, state: &BattleState) -> Vec<IncomingDamage> {
        let rules = self.rules;
        let roster = &state.roster;
        let mut incoming_damage = vec![IncomingDamage::default(); self.projected_hp.len()];
        for &Threat { actor, definition, probability_percent, ref damage_by_target } in &self.threats {
            let targets = rules.iter_valid_targets(state, actor, definition);
            let total_weight: i64 = targets.clone().map(|target| roster.get_target_weight(target)).sum();
            for target in targets.filter(|&target| self.is_hero(target)) {
                let weight = if definition.get_scope().is_single_target() {
                    roster.get_target_weight(target)
                } else {
                    total_weight
                };
                let area_targets =
                    definition.get_area().map(|_| rules.list_affected_targets(state, actor, definition, Some(target)));
                for &affected_id in area_targets.as_deref().unwrap_or(&[target]) {
                    let base_damage = damage_by_target[affected_id.0];
                    let damage = self.scale_by_distance(state, actor, affected_id, definition, base_damage);
                    incoming_damage[affected_id.0].add_hit(damage, probability_percent * weight, 100 * total_weight);
                }
            }
        }
        for battler_id in roster.active() {
            let Some(idol) = rules.get_idol(battler_id) else { continue };
            for target in rules.list_idol_targets(roster, battler_id) {
                if self.is_hero(target) {
                    incoming_damage[target.0].add_hit(rules.compute_idol_damage(self.state, idol, target).max(0), 1, 1);
                }
            }
        }
        incoming_damage
    }

    fn compute_expected_damage(&self, actor: BattlerId, target: BattlerId, definition: ActionDefinition<'c>) -> i64 {
        match self.estimate_base_damage(actor, target, definition) {
            0 => 0,
            base_damage => base_damage * self.compute_accuracy(actor, target, definition) / 100,
        }
    }

    /// Returns the expected damage or healing of one use, ignoring distance.
    fn estimate_action_output(&self, actor: BattlerId, definition: ActionDefinition<'c>) -> i64 {
        let scope = definition.get_scope();
        let sign = if scope.is_for_enemies() { 1 } else { -1 };
        let mut total_output = 0;
        let mut target_count = 0;
        for target in self.state.roster.iter_ids() {
            if self.rules.is_in_scope(self.state, actor, scope, target) {
                total_output += (sign * self.compute_expected_damage(actor, target, definition)).max(0);
                target_count += 1;
            }
        }
        if scope.is_single_target() { total_output / target_count.max(1) } else { total_output.min(MAX_AMOUNT) }
    }

    /// For a monster, averages its actions. For a hero, averages the attack and the best single-target skill.
    fn estimate_turn_output(&self, battler_id: BattlerId) -> TurnOutput {
        let rules = self.rules;
        let stats = rules.get_stats(battler_id);
        if self.state.roster[battler_id].is_hidden || rules.get_idol(battler_id).is_some() {
            return TurnOutput::default();
        }
        let attack_output = self.estimate_action_output(battler_id, ActionDefinition::Attack);
        let mut output = TurnOutput { attack: attack_output, ..TurnOutput::default() };
        if let BattlerRole::Monster(monster_id) = stats.role {
            let action_rules = &rules.data.monsters[monster_id].actions;
            for action_rule in action_rules {
                if let Some(definition) = rules.get_action_definition(action_rule.action.into()) {
                    let action_output = match definition {
                        ActionDefinition::Attack => attack_output,
                        _ => self.estimate_action_output(battler_id, definition),
                    };
                    output.add_amount(definition, action_output / action_rules.len() as i64);
                }
            }
        } else {
            let skills = stats.skills.iter().map(|&skill_id| ActionDefinition::Skill(&rules.data.skills[skill_id]));
            let (best_output, best_skill) = skills
                .filter(|skill| skill.get_scope().is_single_target())
                .map(|skill| (self.estimate_action_output(battler_id, skill), skill))
                .max_by_key(|&(skill_output, _)| skill_output)
                .unwrap_or((attack_output, ActionDefinition::Attack));
            output.add_amount(ActionDefinition::Attack, attack_output / 2);
            output.add_amount(best_skill, best_output / 2);
        }
        output
    }

    /// Applies the heroes' queued commands to `projected_hp` and `pending_state_changes`.
    fn project_queued_commands(&mut self) {
        let rules = self.rules;
        let state = self.state;
        for entry in state.queue() {
            let actor = entry.actor;
            let Some(command) = entry.get_command() else { continue };
            let Some(definition) = rules.get_action_definition(command.action) else { continue };
            let lacks_combatant_target = definition.get_scope().is_single_target()
                && command.target.is_none_or(|target| rules.get_idol(target).is_some());
            if !self.is_hero(actor) || lacks_combatant_target {
                continue;
            }
            let properties = rules.get_hit_properties(actor, definition);
            for target in rules.list_affected_targets(state, actor, definition, command.target) {
                let expected_damage = self.compute_expected_damage(actor, target, definition);
                let damage = self.scale_by_distance(state, actor, target, definition, expected_damage);
                let hp = &mut self.projected_hp[target.0];
                *hp = (*hp - damage).min(state.roster[target].hp().max).max(0);
                let changed_states = properties.inflicts.iter().chain(&properties.cures);
                self.pending_state_changes.extend(changed_states.map(|&state_id| (target, state_id)));
            }
        }
    }

    fn list_threats(&self, actor: BattlerId) -> Vec<Threat<'c>> {
        let rules = self.rules;
        let roster = &self.state.roster;
        let stats = rules.get_stats(actor);
        let weighted_actions = match (stats.restriction, stats.role) {
            (Restriction::AttackAllies | Restriction::NoAction, _) => return Vec::new(),
            (Restriction::None | Restriction::NoMagic, BattlerRole::Monster(monster_id)) => {
                rules.list_monster_actions(self.state, actor, &rules.data.monsters[monster_id])
            }
            _ => vec![(Action::Attack, 1)],
        };
        let total_weight = weighted_actions.iter().map(|&(_, weight)| weight).sum::<i64>().max(1);
        let mut threats = Vec::new();
        for (action, weight) in weighted_actions {
            let Some(definition) = rules.get_action_definition(action) else { continue };
            if weight <= 0 || !definition.get_scope().is_for_enemies() {
                continue;
            }
            let can_inflict_state = !rules.get_hit_properties(actor, definition).inflicts.is_empty();
            let estimate_damage = |target| {
                if !self.is_hero(target) {
                    return 0;
                }
                // A state counts as a tenth of maximum HP, which is enough to keep heroes out of its area.
                let state_damage = if can_inflict_state { roster[target].hp().max / 10 } else { 0 };
                self.estimate_base_damage(actor, target, definition).max(0) + state_damage
            };
            threats.push(Threat {
                actor,
                definition,
                probability_percent: rules.compute_hit_percent(actor, definition).clamp(0, 100) * weight / total_weight,
                damage_by_target: roster.iter_ids().map(estimate_damage).collect(),
            });
        }
        threats
    }

    /// Sets `remaining_rounds`, `threat_percent` and `base_turn_score`.
    fn update_battle_estimates(&mut self) {
        let roster = &self.state.roster;
        let mut party_hp = 0;
        let mut party_output = 0;
        let mut party_attack = 0;
        for hero_id in &self.active_heroes {
            party_hp += self.projected_hp[hero_id.0];
            party_output += self.turn_outputs[hero_id.0].get_total();
            party_attack += self.turn_outputs[hero_id.0].attack;
        }
        // This includes later forms and reinforcements, which are not active yet.
        let enemy_hp: i64 = roster
            .iter_by_allegiance(Allegiance::Hostile)
            .filter(|&enemy_id| !roster[enemy_id].has_escaped)
            .map(|enemy_id| self.projected_hp[enemy_id.0])
            .sum();
        let enemy_output: i64 = self.iter_enemies().map(|enemy_id| self.turn_outputs[enemy_id.0].get_total()).sum();
        self.remaining_rounds = (1 + enemy_hp / party_output.max(1)).min(MAX_REMAINING_ROUNDS);
        self.threat_percent = (100 * self.remaining_rounds * enemy_output / party_hp.max(1)).clamp(1, 1000);
        self.base_turn_score = (party_attack / self.active_heroes.len().max(1) as i64).max(1);
    }
}
