//! The front end for a terminal.

mod event_loop;
#[cfg(unix)]
mod input_decoder;
mod input_message;
mod modes;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod platform;

pub use event_loop::run_terminal_mode;
pub use platform::register_stop_handler;
