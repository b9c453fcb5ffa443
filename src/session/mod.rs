//! A game in a player's hands, in either puzzle: undo and redo, and the best plan known for each move.
//!
//! A session does not search. A front end solves [`Session::game`] wherever suits it, and gives the
//! hints to [`Session::learn`].
//!
//! ```
//! use dropsolve::{
//!     bubble::{game::{Game, Outcome, Rules}, solver::Solver},
//!     session::Session,
//! };
//!
//! let mut session = Session::new(Game::new("RGR RGR".parse()?, Rules::of_game("breaker")?)?);
//! let (_, hints) = Solver::new()?.solve_with_hints(session.game());
//! session.learn(session.turn(), hints);
//! while let Some(best) = session.best() {
//!     session.play(best.first)?;
//! }
//! assert_eq!(session.game().outcome(), Some(Outcome::Points(14)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod history;
mod loss;
mod position;
mod puzzle;
mod review;
mod words;

pub(crate) use self::review::Finding;
pub use self::{
    history::{NotLegal, Session},
    loss::Loss,
    position::{Choice, Turn},
    puzzle::{Hint, Puzzle, Rated},
    review::{Mistake, Review},
    words::Wording,
};
