//! Finds the best play in two falling-block puzzles, exactly: [`rtetris`] and [`bubble`] breaker.
//!
//! The most lines that a hand of tetrominoes can remove without ever leaving a gap:
//!
//! ```
//! use dropsolve::rtetris::{Outcome, Solver, Table};
//!
//! let table = Table::contest();
//! let outcome = Solver::new(&table).outcome(&"IO".parse()?)?;
//! assert_eq!(outcome, Outcome::Won { lines: 1 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The highest score that a board of bubbles allows:
//!
//! ```
//! use dropsolve::{
//!     bubble::{game::{Game, Outcome, Rules}, solver::Solver},
//!     session::Rated,
//! };
//!
//! let board = "GRG
//!              GRG".parse()?;
//! let solution = Solver::new()?.solve(&Game::new(board, Rules::default())?);
//! assert_eq!(solution.outcome, Rated::Proven(Outcome::Points(14)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints, exits or reads the environment. Turn off the default `cli` feature to
//! leave out the command and its dependencies, and then choose from these:
//!
//! | Feature | Adds |
//! |---|---|
//! | `record` | JSON records, and their replay |
//! | `draw` | Filmstrips of a play, as text and as SVG, and graphs of transitions |
//! | `picture` | Reading a board from a screenshot. With `record`, telling what a file is |
//! | `deal` | Seeded hands and boards, at random or to catch wrong solutions |

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExample;

pub mod bubble;
#[cfg(all(feature = "picture", feature = "record"))]
pub mod content;
#[cfg(feature = "draw")]
pub mod draw;
mod mapping;
mod memory;
#[cfg(feature = "record")]
pub mod record;
pub mod rtetris;
pub mod session;
mod sync;
pub mod text;
mod wording;
