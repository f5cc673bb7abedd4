//! "Did you mean" suggestions for unknown keys and ids.

use std::cmp::Reverse;

/// With more candidates than this, only the most similar get an edit distance computed.
const MAX_SCORED_CANDIDATES: usize = 500;
const MAX_LISTED_CANDIDATES: usize = 24;
const MAX_QUERY_CHARS: usize = 64;
const MIN_SIMILARITY: f64 = 0.5;
const SUBSTRING_BONUS: f64 = 0.25;

/// The candidate that `query` is most likely a misspelling of.
pub(crate) fn find_closest_match<'a>(query: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    select_closest_match(query, &Vec::from_iter(candidates))
}

/// Help text for the unknown word `query`: the closest candidate, or else a list of the first candidates.
pub fn format_suggestion<'a>(query: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    format_suggestion_from_slice(query, &Vec::from_iter(candidates))
}

fn format_suggestion_from_slice(query: &str, candidates: &[&str]) -> Option<String> {
    if let Some(closest) = select_closest_match(query, candidates) {
        return Some(format!("did you mean `{closest}`?"));
    }
    let (listed, omitted) = candidates.split_at(candidates.len().min(MAX_LISTED_CANDIDATES));
    let ellipsis = if omitted.is_empty() { "" } else { ", ..." };
    (!listed.is_empty()).then(|| format!("expected one of: {}{ellipsis}", listed.join(", ")))
}

fn select_closest_match<'a>(query: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let query: String = query.to_lowercase().chars().take(MAX_QUERY_CHARS).collect();
    preselect_candidates(&query, candidates)
        .into_iter()
        .map(|candidate| (compute_similarity(&query, candidate), candidate))
        .filter(|&(similarity, _)| similarity >= MIN_SIMILARITY)
        .max_by(|(left, _), (right, _)| left.total_cmp(right))
        .map(|(_, candidate)| candidate)
}

/// Keeps the `MAX_SCORED_CANDIDATES` that share the longest prefix and suffix with `query`. A typo preserves both,
/// and they are cheap to measure.
fn preselect_candidates<'a>(query: &str, candidates: &[&'a str]) -> Vec<&'a str> {
    if candidates.len() <= MAX_SCORED_CANDIDATES {
        return candidates.to_vec();
    }
    let mut ranked = Vec::from_iter(candidates.iter().map(|&word| (count_shared_affix_bytes(query, word), word)));
    ranked.select_nth_unstable_by_key(MAX_SCORED_CANDIDATES, |&(byte_count, _)| Reverse(byte_count));
    ranked[..MAX_SCORED_CANDIDATES].iter().map(|&(_, candidate)| candidate).collect()
}

fn count_shared_affix_bytes(query: &str, candidate: &str) -> usize {
    let is_equal = |(left, right): &(u8, u8)| left == right;
    let prefix_length = query.bytes().zip(candidate.bytes()).take_while(is_equal).count();
    let suffix_length = query.bytes().rev().zip(candidate.bytes().rev()).take_while(is_equal).count();
    prefix_length + suffix_length
}

/// 1 minus the edit distance per character, plus a bonus if one word contains the other.
fn compute_similarity(query: &str, candidate: &str) -> f64 {
    let is_substring =
        query.len() > 1 && (candidate.contains(query) || candidate.len() > 2 && query.contains(candidate));
    let bonus = if is_substring { SUBSTRING_BONUS } else { 0.0 };
    let max_length = query.chars().count().max(candidate.chars().count()).max(1);
    1.0 - strsim::osa_distance(query, candidate) as f64 / max_length as f64 + bonus
}
