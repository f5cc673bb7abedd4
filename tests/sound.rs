//! Tests `AudioPlayer` with a private PulseAudio server, and with no server.
//!
//! `AudioPlayer` reads the server address from the environment, so it runs in a child process: this test binary,
//! filtered to [`run_player_commands`].
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};

use drawsnear::content::Content;
use drawsnear::sound::AudioPlayer;
use tempfile::tempdir;

const SAMPLE_RATE_HZ: usize = 48_000;
const MAX_POLL_COUNT: usize = 3000;
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const PACK_TOML: &str = r#"sound = [
    { id = "high", step = 1000, melody = "a5" },
    { id = "low", step = 1000, melody = "a3" },
    { id = "drone", step = 1000, melody = "e4" },
]"#;

/// The entry point of the child process: runs one command for each line of stdin. It returns immediately unless
/// `PLAYER_PACK` is set.
#[test]
fn run_player_commands() {
    let Some(pack_path) = env::var_os("PLAYER_PACK") else { return };
    let initial_thread_count = count_threads();
    let mut player = AudioPlayer::new(Content::open(&[pack_path]).unwrap());
    for line in io::stdin().lines() {
        match line.unwrap().split_once(' ').unwrap() {
            ("enable", value) => player.set_enabled(value == "true"),
            ("music", id) => player.set_music(Some(id)),
            ("play", id) => player.play_effect(id),
            ("await", "thread-exit") => {
                wait_until("the audio thread exits", || count_threads() == initial_thread_count)
            }
            command => panic!("unknown player command {command:?}"),
        }
    }
}

fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    for _ in 0..MAX_POLL_COUNT {
        if condition() {
            return;
        }
        thread::sleep(POLL_INTERVAL);
    }
    panic!("timed out after {MAX_POLL_COUNT} polls waiting until {description}");
}

fn count_threads() -> usize {
    fs::read_dir("/proc/self/task").unwrap().count()
}

/// Creates a command that can find no sound server or device outside `home_directory`.
fn create_isolated_command(program: impl AsRef<OsStr>, home_directory: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .env_clear()
        .env("PATH", env::var_os("PATH").unwrap())
        .env("HOME", home_directory)
        .env("XDG_RUNTIME_DIR", home_directory);
    command.env("PULSE_SERVER", format!("unix:{}/socket", home_directory.display()));
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", home_directory.display()));
    command.env("ALSA_CONFIG_PATH", home_directory.join("no-alsa.conf"));
    command
}

/// Kills `child` on drop, including when the test panics.
struct ChildGuard {
    child: Child,
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A child process that runs [`run_player_commands`].
struct PlayerProcess {
    guard: ChildGuard,
}

impl PlayerProcess {
    fn start(home_directory: &Path) -> Self {
        Self::start_with_config(home_directory, |_| ())
    }

    fn start_with_config(home_directory: &Path, configure_command: impl FnOnce(&mut Command)) -> Self {
        fs::write(home_directory.join("pack.toml"), PACK_TOML).unwrap();
        let mut command = create_isolated_command(env::current_exe().unwrap(), home_directory);
        configure_command(&mut command);
        command
            .args(["--exact", "run_player_commands", "--nocapture"])
            .env("PLAYER_PACK", home_directory.join("pack.toml"));
        let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        Self { guard: ChildGuard { child } }
    }

    fn send_commands(&mut self, commands: &[&str]) {
        writeln!(self.guard.child.stdin.as_mut().unwrap(), "{}", commands.join("\n")).unwrap();
    }

    /// Asserts that the audio thread exits, that stderr is empty and that the process succeeds.
    fn assert_clean_exit(mut self) {
        self.send_commands(&["await thread-exit"]);
        let child = &mut self.guard.child;
        drop(child.stdin.take());
        assert_eq!(io::read_to_string(child.stderr.take().unwrap()).unwrap(), "");
        assert!(child.wait().unwrap().success());
    }
}

fn start_server(home_directory: &Path) -> ChildGuard {
    let mut command = create_isolated_command("pulseaudio", home_directory);
    command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no"]);
    command.args(["--disable-shm", "-L", "module-null-sink sink_name=void rate=48000 channels=1 norewinds=1"]);
    command.args(["-L", &format!("module-native-protocol-unix socket={}/socket", home_directory.display())]);
    let server = ChildGuard { child: command.stderr(Stdio::null()).spawn().expect("pulseaudio is installed") };
    wait_until("the server lists its sink", || list_server_objects(home_directory, "sinks").contains("void"));
    server
}

fn list_server_objects(home_directory: &Path, object_type: &str) -> String {
    let output = create_isolated_command("pactl", home_directory)
        .args(["list", "short", object_type])
        .output()
        .expect("pactl is installed");
    String::from_utf8(output.stdout).unwrap()
}

/// A `parec` process that records the server's output.
struct Recorder {
    guard: ChildGuard,
}

impl Recorder {
    fn start(home_directory: &Path) -> Self {
        let mut command = create_isolated_command("parec", home_directory);
        command.args(["-d", "void.monitor", "--format=s16le", "--rate=48000", "--channels=1", "--latency-msec=20"]);
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        Self { guard: ChildGuard { child } }
    }

    /// Reads the next 100 ms of samples.
    fn read_samples(&mut self) -> Vec<i16> {
        let mut bytes = [0; SAMPLE_RATE_HZ / 10 * 2];
        self.guard.child.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
        bytes.chunks(2).map(|pair| i16::from_le_bytes([pair[0], pair[1]])).collect()
    }

    fn is_silent(&mut self) -> bool {
        (0..5).all(|_| self.read_samples().iter().all(|&sample| sample == 0))
    }

    /// Asserts that the next sound is within 2% of `expected_hz`. The median period is robust to buffer underruns.
    fn assert_frequency(&mut self, expected_hz: f64) {
        let mut periods = Vec::new();
        wait_until("100 periods are recorded", || {
            let samples = self.read_samples();
            let falling_edges: Vec<_> =
                (1..samples.len()).filter(|&index| samples[index - 1] > 0 && samples[index] <= 0).collect();
            periods.extend(falling_edges.windows(2).map(|pair| pair[1] - pair[0]));
            periods.len() >= 100
        });
        periods.sort();
        let actual_hz = SAMPLE_RATE_HZ as f64 / periods[periods.len() / 2] as f64;
        assert!((actual_hz / expected_hz - 1.0).abs() < 0.02, "expected {expected_hz} Hz, got {actual_hz} Hz");
    }
}

#[test]
fn player_exits_cleanly_without_server() {
    let home_directory = tempdir().unwrap();
    let mut player = PlayerProcess::start(home_directory.path());
    player.send_commands(&[
        "music title",
        "enable true",
        "play hit",
        "await thread-exit",
        "play hit",
        "enable false",
        "enable true",
    ]);
    player.assert_clean_exit();
}

#[test]
#[ignore = "needs pulseaudio"]
fn server_receives_audio_only_while_player_is_enabled() {
    let temp_directory = tempdir().unwrap();
    let home_directory = temp_directory.path();
    let server = start_server(home_directory);
    let mut recorder = Recorder::start(home_directory);
    let mut player = PlayerProcess::start(home_directory);

    player.send_commands(&["play low"]);
    assert!(recorder.is_silent());
    player.send_commands(&["enable true", "play high"]);
    recorder.assert_frequency(880.0);
    wait_until("the effect ends", || recorder.is_silent());
    player.send_commands(&["music drone"]);
    recorder.assert_frequency(329.6);

    player.send_commands(&["enable false", "play high", "music low"]);
    wait_until("the player disconnects", || list_server_objects(home_directory, "sink-inputs").is_empty());
    wait_until("the music ends", || recorder.is_silent());
    player.send_commands(&["await thread-exit", "play high"]);
    assert!(recorder.is_silent());
    player.send_commands(&["enable true"]);
    recorder.assert_frequency(220.0);

    drop(recorder);
    drop(server);
    player.assert_clean_exit();
}

#[test]
#[ignore = "needs pulseaudio"]
fn server_is_discovered_through_each_environment_variable() {
    let temp_directory = tempdir().unwrap();
    let home_directory = temp_directory.path();
    let _server = start_server(home_directory);
    let socket = home_directory.join("socket");
    fs::create_dir_all(home_directory.join("runtime")).unwrap();
    std::os::unix::fs::symlink(&socket, home_directory.join("runtime/native")).unwrap();
    fs::create_dir_all(home_directory.join("config/pulse")).unwrap();
    fs::write(home_directory.join("config/pulse/client.conf"), format!("default-server = {}", socket.display()))
        .unwrap();
    let server_list = format!("unix:{}/missing {}", home_directory.display(), socket.display());
    let variables = [
        ("PULSE_SERVER", server_list.into()),
        ("PULSE_RUNTIME_PATH", home_directory.join("runtime")),
        ("XDG_CONFIG_HOME", home_directory.join("config")),
    ];
    // Without a cookie, the server authenticates by socket credentials. That can race, so each case runs 4 times.
    for (name, value) in variables.iter().cycle().take(12) {
        let mut player = PlayerProcess::start_with_config(home_directory, |command| {
            command.env_remove("PULSE_SERVER").env("HOME", home_directory.join("no-cookie")).env(name, value);
        });
        player.send_commands(&["enable true"]);
        wait_until(&format!("a stream opens with {name}"), || {
            !list_server_objects(home_directory, "sink-inputs").is_empty()
        });
        player.send_commands(&["enable false"]);
        player.assert_clean_exit();
        wait_until("the stream closes", || list_server_objects(home_directory, "sink-inputs").is_empty());
    }
}
