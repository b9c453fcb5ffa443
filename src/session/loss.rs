//! How far a move falls short of the best.

use super::puzzle::{Puzzle, Rated};

/// What is given up by settling for one outcome in place of a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Loss {
    /// This many points, lines or moves.
    Amount(u32),
    /// The hand can no longer be won, or the board cleared.
    Win,
}

impl Loss {
    /// What `own` gives up beside `best`.
    ///
    /// ```
    /// use dropsolve::{bubble::game::{Game, Outcome}, session::{Loss, Rated}};
    ///
    /// let best = Rated::BestFound(Outcome::Moves(9));
    /// let loss = |own| Loss::between::<Game>(best, Rated::Proven(own));
    /// assert_eq!(loss(Outcome::Moves(11)), Rated::BestFound(Loss::Amount(2)));
    /// assert_eq!(loss(Outcome::Uncleared), Rated::Proven(Loss::Win));
    /// ```
    pub fn between<P: Puzzle>(best: Rated<P::Outcome>, own: Rated<P::Outcome>) -> Rated<Self> {
        let are_proven = best.is_proven() && own.is_proven();
        if own.value() >= best.value() {
            return Rated::new(Self::Amount(0), are_proven);
        }
        match P::number(best.value()).zip(P::number(own.value())) {
            Some((best, own)) => Rated::new(Self::Amount(best.abs_diff(own)), are_proven),
            // Any play that wins shows that there was a win to lose.
            None => Rated::new(Self::Win, own.is_proven()),
        }
    }

    /// The points, lines or moves, unless it is the win that is lost.
    pub fn amount(self) -> Option<u32> {
        if let Self::Amount(amount) = self { Some(amount) } else { None }
    }
}
