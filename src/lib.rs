//! A turn-based battle engine with two rule sets, a lab for exact odds, and the terminal game built on them.
//!
//! With `default-features = false` there is no terminal code, and all that follows still works.
//!
//! ```
//! use drawsnear::battle::{Action, Outcome, Progress};
//! use drawsnear::content::Content;
//! use drawsnear::dice::Dice;
//! use drawsnear::rules::dq1::{Duel, Hero, Matchup};
//!
//! let content = Content::built_in()?;
//! let wolf = content.dq1.enemies[content.names.find("wolf")?].clone();
//! let matchup = Matchup::new(&content.dq1, Hero::at_level(&content.dq1, 12, None), wolf);
//! let mut battle = Duel::battle(matchup, Dice::seeded(1));
//! while let Progress::Asking(_) = battle.advance()? {
//!     battle.submit(Action::Attack)?;
//! }
//! assert_eq!(battle.outcome(), Some(Outcome::Victory));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The same duel, solved exactly:
//!
//! ```
//! # use drawsnear::content::Content;
//! # use drawsnear::rules::dq1::{Hero, Matchup};
//! use drawsnear::strategy::duel::{Plan, Strategy};
//!
//! # let content = Content::built_in()?;
//! # let wolf = content.dq1.enemies[content.names.find("wolf")?].clone();
//! let matchup = Matchup::new(&content.dq1, Hero::at_level(&content.dq1, 6, None), wolf);
//! let attacking = Plan::new(&matchup, &Strategy::Rules(Vec::new()))?.odds()?;
//! let at_best = Plan::new(&matchup, &Strategy::Optimal)?.odds()?;
//! assert!(attacking.victory < at_best.victory);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod battle;
pub mod campaign;
pub mod content;
pub mod dice;
pub mod document;
pub mod narration;
pub mod pack;
pub mod rules;
pub mod session;
pub mod strategy;

// The rest is no part of the API. It is public for the binary, the tests and the benchmarks.
#[doc(hidden)]
pub mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod solver;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod sound;
#[doc(hidden)]
pub mod storage;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tui;
