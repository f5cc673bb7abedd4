//! The entries of the `dq1` rule set.

mod abilities;
mod enemies;
mod fights;
mod gear;
mod levels;
mod patterns;
mod strategies;
mod techniques;
mod values;
mod zones;

pub use abilities::*;
pub use enemies::*;
pub use fights::*;
pub use gear::*;
pub use levels::*;
pub use patterns::*;
pub use strategies::*;
pub use techniques::*;
pub use values::*;
pub use zones::*;
