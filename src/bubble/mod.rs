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
//!
//! The types in this module itself are a thin layer over those, for boards of up to 16 rows and five
//! colours that are played for points.

pub(crate) mod five_colours;
pub mod formats;
pub mod game;
pub mod solver;

#[cfg(feature = "deal")]
pub use self::five_colours::deal;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use self::solver::train;
pub use self::{
    five_colours::{
        Board, BoardError, Colour, Game, Hint, IllegalMove, LabelError, Labels, Move, Order,
        Preset, Reader, Rules, Score, Scoring, Slide, Solution, Solver, Writer, describe,
    },
    game::RuleError,
    solver::{InstructionSet, Method, Monitor, Stats, UnavailableKernel},
};
