//! Save files: migration, corruption, locking and overwriting.

use drawsnear::content::Content;
use drawsnear::document::SourceFile;
use drawsnear::storage::{
    Game as SavedGame, Hotkey, Replay, Save, SaveSlot, Settings, SlotContents, Speed, StoragePaths,
};
use drawsnear::tui::{Key, Options, run_app};
use serde_json::Value;

use crate::support::app_driver::{AppDriver, create_storage_options};
use crate::support::assertions::assert_contains_all;
use crate::support::fixtures::{BATTLE_CONTENT, FORMAT_1_REPLAY, ISLE_CONTENT};
#[cfg(unix)]
use crate::support::pty::PtySession;
use crate::support::sandbox::{SAVE_DIRECTORY, Sandbox};

const JOURNEY_SAVE: &str = "journey-1.json";

/// Creates a journey in slot 1 that was saved twice: at its start, and after buying a club.
fn create_sandbox_with_save() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut game = AppDriver::start_journey(create_storage_options(&sandbox));
    game.select("Shop").select("Club").select("Yes").press_key(Key::Quit);
    sandbox
}

fn open_title_screen(sandbox: &Sandbox) -> AppDriver {
    AppDriver::new(&ISLE_CONTENT, create_storage_options(sandbox))
}

fn read_journey_slot(sandbox: &Sandbox, content: &'static Content) -> SlotContents<'static> {
    let (_, contents) = SaveSlot::open(&sandbox.get_save_path(JOURNEY_SAVE), content);
    contents
}

#[test]
fn format_1_files_load_without_data_loss() {
    let content = Content::built_in().unwrap();
    for stored_json in [include_str!("stored/journey-format-1.json"), include_str!("stored/party-format-1.json")] {
        let save = Save::from_json(stored_json, &content).unwrap();
        assert_eq!(save.commands.len(), 1);
        let migrated_json = save.to_json().unwrap();
        assert_eq!(Save::from_json(&migrated_json, &content).unwrap().to_json().unwrap(), migrated_json);
        let stored_save: Value = stored_json.parse().unwrap();
        let migrated_save: Value = migrated_json.parse().unwrap();
        for (game_kind, stored_game) in stored_save["game"].as_object().unwrap() {
            for (key, value) in stored_game.as_object().unwrap() {
                assert_eq!(&migrated_save["game"][game_kind][key], value, "{key}");
            }
        }
    }
    let replay = Replay::open(&SourceFile::new("replay", FORMAT_1_REPLAY), &content).unwrap();
    assert_eq!(replay.to_json(&content), FORMAT_1_REPLAY.replace("\"format\":1", "\"format\":2"));
    let (_, divergence) = replay.play(&content);
    assert_eq!(divergence, None);
    let settings = Settings::open("tests/user/stored/settings-format-1.toml".as_ref()).unwrap();
    assert_eq!(
        (settings.speed, settings.is_shake_enabled, settings.find_hotkey('z')),
        (Speed::Slow, false, Some(Hotkey::Confirm))
    );
}

#[test]
fn corrupt_save_is_kept_and_reported_and_backup_is_offered() {
    let sandbox = create_sandbox_with_save();
    let truncated_json = &sandbox.read_save(JOURNEY_SAVE)[..100];
    sandbox.write_save(JOURNEY_SAVE, truncated_json);
    let mut game = open_title_screen(&sandbox);
    assert_contains_all(&game.select("Continue").render_text(), &["Damaged", "backup can be played", "EOF"]);
    assert_contains_all(&game.select("Slot 1").render_text(), &["steps off the boat"]);
    assert_contains_all(&game.press_key(Key::Confirm).render_text(), &["Quay", "Gold 200"]);
    assert_eq!(sandbox.read_save("journey-1.damaged-1"), truncated_json);
}

#[test]
fn save_with_newer_format_or_missing_pack_is_rejected_and_unmodified() {
    let sandbox = create_sandbox_with_save();
    let SlotContents::OpenFailed(error) = read_journey_slot(&sandbox, &BATTLE_CONTENT) else {
        panic!("expected an error without the isle pack")
    };
    assert_contains_all(&error.to_string(), &["needs the spot `quay`", "--pack"]);

    let format_3_json = sandbox.read_save(JOURNEY_SAVE).replace("\"format\":2", "\"format\":3");
    sandbox.write_save(JOURNEY_SAVE, &format_3_json);
    let slot_screen = open_title_screen(&sandbox).select("Continue").press_keys(&[Key::Confirm; 4]).render_text();
    assert_contains_all(&slot_screen, &["newer drawsnear"]);
    let confirmation_screen = open_title_screen(&sandbox).select("The Isle").select("Slot 1").render_text();
    assert_contains_all(&confirmation_screen, &["Overwrite", "newer drawsnear", "▶ No"]);
    assert_eq!(sandbox.read_save(JOURNEY_SAVE), format_3_json);
}

#[test]
fn overwrite_confirmation_defaults_to_no() {
    let sandbox = create_sandbox_with_save();
    let expected_json = sandbox.read_save(JOURNEY_SAVE);
    let mut game = open_title_screen(&sandbox);
    assert_contains_all(&game.select("The Isle").select("Slot 1").render_text(), &["Overwrite", "▶ No"]);
    game.select("No").press_key(Key::Quit);
    assert_eq!(sandbox.read_save(JOURNEY_SAVE), expected_json);
}

#[test]
fn concurrent_games_cannot_overwrite_same_slot() {
    let sandbox = create_sandbox_with_save();
    let (mut stale_slot, contents) = SaveSlot::open(&sandbox.get_save_path(JOURNEY_SAVE), &ISLE_CONTENT);
    let SlotContents::Loaded(save) = contents else { panic!("expected a save, got {contents:?}") };
    let mut first_game = open_title_screen(&sandbox);
    first_game.select("Continue").select("Slot 1");
    assert_contains_all(&open_title_screen(&sandbox).select("Continue").select("Slot 1").render_text(), &["In use"]);
    assert!(stale_slot.write(&save).is_err());

    first_game.select("Set out").press_keys(&[Key::Right, Key::Quit]);
    drop(first_game);
    assert!(stale_slot.write(&save).is_err(), "the file changed after `stale_slot` read it");
    let SlotContents::Loaded(Save { game: SavedGame::Journey(journey), .. }) =
        read_journey_slot(&sandbox, &ISLE_CONTENT)
    else {
        panic!("expected a journey save")
    };
    assert_eq!(journey.stats.step_count, 1);
}

#[test]
fn unwritable_save_directory_is_reported_and_game_continues() {
    let sandbox = Sandbox::new().with_file(SAVE_DIRECTORY, "a regular file in place of the directory");
    let mut game = AppDriver::start_journey(create_storage_options(&sandbox));
    assert_contains_all(&game.render_text(), &["could not be saved"]);
    assert_contains_all(&game.press_keys(&[Key::Back, Key::Right]).render_text(), &["The Path"]);
}

#[test]
fn gauntlet_resumes_at_same_prompt() {
    let sandbox = Sandbox::new();
    let mut game = AppDriver::start_party_set("gauntlet", None, create_storage_options(&sandbox));
    let screen_before_quit = game.select("To battle").attack_default_target().attack_default_target().render_text();
    assert_contains_all(&screen_before_quit, &["✓ Brannoc", "✓ Wren"]);
    game.press_key(Key::Quit);
    drop(game);
    let mut resumed_game = AppDriver::new(&BATTLE_CONTENT, create_storage_options(&sandbox));
    let resumed_screen = resumed_game.select("Continue").select("The Gauntlet").render_text();
    let extract_party_window = |screen: &str| Vec::from_iter(screen.lines().skip(12).take(6)).join("\n");
    assert_eq!(extract_party_window(&resumed_screen), extract_party_window(&screen_before_quit));
}

#[test]
#[cfg(unix)]
fn save_after_every_key_option_survives_sigkill() {
    // The test runs itself on a pseudo-terminal, in the sandbox directory. That process plays until it is killed.
    if std::env::var_os("PLAY_UNTIL_KILLED").is_some() {
        let storage_paths =
            Some(StoragePaths::from_base_directories("data/drawsnear".as_ref(), "config/drawsnear".as_ref()));
        let options = Options { storage_paths, should_save_after_every_key: true, ..Options::default() };
        return run_app(&mut AppDriver::start_journey(options).app).unwrap();
    }
    let sandbox = Sandbox::new();
    let mut game =
        PtySession::spawn_test(&sandbox, "save_after_every_key_option_survives_sigkill", "PLAY_UNTIL_KILLED");
    game.wait_for_text("One street.").select("Set out").press_keys("d").wait_for_text("The Path");
    game.send_signal("KILL").wait_for_exit();
    assert_contains_all(&sandbox.read_save(JOURNEY_SAVE), &["\"steps\":1"]);
}
