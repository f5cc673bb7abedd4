//! Times the game and NetHack on a pseudo-terminal in the same run, and prints the screen's tables of `docs/speed.md`.
//!
//! It requires Linux. The NetHack column requires Debian's `nethack-console`.

use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use drawsnear::campaign::{Duels, Run};
use drawsnear::content::{Content, dq1};
use drawsnear::rules::dq1::Hero;
use drawsnear::tui::{App, Key, Options, Shades, Speed};
use portable_pty::{Child, CommandBuilder, PtySize};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GAME_PATH: &str = env!("CARGO_BIN_EXE_drawsnear");
const NETHACK_PATH: &str = "/usr/games/nethack-console";
const DEFAULT_SIZE: PtySize = PtySize { cols: 80, rows: 24, pixel_width: 0, pixel_height: 0 };
const LARGE_SIZE: PtySize = PtySize { cols: 300, rows: 80, ..DEFAULT_SIZE };
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(10);
const IDLE_DURATION: Duration = Duration::from_secs(9);
const STARTUP_SAMPLE_COUNT: u32 = 15;
/// The escape sequence that ends a synchronized update, and so a frame.
const FRAME_END_SEQUENCE: &str = "\x1b[?2026l";

/// The bytes of one read from the pseudo-terminal.
struct OutputChunk {
    arrival_time: Instant,
    bytes: Vec<u8>,
}

/// The output caused by a sequence of keys.
#[derive(Default)]
struct KeyResponse {
    /// For each key that caused output, the time until its first chunk.
    latencies_ms: Vec<f64>,
    byte_count: usize,
}

/// One column of the first table.
#[derive(Clone, Copy)]
struct MenuMetrics {
    first_frame_ms: f64,
    key_latency_ms: f64,
    memory_mib: f64,
    idle_wakeups_per_second: f64,
}

/// A program running on a pseudo-terminal.
struct PtySession {
    child: Box<dyn Child + Send + Sync>,
    input_writer: Box<dyn Write + Send>,
    output_receiver: Receiver<OutputChunk>,
    start_time: Instant,
    _home_directory: TempDir,
}

impl PtySession {
    fn spawn(program_path: &str, arguments: &str, size: PtySize) -> Result<Self> {
        let home_directory = tempfile::tempdir()?;
        let mut command = CommandBuilder::new(program_path);
        command.args(arguments.split_whitespace());
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        command.env_clear();
        command.env("HOME", home_directory.path());
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        let pty_pair = portable_pty::native_pty_system().openpty(size)?;
        let mut output_reader = pty_pair.master.try_clone_reader()?;
        let (output_sender, output_receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(byte_count @ 1..) = output_reader.read(&mut buffer) {
                output_sender
                    .send(OutputChunk { arrival_time: Instant::now(), bytes: buffer[..byte_count].to_vec() })
                    .ok();
            }
        });
        let input_writer = pty_pair.master.take_writer()?;
        let start_time = Instant::now();
        let child = pty_pair.slave.spawn_command(command)?;
        Ok(Self { child, input_writer, output_receiver, start_time, _home_directory: home_directory })
    }

    /// Waits until the output contains `marker`, and returns the milliseconds from the program's start.
    fn wait_for_output(&self, marker: &str) -> Result<f64> {
        let mut output_bytes = Vec::new();
        loop {
            let chunk = self.output_receiver.recv_timeout(OUTPUT_TIMEOUT)?;
            output_bytes.extend(chunk.bytes);
            if output_bytes.windows(marker.len()).any(|window| window == marker.as_bytes()) {
                return Ok((chunk.arrival_time - self.start_time).as_secs_f64() * 1e3);
            }
        }
    }

    /// Discards earlier output, then sends each of `keys` and sleeps for `delay_ms`. An empty key only sleeps.
    fn press_keys(&mut self, keys: &[&str], delay_ms: u64) -> Result<KeyResponse> {
        let mut response = KeyResponse::default();
        while self.output_receiver.try_recv().is_ok() {}
        for key in keys {
            let press_time = Instant::now();
            self.input_writer.write_all(key.as_bytes())?;
            thread::sleep(Duration::from_millis(delay_ms));
            let chunks: Vec<_> = self.output_receiver.try_iter().collect();
            if let Some(first_chunk) = chunks.first() {
                response.latencies_ms.push((first_chunk.arrival_time - press_time).as_secs_f64() * 1e3);
            }
            response.byte_count += chunks.iter().map(|chunk| chunk.bytes.len()).sum::<usize>();
        }
        Ok(response)
    }

    /// Measures a program that is at a menu, whose cursor `cursor_keys` move back and forth.
    fn measure_menu(&mut self, cursor_keys: [&str; 2], first_frame_ms: f64) -> Result<MenuMetrics> {
        let key_latency_ms = compute_median(self.press_keys(&cursor_keys.repeat(30), 40)?.latencies_ms);
        let process_directory = PathBuf::from(format!("/proc/{}", self.child.process_id().unwrap_or_default()));
        let initial_wakeup_count = count_wakeups(&process_directory)?;
        thread::sleep(IDLE_DURATION);
        let memory_mib = read_status_field(&process_directory, "VmRSS")? / 1024.0;
        let idle_wakeup_count = count_wakeups(&process_directory)? - initial_wakeup_count;
        let idle_wakeups_per_second = idle_wakeup_count / IDLE_DURATION.as_secs_f64();
        Ok(MenuMetrics { first_frame_ms, key_latency_ms, memory_mib, idle_wakeups_per_second })
    }
}

impl Drop for PtySession {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

/// Reads the numeric field that starts with `field_prefix` from the `status` file of a process or thread.
fn read_status_field(process_directory: &Path, field_prefix: &str) -> Result<f64> {
    let status_text = fs::read_to_string(process_directory.join("status"))?;
    let value = status_text.lines().find_map(|line| line.strip_prefix(field_prefix)?.split_whitespace().nth(1));
    Ok(value.ok_or_else(|| format!("`status` has no field that starts with `{field_prefix}`"))?.parse()?)
}

/// Sums the voluntary context switches of a process's threads.
fn count_wakeups(process_directory: &Path) -> Result<f64> {
    fs::read_dir(process_directory.join("task"))?.map(|task| read_status_field(&task?.path(), "voluntary_")).sum()
}

fn compute_median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn measure_game(size: PtySize) -> Result<MenuMetrics> {
    let spawn_game = || PtySession::spawn(GAME_PATH, "battle slime --level 1 --seed 1", size);
    let mut startup_times_ms = Vec::new();
    for _ in 0..STARTUP_SAMPLE_COUNT {
        startup_times_ms.push(spawn_game()?.wait_for_output(FRAME_END_SEQUENCE)?);
    }
    let mut session = spawn_game()?;
    session.press_keys(&[""], 4000)?;
    session.measure_menu(["\x1b[B", "\x1b[A"], compute_median(startup_times_ms))
}

/// Each game has a unique player name, because a killed game leaves a lock or a save file.
fn spawn_nethack(game_index: u32) -> Result<PtySession> {
    PtySession::spawn(NETHACK_PATH, &format!("-u b{}x{game_index}-Val-Hum-Fem-Law", process::id()), DEFAULT_SIZE)
}

fn quit_nethack(mut session: PtySession) {
    // The write fails if NetHack exits before the last key.
    session.press_keys(&["\x1b", "\x1b", "\x1b", "#quit\r", "y", "q", "q", " ", " ", " "], 30).ok();
}

fn measure_nethack() -> Result<MenuMetrics> {
    let mut startup_times_ms = Vec::new();
    for game_index in 0..STARTUP_SAMPLE_COUNT {
        let session = spawn_nethack(game_index)?;
        let startup_time_ms = session.wait_for_output("Dlvl");
        quit_nethack(session);
        startup_times_ms.push(startup_time_ms?);
    }
    let mut session = spawn_nethack(STARTUP_SAMPLE_COUNT)?;
    session.press_keys(&["", "\r", "\r", "\r", ";", " "], 300)?;
    let metrics = session.measure_menu(["l", "h"], compute_median(startup_times_ms))?;
    quit_nethack(session);
    Ok(metrics)
}

/// Returns the output in KB per second while the hero walks back and forth, one step per `step_interval_ms`.
fn measure_walking_output(step_interval_ms: u64) -> Result<f64> {
    let mut session = PtySession::spawn(GAME_PATH, "--seed 1 --pack benches/screen.toml", DEFAULT_SIZE)?;
    session.press_keys(&[&["", "j"][..], &["\r"; 7], &["\x1b", "l", "l", "l"]].concat(), 200)?;
    let step_keys = ["l", "h"].repeat(2000 / step_interval_ms as usize);
    let byte_count = session.press_keys(&step_keys, step_interval_ms)?.byte_count;
    assert!(byte_count > 100_000, "expected over 100,000 bytes of output from walking, got {byte_count}");
    Ok(byte_count as f64 / (step_keys.len() as u64 * step_interval_ms) as f64)
}

/// Returns the output in KB in the busiest second of a fight in which the screen shakes every round.
fn measure_shake_output() -> Result<f64> {
    let arguments = "battle golem --level 30 --seed 1 --strategy run --agility 0 --armor none";
    let mut session = PtySession::spawn(GAME_PATH, arguments, DEFAULT_SIZE)?;
    session.press_keys(&["x"], 1000)?;
    let mut bytes_per_100_ms = Vec::new();
    for _ in 0..100 {
        bytes_per_100_ms.push(session.press_keys(&[""], 100)?.byte_count);
    }
    let max_bytes_per_second = bytes_per_100_ms.windows(10).map(|window| window.iter().sum::<usize>()).max();
    Ok(max_bytes_per_second.unwrap_or(0) as f64 / 1e3)
}

/// Returns this process's growth in MiB between the 1,000th and the 10,000th battle that it plays and draws.
fn measure_memory_growth() -> Result<f64> {
    let content: &Content = Box::leak(Box::new(Content::built_in()?));
    let fights = vec![dq1::Fight { rest: true, ..dq1::Fight::against(content.names.find("wolf")?) }; 10_001];
    let mut app = App::new(content, Options { speed: Speed::Instant, ..Options::default() });
    app.start(Run::Duels(Duels::new(content, &fights, None, Hero::at_level(&content.dq1, 12, None), false, 1)));
    let mut frame = Buffer::empty(Rect::new(0, 0, DEFAULT_SIZE.cols, DEFAULT_SIZE.rows));
    let mut play_until = |counter_text: &str| {
        while !frame.content.iter().map(|cell| cell.symbol()).collect::<String>().contains(counter_text) {
            app.key(Key::Confirm);
            app.draw(&mut frame, Shades::Many);
        }
    };
    let read_memory_kib = || read_status_field(Path::new("/proc/self"), "VmRSS");
    play_until(" 1000/");
    let initial_memory_kib = read_memory_kib()?;
    play_until(" 10000/");
    Ok((read_memory_kib()? - initial_memory_kib) / 1024.0)
}

fn print_menu_table() -> Result<()> {
    let default_metrics = measure_game(DEFAULT_SIZE)?;
    let large_metrics = measure_game(LARGE_SIZE)?;
    let nethack_metrics = if Path::new(NETHACK_PATH).exists() { Some(measure_nethack()?) } else { None };
    let print_row = |label: &str, get_metric: fn(MenuMetrics) -> f64| {
        let default_value = get_metric(default_metrics);
        let large_value = get_metric(large_metrics);
        let nethack_value = nethack_metrics.map(get_metric);
        let nethack_text = nethack_value.map_or_default(|value| format!("{value:.2}"));
        let ratio_text =
            nethack_value.filter(|&value| value > 0.0).map_or_default(|value| format!("{:.2}×", default_value / value));
        println!("| {label} | {default_value:.2} | {nethack_text} | {ratio_text} | {large_value:.2} |");
    };
    println!("| At a duel's menu | 80×24 | NetHack | Ratio | 300×80 |\n|---|---|---|---|---|");
    print_row("First frame, ms", |metrics| metrics.first_frame_ms);
    print_row("Key to output, ms", |metrics| metrics.key_latency_ms);
    print_row("Memory, MiB", |metrics| metrics.memory_mib);
    print_row("Idle wake-ups a second", |metrics| metrics.idle_wakeups_per_second);
    Ok(())
}

fn main() -> Result<()> {
    print_menu_table()?;
    println!("\n| In play at 80×24 | |\n|---|---|");
    println!("| Output in the busiest second of a fight with shakes | {:.0} KB |", measure_shake_output()?);
    println!("| Output while walking, a step every 150 ms | {:.0} KB a second |", measure_walking_output(150)?);
    println!(
        "| Output while walking with the key held, every 30 ms | {:.0} KB a second |",
        measure_walking_output(30)?
    );
    println!("| Memory gained from battle 1,000 to battle 10,000 | {:.2} MiB |", measure_memory_growth()?);
    Ok(())
}
