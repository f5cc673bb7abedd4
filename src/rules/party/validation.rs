//! Checks whether actions and commands are legal.

use super::{ActionDefinition, BattlerRole, PartyRules};
use crate::battle::{Action, Attribute, BattleState, BattlerId, Command, CommandError, QueueEntry};
use crate::content::Cell;
use crate::content::party::{Occasion, Restriction, Skill};

fn is_usable_in_battle(occasion: Occasion) -> bool {
    matches!(occasion, Occasion::Always | Occasion::Battle)
}

impl PartyRules<'_> {
    /// Whether `actor` can perform `action` now, regardless of the target.
    pub fn check_action(&self, battle: &BattleState, actor: BattlerId, action: Action) -> Result<(), CommandError> {
        let stats = self.get_stats(actor);
        let is_hero = matches!(stats.role, BattlerRole::Hero(_));
        Err(match (action, self.get_action_definition(action)) {
            (Action::Skill(skill_id), _) if is_hero && !stats.skills.contains(&skill_id) => CommandError::UnknownAction,
            (_, Some(ActionDefinition::Skill(skill))) => return self.check_skill(battle, actor, skill),
            (Action::Item(item_id), Some(_)) if battle.get_item_count(item_id) == 0 => CommandError::OutOfStock,
            (_, Some(ActionDefinition::Item(item))) if !is_usable_in_battle(item.properties.occasion) => {
                CommandError::NotUsableInBattle
            }
            (Action::Spell(_) | Action::Move(_) | Action::Skill(_) | Action::Item(_), None) => {
                CommandError::UnknownAction
            }
            (Action::Flee, _) if !is_hero || !self.can_run => CommandError::CannotFlee,
            (Action::Escape, _) if is_hero => CommandError::UnknownAction,
            (Action::Step(cell), _) if !self.iter_step_cells(battle, actor).any(|step_cell| step_cell == cell) => {
                CommandError::InvalidStep
            }
            _ => return Ok(()),
        })
    }

    fn check_skill(&self, battle: &BattleState, actor: BattlerId, skill: &Skill) -> Result<(), CommandError> {
        let battler = &battle.roster[actor];
        let is_silenced = || self.iter_states(battle, actor).any(|state| state.restriction == Restriction::NoMagic);
        if !is_usable_in_battle(skill.properties.occasion) {
            Err(CommandError::NotUsableInBattle)
        } else if !skill.is_physical() && is_silenced() {
            Err(CommandError::Silenced)
        } else if battler.get_current_value(&Attribute::Mp) < *skill.mp_cost {
            Err(CommandError::InsufficientMp)
        } else if battler.get_current_value(&Attribute::Tp) < *skill.tp_cost {
            Err(CommandError::InsufficientTp)
        } else {
            Ok(())
        }
    }

    /// The cells that `actor` may step to. It may step once a turn, before it acts.
    pub fn iter_step_cells(&self, battle: &BattleState, actor: BattlerId) -> impl Iterator<Item = Cell> + use<> {
        let stats = self.get_stats(actor);
        let can_step = !stats.has_stepped && !stats.restriction.is_uncontrollable();
        let origin = battle.roster[actor].cell;
        Cell::iter_side_cells()
            .filter(move |&cell| can_step && origin.is_some_and(|origin| origin.is_adjacent_to(cell)))
    }

    pub(super) fn validate_command(
        &self,
        battle: &BattleState,
        actor: BattlerId,
        command: Command,
    ) -> Result<(), CommandError> {
        self.check_action(battle, actor, command.action)?;
        let Some(definition) = self.get_action_definition(command.action) else { return Ok(()) };
        if let Action::Item(item_id) = command.action
            && let ActionDefinition::Item(item) = definition
            && item.consumable
        {
            // In a planning phase, each queued command reserves one of its item.
            let queued_commands = battle.queue().filter_map(QueueEntry::get_command);
            let reserved_count =
                queued_commands.filter(|queued_command| queued_command.action == command.action).count();
            if battle.get_item_count(item_id) <= reserved_count as i64 {
                return Err(CommandError::OutOfStock);
            }
        }
        self.check_target(battle, actor, definition, command.target)
    }

    fn check_target(
        &self,
        battle: &BattleState,
        actor: BattlerId,
        definition: ActionDefinition,
        target: Option<BattlerId>,
    ) -> Result<(), CommandError> {
        let scope = definition.get_scope();
        if !scope.is_single_target() && !scope.is_for_knocked_out() {
            return Ok(());
        }
        match target.filter(|_| scope.is_single_target()) {
            Some(target) if self.is_attack_on_idol(battle, definition, target) => Ok(()),
            Some(target) if !self.is_in_scope(battle, actor, scope, target) => Err(CommandError::InvalidTarget),
            Some(target) if self.is_target_blocked(battle, actor, definition, target) => {
                Err(CommandError::TargetBlocked)
            }
            _ if self.iter_valid_targets(battle, actor, definition).next().is_none() => {
                Err(CommandError::InvalidTarget)
            }
            _ => Ok(()),
        }
    }
}
