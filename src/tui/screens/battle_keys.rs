//! The keys that work in every battle, even behind a run's dialog.

use super::battle::BattleScreen;
use super::handler::Transition;
use crate::tui::input::keys::Key;

/// `None` if `key` is not one of them.
pub fn handle_common_battle_key<'c>(battle: &BattleScreen, key: Key) -> Option<Transition<'c>> {
    match key {
        Key::Leave => Some(Transition::AskToLeave),
        Key::ReadLog => Some(Transition::ShowPager(battle.build_log_pager())),
        Key::Inspect => Some(Transition::ShowPager(battle.build_inspect_pager())),
        _ => None,
    }
}
