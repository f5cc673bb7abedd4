//! What the input and signal threads send to the event loop.

use crossterm::event::Event;

#[cfg_attr(not(unix), allow(dead_code, reason = "there is no job control"))]
pub enum InputMessage {
    /// The events of one read.
    Events(Vec<Event>),
    /// The window has a new size.
    Resize,
    /// The process has been asked to suspend itself.
    Suspend,
    /// The process has been continued.
    Resume,
    /// A termination signal has arrived, or the terminal has closed.
    Stop,
}
