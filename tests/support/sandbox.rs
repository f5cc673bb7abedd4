//! A temporary home directory, so that no test reads or writes the user's own files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use drawsnear::storage::StoragePaths;
use tempfile::TempDir;

use super::fixtures::{CAVE_PACK, DUELS_PACK, ISLE_PACK, POSTS_PACK, resolve_repository_path};
use super::process::{BINARY_PATH, CommandOutput};

pub const SAVE_DIRECTORY: &str = "data/drawsnear/saves";
pub const SETTINGS_PATH: &str = "config/drawsnear/settings.toml";

/// The home and working directory of the binary. It initially contains the test packs and two example files.
pub struct Sandbox {
    directory: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { directory: TempDir::new().unwrap() }
            .with_file("duels.toml", DUELS_PACK)
            .with_file("posts.toml", POSTS_PACK)
            .with_file("isle.toml", ISLE_PACK)
            .with_file("cave.toml", CAVE_PACK)
            .with_file("strategy.toml", include_str!("../../examples/strategy.toml"))
    }

    pub fn with_file(self, relative_path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write_file(relative_path, contents);
        self
    }

    pub fn get_root_path(&self) -> &Path {
        self.directory.path()
    }

    pub fn resolve_path(&self, relative_path: &str) -> PathBuf {
        self.get_root_path().join(relative_path)
    }

    pub fn create_directory(&self, relative_path: &str) {
        fs::create_dir_all(self.resolve_path(relative_path)).unwrap();
    }

    /// Also creates any missing parent directory.
    pub fn write_file(&self, relative_path: &str, contents: impl AsRef<[u8]>) {
        let path = self.resolve_path(relative_path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read_file(&self, relative_path: &str) -> String {
        fs::read_to_string(self.resolve_path(relative_path)).unwrap()
    }

    /// Copies `tests/user/packs/faulty/{file_stem}.toml` into the sandbox, and returns its file name.
    pub fn copy_faulty_pack(&self, file_stem: &str) -> String {
        let file_name = format!("{file_stem}.toml");
        let source_path = resolve_repository_path("tests/user/packs/faulty").join(&file_name);
        fs::copy(source_path, self.resolve_path(&file_name)).unwrap();
        file_name
    }

    pub fn get_save_path(&self, file_name: &str) -> PathBuf {
        self.resolve_path(SAVE_DIRECTORY).join(file_name)
    }

    #[track_caller]
    pub fn read_save(&self, file_name: &str) -> String {
        self.read_file(&format!("{SAVE_DIRECTORY}/{file_name}"))
    }

    pub fn write_save(&self, file_name: &str, contents: impl AsRef<[u8]>) {
        self.write_file(&format!("{SAVE_DIRECTORY}/{file_name}"), contents);
    }

    /// Paths that make an in-process `App` use `SAVE_DIRECTORY` and `SETTINGS_PATH`, as the binary does.
    pub fn create_storage_paths(&self) -> StoragePaths {
        let data_directory = self.resolve_path("data/drawsnear");
        let config_directory = self.resolve_path("config/drawsnear");
        StoragePaths::from_base_directories(&data_directory, &config_directory)
    }

    /// The complete environment of the binary. The last three variables are for Windows.
    pub fn list_environment_variables(&self) -> [(&'static str, PathBuf); 6] {
        [
            ("HOME", "home"),
            ("XDG_DATA_HOME", "data"),
            ("XDG_CONFIG_HOME", "config"),
            ("USERPROFILE", "home"),
            ("APPDATA", "data"),
            ("LOCALAPPDATA", "cache"),
        ]
        .map(|(name, directory)| (name, self.resolve_path(directory)))
    }

    fn create_isolated_command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.get_root_path()).env_clear().envs(self.list_environment_variables());
        command
    }

    /// A `drawsnear` command, with `arguments` split at whitespace.
    pub fn create_command(&self, arguments: &str) -> Command {
        let mut command = self.create_isolated_command(BINARY_PATH);
        command.args(arguments.split_whitespace());
        command
    }

    /// An `sh` command. In `script`, `$0` is the path of the binary.
    #[cfg(unix)]
    pub fn create_shell_command(&self, script: &str) -> Command {
        let mut command = self.create_isolated_command("sh");
        command.args(["-c", script, BINARY_PATH]);
        command
    }

    pub fn run_command(&self, arguments: &str) -> CommandOutput {
        CommandOutput::from_command(&mut self.create_command(arguments))
    }

    /// Runs a `--plain` game with `input` as stdin. Asserts success and the absence of control characters other than
    /// newline, and returns stdout.
    #[track_caller]
    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        self.write_file("input", input);
        let input_file = File::open(self.resolve_path("input")).unwrap();
        let transcript = CommandOutput::from_command(self.create_command(arguments).stdin(input_file)).expect_success();
        assert!(!transcript.contains(|character: char| character.is_control() && character != '\n'), "{transcript:?}");
        transcript
    }
}
