//! The sizes above which the solver returns an error.

/// The maximum state count of an exact solution: layers × hero HP × enemy HP × nodes.
pub const MAX_STATES: usize = 600_000_000;
pub(super) const MAX_MEMORY_BYTES: usize = 768 << 20;
pub(super) const MAX_LAYERS: usize = 1 << 20;
/// A command index must fit in a `u8`.
pub(super) const MAX_COMMANDS: usize = 250;
/// The maximum number of sweeps over the rows of one hero HP, which are cyclic if the enemy heals.
pub(super) const MAX_SWEEPS: usize = 20_000;

/// After this many consecutive sweeps in which no probability leaves a hero HP, the remainder is a stalemate.
pub(super) const MAX_IDLE_SWEEPS: usize = 200;
pub(super) const MAX_NODES: usize = 1024;
