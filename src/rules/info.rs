//! What the layers above the rules need to know about a battle: names, costs and targets.

use std::collections::BTreeMap;

use super::ExpAndGold;
use crate::battle::{Action, BattleState, BattlerId, Buff, Roster, Rules};
use crate::content::Cell;
use crate::content::art::Sprite;
use crate::content::dq1::AbilityProperties;
use crate::content::party::{EfficacyRank, Element, Idol};
use crate::document::{DisplayText, Id, IdRegistry, LoadError};
use crate::pack::RuleSet;

/// The read-only view of a rule set. Narration, menus, storage and the lab use it instead of matching on the rule set.
pub trait BattleInfo: Rules {
    /// Which rule set this is.
    fn get_rule_set(&self) -> RuleSet;

    /// The displayed parts of a battler's definition.
    fn get_battler_info(&self, battler_id: BattlerId) -> BattlerInfo<'_>;

    /// `None` for an action that has no entry in the content, such as fleeing or an unarmed attack.
    fn get_action_info(&self, actor: BattlerId, action: Action) -> Option<ActionInfo<'_>>;

    /// The entries of the command menu, in menu order.
    fn list_menu_commands(&self) -> &'static [MenuCommand];

    /// Whether a hero's `action` is legal, but would spend the turn with no effect.
    fn is_action_wasted(&self, _state: &BattleState, _action: Action) -> bool {
        false
    }

    /// The spells, techniques or skills that `actor` knows, in menu order.
    fn list_skills(&self, actor: BattlerId) -> Vec<Action>;

    /// `None` if the player does not choose a target for `action`.
    fn list_targets(&self, _state: &BattleState, _actor: BattlerId, _action: Action) -> Option<TargetOptions> {
        None
    }

    /// Every battler that `action` affects when it is aimed at `target`.
    fn list_affected_battlers(
        &self,
        _state: &BattleState,
        _actor: BattlerId,
        _action: Action,
        target: BattlerId,
    ) -> Vec<BattlerId> {
        vec![target]
    }

    /// The grid cells that `actor` may step to now.
    fn list_step_cells(&self, _state: &BattleState, _actor: BattlerId) -> Vec<Cell> {
        Vec::new()
    }

    /// The lane offset of an idol's next move: -1, 0 or 1. `None` for any other battler.
    fn get_lane_offset(&self, _roster: &Roster, _battler_id: BattlerId) -> Option<i64> {
        None
    }

    /// The percent chance that fleeing succeeds, if the player may see it.
    fn get_visible_flee_percent(&self, _state: &BattleState) -> Option<i64> {
        None
    }

    /// The signed percent by which `buff` changes its stat.
    fn get_buff_percent(&self, _buff: &Buff) -> i64 {
        0
    }

    /// Whether the battle gets the boss music.
    fn is_boss_fight(&self) -> bool;

    /// Whether the enemy is the last form of a boss that gives no reward.
    fn is_final_boss_fight(&self) -> bool {
        false
    }

    /// The experience and gold won. Both are 0 before a victory.
    fn get_reward(&self) -> ExpAndGold;

    /// Whether the battle is a stalemate, after `command_count` commands that took a turn.
    fn is_at_turn_limit(&self, state: &BattleState, command_count: u32) -> bool;

    /// The word by which scripts name a hero's `action`.
    fn get_command_word<'n>(&self, names: &'n IdRegistry, action: Action) -> Option<&'n str>;

    /// The inverse of [`BattleInfo::get_command_word`]. It also accepts display names.
    fn parse_command_word(&self, names: &IdRegistry, word: &str) -> Result<Action, LoadError>;
}

/// An entry of the command menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCommand {
    Attack,
    Spells,
    Skills,
    Techniques,
    Items,
    Guard,
    /// A duel's counterpart of `Guard`.
    Defend,
    /// Delegates the rest of the round to auto-battle.
    Auto,
    Step,
    Wait,
    Flee,
}

impl MenuCommand {
    /// `None` for an entry that is not a single action.
    pub fn to_action(self) -> Option<Action> {
        match self {
            Self::Attack => Some(Action::Attack),
            Self::Guard | Self::Defend => Some(Action::Guard),
            Self::Wait => Some(Action::Wait),
            Self::Flee => Some(Action::Flee),
            Self::Spells | Self::Skills | Self::Techniques | Self::Items | Self::Auto | Self::Step => None,
        }
    }

    /// Whether `action` is selected through this entry.
    pub fn has_action(self, action: Action) -> bool {
        match action {
            Action::Spell(_) => self == Self::Spells,
            Action::Skill(_) => self == Self::Skills,
            Action::Technique(_) => self == Self::Techniques,
            Action::Item(_) => self == Self::Items,
            Action::Step(_) => self == Self::Step,
            _ => self.to_action() == Some(action),
        }
    }
}

/// The parts of a battler's definition that are shown to the player.
#[derive(Clone, Copy, Debug, Default)]
pub struct BattlerInfo<'a> {
    pub is_monster: bool,
    /// Whether it replaces the previous battler when that one is defeated.
    pub is_later_form: bool,
    /// Whether its name takes no article.
    pub has_proper_name: bool,
    /// The sentence that announces it, if the pack overrides the default.
    pub entrance: Option<&'a DisplayText>,
    /// The sentence of its defeat, if the pack overrides the default.
    pub last_words: Option<&'a DisplayText>,
    pub description: Option<&'a str>,
    pub sprite: Option<Id<Sprite>>,
    pub element_ranks: Option<&'a BTreeMap<Id<Element>, EfficacyRank>>,
    pub idol: Option<&'a Idol>,
}

/// The parts of an action's definition that are shown to the player.
#[derive(Clone, Copy, Debug)]
pub struct ActionInfo<'a> {
    pub name: &'a str,
    pub category: ActionCategory,
    /// The log sentence, if the pack overrides the default.
    pub log_line: Option<&'a DisplayText>,
    pub description: Option<ActionDescription<'a>>,
    pub element_id: Option<Id<Element>>,
    pub mp_cost: i64,
    pub tp_cost: i64,
}

impl<'a> ActionInfo<'a> {
    /// An action with no cost, element or text of its own.
    pub fn new(name: &'a str, category: ActionCategory) -> Self {
        Self { name, category, log_line: None, description: None, element_id: None, mp_cost: 0, tp_cost: 0 }
    }
}

/// Selects an action's default log sentence and its animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionCategory {
    WeaponAttack,
    IdolAttack,
    PhysicalSkill,
    Magic,
    Breath,
    UseItem,
    EquipItem,
}

/// The source of an action's help text.
#[derive(Clone, Copy, Debug)]
pub enum ActionDescription<'a> {
    /// Written in the pack.
    Literal(&'a str),
    /// Generated from the effect and its amounts.
    FromAbility(&'a AbilityProperties),
}

/// The battlers that a single-target action may be aimed at.
#[derive(Clone, Debug)]
pub struct TargetOptions {
    /// In battler order. `Battle::check` may still reject one, such as an enemy behind another.
    pub candidates: Vec<BattlerId>,
    pub is_offensive: bool,
    /// The actor's previous target, if the cursor should return to it.
    pub previous_target: Option<BattlerId>,
}
