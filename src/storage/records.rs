//! The enemy sets that the player has cleared, with the best rank of each.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::envelope::{read_format_version, serialize_with_header};
use super::error::OpenError;
use super::files::replace_file;
use crate::analysis::review::Rank;
use crate::campaign::SetId;
use crate::content::Content;

const FILE_KIND: &str = "records";

/// Sets are stored by id, so the record of a pack that is not loaded is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Records {
    /// A rank is `None` for a party's set, and for a set that was left before it was ranked.
    #[serde(rename = "cleared")]
    ranks_by_set: BTreeMap<String, Option<Rank>>,
}

fn format_set_key(content: &Content, set_id: SetId) -> String {
    let (rule_set, id_text) = set_id.resolve_name(content);
    format!("{}/{id_text}", rule_set.as_str())
}

impl Records {
    /// Returns no records if there is no file at `path`.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        match fs::read_to_string(path) {
            Ok(json) => {
                read_format_version(&json, FILE_KIND)?;
                Ok(serde_json::from_str(&json)?)
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(OpenError::Unreadable(error)),
        }
    }

    /// `None` unless the set has been cleared.
    pub fn get_best_rank(&self, content: &Content, set_id: SetId) -> Option<Option<Rank>> {
        self.ranks_by_set.get(&format_set_key(content, set_id)).copied()
    }

    /// Marks a set as cleared, and keeps its best rank.
    pub fn add_clear(&mut self, content: &Content, set_id: SetId, rank: Option<Rank>) {
        let best_rank = self.ranks_by_set.entry(format_set_key(content, set_id)).or_default();
        *best_rank = rank.max(*best_rank);
    }

    /// Adds these records to the file at `path`, which another process may have changed. A file that cannot be opened
    /// is left as it is.
    pub fn merge_into_file(&mut self, path: &Path) -> io::Result<()> {
        for (set_key, rank) in Self::open(path).map_err(io::Error::other)?.ranks_by_set {
            let best_rank = self.ranks_by_set.entry(set_key).or_default();
            *best_rank = rank.max(*best_rank);
        }
        replace_file(path, serialize_with_header(FILE_KIND, self).as_bytes())
    }
}
