//! Builds the main menu, the submenus and the target menu from what the rule set reports.

use crate::battle::{Action, BattleError, BattlerId, Command};
use crate::content::dq1::Effect;
use crate::content::{TextCatalog, TextKey};
use crate::narration::Narrator;
use crate::rules::dq1::Duel;
use crate::rules::{ActionDescription, ActionInfo, MenuCommand};
use crate::tui::views::descriptions::describe_ability;
use crate::tui::widgets::menu::{Menu, MenuRow};

const PARTY_MENU_ROWS_PER_COLUMN: usize = 4;

pub fn build_main_menu(narrator: Narrator, actor: BattlerId) -> Menu<MenuCommand> {
    let menu_commands = narrator.bout.rules.list_menu_commands();
    let rows = menu_commands.iter().map(|&menu_command| {
        MenuRow::new(menu_command, narrator.content.text.get(get_label_key(menu_command)))
            .with_description(describe_menu_command(narrator, menu_command))
            .with_disabled_reason(get_menu_command_disabled_reason(narrator, actor, menu_command))
    });
    let is_duel = narrator.bout.as_duel().is_some();
    let column_count = if is_duel { 1 } else { menu_commands.len().div_ceil(PARTY_MENU_ROWS_PER_COLUMN) };
    Menu { column_count, ..Menu::new(rows) }
}

fn get_label_key(menu_command: MenuCommand) -> TextKey {
    match menu_command {
        MenuCommand::Attack => TextKey::MenuFight,
        MenuCommand::Spells => TextKey::MenuSpell,
        MenuCommand::Skills => TextKey::MenuSkill,
        MenuCommand::Techniques => TextKey::MenuTechnique,
        MenuCommand::Defend => TextKey::MenuDefend,
        MenuCommand::Items => TextKey::MenuItem,
        MenuCommand::Guard => TextKey::MenuGuard,
        MenuCommand::Auto => TextKey::MenuAuto,
        MenuCommand::Step => TextKey::MenuStep,
        MenuCommand::Wait => TextKey::MenuWait,
        MenuCommand::Flee => TextKey::MenuRun,
    }
}

fn describe_menu_command(narrator: Narrator, menu_command: MenuCommand) -> Option<String> {
    let text = &narrator.content.text;
    let description_key = match menu_command {
        MenuCommand::Attack
        | MenuCommand::Spells
        | MenuCommand::Skills
        | MenuCommand::Techniques
        | MenuCommand::Items => return None,
        MenuCommand::Defend => TextKey::AboutDefend,
        MenuCommand::Guard => TextKey::AboutGuard,
        MenuCommand::Auto => TextKey::AboutAuto,
        MenuCommand::Step => TextKey::AboutStep,
        MenuCommand::Wait => TextKey::AboutWait,
        MenuCommand::Flee => {
            let flee_percent = narrator.bout.rules.get_visible_flee_percent(&narrator.bout.field)?;
            return Some(text.format_message(TextKey::AboutRun, &[("percent", &flee_percent)]));
        }
    };
    Some(text.get(description_key).to_owned())
}

fn get_menu_command_disabled_reason<'c>(
    narrator: Narrator<'_, 'c>,
    actor: BattlerId,
    menu_command: MenuCommand,
) -> Option<&'c str> {
    if let Some(action) = menu_command.to_action() {
        return get_disabled_reason(narrator, action.into());
    }
    let battle = narrator.bout;
    let is_submenu_empty = || list_submenu_actions(narrator, actor, menu_command).is_empty();
    let reason_key = match menu_command {
        MenuCommand::Spells | MenuCommand::Skills | MenuCommand::Techniques if is_submenu_empty() => {
            TextKey::UnusableNoSpells
        }
        MenuCommand::Items if is_submenu_empty() => TextKey::UnusableNoItems,
        MenuCommand::Step if battle.field.roster[actor].cell.is_none() => TextKey::UnusableNoGrid,
        MenuCommand::Step if battle.rules.list_step_cells(&battle.field, actor).is_empty() => TextKey::UnusableStepped,
        _ => return None,
    };
    Some(narrator.content.text.get(reason_key))
}

fn get_disabled_reason<'c>(narrator: Narrator<'_, 'c>, command: Command) -> Option<&'c str> {
    match narrator.bout.check(command) {
        Err(BattleError::InvalidCommand(error)) => Some(narrator.describe_command_error(error)),
        _ => None,
    }
}

/// The submenu that `menu_command` opens: the party's items, or the spells or skills of `actor`.
pub fn build_action_menu(narrator: Narrator, actor: BattlerId, menu_command: MenuCommand) -> Menu<Action> {
    let actions = list_submenu_actions(narrator, actor, menu_command);
    Menu::new(actions.into_iter().map(|action| build_action_row(narrator, actor, action)))
}

fn list_submenu_actions(narrator: Narrator, actor: BattlerId, menu_command: MenuCommand) -> Vec<Action> {
    if menu_command != MenuCommand::Items {
        let mut actions = narrator.bout.rules.list_skills(actor);
        actions.retain(|&action| menu_command.has_action(action));
        return actions;
    }
    let inventory = &narrator.bout.field.inventory;
    inventory.iter().filter(|&(_, &count)| count > 0).map(|(&item_id, _)| Action::Item(item_id)).collect()
}

fn build_action_row(narrator: Narrator, actor: BattlerId, action: Action) -> MenuRow<Action> {
    let text = &narrator.content.text;
    let battle = narrator.bout;
    let action_info = battle.rules.get_action_info(actor, action);
    let annotation = match action {
        Action::Item(item_id) => format!("×{}", battle.field.get_item_count(item_id)),
        _ => action_info.map_or_default(|info| format_costs(text, info)),
    };
    let description = if battle.rules.is_action_wasted(&battle.field, action) {
        Some(text.format_message(TextKey::AboutWasted, &[]))
    } else if let Some(duel) = battle.as_duel()
        && duel.rules.matchup.get_ability(action).is_some_and(|ability| ability.effect == Effect::Silence)
        && Duel::get_status_flags(&duel.field).is_enemy_silenced
    {
        Some(text.format_message(TextKey::UnusableNoEffect, &[]))
    } else {
        action_info.and_then(|info| describe_action(text, info))
    };
    MenuRow::new(action, action_info.map_or("", |info| info.name))
        .with_annotation(annotation)
        .with_description(description)
        .with_disabled_reason(get_disabled_reason(narrator, action.into()))
}

fn format_costs(text: &TextCatalog, action_info: ActionInfo) -> String {
    let mut labels = Vec::new();
    for (cost, unit_key) in [(action_info.mp_cost, TextKey::StatusMp), (action_info.tp_cost, TextKey::StatusTp)] {
        if cost > 0 {
            labels.push(format!("{cost} {}", text.get(unit_key)));
        }
    }
    labels.join(" ")
}

fn describe_action(text: &TextCatalog, action_info: ActionInfo) -> Option<String> {
    Some(match action_info.description? {
        ActionDescription::Literal(description) => description.to_owned(),
        ActionDescription::FromAbility(ability) => describe_ability(text, ability),
    })
}

/// `None` if `action` needs no target.
///
/// The cursor starts on the previous target, or else on the first valid enemy or the ally with the lowest HP ratio.
pub fn build_target_menu(narrator: Narrator, actor: BattlerId, action: Action) -> Option<Menu<BattlerId>> {
    let state = &narrator.bout.field;
    let targets = narrator.bout.rules.list_targets(state, actor, action)?;
    let mut menu = Menu::new(targets.candidates.iter().map(|&target| {
        MenuRow::new(target, narrator.get_battler_name(target))
            .with_disabled_reason(get_disabled_reason(narrator, action.with_target(target)))
    }));
    let get_sort_key = |row: &MenuRow<BattlerId>| {
        let hp = state.roster[row.value].hp();
        let hp_permille = if targets.is_offensive { 0 } else { 1000 * hp.current / hp.max.max(1) };
        (row.disabled_reason.is_some(), targets.previous_target != Some(row.value), hp_permille)
    };
    menu.cursor_index = (0..menu.rows.len()).min_by_key(|&row_index| get_sort_key(&menu.rows[row_index]))?;
    Some(menu)
}
