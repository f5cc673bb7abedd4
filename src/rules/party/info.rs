//! [`BattleInfo`] for party battles.

use super::stats::PERCENT_PER_BUFF_LEVEL;
use super::{ActionDefinition, BattlerRole, PartyRules};
use crate::battle::{Action, BattleState, BattlerId, Buff, Roster};
use crate::content::Cell;
use crate::content::party::{ActionProperties, Command};
use crate::document::{IdRegistry, LoadError};
use crate::pack::RuleSet;
use crate::rules::ExpAndGold;
use crate::rules::info::{
    ActionCategory, ActionDescription, ActionInfo, BattleInfo, BattlerInfo, MenuCommand, TargetOptions,
};

/// A party battle that reaches this many turns is a stalemate.
pub const MAX_PARTY_TURNS: u32 = 5000;

/// The action that a strategy's `command` names. `None` for the two that delegate to Auto.
pub fn to_action(command: Command) -> Option<Action> {
    Some(match command {
        Command::Attack => Action::Attack,
        Command::Guard => Action::Guard,
        Command::Wait => Action::Wait,
        Command::Run => Action::Flee,
        Command::Skill(skill_id) => Action::Skill(skill_id),
        Command::Item(item_id) => Action::Item(item_id.into()),
        Command::Auto | Command::AutoStill => return None,
    })
}

fn build_action_info(properties: &ActionProperties, category: ActionCategory) -> ActionInfo<'_> {
    ActionInfo {
        log_line: properties.line.as_ref(),
        description: properties.about.as_deref().map(ActionDescription::Literal),
        element_id: properties.hit_properties.elements.first().copied(),
        ..ActionInfo::new(&properties.name, category)
    }
}

impl BattleInfo for PartyRules<'_> {
    fn get_rule_set(&self) -> RuleSet {
        RuleSet::Party
    }

    fn get_battler_info(&self, battler_id: BattlerId) -> BattlerInfo<'_> {
        let stats = self.get_stats(battler_id);
        let base_info = BattlerInfo {
            has_proper_name: true,
            element_ranks: Some(&stats.properties.ranks.element_ranks),
            ..BattlerInfo::default()
        };
        match stats.role {
            BattlerRole::Hero(hero_id) => {
                let hero = &self.data.heroes[hero_id];
                BattlerInfo { description: hero.about.as_deref(), sprite: Some(hero.sprite), ..base_info }
            }
            BattlerRole::Monster(monster_id) => {
                let monster = &self.data.monsters[monster_id];
                BattlerInfo {
                    is_monster: true,
                    is_later_form: !stats.is_first_form(),
                    has_proper_name: monster.proper,
                    entrance: monster.entrance.as_ref(),
                    description: monster.about.as_deref(),
                    sprite: Some(monster.sprite),
                    ..base_info
                }
            }
            BattlerRole::Idol(idol_id) => {
                let idol = &self.data.idols[idol_id];
                BattlerInfo {
                    has_proper_name: false,
                    description: idol.about.as_deref(),
                    sprite: Some(idol.sprite),
                    idol: Some(idol),
                    ..base_info
                }
            }
            BattlerRole::Other => base_info,
        }
    }

    fn get_action_info(&self, actor: BattlerId, action: Action) -> Option<ActionInfo<'_>> {
        Some(match self.get_action_definition(action)? {
            ActionDefinition::Attack => {
                let idol = self.get_idol(actor)?;
                ActionInfo { log_line: idol.line.as_ref(), ..ActionInfo::new(&idol.name, ActionCategory::IdolAttack) }
            }
            ActionDefinition::Skill(skill) => {
                let category = if skill.is_physical() { ActionCategory::PhysicalSkill } else { ActionCategory::Magic };
                ActionInfo {
                    mp_cost: *skill.mp_cost,
                    tp_cost: *skill.tp_cost,
                    ..build_action_info(&skill.properties, category)
                }
            }
            ActionDefinition::Item(item) => build_action_info(&item.properties, ActionCategory::UseItem),
        })
    }

    fn list_menu_commands(&self) -> &'static [MenuCommand] {
        use MenuCommand::{Attack, Auto, Flee, Guard, Items, Skills, Step, Wait};
        &[Attack, Skills, Items, Guard, Auto, Step, Wait, Flee]
    }

    fn list_skills(&self, actor: BattlerId) -> Vec<Action> {
        self.get_stats(actor).skills.iter().copied().map(Action::Skill).collect()
    }

    fn list_targets(&self, state: &BattleState, actor: BattlerId, action: Action) -> Option<TargetOptions> {
        let definition =
            self.get_action_definition(action).filter(|definition| definition.get_scope().is_single_target())?;
        let is_candidate = |&target: &BattlerId| {
            self.is_in_scope(state, actor, definition.get_scope(), target)
                || self.is_attack_on_idol(state, definition, target)
        };
        Some(TargetOptions {
            candidates: state.roster.iter_ids().filter(is_candidate).collect(),
            is_offensive: definition.get_scope().is_for_enemies(),
            previous_target: self.get_stats(actor).last_target.filter(|&target| self.get_idol(target).is_none()),
        })
    }

    fn list_affected_battlers(
        &self,
        state: &BattleState,
        actor: BattlerId,
        action: Action,
        target: BattlerId,
    ) -> Vec<BattlerId> {
        self.get_action_definition(action)
            .map_or_default(|definition| self.list_affected_targets(state, actor, definition, Some(target)))
    }

    fn list_step_cells(&self, state: &BattleState, actor: BattlerId) -> Vec<Cell> {
        self.iter_step_cells(state, actor).collect()
    }

    fn get_lane_offset(&self, roster: &Roster, battler_id: BattlerId) -> Option<i64> {
        self.compute_idol_direction(roster, battler_id)
    }

    fn get_visible_flee_percent(&self, state: &BattleState) -> Option<i64> {
        Some(self.compute_flee_percent(state).clamp(0, 100))
    }

    fn get_buff_percent(&self, buff: &Buff) -> i64 {
        PERCENT_PER_BUFF_LEVEL * buff.amount
    }

    fn is_boss_fight(&self) -> bool {
        self.battler_stats.iter().any(|stats| matches!(stats.role, BattlerRole::Monster(_)) && !stats.is_first_form())
    }

    fn get_reward(&self) -> ExpAndGold {
        ExpAndGold { exp: self.rewards.exp, gold: self.rewards.gold }
    }

    fn is_at_turn_limit(&self, state: &BattleState, command_count: u32) -> bool {
        state.turn_count().max(command_count) >= MAX_PARTY_TURNS
    }

    fn get_command_word<'n>(&self, names: &'n IdRegistry, action: Action) -> Option<&'n str> {
        let (command_id, _) = self.data.commands.iter().find(|&(_, &command)| to_action(command) == Some(action))?;
        Some(names.get_id_str(command_id))
    }

    fn parse_command_word(&self, names: &IdRegistry, word: &str) -> Result<Action, LoadError> {
        let command = self.data.commands[names.find(word)?];
        to_action(command).ok_or_else(|| LoadError::new(format!("`{word}` is for strategies only")))
    }
}
