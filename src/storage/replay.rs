//! Replay files: a battle's setup and its commands.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::battle_record::{BattleRecord, RecordedStep};
use super::checkpoint::Checkpoint;
use super::divergence::Divergence;
use super::envelope::{FormatVersion, read_format_version, serialize_with_header};
use super::error::OpenError;
use super::files::create_directory;
use super::format1::ReplayV1;
use super::stored_setup::StoredSetup;
use crate::battle::Command;
use crate::content::Content;
use crate::document::{LoadError, SourceFile};
use crate::session::{BattleSession, BattleSetup};

const FILE_KIND: &str = "replay";

#[derive(Deserialize, Serialize)]
struct StoredReplay {
    setup: StoredSetup,
    #[serde(rename = "start")]
    initial_checkpoint: Checkpoint,
    steps: Vec<RecordedStep>,
}

/// A recorded battle.
#[derive(Clone, Debug)]
pub struct Replay {
    pub setup: BattleSetup,
    battle_record: BattleRecord,
}

impl Replay {
    /// Plays the battle of `setup` with `commands` to record it. It stops at the first rejected command.
    pub fn from_commands(content: &Content, setup: BattleSetup, commands: &[Command]) -> Self {
        Self { battle_record: BattleRecord::new(content, &setup, commands), setup }
    }

    /// The text of the replay file, in the current format.
    pub fn to_json(&self, content: &Content) -> String {
        let setup = StoredSetup::new(&content.names, &self.setup);
        let BattleRecord { initial_checkpoint, steps } = self.battle_record.clone();
        serialize_with_header(FILE_KIND, &StoredReplay { setup, initial_checkpoint, steps })
    }

    /// Writes the replay to a new file `battle-N.json` in `directory`, and returns its path.
    pub fn save_to_directory(&self, directory: &Path, content: &Content) -> io::Result<PathBuf> {
        create_directory(directory)?;
        let build_path = |file_number: u64| directory.join(format!("battle-{file_number}.json"));
        let mut file_number = find_unused_number(|number| build_path(number).exists());
        // `create_new` is atomic, so another process cannot take the same name.
        let mut file = loop {
            match File::create_new(build_path(file_number)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => file_number += 1,
                result => break result?,
            }
        };
        let path = build_path(file_number);
        if let Err(error) = file.write_all(self.to_json(content).as_bytes()) {
            let _ = fs::remove_file(&path);
            return Err(error);
        }
        Ok(path)
    }

    /// Parses the replay in `source`. The error names its path.
    pub fn open(source: &SourceFile, content: &Content) -> Result<Self, LoadError> {
        Self::from_json(&source.text, content)
            .map_err(|error| LoadError::new(format!("cannot open the replay {}: {error}", source.path)))
    }

    pub(super) fn from_json(json: &str, content: &Content) -> Result<Self, OpenError> {
        match read_format_version(json, FILE_KIND)? {
            FormatVersion::V1 => {
                let stored_replay: ReplayV1 = serde_json::from_str(json)?;
                let setup = stored_replay.setup.to_setup(content)?;
                let battle_record = stored_replay.into_record(content, &setup)?;
                Ok(Self { setup, battle_record })
            }
            FormatVersion::V2 => {
                let StoredReplay { setup, initial_checkpoint, steps } = serde_json::from_str(json)?;
                Ok(Self { setup: setup.to_setup(content)?, battle_record: BattleRecord { initial_checkpoint, steps } })
            }
        }
    }

    /// Plays the battle up to the end of the record, or to the first divergence from it.
    pub fn play<'c>(&self, content: &'c Content) -> (BattleSession<'c>, Option<Divergence>) {
        self.battle_record.replay_battle(content, &self.setup)
    }
}

/// An unused number that is 1 or follows a used one. The exponential search calls `is_used` O(log n) times, so
/// recording many battles is not quadratic.
fn find_unused_number(is_used: impl Fn(u64) -> bool) -> u64 {
    let mut used_number = 0;
    let mut unused_number = 1;
    while is_used(unused_number) {
        used_number = unused_number;
        unused_number *= 2;
    }
    while used_number + 1 < unused_number {
        let midpoint = used_number.midpoint(unused_number);
        if is_used(midpoint) {
            used_number = midpoint;
        } else {
            unused_number = midpoint;
        }
    }
    unused_number
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::find_unused_number;

    #[test]
    fn find_unused_number_uses_logarithmic_probe_count() {
        for used_count in [0, 1, 2, 7, 8, 100_000] {
            let probe_count = Cell::new(0);
            let is_used = |number| {
                probe_count.update(|count| count + 1);
                number <= used_count
            };
            assert_eq!(find_unused_number(is_used), used_count + 1);
            assert!(probe_count.get() <= 36);
        }
    }
}
