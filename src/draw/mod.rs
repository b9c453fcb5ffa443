//! Pictures of a play, as text for a terminal and as SVG.
//!
//! ```
//! use dropsolve::{bubble, draw::{Filmstrip, Screen}};
//!
//! let (board, rules) = ("GR GR".parse()?, bubble::Rules::default());
//! let solution = bubble::Solver::new(rules)?.solve(&board);
//! let strip = Filmstrip::of_board(&board, rules, &solution.moves, solution.score);
//! assert!(strip.to_text(Screen::new(80)).contains("1  | g R*|"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bubble;
mod dot;
mod frame;
mod rtetris;
mod svg;
mod text;

pub use self::{dot::write_dot, frame::Filmstrip, text::Screen};
