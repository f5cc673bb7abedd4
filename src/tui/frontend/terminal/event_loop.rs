//! The event loop, which sleeps until there is input or the frame is due to change.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, panic, process};

use crossterm::event::Event;
use crossterm::{style, terminal};
use termprofile::TermProfile;

use super::input_message::InputMessage;
use super::modes::{enter_raw_mode, restore_terminal};
use super::platform;
use crate::sound::AudioPlayer;
use crate::storage::ColorMode;
use crate::tui::app::App;
use crate::tui::frontend::environment::detect_color_profile;
use crate::tui::frontend::frame_writer::FrameWriter;
use crate::tui::input::keys::Key;
use crate::tui::render::color_reducer::ColorReducer;

/// The maximum time for which pending events delay the next frame, or a Ctrl-C that is queued behind them.
const INPUT_TIME_LIMIT: Duration = Duration::from_millis(200);
/// How long a process that has released the terminal waits for a signal, before it resumes or suspends itself again.
const SIGNAL_TIMEOUT: Duration = Duration::from_millis(100);
const PANIC_EXIT_CODE: i32 = 101;

/// Runs `app` until the player quits. It restores the terminal on every exit path, including errors and panics.
pub fn run_terminal_mode(app: &mut App) -> io::Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "the game needs a terminal to play in; without one, add --plain to play in lines of text",
        ));
    }
    install_panic_hook();
    let (sender, receiver) = mpsc::channel();
    platform::spawn_input_threads(sender)?;
    let mut event_loop = EventLoop {
        app,
        receiver,
        pending_events: VecDeque::new(),
        frame_writer: FrameWriter::new(),
        terminal_size: (0, 0),
        last_tick_time: Instant::now(),
        has_terminal: false,
    };
    let result = event_loop.run();
    // A closed terminal ends the loop without a key, and the game must still be saved.
    event_loop.app.key(Key::Quit);
    event_loop.release_terminal();
    result
}

fn install_panic_hook() {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic_info| {
        restore_terminal();
        report_panic(panic_info);
        // After a panic on another thread, the event loop must not keep drawing over the shell.
        process::exit(PANIC_EXIT_CODE);
    }));
}

fn resolve_color_profile(color_mode: ColorMode, detected_profile: TermProfile) -> TermProfile {
    match color_mode {
        ColorMode::Auto => detected_profile,
        ColorMode::Truecolor => TermProfile::TrueColor,
        ColorMode::Ansi256 => TermProfile::Ansi256,
        ColorMode::Ansi16 => TermProfile::Ansi16,
        ColorMode::Off => TermProfile::NoColor,
    }
}

struct EventLoop<'a> {
    app: &'a mut App,
    receiver: Receiver<InputMessage>,
    /// Received, but not handled yet.
    pending_events: VecDeque<Event>,
    frame_writer: FrameWriter,
    terminal_size: (u16, u16),
    last_tick_time: Instant,
    /// Whether the terminal is in the game's modes.
    has_terminal: bool,
}

impl EventLoop<'_> {
    fn run(&mut self) -> io::Result<()> {
        // The settings override `NO_COLOR`, so crossterm must not disable color by itself.
        style::force_color_output(true);
        let detected_profile = detect_color_profile();
        let mut color_reducer = ColorReducer::new(detected_profile, self.app.options().is_ascii_only);
        let mut audio_player = AudioPlayer::new(Arc::clone(self.app.content()));
        self.acquire_terminal()?;
        while !self.app.has_quit() {
            self.app.update_audio(&mut audio_player);
            let profile = resolve_color_profile(self.app.options().settings.color_mode, detected_profile);
            if profile != color_reducer.profile {
                color_reducer = ColorReducer::new(profile, self.app.options().is_ascii_only);
            }
            let timeout = if self.has_terminal { self.draw_frame(&mut color_reducer)? } else { SIGNAL_TIMEOUT };
            let first_message = self.wait_for_message(timeout);
            if self.has_terminal {
                self.tick_app();
            } else if first_message.is_none() {
                self.resume_or_suspend()?;
            }
            let messages: Vec<_> = first_message.into_iter().chain(self.receiver.try_iter()).collect();
            for message in messages {
                self.handle_message(message)?;
            }
            self.handle_events()?;
        }
        Ok(())
    }

    /// `None` after `timeout`. It does not block while events are pending.
    fn wait_for_message(&self, timeout: Duration) -> Option<InputMessage> {
        match self.receiver.recv_timeout(if self.pending_events.is_empty() { timeout } else { Duration::ZERO }) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Disconnected) => Some(InputMessage::Stop),
            Err(RecvTimeoutError::Timeout) => None,
        }
    }

    fn tick_app(&mut self) {
        let now = Instant::now();
        self.app.tick(now - self.last_tick_time);
        self.last_tick_time = now;
    }

    /// Acquires the terminal if the process is in the foreground, and suspends the process otherwise.
    fn resume_or_suspend(&mut self) -> io::Result<()> {
        self.acquire_terminal()?;
        if !self.has_terminal {
            platform::suspend_process();
        }
        Ok(())
    }

    /// Writes a frame if the rate limit allows one, and returns the time until the next frame is due.
    fn draw_frame(&mut self, color_reducer: &mut ColorReducer) -> io::Result<Duration> {
        let delay = self.frame_writer.get_frame_delay();
        if !delay.is_zero() {
            return Ok(delay);
        }
        self.frame_writer.write_frame(&mut io::stdout().lock(), self.terminal_size, |frame| {
            let focus_position = self.app.draw(frame, color_reducer.get_color_depth());
            color_reducer.reduce_frame(frame);
            focus_position
        })?;
        Ok(self.app.get_redraw_delay().saturating_sub(self.last_tick_time.elapsed()))
    }

    fn handle_message(&mut self, message: InputMessage) -> io::Result<()> {
        match message {
            InputMessage::Events(events) => self.pending_events.extend(events),
            InputMessage::Stop => {
                // Keys that arrived before the terminal closed are still handled.
                self.handle_events()?;
                self.app.key(Key::Quit);
            }
            _ if self.app.has_quit() => {}
            InputMessage::Resize => self.force_redraw()?,
            InputMessage::Resume => self.acquire_terminal()?,
            InputMessage::Suspend => self.suspend(platform::suspend_process),
        }
        Ok(())
    }

    /// Handles the pending events before the next frame, so that input does not lag on a slow connection.
    fn handle_events(&mut self) -> io::Result<()> {
        let deadline = Instant::now() + INPUT_TIME_LIMIT;
        let had_events = !self.pending_events.is_empty();
        while !self.app.has_quit()
            && Instant::now() < deadline
            && let Some(event) = self.pending_events.pop_front()
        {
            self.handle_event(event)?;
        }
        if self.pending_events.iter().any(|event| self.get_key(event) == Some(Key::Quit)) {
            self.app.key(Key::Quit);
        } else if had_events && self.app.options().should_save_after_every_key {
            self.app.save();
        }
        Ok(())
    }

    fn handle_event(&mut self, event: Event) -> io::Result<()> {
        match (self.get_key(&event), event) {
            (Some(Key::Suspend), _) if platform::HAS_JOB_CONTROL => {
                self.pending_events.clear();
                self.suspend(platform::suspend_process_group);
            }
            (Some(Key::Repaint), _) => self.force_redraw()?,
            (_, Event::Key(key_event)) => self.app.handle_key_event(key_event),
            (_, Event::Mouse(mouse_event)) => self.app.handle_mouse_event(mouse_event),
            (_, Event::Paste(text)) => self.app.handle_paste(&text),
            _ => {}
        }
        Ok(())
    }

    /// The game is saved first, since a stopped job is often killed.
    fn suspend(&mut self, send_signal: fn()) {
        self.app.save();
        self.release_terminal();
        send_signal();
    }

    fn get_key(&self, event: &Event) -> Option<Key> {
        Key::from_event(event.as_key_event()?, &self.app.options().settings)
    }

    fn force_redraw(&mut self) -> io::Result<()> {
        self.frame_writer = FrameWriter::new();
        self.terminal_size = terminal::size()?;
        Ok(())
    }

    /// Sets the terminal's modes and forces a redraw, unless the process is in the background.
    fn acquire_terminal(&mut self) -> io::Result<()> {
        if !platform::is_in_foreground() {
            self.release_terminal();
            return Ok(());
        }
        self.has_terminal = true;
        self.last_tick_time = Instant::now();
        enter_raw_mode()?;
        self.force_redraw()
    }

    fn release_terminal(&mut self) {
        if mem::take(&mut self.has_terminal) {
            restore_terminal();
        }
    }
}
