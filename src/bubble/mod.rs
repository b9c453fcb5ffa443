//! Bubble Breaker and its family: break groups of one colour, for the highest total or in the fewest moves.
//!
//! | Module | Has |
//! |---|---|
//! | [`game`] | Boards, rules, and the plain game |
//! | [`formats`] | Reading text and screenshots, writing, and moves in words |
//! | [`solver`] | The best play, and hints |
//!
//! ```
//! use dropsolve::bubble::{game::{Game, Rules}, solver::Solver};
//!
//! let board = "RGB
//!              GBY
//!              YPR
//!              GRR".parse()?;
//! let solution = Solver::new()?.solve(&Game::new(board, Rules::default())?);
//! assert_eq!(solution.outcome.to_string(), "10");
//! assert_eq!(solution.moves[0].size, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod formats;
pub mod game;
pub mod solver;

#[cfg(feature = "train")]
#[doc(hidden)]
pub use self::solver::tuned::beam::train;
