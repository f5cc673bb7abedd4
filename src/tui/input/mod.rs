//! Keyboard and mouse input, translated to [`Key`](keys::Key)s.

pub mod keys;
pub mod mouse;
