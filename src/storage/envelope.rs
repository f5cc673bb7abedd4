//! The two keys that every save and replay starts with: its kind and its format version.

use serde::{Deserialize, Serialize};

use super::error::{CorruptionError, OpenError};

/// The format of saves and replays that this release writes, and the newest that it reads.
const FORMAT_VERSION: u32 = 2;

#[derive(Deserialize, Serialize)]
struct Header {
    #[serde(rename = "drawsnear")]
    file_kind: String,
    #[serde(rename = "format")]
    format_version: u32,
}

#[derive(Serialize)]
struct Envelope<'a, Body> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    body: &'a Body,
}

/// The supported formats.
pub(super) enum FormatVersion {
    V1,
    V2,
}

/// Reads the format version of `json`, whose `drawsnear` key must be `expected_kind`.
pub(super) fn read_format_version(json: &str, expected_kind: &'static str) -> Result<FormatVersion, OpenError> {
    let header: Header = serde_json::from_str(json)?;
    if header.file_kind != expected_kind {
        return Err(CorruptionError::WrongFileKind { expected_kind }.into());
    }
    match header.format_version {
        0 => Err(CorruptionError::ZeroFormatVersion.into()),
        1 => Ok(FormatVersion::V1),
        FORMAT_VERSION => Ok(FormatVersion::V2),
        file_version => Err(OpenError::NewerFormat { file_version, max_version: FORMAT_VERSION }),
    }
}

/// Returns one line of JSON: the header, then the keys of `body`.
pub(super) fn serialize_with_header(file_kind: &str, body: &impl Serialize) -> String {
    let header = Header { file_kind: file_kind.to_owned(), format_version: FORMAT_VERSION };
    serde_json::to_string(&Envelope { header, body }).expect("stored types have only string keys") + "\n"
}
