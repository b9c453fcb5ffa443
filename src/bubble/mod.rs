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
mod engine;
mod game;
mod input;
mod kernel;
mod monitor;
mod position;
mod rules;
mod saturation;
mod search;
mod shared;
mod solution;
mod solver;
mod trail;

pub use self::{
    board::{Board, BoardError, Move},
    game::{Game, IllegalMove},
    input::Reader,
    monitor::Monitor,
    rules::{Colour, Order, RuleError, Rules, Scoring, Slide},
    solution::{Method, Score, Solution, Stats},
    solver::Solver,
};
