//! Audio output. `synth` and `mixer` are device-independent; `pulse` and `native` send their samples to a device.

// On a system with no supported device, nothing requests samples from the mixer.
#![cfg_attr(not(any(target_os = "linux", target_os = "macos", windows)), allow(unused))]

mod mixer;
#[cfg(any(all(target_os = "linux", feature = "alsa"), target_os = "macos", windows))]
mod native;
mod player;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(target_os = "linux")]
mod pulse_config;
mod synth;
#[cfg(test)]
mod tests;

pub use player::AudioPlayer;
