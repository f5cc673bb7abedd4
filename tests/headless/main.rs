//! Tests that need no terminal. They form one binary, so that the library is linked once.

#[path = "../support/engine/mod.rs"]
mod support;

mod actions;
mod battle_end;
mod debug_view;
mod duel;
mod encounters;
mod enemy_sets;
mod extreme_values;
mod grid;
mod hooks;
mod idols;
mod lifecycle;
mod monster_actions;
mod mutations;
mod random_fights;
mod random_patterns;
mod scenarios;
mod solver_consistency;
mod tactical_balance;
mod tactics;
mod targeting;
mod turn_systems;
mod vectors;
