//! Pictures and descriptions of game objects that several screens show.

pub mod backdrop;
pub mod descriptions;
pub mod gallery;
pub mod monster;
pub mod pose_badge;
pub mod scene;
pub mod square_colors;
pub mod terrain;
