//! Simulation, fair levels and advice: the analysis that the game and the lab share.

pub mod advice;
pub mod fair_level;
pub mod review;
pub mod simulation;
