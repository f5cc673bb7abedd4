//! A limit on the solver's work. It counts operations instead of time, so that results are deterministic.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::error::SolverError;

/// The operations charged for one cell of a prompt, in addition to one per damage value of an attack.
pub(super) const OPERATIONS_PER_CELL: usize = 40;

/// The operations that the solver may still perform. One operation is about one multiply-add on a state.
#[derive(Debug)]
pub struct Budget {
    remaining_operations: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Budget {
    pub fn new(operation_count: u64) -> Self {
        Self { remaining_operations: operation_count.into(), is_cancelled: false.into() }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Stops the solver from another thread.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails early if `operation_count` exceeds what remains.
    pub fn require_operations(&self, operation_count: usize) -> Result<(), SolverError> {
        (operation_count as u64 <= self.remaining_operations.load(Ordering::Relaxed)).ok_or(SolverError::TooLarge)
    }

    /// Deducts `operation_count`. Only the solving thread calls this, so the load and the store need not be one step.
    pub fn consume_operations(&self, operation_count: usize) -> Result<(), SolverError> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            return Err(SolverError::Cancelled);
        }
        let remaining_count = self.remaining_operations.load(Ordering::Relaxed).checked_sub(operation_count as u64);
        self.remaining_operations.store(remaining_count.ok_or(SolverError::TooLarge)?, Ordering::Relaxed);
        Ok(())
    }
}
