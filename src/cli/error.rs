//! The error type of every command.

use std::fmt::Display;
use std::io;

use crate::document::{Diagnostic, LoadError};
use crate::solver::SolverError;

pub type CliResult<T = ()> = Result<T, CliError>;

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error(transparent)]
    Input(#[from] LoadError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Solver(#[from] SolverError),
    #[error(transparent)]
    Usage(#[from] clap::Error),
    /// The command has printed its own failure, so only the exit status remains to be set.
    #[error("")]
    AlreadyReported,
}

impl CliError {
    pub fn new(message: impl Display) -> Self {
        LoadError::new(message).into()
    }
}

impl From<Diagnostic> for CliError {
    fn from(diagnostic: Diagnostic) -> Self {
        LoadError::from(diagnostic).into()
    }
}

impl From<Vec<Diagnostic>> for CliError {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        LoadError::from(diagnostics).into()
    }
}
