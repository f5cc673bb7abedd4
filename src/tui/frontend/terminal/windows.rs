//! Input on a platform with no signals and no job control.

use std::io;
use std::sync::mpsc::Sender;

use crossterm::event::{self, Event};

use super::input_message::InputMessage;

pub const HAS_JOB_CONTROL: bool = false;

pub fn register_stop_handler(_handle_signal: impl Fn() + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub fn spawn_input_threads(sender: Sender<InputMessage>) -> io::Result<()> {
    std::thread::spawn(move || {
        while let Ok(event) = event::read() {
            let message = match event {
                Event::Resize(..) => InputMessage::Resize,
                _ => InputMessage::Events(vec![event]),
            };
            sender.send(message).ok();
        }
        sender.send(InputMessage::Stop)
    });
    Ok(())
}

pub fn is_in_foreground() -> bool {
    true
}

pub fn suspend_process_group() {}

pub fn suspend_process() {}
