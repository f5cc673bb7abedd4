//! Resolves the positional argument of `balance`.

use std::path::{Path, PathBuf};

use crate::cli::args::{JOURNEY_ONLY_MESSAGE, Opponent, PackArgs, is_path};
use crate::cli::error::{CliError, CliResult};
use crate::content::Content;
use crate::lab::balance::BalanceTarget;
use crate::lab::pack_index::PackIndex;

/// Without `path_or_name`, the targets are those of every `--pack`, or else of the current directory.
pub fn load_targets(mut packs: PackArgs, path_or_name: Option<&Path>) -> CliResult<(Content, Vec<BalanceTarget>)> {
    let default_path = packs.paths.is_empty().then_some(Path::new("."));
    let base_pack_count = match path_or_name.or(default_path) {
        Some(name) if !is_path(name) => {
            let mut content = packs.load_content()?;
            let name = name.to_string_lossy();
            let targets = match find_named_target(&mut content, &packs.paths, &name) {
                Err(_) if name == "journey" => BalanceTarget::list_journey_targets(&content),
                target => vec![target?],
            };
            return Ok((content, targets));
        }
        Some(path) => {
            packs.paths.push(path.to_owned());
            packs.paths.len() - 1
        }
        None => 0,
    };
    let mut content = packs.load_content()?;
    let targets = collect_pack_targets(&mut content, &packs.paths[base_pack_count..])?;
    Ok((content, targets))
}

fn find_named_target(content: &mut Content, pack_paths: &[PathBuf], name: &str) -> CliResult<BalanceTarget> {
    match Opponent::find(content, name) {
        Ok(Opponent::Enemy(enemy_id)) => Ok(BalanceTarget::from_enemies(vec![enemy_id])),
        Ok(Opponent::DuelSet(set_id)) => Ok(BalanceTarget::DuelSet(set_id)),
        Ok(Opponent::PartySet(set_id)) => Ok(BalanceTarget::PartySet(set_id)),
        Err(error) => {
            let Ok(monster_id) = content.names.find(name) else {
                return Err(CliError::new(format!("there is no such file or directory, and {error}")));
            };
            let set_id = PackIndex::open(pack_paths)?.add_single_monster_set(content, &[monster_id])?;
            Ok(BalanceTarget::Monsters(set_id))
        }
    }
}

fn collect_pack_targets(content: &mut Content, pack_paths: &[PathBuf]) -> CliResult<Vec<BalanceTarget>> {
    let targets = BalanceTarget::collect_all(&PackIndex::open(pack_paths)?, content)?;
    if !targets.is_empty() {
        Ok(targets)
    } else if content.has_user_journey {
        Err(CliError::new(JOURNEY_ONLY_MESSAGE))
    } else {
        Err(CliError::new(
            "the pack has no fight and no enemy; \
             to analyze a set with its changes, name the set and give the pack as --pack",
        ))
    }
}
