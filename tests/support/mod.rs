//! Drivers, fixtures and assertions that the end-to-end tests share.

pub mod app_driver;
pub mod assertions;
pub mod diagnostics;
pub mod fixtures;
pub mod json;
pub mod process;
#[cfg(unix)]
pub mod pty;
pub mod sandbox;
pub mod screen;
