//! Bubble Breaker: break groups of one colour for the highest total.
//!
//! ```
//! use dropsolve::bubble::{Board, Rules, Score, Solver};
//!
//! let board: Board = "RGB
//!                     GBY
//!                     YPR
//!                     GRR".parse()?;
//! let solution = Solver::new(Rules::default())?.solve(&board);
//! assert_eq!(solution.score, Score::Proven(10));
//! assert_eq!(solution.moves[0].size, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod board;
mod colour;
#[cfg(feature = "deal")]
mod deal;
mod describe;
mod engine;
mod game;
mod helpers;
mod hints;
mod kernel;
mod legend;
mod monitor;
mod position;
mod read;
mod rules;
mod saturation;
mod scoring;
mod search;
mod shared;
mod solution;
mod solver;
mod stop;
mod trail;
mod write;

#[cfg(feature = "train")]
#[doc(hidden)]
pub use self::beam::train;
#[cfg(feature = "deal")]
pub use self::deal::deal;
pub use self::{
    board::{Board, BoardError, Move},
    colour::Colour,
    describe::describe,
    game::{Game, IllegalMove},
    hints::Hint,
    kernel::{InstructionSet, UnavailableKernel},
    legend::{LabelError, Labels},
    monitor::Monitor,
    read::Reader,
    rules::{Order, Preset, RuleError, Rules, Slide},
    scoring::Scoring,
    solution::{Method, Score, Solution, Stats},
    solver::Solver,
    write::Writer,
};
