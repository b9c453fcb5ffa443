//! Rtetris: place a known hand of tetrominoes without ever leaving a gap.
//!
//! ```
//! use dropsolve::rtetris::{Outcome, Solver, Table};
//!
//! let table = Table::contest();
//! let solution = Solver::new(&table).solution(&"JOSLIIL".parse()?)?;
//! assert_eq!(solution.outcome, Outcome::Won { lines: 4 });
//! assert_eq!(solution.moves.len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "deal")]
mod deal;
mod describe;
mod game;
mod hand;
mod move_texts;
pub mod orders;
mod outcome;
mod piece;
mod pit;
mod read;
mod round;
mod solver;
mod table;
mod write;

#[cfg(feature = "deal")]
pub use self::deal::{DealError, Kind, deal, deal_kind, deal_kinds, deal_winnable, every_hand};
#[cfg(feature = "record")]
pub(crate) use self::move_texts::MoveTexts;
pub use self::{
    describe::list_moves,
    game::{Game, IllegalMove, Motion},
    hand::{Hand, HandError, Move},
    outcome::{Hint, Outcome, Solution},
    piece::{Piece, PieceError, PieceOrder},
    pit::{Pit, PitError, Profile},
    read::{Reader, read_answers},
    round::Round,
    solver::{Layer, Method, OwnedSolver, Solver},
    table::{Damage, Paths, Survival, Table, TableError, Transition},
    write::Writer,
};
