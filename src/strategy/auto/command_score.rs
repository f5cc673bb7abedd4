//! Scores a command: its benefit to the party minus its cost.

use super::evaluator::{BattleEvaluator, IncomingDamage, MAX_AMOUNT};
use crate::battle::{Action, Attribute, BattlerId, Command};
use crate::content::party::{
    AttributeGain, Effect, EffectKind, EffectTarget, Idol, Item, KO_STATE_ID, Restriction, Skill, Stat, TargetScope,
};
use crate::rules::party::ActionDefinition;

/// Maximum MP scores as this many average turns. The score per MP rises to twice that rate as MP approaches 0.
const TURNS_PER_FULL_MP: i64 = 5;
/// This much TP scores as one average turn. TP is cheap because it regenerates quickly.
const TP_PER_TURN: i64 = 100;
/// After this many rounds Auto stops guarding and recovering MP, which could otherwise repeat forever.
const MAX_DEFENSIVE_ROUNDS: u32 = 30;

impl<'c> BattleEvaluator<'_, 'c> {
    /// Returns `i64::MIN` if `actor` cannot pay for `command`.
    pub fn score_command(&self, actor: BattlerId, command: Command) -> i64 {
        let Some(definition) = self.rules.get_action_definition(command.action) else { return self.score_guard(actor) };
        if let Some(target) = command.target
            && let Some(idol) = self.rules.get_idol(target)
        {
            return self.score_idol_attack(target, idol);
        }
        let Some(cost) = self.compute_cost(actor, command.action, definition) else { return i64::MIN };
        let benefit = if definition.get_scope() == TargetScope::None {
            self.score_effects(actor, actor, definition.get_effects())
        } else {
            let targets = self.rules.list_affected_targets(self.state, actor, definition, command.target);
            targets.into_iter().map(|target| self.score_target(actor, target, definition)).sum()
        };
        benefit - cost
    }

    fn can_play_defensively(&self) -> bool {
        self.state.round_number() <= MAX_DEFENSIVE_ROUNDS
    }

    /// Guarding only delays the risk, so it scores half of the penalty that it avoids.
    fn score_guard(&self, actor: BattlerId) -> i64 {
        if !self.can_play_defensively() || self.rules.get_stats(actor).is_guarding {
            return -1;
        }
        let hp = self.projected_hp[actor.0];
        let full_damage = self.incoming_damage[actor.0];
        let guarded_damage = IncomingDamage { expected: full_damage.expected / 2, max_hit: full_damage.max_hit / 2 };
        (self.compute_risk_penalty(actor, hp, full_damage) - self.compute_risk_penalty(actor, hp, guarded_damage)) / 2
    }

    fn score_idol_attack(&self, idol_id: BattlerId, idol: &'c Idol) -> i64 {
        let target_scores = self.rules.list_idol_targets(&self.state.roster, idol_id).into_iter().map(|target| {
            let damage = self.rules.compute_idol_damage(self.state, idol, target);
            self.score_damage(target, damage) + self.score_idol_effects(idol_id, idol, target) / 2
        });
        target_scores.sum::<i64>() - self.base_turn_score / 4
    }

    /// Returns `None` if the actor's queued commands leave too little MP or TP for this one.
    fn compute_cost(&self, actor: BattlerId, action: Action, definition: ActionDefinition) -> Option<i64> {
        // MP and items carry over to the next fight, so they cost more in an easy fight and less in a dangerous one.
        let cost_percent = (12_000 / self.threat_percent).clamp(25, 300);
        match (action, definition) {
            (_, ActionDefinition::Skill(skill)) => {
                let mp_cost = self.score_mp(actor, *skill.mp_cost) * cost_percent / 100;
                let tp_cost = self.base_turn_score * *skill.tp_cost / TP_PER_TURN;
                self.can_afford_skill(actor, skill).then_some(mp_cost + tp_cost)
            }
            (Action::Item(item_id), ActionDefinition::Item(item)) if item.consumable => {
                let scarcity_cost = 2 * self.base_turn_score / self.state.get_item_count(item_id).max(1);
                Some((self.base_turn_score + scarcity_cost) * cost_percent / 100)
            }
            _ => Some(0),
        }
    }

    /// Returns whether `actor` can pay for `skill` in addition to its queued commands.
    fn can_afford_skill(&self, actor: BattlerId, skill: &Skill) -> bool {
        let mut required_mp = *skill.mp_cost;
        let mut required_tp = *skill.tp_cost;
        for command in self.state.iter_queued_commands(actor) {
            if let Some(ActionDefinition::Skill(queued_skill)) = self.rules.get_action_definition(command.action) {
                required_mp += *queued_skill.mp_cost;
                required_tp += *queued_skill.tp_cost;
            }
        }
        let battler = &self.state.roster[actor];
        required_mp <= battler.get_current_value(&Attribute::Mp)
            && required_tp <= battler.get_current_value(&Attribute::Tp)
    }

    fn score_mp(&self, battler_id: BattlerId, amount: i64) -> i64 {
        let mp = self.state.roster[battler_id].get_attribute(&Attribute::Mp).unwrap_or_default();
        amount * self.base_turn_score * TURNS_PER_FULL_MP * (2 * mp.max - mp.current) / (mp.max * mp.max).max(1)
    }

    /// Scores the action on `target`, including the probability that an enemy counters or reflects it.
    fn score_target(&self, actor: BattlerId, target: BattlerId, definition: ActionDefinition<'c>) -> i64 {
        let can_counter = definition.is_physical() && self.rules.get_stats(target).restriction != Restriction::NoAction;
        let retaliation_percent = if self.is_hero(target) {
            0
        } else if can_counter {
            self.sum_trait_chances(target, |traits| *traits.counter)
        } else if definition.is_magic() {
            self.sum_trait_chances(target, |traits| *traits.reflect)
        } else {
            0
        };
        let retaliation_score = if retaliation_percent == 0 {
            0
        } else if can_counter {
            self.score_hit(target, actor, ActionDefinition::Attack)
        } else {
            self.score_hit(actor, actor, definition)
        };
        let hit_score = self.score_hit(actor, target, definition);
        (hit_score * (100 - retaliation_percent) + retaliation_score * retaliation_percent) / 100
    }

    /// Scores the action's damage, states and effects on `target`, weighted by its accuracy.
    fn score_hit(&self, actor: BattlerId, target: BattlerId, definition: ActionDefinition<'c>) -> i64 {
        let battler = &self.state.roster[target];
        let properties = self.rules.get_hit_properties(actor, definition);
        let base_damage = self.estimate_base_damage(actor, target, definition);
        let mut damage = self.scale_by_distance(self.state, actor, target, definition, base_damage);
        let is_revival = battler.is_knocked_out
            && properties.cures.contains(&KO_STATE_ID)
            && !self.pending_state_changes.contains(&(target, KO_STATE_ID));
        if is_revival {
            damage = damage.min(-1);
        }
        let mut score = self.score_damage(target, damage);
        if self.projected_hp[target.0] > damage || battler.is_immortal {
            score += self.score_inflicted_states(target, &properties.inflicts);
            score += self.score_cured_states(target, &properties.cures);
        }
        if let ActionDefinition::Item(item) = definition {
            score += self.score_item_mp_and_growth(target, item);
        }
        score += self.score_effects(actor, target, definition.get_effects());
        score * self.compute_accuracy(actor, target, definition) / 100
    }

    fn score_item_mp_and_growth(&self, target: BattlerId, item: &Item) -> i64 {
        let restored_mp = self.rules.get_stats(target).get_stat(Stat::MaxMp) * *item.mp_percent / 100 + *item.mp;
        // Stat growth is permanent, so its score is high enough that the item is used early.
        let net_growth: i64 = item.grow.values().map(|bonus| bonus.signum()).sum();
        let growth_score = 4 * self.base_turn_score * net_growth.signum() * i64::from(item.consumable);
        self.score_gain(target, &Attribute::Mp, restored_mp) + self.to_party_score(target, growth_score)
    }

    /// Scores `target` losing `damage` HP. A negative `damage` heals.
    fn score_damage(&self, target: BattlerId, damage: i64) -> i64 {
        let battler = &self.state.roster[target];
        let old_hp = self.projected_hp[target.0];
        let new_hp = (old_hp - damage).min(battler.hp().max).max(0);
        let hp_lost = old_hp - new_hp;
        let turn_output = self.turn_outputs[target.0].get_total();
        if !self.is_hero(target) {
            // The bonuses prioritize an enemy with high output and low HP.
            let is_kill = new_hp == 0 && old_hp > 0 && !battler.is_immortal;
            let progress_bonus = 2 * turn_output * hp_lost.max(0) / old_hp.max(1);
            let kill_bonus = if is_kill { turn_output / 2 } else { 0 };
            return hp_lost + progress_bonus + kill_bonus;
        }
        let incoming_damage = self.incoming_damage[target.0];
        let risk_reduction = self.compute_risk_penalty(target, old_hp, incoming_damage)
            - self.compute_risk_penalty(target, new_hp, incoming_damage);
        if battler.is_knocked_out {
            let is_revival = old_hp == 0 && new_hp > 0;
            let regained_output = turn_output.max(self.base_turn_score) * self.remaining_rounds.min(4);
            if is_revival { risk_reduction + regained_output } else { 0 }
        } else if risk_reduction > 0 {
            // Healing scores less when the battle is nearly won.
            risk_reduction * self.threat_percent.clamp(60, 180) / 100
        } else {
            risk_reduction - hp_lost
        }
    }

    /// Scores what `idol` does to `target`, excluding damage.
    pub fn score_idol_effects(&self, idol_id: BattlerId, idol: &Idol, target: BattlerId) -> i64 {
        let healed_hp = idol.heal_share.map_or(0, |divisor| self.state.roster[target].hp().max / *divisor);
        let heal_score = if self.can_play_defensively() { self.score_damage(target, -healed_hp) } else { 0 };
        heal_score
            + self.score_inflicted_states(target, &idol.inflicts)
            + self.score_effects(idol_id, target, &idol.effects)
    }

    fn score_effects(&self, actor: BattlerId, target: BattlerId, effects: &[Effect]) -> i64 {
        let total_score: i64 = effects.iter().map(|effect| self.score_effect(actor, target, effect)).sum();
        total_score.clamp(-100 * MAX_AMOUNT, 100 * MAX_AMOUNT)
    }

    fn score_effect(&self, actor: BattlerId, target: BattlerId, effect: &Effect) -> i64 {
        let affected_id = if effect.on == EffectTarget::User { actor } else { target };
        let output = self.turn_outputs[affected_id.0];
        match &effect.kind {
            &EffectKind::Buff(stat) => self.score_buff(affected_id, stat, 1, *effect.turns),
            &EffectKind::Debuff(stat) => self.score_buff(affected_id, stat, -1, *effect.turns),
            &EffectKind::Clear(stat) => self.score_buff_removal(affected_id, stat),
            EffectKind::Gain(gain) => {
                self.score_gain(affected_id, &Attribute::from_name(&gain.to), self.compute_gain_amount(actor, gain))
            }
            EffectKind::ExtraAction if self.can_play_defensively() => self.to_party_score(affected_id, output.attack),
            EffectKind::Escape => self.to_party_score(affected_id, -output.get_total() * self.remaining_rounds),
            // An enemy does less damage from the back, and is easier to reach at the front.
            EffectKind::Push | EffectKind::Pull
                if !self.is_hero(affected_id) && self.state.roster[affected_id].cell.is_some() =>
            {
                output.get_total() / 10
            }
            _ => 0,
        }
    }

    fn compute_gain_amount(&self, actor: BattlerId, gain: &AttributeGain) -> i64 {
        *gain.amount + gain.from.as_ref().map_or(0, |name| self.rules.get_stat_or_attribute(self.state, actor, name))
    }

    /// Scores adding `amount` to an attribute of `target`.
    fn score_gain(&self, target: BattlerId, attribute: &Attribute, amount: i64) -> i64 {
        let Some(value) = self.state.roster[target].get_attribute(attribute) else { return 0 };
        let delta = amount.min(value.max - value.current).max(-value.current);
        match attribute {
            Attribute::Hp => self.score_damage(target, -delta),
            _ if !self.can_play_defensively() || !self.is_hero(target) => 0,
            Attribute::Mp => self.score_mp(target, delta),
            Attribute::Tp => self.base_turn_score * delta / TP_PER_TURN,
            _ => 0,
        }
    }
}
