//! End-to-end tests: the binary on the command line and on a pseudo-terminal, and `App` on a fake clock.

#[path = "../support/mod.rs"]
mod support;

mod balance;
mod battle_screen;
mod check;
mod closed_pipe;
mod defaults;
mod doc_examples;
mod input_fuzzing;
mod journey_rules;
mod journey_screen;
mod lab;
mod localization;
mod mouse;
mod outcome_consistency;
mod pack_lints;
mod pack_loading;
mod pack_templates;
mod plain_mode;
mod png_sprites;
mod resume;
mod save_retention;
mod saves;
mod scaling;
mod schema;
mod screen_snapshots;
mod settings;
mod tactics_screen;
mod untrusted_packs;

#[cfg(unix)]
mod color_depth;
#[cfg(unix)]
mod doc_commands;
#[cfg(unix)]
mod duel_terminal;
#[cfg(unix)]
mod file_system;
#[cfg(unix)]
mod journey_terminal;
#[cfg(unix)]
mod party_terminal;
#[cfg(unix)]
mod preview;
#[cfg(unix)]
mod replay;
#[cfg(unix)]
mod terminal_conventions;
#[cfg(unix)]
mod terminal_lifecycle;
