//! `--fight`, whose value is 1-based.

use crate::campaign::Gauntlet;
use crate::cli::error::{CliError, CliResult};
use crate::content::{Content, dq1, party};
use crate::document::Id;

/// All `fights`, or only the one that `fight_number` selects.
pub fn select_duel_fights(fights: &[dq1::Fight], fight_number: Option<usize>) -> CliResult<&[dq1::Fight]> {
    match fight_number {
        None => Ok(fights),
        Some(number) if (1..=fights.len()).contains(&number) => Ok(&fights[number - 1..number]),
        Some(_) => Err(CliError::new(format!("--fight: there are fights 1 to {}", fights.len()))),
    }
}

/// Validates `level` and `fight_number`, and starts a run through the set or through that fight.
pub fn create_gauntlet(
    content: &Content,
    set_id: Id<party::EnemySet>,
    fight_number: Option<usize>,
    level: Option<i64>,
    seed: u64,
) -> CliResult<Gauntlet<'_>> {
    let max_level = content.party.heroes.iter().map(|(_, hero)| hero.levels.len() as i64).max().unwrap_or(0);
    if level.is_some_and(|level| level > max_level) {
        return Err(CliError::new(format!("--level: the party's highest level is {max_level}")));
    }
    let fight_count = content.party.sets[set_id].fights.len();
    if fight_number.is_some_and(|number| !(1..=fight_count).contains(&number)) {
        let set_name = content.names.get_id_str(set_id);
        return Err(CliError::new(format!("--fight: `{set_name}` has fights 1 to {fight_count}")));
    }
    Ok(Gauntlet::new(content, set_id, fight_number.map(|number| number - 1), level, seed))
}
