//! A list of levels.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// Parsed from `8`, `15..20` (inclusive) or `5,10,15`.
#[derive(Clone, Debug)]
pub struct LevelList {
    pub levels: Vec<i64>,
}

fn parse_level(text: &str) -> Option<i64> {
    text.trim().parse().ok().filter(|level| (1..=99).contains(level))
}

fn parse_level_range(text: &str) -> Option<RangeInclusive<i64>> {
    let bounds = ["..=", "..", "-"].into_iter().find_map(|separator| text.split_once(separator));
    let (first_level, last_level) = bounds.unwrap_or((text, text));
    let range = parse_level(first_level)?..=parse_level(last_level)?;
    (!range.is_empty()).then_some(range)
}

impl FromStr for LevelList {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut levels = Vec::new();
        for range_text in text.split(',') {
            let range = parse_level_range(range_text);
            levels.extend(range.ok_or("expected levels from 1 to 99, such as 8, 15..20 or 5,10,15")?);
        }
        Ok(Self { levels })
    }
}
