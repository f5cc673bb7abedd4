//! The built-in Japanese translation, and translations in packs.

use std::collections::BTreeSet;

use drawsnear::content::Content;
use drawsnear::document::SourceFile;

use crate::support::assertions::assert_contains_all;
use crate::support::sandbox::Sandbox;

const FRENCH_PACK: &str = r#"
language = "fr"
text.log.appears = "Voici {name} !"
[translation.enemy]
slime.name = "Gelée"
"#;

fn run_json_battle(sandbox: &Sandbox, extra_arguments: &str) -> String {
    sandbox.run_command(&format!("battle --level 20 --seed 1 --json {extra_arguments}")).expect_success()
}

/// The value of every `BoundedString` in `debug_output`.
fn extract_bounded_strings(debug_output: &str) -> BTreeSet<&str> {
    let suffixes = debug_output.split("BoundedString(\"").skip(1);
    suffixes.filter_map(|suffix| suffix.split_once("\")")).map(|(value, _)| value).collect()
}

fn is_english(text: &str) -> bool {
    let literal_text = String::from_iter(text.split(['{', '}']).step_by(2));
    text.is_ascii() && literal_text.contains(char::is_lowercase)
}

#[test]
fn japanese_translates_every_string() {
    let Content { dq1, party, world, text, .. } = Content::with_packs_and_language(Vec::new(), "ja").unwrap();
    let debug_output = format!("{dq1:?}{party:?}{world:?}{text:?}");
    let strings = extract_bounded_strings(&debug_output);
    let english_strings = Vec::from_iter(strings.iter().copied().filter(|string| is_english(string)));
    // These are the ids of a flag, two attributes and a command, which are never displayed.
    assert_eq!(english_strings, ["alarm", "faith", "flute", "mp"]);
    assert!(strings.len() > 900);
}

#[test]
fn language_changes_text_but_not_results() {
    let sandbox = Sandbox::new();
    assert_contains_all(&run_json_battle(&sandbox, "slime --lang ja"), &["スライム", "勝った"]);
    let compute_odds = |language: &str| {
        sandbox.run_command(&format!("odds dragonlord-1 -l 17 -s careful --json --lang {language}")).expect_json()
    };
    assert_eq!(compute_odds("ja")["victory"], compute_odds("en")["victory"]);
    assert_contains_all(&sandbox.run_command("battle --lang jp").expect_failure(1), &["no language `jp`", "en, ja"]);
}

#[test]
fn pack_translation_applies_only_when_selected() {
    let sandbox = Sandbox::new();
    sandbox.write_file("fr.toml", FRENCH_PACK.replace("{name}", "{actor}"));
    assert_contains_all(&run_json_battle(&sandbox, "gelée --pack fr.toml --lang FR"), &["Voici the Gelée !"]);
    assert_contains_all(&run_json_battle(&sandbox, "slime --pack fr.toml"), &["The Slime bars the way!"]);
}

#[test]
fn name_in_later_pack_overrides_translation() {
    let pack_file = SourceFile::new("own.toml", "[[enemy]]\nid = 'slime'\nlike = 'Red Slime'\nname = 'Goo'\n");
    let content = Content::with_packs_and_language(vec![vec![pack_file]], "ja").unwrap();
    assert_eq!(&*content.dq1.enemies[content.names.find("slime").unwrap()].name, "Goo");
}

#[test]
fn all_translation_errors_are_reported() {
    let sandbox = Sandbox::new();
    let invalid_entries =
        "wolf.strength = 99\nwolff.name = 'Loup'\n[translation.journey]\ngoals = [{ text = 'Allez' }]\n";
    sandbox.write_file("fr.toml", FRENCH_PACK.to_owned() + invalid_entries);
    assert_contains_all(
        &sandbox.run_command("odds slime --pack fr.toml --lang fr").expect_failure(1),
        &[
            "fr.toml:3:",
            "{name}",
            "`strength` cannot be translated",
            "did you mean `wolf`",
            "a list of 15",
            "4 mistakes",
        ],
    );
}
