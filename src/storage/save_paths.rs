//! The paths of save files within the save directory.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::campaign::SetId;
use crate::content::Content;
use crate::pack::RuleSet;

pub const JOURNEY_SLOT_COUNT: usize = 3;
/// The single file that format 1 used for all party sets. A run that is saved there keeps that path.
const FORMAT_1_PARTY_FILE: &str = "party.json";

/// The path of the journey in the slot `slot_index`, which starts at 0.
pub fn get_journey_path(save_directory: &Path, slot_index: usize) -> PathBuf {
    save_directory.join(format!("journey-{}.json", slot_index + 1))
}

/// The path of the run through the set `set_id`.
pub fn get_set_path(save_directory: &Path, content: &Content, set_id: SetId) -> PathBuf {
    let (rule_set, id_text) = set_id.resolve_name(content);
    let legacy_path = save_directory.join(FORMAT_1_PARTY_FILE);
    if let Ok(bytes) = fs::read(&legacy_path)
        && let Ok(legacy_save) = serde_json::from_slice::<Value>(&bytes)
        && legacy_save["game"][rule_set.as_str()]["set"] == id_text
    {
        return legacy_path;
    }
    // A set's id is the stem of its pack file, so it is a valid file name.
    save_directory.join(rule_set.as_str()).join(format!("{id_text}.json"))
}

/// The paths of all existing saves: the journeys, then the enemy sets.
pub fn list_save_paths(save_directory: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_fn(JOURNEY_SLOT_COUNT, |slot_index| get_journey_path(save_directory, slot_index));
    paths.push(save_directory.join(FORMAT_1_PARTY_FILE));
    paths.retain(|path| path.exists());
    for rule_set in [RuleSet::Dq1, RuleSet::Party] {
        let Ok(entries) = fs::read_dir(save_directory.join(rule_set.as_str())) else { continue };
        let mut set_paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        set_paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        set_paths.sort();
        paths.extend(set_paths);
    }
    paths
}
