//! [`BattleInfo`] for duels.

use super::{Duel, HERO_ID};
use crate::battle::{Action, BattleState, BattlerId};
use crate::content::dq1::{Command, Effect};
use crate::document::{IdRegistry, LoadError};
use crate::pack::RuleSet;
use crate::rules::ExpAndGold;
use crate::rules::info::{ActionCategory, ActionDescription, ActionInfo, BattleInfo, BattlerInfo, MenuCommand};

/// A duel in which the hero has given this many commands is a stalemate.
pub const MAX_DUEL_TURNS: u32 = 10_000;

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        match command {
            Command::Attack => Self::Attack,
            Command::Run => Self::Flee,
            Command::Defend => Self::Guard,
            Command::Technique(technique_id) => Self::Technique(technique_id),
            Command::Spell(spell_id) => Self::Spell(spell_id),
            Command::Item(item_id) => Self::Item(item_id.into()),
        }
    }
}

impl BattleInfo for Duel<'_> {
    fn get_rule_set(&self) -> RuleSet {
        RuleSet::Dq1
    }

    fn get_battler_info(&self, battler_id: BattlerId) -> BattlerInfo<'_> {
        if battler_id == HERO_ID {
            return BattlerInfo { has_proper_name: true, ..BattlerInfo::default() };
        }
        let enemy = &self.matchup.enemy;
        BattlerInfo {
            is_monster: true,
            has_proper_name: enemy.proper,
            entrance: enemy.entrance.as_ref(),
            last_words: enemy.last_words.as_ref(),
            description: enemy.about.as_deref(),
            sprite: enemy.sprite,
            ..BattlerInfo::default()
        }
    }

    fn get_action_info(&self, actor: BattlerId, action: Action) -> Option<ActionInfo<'_>> {
        let data = self.matchup.data;
        match action {
            Action::Attack if actor == HERO_ID => {
                let weapon = &data.weapons[self.matchup.hero.weapon?];
                Some(ActionInfo::new(&weapon.gear.name, ActionCategory::WeaponAttack))
            }
            Action::Move(move_id) => {
                let enemy_move = data.moves.get(move_id)?;
                let category = match enemy_move.breath {
                    true => ActionCategory::Breath,
                    false if enemy_move.is_spell() => ActionCategory::Magic,
                    false => ActionCategory::PhysicalSkill,
                };
                Some(ActionInfo { log_line: enemy_move.line.as_ref(), ..ActionInfo::new(&enemy_move.name, category) })
            }
            Action::Technique(technique_id) => {
                let technique = data.techniques.get(technique_id)?;
                Some(ActionInfo {
                    log_line: technique.line.as_ref(),
                    description: Some(ActionDescription::Literal(&technique.about)),
                    mp_cost: *technique.mp,
                    ..ActionInfo::new(&technique.name, ActionCategory::PhysicalSkill)
                })
            }
            _ => {
                let ability = self.matchup.get_ability(action)?;
                let category = match action {
                    Action::Spell(_) => ActionCategory::Magic,
                    _ if ability.effect == Effect::Wear => ActionCategory::EquipItem,
                    _ => ActionCategory::UseItem,
                };
                Some(ActionInfo {
                    log_line: ability.line.as_ref(),
                    description: Some(ActionDescription::FromAbility(ability)),
                    mp_cost: self.matchup.get_mp_cost(action),
                    ..ActionInfo::new(&ability.name, category)
                })
            }
        }
    }

    fn list_menu_commands(&self) -> &'static [MenuCommand] {
        use MenuCommand::{Attack, Defend, Flee, Items, Spells, Techniques};
        match self.matchup.enemy.pattern {
            Some(_) => &[Attack, Techniques, Defend, Spells, Items, Flee],
            None => &[Attack, Spells, Items, Flee],
        }
    }

    /// A silenced hero may cast a spell, which then fails.
    fn is_action_wasted(&self, state: &BattleState, action: Action) -> bool {
        matches!(action, Action::Spell(_)) && Self::get_status_flags(state).is_hero_silenced
    }

    /// Spells that are usable in battle come first.
    fn list_skills(&self, actor: BattlerId) -> Vec<Action> {
        if actor != HERO_ID {
            return Vec::new();
        }
        let data = self.matchup.data;
        let mut spell_ids: Vec<_> = self.matchup.hero.iter_spells(data).collect();
        spell_ids.sort_by_key(|&spell_id| !data.spells[spell_id].ability.effect.is_usable_in_battle());
        let technique_ids =
            self.matchup.enemy.pattern.into_iter().flat_map(|_| self.matchup.hero.iter_techniques(data));
        spell_ids.into_iter().map(Action::Spell).chain(technique_ids.map(Action::Technique)).collect()
    }

    fn is_boss_fight(&self) -> bool {
        !self.matchup.enemy.gives_rewards || !self.matchup.enemy.phases.is_empty()
    }

    fn is_final_boss_fight(&self) -> bool {
        !self.matchup.enemy.gives_rewards && self.matchup.enemy.next_form.is_none()
    }

    fn get_reward(&self) -> ExpAndGold {
        self.reward
    }

    fn is_at_turn_limit(&self, _: &BattleState, command_count: u32) -> bool {
        command_count >= MAX_DUEL_TURNS
    }

    fn get_command_word<'n>(&self, names: &'n IdRegistry, action: Action) -> Option<&'n str> {
        let (command_id, _) =
            self.matchup.data.commands.iter().find(|&(_, &command)| Action::from(command) == action)?;
        Some(names.get_id_str(command_id))
    }

    fn parse_command_word(&self, names: &IdRegistry, word: &str) -> Result<Action, LoadError> {
        Ok(self.matchup.data.commands[names.find(word)?].into())
    }
}
