//! Reading and rewriting `settings.toml`.

use std::fs;

use drawsnear::storage::{Hotkey, Settings};
use drawsnear::tui::{Key, Options};

use crate::support::app_driver::{AppDriver, create_storage_options};
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::BATTLE_CONTENT;
use crate::support::sandbox::{SETTINGS_PATH, Sandbox};

#[test]
fn changing_setting_preserves_rest_of_file() {
    let sandbox =
        Sandbox::new().with_file(SETTINGS_PATH, "# mine\nshake = false # it makes me ill\nsound = false # for now\n");
    let path = sandbox.resolve_path(SETTINGS_PATH);
    let options = Options { settings: Settings::open(&path).unwrap(), ..create_storage_options(&sandbox) };
    let mut game = AppDriver::new(&BATTLE_CONTENT, options);
    assert_contains_all(&game.press_key(Key::Sound).render_text(), &["Sound: on"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "# mine\nshake = false # it makes me ill\nsound = true # for now\n");
}

#[test]
fn settings_are_parsed_and_errors_have_locations() {
    let sandbox = Sandbox::new();
    let load_settings = |contents: &str| {
        sandbox.write_file(SETTINGS_PATH, contents);
        Settings::open(&sandbox.resolve_path(SETTINGS_PATH))
    };
    assert_contains_all(
        &load_settings("shaek = false").unwrap_err().to_string(),
        &["settings.toml:1:1", "did you mean `shake`"],
    );
    assert_contains_all(
        &load_settings("[keys]\nup = \"z\"\nmap = \"z\"").unwrap_err().to_string(),
        &["'z' is bound to two actions"],
    );
    assert_eq!(load_settings("colours = 256").unwrap(), load_settings("colours = \"256\"").unwrap());
    let settings = load_settings("[keys]\nmap = \"W\"").unwrap();
    assert_eq!(
        (settings.find_hotkey('w'), settings.find_hotkey('m'), &*settings.get_bound_characters(Hotkey::Up)),
        (Some(Hotkey::Map), None, "k")
    );
}

#[test]
fn rebinding_key_preserves_comments() {
    let sandbox = Sandbox::new();
    let original_text = "# above\n[keys] # beside\n# inside\nup = \"z\" # after\n";
    sandbox.write_file(SETTINGS_PATH, original_text);
    let path = sandbox.resolve_path(SETTINGS_PATH);
    let original_settings = Settings::open(&path).unwrap();
    let mut rebound_settings = original_settings.clone();
    rebound_settings.bind_key(Hotkey::Up, 'p');
    rebound_settings.bind_key(Hotkey::Map, 'n');
    rebound_settings.save(&original_settings, &path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), original_text.replace('z', "p") + "map = \"n\"\n");
    Settings::default().save(&rebound_settings, &path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), original_text.replace('z', "kw") + "map = \"m\"\n");
}
