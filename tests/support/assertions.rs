//! Substring assertions that print the searched text on failure.

#[track_caller]
pub fn assert_contains_all(text: &str, expected_substrings: &[&str]) {
    for substring in expected_substrings {
        assert!(text.contains(substring), "`{substring}` not found in:\n{text}");
    }
}

/// Asserts that each of `expected_substrings` occurs after the previous one.
#[track_caller]
pub fn assert_contains_in_order(text: &str, expected_substrings: &[&str]) {
    let mut remainder = text;
    for substring in expected_substrings {
        let Some((_, suffix)) = remainder.split_once(substring) else {
            panic!("`{substring}` not found in:\n{remainder}");
        };
        remainder = suffix;
    }
}
