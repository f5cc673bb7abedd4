//! Input, signals and job control on Unix.
//!
//! crossterm's reader is not used: it spins on a closed terminal, leaves input unread after 1 KB, and parses Esc and
//! the next key as one event.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::mpsc::{SendError, Sender};
use std::thread;
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::select::{FdSet, select};
use nix::sys::signal::{self, SigSet, Signal};
use nix::sys::time::{TimeVal, TimeValLike};
use nix::unistd;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;

use super::input_decoder::InputDecoder;
use super::input_message::InputMessage;

pub const HAS_JOB_CONTROL: bool = true;
const STOP_SIGNALS: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// How often a process in the background tries to read again.
const BACKGROUND_RETRY_INTERVAL: Duration = Duration::from_millis(20);

/// Calls `handle_signal` instead of terminating on one of [`STOP_SIGNALS`], so that the game can be saved.
pub fn register_stop_handler(handle_signal: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(STOP_SIGNALS)?;
    thread::spawn(move || {
        for _ in signals.forever() {
            handle_signal();
        }
    });
    Ok(())
}

pub fn spawn_input_threads(sender: Sender<InputMessage>) -> io::Result<()> {
    // SIGTSTP is waited for and not handled, so it keeps its default action for `suspend_process`. With SIGTTIN
    // blocked, a read from the background fails and does not stop a process that is trying to exit.
    SigSet::from_iter([Signal::SIGTSTP, Signal::SIGTTIN]).thread_block()?;
    let suspend_sender = sender.clone();
    thread::spawn(move || forward_suspend_signals(&suspend_sender));

    let signals = Signals::new(STOP_SIGNALS.into_iter().chain([SIGCONT, SIGWINCH]))?;
    let signal_sender = sender.clone();
    thread::spawn(move || forward_signals(signals, &signal_sender));

    thread::spawn(move || {
        read_events(&sender);
        sender.send(InputMessage::Stop)
    });
    Ok(())
}

fn forward_suspend_signals(sender: &Sender<InputMessage>) -> Result<(), SendError<InputMessage>> {
    while SigSet::from(Signal::SIGTSTP).wait().is_ok() {
        sender.send(InputMessage::Suspend)?;
    }
    Ok(())
}

fn forward_signals(mut signals: Signals, sender: &Sender<InputMessage>) -> Result<(), SendError<InputMessage>> {
    for signal in signals.forever() {
        sender.send(match signal {
            SIGCONT => InputMessage::Resume,
            SIGWINCH => InputMessage::Resize,
            _ => InputMessage::Stop,
        })?;
    }
    Ok(())
}

/// Returns when the terminal has closed.
fn read_events(sender: &Sender<InputMessage>) {
    let mut decoder = InputDecoder::default();
    // The descriptor is duplicated because `Stdin` would buffer bytes, which `select` cannot detect.
    let Ok(mut terminal) = io::stdin().as_fd().try_clone_to_owned().map(File::from) else { return };
    let mut read_buffer = [0; 4096];
    loop {
        // A thread that is blocked in `read` could consume the shell's input while the job is being stopped.
        let events = match wait_for_input(&terminal, decoder.get_timeout()) {
            Ok(0) => decoder.flush(),
            Err(Errno::EINTR) => continue,
            _ => match terminal.read(&mut read_buffer) {
                Ok(0) => return,
                Ok(byte_count) => decoder.decode(&read_buffer[..byte_count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(_) if terminal.is_terminal() => {
                    thread::sleep(BACKGROUND_RETRY_INTERVAL);
                    continue;
                }
                Err(_) => return,
            },
        };
        if !events.is_empty() && sender.send(InputMessage::Events(events)).is_err() {
            return;
        }
    }
}

/// Returns 0 if `timeout` expires with no input. It uses `select`, because `poll` fails on some terminals on macOS.
fn wait_for_input(terminal: &File, timeout: Option<Duration>) -> nix::Result<i32> {
    let mut descriptors = FdSet::new();
    descriptors.insert(terminal.as_fd());
    let mut timeout = timeout.map(|timeout| TimeVal::milliseconds(timeout.as_millis() as i64));
    // Without a count, `select` scans all 1,024 descriptors for the highest, which delays each key.
    select(terminal.as_raw_fd() + 1, &mut descriptors, None, None, timeout.as_mut())
}

/// A terminal that is not the controlling one has no foreground, and can always be used.
pub fn is_in_foreground() -> bool {
    unistd::tcgetpgrp(io::stdin()).ok().is_none_or(|process_group| process_group == unistd::getpgrp())
}

/// Stops the whole job at once, as the terminal would for Ctrl-Z.
pub fn suspend_process_group() {
    send_suspend_signal(|| signal::killpg(unistd::getpgrp(), Signal::SIGTSTP));
}

pub fn suspend_process() {
    send_suspend_signal(|| signal::raise(Signal::SIGTSTP));
}

/// Returns when the process is continued; or at once, if there is no shell that could continue it.
fn send_suspend_signal(send_signal: impl FnOnce() -> nix::Result<()>) {
    let signals = SigSet::from(Signal::SIGTSTP);
    if signals.thread_unblock().is_ok() {
        send_signal().ok();
    }
    signals.thread_block().ok();
}
