//! Drives the binary on a pseudo-terminal. Tests wait for screen contents, never for a fixed duration.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtyPair, PtySize};
use ratatui::layout::Position;

use super::process::{BINARY_PATH, TIMEOUT, send_signal};
use super::sandbox::Sandbox;
use super::screen::{MAX_MENU_ROWS, SCREEN_HEIGHT, SCREEN_WIDTH, find_text_position, has_word_prefix, read_menu_label};

pub const ENTER: &str = "\r";
pub const ESCAPE: &str = "\x1b";
pub const BACKSPACE: &str = "\x7f";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const CTRL_C: &str = "\x03";
pub const CTRL_L: &str = "\x0c";
pub const CTRL_Z: &str = "\x1a";

/// Shell commands that print `in the shell` followed by `FRAME_TERMINATOR`, so that a test can wait for the text, and
/// then block until Enter.
pub const SHELL_PROMPT_SCRIPT: &str = r"printf 'in the shell\033[?2026l'; read line";
/// The escape sequence that ends a synchronized update.
const FRAME_TERMINATOR: &[u8] = b"\x1b[?2026l";
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Kills the child on drop, so that a failed test leaves no process running.
struct ChildGuard {
    child: Box<dyn Child + Send + Sync>,
}

impl ChildGuard {
    #[track_caller]
    fn wait_for_exit(&mut self) -> u32 {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(status) = self.child.try_wait().unwrap() {
                return status.exit_code();
            }
            assert!(Instant::now() < deadline, "the process did not exit within {TIMEOUT:?}");
            std::thread::sleep(EXIT_POLL_INTERVAL);
        }
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) && self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

fn format_termios_flags(master: &dyn MasterPty) -> String {
    let termios = master.get_termios().unwrap();
    format!("{:?}", (termios.input_flags, termios.output_flags, termios.local_flags))
}

/// Forwards the terminal's output until it ends or the returned receiver is dropped.
fn spawn_reader_thread(master: &dyn MasterPty) -> Receiver<Vec<u8>> {
    let mut reader = master.try_clone_reader().unwrap();
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 1 << 14];
        while let Ok(byte_count @ 1..) = reader.read(&mut buffer) {
            if sender.send(buffer[..byte_count].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

#[derive(PartialEq)]
struct FocusedRow {
    arrow_position: Position,
    label: String,
}

#[derive(Debug, PartialEq)]
pub struct CellColors {
    foreground: vt100::Color,
    background: vt100::Color,
}

pub struct PtySession {
    process: ChildGuard,
    master: Box<dyn MasterPty + Send>,
    input_writer: Box<dyn Write + Send>,
    output_receiver: Receiver<Vec<u8>>,
    unparsed_output: Vec<u8>,
    parsed_output: Vec<u8>,
    parser: vt100::Parser,
    initial_termios_flags: String,
}

impl PtySession {
    /// Spawns `drawsnear` at 80×24, with `arguments` split at whitespace.
    pub fn spawn(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::spawn_with_environment(sandbox, arguments, &[])
    }

    pub fn spawn_with_environment(sandbox: &Sandbox, arguments: &str, variables: &[(&str, &str)]) -> Self {
        Self::spawn_with(sandbox, arguments, |command| {
            for (name, value) in variables {
                command.env(name, value);
            }
        })
    }

    /// Spawns a shell with job control. In `script`, `$0` is the path of the binary.
    pub fn spawn_shell(sandbox: &Sandbox, script: &str) -> Self {
        Self::spawn_with(sandbox, "", |command| {
            command.get_argv_mut().splice(..0, ["/bin/sh", "-c", &format!("set -m; {script}")].map(Into::into));
        })
    }

    /// Runs the test `test_name` in a child process, in which the environment variable `marker_variable` is set.
    pub fn spawn_test(sandbox: &Sandbox, test_name: &str, marker_variable: &str) -> Self {
        Self::spawn_with(sandbox, &format!("{test_name} --nocapture"), |command| {
            command.get_argv_mut()[0] = std::env::current_exe().unwrap().into();
            command.env(marker_variable, "1");
        })
    }

    pub fn spawn_with(sandbox: &Sandbox, arguments: &str, configure_command: impl FnOnce(&mut CommandBuilder)) -> Self {
        let mut command = CommandBuilder::new(BINARY_PATH);
        command.args(arguments.split_whitespace());
        command.cwd(sandbox.get_root_path());
        command.env_clear();
        command.env("TERM", "xterm-256color");
        for (name, value) in sandbox.list_environment_variables() {
            command.env(name, value);
        }
        configure_command(&mut command);

        let size = PtySize { rows: SCREEN_HEIGHT, cols: SCREEN_WIDTH, ..PtySize::default() };
        let PtyPair { master, slave } = portable_pty::native_pty_system().openpty(size).unwrap();
        let initial_termios_flags = format_termios_flags(&*master);
        Self {
            process: ChildGuard { child: slave.spawn_command(command).unwrap() },
            output_receiver: spawn_reader_thread(&*master),
            input_writer: master.take_writer().unwrap(),
            master,
            unparsed_output: Vec::new(),
            parsed_output: Vec::new(),
            parser: vt100::Parser::new(SCREEN_HEIGHT.try_into().unwrap(), SCREEN_WIDTH.try_into().unwrap(), 0),
            initial_termios_flags,
        }
    }

    pub fn get_process_id(&self) -> u32 {
        self.process.child.process_id().unwrap()
    }

    pub fn get_terminal_state(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn get_screen_text(&self) -> String {
        Vec::from_iter(self.parser.screen().rows(0, SCREEN_WIDTH)).join("\n")
    }

    /// All output up to the current frame, including escape sequences.
    pub fn get_raw_output(&self) -> String {
        String::from_utf8_lossy(&self.parsed_output).into_owned()
    }

    pub fn get_cursor_position(&self) -> Position {
        let (y, x) = self.parser.screen().cursor_position();
        Position::new(x, y)
    }

    /// The colors of the cells in the first `row_count` rows.
    pub fn list_cell_colors(&self, row_count: u16) -> Vec<CellColors> {
        let screen = self.parser.screen();
        let cells = (0..row_count).flat_map(|y| (0..SCREEN_WIDTH).filter_map(move |x| screen.cell(y, x)));
        cells.map(|cell| CellColors { foreground: cell.fgcolor(), background: cell.bgcolor() }).collect()
    }

    /// Whether any terminal mode differs from its state before the process started.
    pub fn is_terminal_modified(&self) -> bool {
        let screen = self.parser.screen();
        screen.alternate_screen()
            || screen.hide_cursor()
            || screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None
            || screen.mouse_protocol_encoding() != vt100::MouseProtocolEncoding::Default
            || format_termios_flags(&*self.master) != self.initial_termios_flags
    }

    /// The cursor follows the focus. Returns `None` if no menu is active, or while its arrow blinks off.
    fn find_focused_row(&self) -> Option<FocusedRow> {
        let arrow_position = self.get_cursor_position();
        let symbol = self.parser.screen().cell(arrow_position.y, arrow_position.x)?.contents();
        let label = read_menu_label(&self.get_screen_text(), arrow_position);
        matches!(symbol, "▶" | ">").then_some(FocusedRow { arrow_position, label })
    }

    fn is_row_focused(&self, label: &str) -> bool {
        self.find_focused_row().is_some_and(|row| has_word_prefix(&row.label, label))
    }

    pub fn press_keys(&mut self, keys: &str) -> &mut Self {
        self.input_writer.write_all(keys.as_bytes()).unwrap();
        self.input_writer.flush().unwrap();
        self
    }

    /// Waits for a menu and for the text `label`, then moves the focus down to the row with that label.
    ///
    /// If the previous screen also contains `label`, the caller must first wait for the new screen.
    #[track_caller]
    pub fn focus_row(&mut self, label: &str) -> &mut Self {
        let description = format!("the menu row `{label}`");
        self.wait_for_state(&description, |session| {
            session.find_focused_row().is_some() && session.get_screen_text().contains(label)
        });
        for _ in 0..MAX_MENU_ROWS {
            if self.is_row_focused(label) {
                return self;
            }
            let previous_row = self.find_focused_row();
            self.press_keys(DOWN).wait_for_state(&description, |session| {
                let row = session.find_focused_row();
                row.is_some() && row != previous_row
            });
        }
        panic!("no active menu has the row `{label}`:\n{}", self.get_screen_text());
    }

    /// Focuses the menu row `label`, and presses Enter.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        self.focus_row(label).press_keys(ENTER)
    }

    /// Like `select`, but the row `label` must get the focus without any arrow key.
    #[track_caller]
    pub fn select_default(&mut self, label: &str) -> &mut Self {
        self.wait_for_state(&format!("the focus on `{label}`"), |session| session.is_row_focused(label))
            .press_keys(ENTER)
    }

    /// Waits for `expected_text`, and presses Enter.
    #[track_caller]
    pub fn dismiss_page(&mut self, expected_text: &str) -> &mut Self {
        self.wait_for_text(expected_text).press_keys(ENTER)
    }

    /// Waits for `text`, then sends a press and a release of the left button at its position.
    #[track_caller]
    pub fn click_text(&mut self, text: &str) -> &mut Self {
        let Position { x, y } = find_text_position(&self.wait_for_text(text).get_screen_text(), text).unwrap();
        self.press_keys(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    pub fn resize_terminal(&mut self, width: u16, height: u16) -> &mut Self {
        self.master.resize(PtySize { rows: height, cols: width, ..PtySize::default() }).unwrap();
        self
    }

    pub fn send_signal(&mut self, signal_name: &str) -> &mut Self {
        send_signal(self.get_process_id(), signal_name);
        self
    }

    fn parse_output(&mut self, byte_count: usize) {
        self.parser.process(&self.unparsed_output[..byte_count]);
        self.parsed_output.extend(self.unparsed_output.drain(..byte_count));
    }

    /// Parses the next complete frame. At the end of the output, parses the remainder and returns `false`.
    #[track_caller]
    fn read_next_frame(&mut self, deadline: Instant, description: &str) -> bool {
        loop {
            assert!(Instant::now() < deadline, "timed out waiting for {description}:\n{}", self.get_screen_text());
            let mut windows = self.unparsed_output.windows(FRAME_TERMINATOR.len());
            if let Some(terminator_index) = windows.position(|bytes| bytes == FRAME_TERMINATOR) {
                self.parse_output(terminator_index + FRAME_TERMINATOR.len());
                return true;
            }
            match self.output_receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.unparsed_output.extend(bytes),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.parse_output(self.unparsed_output.len());
                    return false;
                }
            }
        }
    }

    /// `description` names the awaited state in the failure message.
    #[track_caller]
    fn wait_for_state(&mut self, description: &str, mut predicate: impl FnMut(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + TIMEOUT;
        while !predicate(self) {
            let has_frame = self.read_next_frame(deadline, description);
            assert!(has_frame, "the process exited before {description}:\n{}", self.get_screen_text());
        }
        self
    }

    /// Calls `predicate` on the current frame and on every later frame, skipping none, until it returns `true`.
    #[track_caller]
    pub fn wait_until(&mut self, mut predicate: impl FnMut(&str) -> bool) -> &mut Self {
        self.wait_for_state("a matching frame", |session| predicate(&session.get_screen_text()))
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) -> &mut Self {
        self.wait_for_state(&format!("the text `{text}`"), |session| session.get_screen_text().contains(text))
    }

    #[track_caller]
    pub fn wait_until_hidden(&mut self, text: &str) -> &mut Self {
        self.wait_for_state(&format!("a frame without `{text}`"), |session| !session.get_screen_text().contains(text))
    }

    #[track_caller]
    pub fn wait_for_background_color(&mut self, red: u8, green: u8, blue: u8) -> &mut Self {
        let color = vt100::Color::Rgb(red, green, blue);
        self.wait_for_state(&format!("the color {color:?}"), |session| {
            session.list_cell_colors(SCREEN_HEIGHT).iter().any(|cell| cell.background == color)
        })
    }

    #[track_caller]
    pub fn wait_for_raw_output(&mut self, predicate: impl Fn(&str) -> bool) -> &mut Self {
        self.wait_for_state("matching output", |session| predicate(&session.get_raw_output()))
    }

    /// Parses all remaining output, and returns the exit code.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> u32 {
        let deadline = Instant::now() + TIMEOUT;
        while self.read_next_frame(deadline, "the process to exit") {}
        self.process.wait_for_exit()
    }

    /// Closes the master side, as closing a terminal window does, and returns the exit code.
    #[track_caller]
    pub fn close_terminal(self) -> u32 {
        let Self { mut process, master, input_writer, output_receiver, .. } = self;
        // The reader thread closes its descriptor at the next frame, when its send fails.
        drop((master, input_writer, output_receiver));
        process.wait_for_exit()
    }

    /// Like `close_terminal`, for a screen with no animation: Ctrl-L forces the frame that unblocks the reader thread.
    #[track_caller]
    pub fn close_idle_terminal(self) -> u32 {
        let Self { mut process, master, mut input_writer, output_receiver, .. } = self;
        drop(output_receiver);
        input_writer.write_all(CTRL_L.as_bytes()).unwrap();
        input_writer.flush().unwrap();
        drop((master, input_writer));
        process.wait_for_exit()
    }
}
